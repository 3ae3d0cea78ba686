//! The rows of a file as they are written. The parser of the `csv` crate is driven by hand, to learn which cells are quoted.

use crate::base::error::Error;
use csv_core::ReadFieldResult::{End, Field, InputEmpty, OutputFull};
use std::borrow::Cow;

pub(super) struct Cell<'t> {
    pub text: Cow<'t, str>,
    pub is_quoted: bool,
}

impl Cell<'_> {
    /// `""` is not blank, but an empty string.
    pub fn is_blank(&self) -> bool {
        !self.is_quoted && self.text.trim().is_empty()
    }
}

pub(super) struct Row<'t> {
    /// All of the file that comes before it.
    before: &'t str,
    written: &'t str,
    pub cells: Vec<Cell<'t>>,
    /// Whether a cell opens with a quote and does not end at the closing one.
    pub is_misquoted: bool,
}

impl<'t> Row<'t> {
    fn add(&mut self, written: &'t str) {
        let inner = written.trim_matches(' ').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let inner = inner.filter(|inner| !inner.split("\"\"").any(|piece| piece.contains('"')));
        self.is_misquoted |= written.starts_with('"') && inner.is_none();
        let text = match inner {
            Some(inner) if inner.contains('"') => inner.replace("\"\"", "\"").into(),
            _ => inner.unwrap_or(written).into(),
        };
        self.cells.push(Cell { text, is_quoted: inner.is_some() });
    }

    /// Without the spaces round its bare cells. With `is_all_bare`, every cell counts as one.
    pub fn trimmed(mut self, is_all_bare: bool) -> Self {
        for cell in &mut self.cells {
            cell.is_quoted &= !is_all_bare;
            if !cell.is_quoted && cell.text.trim() != cell.text {
                cell.text = cell.text.trim().to_string().into();
            }
        }
        self
    }

    pub fn line(&self) -> usize {
        self.before.matches('\n').count() + 1
    }

    pub fn error(&self, fault: &str) -> Error {
        Error::new(format!("line {} of the file {fault}", self.line()))
    }

    pub fn bare_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_quoted).map(|cell| cell.text.trim())
    }

    pub fn is_comment(&self) -> bool {
        !self.cells[0].is_quoted && self.cells[0].text.split(' ').next() == Some("#")
    }

    /// How many separators stand inside brackets, as if a game or a list had been cut.
    pub fn cuts_in_brackets(&self) -> usize {
        let cuts = |opener: char, closer: char| {
            let (mut depth, mut cuts) = (0, 0);
            for text in self.bare_cells() {
                cuts += usize::from(depth > 0);
                depth += text.matches(opener).count() as isize - text.matches(closer).count() as isize;
            }
            if depth == 0 { cuts } else { 0 }
        };
        // Each kind of bracket, and a letter that must be there: only a game is written in `<` and `>`.
        let kinds = [('{', '}', '{'), ('(', ')', '('), ('[', ']', '['), ('⟨', '⟩', '⟨'), ('<', '>', '|')];
        let present = kinds.into_iter().filter(|kind| self.written.contains(kind.2));
        present.map(|(opener, closer, _)| cuts(opener, closer)).max().unwrap_or(0)
    }

    /// How many cells it has if brackets are kept whole.
    pub fn width(&self) -> usize {
        self.cells.len() - self.cuts_in_brackets()
    }
}

pub(super) fn rows(text: &str, separator: char) -> impl Iterator<Item = Row<'_>> {
    let mut parser = csv_core::ReaderBuilder::new().delimiter(separator as u8).build();
    let (mut at, mut unused) = (0, [0; 256]);
    std::iter::from_fn(move || {
        at = text.len() - text[at..].trim_start_matches(['\r', '\n', '\u{feff}']).len();
        let mut row = Row { before: &text[..at], written: "", cells: Vec::new(), is_misquoted: false };
        loop {
            // The parser takes a quote as such only at the very start of a cell.
            let unspaced = text[at..].trim_start_matches(' ');
            if unspaced.starts_with('"') && separator != ' ' {
                at = text.len() - unspaced.len();
            }
            let start = at;
            let (is_last, end) = loop {
                let (result, read, _) = parser.read_field(&text.as_bytes()[at..], &mut unused);
                at += read;
                match result {
                    InputEmpty | OutputFull => {}
                    // What it has read ends with the separator or the line break, unless the file has ended.
                    Field { record_end } => break (record_end, at - read.min(1)),
                    End => return None,
                }
            };
            row.add(&text[start..end]);
            if is_last {
                return Some(Row { written: &text[row.before.len()..end], ..row });
            }
        }
    })
}
