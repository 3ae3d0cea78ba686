//! The methods that answer a question without visiting every follower.
//!
//! Whatever a search concludes rests on a strategy that wins in finitely many moves. So its conclusions hold even if
//! the game has cycles that it never saw, though they do not show that there are none.

mod grundy;
mod nim_sums;
mod options;
mod outcome;
mod proof_numbers;
mod searcher;
mod small_parts;
mod teamwork;
mod value;

pub(super) use grundy::DepthFirst;
pub(super) use nim_sums::{NimValue, NimWinner};
pub(super) use outcome::OutcomeSearch;
pub(super) use proof_numbers::ProofTree;
pub(super) use searcher::Searcher;
pub(super) use value::{NumberSearch, ValueSearch};
