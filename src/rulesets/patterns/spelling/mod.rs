//! Rules as they are written: by the user, or in the library of built-in games.

pub(super) mod library;
pub(super) mod pattern;
pub(super) mod rule;
