//! Rulesets, the boards and graphs that they are played on, and play against the user.

pub(super) mod boards;
pub(super) mod graphs;
pub(super) mod heap_rulesets;
pub(super) mod library_games;
pub(super) mod play;
pub(super) mod rules;
pub(super) mod rulesets;
pub(super) mod spoken;
