//! How games and terms are written.

mod book;
mod names;
mod numbers;
mod output;
pub(super) mod printer;
pub(super) mod style;
mod surreal;
