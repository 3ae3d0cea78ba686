//! The state of the reading of one text. Each file beside this one adds the methods for some part of the grammar.

use super::grammar::{Pair, range_of};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use std::ops::Range;

pub(super) const MAX_NESTING: usize = 2000;

/// The words in a statement that have been followed by a hyphen, as in `tiny-2`.
#[derive(Default)]
pub(super) struct Hyphenated {
    /// Whether the hyphens are to be read as minus signs.
    pub are_names: bool,
    pub words: Vec<String>,
}

/// Builds the tree from what the grammar matched.
pub(super) struct Reader<'a> {
    /// The text that was parsed, in which LaTeX has been rewritten.
    pub text: &'a str,
    pub original: &'a str,
    /// For each byte of `text`, what it came from. Empty if nothing was rewritten.
    pub origins: &'a [Span],
    pub budget: &'a Budget,
    pub depth: usize,
    /// The variables in scope that are spelt like downs.
    pub downs: Vec<String>,
    pub hyphenated: Hyphenated,
    /// Whether the text is only being tried, so that its errors need offer nothing.
    pub is_trial: bool,
}

impl Reader<'_> {
    pub fn place(&self, range: Range<usize>) -> Span {
        let Some(last) = self.origins.last() else { return Span::new(range) };
        let start = self.origins.get(range.start).map_or(last.end, |origin| origin.start);
        Span { start, end: if range.is_empty() { start } else { self.origins[range.end - 1].end.max(start) } }
    }

    /// The place of a statement, with the LaTeX at its ends that stands for nothing.
    pub fn with_vanished_markup(&self, range: Range<usize>) -> Span {
        let original = self.original;
        let before = self.text[..range.start].trim_end_matches(' ').len();
        let after = self.text.len() - self.text[range.end..].trim_start_matches(' ').len();
        let start = before.checked_sub(1).map_or(0, |last| self.origins[last].end as usize);
        let end = self.origins.get(after).map_or(original.len(), |next| next.start as usize).max(start);
        let written = original[start..end].trim_start();
        let start = end - written.len();
        Span::new(start..start + written.trim_end().len())
    }

    pub fn span(&self, pair: &Pair) -> Span {
        self.place(range_of(pair))
    }

    /// Reads something that lies inside something else.
    pub fn nested<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.budget.poll()?;
        if self.depth >= MAX_NESTING {
            return Err(too_deep().at(Span { end: span.start, ..span }));
        }
        self.depth += 1;
        let result = deeper(|| read(self));
        self.depth -= 1;
        result
    }
}

pub(super) fn too_deep() -> Error {
    Error::new("this is nested too deeply: the limit is 2,000 levels").help("give the inner parts names of their own")
}
