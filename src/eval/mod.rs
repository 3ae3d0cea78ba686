//! Compiles the syntax tree to closures, with names resolved once, and runs them.
//!
//! A user's `game` becomes one more kind of position. Nothing here knows which built-ins exist.

mod arithmetic;
mod builtin;
mod call;
mod code;
mod compare;
mod compile;
mod convert;
mod cycle;
mod formula;
mod index;
mod instance;
mod machine;
mod object;
mod options;
mod position;
mod show;
mod solve;
mod step;
mod sweep;
mod world;

pub(crate) use arithmetic::{apply, unary};
pub(crate) use builtin::{Builtin, Call};
pub(crate) use compare::{equal, relation};
pub(crate) use compile::compile;
pub(crate) use cycle::explain_loopy;
pub(crate) use index::place;
pub(crate) use instance::Registry;
pub(crate) use machine::{Host, Machine};
pub(crate) use object::{Entries, HeapRules, Key, Members, Object};
pub(crate) use position::UserPosition;
pub(crate) use world::Globals;
