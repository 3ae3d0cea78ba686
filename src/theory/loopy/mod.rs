//! Loopy games, in which play may go on for ever. Endless play is a draw.
//!
//! The *onside* of a game counts endless play as Left's win, and the *offside* as Right's. A side is named here by
//! the player whom it favours.

mod components;
mod cycles;
mod form;
mod graph;
mod minimise;
mod order;
mod outcome;
mod retrograde;
mod sides;
mod smith;
mod stopper;
mod translation;

pub(crate) use cycles::{cycle, is_loopy, is_stopper};
pub(crate) use form::{Link, Sided, Vertex, constant};
pub(crate) use order::at_most;
pub(crate) use outcome::{outcome, winning_moves};
pub(crate) use sides::{canonical, side};
pub(crate) use smith::{Smith, grundy};
