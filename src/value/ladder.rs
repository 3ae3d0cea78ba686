//! The stops of a game beside ever hotter companions: a few words that settle most of what the bounds leave open.
//!
//! Let `T_0 = 0` and `T_k = {T_(k-1) + t_k | T_(k-1) - t_k}`, like a stack of coupons with `t_k` on top. Rung `k` of the
//! ladder of `G` holds the Left and Right stops of `G + T_k`. Adding `T_k` keeps the order, and so do stops. Hence:
//!
//! - If any stop of `G` is above the same stop of `H`, then `G <= H` is false.
//! - If on some rung the Left stop of `G` is below the Right stop of `H`, then `G < H`.
//!
//! For a `G` that is no number, the Left stop of `G + T_k` is the greatest Right stop among its Left options, which are
//! the `G^L + T_k` and `G + T_(k-1) + t_k`. That holds even if the sum is a number, by the number avoidance theorem. So a
//! ladder comes from those of the options. Ups and nimbers change no stop, so a closed form has that of its number.
//!
//! Stops are rounded down to a grid, which commutes with all of this. A game with a huge number in it has no ladder.
//!
//! For example, `{2|-2}` and `{2|{-1|-5}}` have the same Left stop, and Right stops -2 and -1, so only one of them could be
//! the greater. But beside a coupon as hot as `{-1|-5}` the second does worse, so they are confused.

use super::{ByPlayer, NumberUpStar};

pub(super) const RUNGS: usize = 6;
const FINENESS: u64 = 6;
/// Each `t_k`, in steps of the grid.
const COUPONS: [u16; RUNGS] = [0, 8, 16, 32, 64, 128];
/// A stop is kept with this added, so that it is positive and leaves the top bit free.
const BIAS: i64 = 1 << 14;
/// No stop of a game whose numbers are within this can leave that range.
const MAX_NUMBER: i64 = BIAS - (1 << 10);
/// Nor can it when moved by this.
const MAX_SHIFT: i32 = 1 << 9;
const TOP_BITS: u32 = 0x8000_8000;

/// Each word is a Left stop, and above it a Right stop. All are 0 if there is no ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ladder(pub [u32; RUNGS]);

fn rung(left: u16, right: u16) -> u32 {
    u32::from(left) | u32::from(right) << 16
}

impl Ladder {
    pub const NONE: Ladder = Ladder([0; RUNGS]);

    pub fn of_closed_form(closed_form: &NumberUpStar) -> Ladder {
        let number =
            closed_form.number.floor_at(FINENESS).to_i64().filter(|number| (-MAX_NUMBER..MAX_NUMBER).contains(number));
        let Some(centre) = number.map(|number| (number + BIAS) as u16) else { return Ladder::NONE };
        let mut lead = 0;
        Ladder(COUPONS.map(|coupon| {
            lead = coupon - lead;
            rung(centre + lead, centre - lead)
        }))
    }

    /// For a game that is no number, from the ladders of its options.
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
        for k in 1..RUNGS {
            (lefts[k], rights[k]) =
                (lefts[k].max(rights[k - 1] + COUPONS[k]), rights[k].min(lefts[k - 1] - COUPONS[k]));
        }
        Ladder(std::array::from_fn(|k| rung(lefts[k], rights[k])))
    }

    /// That of the game plus a point of the bounds' grid, if that is a small one on this grid too.
    #[inline]
    pub fn shifted(self, point: i32) -> Option<Ladder> {
        let coarseness = super::bounds::FINENESS - FINENESS as u32;
        let steps = point >> coarseness;
        (point.trailing_zeros() >= coarseness && steps.abs() <= MAX_SHIFT && self.0[0] != 0)
            .then(|| Ladder(self.0.map(|rung| rung.wrapping_add_signed(steps * 0x1_0001))))
    }

    /// Whether `self <= other`, where the ladders can tell. A subtraction clears a top bit where a stop is too great.
    #[inline]
    pub fn at_most(self, other: Ladder) -> Option<bool> {
        let (mut in_order, mut overlap) = (TOP_BITS, TOP_BITS);
        for (own, others) in self.0.into_iter().zip(other.0) {
            in_order &= (others | TOP_BITS) - own;
            overlap &= (own | TOP_BITS) - (others >> 16);
        }
        let is_known = self.0[0] != 0 && other.0[0] != 0;
        (is_known && in_order & overlap != TOP_BITS).then_some(in_order == TOP_BITS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{OptionList, Player, Value, Values};

    #[test]
    fn a_ladder_holds_the_stops_of_the_sums() {
        let (values, mut random) = (Values::new(), fastrand::Rng::with_seed(7));
        let numbers = [(0, 0), (1, 0), (-2, 0), (3, 0), (1, 1), (-3, 2), (5, 3), (77, 8)];
        let mut games = Vec::from_iter(numbers.map(|(count, exponent)| values.fraction(count, exponent).unwrap()));
        let game = |left: OptionList, right: OptionList| values.simplify(ByPlayer { left, right }).unwrap();
        for _ in 0..300 {
            let mut side = || (0..random.usize(1..3)).map(|_| games[random.usize(..games.len())]).collect();
            let (value, mut stack) = (game(side(), side()), Value::ZERO);
            games.push(value);
            for (coupon, held) in COUPONS.into_iter().zip(values.shared.store.node(value).ladder().0) {
                let taken =
                    |sign| values.sum(stack, values.fraction(sign * i32::from(coupon), FINENESS as u32).unwrap());
                stack = game([taken(1).unwrap()][..].into(), [taken(-1).unwrap()][..].into());
                let stop = |player| {
                    values.summary(values.sum(value, stack).unwrap()).unwrap().stops[player]
                        .floor_at(FINENESS)
                        .to_i64()
                        .unwrap()
                };
                assert_eq!(held, rung((stop(Player::Left) + BIAS) as u16, (stop(Player::Right) + BIAS) as u16));
            }
        }
    }
}
