//! Uptimals: a number and a nimber, plus a sum of multiples of `↑`, `↑²`, `↑³` and so on.
//!
//! Each power is positive, and greater than every multiple of the next. So a sum of powers has the sign of its first
//! digit that is not 0, and its digits are unique.
//!
//! To expand a game, take its number from the stops and its first digit from the atomic weight, since the later powers
//! weigh nothing. Then try each nimber below a remote star, and round what is left to a multiple of each power in turn.
//!
//! Invariant: the game is the sum of the terms found so far and the remainder. An expansion is given only when the
//! remainder is 0. For example `{↑|*}` weighs 1 and leaves `↑²`, so it is `0.11`.

use crate::base::number::{Dyadic, Integer};
use crate::base::signal::Signal;
use crate::value::{ByPlayer, NumberUpStar, Player, Relation, Value, Values};
use smallvec::smallvec;

/// `number + *star + digits[0]·↑ + digits[1]·↑² + …`
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Uptimal {
    pub number: Dyadic,
    pub star: Integer,
    pub digits: Vec<Integer>,
}

impl Values {
    /// `↑ + ↑² + … + ↑ⁿ`, which is `{↑ + … + ↑ⁿ⁻¹ | *}`.
    pub fn up_powers_to(&self, n: usize) -> Result<Value, Signal> {
        (0..n).try_fold(Value::ZERO, |total, _| {
            self.budget.poll()?;
            self.simplify(ByPlayer { left: smallvec![total], right: smallvec![Value::STAR] })
        })
    }

    /// `↑ⁿ`, which is `{0 | * - ↑ - … - ↑ⁿ⁻¹}`, for `n` from 1.
    pub fn up_power(&self, n: usize) -> Result<Value, Signal> {
        let reply = self.difference(Value::STAR, self.up_powers_to(n - 1)?)?;
        self.simplify(ByPlayer { left: smallvec![Value::ZERO], right: smallvec![reply] })
    }

    pub fn uptimal(&self, uptimal: &Uptimal) -> Result<Value, Signal> {
        let start = self.closed_form(&NumberUpStar {
            number: uptimal.number.clone(),
            ups: Integer::ZERO,
            star: uptimal.star.clone(),
        })?;
        let mut digits = uptimal.digits.iter().zip(1..).filter(|(digit, _)| !digit.is_zero());
        digits.try_fold(start, |total, (digit, place)| self.sum(total, self.multiple(digit, self.up_power(place)?)?))
    }

    /// Writes `value` as an uptimal, if it is one.
    pub fn uptimal_expansion(&self, value: Value) -> Result<Option<Uptimal>, Signal> {
        if let Some(NumberUpStar { number, ups, star }) = self.as_number_up_star(value).cloned() {
            return Ok(Some(Uptimal { number, star, digits: Vec::from_iter((!ups.is_zero()).then_some(ups)) }));
        }
        let Some(number) = self.nearby_number(value)? else { return Ok(None) };
        let small = self.difference(value, self.number(number.clone())?)?;
        let summary = self.summary(small)?;
        let weight = if summary.all_small { self.as_integer(self.atomic_weight(small)?) } else { None };
        let Some(ups) = weight else { return Ok(None) };
        // No digit of an uptimal, and no count of them, exceeds its birthday.
        let limit = summary.birthday.to_i64().unwrap_or(i64::MAX);
        for star in 0..summary.remote_star.to_usize().unwrap_or(usize::MAX) {
            let rest = self.difference(small, self.closed_form(&NumberUpStar::default().with(ups.clone(), star))?)?;
            if let Some(digits) = self.later_digits(rest, limit)? {
                return Ok(Some(Uptimal {
                    number,
                    star: star.into(),
                    digits: [ups.clone()].into_iter().chain(digits).collect(),
                }));
            }
        }
        Ok(None)
    }

    /// The digits from `↑²` on. Each power is infinitesimal beside the one before, so rounding finds each digit.
    fn later_digits(&self, mut rest: Value, limit: i64) -> Result<Option<Vec<Integer>>, Signal> {
        let mut digits = Vec::new();
        while rest != Value::ZERO {
            let unit = self.up_power(digits.len() + 2)?;
            let mut digit = 0_i64;
            loop {
                let ahead = match self.relation(rest, Value::ZERO)? {
                    Relation::Equal => break,
                    Relation::Greater => Player::Left,
                    Relation::Less => Player::Right,
                    Relation::Confused => return Ok(None),
                };
                let step = self.in_favour_of(ahead, unit)?;
                let reduced = self.difference(rest, step)?;
                if !self.as_good(ahead, reduced, self.negative(rest)?)? {
                    break;
                }
                (rest, digit) = (reduced, digit + i64::from(ahead.sign()));
                if digit.abs() > limit {
                    return Ok(None);
                }
            }
            digits.push(digit.into());
            if digits.len() as i64 > limit {
                return Ok(None);
            }
        }
        Ok(Some(digits))
    }
}
