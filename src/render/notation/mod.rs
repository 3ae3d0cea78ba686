//! How games and terms are spelt.

pub(super) mod printer;
pub(super) mod style;
