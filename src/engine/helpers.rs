//! Putting several threads on one question. How they share out the work is in [`claim`](super::claim).

use super::Engine;
use super::idle_cores::IdleCores;
use crate::base::error::Result;
use crate::base::quota::cores;
use crate::base::restore::Restore;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::Scope;

pub(super) const THREAD_STACK: usize = 8 << 20;

type Question<'q, T> = dyn Fn(&Engine) -> Result<T> + Sync + 'q;

struct Help<'q, T> {
    question: &'q Question<'q, T>,
    cores: &'q IdleCores,
    dismissed: Arc<AtomicBool>,
}

impl<T> Help<'_, T> {
    /// Starts a thread that waits for an idle core. Once it has one, it starts the next such thread, and helps.
    fn recruit<'s>(&'s self, scope: &'s Scope<'s, '_>, last: &Engine) {
        // A helper that cannot be had costs only speed.
        let Some(helper) = last.fork(last.budget().for_helper(self.dismissed.clone()), last.rank + 1) else { return };
        let _ = std::thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, move || {
            if self.cores.take(&self.dismissed) {
                scopeguard::defer! { self.cores.add(1) }
                self.recruit(scope, &helper);
                helper.has_company.set(true);
                drop((self.question)(&helper));
            }
        });
    }
}

impl Engine {
    /// Runs `question`, and if that proves long, runs it on every idle core too.
    ///
    /// The threads share their tables, so all of them finish soon after one does. Only this thread's result is used.
    pub fn in_parallel<T>(&self, question: &Question<T>) -> Result<T> {
        let threads = Restore::setting(&self.threads, Some(1));
        let pool = scopeguard::guard(self.pool.take(), |pool| self.pool.set(pool));
        if threads.earlier == Some(1) && pool.is_none() {
            return question(self);
        }
        let solo_steps =
            self.params.solo_steps.saturating_mul(if pool.is_some() { self.params.pool_patience } else { 1 });
        if let Some(answer) = self.budget().run_slice(solo_steps, || question(self))? {
            return Ok(answer);
        }
        let others = IdleCores::default();
        others.add(threads.earlier.unwrap_or_else(cores) - 1);
        match self.with_helpers(pool.as_deref().unwrap_or(&others), question) {
            // Which of several mistakes the threads meet first depends on timing, so find it again alone.
            Err(error) if error.is_about_the_program() && error.stop().is_none() => question(self),
            result => result,
        }
    }

    fn with_helpers<T>(&self, cores: &IdleCores, question: &Question<T>) -> Result<T> {
        let help = Help { question, cores, dismissed: Arc::default() };
        std::thread::scope(|scope| {
            scopeguard::defer! {
                help.dismissed.store(true, Relaxed);
                cores.add(0);
            }
            help.recruit(scope, self);
            let _company = Restore::setting(&self.has_company, true);
            question(self)
        })
    }

    /// How many threads the present work may start.
    pub fn thread_count(&self) -> usize {
        self.threads.get().unwrap_or_else(cores)
    }

    /// Sets how many threads later work may use. `None` is one for each core.
    pub fn allow_threads(&self, threads: Option<usize>) {
        self.threads.set(threads);
    }

    /// Tells this engine from all others that share its tables.
    pub fn worker_id(&self) -> usize {
        self.worker.0.into()
    }
}
