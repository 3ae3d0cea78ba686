//! Values, workings and pictures as text, LaTeX, SVG, TikZ and DOT. Nothing here knows of the terminal.

mod backend;
pub(crate) mod explain;
mod figure;
mod notation;
#[cfg(feature = "notes")]
pub(crate) mod notes;
mod pen;
mod words;

pub(crate) use backend::escape::visible;
pub(crate) use backend::scene::Scene;
pub(crate) use backend::tex;
pub(crate) use explain::prose::{Line, Prose};
pub(crate) use figure::chart::{Series, plot};
pub(crate) use figure::edit::edits;
pub(crate) use figure::game_graph::game_graph;
pub(crate) use figure::gesture::gestures;
pub(crate) use figure::hasse::hasse;
pub(crate) use figure::heat_map::heat_map;
pub(crate) use figure::number_line::{Mark, number_line};
pub(crate) use figure::options::show_options;
pub(crate) use figure::position::{position, position_or_text, position_to_play};
pub(crate) use figure::site::Spot;
pub(crate) use figure::sketch::Sketch;
pub(crate) use figure::spreadsheet::{is_decimal, is_numeral, unguarded};
pub(crate) use figure::table::{Entry, Table};
pub(crate) use figure::thermograph::{thermograph_with_scaffolds, thermographs};
pub(crate) use figure::tree::tree;
pub(crate) use figure::{Figure, Picture};
pub(crate) use notation::printer::Printer;
pub use notation::style::{Brackets, Notation, Style};
pub(crate) use pen::Pen;
pub(crate) use words::{Run, Setting, Words};
