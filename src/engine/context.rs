//! The engine: one thread's access to the values and to everything remembered about games.

use super::claim::Owner;
use crate::base::budget::{Budget, MAX_DEPTH};
use crate::base::error::Result;
use crate::base::restore::Restore;
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::base::table::Map;
use crate::value::Values;
use parking_lot::Mutex;
use std::any::{Any, TypeId};
use std::cell::Cell;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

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

#[derive(Default)]
pub(super) struct Shared {
    /// For each pair of types, a `Map<Key, Arc<Memory>>`.
    memories: Mutex<Map<TypeId, Box<dyn Any + Send>>>,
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
        }
    }

    #[inline]
    pub fn budget(&self) -> &Budget {
        &self.values.budget
    }

    /// The memory of type `M` that is filed under `key`, which starts out empty.
    pub fn memory<K: Clone + Eq + Hash + Send + 'static, M: Default + Send + Sync + 'static>(&self, key: &K) -> Arc<M> {
        let mut memories = self.shared.memories.lock();
        let shelf = memories.entry(TypeId::of::<(K, M)>()).or_insert_with(|| Box::new(Map::<K, Arc<M>>::default()));
        let shelf: &mut Map<K, Arc<M>> = shelf.downcast_mut().expect("filed under its own type");
        match shelf.get(key) {
            Some(memory) => memory.clone(),
            None => shelf.entry(key.clone()).or_default().clone(),
        }
    }

    /// Frees everything that can be computed again.
    pub fn forget(&self) {
        self.shared.memories.lock().clear();
        self.values.forget();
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
