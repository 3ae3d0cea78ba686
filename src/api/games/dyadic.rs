//! The exact numbers that questions about games give.

use crate::base::number::Dyadic;
use num_bigint::BigInt;
use std::fmt;

/// A fraction in lowest terms whose denominator is a power of two, as every stop, mean and temperature is.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct DyadicRational(pub(super) Dyadic);

impl DyadicRational {
    /// The numerator, which carries the sign.
    pub fn numerator(&self) -> BigInt {
        self.0.numerator().to_big()
    }

    /// The denominator, which is 1 for an integer.
    pub fn denominator(&self) -> BigInt {
        BigInt::from(1) << self.0.exponent()
    }
}

impl From<i64> for DyadicRational {
    fn from(integer: i64) -> Self {
        DyadicRational(integer.into())
    }
}

impl fmt::Display for DyadicRational {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_whole(out, &self.0.to_string())
    }
}

impl fmt::Debug for DyadicRational {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "DyadicRational({self})")
    }
}

/// Pads a text, but ignores a precision, which would cut it to the text of some other value.
pub(super) fn write_whole(out: &mut fmt::Formatter, text: &str) -> fmt::Result {
    if out.precision().is_some() { out.write_str(text) } else { out.pad(text) }
}
