//! Runs compiled code. A user's `game` becomes one more kind of position. Nothing here knows which built-ins exist.

mod builtin;
pub(super) mod code;
mod definition;
pub(super) mod environment;
pub(super) mod facts;
mod frame;
mod host;
pub(super) mod instance;
mod machine;
mod named;
mod notes;
pub(super) mod position;
mod ruleset;
mod shard;
mod splits_check;

pub(crate) use builtin::{Builtin, Call, several};
pub(crate) use environment::{Closure, Globals};
pub(crate) use host::Host;
pub(crate) use instance::Registry;
pub(crate) use machine::Machine;
pub(crate) use named::renamed;
pub(crate) use position::UserPosition;
pub(crate) use ruleset::{Family, RulesetObject};
pub use shard::Shard;
