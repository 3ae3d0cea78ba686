//! The engine: one thread's access to the values and to everything remembered about games.

use super::claim::Owner;
use super::shelves::Shelves;
use crate::base::budget::{Allowance, Budget, MAX_DEPTH};
use crate::base::error::Result;
use crate::base::gauge::give_back_free_memory;
use crate::base::restore::Restore;
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::value::Values;
use parking_lot::{Mutex, MutexGuard};
use std::any::Any;
use std::cell::Cell;
use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// Helpers turn back at this depth: a very deep game is a chain, on which they would only double the memory.
const MAX_HELPER_DEPTH: usize = MAX_DEPTH / 100;

/// How eagerly the engine turns to threads and searches, and how much it caches. No answer depends on it.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// The steps that a question runs alone before other threads are started to help.
    pub solo_steps: u64,
    /// The steps in the first turn of evaluation, before any search has had one.
    pub first_turn: u64,
    /// The most entries in any table that may forget.
    pub cache_limit: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Tuning { solo_steps: 1 << 17, first_turn: 1 << 12, cache_limit: 1 << 26 }
    }
}

/// A question that runs short of memory more often than this does not fit, and would find its sums again for ever.
const MAX_SHORTAGES: u32 = 16;

/// Remembered results that decide for themselves what to forget.
pub(crate) trait Lasting: Any + Send + Sync {
    /// See [`Relief`](crate::base::gauge::Relief).
    fn relieve(&self);
}

#[derive(Default)]
pub(super) struct Shared {
    shelves: Mutex<Shelves>,
    lasting: OnceLock<Arc<dyn Lasting>>,
    serial_numbers: AtomicU32,
}

pub(crate) struct Engine {
    pub values: Values,
    pub tuning: Tuning,
    pub(super) shared: Arc<Shared>,
    /// How many threads the next question may use; `None` stands for one on each core.
    pub(super) threads: Cell<Option<usize>>,
    pub(super) worker: Owner,
    /// How many moves deep the present work is.
    pub(super) depth: Cell<usize>,
    /// The budget's steps when the shelves last heard of them.
    pub(super) noted_steps: Cell<u64>,
}

impl Engine {
    pub fn new(threads: Option<usize>) -> Engine {
        Engine {
            values: Values::new(),
            tuning: Tuning::default(),
            shared: Arc::default(),
            threads: Cell::new(threads),
            worker: Owner::FIRST,
            depth: Cell::new(0),
            noted_steps: Cell::new(0),
        }
    }

    #[inline]
    pub fn budget(&self) -> &Budget {
        &self.values.budget
    }

    /// Starts on a statement or a question, under limits of its own.
    pub fn begin(&mut self, allowance: Allowance) {
        self.shelves().note_work(self.budget().steps() - self.noted_steps.take());
        let (shared, forget_sums) = (self.shared.clone(), self.values.relief());
        let relief = move || {
            shared.lasting.get().inspect(|lasting| lasting.relieve());
            if shared.shelves.lock().give_up() <= MAX_SHORTAGES {
                forget_sums();
            }
        };
        self.values.budget = Budget::new(Allowance { relief: Some(Arc::new(relief)), ..allowance });
    }

    fn shelves(&self) -> MutexGuard<'_, Shelves> {
        self.shared.shelves.lock()
    }

    /// The memory of type `M` that is filed under `key`. It starts out empty, and may again whenever nobody holds it.
    pub fn memory<K: Clone + Eq + Hash + Send + 'static, M: Default + Send + Sync + 'static>(&self, key: &K) -> Arc<M> {
        let (mut shelves, steps) = (self.shelves(), self.budget().steps());
        shelves.note_work(steps - self.noted_steps.replace(steps));
        shelves.fetch(key)
    }

    /// There is one such memory, and it is always of the same type.
    pub fn lasting<M: Lasting + Default>(&self) -> &M {
        let memory: &dyn Any = &**self.shared.lasting.get_or_init(|| Arc::new(M::default()));
        memory.downcast_ref().expect("it is always of one type")
    }

    /// Frees everything that can be computed again.
    pub fn forget(&self) {
        *self.shelves() = Shelves::default();
        self.values.forget();
        give_back_free_memory();
    }

    /// A number that this engine has never given before.
    pub fn serial_number(&self) -> Result<u32, Stop> {
        self.shared.serial_numbers.fetch_update(Relaxed, Relaxed, |last| last.checked_add(1)).or(Err(Stop::MemoryLimit))
    }

    /// Runs a step that is one move further into a game.
    #[inline]
    pub fn descend<T>(&self, step: impl FnOnce() -> Result<T>) -> Result<T> {
        let _depth = Restore::setting(&self.depth, self.depth.get());
        self.go_down()?;
        deeper(step)
    }

    #[inline]
    pub(super) fn go_down(&self) -> Result<(), Signal> {
        match self.depth.get() {
            MAX_DEPTH.. => Err(Stop::TooDeep.into()),
            MAX_HELPER_DEPTH.. if self.worker != Owner::FIRST => Err(Signal::Dismissed),
            depth => {
                self.depth.set(depth + 1);
                Ok(())
            }
        }
    }

    #[inline]
    pub(super) fn go_up(&self) {
        self.depth.update(|depth| depth - 1);
    }
}
