//! What is behind every door: the limits of its questions, and the engines that answer them.
//!
//! All the engines of a context share one store of values and one set of tables. So a calculator or a session, and
//! every game and value that comes from it, learn from each other's work. Each question borrows an engine of its own,
//! and so none waits for another.

use super::panics::{contained_for_library, forget, spoils_tables};
use super::settings::Settings;
use crate::base::budget::Allowance;
use crate::base::error::{Error, Result};
use crate::engine::{Engine, Standby};
use crate::lang::builtins;
use crate::lang::parcel::Parcel;
use crate::lang::runtime::Registry;
use parking_lot::Mutex;
use std::borrow::Borrow;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::thread::{self, ThreadId};

#[derive(Default)]
struct Engines {
    /// The one that the others are forked from. It is never lent, so it is always at hand.
    first: Option<Standby>,
    idle: Vec<Standby>,
    /// The threads that are in the middle of a question about forms.
    askers: Vec<ThreadId>,
    /// Whether only values are left. They hold no forms, so they can do with any store.
    is_released: bool,
}

/// Frees the store and the tables once nothing is left that holds a form.
struct Keeper(Arc<Mutex<Engines>>);

impl Drop for Keeper {
    fn drop(&mut self) {
        // The tables hold the user's rulesets, whose destructors must not run under the lock.
        let engines = std::mem::replace(&mut *self.0.lock(), Engines { is_released: true, ..Engines::default() });
        drop(engines);
    }
}

#[derive(Clone)]
struct Shared {
    allowance: Allowance,
    threads: Option<usize>,
    engines: Arc<Mutex<Engines>>,
    keeper: Option<Arc<Keeper>>,
}

/// After a panic, the tables are forgotten and the engine that met it is dropped.
impl RefUnwindSafe for Shared {}

/// The trait object hides the lock from Clippy, which would else warn of a mutable key wherever a user hashes a value.
#[derive(Clone)]
pub(crate) struct Context(Arc<dyn Borrow<Shared> + Send + Sync + RefUnwindSafe>);

impl Context {
    pub fn new(settings: &Settings) -> Context {
        let engines = Arc::<Mutex<Engines>>::default();
        let keeper = Some(Arc::new(Keeper(engines.clone())));
        Context(Arc::new(Shared { allowance: settings.allowance(), threads: settings.threads(), engines, keeper }))
    }

    fn shared(&self) -> &Shared {
        (*self.0).borrow()
    }

    /// The same engines under other limits.
    pub fn with_settings(&self, settings: &Settings) -> Context {
        let (allowance, threads) = (settings.allowance(), settings.threads());
        Context(Arc::new(Shared { allowance, threads, ..self.shared().clone() }))
    }

    /// The same context for a value, which may outlive its calculator or its session, and must not hold their memory.
    pub fn for_a_value(&self) -> Context {
        if self.shared().keeper.is_none() {
            return self.clone();
        }
        Context(Arc::new(Shared { keeper: None, ..self.shared().clone() }))
    }

    /// Whether a form of the one means the same in the other.
    pub fn shares_forms_with(&self, other: &Context) -> bool {
        Arc::ptr_eq(&self.shared().engines, &other.shared().engines)
    }

    /// An engine that is idle, or else a new one. About 2,000 can be in use at once.
    pub fn take_engine(&self) -> Option<Standby> {
        let Engines { first, idle, .. } = &mut *self.shared().engines.lock();
        idle.pop().or_else(|| first.get_or_insert_with(first_engine).sibling())
    }

    /// Runs `work` under limits of its own. A panic becomes an error.
    pub fn ask<T>(&self, work: impl FnOnce(&Engine) -> Result<T>) -> Result<T> {
        let Shared { allowance, threads, engines, .. } = self.shared();
        let mut engine = self.take_engine().ok_or_else(|| Error::new("there are too many questions at once"))?;
        engine.allow_threads(*threads);
        engine.begin(allowance.clone());
        let result = contained_for_library(|| {
            engine.budget().check()?;
            work(&engine)
        });
        if result.as_ref().is_err_and(spoils_tables) {
            forget(&engine);
            let Engines { first, idle, is_released, .. } = &mut *engines.lock();
            idle.clear();
            first.take_if(|_| *is_released);
        } else {
            engine.rest();
            engines.lock().idle.push(engine);
        }
        result
    }

    /// The same for a question about forms, which may run the user's rules and lock their tables. So it is refused
    /// inside another such question, where it could wait for its own thread, or ask itself again without end.
    pub fn ask_about_forms<T>(&self, work: impl FnOnce(&Engine) -> Result<T>) -> Result<T> {
        let (engines, asker) = (&self.shared().engines, thread::current().id());
        if engines.lock().askers.contains(&asker) {
            return Err(Error::new("this calculator is busy with the question that led here")
                .help("inside a ruleset or an observer, use a `GameValue` or another calculator"));
        }
        engines.lock().askers.push(asker);
        scopeguard::defer!(engines.lock().askers.retain(|&other| other != asker));
        self.ask(work)
    }
}

fn first_engine() -> Standby {
    let engine = Engine::new(None);
    Registry::of(&engine)
        .provide(builtins::named, |engine, object| Parcel::of(engine, object)?.digest(engine.budget()));
    Standby::new(engine)
}
