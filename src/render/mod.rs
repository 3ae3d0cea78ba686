//! Values, traces and pictures as text, LaTeX, SVG, TikZ and DOT. Nothing here knows of the terminal.

mod canvas;
mod chart;
mod comparison;
mod diagram;
mod escape;
mod exhibit;
mod explain;
mod graph;
mod hasse;
mod network;
mod nim_sum;
mod printer;
mod prose;
mod reasons;
mod scene;
mod style;
mod table;
mod tree;

pub(crate) use chart::{Series, plot, thermographs};
pub(crate) use comparison::comparison;
pub(crate) use diagram::{position, show_diagram};
pub(crate) use escape::visible;
pub(crate) use exhibit::Exhibit;
pub(crate) use explain::simplification;
pub(crate) use hasse::hasse;
pub(crate) use printer::Printer;
pub(crate) use prose::{Pen, Prose, Words};
pub(crate) use reasons::{scaffolds, summary_of_loopy};
pub use style::{Brackets, Notation, Style};
pub(crate) use table::{Entry, Table};
pub(crate) use tree::tree;
