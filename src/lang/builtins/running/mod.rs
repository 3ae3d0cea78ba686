//! Input and output, surveys, and running other code.

pub(super) mod outside;
pub(super) mod sandbox;
pub(super) mod surveys;
