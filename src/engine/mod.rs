//! The solver, and the trait through which it sees a ruleset. Nothing here knows any one ruleset, or any form.

mod context;
mod dense_table;
mod position_table;
mod rules;
mod search;
mod solver;

pub(crate) use context::{Engine, Patience};
pub(crate) use dense_table::{Line, SmallLedger};
pub(crate) use position_table::{Claim, Ledger};
pub(crate) use rules::{Appraisal, Rules, Split, Visit};
pub use rules::{Parts, Ruleset};
pub(crate) use solver::Solver;
