//! Cram: either player places a domino either way.

use super::domineering::{place_each, places};
use super::{FREE_CELLS, GridGame};
use crate::base::error::Result;
use crate::engine::{Estimate, Oracle, Parts, Shares};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::native::Visit;
use crate::value::Player;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cram;

/// The cells that have a neighbour. Of several dead ends at one cell only one can ever be used, so one is kept.
#[inline(always)]
fn without_spare_ends<B: Bits>(frame: &Frame<B>, free: &B) -> B {
    let [a, b, c, d] = frame.steps(free);
    let crowded = a.and(&b) | &c.and(&d) | &(a.or(&b) & &c.or(&d));
    let mut kept = (a | &b | &c | &d) & free;
    let (ends, mut served) = (kept.without(&crowded), B::default());
    for direction in 0..4 {
        let reached = frame.step(direction, &ends) & free;
        kept = kept ^ &frame.step(direction ^ 1, &reached.and(&served));
        served = served | &reached;
    }
    kept
}

/// Whether the second player can answer every move with its image under a half turn.
#[inline]
fn is_mirror_win<B: Bits>(frame: &Frame<B>, part: &B) -> bool {
    // Few parts read the same from both ends, and that is quick to see.
    if part.reversed(part.end()) != part.down(part.first()) {
        return false;
    }
    let (height, width) = frame.extent(part);
    let centre = (height - 1) / 2 * frame.stride + (width - 1) / 2;
    (height % 2 == 0 && width % 2 == 0 || !part.has(centre)) && frame.turned(part) == *part
}

impl GridGame<1> for Cram {
    const NAME: &str = "cram";
    const ALPHABET: &str = ".#";
    const LETTERS: &[(char, [bool; 1])] = FREE_CELLS;
    const IMPARTIAL: bool = true;

    #[inline]
    fn moves<B: Bits>(frame: &Frame<B>, [free]: &[B; 1], _: Player, mut visit: impl Visit<[B; 1]>) -> Result<()> {
        [false, true]
            .into_iter()
            .try_for_each(|vertical| place_each(frame, vertical, free, places(frame, vertical, free), &mut visit))
    }

    #[inline(always)]
    fn split<B: Bits>(frame: &Frame<B>, [free]: [B; 1], parts: &mut Parts<[B; 1]>) {
        for part in without_spare_ends(frame, &free).components(|cells| frame.beside(cells)) {
            // Two or three cells hold exactly one domino.
            let cells = part.count();
            if cells <= 3 {
                parts.add_nimber(1);
                continue;
            }
            let [part] = frame.crop(std::array::from_ref(&part), &part);
            if cells % 2 == 1 || !is_mirror_win(frame, &part) {
                parts.push([part]);
            }
        }
    }

    /// A strip has few followers, and a search would go over them again and again.
    fn shares<B: Bits>(frame: &Frame<B>) -> Shares {
        if frame.stride == 1 { Shares::FEW_POSITIONS } else { Shares::all(32.0) }
    }

    /// The weights were fitted to the searches of random boards. Dead ends and 2×2 blocks make a part quick to solve.
    #[inline]
    fn estimate<B: Bits>(frame: &Frame<B>, [free]: &[B; 1], _: &mut Oracle<[B; 1]>) -> Result<Estimate> {
        let ([a, b, c, d], count) = (frame.steps(free), |cells: B| cells.count() as i64);
        let (across, cells) = (places(frame, false, free), count(free.clone()));
        let (moves, blocks) =
            (count(places(frame, true, free)) + count(across.clone()), count(places(frame, true, &across)));
        let ends = count(free.without(&(a.and(&b) | &c.and(&d) | &(a.or(&b) & &c.or(&d)))));
        let junctions = count((a.and(&b) & &c.or(&d) | &(c.and(&d) & &a.or(&b))) & free);
        let crossings = count(a & &b & &c & &d & free);
        let size = 16 * cells - 7 * cells * cells.min(48) / 16 - 24;
        Ok(Estimate::guess(0, size + 10 * moves + 9 * junctions + 10 * crossings - 6 * ends - 21 * blocks))
    }
}
