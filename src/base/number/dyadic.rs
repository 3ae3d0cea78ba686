//! Fractions whose denominator is a power of two: the numbers that are short games.

use super::Integer;
use std::cmp::Ordering;
use std::{fmt, ops};

/// `numerator / 2^exponent` in lowest terms.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Dyadic {
    numerator: Integer,
    exponent: u64,
}

impl Dyadic {
    pub const ZERO: Dyadic = Dyadic { numerator: Integer::ZERO, exponent: 0 };

    #[inline]
    pub fn new(numerator: Integer, exponent: u64) -> Dyadic {
        if let Some(word) = numerator.to_i64() {
            return Dyadic::of_word(word, exponent);
        }
        let common = numerator.trailing_zeros().min(exponent);
        Dyadic { numerator: &numerator >> common, exponent: exponent - common }
    }

    #[inline]
    fn of_word(numerator: i64, exponent: u64) -> Dyadic {
        let common = if numerator == 0 { exponent } else { exponent.min(numerator.trailing_zeros().into()) };
        Dyadic { numerator: (numerator >> common.min(63)).into(), exponent: exponent - common }
    }

    /// Its numerator over a denominator that is no smaller, if two such words add up without overflow.
    #[inline]
    fn word_at(&self, exponent: u64) -> Option<i64> {
        let (numerator, places) = (i32::try_from(self.numerator.to_i64()?).ok()?, exponent - self.exponent);
        (places < 30).then(|| i64::from(numerator) << places)
    }

    #[cold]
    fn cmp_at(&self, other: &Dyadic, exponent: u64) -> Ordering {
        self.floor_at(exponent).cmp(&other.floor_at(exponent))
    }

    pub fn numerator(&self) -> &Integer {
        &self.numerator
    }

    pub fn exponent(&self) -> u64 {
        self.exponent
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn sign(&self) -> Ordering {
        self.numerator.sign()
    }

    pub fn as_integer(&self) -> Option<&Integer> {
        (self.exponent == 0).then_some(&self.numerator)
    }

    /// The greatest `n` with `n / 2^exponent` at most this number.
    pub fn floor_at(&self, exponent: u64) -> Integer {
        match exponent.checked_sub(self.exponent) {
            Some(finer) => &self.numerator << finer,
            None => &self.numerator >> (self.exponent - exponent),
        }
    }

    pub fn floor(&self) -> Integer {
        self.floor_at(0)
    }

    pub fn half(&self) -> Dyadic {
        Dyadic::new(self.numerator.clone(), self.exponent + 1)
    }

    pub fn times(&self, count: &Integer) -> Dyadic {
        Dyadic::new(&self.numerator * count, self.exponent)
    }

    pub fn birthday(&self) -> Integer {
        let whole = &self.numerator.abs() >> self.exponent;
        if self.exponent == 0 { whole } else { &whole + &(self.exponent + 1).into() }
    }

    /// The simplest number strictly between two ends, where `None` is no limit. Needs `low < high`.
    pub fn simplest_between(low: Option<&Dyadic>, high: Option<&Dyadic>) -> Dyadic {
        if high.is_some_and(|high| high.sign().is_le()) {
            return -&Dyadic::simplest_between(high.map(|high| -high).as_ref(), low.map(|low| -low).as_ref());
        }
        let Some(low) = low.filter(|low| low.sign().is_ge()) else { return Dyadic::ZERO };
        let next_above = |exponent| Dyadic::new(&low.floor_at(exponent) + &Integer::ONE, exponent);
        let Some(high) = high else { return next_above(0) };
        // A finer grid has a point in the gap whenever a coarser one has, so bisect on the exponent.
        let (mut coarse, mut fine) = (0, low.exponent.max(high.exponent) + 1);
        while coarse < fine {
            let middle = coarse.midpoint(fine);
            if next_above(middle) < *high { fine = middle } else { coarse = middle + 1 }
        }
        next_above(fine)
    }
}

impl<T: Into<Integer>> From<T> for Dyadic {
    fn from(integer: T) -> Self {
        Dyadic { numerator: integer.into(), exponent: 0 }
    }
}

impl ops::Add for &Dyadic {
    type Output = Dyadic;
    fn add(self, other: Self) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        if let Some((a, b)) = self.word_at(exponent).zip(other.word_at(exponent)) {
            return Dyadic::of_word(a + b, exponent);
        }
        Dyadic::new(&self.floor_at(exponent) + &other.floor_at(exponent), exponent)
    }
}

impl ops::Neg for &Dyadic {
    type Output = Dyadic;
    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

super::subtraction_by_negation!(Dyadic);

impl Ord for Dyadic {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let exponent = self.exponent.max(other.exponent);
        if let Some((a, b)) = self.word_at(exponent).zip(other.word_at(exponent)) {
            return a.cmp(&b);
        }
        self.cmp_at(other, exponent)
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.exponent {
            0 => self.numerator.fmt(out),
            exponent => write!(out, "{}/{}", self.numerator, &Integer::ONE << exponent),
        }
    }
}
