//! The bounds of a game beside ever hotter companions: a few words that settle most of what its own bounds leave open.
//!
//! Let `T_0 = 0` and `T_k = {T_(k-1) + t_k | T_(k-1) - t_k}`, like a stack of coupons with `t_k` on top. Rung `k` of the
//! ladder of `G` holds the [bounds](super::bounds) of `G + T_k`, on a coarser grid. Adding `T_k` keeps the order. Hence:
//!
//! - If any floor or ceiling of `G` is above the same one of `H`, then `G <= H` is false.
//! - If on some rung the ceiling of `G` is at most the floor of `H`, then `G <= H`.
//!
//! Left's options of `G + T_k` are the `G^L + T_k` and `G + T_(k-1) + t_k`, so a ladder comes from those of the options.
//! Beside a closed form the players take the coupons in turn, and their number decides who starts in its ups and star.
//! A game with a huge number in it has no ladder.
//!
//! For example, `{2|-2}` and `{2|{-1|-5}}` have the same Left stop, and Right stops -2 and -1, so only one of them could be
//! the greater. But beside a coupon as hot as `{-1|-5}` the second does worse, so they are confused.

use super::bounds::{self, Bounds};
use super::{ByPlayer, NumberUpStar};
use crate::base::number::Dyadic;

pub(super) const RUNGS: usize = 6;
const FINENESS: u32 = 6;
/// How many places finer the grid of the bounds is.
const COARSENESS: u32 = bounds::FINENESS - FINENESS;
/// Each `t_k`, in steps of the grid.
const COUPONS: [u16; RUNGS] = [0, 8, 16, 32, 64, 128];
/// A bound is kept with this added, so that it is positive and leaves the top bit free.
const BIAS: i64 = 1 << 14;
/// No bound of a game whose numbers are within this can leave that range.
const MAX_NUMBER: i64 = BIAS - (1 << 10);
/// Nor can it when moved by this.
const MAX_SHIFT: i32 = 1 << 9;
const TOP_BITS: u32 = 0x8000_8000;

/// Each word is a ceiling, and above it a floor. All are 0 if there is no ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ladder(pub [u32; RUNGS]);

fn rung(ceiling: u16, floor: u16) -> u32 {
    u32::from(ceiling) | u32::from(floor) << 16
}

/// Where bounds come out crossed, the sum is a number.
#[cold]
fn simplest_between(low: u16, high: u16) -> u16 {
    let [ceiling, floor] = [low, high].map(|bound| (i32::from(bound) - BIAS as i32) << COARSENESS);
    ((Bounds { floor, ceiling }.simplest_fit().expect("they are crossed") >> COARSENESS) + BIAS as i32) as u16
}

impl Ladder {
    pub const NONE: Ladder = Ladder([0; RUNGS]);

    pub fn of_closed_form(closed_form: &NumberUpStar) -> Ladder {
        let number = closed_form
            .number
            .floor_at(FINENESS.into())
            .to_i64()
            .filter(|number| (-MAX_NUMBER..MAX_NUMBER).contains(number));
        let Some(centre) = number.map(|number| (number + BIAS) as u16) else { return Ladder::NONE };
        // Whether Left wins what lies beyond the grid point, going first and going second.
        let mut wins = match closed_form.number.exponent() > FINENESS.into() {
            true => [true, true],
            false => {
                let sign = NumberUpStar { number: Dyadic::ZERO, ..closed_form.clone() }.sign();
                [!sign.is_at_most(), sign.is_at_least()]
            }
        };
        let mut lead = 0;
        Ladder(COUPONS.map(|coupon| {
            lead = coupon - lead;
            let [first, second] = wins;
            wins.reverse();
            rung(centre + lead + u16::from(first), centre - lead - u16::from(!second))
        }))
    }

    /// From the ladders of a game's options, of which each player has some.
    #[inline]
    pub fn from_options(options: ByPlayer<impl Iterator<Item = Ladder>>) -> Ladder {
        let (mut lefts, mut rights, mut is_known) = ([0; RUNGS], [u16::MAX; RUNGS], true);
        for Ladder(option) in options.left {
            is_known &= option[0] != 0;
            lefts = std::array::from_fn(|k| lefts[k].max((option[k] >> 16) as u16));
        }
        for Ladder(option) in options.right {
            is_known &= option[0] != 0;
            rights = std::array::from_fn(|k| rights[k].min(option[k] as u16));
        }
        if !is_known {
            return Ladder::NONE;
        }
        let (mut ceiling, mut floor) = (u16::MAX, 0);
        Ladder(std::array::from_fn(|k| {
            (ceiling, floor) = (lefts[k].max(floor + COUPONS[k]) + 1, rights[k].min(ceiling - COUPONS[k]) - 1);
            if ceiling <= floor {
                ceiling = simplest_between(ceiling, floor);
                floor = ceiling;
            }
            rung(ceiling, floor)
        }))
    }

    /// That of the game plus a point of the bounds' grid, if that is a small one on this grid too.
    #[inline]
    pub fn shifted(self, point: i32) -> Option<Ladder> {
        let steps = point >> COARSENESS;
        (point.trailing_zeros() >= COARSENESS && steps.abs() <= MAX_SHIFT && self.0[0] != 0)
            .then(|| Ladder(self.0.map(|rung| rung.wrapping_add_signed(steps * 0x1_0001))))
    }

    /// Whether `self <= other`, where the ladders can tell. A subtraction clears a top bit where a bound is too great.
    #[inline(always)]
    pub fn at_most(self, other: Ladder) -> Option<bool> {
        if self.0[0] == 0 || other.0[0] == 0 {
            return None;
        }
        let rungs = self.0.into_iter().zip(other.0);
        if rungs.clone().fold(TOP_BITS, |in_order, (own, others)| in_order & ((others | TOP_BITS) - own)) != TOP_BITS {
            return Some(false);
        }
        let overlap = rungs.fold(TOP_BITS, |overlap, (own, others)| overlap & ((own | TOP_BITS) - (others >> 16) - 1));
        (overlap != TOP_BITS).then_some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{OptionList, Value, Values};

    #[test]
    fn a_ladder_holds_the_bounds_of_the_sums() {
        let (values, mut random) = (Values::new(), fastrand::Rng::with_seed(7));
        let numbers = [(0, 0), (1, 0), (-2, 0), (3, 0), (1, 1), (-3, 2), (5, 3), (77, 8)];
        let mut games = Vec::from_iter(numbers.map(|(count, exponent)| values.fraction(count, exponent).unwrap()));
        games.extend([Value::STAR, values.nimber(2).unwrap(), values.up_power(1).unwrap()]);
        let game = |left: OptionList, right: OptionList| values.simplify(ByPlayer { left, right }).unwrap();
        for _ in 0..1000 {
            let mut side = || (0..random.usize(1..3)).map(|_| games[random.usize(..games.len())]).collect();
            let (value, mut stack) = (game(side(), side()), Value::ZERO);
            games.push(value);
            for (coupon, held) in COUPONS.into_iter().zip(values.shared.store.node(value).ladder().0) {
                let taken = |sign| values.sum(stack, values.fraction(sign * i32::from(coupon), FINENESS).unwrap());
                if coupon > 0 {
                    stack = game([taken(1).unwrap()][..].into(), [taken(-1).unwrap()][..].into());
                }
                let Bounds { floor, ceiling } = values.bounds(values.sum(value, stack).unwrap());
                let [ceiling, floor] =
                    [-(-ceiling >> COARSENESS), floor >> COARSENESS].map(|bound| (bound + BIAS as i32) as u16);
                assert_eq!(held, rung(ceiling, floor));
            }
        }
    }
}
