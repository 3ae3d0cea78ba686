//! The start of a result, shown while its expression is still being typed.

use crate::api::objects::Packed;
use crate::api::session::state::Session;
use crate::base::budget::Allowance;
use crate::base::error::{Error, Source};
use crate::lang::compile::compile;
use crate::lang::object::Object;
use crate::lang::runtime::Machine;
use crate::lang::syntax::tree::StatementKind;
use std::sync::Arc;
use std::time::Duration;

/// A longer input gets no preview.
const PREVIEWED: usize = 2000;
/// The parser's depth is not guarded on every platform, so a longer or deeper expression is not packed.
const LONGEST: usize = 500;
const DEEPEST: usize = 24;

fn is_shallow(text: &str) -> bool {
    let step = |depth: &mut isize, letter: char| {
        *depth += isize::from("([{⟨".contains(letter)) - isize::from(")]}⟩".contains(letter));
        Some(*depth)
    };
    text.len() <= LONGEST && text.chars().scan(0, step).all(|depth| depth <= DEEPEST as isize)
}

impl Session {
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

    fn preview_of(
        &mut self,
        time: Duration,
        length: usize,
        result: impl FnOnce(&mut Session) -> Option<Object>,
    ) -> Option<String> {
        self.engine.allow_threads(self.settings.threads());
        self.engine.begin(Allowance { time: Some(time), observer: None, ..self.settings.allowance() });
        // If the text is then entered, a bug will be met again and reported.
        self.recovering(|session| Ok(result(session).and_then(|result| session.in_brief(&result, length)))).ok()?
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

    /// One expression with all the variables that it can reach, for [`Self::preview_packed`] in another session.
    ///
    /// It runs none of the user's code, so nothing in the expression can harm this session.
    pub fn pack_expression(&mut self, text: &str, time: Duration) -> Option<Packed> {
        let packed = self.briefly(time, |session| {
            let parse = |text: &str| {
                let source = Arc::new(Source::new("input", text));
                session.parse(&source).map(|statements| (source, statements))
            };
            let is_expression = |text| {
                Ok::<_, Error>(matches!(&parse(text)?.1[..], [only] if matches!(only.kind, StatementKind::Expr(_))))
            };
            if !is_shallow(text) || !is_expression(text)? {
                return Ok(None);
            }
            let (source, statements) = parse(&format!("() -> ({}\n)", text.trim_end_matches([';', ' ', '\n'])))?;
            let [function] = &statements[..] else { return Ok(None) };
            let Session { engine, globals, .. } = session;
            let closure = compile(engine, globals, &source, function)?;
            let function = Machine::new(engine, None).run(globals, &closure)?;
            Packed::of(engine, &globals.export(engine, function)?).map(Some)
        });
        packed.unwrap_or_default()
    }

    /// Like [`Self::preview`], for what [`Self::pack_expression`] gave.
    pub fn preview_packed(&mut self, packed: &Packed, time: Duration, length: usize) -> Option<String> {
        self.preview_of(time, length, |session| {
            Machine::new(&session.engine, None).apply(&packed.open(&session.engine).ok()?, &[]).ok()
        })
    }
}
