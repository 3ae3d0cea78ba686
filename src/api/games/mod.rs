//! Games and their values, for Rust programs.

mod calculator;
mod dyadic;
mod game_value;
mod questions;
mod rules;

pub use calculator::{Calculator, Game};
pub use dyadic::DyadicRational;
pub use game_value::GameValue;
pub use rules::{PatternRuleset, Rule};
