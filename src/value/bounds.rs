//! The stops of a game, rounded to a grid: two words that settle most comparisons at once.

use super::{ByPlayer, NumberUpStar, Player};
use crate::base::number::Dyadic;

/// Grid points are the multiples of `2^-FINENESS` from `-EDGE` to `EDGE`, counted in those steps.
pub(super) const FINENESS: u32 = 12;
pub(super) const EDGE: i32 = 1 << 30;

/// The tightest grid points with `floor <= G <= ceiling`. Just off the grid means that there is none.
///
/// These tell apart games with equal stops, too: for `*` they lie a step either side of 0, while the floor of `↑` is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub floor: i32,
    pub ceiling: i32,
}

pub(super) fn number_at(point: i32) -> Dyadic {
    Dyadic::new(point.into(), FINENESS.into())
}

#[inline]
pub(super) fn grid_point(count: i32, exponent: u32) -> Option<i32> {
    count.checked_mul(1 << FINENESS.checked_sub(exponent)?).filter(|point| (-EDGE..=EDGE).contains(point))
}

impl Bounds {
    pub fn of_closed_form(closed_form: &NumberUpStar) -> Bounds {
        let below = closed_form.number.floor_at(FINENESS.into()).clamp((-EDGE - 1).into(), (EDGE + 1).into());
        let below = below.to_i64().unwrap_or(0) as i32;
        let (floor, ceiling) = if closed_form.number.exponent() > FINENESS.into() {
            (below, below + 1)
        } else {
            let sign = NumberUpStar { number: Dyadic::ZERO, ..closed_form.clone() }.sign();
            (below - i32::from(!sign.is_at_least()), below + i32::from(!sign.is_at_most()))
        };
        Bounds { floor: floor.clamp(-EDGE - 1, EDGE), ceiling: ceiling.clamp(-EDGE, EDGE + 1) }
    }

    /// The greatest grid point that `player` is sure to get, measured in their own favour.
    #[inline]
    pub fn at_worst(self, player: Player) -> i32 {
        player.pick(self.floor, -self.ceiling)
    }

    /// The least grid point that `player` cannot better, measured in their own favour.
    #[inline]
    pub fn at_best(self, player: Player) -> i32 {
        player.pick(self.ceiling, -self.floor)
    }

    /// The best `at_worst` among a player's options.
    #[inline]
    pub fn best_guarantee(player: Player, options: impl Iterator<Item = Bounds>) -> i32 {
        options.fold(-EDGE - 1, |best, option| best.max(option.at_worst(player)))
    }

    /// By number avoidance, `G <= x` exactly when no Left option is `>= x`.
    /// If the result is crossed, the game is a number: see [`Self::simplest_fit`].
    #[inline]
    pub fn from_guarantees(best: ByPlayer<i32>) -> Bounds {
        Bounds { floor: -best.right - 1, ceiling: best.left + 1 }
    }

    /// The simplicity theorem: the simplest grid point that fits between the options, if any does.
    #[inline]
    pub fn simplest_fit(self) -> Option<i32> {
        let simplest = |low: i32, high: i32| {
            let round_up = |places: u32| (low + (1 << places) - 1) >> places << places;
            (0..=FINENESS).rev().map(round_up).find(|&point| point <= high)
        };
        match (self.ceiling, self.floor) {
            (low, high) if low > high => None,
            (low, high) if low > 0 => simplest(low, high),
            (low, high) if high < 0 => simplest(-high, -low).map(|point| -point),
            _ => Some(0),
        }
    }

    /// Whether `self <= other`, where the bounds alone can tell.
    #[inline]
    pub fn at_most(self, other: Bounds) -> Option<bool> {
        if self.floor > other.floor || self.ceiling > other.ceiling {
            Some(false)
        } else if self.ceiling <= other.floor {
            Some(true)
        } else {
            None
        }
    }
}
