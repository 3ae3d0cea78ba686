//! What a player can count on in a sum, from facts about its parts that add up cheaply.

use super::bounds::FINENESS;
use super::{ByPlayer, Player, Steps, Value, Values};
use crate::base::number::Dyadic;
use crate::base::signal::Stop;
use std::ops::Add;

/// Facts about a game in one player's favour, in steps of the grid of [`Bounds`](super::bounds::Bounds).
#[derive(Clone, Copy, Default)]
pub(crate) struct Assurance {
    /// The game is at least this number.
    floor: i64,
    /// Starting, the player wins against the floor plus this.
    swing: i32,
    /// The game is at least one with this mean, which is no hotter than `heat`.
    mean: i64,
    heat: i32,
}

impl Assurance {
    pub const NONE: Assurance = Assurance { floor: -1 << 44, swing: 0, mean: -1 << 44, heat: 0 };
    /// The steps in one move.
    pub const MOVE: i64 = 1 << FINENESS;

    #[inline]
    pub fn of_integer(moves: i64) -> Assurance {
        Assurance { floor: moves * Self::MOVE, swing: -1, mean: moves * Self::MOVE, heat: 0 }
    }

    #[inline]
    pub fn of_number(Steps(number): Steps) -> Assurance {
        Assurance { floor: number.into(), swing: -1, mean: number.into(), heat: 0 }
    }

    /// The stop of the player who starts is at least the mean.
    #[inline]
    pub fn wins_first(self) -> bool {
        self.mean > 0 || self.floor + i64::from(self.swing) >= 0 && self.swing >= 0
    }

    /// The stop of the player who waits is within the temperature of the mean.
    #[inline]
    pub fn wins_second(self) -> bool {
        self.floor >= 0 || self.mean > i64::from(self.heat)
    }

    /// Roughly what the player gets, whoever starts.
    #[inline]
    pub fn worth(self) -> i64 {
        self.mean
    }

    /// Whichever of two assurances about one game is likelier to settle a sum.
    #[inline]
    pub fn better(self, other: Assurance) -> Assurance {
        let merit = |assurance: Assurance| 4 * assurance.mean - i64::from(assurance.heat);
        if merit(other) > merit(self) { other } else { self }
    }
}

impl Add for Assurance {
    type Output = Assurance;

    /// Means add, and a sum is no hotter than its hottest part.
    #[inline]
    fn add(self, other: Assurance) -> Assurance {
        Assurance {
            floor: self.floor + other.floor,
            swing: self.swing.max(other.swing),
            mean: self.mean + other.mean,
            heat: self.heat.max(other.heat),
        }
    }
}

impl Values {
    #[inline]
    pub fn assurances(&self, value: Value) -> Result<ByPlayer<Assurance>, Stop> {
        let known = self.recent_assurances.borrow().get(&value);
        known.map_or_else(|| self.assurances_afresh(value), Ok)
    }

    fn assurances_afresh(&self, value: Value) -> Result<ByPlayer<Assurance>, Stop> {
        let bounds = self.bounds(value);
        let steps = |x: &Dyadic| x.floor_at(FINENESS.into()).to_i64();
        let assurances = ByPlayer::try_new(|player: Player| {
            let (floor, ceiling) = (bounds.at_worst(player), bounds.at_best(player));
            if floor >= Steps::BEYOND.0 {
                return Ok(Assurance::of_number(Steps::BEYOND));
            }
            if floor.abs().max(ceiling.abs()) >= Steps::BEYOND.0 {
                return Ok(Assurance::NONE);
            }
            let as_number = Assurance { floor: floor.into(), swing: ceiling - 1 - floor, mean: floor.into(), heat: 0 };
            if ceiling - floor <= 2 {
                return Ok(as_number);
            }
            let mean = steps(&self.mean(value)?.times(&player.sign().into()));
            let heat = steps(&-&self.temperature(value)?).and_then(|heat| i32::try_from(-heat).ok());
            Ok(mean.zip(heat).map_or(as_number, |(mean, heat)| Assurance { mean, heat: heat.max(0), ..as_number }))
        })?;
        self.recent_assurances.borrow_mut().insert(value, assurances);
        Ok(assurances)
    }
}
