//! The solver, and the trait through which it sees a ruleset. Nothing here knows any one ruleset, or any form.

mod context;
mod dense_table;
mod position_table;
mod rules;
mod search;
mod solver;

pub(crate) use context::{Engine, OnBusy};
pub(crate) use dense_table::{DenseTable, Line};
pub(crate) use position_table::{Claim, PositionTable};
pub(crate) use rules::{Estimate, Oriented, Rules, Visit};
pub use rules::{Parts, Ruleset};
pub(crate) use solver::Solver;
