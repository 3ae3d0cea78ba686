//! Number + ups + nimber: the values that have a closed form, and so need no tree.
//!
//! The games `x + n·↑ + *m` form a group, in which numbers and ups add and nimbers add by exclusive or. The number
//! decides the sign, and failing that the ups do. The only ones confused with 0 are `*m` for `m > 0`, `↑*` and `↓*`.
//!
//! These are the canonical forms for `x = 0` and `n >= 0`. Negation gives those for `n < 0`, and by number translation
//! any other `x` is added to each option.
//!
//! - `*m = {0, *, …, *(m-1) | 0, *, …, *(m-1)}`.
//! - `↑* = {0, * | 0}`.
//! - Otherwise `n·↑ + *m = {0 | (n-1)·↑ + *(m ⊕ 1)}`. So `↑ = {0|*}`, `⇑ = {0|↑*}` and `⇑* = {0|↑}`.
//!
//! A number alone is `{x - 2^-k | x + 2^-k}`, where `2^k` is its denominator. An integer has only the option towards 0.
//!
//! Invariants:
//!
//! 1. The nimber's size is not negative. So each value is written in one way.
//! 2. `recognise` is the inverse of `options`. The store relies on this to give a value one id.

use super::{ByPlayer, Player, Relation};
use crate::base::number::{Dyadic, Integer, subtraction_by_negation};
use std::ops;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NumberUpStar {
    pub number: Dyadic,
    pub ups: Integer,
    /// The size of the nimber; never negative.
    pub star: Integer,
}

impl From<Dyadic> for NumberUpStar {
    fn from(number: Dyadic) -> Self {
        NumberUpStar { number, ..NumberUpStar::default() }
    }
}

impl NumberUpStar {
    pub fn as_number(&self) -> Option<&Dyadic> {
        (self.ups.is_zero() && self.star.is_zero()).then_some(&self.number)
    }

    pub fn as_nimber(&self) -> Option<&Integer> {
        (self.number.is_zero() && self.ups.is_zero()).then_some(&self.star)
    }

    /// The same number with a new infinitesimal part.
    pub fn with(&self, ups: impl Into<Integer>, star: impl Into<Integer>) -> NumberUpStar {
        NumberUpStar { number: self.number.clone(), ups: ups.into(), star: star.into() }
    }

    pub fn times(&self, count: &Integer) -> NumberUpStar {
        let star = if count.is_odd() { self.star.clone() } else { Integer::ZERO };
        NumberUpStar { number: self.number.times(count), ups: &self.ups * count, star }
    }

    /// How this stands to zero.
    pub fn sign(&self) -> Relation {
        let fuzzy = match self.ups.to_i64() {
            Some(0) => !self.star.is_zero(),
            Some(1 | -1) => self.star == Integer::ONE,
            _ => false,
        };
        if self.number.is_zero() && fuzzy {
            Relation::Confused
        } else {
            self.number.sign().then(self.ups.sign()).into()
        }
    }

    fn is_single_arrow_and_star(&self) -> bool {
        self.ups.abs() == Integer::ONE && self.star == Integer::ONE
    }

    /// The canonical options. A large nimber has very many.
    pub fn options(&self, player: Player) -> Box<dyn Iterator<Item = NumberUpStar> + '_> {
        let stars_below = |end: usize| Box::new((0..end).map(|star| self.with(0, star)));
        let only = |option: Option<NumberUpStar>| Box::new(option.into_iter());
        match Player::favoured_by(self.ups.sign()) {
            Some(ahead) if self.is_single_arrow_and_star() => stars_below(if player == ahead { 2 } else { 1 }),
            Some(ahead) if player == ahead => stars_below(1),
            Some(ahead) => only(Some(self.with(&self.ups - &ahead.sign().into(), &self.star ^ &Integer::ONE))),
            None if self.star.is_zero() => {
                let can_move = self.number.exponent() > 0 || Player::favoured_by(self.number.sign()) == Some(player);
                let step = Dyadic::new(player.sign().into(), self.number.exponent());
                only(can_move.then(|| (&self.number - &step).into()))
            }
            None => stars_below(self.star.to_usize().unwrap_or(usize::MAX)),
        }
    }

    /// The closed form whose canonical options these are, if there is one.
    pub fn recognise(options: ByPlayer<&[&NumberUpStar]>) -> Option<NumberUpStar> {
        if let ([] | [_], [] | [_]) = (options.left, options.right)
            && options.left.iter().chain(options.right).all(|option| option.as_number().is_some())
        {
            let ends = options.map(|side| side.first().map(|option| &option.number));
            if ends.left.zip(ends.right).is_none_or(|(low, high)| low < high) {
                return Some(Dyadic::simplest_between(ends.left, ends.right).into());
            }
        }
        let base = options.left.first().filter(|_| !options.right.is_empty())?;
        if options.left.iter().chain(options.right).any(|option| option.number != base.number) {
            return None;
        }
        // Options are distinct, so n of them below *n are exactly 0, *, ..., *(n - 1).
        let ladder = |side: &[&NumberUpStar]| {
            side.iter().all(|option| option.ups.is_zero() && option.star < side.len().into()).then_some(side.len())
        };
        let ladders = options.map(ladder);
        if ladders.left == ladders.right {
            return ladders.left.map(|size| base.with(0, size));
        }
        Player::BOTH.into_iter().find_map(|ahead| match (ladders[ahead], options[ahead.opponent()]) {
            (Some(2), [reply]) if reply.as_number().is_some() => Some(base.with(ahead.sign(), 1)),
            (Some(1), [reply]) if Player::favoured_by(reply.ups.sign()) != Some(ahead.opponent()) => {
                Some(base.with(&reply.ups + &ahead.sign().into(), &reply.star ^ &Integer::ONE))
            }
            _ => None,
        })
    }

    pub fn birthday(&self) -> Integer {
        let ups = self.ups.abs();
        let infinitesimal = if ups.is_zero() {
            self.star.clone()
        } else {
            // Each move towards the last arrow toggles the star, and that arrow's option does once more.
            let last_star = if ups.is_odd() { &self.star ^ &Integer::ONE } else { self.star.clone() };
            &ups + &last_star.max(Integer::ONE)
        };
        &self.number.birthday() + &infinitesimal
    }
}

impl ops::Add for &NumberUpStar {
    type Output = NumberUpStar;
    fn add(self, other: Self) -> NumberUpStar {
        NumberUpStar {
            number: &self.number + &other.number,
            ups: &self.ups + &other.ups,
            star: &self.star ^ &other.star,
        }
    }
}

impl ops::Neg for &NumberUpStar {
    type Output = NumberUpStar;
    fn neg(self) -> NumberUpStar {
        NumberUpStar { number: -&self.number, ups: -&self.ups, star: self.star.clone() }
    }
}

subtraction_by_negation!(NumberUpStar);
