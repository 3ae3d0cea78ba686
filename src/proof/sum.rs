//! What a claim is about: some games, a number and a nimber.

use crate::base::error::{Error, Result};
use crate::base::number::{Dyadic, Integer};
use crate::value::{Player, Sign};
use num_traits::ToPrimitive;
use smallvec::SmallVec;

/// A number, in steps of `2^-FINENESS`.
pub(super) type Number = i128;
pub(super) const FINENESS: u32 = 40;
const ONE: Number = 1 << FINENESS;
/// The largest heap or nimber that a checker takes.
pub(super) const MOST_COUNTERS: usize = 1_000_000;

/// A game, by its place among the [games](super::games) of the proof, and its sign.
pub(super) type Term = (u32, Sign);

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Sum {
    /// In order.
    pub terms: SmallVec<[Term; 4]>,
    pub number: Number,
    pub nimber: u32,
}

/// When Left moves, in a sum that she is claimed to win.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Start {
    First,
    Second,
}

pub(super) fn too_large(what: &str) -> Error {
    Error::new(format!("this {what} is too large for a proof")).help(
        "a proof takes heaps and nimbers up to 1,000,000, and fractions with up to 18 digits above and 2^40 below",
    )
}

pub(super) fn counters(size: &Integer) -> Result<u32> {
    size.to_usize()
        .filter(|&size| size <= MOST_COUNTERS)
        .map(|size| size as u32)
        .ok_or_else(|| too_large("heap or nimber"))
}

pub(super) fn number_of(number: &Dyadic) -> Result<Number> {
    let steps = (number.exponent() <= FINENESS.into()).then(|| number.floor_at(FINENESS.into()).to_big().to_i128());
    checked(steps.flatten().ok_or_else(|| too_large("number"))?)
}

/// The numerator of a number, and the exponent of its denominator.
pub(super) fn fraction(number: Number) -> (i64, u32) {
    let places = number.trailing_zeros().min(FINENESS);
    ((number >> places) as i64, FINENESS - places)
}

pub(super) fn checked(number: Number) -> Result<Number> {
    let numerator = number >> number.trailing_zeros().min(FINENESS);
    if numerator.unsigned_abs() < 1 << 60 { Ok(number) } else { Err(too_large("number")) }
}

/// The option of a number in its canonical form.
pub(super) fn option_of(number: Number, player: Player) -> Option<Number> {
    let (step, side) = (1 << number.trailing_zeros().min(FINENESS), Number::from(player.sign()));
    (step < ONE || number * side > 0).then(|| number - side * step)
}

impl Sum {
    pub fn of_term(term: Term) -> Sum {
        Sum { terms: SmallVec::from_elem(term, 1), ..Sum::default() }
    }

    pub fn insert(&mut self, term: Term) {
        self.terms.insert(self.terms.partition_point(|&other| other < term), term);
    }

    pub fn without(&self, place: usize) -> Sum {
        let mut rest = self.clone();
        rest.terms.remove(place);
        rest
    }
}
