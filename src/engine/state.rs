//! A sum as a search holds it: large parts, exact values, and a number.

use super::Oriented;
use crate::base::signal::Signal;
use crate::base::table::hash_of;
use crate::value::{FixedPoint, Value, Values};
use smallvec::SmallVec;
use std::hash::Hash;

/// The terms of a sum other than its number, in a standard order.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Terms<P> {
    pub large: SmallVec<[Oriented<P>; 1]>,
    /// None is zero. All but huge ones are centred on zero, so that sums which differ by a number have the same terms.
    pub small: SmallVec<[Value; 4]>,
}

impl<P: Clone> Clone for Terms<P> {
    /// A search spends a twentieth of its time here if this is derived.
    #[inline]
    fn clone(&self) -> Self {
        let large = match &self.large[..] {
            [] => SmallVec::new(),
            [only] => SmallVec::from_buf([only.clone()]),
            _ => self.large.clone(),
        };
        Terms { large, small: SmallVec::from_slice(&self.small) }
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

    #[inline]
    pub fn negative(&self, values: &Values) -> Result<Self, Signal> {
        let mut terms = self.terms.clone();
        terms.large.iter_mut().for_each(|(_, sign)| *sign = -*sign);
        for value in &mut terms.small {
            *value = values.negative(*value)?;
        }
        terms.small.sort_unstable();
        Ok(State { terms, number: -self.number, ..*self })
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
