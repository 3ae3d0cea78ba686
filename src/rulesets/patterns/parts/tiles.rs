//! The parts of a board on which each move takes all the cells of one shape, as in a game of trominoes.
//!
//! No move makes another possible, so the placements that fit now are all that will ever be played. Each of them *links*
//! its cells in turn, from one to the next. The parts are what the links connect, and a cell with no link is dead.

use crate::rulesets::patterns::bitboards::masks::{Masks, Outline};
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{VOID, standard_moves};
use crate::rulesets::support::bits::Bits;

/// The most lengths of link. That is enough for the steps to a side and to a corner.
const LENGTHS: usize = 4;

/// A shape, and for each of its links the place of the lower end, and the index of the length.
struct Tile<B> {
    outline: Outline<B>,
    links: Vec<(i32, usize)>,
}

pub(crate) struct Tiles<B> {
    tiles: Vec<Tile<B>>,
    /// How many places lie between the two ends of a link.
    lengths: Vec<i32>,
}

impl<B: Bits> Tiles<B> {
    /// `None` for a game of any other kind.
    pub fn new(moves: &Moves, masks: &mut Masks<B>) -> Option<Self> {
        let (mut tiles, mut lengths) = (Vec::new(), Vec::new());
        for chain in standard_moves(moves.all().cloned()) {
            let walk = chain.as_walk()?;
            let takes_all = walk.cells.iter().all(|cell| cell.outcomes().all(|(_, new)| new == VOID));
            let outline = masks.outline(walk).filter(|_| takes_all)?;
            let mut links = Vec::new();
            for pair in outline.cells.windows(2) {
                let length = (pair[0].1 - pair[1].1).abs();
                if !lengths.contains(&length) {
                    lengths.push(length);
                }
                links.push((pair[0].1.min(pair[1].1), lengths.iter().position(|&known| known == length)?));
            }
            tiles.push(Tile { outline, links });
        }
        (lengths.len() <= LENGTHS).then_some(Tiles { tiles, lengths })
    }

    /// Visits the sites of each part of a position whose sites have been sorted.
    #[inline(always)]
    pub fn each_part(&self, sites: &[B], mut visit: impl FnMut(&B)) {
        // For each length, the lower ends of the links.
        let (mut lower_ends, mut covered) = (<[B; LENGTHS]>::default(), B::default());
        for Tile { outline, links } in &self.tiles {
            let starts = outline.starts(sites);
            covered = covered | &outline.covered(&starts);
            for &(place, index) in links {
                lower_ends[index % LENGTHS] = starts.shifted(place) | &lower_ends[index % LENGTHS];
            }
        }
        let spread = |cells: B, index: usize, length: i32| {
            let ends = &lower_ends[index];
            cells.and(ends).shifted(length) | &(cells.shifted(-length) & ends) | &cells
        };
        let grow = |part: &B| match self.lengths[..] {
            [a, b] => spread(spread(spread(spread(part.clone(), 0, a), 1, b), 0, a), 1, b),
            ref all => (0..).zip(all).fold(part.clone(), |cells, (index, &length)| spread(cells, index, length)),
        };
        covered.components(grow).for_each(|part| visit(&part));
    }
}
