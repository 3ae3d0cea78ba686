//! Forms, the traits for rulesets, and the walks over them. Nothing here knows any one ruleset.

mod engine;
mod evaluate;
mod form;
mod grundy_search;
mod ledger;
mod moves;
mod played;
mod position;
mod questions;
mod ruleset;
mod search;
mod shape;
mod small_ledger;
mod solver;
mod state;
mod trace;
mod value_search;
mod worth;

pub(crate) use engine::{Engine, Patience};
pub(crate) use form::{Compound, Form, Game};
pub(crate) use ledger::{Claim, Ledger};
pub(crate) use played::{Foreign, Written};
pub(crate) use position::{Diagram, Impartiality, Position, Term};
pub(crate) use ruleset::{Appraisal, Rules, Split, Visit};
pub use ruleset::{Parts, Ruleset};
pub(crate) use small_ledger::{Line, SmallLedger};
pub(crate) use solver::Solver;
pub(crate) use trace::{Reduction, Step};
pub(crate) use worth::{Mex, Worth};
