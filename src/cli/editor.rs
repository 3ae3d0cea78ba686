//! Help while typing: colours, matching brackets, completion and a preview.

use super::colour::{DIM, paint};
use cgt_lang::{Highlight, Session};
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use rustyline::{Context, Helper};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

const PREVIEW_TIME: Duration = Duration::from_millis(18);
const PREVIEW_LENGTH: usize = 60;
/// Keys that come faster than this were pasted or typed ahead, and get no preview.
const KEY_GAP: Duration = Duration::from_millis(1);
/// A longer input is left uncoloured.
const COLOURED: usize = 20_000;

const COMMANDS: [&str; 3] = [":definitions", ":quit", ":save"];

pub struct Assistant {
    /// It is borrowed while a statement runs, so the answers to `play` get no help.
    session: Rc<RefCell<Session>>,
    colour: bool,
    /// The lines so far of an input that is unfinished.
    pub earlier: String,
    /// When the last preview ended, if it used up its time.
    last_slow_preview: Cell<Option<Instant>>,
    /// Whether the input has been accepted, so that no bracket should stay marked.
    is_final: Cell<bool>,
}

impl Assistant {
    pub fn new(session: Rc<RefCell<Session>>, colour: bool) -> Self {
        Assistant {
            session,
            colour,
            earlier: String::new(),
            last_slow_preview: Cell::new(None),
            is_final: Cell::new(false),
        }
    }
}

impl Helper for Assistant {}

/// The prompt asks for the further lines of an input itself, so that it can mark them.
impl Validator for Assistant {}

impl Completer for Assistant {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let before = &line[..cursor];
        if let Some(start) = before.rfind('\\') {
            let exact = Session::SYMBOLS.iter().find(|(name, _)| *name == &before[start..]);
            if let Some((_, symbol)) = exact
                .or(Session::SYMBOLS.iter().find(|(name, _)| start + 1 < cursor && name.starts_with(&before[start..])))
            {
                return Ok((start, vec![symbol.to_string()]));
            }
        }
        let start = before.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_').len();
        Ok(match &before[start..] {
            _ if before.starts_with(':') => {
                (0, COMMANDS.into_iter().filter(|command| command.starts_with(before)).map(String::from).collect())
            }
            "" if before.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()) => (cursor, vec!["  ".into()]),
            "" => (cursor, Vec::new()),
            prefix => (start, self.session.try_borrow().map_or(Vec::new(), |session| session.completions(prefix))),
        })
    }
}

pub struct Preview(String);

impl Hint for Preview {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Preview;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Preview> {
        let start = Instant::now();
        let is_rushed = self.last_slow_preview.get().is_some_and(|end| start - end < KEY_GAP);
        let preview = (cursor == line.len() && !is_rushed).then(|| {
            self.session.try_borrow_mut().ok()?.preview(&[&self.earlier, line].concat(), PREVIEW_TIME, PREVIEW_LENGTH)
        });
        self.last_slow_preview.set((is_rushed || start.elapsed() >= PREVIEW_TIME).then(Instant::now));
        preview.flatten().filter(|preview| preview != line.trim()).map(|preview| Preview(format!("  #=> {preview}")))
    }
}

/// The offset of the bracket that matches the one at or before the cursor. `is_code` leaves out strings and comments.
fn partner(line: &str, cursor: usize, is_code: impl Fn(usize) -> bool) -> Option<usize> {
    let (mut open, mut pairs) = (Vec::<(usize, char)>::new(), Vec::new());
    for (at, letter) in line.char_indices().filter(|&(at, _)| is_code(at)) {
        let opener =
            [('(', ')'), ('[', ']'), ('{', '}'), ('⟨', '⟩'), ('<', '>')].into_iter().find(|pair| pair.1 == letter);
        match opener {
            // A `<` that is still open here was a comparison.
            Some((opener, _))
                if let Some(depth) = open.iter().rposition(|&(_, letter)| letter == opener || letter != '<') =>
            {
                let (start, found) = open[depth];
                if found == opener && (opener != '<' || line[start..at].contains('|')) {
                    pairs.extend([(start, at), (at, start)]);
                    open.truncate(depth);
                }
            }
            None if "([{⟨<".contains(letter) => open.push((at, letter)),
            _ => {}
        }
    }
    let previous = line.floor_char_boundary(cursor.saturating_sub(1));
    [cursor, previous].into_iter().find_map(|at| pairs.iter().find(|pair| pair.0 == at)).map(|pair| pair.1)
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        if !self.colour || line.len() > COLOURED {
            return line.into();
        }
        let mut codes = vec![""; line.len()];
        for (highlight, range) in Session::highlights(line) {
            codes[range].fill(match highlight {
                Highlight::Comment => DIM,
                Highlight::String => "32",
                Highlight::Keyword => "35",
                Highlight::Numeral => "36",
                _ => "34",
            });
        }
        if !self.is_final.get()
            && let Some(at) = partner(line, cursor, |at| codes[at].is_empty())
        {
            codes[at..line.ceil_char_boundary(at + 1)].fill("1;4");
        }
        let mut start = 0;
        let painted = codes.chunk_by(|a, b| a == b).map(|run| {
            start += run.len();
            paint(&line[start - run.len()..start], run[0], !run[0].is_empty())
        });
        painted.collect::<String>().into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        paint(hint, DIM, self.colour).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_final.set(kind == CmdKind::ForcedRefresh);
        self.colour
    }
}
