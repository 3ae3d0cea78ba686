//! Games that are played with heaps or rows of coins.

pub(crate) mod coins;
pub(crate) mod nim;
pub(crate) mod partizan_subtraction;
pub(crate) mod take_and_break;
pub(crate) mod wythoff;
