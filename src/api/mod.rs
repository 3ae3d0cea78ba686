//! The public doors: games for Rust programs, and text in with answers out.

pub(crate) mod calculator;
pub(crate) mod session;
