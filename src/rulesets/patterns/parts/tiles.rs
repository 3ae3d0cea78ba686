//! The parts of a board on which each move takes all the cells of one shape, as in a game of trominoes.
//!
//! No move makes another possible, so the placements that fit now are all that will ever be played. Each of them *links*
//! its cells in turn, from one to the next. The parts are what the links connect, and a cell with no link is dead.

use crate::rulesets::patterns::bitboards::masks::{Masks, Outline};
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{VOID, standard_moves};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::SQUARE;
use std::collections::BTreeSet;

/// The most lengths of link. That is enough for the steps to a side and to a corner.
const LENGTHS: usize = 4;
const STRIDE: i32 = SQUARE as i32;

/// A shape, and for each of its links the place of the lower end, and the index of the length.
struct Tile<B> {
    outline: Outline<B>,
    links: Vec<(i32, usize)>,
}

pub(crate) struct Tiles<B> {
    tiles: Vec<Tile<B>>,
    /// How many places lie between the two ends of a link, the fewest first.
    lengths: Vec<i32>,
}

impl<B: Bits> Tiles<B> {
    /// `None` for a game of any other kind.
    pub fn new(moves: &Moves, masks: &mut Masks<B>) -> Option<Self> {
        let mut outlines = Vec::new();
        for chain in standard_moves(moves.all().cloned()) {
            let walk = chain.as_walk()?;
            let takes_all = walk.cells.iter().all(|cell| cell.outcomes().all(|(_, new)| new == VOID));
            outlines.push(masks.outline(walk).filter(|_| takes_all)?);
        }
        let links_of = |outline: &Outline<B>| {
            Vec::from_iter(
                outline.cells.windows(2).map(|pair| (pair[0].1.min(pair[1].1), (pair[0].1 - pair[1].1).abs())),
            )
        };
        let lengths = BTreeSet::from_iter(outlines.iter().flat_map(links_of).map(|(_, length)| length));
        let tile = |outline: Outline<B>| {
            let links = links_of(&outline).into_iter().map(|(place, length)| (place, lengths.range(..length).count()));
            Tile { links: links.collect(), outline }
        };
        let tiles = outlines.into_iter().map(tile).collect();
        (lengths.len() <= LENGTHS).then(|| Tiles { tiles, lengths: lengths.into_iter().collect() })
    }

    /// Visits the sites of each part of a position whose sites have been sorted.
    #[inline(always)]
    pub fn each_part(&self, sites: &[B], visit: impl FnMut(&B)) {
        // For each length, the lower ends of the links.
        let (mut lower_ends, mut all_starts) = (<[B; LENGTHS]>::default(), B::default());
        for Tile { outline, links } in &self.tiles {
            let starts = outline.starts(sites);
            for &(place, index) in links {
                lower_ends[index % LENGTHS] = starts.shifted(place) | &lower_ends[index % LENGTHS];
            }
            all_starts = starts | &all_starts;
        }
        match self.lengths[..] {
            // With these lengths the compiler sees every shift as a constant.
            [1, STRIDE] => each_linked(all_starts, &lower_ends, &[1, STRIDE], visit),
            ref lengths => each_linked(all_starts, &lower_ends, lengths, visit),
        }
    }
}

/// Visits each set of cells that the links connect. A tile of one cell has a start and no link.
#[inline(always)]
fn each_linked<B: Bits>(starts: B, lower_ends: &[B; LENGTHS], lengths: &[i32], mut visit: impl FnMut(&B)) {
    let links = || lower_ends.iter().zip(lengths);
    let covered = links().fold(starts, |covered, (ends, &length)| ends.shifted(length) | ends | &covered);
    let spread = |cells: B| {
        links().fold(cells, |cells, (ends, &length)| {
            cells.and(ends).shifted(length) | &(cells.shifted(-length) & ends) | &cells
        })
    };
    for part in covered.components(|part| spread(spread(part.clone()))) {
        visit(&part);
    }
}
