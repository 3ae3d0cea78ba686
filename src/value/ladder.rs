//! The bounds of a game beside a few hot companions: two vectors that settle most of what its own bounds leave open.
//!
//! Let `T_0 = 0`, and let each later `T_k` be `{T_j + t | T_j - t}` for an earlier `T_j`, like a stack of coupons with the
//! hottest, `t`, on top. Rung `k` of the ladder of `G` holds the [bounds](super::bounds) of `G + T_k`, on a coarser grid.
//! Adding `T_k` keeps the order. Hence:
//!
//! - If any floor or ceiling of `G` is above the same one of `H`, then `G <= H` is false.
//! - If on some rung the ceiling of `G` is at most the floor of `H`, then `G <= H`.
//!
//! Left's options of `G + T_k` are the `G^L + T_k` and `G + T_j + t`, so a ladder comes from those of the options.
//! Beside a closed form the players take the coupons in turn, and their number decides who starts in its ups and star.
//! A game with a huge number in it has no ladder.
//!
//! For example, `{2|-2}` and `{2|{-1|-5}}` have the same Left stop, and Right stops -2 and -1, so only one of them could be
//! the greater. But beside a coupon as hot as `{-1|-5}` the second does worse, so they are confused.

use super::bounds::{self, Bounds};
use super::{ByPlayer, NumberUpStar};
use crate::base::number::Dyadic;
use std::ops::Neg;

const RUNGS: usize = 8;
const FINENESS: u32 = 6;
/// How many places finer the grid of the bounds is.
const COARSENESS: u32 = bounds::FINENESS - FINENESS;
/// For each rung `k` but the first: `j`, and `t` in steps of the grid. They were tuned on random games, in which
/// short stacks tell more values apart than tall ones do.
const COUPONS: [(usize, i16); RUNGS - 1] = [(0, 8), (0, 32), (0, 64), (0, 96), (0, 128), (2, 64), (2, 96)];
/// A game has no ladder unless its bounds are within this. The coupons move them by little, so any two add up to an `i16`.
const MAX_BOUND: i16 = 15 << 10;
/// It is below every bound.
const NO_BOUND: i16 = i16::MIN;

/// A bound for each rung. The compiler keeps these in one vector register.
type Rungs = [i16; RUNGS];

/// What Left is sure of on each rung, and what Right is, each in their own favour. So the second are the ceilings, negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ladder([Rungs; 2]);

/// The ladder as the store holds it.
pub(super) type LadderWords = [u32; RUNGS];

/// What each player is sure of in a sum, from the most that each is sure of after a move of their own.
#[inline(always)]
fn rung_after([left, right]: [i16; 2]) -> [i16; 2] {
    let (ceiling, floor) = (left + 1, -right - 1);
    if ceiling > floor { [floor, -ceiling] } else { simplest_between(ceiling, floor) }
}

/// Where bounds come out crossed, the sum is a number.
#[cold]
fn simplest_between(low: i16, high: i16) -> [i16; 2] {
    let [ceiling, floor] = [low, high].map(|bound| i32::from(bound) << COARSENESS);
    let number = (Bounds { floor, ceiling }.simplest_fit().expect("they are crossed") >> COARSENESS) as i16;
    [number, -number]
}

#[inline(always)]
fn on_any_rung(test: impl Fn(usize) -> bool) -> bool {
    (0..RUNGS).fold(false, |found, k| found | test(k))
}

impl Ladder {
    pub const NONE: Ladder = Ladder([[NO_BOUND; RUNGS]; 2]);

    #[inline(always)]
    pub fn from_words(words: LadderWords) -> Ladder {
        Ladder(bytemuck::cast(words))
    }

    #[inline(always)]
    pub fn words(self) -> LadderWords {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    pub fn exists(self) -> bool {
        self.0[0][0] != NO_BOUND
    }

    pub fn of_closed_form(closed_form: &NumberUpStar) -> Ladder {
        let number = closed_form.number.floor_at(FINENESS.into()).to_i64();
        let Some(number) = number.filter(|number| number.unsigned_abs() < MAX_BOUND as u64) else {
            return Ladder::NONE;
        };
        // Whether Left wins what lies beyond the grid point, going first and going second.
        let [first, second] = match closed_form.number.exponent() > FINENESS.into() {
            true => [true, true],
            false => {
                let sign = NumberUpStar { number: Dyadic::ZERO, ..closed_form.clone() }.sign();
                [!sign.is_at_most(), sign.is_at_least()]
            }
        };
        let (floor, ceiling) = (number as i16 - i16::from(!second), number as i16 + i16::from(first));
        Ladder::climb([floor, -ceiling], Ladder::NONE.0)
    }

    /// For a game in which each player has options, given the ladder of each.
    #[inline(always)]
    pub fn from_options<T: Copy>(options: ByPlayer<&[T]>, ladder: impl Fn(T) -> Ladder) -> Ladder {
        let mut best = Ladder::NONE.0;
        for (side, options) in [options.left, options.right].into_iter().enumerate() {
            for &option in options {
                let option = ladder(option);
                if !option.exists() {
                    return Ladder::NONE;
                }
                (0..RUNGS).for_each(|k| best[side][k] = best[side][k].max(option.0[side][k]));
            }
        }
        Ladder::climb(rung_after([best[0][0], best[1][0]]), best)
    }

    /// From the first rung, and the most that each player is sure of on the others after a move in the game itself.
    #[inline(always)]
    fn climb(first: [i16; 2], best: [Rungs; 2]) -> Ladder {
        let mut sure = [[first[0]; RUNGS], [first[1]; RUNGS]];
        for (k, (j, coupon)) in (1..RUNGS).zip(COUPONS) {
            let after = |side: usize| best[side][k].max(sure[side][j] + coupon);
            [sure[0][k], sure[1][k]] = rung_after([after(0), after(1)]);
        }
        Ladder(sure)
    }

    /// That of the game plus a point of the bounds' grid. There is none unless the point is on this grid too.
    #[inline(always)]
    pub fn shifted(self, point: i32) -> Ladder {
        let (Ladder([left, right]), steps) = (self, point >> COARSENESS);
        let least = (i32::from(left[0]) + steps).min(i32::from(right[0]) - steps);
        if point.trailing_zeros() < COARSENESS || least < (-MAX_BOUND).into() || !self.exists() {
            return Ladder::NONE;
        }
        Ladder([left.map(|bound| bound + steps as i16), right.map(|bound| bound - steps as i16)])
    }

    /// The total of its floors and ceilings. The greater of two games has no less.
    #[inline(always)]
    pub fn height(self) -> i32 {
        (0..RUNGS).map(|k| i32::from(self.0[0][k] - self.0[1][k])).sum()
    }

    /// Whether `self <= other`, where the ladders can tell.
    #[inline(always)]
    pub fn at_most(self, other: Ladder) -> Option<bool> {
        let (Ladder(low), Ladder(high)) = (self, other);
        if !self.exists() || !other.exists() {
            None
        } else if on_any_rung(|k| (low[0][k] > high[0][k]) | (high[1][k] > low[1][k])) {
            Some(false)
        } else {
            on_any_rung(|k| low[1][k] + high[0][k] >= 0).then_some(true)
        }
    }
}

impl Neg for Ladder {
    type Output = Ladder;

    /// Each companion is its own negative.
    #[inline]
    fn neg(self) -> Ladder {
        Ladder([self.0[1], self.0[0]])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::{OptionList, Player, Value, Values};

    #[test]
    fn a_ladder_holds_the_bounds_of_the_sums() {
        let (values, mut random) = (Values::new(), fastrand::Rng::with_seed(7));
        let numbers = [(0, 0), (1, 0), (-2, 0), (3, 0), (1, 1), (-3, 2), (5, 3), (77, 8), (239, 0), (-239, 0)];
        let numbers = numbers.map(|(count, exponent)| values.fraction(count, exponent).unwrap());
        let mut games = Vec::from(numbers);
        games.extend([Value::STAR, values.nimber(2).unwrap(), values.up_power(1).unwrap()]);
        let game = |left: OptionList, right: OptionList| values.simplify(ByPlayer { left, right }).unwrap();
        let mut companions = vec![Value::ZERO];
        for (j, coupon) in COUPONS {
            let taken = |sign| values.sum(companions[j], values.fraction(sign * i32::from(coupon), FINENESS).unwrap());
            companions.push(game([taken(1).unwrap()][..].into(), [taken(-1).unwrap()][..].into()));
        }
        let mut ladders = 0;
        for _ in 0..1500 {
            let mut side = || (0..random.usize(1..3)).map(|_| games[random.usize(..games.len())]).collect();
            let plain = game(side(), side());
            games.push(plain);
            let translate = values.sum(plain, numbers[random.usize(..numbers.len())]).unwrap();
            for value in [plain, translate, values.negative(translate).unwrap()] {
                let ladder = values.shared.store.node(value).ladder();
                ladders += usize::from(ladder.exists());
                for (k, &companion) in companions.iter().enumerate().filter(|_| ladder.exists()) {
                    let bounds = values.bounds(values.sum(value, companion).unwrap());
                    let sure = Player::BOTH.map(|player| bounds.at_worst(player) >> COARSENESS);
                    assert_eq!(ladder.0.map(|rungs| i32::from(rungs[k])), sure);
                }
            }
        }
        assert!((3500..4500).contains(&ladders), "{ladders}");
    }
}
