//! The solver, and the one trait through which it sees a ruleset. Nothing here knows any one ruleset, or any form.

mod claim;
mod context;
mod crew;
mod dense_table;
mod evaluation;
mod oracle;
mod position_table;
mod rules;
mod ruleset;
mod search;
mod shelves;
mod solver;
mod turns;
mod workers;

pub use context::Tuning;
pub(crate) use context::{Engine, Lasting};
pub(crate) use dense_table::{DenseTable, Line};
pub(crate) use oracle::Oracle;
pub(crate) use position_table::{Change, PositionTable, Record, RecordCell};
pub(crate) use rules::{Estimate, Mover, Oriented, Part, Rules, TakeOption, Wanted};
pub use ruleset::{Parts, Ruleset};
pub(crate) use search::{ProofNumbers, SearchMemory, State};
pub(crate) use solver::{Proof, Solver};
pub(crate) use turns::Shares;
