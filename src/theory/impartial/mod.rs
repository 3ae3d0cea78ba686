//! The Sprague–Grundy theory of heap games: codes, long nim-sequences and their periods.
//!
//! By the Sprague–Grundy theorem, a short impartial game equals one Nim heap. Its size, the Grundy value, is the mex of
//! the options' values: the least one missing. The value of a sum is the exclusive or, `⊕`, of those of its parts. So a
//! game played with heaps is solved by its *nim-sequence*, the values `G(0)`, `G(1)`, … of single heaps.
//!
//! `sequence` extends that sequence, by `sparse`, `three_heaps` or `endless`, until `period` finds a period that can be
//! proved.

mod blocks;
mod code;
mod endless;
mod helper;
mod kernel;
mod parity;
mod period;
mod sequence;
mod sparse;
mod splits;
mod three_heaps;
mod wythoff;

pub(crate) use code::OctalCode;
pub(crate) use period::{Period, Repeat};
pub(crate) use sequence::NimSequence;
pub(crate) use wythoff::WythoffTable;
