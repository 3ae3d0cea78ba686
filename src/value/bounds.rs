//! The tightest numbers on a fixed grid that lie below and above a game: two words that settle most comparisons.
//!
//! These are the ends of the confusion interval, rounded outwards. They come from the options' bounds alone. Say that a
//! grid point `x` *fits* `G` if no `G^L >= x` and no `G^R <= x`.
//!
//! - If some point fits, `G` is a number, by the simplicity theorem. It is the simplest point that fits, because the
//!   numbers that fit form an interval, and a number off the grid is born after the points next to it.
//! - If none fits, then `G <= x` exactly when no `G^L >= x`, as in the number avoidance theorem. So the ceiling of `G`
//!   is one step above the greatest floor of a Left option. The floor is found likewise.
//!
//! Invariants, for the bounds of a value `G` and every grid point `x`:
//!
//! 1. `x <= G` exactly when `x <= floor`, and `G <= x` exactly when `ceiling <= x`.
//! 2. So `floor <= ceiling`, with equality only if `G` is that number. Neither is more than a step off the grid.
//!
//! With `ε` for one step, `*` has the bounds `-ε` and `ε`, and `↑` has `0` and `ε`. Those of `{2|1}` are `1 - ε` and
//! `2 + ε`. For `{0|1}` the rule gives the floor `1 - ε` and the ceiling `ε`. They are crossed, so the points between
//! them fit, and the simplest is `1/2`.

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

    /// Those of the game plus a grid point, if both are on the grid.
    #[inline]
    pub fn shifted(self, point: i32) -> Option<Bounds> {
        let moved = |bound: i32| {
            bound.checked_add(point).filter(|moved| bound.abs() <= EDGE && moved.unsigned_abs() <= EDGE as u32)
        };
        Some(Bounds { floor: moved(self.floor)?, ceiling: moved(self.ceiling)? })
    }

    /// Whether the game is further than a step from every number. Otherwise its ladder says no more than these.
    #[inline]
    pub fn is_hot(self) -> bool {
        i64::from(self.ceiling) - i64::from(self.floor) > 2
    }

    /// Whether these could be the bounds of a value.
    pub fn are_in_order(self) -> bool {
        [-EDGE - 1, self.floor, self.ceiling, EDGE + 1].is_sorted()
    }

    /// Whether these could be the bounds of the sum of two games with the bounds `g` and `h`.
    pub fn allow_sum_of(self, g: Bounds, h: Bounds) -> bool {
        Player::BOTH.into_iter().all(|player| {
            let (g, h) = (g.at_worst(player), h.at_worst(player));
            g.min(h) < -EDGE || self.at_worst(player) >= g.saturating_add(h).min(EDGE)
        })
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
