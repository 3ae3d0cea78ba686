//! Cram: either player places a domino either way.

use super::bits::Bits;
use super::domineering::{place_each, places};
use super::grid::{FREE_CELLS, Frame, GridGame};
use crate::error::Result;
use crate::game::{Parts, Visit};
use crate::value::Player;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Cram;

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

    #[inline]
    fn split<B: Bits>(frame: &Frame<B>, [free]: [B; 1], parts: &mut Parts<[B; 1]>) {
        for part in (frame.beside(&free) & &free).components(|cells| frame.beside(cells)) {
            // Two or three cells hold exactly one domino.
            if part.count() <= 3 { parts.star ^= 1 } else { parts.push(frame.crop(&[part.clone()], &part)) }
        }
    }
}
