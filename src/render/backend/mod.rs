//! The formats in which a figure is written.

pub(super) mod canvas;
mod control;
pub(super) mod escape;
pub(super) mod formula;
pub(super) mod scene;
mod svg;
pub(crate) mod tex;
mod tikz;
