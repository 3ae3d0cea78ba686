//! An estimate for the games in which each move takes one of the opponent's stones with a neighbour, as in Clobber.
//!
//! Both players always have as many moves as each other, so counting moves cannot say who is ahead. The estimate
//! counts stones instead, by their neighbours: one that others back up is worth having, and a loose end is not.
//!
//! Such a game is all small, so by the lawnmower theorem it is greater than every negative number. That bound settles
//! most sums with a number or a hot game.

use crate::engine::Estimate;
use crate::rulesets::patterns::bitboards::finder::Finder;
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{Chain, Code, VOID};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{ByPlayer, FixedPoint, LowerBound, Player};

pub(crate) struct Captures<B> {
    frame: Frame<B>,
    /// The code of Left's stones.
    left: Code,
    /// Each way in which two cells may be neighbours: the lower cells, and how many places on the others lie.
    links: Vec<(B, i32)>,
}

/// The cells that have been added at least once, twice and three times.
#[derive(Default)]
struct Tally<B>([B; 3]);

impl<B: Bits> Tally<B> {
    /// Adds both ends of some links.
    #[inline(always)]
    fn add(&mut self, lower_ends: B, length: i32) {
        let [once, twice, thrice] = &mut self.0;
        for cells in [lower_ends.shifted(length), lower_ends] {
            *thrice = twice.and(&cells) | thrice;
            *twice = once.and(&cells) | twice;
            *once = cells | once;
        }
    }
}

/// The letter that moves and the one that it takes, if that is all that a move does.
fn capture(chain: &Chain) -> Option<(Code, Code)> {
    let walk = chain.as_walk().filter(|walk| walk.repeat.is_none())?;
    let mut outcomes = Vec::from_iter(walk.cells.iter().flat_map(|cell| cell.outcomes()));
    outcomes.sort_unstable_by_key(|&(_, new)| new != VOID);
    match (walk.cells.len(), &outcomes[..]) {
        (2, &[(mover, VOID), (taken, new)]) if new == mover && taken != mover => Some((mover, taken)),
        _ => None,
    }
}

impl<B: Bits> Captures<B> {
    /// Both players must be able to move wherever one can.
    /// `None` for a game of any other kind, and for a strip, in which the plain estimate does better.
    pub fn new<P: Planes<Bits = B>>(moves: &Moves, finder: &Finder<P>, frame: &Frame<B>) -> Option<Self> {
        let ((left, right), mut links) = (capture(moves.of.left.first()?)?, Vec::new());
        for player in Player::BOTH {
            for (chain, compiled) in moves.of[player].iter().zip(&finder.of[player]) {
                capture(chain).filter(|&letters| letters == player.pick((left, right), (right, left)))?;
                let outline = compiled.outline.as_ref()?;
                let places = outline.cells[1].1;
                let link = (outline.fits.shifted(places.min(0)), places.abs());
                if !links.contains(&link) {
                    links.push(link);
                }
            }
        }
        (frame.stride > 1).then(|| Captures { frame: frame.clone(), left, links })
    }

    /// The weights are in sixteenths of a move. They were fitted to the searches of random boards, with and without
    /// captures along the diagonals.
    #[inline(never)]
    pub fn estimate<P: Planes<Bits = B>>(&self, part: &P) -> Estimate {
        let (stones, left) = (part.occupied(), part.holding(self.left.into()));
        let count = |cells: &B| cells.count() as i64;
        let (mut neighbours, mut enemies, mut contacts, mut clashes) = (Tally::default(), Tally::default(), 0, 0);
        for &(ref lower_ends, length) in &self.links {
            let touching = stones.shifted(-length) & &stones & lower_ends;
            let clashing = (left.shifted(-length) ^ &left) & &touching;
            (contacts, clashes) = (contacts + count(&touching), clashes + count(&clashing));
            neighbours.add(touching, length);
            enemies.add(clashing, length);
        }
        let (Tally([_, inner, junctions]), Tally([attacked, forked, _])) = (neighbours, enemies);
        let flanked = self.frame.between_two(&stones) & &stones;
        let (size, mut advantage) = (count(&stones), 0);
        let mut effort = 10 * clashes + 2 * contacts + 3 * size.min(64).pow(2) / 8 - 23;
        // What a stone of each kind is worth to its owner, and adds to the effort.
        for (kind, worth, work) in [
            (&stones, -9, 11),
            (&inner, 32, 19),
            (&junctions, 7, 12),
            (&flanked, 26, 8),
            (&attacked, 7, 10),
            (&forked, -5, 6),
        ] {
            advantage += worth * (2 * count(&kind.and(&left)) - count(kind));
            effort += work * count(kind);
        }
        Estimate {
            lower_bounds: ByPlayer::new(|_| LowerBound::of_number(FixedPoint::of_steps(-1))),
            advantage: advantage * LowerBound::MOVE / 16,
            effort: effort * LowerBound::MOVE / 16,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::rulesets::patterns::analysis::derived::Derived;
    use crate::rulesets::patterns::bitboards::masks::Masks;
    use crate::rulesets::patterns::meaning::moves::Topology;
    use crate::rulesets::patterns::meaning::surface::Surface;
    use crate::rulesets::patterns::spelling::pattern::Pattern;
    use crate::rulesets::patterns::spelling::rule::{Reading, Rule, Sides};
    use crate::rulesets::support::bits::Bits64;
    use std::sync::Arc;

    fn captures([left, right]: [[&str; 2]; 2], directions: &str) -> Option<Captures<Bits64>> {
        let rules = |[old, new]: [&str; 2]| {
            let pattern = Pattern::parse(old, new).unwrap();
            let reading = Reading::named(directions, &pattern).unwrap();
            vec![Arc::new(Rule::new(pattern, reading))]
        };
        let sides = Sides { left: rules(left), right: Some(rules(right)), needs_liberties: false, is_hexagonal: false };
        let engine = Engine::new(Some(1));
        let derived = Derived::new(&sides, Topology::Plane, engine.budget()).unwrap();
        let surface = Surface::Grid { rows: 8, columns: 8, stride: 8, wraps: [false; 2], is_transposed: false };
        let (moves, masks) = (&derived.moves, &mut Masks::new(&surface, derived.moves.codes));
        let finder = Finder::<[Bits64; 2]>::new(moves, &surface, masks, engine.budget()).unwrap();
        Captures::new(moves, &finder, &Frame::new(8, 8))
    }

    const CLOBBER: [[&str; 2]; 2] = [["xo", ".x"], ["ox", ".o"]];

    #[test]
    fn only_games_of_captures_get_the_estimate() {
        let links = |rules, directions| captures(rules, directions).map(|captures| captures.links.len());
        assert_eq!(links(CLOBBER, "NESW"), Some(2));
        assert_eq!(links(CLOBBER, "king"), Some(4));
        assert_eq!(links([["ba", "a_"], ["ab", "b_"]], "EW"), Some(1));
        assert_eq!(links([["xo", "x."], ["ox", "o."]], "NESW"), None);
        assert_eq!(links([["xo", ".x"], ["xo", ".x"]], "NESW"), None);
    }

    #[test]
    fn the_negative_of_a_board_has_the_opposite_advantage_and_the_same_effort() {
        let (captures, mut random) = (captures(CLOBBER, "king").unwrap(), fastrand::Rng::with_seed(1));
        let mut uneven = 0;
        for _ in 0..100 {
            let (stones, colours) = (random.u64(..), random.u64(..));
            let [own, others] = [stones & colours, stones & !colours].map(Bits64::from_word);
            let (board, negative) = (captures.estimate(&[own, others]), captures.estimate(&[others, own]));
            assert_eq!((board.advantage, board.effort), (-negative.advantage, negative.effort));
            uneven += usize::from(board.advantage != 0);
        }
        assert!(uneven > 90);
    }
}
