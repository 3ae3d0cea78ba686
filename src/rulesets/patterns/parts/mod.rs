//! How a position falls into parts, and the standard form of each.

pub(super) mod back_off;
pub(super) mod geometry;
pub(super) mod on_board;
pub(super) mod on_graph;
pub(super) mod reach;
mod seams;
pub(super) mod tiles;
