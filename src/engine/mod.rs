//! The solver, and the one trait through which it sees a ruleset. Nothing here knows any one ruleset, or any form.
//!
//! | Files | Their job |
//! |---|---|
//! | `rules`, `parts`, `hints`, `oracle`, `ruleset` | what a ruleset tells the solver, and what it may ask in return |
//! | `solver`, `plan` | the two questions, and the methods that are tried for each |
//! | `race`, `ledger` | how methods share the time, and what each has spent |
//! | `evaluation`, `search` | the methods |
//! | `position_table`, `dense_table`, `search_table`, `caches`, `scratch`, `reclaim`, `activity`, `checkpoint` | what is remembered, and for how long |
//! | `context`, `helpers`, `pool`, `idle_cores`, `claim` | one thread's engine, and how threads work together |
//! | `params` | every tuned number |

mod activity;
mod caches;
mod checkpoint;
mod claim;
mod context;
mod dense_table;
mod evaluation;
mod helpers;
mod hints;
mod history;
mod idle_cores;
mod ledger;
mod oracle;
mod params;
mod parts;
mod plan;
mod pool;
mod position_table;
mod race;
mod reclaim;
mod rules;
mod ruleset;
mod scratch;
mod search;
mod search_table;
mod solver;
mod state;

pub(crate) use context::{Engine, Lasting};
pub(crate) use dense_table::{DenseTable, Line};
pub(crate) use hints::{Estimate, ProofNumbers, Shares};
pub(crate) use history::Context;
pub use ledger::MethodCost;
pub(crate) use ledger::{MethodCosts, MethodName};
pub(crate) use oracle::Oracle;
pub use params::Params;
pub use parts::Parts;
pub(crate) use parts::{Oriented, Part};
pub(crate) use plan::Proof;
pub(crate) use position_table::{Change, PositionTable, Record, RecordCell};
pub(crate) use race::{Method, Pace, Race, method};
pub(crate) use reclaim::Standby;
pub(crate) use rules::{Mover, RawMove, Rules, Sieve, TakeOption, Wanted};
pub use ruleset::Ruleset;
pub(crate) use search::{ANY_SCORE, Opinion, ScoreSearch, ScoringMove, ScoringRules, too_many_points};
pub(crate) use search_table::SearchMemory;
pub(crate) use solver::Solver;
pub(crate) use state::State;
