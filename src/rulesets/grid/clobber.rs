//! Clobber: a stone moves onto an opposing stone beside it, which is removed.

use super::{GridGame, planes_of};
use crate::base::error::Result;
use crate::engine::Parts;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::{Frame, union};
use crate::rulesets::support::native::Visit;
use crate::value::Player;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Clobber;

impl GridGame<2> for Clobber {
    const NAME: &str = "clobber";
    const ALPHABET: &str = "xo.";
    const LETTERS: &[(char, [bool; 2])] = &[('x', [true, false]), ('o', [false, true]), ('.', [false, false])];

    #[inline]
    fn moves<B: Bits>(
        frame: &Frame<B>,
        [left, right]: &[B; 2],
        player: Player,
        mut visit: impl Visit<[B; 2]>,
    ) -> Result<()> {
        let (own, others) = player.pick((left, right), (right, left));
        for from in (frame.beside(others) & own).indices().map(B::bit) {
            for to in (frame.beside(&from) & others).indices().map(B::bit) {
                visit(planes_of(player, own.without(&from) | &to, to ^ others))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn split<B: Bits>(frame: &Frame<B>, planes: [B; 2], parts: &mut Parts<[B; 2]>) {
        let stones = union(&planes);
        for group in (frame.beside(&stones) & &stones).components(|cells| frame.beside(cells)) {
            if planes.iter().all(|colour| colour.meets(&group)) {
                parts.push(frame.crop(&planes, &group));
            }
        }
    }
}
