//! Several files of notes as one document, with a title and contents.

use super::chapter::{Chapter, Part};
use super::macros::Macros;
use super::outline::{self, Heading};
use crate::base::error::Result;
use pulldown_cmark::HeadingLevel;
use std::path::{Path, PathBuf};

/// Chapters that make one document.
pub(crate) struct Notes<'c> {
    pub(super) title: String,
    pub(super) parts: Vec<Part<'c>>,
    /// The headings for a table of contents, which may be none.
    pub(super) contents: Vec<Heading>,
}

impl<'c> Notes<'c> {
    /// The title is that of the front matter, if only the first file has one. Failing that it is the first heading of a
    /// single file, or else `name`.
    pub fn new(chapters: &'c [Chapter], name: &str, identity: &dyn Fn(&Path) -> PathBuf) -> Result<Notes<'c>> {
        let mut macros = Macros::standard();
        let mut parts = chapters.iter().map(|chapter| chapter.part(&mut macros)).collect::<Result<Vec<_>>>()?;
        let mut contents = outline::headings(&mut parts, identity);
        let titles =
            Vec::from_iter(parts.iter().map(|part| part.title_block.iter().find(|(field, _)| *field == "title")));
        let title = match &titles[..] {
            [Some((_, title)), others @ ..] if others.iter().all(Option::is_none) => outline::plain_text(title.iter()),
            [None] if let Some(heading) = contents.first() => heading.text.clone(),
            _ => name.into(),
        };
        let is_wanted = parts.first().and_then(|first| first.front_matter.wants_contents()).unwrap_or(parts.len() > 1);
        contents.retain(|heading| is_wanted && heading.level <= HeadingLevel::H2);
        Ok(Notes { title, parts, contents })
    }
}

/// The way to a file from the folder of the output.
pub(crate) type Route<'r> = &'r dyn Fn(&Path) -> String;
