//! What every layer needs, and no mathematics of games: limits, errors, exact numbers and tables.

pub(crate) mod budget;
pub(crate) mod error;
pub(crate) mod gauge;
pub(crate) mod keeper;
pub(crate) mod number;
pub(crate) mod quota;
pub(crate) mod recursion;
pub(crate) mod refinement;
pub(crate) mod restore;
pub(crate) mod signal;
pub(crate) mod sort;
pub(crate) mod stack;
pub(crate) mod table;
