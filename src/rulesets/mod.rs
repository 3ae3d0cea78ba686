//! The built-in rulesets, one to a file, over shared boards and graphs.

pub(crate) mod external;
pub(crate) mod families;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod heap;
pub(crate) mod patterns;
pub(crate) mod support;
