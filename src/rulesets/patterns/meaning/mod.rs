//! What rules mean: the one shape that they are brought to, and how a move is made, cell by cell.

pub(super) mod moves;
pub(super) mod play;
pub(super) mod surface;
mod text;
pub(super) mod walk;
pub(super) mod written;
