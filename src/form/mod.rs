//! Games as written: their options, their summands, and the questions that short games answer.

mod evaluate;
mod game;
mod moves;
mod position;
mod questions;
mod reduction;
mod ruleset_position;
mod shape;

pub(crate) use game::{Compound, Form, Game};
pub(crate) use position::{Diagram, Impartiality, Position, Term};
pub(crate) use reduction::{Reduction, ReductionStep};
pub(crate) use ruleset_position::{Describe, External};
