//! The engine: one thread's access to the values and to everything remembered about games.

use crate::base::budget::{Budget, MAX_DEPTH};
use crate::base::error::Result;
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::base::table::Map;
use crate::value::{Value, Values};
use parking_lot::Mutex;
use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Positions that a walk expands alone before other threads are started to help.
const SOLO_POSITIONS: usize = 1500;
const HELPER_STACK: usize = 8 << 20;

/// What to do about a position that another thread is working on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnBusy {
    /// Leave it for later.
    Defer,
    /// Go in and take the followers that nobody has claimed.
    Join,
}

pub(crate) struct Engine {
    pub values: Values,
    /// For each pair of types, a `Map<Key, Arc<Memory>>`.
    memories: Arc<Mutex<Map<TypeId, Box<dyn Any + Send>>>>,
    /// How many threads the next walk may use; `None` stands for one on each core.
    threads: Cell<Option<usize>>,
    worker_id: u32,
    has_helpers: Cell<bool>,
    /// The positions that may still be expanded: see [`Self::rationed`].
    ration: Cell<usize>,
    depth: Cell<usize>,
    pub small_nimbers: RefCell<Vec<Value>>,
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Engine {
    pub fn new(threads: Option<usize>) -> Engine {
        Engine::for_worker(0, Values::new(), Arc::default(), threads)
    }

    fn for_worker(
        worker_id: u32,
        values: Values,
        memories: Arc<Mutex<Map<TypeId, Box<dyn Any + Send>>>>,
        threads: Option<usize>,
    ) -> Engine {
        Engine {
            values,
            memories,
            threads: Cell::new(threads),
            worker_id,
            has_helpers: Cell::new(false),
            ration: Cell::new(usize::MAX),
            depth: Cell::new(0),
            small_nimbers: RefCell::default(),
        }
    }

    #[inline]
    pub fn budget(&self) -> &Budget {
        &self.values.budget
    }

    /// The memory of type `M` that is filed under `key`, which starts out empty.
    pub fn memory<K: Clone + Eq + Hash + Send + 'static, M: Default + Send + Sync + 'static>(&self, key: &K) -> Arc<M> {
        let mut memories = self.memories.lock();
        let shelf = memories.entry(TypeId::of::<(K, M)>()).or_insert_with(|| Box::new(Map::<K, Arc<M>>::default()));
        let shelf: &mut Map<K, Arc<M>> = shelf.downcast_mut().expect("filed under its own type");
        match shelf.get(key) {
            Some(memory) => memory.clone(),
            None => shelf.entry(key.clone()).or_default().clone(),
        }
    }

    /// Frees everything that can be computed again.
    pub fn forget(&self) {
        self.memories.lock().clear();
        self.values.forget();
    }

    /// Runs a step that is one move further into a game.
    #[inline]
    pub fn descend<T>(&self, step: impl FnOnce() -> Result<T>) -> Result<T> {
        self.go_down(1)?;
        let result = deeper(step);
        self.go_up(1);
        result
    }

    #[inline]
    pub fn go_down(&self, moves: usize) -> Result<(), Signal> {
        // Helpers turn back early: a very deep game is a chain, on which they would only double the memory.
        let limit = if self.worker_id == 0 { MAX_DEPTH } else { MAX_DEPTH / 100 };
        if self.depth.get() + moves > limit {
            return Err(if self.worker_id == 0 { Stop::TooDeep.into() } else { Signal::Dismissed });
        }
        self.depth.update(|depth| depth + moves);
        Ok(())
    }

    #[inline]
    pub fn go_up(&self, moves: usize) {
        self.depth.update(|depth| depth - moves);
    }

    /// Accounts for a position whose moves are about to be generated.
    /// When the ration is used up this fails like an interrupt, which [`Self::rationed`] catches.
    #[inline]
    pub fn expanding(&self) -> Result<(), Signal> {
        let left = self.ration.get().checked_sub(1).ok_or(Signal::TurnOver)?;
        self.ration.set(left);
        self.budget().visit()
    }

    /// Runs `work`, but gives it up if it would expand more than this many positions.
    pub fn rationed<T>(&self, positions: usize, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let spare = self.ration.get().saturating_sub(positions);
        self.ration.update(|ration| ration - spare);
        let result = work();
        let is_used_up = self.ration.get() == 0 && spare > 0;
        self.ration.update(|ration| ration + spare);
        match result {
            Err(error) if is_used_up && error.is(Signal::TurnOver) => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs `walk`, and if that proves long, runs it on every thread at once.
    ///
    /// The threads share their tables and steal from each other whatever positions are unclaimed, so all of them
    /// finish as soon as one does. Only this thread's result is used, which keeps the answer the same on every run.
    pub fn in_parallel<T>(&self, walk: impl Fn(&Engine) -> Result<T> + Sync) -> Result<T> {
        let threads = self.threads.replace(Some(1));
        if threads == Some(1) {
            return walk(self);
        }
        let result = self.rationed(SOLO_POSITIONS, || walk(self)).transpose().unwrap_or_else(|| {
            // Which mistake a team meets first depends on timing, so find it again alone.
            self.run_on(threads.unwrap_or_else(cores), &walk).or_else(|error| {
                if error.stop().is_some() || !error.is_about_the_program() { Err(error) } else { walk(self) }
            })
        });
        self.threads.set(threads);
        result
    }

    fn run_on<T>(&self, threads: usize, walk: &(impl Fn(&Engine) -> Result<T> + Sync)) -> Result<T> {
        let dismissed = Arc::new(AtomicBool::new(false));
        std::thread::scope(|scope| {
            for worker_id in 1..threads as u32 {
                let values = self.values.fork(self.budget().for_helper(dismissed.clone()));
                let helper = Engine::for_worker(worker_id, values, self.memories.clone(), Some(1));
                // A thread that the system refuses costs only speed.
                let _ = std::thread::Builder::new()
                    .stack_size(HELPER_STACK)
                    .spawn_scoped(scope, move || drop(walk(&helper)));
            }
            self.has_helpers.set(threads > 1);
            let result = walk(self);
            self.has_helpers.set(false);
            dismissed.store(true, Relaxed);
            result
        })
    }

    /// How many threads the present work may use.
    pub fn thread_count(&self) -> usize {
        self.threads.get().unwrap_or_else(cores)
    }

    /// Whether other threads are at work on the same question.
    pub fn is_in_parallel(&self) -> bool {
        self.worker_id > 0 || self.has_helpers.get()
    }

    /// 0 on the thread that was asked the question, and from 1 up on its helpers.
    #[inline]
    pub fn worker_id(&self) -> usize {
        self.worker_id as usize
    }
}
