//! The working, in sentences.

pub(super) mod comparison;
pub(super) mod nim_sum;
pub(super) mod prose;
pub(super) mod reasons;
pub(super) mod simplification;
