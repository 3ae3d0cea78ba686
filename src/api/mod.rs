//! The public doors: games for Rust programs, text in with answers out, and objects for other languages.
//!
//! Behind every door is a `context`, which holds its limits and lends it an engine.

pub(crate) mod answers;
mod context;
pub(crate) mod games;
pub(crate) mod objects;
mod panics;
pub(crate) mod session;
pub(crate) mod settings;
#[cfg(test)]
mod small_stack;
