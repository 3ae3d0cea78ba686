//! Positions as bitboards, and moves as shifts and masks.

pub(super) mod finder;
pub(super) mod masks;
pub(super) mod planes;
pub(super) mod stamps;
