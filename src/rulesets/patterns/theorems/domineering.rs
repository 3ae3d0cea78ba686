//! Domineering: Left places vertical dominoes, and Right horizontal ones.
//!
//! Its bounds are not here, since they are derived for every game that only uses cells up.

use super::plug_in::PlugIn;
use crate::base::error::Result;
use crate::engine::{Oracle, Parts};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{PackedValue, Player};

pub(super) struct Domineering<B> {
    pub frame: Frame<B>,
    pub is_transposed: bool,
}

impl<B> Domineering<B> {
    #[inline(always)]
    fn is_vertical(&self, player: Player) -> bool {
        (player == Player::Left) != self.is_transposed
    }
}

impl<P: Planes> PlugIn<P> for Domineering<P::Bits> {
    /// Of three cells `a b c` in a line, take `a b` rather than `b c` if the line ends at `a` and the opponent cannot use
    /// `c`. That keeps a cell which only the mover can use, in place of one which only the opponent can.
    fn starts(&self, part: &P, player: Player, _: &P) -> Option<P::Bits> {
        let (frame, free, vertical) = (&self.frame, part.occupied(), self.is_vertical(player));
        let forward = |cells: &P::Bits| frame.forward(vertical, cells);
        let back = |cells: &P::Bits| frame.back(vertical, cells);
        let private = free.without(&frame.along(!vertical, &free));
        let all = frame.pairs(vertical, &free);
        let (at_line_starts, at_line_ends) = (all.without(&forward(&free)), all.without(&back(&all)));
        let kept = all.without(&(forward(&at_line_starts) & &back(&private)));
        // The same holds from the other end, but a move is dropped only for one that is itself kept.
        Some(kept.without(&(back(&(at_line_ends & &kept)) & &private)))
    }

    /// A region in which only one player can move is a single line, and is worth the dominoes that fit in it.
    fn split(&self, position: &P, parts: &mut Parts<P>) -> bool {
        let (free, vertical_sign) = (position.occupied(), if self.is_transposed { -1 } else { 1 });
        self.frame.specialised(
            #[inline(always)]
            |frame| {
                for region in (frame.beside(&free) & &free).components(|cells| frame.beside(cells)) {
                    let has_moves = |vertical| !frame.pairs(vertical, &region).is_empty();
                    match (has_moves(true), has_moves(false)) {
                        (true, true) => parts.push(position.cropped(frame, &region)),
                        (true, false) => parts.integer += (region.count() / 2) as i32 * vertical_sign,
                        (false, _) => parts.integer -= (region.count() / 2) as i32 * vertical_sign,
                    }
                }
            },
        );
        true
    }

    /// The bridge splitting theorem: if `G□` has the value of `G`, then `G□H` has the value of `G + □H`,
    /// where the bridge `□` joins `G` and `H` in a straight line.
    fn value(&self, part: &P, oracle: &mut Oracle<P>) -> Result<Option<PackedValue>> {
        let (frame, free) = (&self.frame, &part.occupied());
        for vertical in [true, false] {
            let in_line = frame.forward(vertical, free) & &frame.back(vertical, free) & free;
            for bridge in in_line.without(&frame.along(!vertical, free)).indices().map(P::Bits::bit) {
                let rest = free.without(&bridge);
                let near = frame.back(vertical, &bridge).flood(|side| (frame.beside(side) | side) & &rest);
                let far = rest.without(&near);
                if far.is_empty() {
                    continue;
                }
                for (side, other) in [(&near, &far), (&far, &near)] {
                    let alone = oracle.evaluate(part.within(side))?;
                    if alone == oracle.evaluate(part.within(&side.or(&bridge)))? {
                        let other = oracle.evaluate(part.within(&other.or(&bridge)))?;
                        return Ok(Some(oracle.engine.values.sum(alone, other)?.into()));
                    }
                }
            }
        }
        Ok(None)
    }
}
