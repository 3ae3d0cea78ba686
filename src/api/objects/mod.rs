//! Anything that a program handles, for a binding to another language.

mod data;
mod foreign;
mod kind;
mod object;
mod packed;

pub use data::Data;
pub use foreign::{Caller, Foreign, ForeignError};
pub use kind::AnswerKind;
pub use object::{Builtin, Object};
pub use packed::Packed;
