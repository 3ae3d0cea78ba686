//! What is shown to a reader: pictures, workings and help.

pub(super) mod figures;
pub(super) mod help;
pub(super) mod ideas;
pub(super) mod showing;
pub(super) mod workings;
