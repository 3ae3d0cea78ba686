//! When values are reclaimed: `value/reclaim.rs` says how.
//!
//! Code in the middle of a question has bare ids in its variables, and so have the tables. So a sweep takes place only at a
//! *safe point*, where a thread has no question open, and only if every other engine of its family is at rest. The tables
//! are forgotten first. That costs little, since a sweep waits until memory is short, when they would soon go anyway.

use super::Engine;
use crate::base::budget::Budget;
use crate::base::gauge::give_back_free_memory;
use std::cell::Cell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::Relaxed;

impl Engine {
    /// Whether a safe point would have anything to consider.
    #[inline]
    pub fn wants_safe_point(&self) -> bool {
        let is_short = || self.shared.activity.has_run_short.load(Relaxed) || self.budget().is_short_of_memory();
        (is_short() || self.params.reclaimed_share == 0.0) && self.values.growth() > self.least_growth.get()
    }

    /// Reclaims values if that is due. Neither the caller nor anything that waits for it may have a value that is not held.
    #[inline]
    pub fn safe_point(&self) {
        if self.wants_safe_point() {
            self.consider_sweep();
        }
    }

    #[cold]
    fn consider_sweep(&self) {
        let activity = &self.shared.activity;
        activity.has_run_short.store(false, Relaxed);
        self.least_growth.set((self.budget().memory_in_use() as f64 * self.params.reclaimed_share) as usize);
        if self.values.growth() <= self.least_growth.get() {
            return;
        }
        // Whatever comes of this, the next try waits for as many new values.
        self.values.restart_growth();
        let before = *activity.counts.lock();
        if before.awake > 1 {
            return;
        }
        // The tables hold users' rulesets, whose destructors must not run under the lock.
        self.shared.lasting.get().inspect(|lasting| lasting.forget_values());
        self.forget();
        let mut counts = activity.counts.lock();
        // An engine that has been awake meanwhile may have begun to fill the tables again.
        if *counts == before {
            self.values.sweep();
            counts.sweeps += 1;
            give_back_free_memory();
        }
    }
}

/// An engine that is kept between questions. While it is at rest, others may reclaim values. Any use wakes it.
pub(crate) struct Standby {
    engine: Engine,
    /// While it is at rest, the number of sweeps before that.
    rest: Cell<Option<u64>>,
}

impl Standby {
    pub fn new(engine: Engine) -> Standby {
        let mut standby = Standby { engine, rest: Cell::new(None) };
        standby.rest();
        standby
    }

    /// See [`Engine::fork`].
    pub fn sibling(&self) -> Option<Standby> {
        self.visit(|engine| engine.fork(Budget::default(), 0)).map(Standby::new)
    }

    /// The caller may keep no value that is not held.
    pub fn rest(&mut self) {
        self.go_to_rest();
    }

    /// Does some work, and then leaves the engine at rest if it was so before.
    pub fn visit<T>(&self, work: impl FnOnce(&Engine) -> T) -> T {
        let was_at_rest = self.rest.get().is_some();
        let result = work(self);
        if was_at_rest {
            self.go_to_rest();
        }
        result
    }

    fn go_to_rest(&self) {
        self.rest.set(self.rest.get().or_else(|| Some(self.engine.shared.activity.rest())));
    }

    #[inline]
    fn wake(&self) {
        if self.rest.take().is_some_and(|sweeps| self.engine.shared.activity.wake() != sweeps) {
            self.engine.values.catch_up();
        }
    }
}

impl Deref for Standby {
    type Target = Engine;

    fn deref(&self) -> &Engine {
        self.wake();
        &self.engine
    }
}

impl DerefMut for Standby {
    fn deref_mut(&mut self) -> &mut Engine {
        self.wake();
        &mut self.engine
    }
}

impl Drop for Standby {
    /// An engine counts as awake until it is dropped.
    fn drop(&mut self) {
        self.wake();
    }
}
