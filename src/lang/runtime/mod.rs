//! Runs compiled code. A user's `game` becomes one more kind of position. Nothing here knows which built-ins exist.

mod affine_scan;
mod builtin;
pub(super) mod call;
pub(super) mod code;
mod definition;
pub(super) mod environment;
pub(super) mod facts;
pub(super) mod instance;
pub(super) mod int_fast_path;
pub(super) mod listing;
pub(super) mod machine;
mod named;
pub(super) mod options;
pub(super) mod position;
mod ruleset;
mod shard;
mod splits_check;
pub(super) mod step;

pub(crate) use builtin::{Builtin, Call, several};
pub(crate) use environment::{Closure, Globals};
pub(crate) use instance::Registry;
pub(crate) use machine::{Host, Machine};
pub(crate) use named::renamed;
pub(crate) use position::UserPosition;
pub(crate) use ruleset::{Family, RulesetObject};
pub use shard::Shard;
