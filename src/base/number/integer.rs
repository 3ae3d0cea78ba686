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
pub(super) const MAX_BITS: u64 = 3_321_929;
/// Two numbers of this length are multiplied in a hundredth of a second.
const PIECE_BITS: u64 = 1 << 19;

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

    /// `None` unless the text is only digits.
    pub fn read(text: &str) -> Option<Integer> {
        let is_digits = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        is_digits.then(|| Integer::from_digits(text).ok())?
    }

    pub fn to_big(&self) -> BigInt {
        match self {
            Small(n) => (*n).into(),
            Big(n) => (**n).clone(),
        }
    }

    #[inline]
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

    #[inline]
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
        self.long_product(other, budget)
    }

    /// The product, of any size. A long one is taken apart as Karatsuba does, so that a limit can stop it.
    pub fn long_product(&self, other: &Integer, budget: &Budget) -> Result<Integer, Signal> {
        let (long, short) = if self.bits() < other.bits() { (other, self) } else { (self, other) };
        if long.bits().saturating_mul(short.bits()) <= PIECE_BITS.pow(2) {
            budget.spend((long.bits() + short.bits()) as usize / 16 + 1)?;
            return Ok(self * other);
        }
        let place = long.bits() / 2;
        let halves = |n: &Integer| (n >> place, n - &(&(n >> place) << place));
        let ((a, b), (c, d)) = (halves(long), halves(short));
        let (high, low) = (a.long_product(&c, budget)?, b.long_product(&d, budget)?);
        let middle = &(&(&a + &b).long_product(&(&c + &d), budget)? - &high) - &low;
        Ok(&(&(&(&high << place) + &middle) << place) + &low)
    }

    /// `⌊self · √5⌋`, for a number that is not negative. It takes only products, which a limit can stop.
    pub fn times_root_five(&self, budget: &Budget) -> Result<Integer, Signal> {
        // Newton's step from `y` to `y (3 - 5y²) / 2` nearly doubles the correct places of `1/√5`.
        let (wanted, mut places, mut inverse) = (self.bits() + 16, 32, Integer::from(1_920_767_767_i64));
        while places < wanted {
            let next = (2 * places - 8).min(wanted);
            let error = &(&Integer::from(3) << (2 * places)) - &(&inverse.long_product(&inverse, budget)? * &5.into());
            (inverse, places) = (&inverse.long_product(&error, budget)? >> (3 * places + 1 - next), next);
        }
        let five_times = self * &5.into();
        let mut root = &five_times.long_product(&inverse, budget)? >> places;
        let mut rest = &five_times.long_product(self, budget)? - &root.long_product(&root, budget)?;
        let gap = |root: &Integer| &(root << 1) + &Integer::ONE;
        while rest.is_negative() {
            root = &root - &Integer::ONE;
            rest = &rest + &gap(&root);
        }
        while rest >= gap(&root) {
            (rest, root) = (&rest - &gap(&root), &root + &Integer::ONE);
        }
        Ok(root)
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
    BitAnd bitand |a: i64, b: i64| Some(a & b);
    BitOr bitor |a: i64, b: i64| Some(a | b);
    BitXor bitxor |a: i64, b: i64| Some(a ^ b);
}

impl ops::Neg for &Integer {
    type Output = Integer;
    #[inline]
    fn neg(self) -> Integer {
        &Integer::ZERO - self
    }
}

impl ops::Shl<u64> for &Integer {
    type Output = Integer;
    #[inline]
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
    #[inline]
    fn shr(self, places: u64) -> Integer {
        match self {
            Small(n) => Small(n >> places.min(63)),
            Big(n) => (&**n >> places).into(),
        }
    }
}

impl Ord for Integer {
    #[inline]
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

#[cfg(test)]
mod tests {
    use super::*;

    fn random(bits: u64, random: &mut fastrand::Rng) -> BigInt {
        BigInt::new(num_bigint::Sign::Plus, (0..bits.div_ceil(32)).map(|_| random.u32(..)).collect()) >> (bits % 32)
    }

    #[test]
    fn long_products_and_roots_are_those_of_the_library() {
        let (mut source, budget) = (fastrand::Rng::with_seed(5), Budget::default());
        let (a, b) = (-random(3 * PIECE_BITS, &mut source), random(PIECE_BITS, &mut source));
        assert!(Integer::from(a.clone()).long_product(&b.clone().into(), &budget) == Ok((a * b).into()));
        for n in (0..200).map(BigInt::from).chain((1..200).map(|size| random(size * size / 4, &mut source))) {
            assert_eq!(Integer::from(n.clone()).times_root_five(&budget), Ok((&n * &n * 5_u8).sqrt().into()));
        }
    }
}
