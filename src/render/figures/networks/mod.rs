//! Pictures of games that stand in rows and are joined by lines.

mod game_graph;
mod hasse;
mod network;
mod tree;

pub(crate) use game_graph::game_graph;
pub(crate) use hasse::hasse;
pub(crate) use tree::tree;
