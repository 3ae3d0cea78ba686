//! What an editor needs while a user types.

use super::{Session, names};
use crate::api::panics::{contained, or_default};
use crate::base::budget::{Allowance, Budget};
use crate::base::error::{ErrorKind, Source};
use crate::lang::compile::compile;
use crate::lang::object::Object;
use crate::lang::runtime::Machine;
use crate::lang::syntax::Token;
use crate::lang::syntax::tree::StatementKind;
use crate::lang::{builtins, syntax};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// A longer input gets no preview.
const PREVIEWED: usize = 2000;

/// What a stretch of source text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// From `#` to the end of the line.
    Comment,
    /// A string with its quotes.
    String,
    /// A reserved word.
    Keyword,
    /// A number, perhaps with ups and a star.
    Numeral,
    /// The name of a built-in.
    Builtin,
}

impl Session {
    /// Names that are easy to type, each with the symbol that an editor completes it to.
    pub const SYMBOLS: &[(&str, &str)] = &[
        (r"\up", "↑"),
        (r"\down", "↓"),
        (r"\Up", "⇑"),
        (r"\Down", "⇓"),
        (r"\star", "∗"),
        (r"\pm", "±"),
        (r"\conf", "‖"),
        (r"\le", "≤"),
        (r"\ge", "≥"),
        (r"\ne", "≠"),
        (r"\lf", "⧏"),
        (r"\gf", "⧐"),
        (r"\oplus", "⊕"),
        (r"\tiny", "⧾"),
        (r"\miny", "⧿"),
        (r"\langle", "⟨"),
        (r"\rangle", "⟩"),
        (r"\cdot", "·"),
        (r"\^2", "²"),
        (r"\^3", "³"),
    ];

    /// Whether more lines could complete this text.
    pub fn is_unfinished(text: &str) -> bool {
        contained(|| syntax::parse_all(text, &Budget::default()))
            .is_err_and(|error| error.kind() == ErrorKind::Unfinished)
    }

    /// The stretches of any text that deserve a colour, in order.
    pub fn highlights(text: &str) -> Vec<(Highlight, Range<usize>)> {
        let highlight = |(token, range): (Token, Range<usize>)| {
            let highlight = match token {
                Token::Comment => Highlight::Comment,
                Token::String => Highlight::String,
                Token::Keyword => Highlight::Keyword,
                Token::Numeral => Highlight::Numeral,
                Token::Name => builtins::named(&text[range.clone()]).map(|_| Highlight::Builtin)?,
            };
            Some((highlight, range))
        };
        or_default(|| syntax::tokens(text).filter_map(highlight).collect())
    }

    /// The names and keywords that start with `prefix`, in order.
    pub fn completions(&self, prefix: &str) -> Vec<String> {
        let found: std::collections::BTreeSet<_> =
            or_default(|| names::known(&self.globals).filter(|name| name.starts_with(prefix)).collect());
        found.into_iter().map(String::from).collect()
    }

    /// The start of the result of a single expression, if it comes within `time`. This changes no variable, and cannot
    /// print, read or save.
    pub fn preview(&mut self, text: &str, time: Duration, length: usize) -> Option<String> {
        self.preview_of(time, length, |session| {
            let source = Arc::new(Source::new("input", Some(text).filter(|text| text.len() <= PREVIEWED)?));
            let [statement] = &session.parse(&source).ok()?[..] else { return None };
            let StatementKind::Expr(_) = statement.kind else { return None };
            let closure = compile(&session.engine, &mut session.globals, &source, statement).ok()?;
            Machine::new(&session.engine, None).run(&mut session.globals, &closure).ok()
        })
    }

    pub(super) fn preview_of(
        &mut self,
        time: Duration,
        length: usize,
        result: impl FnOnce(&mut Session) -> Option<Object>,
    ) -> Option<String> {
        self.engine.allow_threads(self.settings.threads.map(usize::from));
        self.engine.begin(Allowance { time: Some(time), observer: None, ..self.settings.allowance() });
        // If the text is then entered, a bug will be met again and reported.
        let preview = contained(|| Ok(result(self).and_then(|result| self.in_brief(&result, length))));
        if preview.is_err() {
            or_default(|| self.forget());
        }
        preview.unwrap_or_default()
    }

    fn in_brief(&self, result: &Object, length: usize) -> Option<String> {
        match result {
            Object::Nothing | Object::Figure(_) | Object::Thermograph(_) | Object::Function(_) | Object::Bound(_) => {
                None
            }
            Object::Builtin(builtin) => Some(builtin.signature.into()),
            _ => result
                .text(&self.engine, self.settings.style.plain(), Some(length))
                .ok()
                .filter(|text| !text.contains(char::is_control)),
        }
    }

    /// The user's variables and functions, a line for each. It evaluates nothing.
    pub fn definitions(&mut self) -> Vec<String> {
        self.renew_budget();
        let describe = |(name, object): (&str, &Object)| match object {
            Object::Function(closure) if closure.routine().name == name => {
                let mut lines = closure.routine().source.text[closure.routine().span.range()].lines();
                [lines.next().unwrap_or(name), lines.next().map_or("", |_| " …")].concat()
            }
            _ => format!("{name} = {}", contained(|| Ok(object.brief(&self.engine))).unwrap_or("…".into())),
        };
        let is_users = |(name, _): &(&str, &Object)| *name != "ans" || self.globals.version(name) != self.answers;
        self.globals.defined().filter(is_users).map(describe).collect()
    }
}
