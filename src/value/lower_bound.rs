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
use std::num::NonZeroI64;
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

    /// The same, for a game in which the player gains at least so many moves more by starting.
    #[inline]
    pub fn with_swing(self, moves: i64) -> LowerBound {
        LowerBound { swing: moves * Self::MOVE, ..self }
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

/// A lower bound in one word, on a coarser grid. These add in a few instructions, and the greater of two is the better.
///
/// From the highest bits, it holds the mean, the floor, the temperature, and the swing plus 2. So a sum takes its swing
/// from its hottest part. No game in a sum, nor the sum itself, may be worth more than [`Self::MOST_MOVES`] either way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ShortBound(NonZeroI64);

impl ShortBound {
    pub const ZERO: ShortBound = ShortBound(NonZeroI64::new(1).expect("it is not 0"));
    pub const MOST_MOVES: usize = 2048;
    /// How many places coarser its grid is.
    const COARSENESS: u32 = 4;
    /// The bits of the temperature and of the swing, and those of the floor.
    const HEAT_BITS: u32 = 11;
    const FLOOR_BITS: u32 = 21;
    const MOST_HEAT: i64 = (1 << Self::HEAT_BITS) - 1;

    pub fn new(bound: LowerBound) -> ShortBound {
        let down = |steps: i64| steps >> Self::COARSENESS;
        let (floor, temperature) = (down(bound.floor), -down(-bound.temperature));
        let swing = down(bound.floor + bound.swing) - floor;
        let (mean, temperature) =
            if temperature <= Self::MOST_HEAT { (down(bound.mean), temperature) } else { (floor, 0) };
        let heat = temperature << Self::HEAT_BITS | (swing + 2).min(Self::MOST_HEAT);
        ShortBound::of_word((((mean << Self::FLOOR_BITS) + floor) << (2 * Self::HEAT_BITS)) + heat)
    }

    #[inline(always)]
    fn of_word(word: i64) -> ShortBound {
        ShortBound(NonZeroI64::new(word).expect("no swing is below -1"))
    }

    #[inline(always)]
    fn heat(self) -> i64 {
        self.0.get() & ((1 << (2 * Self::HEAT_BITS)) - 1)
    }

    #[inline]
    pub fn in_full(self) -> LowerBound {
        let sure = self.0.get() >> (2 * Self::HEAT_BITS);
        let floor = sure << (i64::BITS - Self::FLOOR_BITS) >> (i64::BITS - Self::FLOOR_BITS);
        let swing = (self.heat() & Self::MOST_HEAT) - 2;
        LowerBound {
            floor: floor << Self::COARSENESS,
            swing: swing << Self::COARSENESS,
            mean: (sure - floor) >> Self::FLOOR_BITS << Self::COARSENESS,
            temperature: self.heat() >> Self::HEAT_BITS << Self::COARSENESS,
        }
    }
}

impl Add for ShortBound {
    type Output = ShortBound;

    #[inline(always)]
    fn add(self, other: ShortBound) -> ShortBound {
        ShortBound::of_word(self.0.get() + other.0.get() - self.heat().min(other.heat()))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::OptionList;

    #[test]
    fn short_bounds_show_only_true_wins() {
        let (values, mut random) = (Values::new(), fastrand::Rng::with_seed(3));
        let numbers = [(0, 0), (1, 0), (-1, 0), (-2, 0), (1, 1), (-3, 2), (-1, 9), (3, 10), (24, 0), (-20, 0)];
        let mut games = Vec::from_iter(numbers.map(|(count, exponent)| values.fraction(count, exponent).unwrap()));
        for _ in 0..150 {
            let mut side = || (0..random.usize(1..3)).map(|_| games[random.usize(..games.len().min(40))]).collect();
            games.push(values.simplify(ByPlayer::<OptionList> { left: side(), right: side() }).unwrap());
        }
        let mut shown = [0, 0];
        for _ in 0..3000 {
            let (mut sum, mut short, mut full) = (Value::ZERO, ShortBound::ZERO, LowerBound::of_integer(0));
            for _ in 0..random.usize(1..4) {
                let game = games[random.usize(..games.len())];
                let bound = values.lower_bounds(game).unwrap().left;
                (sum, short, full) = (values.sum(sum, game).unwrap(), short + ShortBound::new(bound), full + bound);
            }
            // A number brings the sum to where its outcome turns.
            let turn = [short.in_full().mean, short.in_full().floor, full.floor + full.swing][random.usize(..3)];
            let number = FixedPoint::of_steps(random.i32(-20..20) - turn as i32);
            let bound = short.in_full() + LowerBound::of_number(number);
            let sum = values.sum(sum, values.number_at(number).unwrap()).unwrap();
            assert!(!bound.wins_first() || values.wins_first(Player::Left, sum));
            assert!(!bound.wins_second() || !values.wins_first(Player::Right, sum));
            shown = [shown[0] + usize::from(bound.wins_first()), shown[1] + usize::from(bound.wins_second())];
        }
        assert!(shown.iter().all(|&count| count > 500), "{shown:?}");
    }

    #[test]
    fn a_short_bound_holds_its_greatest_sums() {
        for moves in [-1, 1] {
            let part = ShortBound::new(LowerBound::of_integer(moves));
            let sum = (0..ShortBound::MOST_MOVES).fold(ShortBound::ZERO, |sum, _| sum + part).in_full();
            assert_eq!([sum.floor, sum.mean], [moves * ShortBound::MOST_MOVES as i64 * LowerBound::MOVE; 2]);
        }
    }
}
