//! What a typed statement has changed, which its footprint and the transcript record even if it then fails.

use super::state::{Footprint, Session};
use crate::api::objects::Packed;
use crate::engine::Engine;
use crate::lang::builtins::evaluate;
use crate::lang::object::Object;
use std::collections::BTreeSet;
use std::time::Duration;

/// Stands among the names of variables for the state of the generator of random numbers.
const RANDOM: &str = "random";
/// A transcript has the values that a failed statement left, if they can be written in this time and these bytes each.
const SPELLING: Duration = Duration::from_millis(200);
const LONGEST_SPELLING: usize = 1 << 16;

/// How things stood before a statement.
pub(super) struct Mark {
    versions: Vec<u64>,
    pub seed: u64,
}

/// Text that reads back as this very object, which that of a function or a long list does not.
fn spelling(engine: &Engine, object: &Object) -> Option<String> {
    let text = object.written(engine, LONGEST_SPELLING).ok()?;
    let packed = |object: &Object| Packed::of(engine, object).ok().map(|packed| packed.text);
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
}
