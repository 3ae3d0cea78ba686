//! A sum as a search holds it: large parts, exact values, and a number.

use super::Oriented;
use crate::base::signal::Signal;
use crate::base::table::hash_of;
use crate::value::{FixedPoint, Value, Values};
use smallvec::SmallVec;
use std::hash::Hash;

/// The terms of a sum other than its number, in a standard order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Terms<P> {
    pub large: SmallVec<[Oriented<P>; 2]>,
    /// None is zero. All but huge ones are centred on zero, so that sums which differ by a number have the same terms.
    pub small: SmallVec<[Value; 4]>,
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

    /// Becomes the negative of another sum. Like [`Self::copy`], it reuses the room that this one has.
    #[inline]
    pub fn negate(&mut self, values: &Values, other: &Self) -> Result<(), Signal> {
        self.copy(other, None, None);
        self.terms.large.iter_mut().for_each(|(_, sign)| *sign = -*sign);
        for value in &mut self.terms.small {
            *value = values.negative(*value)?;
        }
        self.terms.small.sort_unstable();
        self.number = -self.number;
        Ok(())
    }

    /// Becomes another sum, without the large part or the small value at these places.
    #[inline]
    pub fn copy(&mut self, other: &Self, without_large: Option<usize>, without_small: Option<usize>) {
        let Terms { large, small } = &mut self.terms;
        large.clear();
        small.clear();
        for (_, part) in other.terms.large.iter().enumerate().filter(|&(place, _)| Some(place) != without_large) {
            large.push(part.clone());
        }
        for (_, &value) in other.terms.small.iter().enumerate().filter(|&(place, _)| Some(place) != without_small) {
            small.push(value);
        }
        (self.number, self.merged_breadth) = (other.number, other.merged_breadth);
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

    #[inline]
    pub fn add_value(&mut self, values: &Values, value: Value) -> Result<(), Signal> {
        if value == Value::ZERO {
            Ok(())
        } else {
            add_value(values, &mut self.terms.small, &mut self.number, self.merged_breadth, value)
        }
    }
}

/// Simple values are added up, and others stay apart: their sum could be far larger than both.
fn add_value(
    values: &Values,
    small: &mut SmallVec<[Value; 4]>,
    number: &mut FixedPoint,
    merged_breadth: u8,
    mut value: Value,
) -> Result<(), Signal> {
    loop {
        let (centred, centre) = values.centred(value)?;
        if let Some(total) = number.checked_add(centre) {
            (value, *number) = (centred, total);
        }
        if value == Value::ZERO {
            return Ok(());
        }
        let (negative, breadth) = (values.negative(value)?, values.breadth(value));
        let is_simple = |&other: &Value| breadth * values.breadth(other) <= merged_breadth.into();
        let Some(partner) =
            small.iter().position(|&other| other == negative).or_else(|| small.iter().position(is_simple))
        else {
            small.insert(small.partition_point(|&other| other < value), value);
            return Ok(());
        };
        value = values.sum(value, small.remove(partner))?;
    }
}
