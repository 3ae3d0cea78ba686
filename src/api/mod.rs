//! The public doors: games for Rust programs, and text in with answers out.

pub(crate) mod calculator;
pub(crate) mod dyadic;
pub(crate) mod game_value;
mod listing;
mod panics;
mod pool;
mod questions;
pub(crate) mod rules;
pub(crate) mod session;
