//! Operators and comparisons on machine words.

use crate::lang::syntax::tree::{Comparison, Operator};

/// The result for two machine words, if that is one too.
#[inline(always)]
pub(crate) fn operate(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        Operator::Divide if b > 0 && a % b == 0 => Some(a / b),
        Operator::NimSum if a >= 0 && b >= 0 => Some(a ^ b),
        _ => None,
    }
}

/// The answer for two machine words.
#[inline(always)]
pub(crate) fn compare(comparison: Comparison, a: i64, b: i64) -> Option<bool> {
    Some(match comparison {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::Less => a < b,
        Comparison::AtMost => a <= b,
        Comparison::Greater => a > b,
        Comparison::AtLeast => a >= b,
        _ => return None,
    })
}
