//! Carries what a stopped statement had assigned into another session, as when a page starts a new worker.

use crate::api::objects::Packed;
use crate::api::session::state::Session;
use crate::base::error::{Error, Result};
use crate::lang::object::{Entries, Key, Object};
use std::time::Duration;

impl Session {
    /// What the last statement that was [entered](Self::enter) had changed before it failed, if it did and had.
    ///
    /// A statement that was interrupted cannot be repeated exactly. [`Self::restore_leftovers`] has the same effect.
    pub fn take_leftovers(&mut self, time: Duration) -> Result<Option<Packed>> {
        let Some(names) = self.leftovers.take() else { return Ok(None) };
        self.briefly(time, |Session { engine, globals, random, .. }| {
            let is_left = |(name, _): &(&str, &Object)| names.iter().any(|left| left == name);
            let variables = globals.defined().filter(is_left).map(|(name, value)| (Key(name.into()), value.clone()));
            let both = vec![variables.collect::<Entries>().into(), Object::Int(random.get_seed() as i64)];
            Packed::of(engine, &globals.export(engine, both.into())?).map(Some)
        })
    }

    /// Gives the variables the values that an interrupted statement had left in them, in this session or another.
    pub fn restore_leftovers(&mut self, leftovers: &Packed) -> Result<()> {
        self.guarded(|session| {
            let both = leftovers.open(&session.engine)?.to_list(&session.engine)?;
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
}
