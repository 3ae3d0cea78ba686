//! Text as it is being written, under a limit on its length.

use super::style::{Notation, Style};
use crate::base::budget::{Budget, MAX_TEXT};
use crate::base::error::Result;
use crate::base::signal::Stop;
use crate::render::backend::escape;
use std::ops::Range;

/// How tightly a piece of text holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Precedence {
    Sides,
    Sum,
    Ordinal,
    /// Starts with a minus sign.
    Signed,
    Product,
    Atom,
}

/// Writing past the limit fills the text up to it, and then fails with [`Stop::TextTooLong`].
pub(crate) struct Output<'a> {
    pub(super) budget: &'a Budget,
    pub style: Style,
    pub(super) text: String,
    /// The most bytes that may be written.
    room: usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(budget: &'a Budget, style: Style, limit: Option<usize>) -> Output<'a> {
        Output { budget, style, text: String::new(), room: limit.unwrap_or(MAX_TEXT) }
    }

    /// Asks for room for `bytes` more, and says how many of them a shortened text still takes.
    fn make_room(&mut self, bytes: usize) -> Result<usize> {
        if self.text.len() + bytes > self.text.capacity() {
            self.budget.reserve((self.text.len() + bytes).min(self.room))?;
        }
        self.budget.spend(bytes / 16 + 1)?;
        Ok(bytes.min(self.room - self.text.len()))
    }

    pub fn put(&mut self, text: &str) -> Result<()> {
        let taken = self.make_room(text.len())?;
        self.text.push_str(&text[..text.floor_char_boundary(taken)]);
        if taken < text.len() { Err(Stop::TextTooLong.into()) } else { Ok(()) }
    }

    /// Writes again what has been written before.
    pub(super) fn repeat(&mut self, earlier: Range<usize>) -> Result<()> {
        let taken = self.make_room(earlier.len())?;
        self.text.extend_from_within(earlier.start..self.text.floor_char_boundary(earlier.start + taken));
        if taken < earlier.len() { Err(Stop::TextTooLong.into()) } else { Ok(()) }
    }

    pub(super) fn symbol(&mut self, unicode: &str, ascii: &str, latex: &str) -> Result<()> {
        self.put(self.style.pick(unicode, ascii, latex))
    }

    /// Puts all that has been written from `start` on in parentheses.
    pub(super) fn parenthesise(&mut self, start: usize) -> Result<()> {
        self.budget.spend((self.text.len() - start) / 64)?;
        // The second of these only asks for the room that the opening one needs.
        self.put("))")?;
        self.text.pop();
        self.text.insert(start, '(');
        Ok(())
    }

    pub(super) fn word(&mut self, word: &str) -> Result<()> {
        match self.style.notation {
            // The source of a lambda.
            Notation::Latex if word.contains(['>', '→', '↦']) => {
                self.put(&format!(r"\texttt{{{}}}", escape::latex(word, true)))
            }
            Notation::Latex if !word.is_ascii() => self.put(&format!(r"\textrm{{{}}}", escape::latex(word, false))),
            Notation::Latex => self.put(&format!(r"\mathrm{{{}}}", word.replace('_', r"\_"))),
            _ => self.put(word),
        }
    }

    /// A string without its quotes.
    pub fn bare(&mut self, text: &str) -> Result<()> {
        match self.style.notation {
            Notation::Unicode => self.put(text),
            Notation::Ascii => self.put(&escape::ascii(text)),
            Notation::Latex if matches!(text, "<" | ">" | "=") => self.put(text),
            Notation::Latex if text == "‖" => self.put(r"\parallel"),
            Notation::Latex => self.put(&format!(r"\textrm{{{}}}", escape::latex(text, false))),
        }
    }

    /// The text of a genus, such as `4^146`.
    pub fn genus(&mut self, text: &str) -> Result<()> {
        match text.split_once('^').filter(|_| self.style.notation == Notation::Latex) {
            Some((base, raised)) => self.put(&format!("{base}^{{{raised}}}")),
            None => self.put(text),
        }
    }
}
