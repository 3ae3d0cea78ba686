//! Cram: either player places a domino either way.

use super::plug_in::PlugIn;
use crate::engine::{Estimate, Parts};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;

pub(super) struct Cram<B> {
    pub frame: Frame<B>,
}

/// The cells that have a neighbour. Of several dead ends at one cell only one can ever be used, so one is kept.
#[inline(always)]
fn without_spare_ends<B: Bits>(frame: &Frame<B>, free: &B) -> B {
    let mut kept = frame.beside(free) & free;
    let (ends, mut served) = (kept.without(&frame.between_two(free)), B::default());
    for direction in 0..4 {
        let reached = frame.step(direction, &ends) & free;
        kept = kept ^ &frame.step(direction ^ 1, &reached.and(&served));
        served = served | &reached;
    }
    kept
}

/// Whether the second player can answer every move in a cropped region with its image under a half turn.
#[inline]
fn is_mirror_win<B: Bits>(frame: &Frame<B>, region: &B) -> bool {
    // Few regions read the same from both ends, and that is quick to see.
    if region.reversed(region.end()) != region.down(region.first()) {
        return false;
    }
    let (height, width) = frame.extent(region);
    let centre = (height - 1) / 2 * frame.stride + (width - 1) / 2;
    let no_move_meets_its_image = height % 2 == 0 && width % 2 == 0 || !region.has(centre);
    no_move_meets_its_image && frame.turned(region) == *region
}

impl<P: Planes> PlugIn<P> for Cram<P::Bits> {
    fn split(&self, position: &P, parts: &mut Parts<P>) -> bool {
        self.frame.specialised(
            #[inline(always)]
            |frame| {
                for region in without_spare_ends(frame, &position.occupied()).components(|cells| frame.beside(cells)) {
                    // Two or three cells hold exactly one domino.
                    let cells = region.count();
                    if cells <= 3 {
                        parts.add_nimber(1);
                        continue;
                    }
                    let part = position.cropped(frame, &region);
                    if cells % 2 == 1 || !is_mirror_win(frame, &part.occupied()) {
                        parts.push(part);
                    }
                }
            },
        );
        true
    }

    /// The weights were fitted to the searches of random boards. Dead ends and 2×2 blocks make a part quick to solve.
    fn guess(&self, part: &P) -> Option<Estimate> {
        let (frame, free) = (&self.frame, part.occupied());
        let count = |cells: P::Bits| cells.count() as i64;
        let across = frame.pairs(false, &free);
        let blocks = count(frame.pairs(true, &across));
        let moves = count(frame.pairs(true, &free)) + count(across);
        let [north, south, west, east] = &frame.steps(&free);
        let (in_a_column, in_a_row) = (north.and(south) & &free, west.and(east) & &free);
        let ends = count(free.without(&frame.between_two(&free)));
        let junctions = count(in_a_column.and(&west.or(east)) | &in_a_row.and(&north.or(south)));
        let crossings = count(in_a_column & &in_a_row);
        let cells = count(free);
        let size = 16 * cells - 7 * cells * cells.min(48) / 16 - 24;
        Some(Estimate::guess(0, size + 10 * moves + 9 * junctions + 10 * crossings - 6 * ends - 21 * blocks))
    }
}
