//! Multiplication of nimbers, which makes them a field.
//!
//! Conway's two rules fix it. For a Fermat power `F = 2^(2^k)`, the product of `F` and a smaller number is the ordinary
//! one, and `F ⊗ F = F ⊕ F/2`. The numbers below `F` form a subfield. So write both factors in two halves, as `aF ⊕ b`
//! and `cF ⊕ d`. Their product is `(ac ⊕ ad ⊕ bc)F ⊕ bd ⊕ ac(F/2)`. As in Karatsuba's method, the first bracket is
//! `(a ⊕ b)(c ⊕ d) ⊕ bd`, which saves one product. For example, `4 ⊗ 4 = 6`.

use super::Integer;
use crate::base::budget::Budget;
use crate::base::signal::Signal;

/// The nim-product of two integers that are not negative.
pub(crate) fn nim_product(a: &Integer, b: &Integer, budget: &Budget) -> Result<Integer, Signal> {
    if a.bits().min(b.bits()) <= 1 {
        return Ok(a * b);
    }
    budget.spend(4)?;
    // With F a Fermat power of two above both halves, F·F = F + F/2, and F times a half is the ordinary product.
    let half = a.bits().max(b.bits()).next_power_of_two() / 2;
    let halves = |n: &Integer| (n >> half, n ^ &(&(n >> half) << half));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let low = nim_product(&a_low, &b_low, budget)?;
    let crossed = nim_product(&(&a_high ^ &a_low), &(&b_high ^ &b_low), budget)?;
    let high = nim_product(&nim_product(&a_high, &b_high, budget)?, &(&Integer::ONE << (half - 1)), budget)?;
    Ok(&(&(&crossed ^ &low) << half) ^ &(&low ^ &high))
}

/// The inverse of a positive integer. The *conjugate* of `aF ⊕ b` is `aF ⊕ a ⊕ b`, and their product lies below `F`.
pub(crate) fn nim_inverse(n: &Integer, budget: &Budget) -> Result<Integer, Signal> {
    if n.bits() <= 1 {
        return Ok(n.clone());
    }
    let conjugate = n ^ &(n >> (n.bits().next_power_of_two() / 2));
    nim_product(&conjugate, &nim_inverse(&nim_product(n, &conjugate, budget)?, budget)?, budget)
}
