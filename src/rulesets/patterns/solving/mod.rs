//! A ruleset as the solver sees it, with the bounds and dominated moves that its kind of game allows.

pub(super) mod bands;
mod captures;
mod claims;
mod compiled;
mod contexts;
pub(super) mod judge;
mod packing;
pub(super) mod piece;
pub(super) mod rules;
mod splitting;
pub(super) mod sum;
