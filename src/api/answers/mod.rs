//! What a session tells its front end: answers, reports of errors, and warnings.

mod answer;
mod build;
mod report;
mod warning;

pub use answer::{Answer, AnswerParts, ProseLine, Run, TableCell};
pub(super) use build::AnswerBuilder;
pub(super) use warning::Warned;
pub use warning::{Warning, Warnings};
