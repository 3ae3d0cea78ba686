//! What a player can count on in a sum, from facts about its parts that add up cheaply.
//!
//! Take the player to be Left; for Right the game is negated. A lower bound for `G` states these invariants:
//!
//! 1. `G >= floor`.
//! 2. `G` is greater than or confused with `floor + swing`. That is, Left wins `G - floor - swing` by starting.
//! 3. `G >= H` for some game `H` whose mean is `mean` and whose temperature is at most `temperature`, which is not
//!    negative.
//!
//! Each survives a sum. Floors add. For the second, Left starts in the part with the greatest swing, and the other
//! parts are at least their floors. For the third, means add, and a sum is no hotter than its hottest part.
//!
//! Each can also show a win. By the first Left wins going second if `floor >= 0`, and by the second she wins going
//! first if `floor + swing >= 0`. The third bounds the stops of `H`: the Left stop is at least the mean, and the Right
//! stop is at least the mean less the temperature. A positive Left stop wins going first, and a positive Right stop
//! wins going second. A bound that shows no win says nothing.
//!
//! For example, `{3|1}` has mean 2 and temperature 1. Three copies and the number -4 have mean 2 and temperature at
//! most 1, so Left wins going second. The floors, each just below 1, would not have shown it.
//!
//! Means are rounded down to the grid, and temperatures up.

use super::bounds::FINENESS;
use super::{ByPlayer, FixedPoint, Player, Value, Values};
use crate::base::number::Dyadic;
use crate::base::signal::Signal;
use std::hint::select_unpredictable;
use std::ops::Add;

/// Facts about a game in one player's favour, in steps of the grid of [`Bounds`](super::bounds::Bounds).
#[derive(Clone, Copy)]
pub(crate) struct LowerBound {
    /// The game is at least this number.
    floor: i64,
    /// Starting, the player wins against the floor plus this.
    swing: i64,
    /// The game is at least one with this mean, which is no hotter than `temperature`.
    mean: i64,
    temperature: i64,
}

impl LowerBound {
    /// Stands for no knowledge: it is so low that no sum with it shows a win.
    pub const NONE: LowerBound = LowerBound { floor: -1 << 44, swing: 0, mean: -1 << 44, temperature: 0 };
    /// The steps in one move.
    pub const MOVE: i64 = 1 << FINENESS;

    #[inline]
    pub fn of_integer(moves: i64) -> LowerBound {
        LowerBound { floor: moves * Self::MOVE, swing: -1, mean: moves * Self::MOVE, temperature: 0 }
    }

    #[inline]
    pub fn of_number(FixedPoint(number): FixedPoint) -> LowerBound {
        LowerBound { floor: number.into(), swing: -1, mean: number.into(), temperature: 0 }
    }

    /// The stop of the player who starts is at least the mean.
    #[inline]
    pub fn wins_first(self) -> bool {
        self.mean > 0 || self.floor + self.swing >= 0 && self.swing >= 0
    }

    /// The stop of the player who waits is within the temperature of the mean.
    #[inline]
    pub fn wins_second(self) -> bool {
        self.floor >= 0 || self.mean > self.temperature
    }

    /// Roughly what the player gets, whoever starts.
    #[inline]
    pub fn mean(self) -> i64 {
        self.mean
    }

    /// The number that the game is at least, in steps of the grid.
    pub fn floor(self) -> i64 {
        self.floor
    }

    /// Of two lower bounds for one game, the one with more of this is likelier to settle a sum.
    #[inline]
    pub fn merit(self) -> i64 {
        4 * self.mean - self.temperature
    }

    /// Whichever of two lower bounds for one game is likelier to settle a sum.
    #[inline]
    pub fn better(self, other: LowerBound) -> LowerBound {
        // Which is better is a coin toss, so this takes no branch.
        let pick = |of_other, of_self| select_unpredictable(other.merit() > self.merit(), of_other, of_self);
        LowerBound {
            floor: pick(other.floor, self.floor),
            swing: pick(other.swing, self.swing),
            mean: pick(other.mean, self.mean),
            temperature: pick(other.temperature, self.temperature),
        }
    }
}

impl Add for LowerBound {
    type Output = LowerBound;

    /// Means add, and a sum is no hotter than its hottest part.
    #[inline]
    fn add(self, other: LowerBound) -> LowerBound {
        LowerBound {
            floor: self.floor + other.floor,
            swing: self.swing.max(other.swing),
            mean: self.mean + other.mean,
            temperature: self.temperature.max(other.temperature),
        }
    }
}

impl Values {
    #[inline]
    pub fn lower_bounds(&self, value: Value) -> Result<ByPlayer<LowerBound>, Signal> {
        let known = self.recent_lower_bounds.borrow().get(&value);
        known.map_or_else(|| self.lower_bounds_afresh(value), Ok)
    }

    fn lower_bounds_afresh(&self, value: Value) -> Result<ByPlayer<LowerBound>, Signal> {
        let bounds = self.bounds(value);
        let steps = |x: &Dyadic| x.floor_at(FINENESS.into()).to_i64();
        let lower_bounds = ByPlayer::try_new(|player: Player| {
            let (floor, ceiling) = (bounds.at_worst(player), bounds.at_best(player));
            if floor >= FixedPoint::BEYOND.0 {
                return Ok::<_, Signal>(LowerBound::of_number(FixedPoint::BEYOND));
            }
            if floor.abs().max(ceiling.abs()) >= FixedPoint::BEYOND.0 {
                return Ok(LowerBound::NONE);
            }
            let by_floor = LowerBound {
                floor: floor.into(),
                swing: (ceiling - 1 - floor).into(),
                mean: floor.into(),
                temperature: 0,
            };
            if ceiling - floor <= 2 {
                return Ok(by_floor);
            }
            let mean = steps(&self.mean(value)?.times(&player.sign().into()));
            let temperature =
                steps(&-&self.temperature(value)?).and_then(|temperature| i32::try_from(-temperature).ok());
            Ok(mean.zip(temperature).map_or(by_floor, |(mean, temperature)| LowerBound {
                mean,
                temperature: temperature.max(0).into(),
                ..by_floor
            }))
        })?;
        debug_assert!(Player::BOTH.into_iter().all(|player| {
            let bound = lower_bounds[player];
            bound.floor <= bound.mean
                && (!bound.wins_first() || self.wins_first(player, value))
                && (!bound.wins_second() || !self.wins_first(player.opponent(), value))
        }));
        self.recent_lower_bounds.borrow_mut().insert(value, lower_bounds);
        Ok(lower_bounds)
    }
}
