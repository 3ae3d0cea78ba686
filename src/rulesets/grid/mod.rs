//! The built-in games on rectangular grids.

pub(crate) mod by_rules;
pub(crate) mod cakes;
pub(crate) mod chomp;
mod layout;
pub(crate) mod nimstring;
pub(crate) mod toppling_dominoes;

pub(crate) use layout::Layout;
