//! The Sprague–Grundy theory of heap games: codes, long nim-sequences and their periods.

mod blocks;
mod code;
mod helper;
mod kernel;
mod nim_product;
mod parity;
mod period;
mod sequence;
mod sparse;
mod three_heaps;
mod wythoff;

pub(crate) use code::OctalCode;
pub(crate) use nim_product::nim_product;
pub(crate) use period::Period;
pub(crate) use sequence::NimSequence;
pub(crate) use wythoff::WythoffTable;
