//! Numbers on the grid of the bounds, which a search adds and compares as machine integers.
//!
//! A search writes each value as a game centred on 0 plus such a number. Games that differ by a number then tend to
//! share their table entries. The split is exact whichever centre is chosen, so rounding it costs nothing but sharing.
//!
//! Invariant: a number is at most `BEYOND` in size, which is half way to the edge of the grid. So the sum of two fits
//! in an `i32`.

use super::bounds::{EDGE, FINENESS};
use super::{Value, Values};
use crate::base::signal::Signal;
use std::ops::Neg;

/// A number as a count of grid steps, well inside the edge of the grid.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FixedPoint(pub(super) i32);

impl FixedPoint {
    pub const ZERO: FixedPoint = FixedPoint(0);
    /// A step is 2 to the minus this.
    pub const FINENESS: u32 = FINENESS;
    /// No sum reaches this or its negative, nor does any option of a sum.
    pub const BEYOND: FixedPoint = FixedPoint(EDGE / 2);

    /// So many steps, which must be far fewer than lead to the edge of the grid.
    #[inline]
    pub fn of_steps(steps: i32) -> FixedPoint {
        FixedPoint(steps)
    }

    #[inline]
    pub fn checked_add(self, other: FixedPoint) -> Option<FixedPoint> {
        debug_assert!(self.0.abs().max(other.0.abs()) <= FixedPoint::BEYOND.0);
        Some(FixedPoint(self.0 + other.0)).filter(|sum| sum.0.abs() < FixedPoint::BEYOND.0 / 2)
    }

    /// The number as a multiple of `2^bits` steps, and a remainder that is at most half of that in size.
    #[inline]
    pub fn split(self, bits: u32) -> (i32, i32) {
        let multiple = (self.0 + (1 << (bits - 1))) >> bits;
        (multiple, self.0 - (multiple << bits))
    }

    /// Right's option in the canonical form.
    #[inline]
    pub fn right_option(self) -> Option<FixedPoint> {
        let places = self.0.trailing_zeros().min(FINENESS);
        (places < FINENESS || self.0 < 0).then(|| FixedPoint(self.0 + (1 << places)))
    }
}

impl Neg for FixedPoint {
    type Output = FixedPoint;

    #[inline]
    fn neg(self) -> FixedPoint {
        FixedPoint(-self.0)
    }
}

/// A value that is centred on 0, with what a search asks about it at every move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Summand {
    pub value: Value,
    pub negative: Value,
    /// See [`Values::breadth`].
    pub breadth: u32,
}

impl Summand {
    /// Its place in a sum, which is the same for its negative.
    #[inline]
    pub fn rank(self) -> Value {
        self.value.min(self.negative)
    }
}

impl Neg for Summand {
    type Output = Summand;

    #[inline]
    fn neg(self) -> Summand {
        Summand { value: self.negative, negative: self.value, ..self }
    }
}

impl Values {
    #[inline]
    pub fn number_at(&self, steps: FixedPoint) -> Result<Value, Signal> {
        self.grid_number(steps.0)
    }

    /// The greatest number on the grid that a value is at least, and the least that it is at most, in steps. `None` if it is huge.
    pub fn nearest_numbers(&self, value: Value) -> Option<(i64, i64)> {
        let bounds = self.bounds(value);
        (-EDGE < bounds.floor && bounds.ceiling < EDGE).then_some((bounds.floor.into(), bounds.ceiling.into()))
    }

    /// Whether Left wins `g + h + number` by starting. The bounds mostly tell, and then no sum is built.
    #[inline]
    pub fn left_wins_first_beside(&self, g: Value, h: Value, number: FixedPoint) -> Result<bool, Signal> {
        let (a, b) = (self.bounds(g), self.bounds(h));
        if [a, b].iter().all(|bounds| -EDGE <= bounds.floor && bounds.ceiling <= EDGE) {
            let total = |first: i32, second: i32| i64::from(first) + i64::from(second) + i64::from(number.0);
            if total(a.ceiling, b.ceiling) <= 0 {
                return Ok(false);
            }
            // If the sum were at most 0, then `g <= -floor(h) - number`, and so would its ceiling be. Likewise for `h`.
            if total(a.ceiling, b.floor).max(total(a.floor, b.ceiling)) > 0 {
                return Ok(true);
            }
        }
        Ok(!self.at_most_after_adding(g, number, self.negative(h)?)?)
    }

    /// Writes a value as a game whose stops lie evenly about zero, plus a number. A huge value stays whole.
    #[inline(always)]
    pub fn centred(&self, value: Value) -> Result<(Summand, FixedPoint), Signal> {
        let known = self.recent_summands.borrow().get(&value);
        known.map_or_else(|| self.centred_afresh(value), Ok)
    }

    #[inline(never)]
    fn centred_afresh(&self, whole: Value) -> Result<(Summand, FixedPoint), Signal> {
        let (value, centre) = self.less_its_centre(whole)?;
        let centred = (self.summand(value)?, centre);
        self.recent_summands.borrow_mut().insert(whole, centred);
        Ok(centred)
    }

    /// A value as it stands, centred or not.
    pub fn summand(&self, value: Value) -> Result<Summand, Signal> {
        Ok(Summand { value, negative: self.negative(value)?, breadth: self.breadth(value) as u32 })
    }

    fn less_its_centre(&self, value: Value) -> Result<(Value, FixedPoint), Signal> {
        let bounds = self.bounds(value);
        if bounds.floor.abs().max(bounds.ceiling.abs()) >= FixedPoint::BEYOND.0 {
            return Ok((value, FixedPoint::ZERO));
        }
        if bounds.floor == bounds.ceiling {
            return Ok((Value::ZERO, FixedPoint(bounds.floor)));
        }
        // A bound may be a step beyond its stop, so the midpoint is rounded.
        let centre = (bounds.floor + bounds.ceiling + 2) >> 2 << 1;
        Ok((if centre == 0 { value } else { self.sum(value, self.grid_number(-centre)?)? }, FixedPoint(centre)))
    }
}
