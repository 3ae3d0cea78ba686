//! A program that arrives line by line.

use super::console::Console;
use super::run::Manner;
use super::state::Session;
use crate::api::panics::{contained, or_default};
use crate::base::error::{Error, ErrorKind, Source};
use crate::lang::syntax;
use crate::lang::syntax::{MAX_SOURCE, Parsed};
use std::sync::Arc;

/// An unfinished statement longer than this is only parsed again when a line may end it.
const LONG: usize = 2048;

/// Runs each statement as soon as it is complete, and goes on after errors.
pub struct Stream {
    name: String,
    /// The lines of statements that are not finished.
    pending: String,
    lines_before: usize,
    /// How many brackets `pending` seems to leave open.
    depth: isize,
    is_in_block: bool,
}

fn is_unfinished(parsed: &Parsed) -> bool {
    parsed.open || parsed.statement.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unfinished)
}

impl Stream {
    /// A stream that reports call `name`.
    pub fn new(name: &str) -> Stream {
        Stream { name: name.into(), pending: String::new(), lines_before: 0, depth: 0, is_in_block: false }
    }

    /// Takes a line without its ending, or `None` at the end of the input. `failed` hears of each error, and says
    /// whether to go on.
    pub fn feed(
        &mut self,
        session: &mut Session,
        line: Option<&str>,
        console: &mut dyn Console,
        failed: &mut dyn FnMut(Error) -> bool,
    ) {
        if let Some(line) = line {
            self.pending.extend([line, "\n"]);
            if or_default(|| !self.may_end_with(line)) && (LONG..=MAX_SOURCE).contains(&self.pending.len()) {
                return;
            }
        }
        session.renew_budget();
        let parsed = contained(|| syntax::parse(&self.pending, session.engine.budget()));
        let (needs_more, is_in_block) = match parsed.as_ref().map(|parsed| parsed.last()) {
            Ok(Some(last)) => (is_unfinished(last), last.open),
            Ok(None) => (false, false),
            Err(error) => (error.kind() == ErrorKind::Unfinished, false),
        };
        if needs_more && line.is_some() {
            self.is_in_block = is_in_block;
            return;
        }
        let source = Arc::new(Source {
            lines_before: self.lines_before,
            ..Source::new(&self.name, std::mem::take(&mut self.pending))
        });
        (self.lines_before, self.depth, self.is_in_block) = (source.line_of(source.text.len()) - 1, 0, false);
        let mut lines = source.lines();
        let parsed = parsed.unwrap_or_else(|error| vec![Parsed { statement: Err(error), start: 0, open: false }]);
        for Parsed { statement, start, .. } in parsed {
            let line = lines.line_of(start);
            let result = statement
                .map_err(|error| session.with_advice(error.in_statement(line).within(&source)))
                .and_then(|statement| session.answer(&source, &statement, line, Manner::Piped, console));
            if result.is_err_and(|error| !failed(error.within(&source))) {
                return;
            }
        }
    }

    /// Counts the brackets in a line, and guesses from those whether it could be the last of its statement.
    fn may_end_with(&mut self, line: &str) -> bool {
        let mut code = line.to_string();
        for (token, range) in syntax::tokens(line).collect::<Vec<_>>().into_iter().rev() {
            if matches!(token, syntax::Token::Comment | syntax::Token::String) {
                code.replace_range(range, if token == syntax::Token::String { "x" } else { "" });
            }
        }
        self.depth +=
            code.matches(['(', '[', '{', '⟨']).count() as isize - code.matches([')', ']', '}', '⟩']).count() as isize;
        self.depth <= 0 && !code.trim_end().ends_with(['+', ',']) && (!self.is_in_block || code.contains("end"))
    }
}
