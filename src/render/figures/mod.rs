//! Things to look at: prose, tables and pictures.
//!
//! A figure is a value that says what is shown. Nothing is laid out until a back end asks for it.

pub(super) mod charts;
mod compose;
pub(super) mod figure;
pub(super) mod networks;
pub(super) mod picture;
pub(super) mod positions;
pub(super) mod spreadsheet;
pub(super) mod table;
