//! Combinatorial game theory: canonical forms, temperature, the Sprague–Grundy theory, misère play and loopy games.
//!
//! A [`Calculator`] works with games from Rust:
//!
//! ```
//! use cgt_lang::{Calculator, Relation};
//!
//! let calculator = Calculator::new();
//! let (zero, one) = (calculator.integer(0)?, calculator.integer(1)?);
//! let switch = calculator.game(&[one], &[zero.clone()])?;
//! let star = calculator.parse("*")?;
//! assert_eq!(switch.plus(&star)?.value()?, "{1*|*}");
//! assert_eq!(star.compare(&zero)?, Relation::Confused);
//! # Ok::<(), cgt_lang::Error>(())
//! ```
//!
//! Implement [`Ruleset`] to add a game of your own. A [`Session`] runs the cgt language, and is all that a front end
//! needs: the library never prints or exits, and holds no global state.

#![warn(missing_docs)]
// The unit tests need only the lower layers. Without the topmost, most of the code is not compiled again for them.
#![cfg_attr(test, allow(dead_code, unused_imports))]

mod budget;
#[cfg(not(test))]
mod builtins;
#[cfg(not(test))]
mod calculator;
mod error;
mod eval;
mod files;
mod game;
mod heaps;
mod loopy;
mod memo;
mod misere;
mod number;
mod render;
mod rulesets;
#[cfg(not(test))]
mod session;
mod sort;
mod syntax;
mod value;

pub use budget::{Progress, Stop};
#[cfg(not(test))]
pub use calculator::{Calculator, Game};
pub use error::Error;
pub use game::{Parts, Ruleset};
pub use render::{Brackets, Notation, Style};
#[cfg(not(test))]
pub use session::{Answer, Console, Highlight, Mismatch, Session, Settings, Statistics, Stream, TestReport};
pub use value::{Outcome, Player, Relation};
