//! The engine: one thread's access to the values and to everything remembered about games.

use super::activity::Activity;
use super::caches::CacheRegistry;
use super::claim::{Marks, Owner};
use super::idle_cores::IdleCores;
use super::ledger::{Ledger, MethodCosts};
use super::params::Params;
use crate::base::budget::{Allowance, Budget, MAX_DEPTH};
use crate::base::error::Result;
use crate::base::gauge::{Meter, give_back_free_memory};
use crate::base::restore::Restore;
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::value::Values;
use parking_lot::{Mutex, MutexGuard};
use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::Hash;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock};

/// Remembered results that decide for themselves what to forget.
pub(crate) trait Lasting: Any + Send + Sync {
    /// See [`Relief`](crate::base::gauge::Relief).
    fn relieve(&self);

    /// Forgets every value that it keeps without a hold.
    fn forget_values(&self);
}

/// The [second store](super::scratch) of a family of engines.
pub(super) trait ScratchStore: Any + Send + Sync {
    /// Frees what the questions at work can do without. If there are none, that is everything.
    fn relieve(&self);

    /// Questions that are at work keep the old store until they end.
    fn forget(&self);

    fn value_count(&self) -> usize;
}

#[derive(Default)]
pub(super) struct Shared {
    caches: Mutex<CacheRegistry>,
    pub(super) lasting: OnceLock<Arc<dyn Lasting>>,
    pub(super) activity: Activity,
    serial_numbers: AtomicU32,
    marks: LazyLock<Marks>,
    /// The marks of the engines that have been forked.
    owners: Mutex<BTreeSet<u16>>,
    /// Whatever holds a value of these engines may hold this too, to be told from another family's.
    family: Arc<()>,
    pub(super) scratch: OnceLock<Box<dyn ScratchStore>>,
    /// Whether these engines work in the scratch store of others.
    is_scratch: bool,
}

pub(crate) struct Engine {
    pub values: Values,
    pub params: Params,
    pub(super) shared: Arc<Shared>,
    pub(super) ledger: Ledger,
    /// How many threads the next question may use; `None` stands for one on each core.
    pub(super) threads: Cell<Option<usize>>,
    /// In a pool, where the next question may find help.
    pub(super) pool: Cell<Option<Arc<IdleCores>>>,
    pub(super) worker: Owner,
    /// 0 if it was asked the question, and from 1 up on the helpers.
    pub(super) rank: usize,
    /// Whether other threads may be at work on its question.
    pub(super) has_company: Cell<bool>,
    /// Whether it solves positions in the main store, because their tables are still to be read.
    pub(super) shuns_scratch: Cell<bool>,
    /// How many moves deep the present work is.
    pub(super) depth: Cell<usize>,
    /// The budget's steps when the registry of caches last heard of them.
    pub(super) noted_steps: Cell<u64>,
    /// The steps in earlier statements since the memory was last read between two of them.
    unread_steps: u64,
    /// The bytes of new values that were too few for a sweep, when one was last considered.
    pub(super) least_growth: Cell<usize>,
}

impl Engine {
    pub fn new(threads: Option<usize>) -> Engine {
        let engine = Engine::over(Values::new(), Arc::default());
        engine.threads.set(threads);
        engine
    }

    pub(super) fn for_scratch() -> Engine {
        Engine::over(Values::new(), Arc::new(Shared { is_scratch: true, ..Shared::default() }))
    }

    fn over(values: Values, shared: Arc<Shared>) -> Engine {
        shared.activity.wake();
        Engine {
            values,
            params: Params::DEFAULT,
            shared,
            ledger: Ledger::default(),
            threads: Cell::new(Some(1)),
            pool: Cell::new(None),
            worker: Owner::FIRST,
            rank: 0,
            has_company: Cell::new(false),
            shuns_scratch: Cell::new(false),
            depth: Cell::new(0),
            noted_steps: Cell::new(0),
            unread_steps: 0,
            least_growth: Cell::new(0),
        }
    }

    /// Whether positions are solved in this engine's own store.
    pub(super) fn is_scratch(&self) -> bool {
        self.shared.is_scratch || self.shuns_scratch.get()
    }

    /// How many values exist, with those that the solver has met on its way.
    pub fn value_count(&self) -> usize {
        self.values.count() + self.shared.scratch.get().map_or(0, |scratch| scratch.value_count())
    }

    /// An engine for another thread, over the same values and tables. `None` if two thousand share them already.
    pub fn fork(&self, budget: Budget, rank: usize) -> Option<Engine> {
        let mut owners = self.shared.owners.lock();
        let worker = (Owner::FIRST.0 + 1..1 << Owner::BITS).find(|&mark| owners.insert(mark))?;
        let mut fork = Engine::over(self.values.fork(budget, rank % 2 == 1), self.shared.clone());
        (fork.params, fork.ledger, fork.worker, fork.rank) = (self.params, self.ledger.fork(), Owner(worker), rank);
        fork.least_growth = self.least_growth.clone();
        Some(fork)
    }

    /// Whether this only helps with a question that another thread was asked.
    pub fn is_helper(&self) -> bool {
        self.rank > 0
    }

    pub(super) fn marks(&self) -> &Marks {
        &self.shared.marks
    }

    pub fn family(&self) -> &Arc<()> {
        &self.shared.family
    }

    #[inline]
    pub fn budget(&self) -> &Budget {
        &self.values.budget
    }

    /// Starts on a statement or a question, under limits of its own. This is a [safe point](Self::safe_point).
    pub fn begin(&mut self, allowance: Allowance) {
        let given_back = self.values.given_back();
        let meter = allowance.meter.map(|meter| Arc::new(move || meter().saturating_sub(given_back())) as Meter);
        self.unread_steps = self.unread_steps.saturating_add(self.budget().steps());
        self.go_on_with(Budget::new(Allowance { relief: Some(Arc::new(self.relief())), meter, ..allowance }));
        if self.unread_steps >= self.params.steps_per_reading {
            self.unread_steps = 0;
            self.budget().relieve_if_crowded();
        }
        self.safe_point();
    }

    /// Something that any thread can run to free what can be found again.
    pub(super) fn relief(&self) -> impl Fn() + Send + Sync + use<> {
        let (shared, forget_sums) = (self.shared.clone(), self.values.relief());
        let most_shortages = self.params.most_shortages;
        move || {
            shared.activity.note_shortage();
            shared.lasting.get().inspect(|lasting| lasting.relieve());
            shared.scratch.get().inspect(|scratch| scratch.relieve());
            if shared.caches.lock().give_up() <= most_shortages {
                forget_sums();
            }
        }
    }

    /// Tells the registry of caches of the steps since it last heard.
    pub(super) fn note_work(&self) {
        let steps = self.budget().steps();
        self.caches().note_work(steps - self.noted_steps.replace(steps));
    }

    /// Starts on a part of some larger work, under the limits of that.
    pub fn go_on_with(&mut self, budget: Budget) {
        self.note_work();
        self.noted_steps.set(0);
        self.values.budget = budget;
        self.ledger = Ledger::default();
    }

    /// What each method has done since the statement began.
    pub fn method_costs(&self) -> MethodCosts {
        self.ledger.costs()
    }

    fn caches(&self) -> MutexGuard<'_, CacheRegistry> {
        self.shared.caches.lock()
    }

    /// The memory of type `M` that is filed under `key`. It starts out empty, and may again whenever nobody holds it.
    pub fn memory<K: Clone + Eq + Hash + Send + 'static, M: Default + Send + Sync + 'static>(&self, key: &K) -> Arc<M> {
        self.note_work();
        self.caches().fetch(key, &self.params)
    }

    /// There is one such memory, and it is always of the same type.
    pub fn lasting<M: Lasting + Default>(&self) -> &M {
        let memory: &dyn Any = &**self.shared.lasting.get_or_init(|| Arc::new(M::default()));
        memory.downcast_ref().expect("it is always of one type")
    }

    /// Frees everything that can be computed again.
    pub fn forget(&self) {
        *self.caches() = CacheRegistry::default();
        self.shared.scratch.get().inspect(|scratch| scratch.forget());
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
            depth if self.is_helper() && depth >= self.params.most_helper_depth => Err(Signal::Dismissed),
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

impl Drop for Engine {
    fn drop(&mut self) {
        self.shared.owners.lock().remove(&self.worker.0);
        self.shared.activity.rest();
    }
}
