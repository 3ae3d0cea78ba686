//! Integers of any size.

use crate::base::budget::Budget;
use crate::base::signal::{Signal, Stop};
use num_bigint::BigInt;
use num_integer::Integer as _;
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;
use std::sync::Arc;
use std::{fmt, ops};

const MAX_DIGITS: usize = 1_000_000;
const MAX_BITS: u64 = 3_321_929;

/// `Big` never holds a number that fits `Small`, so derived equality is right.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Integer {
    Small(i64),
    Big(Arc<BigInt>),
}

use Integer::{Big, Small};

impl Integer {
    pub const ZERO: Integer = Small(0);
    pub const ONE: Integer = Small(1);

    /// Reads a non-empty run of ASCII digits.
    pub fn from_digits(digits: &str) -> Result<Integer, Signal> {
        if let Ok(small) = digits.parse() {
            return Ok(Small(small));
        }
        if digits.len() > MAX_DIGITS {
            return Err(Stop::NumberTooLarge.into());
        }
        Ok(digits.parse::<BigInt>().unwrap_or_default().into())
    }

    pub fn to_big(&self) -> BigInt {
        match self {
            Small(n) => (*n).into(),
            Big(n) => (**n).clone(),
        }
    }

    pub fn to_i64(&self) -> Option<i64> {
        match self {
            Small(n) => Some(*n),
            Big(_) => None,
        }
    }

    pub fn to_usize(&self) -> Option<usize> {
        self.to_i64()?.try_into().ok()
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    pub fn sign(&self) -> Ordering {
        self.cmp(&Integer::ZERO)
    }

    pub fn is_negative(&self) -> bool {
        self.sign().is_lt()
    }

    pub fn is_odd(&self) -> bool {
        !self.is_zero() && self.trailing_zeros() == 0
    }

    pub fn abs(&self) -> Integer {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The length of the magnitude in binary.
    pub fn bits(&self) -> u64 {
        match self {
            Small(n) => u64::from(64 - n.unsigned_abs().leading_zeros()),
            Big(n) => n.bits(),
        }
    }

    /// Binary digit `place` of a number that is not negative.
    pub fn bit(&self, place: u64) -> bool {
        match self {
            Small(n) => place < 64 && n >> place & 1 == 1,
            Big(n) => n.bit(place),
        }
    }

    pub fn trailing_zeros(&self) -> u64 {
        match self {
            Small(n) => n.trailing_zeros().into(),
            Big(n) => n.trailing_zeros().unwrap_or(0),
        }
    }

    /// Quotient rounded down, and remainder. The divisor is not zero.
    pub fn div_mod_floor(&self, divisor: &Integer) -> (Integer, Integer) {
        match (self, divisor) {
            (Small(a), Small(b)) if *b != -1 => {
                let (quotient, remainder) = a.div_mod_floor(b);
                (Small(quotient), Small(remainder))
            }
            _ => {
                let (quotient, remainder) = self.to_big().div_mod_floor(&divisor.to_big());
                (quotient.into(), remainder.into())
            }
        }
    }

    /// Euclid's algorithm, here because the library's cannot be interrupted.
    pub fn gcd(&self, other: &Integer, budget: &Budget) -> Result<Integer, Signal> {
        if self.is_zero() || other.is_zero() {
            return Ok((self + other).abs());
        }
        let odd_part = |n: &Integer| &n.abs() >> n.trailing_zeros();
        let (mut a, mut b) = (odd_part(self), odd_part(other));
        while !b.is_zero() {
            budget.spend(a.bits() as usize / 64 + 1)?;
            (b, a) = (a.div_mod_floor(&b).1, b);
        }
        Ok(&a << self.trailing_zeros().min(other.trailing_zeros()))
    }

    /// The product, unless it passes the size limit.
    pub fn times(&self, other: &Integer, budget: &Budget) -> Result<Integer, Signal> {
        let bits = self.bits() + other.bits();
        if bits > MAX_BITS + 1 {
            return Err(Stop::NumberTooLarge.into());
        }
        budget.spend(bits as usize / 16 + 1)?;
        Ok(self * other)
    }

    /// The power, for an exponent that is not negative.
    pub fn pow(&self, exponent: &Integer, budget: &Budget) -> Result<Integer, Signal> {
        if self.bits() > 1 && exponent.to_i64().is_none_or(|n| (n as u64).saturating_mul(self.bits() - 1) > MAX_BITS) {
            return Err(Stop::NumberTooLarge.into());
        }
        (0..exponent.bits()).rev().try_fold(Integer::ONE, |power, place| {
            let square = power.times(&power, budget)?;
            if exponent.bit(place) { square.times(self, budget) } else { Ok(square) }
        })
    }
}

impl Default for Integer {
    fn default() -> Self {
        Integer::ZERO
    }
}

impl From<BigInt> for Integer {
    fn from(n: BigInt) -> Self {
        n.to_i64().map_or_else(|| Big(Arc::new(n)), Small)
    }
}

macro_rules! from_primitives {
    ($($type:ty),*) => {$(
        impl From<$type> for Integer {
            #[inline]
            fn from(n: $type) -> Self {
                n.to_i64().map_or_else(|| Big(Arc::new(n.into())), Small)
            }
        }
    )*};
}
from_primitives!(i32, i64, u32, u64, usize);

macro_rules! operators {
    ($($trait:ident $method:ident $small:expr;)*) => {$(
        impl ops::$trait for &Integer {
            type Output = Integer;
            #[inline]
            fn $method(self, other: Self) -> Integer {
                if let (Small(a), Small(b)) = (self, other) && let Some(result) = $small(*a, *b) {
                    return Small(result);
                }
                ops::$trait::$method(self.to_big(), other.to_big()).into()
            }
        }
    )*};
}
operators! {
    Add add i64::checked_add;
    Sub sub i64::checked_sub;
    Mul mul i64::checked_mul;
    BitXor bitxor |a: i64, b: i64| Some(a ^ b);
}

impl ops::Neg for &Integer {
    type Output = Integer;
    fn neg(self) -> Integer {
        &Integer::ZERO - self
    }
}

impl ops::Shl<u64> for &Integer {
    type Output = Integer;
    fn shl(self, places: u64) -> Integer {
        match self {
            Small(n) if self.bits() + places < 63 => Small(n << places),
            _ => (self.to_big() << places).into(),
        }
    }
}

/// Rounds down.
impl ops::Shr<u64> for &Integer {
    type Output = Integer;
    fn shr(self, places: u64) -> Integer {
        match self {
            Small(n) => Small(n >> places.min(63)),
            Big(n) => (&**n >> places).into(),
        }
    }
}

impl Ord for Integer {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            (Big(a), Big(b)) => a.cmp(b),
            (Big(a), Small(_)) if a.is_negative() => Ordering::Less,
            (Big(_), Small(_)) => Ordering::Greater,
            (Small(_), Big(_)) => other.cmp(self).reverse(),
        }
    }
}

impl PartialOrd for Integer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Small(n) => n.fmt(out),
            Big(n) => n.fmt(out),
        }
    }
}
