//! What a binding to another language asks of a session.

mod objects;
mod operation;
mod survey;

pub use operation::Operation;
pub use survey::Survey;
