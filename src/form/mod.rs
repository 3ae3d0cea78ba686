//! Games as written: their options, their summands, and the questions that short games answer.

mod definition;
mod evaluate;
mod game;
mod impartial;
mod interned;
mod listing;
mod mirror;
mod moves;
mod plain_play;
mod position;
mod questions;
mod reduction;
mod rules;
mod shape;
mod variant;
mod winner;

pub(crate) use definition::{Definition, Handle, ImpartialityCell, Slot};
pub(crate) use game::{Compound, Form, Game};
pub(crate) use listing::Listing;
pub(crate) use plain_play::{PlainPlay, PlayedForms};
pub(crate) use position::{
    Diagram, Division, Domino, Identity, Impartiality, Look, Negation, Piece, Pieces, Position, SearchClass, Term,
};
pub(crate) use reduction::{Reduction, ReductionStep};
pub(crate) use rules::FormRules;
pub(crate) use variant::VariantKind;
