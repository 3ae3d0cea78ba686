//! A user's `game`, as a position among other forms and as rules for the solver.
//!
//! `position` is what a call of a `game` gives. `definition` has the machine run its body for the solver, and the body
//! leaves its options in `notes`. `splits_check` tests the promise after `splits`.

mod definition;
pub(super) mod named;
pub(super) mod notes;
pub(super) mod position;
mod splits_check;
pub(super) mod splits_queue;
pub(super) mod tables;
