//! The engines on which values are worked with.

use super::panics::{contained_for_library, spoils_tables};
use super::session::Settings;
use crate::base::budget::Allowance;
use crate::base::error::Result;
use crate::engine::Engine;
use parking_lot::Mutex;
use std::borrow::Borrow;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// Lends each question an engine that is idle, or else a new one. So no question waits for another, not even for the
/// one whose ruleset or console asked it.
///
/// The trait object hides the lock from Clippy, which would else warn of a mutable key wherever a user hashes a value.
#[derive(Clone)]
pub(super) struct EnginePool(Arc<dyn Borrow<Engines> + Send + Sync + RefUnwindSafe>);

struct Engines {
    allowance: Allowance,
    threads: Option<usize>,
    idle: Mutex<Vec<Engine>>,
}

/// An engine that met a panic never comes back to the pool.
impl RefUnwindSafe for Engines {}

impl EnginePool {
    pub fn new(settings: &Settings) -> EnginePool {
        let (allowance, threads) = (settings.allowance(), settings.threads.map(usize::from));
        EnginePool(Arc::new(Engines { allowance, threads, idle: Mutex::default() }))
    }

    fn engines(&self) -> &Engines {
        (*self.0).borrow()
    }

    /// The limits for each question.
    pub fn allowance(&self) -> Allowance {
        self.engines().allowance.clone()
    }

    /// Runs `work` under limits of its own. Its result must hold no form, since the next engine may be another.
    pub fn run<T>(&self, work: impl FnOnce(&Engine) -> Result<T>) -> Result<T> {
        let idle = self.engines().idle.lock().pop();
        let mut engine = idle.unwrap_or_else(|| Engine::new(self.engines().threads));
        engine.begin(self.allowance());
        let result = contained_for_library(|| {
            engine.budget().check()?;
            work(&engine)
        });
        if !result.as_ref().is_err_and(spoils_tables) {
            self.engines().idle.lock().push(engine);
        }
        result
    }
}
