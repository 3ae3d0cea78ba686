//! What a front end needs to carry a session's work elsewhere: to a new process after a crash, or into a sandbox.

use super::{Packed, Session, objects};
use crate::api::panics::contained;
use crate::base::budget::Allowance;
use crate::base::error::{Error, Result, Source};
use crate::base::stack::sparingly;
use crate::engine::Engine;
use crate::lang::builtins::evaluate;
use crate::lang::compile::compile;
use crate::lang::object::{Entries, Key, Object};
use crate::lang::runtime::Machine;
use crate::lang::syntax::tree::StatementKind;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

/// Stands among the names of variables for the state of the generator of random numbers.
const RANDOM: &str = "random";
/// The parser's depth is not guarded on every platform, so a longer or deeper expression is not packed.
const LONGEST: usize = 500;
const DEEPEST: usize = 24;
/// A transcript has the values that a failed statement left, if they can be written in this time and these bytes each.
const SPELLING: Duration = Duration::from_millis(200);
const LONGEST_SPELLING: usize = 1 << 16;

/// The variables that some inputs have mentioned, and those that they have changed. `random` counts as one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Footprint {
    /// Every global name in their text, and in what they imported.
    pub used: BTreeSet<String>,
    /// Those that were given a value.
    pub set: BTreeSet<String>,
}

/// How things stood before a statement.
pub(super) struct Mark {
    versions: Vec<u64>,
    pub seed: u64,
}

fn is_shallow(text: &str) -> bool {
    let step = |depth: &mut isize, letter: char| {
        *depth += isize::from("([{⟨".contains(letter)) - isize::from(")]}⟩".contains(letter));
        Some(*depth)
    };
    text.len() <= LONGEST && text.chars().scan(0, step).all(|depth| depth <= DEEPEST as isize)
}

/// Text that reads back as this very object, which that of a function or a long list does not.
fn spelling(engine: &Engine, object: &Object) -> Option<String> {
    let text = object.written(engine, LONGEST_SPELLING).ok()?;
    let packed = |object: &Object| objects::pack(engine, object).ok().map(|packed| packed.text);
    let wanted = packed(object)?;
    let reads_back = |text: &String| evaluate(engine, text).is_ok_and(|read| packed(&read).as_ref() == Some(&wanted));
    [text.clone(), format!("canonical({text})")].into_iter().find(reads_back)
}

impl Session {
    pub(super) fn mark(&self) -> Mark {
        Mark { versions: self.globals.versions(), seed: self.random.get_seed() }
    }

    /// Notes what a typed statement has changed, and says whether that is any variable.
    pub(super) fn note_changes(&mut self, mark: &Mark, has_failed: bool) -> bool {
        let changed = Vec::from_iter(self.globals.changed_since(&mark.versions).map(String::from));
        let (has_changed, has_drawn) = (!changed.is_empty(), mark.seed != self.random.get_seed());
        if has_drawn {
            self.footprint.used.insert(RANDOM.into());
            self.footprint.set.insert(RANDOM.into());
        }
        self.footprint.set.extend(changed.iter().cloned());
        self.leftovers = (has_failed && (has_changed || has_drawn)).then_some(changed);
        has_changed
    }

    /// Puts a failed statement in the transcript, with what it has assigned since the mark if that can be written down.
    pub(super) fn record_failure(&mut self, input: &str, mark: &Mark) {
        let assignments = self.briefly(SPELLING, |Session { engine, globals, .. }| {
            let changed = BTreeSet::from_iter(globals.changed_since(&mark.versions));
            let assignment = |(name, value)| Some(format!("\n{name} = {}", spelling(engine, value)?));
            Ok(globals.defined().filter(|(name, _)| changed.contains(name)).map(assignment).collect())
        });
        self.transcript.record_failure(input, assignments.unwrap_or_default());
    }

    /// The footprint of all that has been [entered](Self::enter) since the last call.
    pub fn take_footprint(&mut self) -> Footprint {
        std::mem::take(&mut self.footprint)
    }

    /// What the last statement that was [entered](Self::enter) had changed before it failed, if it did and had.
    ///
    /// A statement that was interrupted cannot be repeated exactly. [`Self::restore_leftovers`] has the same effect.
    pub fn take_leftovers(&mut self, time: Duration) -> Result<Option<Packed>> {
        let Some(names) = self.leftovers.take() else { return Ok(None) };
        self.briefly(time, |Session { engine, globals, random, .. }| {
            let is_left = |(name, _): &(&str, &Object)| names.iter().any(|left| left == name);
            let variables = globals.defined().filter(is_left).map(|(name, value)| (Key(name.into()), value.clone()));
            let both = vec![variables.collect::<Entries>().into(), Object::Int(random.get_seed() as i64)];
            objects::pack(engine, &globals.export(engine, both.into())?).map(Some)
        })
    }

    /// Gives the variables the values that an interrupted statement had left in them, in this session or another.
    pub fn restore_leftovers(&mut self, leftovers: &Packed) -> Result<()> {
        self.guarded(|session| {
            let both = objects::unpack(&session.engine, leftovers)?.to_list(&session.engine)?;
            let [Object::Map(variables), Object::Int(seed)] = &both[..] else {
                return Err(Error::new("these are not the leftovers of a statement"));
            };
            let mark = session.mark();
            for (name, value) in variables.iter() {
                session.globals.set(name.object().to_text()?, value.clone());
            }
            session.random.seed(*seed as u64);
            if session.note_changes(&mark, false) {
                session.record_failure("(a statement that was stopped)", &mark);
            }
            Ok(())
        })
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
            objects::pack(engine, &globals.export(engine, function)?).map(Some)
        });
        packed.unwrap_or_default()
    }

    /// Like [`Self::preview`], for what [`Self::pack_expression`] gave.
    pub fn preview_packed(&mut self, packed: &Packed, time: Duration, length: usize) -> Option<String> {
        self.preview_of(time, length, |session| {
            Machine::new(&session.engine, None).apply(&objects::unpack(&session.engine, packed).ok()?, &[]).ok()
        })
    }

    /// Does work that the user did not ask for, with little time and little stack.
    fn briefly<T>(&mut self, time: Duration, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        // The interrupt that ended the user's work may still stand.
        let (time, interrupt) = (Some(time), Default::default());
        self.engine.begin(Allowance { time, interrupt, observer: None, ..self.settings.allowance() });
        contained(|| sparingly(|| work(self)))
    }
}
