//! A second store of values, in which positions are solved, and which can be thrown away.
//!
//! Solving a position finds the values of countless followers, and mostly only its own is wanted. The main store is
//! [swept](super::reclaim) only when all work has paused. So the solver works in a *scratch* store, and only its answer is copied out.
//! No id from the scratch store leaves this file, and all the tables that hold such ids belong to its own engines. When memory
//! runs short, it is therefore safe to drop the store with those tables, and to begin a new one.

use super::context::{Engine, ScratchStore};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::restore::Restore;
use crate::base::table::Map;
use crate::value::{PackedValue, Value};
use parking_lot::Mutex;
use std::any::Any;
use std::sync::Arc;

/// An engine over the scratch store, with the values that it has copied each way.
struct Bench {
    engine: Engine,
    copied_in: Map<Value, Value>,
    copied_out: Map<Value, Value>,
}

/// One scratch store, with its engines that are not at work.
struct Store {
    /// The others are forked from this one.
    first: Engine,
    #[expect(clippy::vec_box, reason = "an engine is large, and is taken out for every question")]
    idle: Vec<Box<Bench>>,
    at_work: usize,
    /// Whether memory ran short while it was in use, so that the next question should begin a new one.
    is_spent: bool,
}

#[derive(Default)]
struct Scratch(Mutex<Option<Store>>);

impl Scratch {
    fn take_bench(&self) -> Option<Box<Bench>> {
        let mut store = self.0.lock();
        let _spent = store.take_if(|store| store.is_spent);
        let store = store.get_or_insert_with(|| {
            let first = Engine::for_scratch();
            Store { first, idle: Vec::new(), at_work: 0, is_spent: false }
        });
        let fresh = |engine| Box::new(Bench { engine, copied_in: Map::default(), copied_out: Map::default() });
        let bench = store.idle.pop().or_else(|| store.first.fork(Budget::default(), 0).map(fresh))?;
        store.at_work += 1;
        Some(bench)
    }

    fn give_back(&self, bench: Box<Bench>) {
        let mut store = self.0.lock();
        if let Some(store) = store.as_mut().filter(|store| Arc::ptr_eq(store.first.family(), bench.engine.family())) {
            store.at_work -= 1;
            store.idle.push(bench);
        }
    }
}

impl ScratchStore for Scratch {
    fn relieve(&self) {
        let mut store = self.0.lock();
        let _idle = store.take_if(|store| store.at_work == 0);
        if let Some(store) = store.as_mut() {
            store.is_spent = true;
            store.idle.clear();
            store.first.relief()();
        }
    }

    fn forget(&self) {
        let _old = self.0.lock().take();
    }

    /// Every store starts with 0 and star, which are not counted again.
    fn value_count(&self) -> usize {
        self.0.lock().as_ref().map_or(0, |store| store.first.values.count() - 2)
    }
}

impl Engine {
    /// Finds a value in the scratch store, on all threads if that proves long.
    pub fn value_in_scratch(&self, question: &(dyn Fn(&Engine) -> Result<PackedValue> + Sync)) -> Result<PackedValue> {
        if self.is_scratch() {
            return self.in_parallel(question);
        }
        self.at_bench(|Bench { engine, copied_out, .. }| {
            let found = self.lend_to(engine, |engine| engine.in_parallel(question))?;
            match found.id() {
                None => Ok(found),
                Some(value) => Ok(self.values.pack(self.values.copy_from(&engine.values, value, copied_out)?)),
            }
        })
    }

    /// The same for a question of yes or no, which gets a copy of `rest`.
    pub fn decide_in_scratch(
        &self,
        rest: Value,
        question: &(dyn Fn(&Engine, Value) -> Result<bool> + Sync),
    ) -> Result<bool> {
        if self.is_scratch() {
            return self.in_parallel(&|engine| question(engine, rest));
        }
        self.at_bench(|Bench { engine, copied_in, .. }| {
            self.lend_to(engine, |engine| {
                let rest = engine.values.copy_from(&self.values, rest, copied_in)?;
                engine.in_parallel(&|engine| question(engine, rest))
            })
        })
    }

    /// Runs some work that needs the solver's tables to stay within reach of this engine.
    pub fn without_scratch<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shunning = Restore::setting(&self.shuns_scratch, true);
        work()
    }

    fn at_bench<T>(&self, work: impl FnOnce(&mut Bench) -> Result<T>) -> Result<T> {
        let scratch: &dyn Any = &**self.shared.scratch.get_or_init(|| Box::new(Scratch::default()));
        let scratch: &Scratch = scratch.downcast_ref().expect("it is always of one type");
        let bench = scratch.take_bench().ok_or_else(|| Error::new("there are too many questions at once"))?;
        work(&mut scopeguard::guard(bench, |bench| scratch.give_back(bench)))
    }

    /// Has another engine do some of this one's work, under the same limits and with the same threads.
    fn lend_to<T>(&self, other: &mut Engine, work: impl FnOnce(&Engine) -> Result<T>) -> Result<T> {
        // An idle engine must not hold these limits, since their relief holds the scratch store.
        let idle_budget = std::mem::replace(&mut other.values.budget, self.budget().lent());
        other.noted_steps.set(self.budget().steps());
        (other.ledger, other.params, other.rank) = (self.ledger.clone(), self.params, self.rank);
        other.threads.set(self.threads.get());
        other.has_company.set(self.has_company.get());
        other.depth.set(self.depth.get());
        other.pool.swap(&self.pool);
        let other = scopeguard::guard(other, |other| {
            other.pool.swap(&self.pool);
            self.ledger.go_on_from(&other.ledger);
            other.note_work();
            self.budget().go_on_from(&std::mem::replace(&mut other.values.budget, idle_budget));
        });
        work(&other)
    }
}
