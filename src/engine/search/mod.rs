//! The methods that answer a question without visiting every follower.
//!
//! Whatever a search concludes rests on a strategy that wins in finitely many moves. So its conclusions hold even if
//! the game has cycles that it never saw, though they do not show that there are none.

mod best_first;
pub(super) mod consult;
mod descent;
mod grundy;
mod listing;
mod nim_look_up;
mod nim_sum;
mod options;
mod outcome;
mod score;
mod searcher;
mod small_parts;
mod teamwork;
mod value;

pub(crate) use best_first::Opinion;
pub(super) use best_first::Standing;
pub(super) use grundy::{NimValue, NimWinner};
pub(super) use outcome::OutcomeSearch;
pub(crate) use score::{ANY_SCORE, ScoreSearch, ScoringMove, ScoringRules, too_many_points};
pub(super) use searcher::Searcher;
pub(super) use value::{NumberSearch, ValueSearch};
