//! The built-in rulesets, one to a file, over shared boards and graphs.

pub(crate) mod amazons;
pub(crate) mod board;
pub(crate) mod cakes;
pub(crate) mod chomp;
pub(crate) mod clobber;
pub(crate) mod coins;
pub(crate) mod colouring;
pub(crate) mod cram;
pub(crate) mod domineering;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod hackenbush;
pub(crate) mod konane;
pub(crate) mod nim;
pub(crate) mod nogo;
pub(crate) mod partizan_subtraction;
pub(crate) mod take_and_break;
pub(crate) mod toads_and_frogs;
pub(crate) mod toppling_dominoes;
pub(crate) mod wythoff;

mod bits;
