//! What can be proved from the rules alone: symmetries, the end of play, and mirror strategies.

pub(super) mod derived;
pub(super) mod ending;
pub(super) mod mirror;
pub(super) mod symmetry;
