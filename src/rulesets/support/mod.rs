//! What several rulesets are played on: sets of bits, boards and graphs.

pub(crate) mod bits;
pub(crate) mod board;
pub(crate) mod frame;
pub(crate) mod graph;
