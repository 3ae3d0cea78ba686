//! Most large values are first made from another one, by negating it or adding a number. That one is their *origin*.
//!
//! Both changes keep the order. So a comparison is remembered by the origins of its two sides and the number between them,
//! and one answer serves for all their translates and negatives. For example, `{3|1} <= {4|1}` is the same question as
//! `{2|0} <= {3|0}`, and as `{0|-3} <= {0|-2}`.
//!
//! Invariants:
//!
//! 1. A value is its origin, or the negative of that, plus a grid point. Its bounds are moved by just that point, and so tell
//!    what it is.
//! 2. The point is 0 unless both have [ladders](super::ladder). So it is small, and no two gaps between the same origins
//!    are equal modulo 2^32.

use super::bounds::Bounds;
use crate::base::table::Slotted;
use std::ops::Neg;

/// A value's id, over one bit that says whether its negative is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin(pub u32);

/// Stands for one comparison in a cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct ComparisonKey {
    lesser: Origin,
    greater: Origin,
    /// Twice the number by which the middle of the lesser side's bounds is above that of the greater's.
    gap: i32,
}

impl Origin {
    #[inline]
    pub fn of_itself(id: u32) -> Origin {
        Origin(id << 1)
    }

    #[inline]
    pub fn id(self) -> u32 {
        self.0 >> 1
    }
}

impl Neg for Origin {
    type Output = Origin;

    #[inline]
    fn neg(self) -> Origin {
        Origin(self.0 ^ 1)
    }
}

impl ComparisonKey {
    /// That of `g + shift <= h`, which is also that of `-h + shift <= -g`.
    #[inline(always)]
    pub fn new((g, g_bounds): (Origin, Bounds), shift: i32, (h, h_bounds): (Origin, Bounds)) -> ComparisonKey {
        let twice_the_middle = |bounds: Bounds| bounds.floor.wrapping_add(bounds.ceiling);
        let gap = twice_the_middle(g_bounds).wrapping_add(2 * shift).wrapping_sub(twice_the_middle(h_bounds));
        let (lesser, greater) = std::hint::select_unpredictable(g.id() <= h.id(), (g, h), (-h, -g));
        ComparisonKey { lesser, greater, gap }
    }

    /// That of `draft <= value`, or of the reverse, from the name of the draft and the id of the value.
    #[inline]
    pub fn with_draft(name: u32, id: u32, is_reversed: bool) -> ComparisonKey {
        // The id 1 points into the node of 0, so it is no value's origin.
        let (lesser, greater) = (Origin::of_itself(1), Origin::of_itself(id));
        ComparisonKey { lesser, greater: if is_reversed { -greater } else { greater }, gap: name as i32 }
    }

    /// The answer, if the two sides differ only by a number.
    #[inline(always)]
    pub fn between_translates(self) -> Option<bool> {
        (self.lesser == self.greater).then_some(self.gap <= 0)
    }
}

impl Slotted for ComparisonKey {
    #[inline(always)]
    fn slot(&self) -> usize {
        let origins = u64::from(self.lesser.0) << 32 | u64::from(self.greater.0);
        let product = u128::from(origins.wrapping_add((self.gap as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)))
            * 0xD6E8_FEB8_6659_FD93;
        ((product >> 64) as u64 ^ product as u64 >> 32) as usize
    }
}

#[cfg(test)]
mod tests {
    use crate::base::table::Map;
    use crate::value::{ByPlayer, FixedPoint, OptionList, Value, Values};

    /// The definition of the order, with no bounds and no origins.
    fn is_at_most(values: &Values, known: &mut Map<[Value; 2], bool>, g: Value, h: Value) -> bool {
        if let Some(&answer) = known.get(&[g, h]) {
            return answer;
        }
        let answer = !values.options(g).unwrap().left.any(|option| is_at_most(values, known, h, option))
            && !values.options(h).unwrap().right.any(|option| is_at_most(values, known, option, g));
        known.insert([g, h], answer);
        answer
    }

    /// Random games, each with translates and negatives of itself. Some are moved off the ladders' grid or out of their range.
    fn families(values: &Values, random: &mut fastrand::Rng) -> Vec<Vec<Value>> {
        let numbers = [(0, 0), (1, 0), (-1, 0), (2, 0), (-3, 0), (1, 1), (-1, 2), (1, 7), (239, 0), (-241, 0)];
        let numbers = numbers.map(|(count, exponent)| values.fraction(count, exponent).unwrap());
        let mut games = [&numbers[..7], &[Value::STAR]].concat();
        let family = |_| {
            let mut side =
                || OptionList::from_iter((0..random.usize(1..4)).map(|_| games[random.usize(..games.len())]));
            let mut family = vec![values.simplify(ByPlayer { left: side(), right: side() }).unwrap()];
            games.push(family[0]);
            for _ in 0..4 {
                let (member, number) = (family[random.usize(..family.len())], numbers[random.usize(..numbers.len())]);
                let translate = values.sum(member, number).unwrap();
                family.extend([translate, values.negative(translate).unwrap()]);
            }
            family
        };
        (0..60).map(family).collect()
    }

    #[test]
    fn translates_and_negatives_compare_as_the_definition_says() {
        let (values, mut random, mut known) = (Values::new(), fastrand::Rng::with_seed(5), Map::default());
        let games = families(&values, &mut random).concat();
        let mut in_order = 0;
        for _ in 0..40_000 {
            let [g, h] = [(); 2].map(|()| games[random.usize(..games.len())]);
            let shift = FixedPoint::of_steps(random.i32(-4..5) << (FixedPoint::FINENESS - 1));
            let sum = values.sum(g, values.number_at(shift).unwrap()).unwrap();
            // Two integers that are far apart would be played out one move at a time.
            if [sum, h].iter().all(|&game| values.bounds(game).floor.abs() < 20 << FixedPoint::FINENESS) {
                let expected = is_at_most(&values, &mut known, sum, h);
                assert_eq!([values.at_most_after_adding(g, shift, h), values.at_most(sum, h)], [Ok(expected); 2]);
                in_order += usize::from(expected);
            } else {
                let difference = values.difference(h, sum).unwrap();
                assert_eq!(values.at_most_after_adding(g, shift, h), Ok(values.bounds(difference).floor >= 0));
            }
        }
        assert!(in_order > 2000, "{in_order}");
    }
}
