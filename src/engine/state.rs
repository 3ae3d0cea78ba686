//! A sum as a search holds it: large parts, exact values, and a number.

use super::Oriented;
use crate::base::signal::Signal;
use crate::base::table::hash_of;
use crate::value::{FixedPoint, PackedValue, Sign, Summand, Value, Values};
use smallvec::SmallVec;
use std::hash::Hash;
use std::hint::select_unpredictable;

/// The terms of a sum other than its number, in a standard order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Terms<P> {
    pub large: SmallVec<[Oriented<P>; 2]>,
    /// None is zero. All but huge ones are centred on zero, so that sums which differ by a number have the same terms.
    pub small: SmallVec<[Summand; 4]>,
}

impl<P> Terms<P> {
    /// The small value at a place, or 0 if there are fewer.
    #[inline]
    pub fn value_at(&self, place: usize) -> Value {
        self.small.get(place).map_or(Value::ZERO, |summand| summand.value)
    }
}

/// A sum in which Left is to move.
#[derive(Clone)]
pub(crate) struct State<P> {
    pub terms: Terms<P>,
    pub number: FixedPoint,
    /// Two values are added up if the product of their breadths is at most this.
    pub merged_breadth: u8,
}

impl<P: Clone + Eq + Hash> State<P> {
    pub fn zero(merged_breadth: u8) -> Self {
        State {
            terms: Terms { large: SmallVec::new(), small: SmallVec::new() },
            number: FixedPoint::ZERO,
            merged_breadth,
        }
    }

    /// Becomes the negative of another sum, without the large part or the small value at these places. It reuses the
    /// room that this one has.
    #[inline(always)]
    pub fn negate(&mut self, other: &Self, without_large: Option<usize>, without_small: Option<usize>) {
        let Terms { large, small } = &mut self.terms;
        large.clear();
        small.clear();
        for (place, (part, sign)) in other.terms.large.iter().enumerate() {
            if Some(place) != without_large {
                large.push((part.clone(), -*sign));
            }
        }
        for (place, &summand) in other.terms.small.iter().enumerate() {
            if Some(place) != without_small {
                small.push(-summand);
            }
        }
        (self.number, self.merged_breadth) = (-other.number, other.merged_breadth);
    }

    /// A part and its negative cancel if play in them `always_ends`. Otherwise the mirror strategy may only draw.
    #[inline]
    pub fn add_part(&mut self, (part, sign): Oriented<P>, always_ends: impl FnOnce(&P) -> bool) {
        let large = &mut self.terms.large;
        match large.iter().position(|(other, other_sign)| *other == part && *other_sign != sign) {
            Some(negative) if always_ends(&part) => drop(large.remove(negative)),
            _ if large.is_empty() => large.push((part, sign)),
            _ => large.insert(large.partition_point(|(other, _)| hash_of(other) < hash_of(&part)), (part, sign)),
        }
    }

    /// Adds a value, or its negative.
    #[inline(always)]
    pub fn add_value(&mut self, values: &Values, sign: Sign, value: PackedValue) -> Result<(), Signal> {
        if value == PackedValue::ZERO {
            return Ok(());
        }
        add_value(values, &mut self.terms.small, &mut self.number, self.merged_breadth, sign, values.unpack(value)?)
    }
}

/// Simple values are added up, and others stay apart: their sum could be far larger than both.
fn add_value(
    values: &Values,
    small: &mut SmallVec<[Summand; 4]>,
    number: &mut FixedPoint,
    merged_breadth: u8,
    mut sign: Sign,
    mut value: Value,
) -> Result<(), Signal> {
    loop {
        let (centred, centre) = values.centred(value)?;
        let (mut new, centre) = select_unpredictable(sign == Sign::Plus, (centred, centre), (-centred, -centre));
        match number.checked_add(centre) {
            Some(total) => *number = total,
            None => new = values.summand(values.signed(sign, value)?)?,
        }
        if new.value == Value::ZERO {
            return Ok(());
        }
        let is_simple = |other: &Summand| u64::from(new.breadth) * u64::from(other.breadth) <= merged_breadth.into();
        let negative = small.iter().position(|other| other.value == new.negative);
        let Some(partner) = negative.or_else(|| small.iter().position(is_simple)) else {
            small.push(new);
            sink_last(small);
            return Ok(());
        };
        let partner = small.remove(partner);
        if negative.is_some() {
            return Ok(());
        }
        (sign, value) = (Sign::Plus, values.sum(new.value, partner.value)?);
    }
}

/// Moves the last summand to its place among the others, which are in order.
#[inline(always)]
fn sink_last(small: &mut [Summand]) {
    for place in (1..small.len()).rev() {
        let (earlier, later) = (small[place - 1], small[place]);
        (small[place - 1], small[place]) =
            select_unpredictable(later.rank() < earlier.rank(), (later, earlier), (earlier, later));
    }
}
