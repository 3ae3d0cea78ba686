//! Notes in Markdown with their results put in, as HTML, Markdown or LaTeX.

mod chapter;
mod document;
mod events;
mod formula;
mod front_matter;
pub(crate) mod html;
pub(crate) mod latex;
mod macros;
pub(crate) mod markdown;
mod mathml;
mod outline;
mod paging;

pub(crate) use chapter::{Block, Chapter, Insert};
pub(crate) use document::Notes;
pub(crate) use events::events;
pub(crate) use formula::{expression, expressions};
