//! Putting several threads on one question. How they share out the work is in [`claim`](super::claim).

use super::Engine;
use super::claim::Owner;
use crate::base::error::Result;
use crate::base::restore::Restore;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const HELPER_STACK: usize = 8 << 20;
const MAX_THREADS: usize = 1 << (Owner::BITS - 1);

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Engine {
    /// Runs `question`, and if that proves long, runs it on every thread at once.
    ///
    /// The threads share their tables, so all of them finish soon after one does. Only this thread's result is used.
    pub fn in_parallel<T>(&self, question: &(dyn Fn(&Engine) -> Result<T> + Sync)) -> Result<T> {
        let threads = Restore::setting(&self.threads, Some(1));
        if threads.earlier == Some(1) {
            return question(self);
        }
        if let Some(answer) = self.budget().take_turn(self.tuning.solo_steps, || question(self))? {
            return Ok(answer);
        }
        match self.with_helpers(threads.earlier.unwrap_or_else(cores), question) {
            // Which of several mistakes the threads meet first depends on timing, so find it again alone.
            Err(error) if error.is_about_the_program() && error.stop().is_none() => question(self),
            result => result,
        }
    }

    fn with_helpers<T>(&self, threads: usize, question: &(dyn Fn(&Engine) -> Result<T> + Sync)) -> Result<T> {
        let dismissed = Arc::new(AtomicBool::new(false));
        std::thread::scope(|scope| {
            scopeguard::defer! { dismissed.store(true, Relaxed) }
            for worker in 2..=threads.min(MAX_THREADS) {
                let helper = Engine {
                    values: self.values.fork(self.budget().for_helper(dismissed.clone()), worker % 2 == 0),
                    tuning: self.tuning,
                    shared: self.shared.clone(),
                    threads: Cell::new(Some(1)),
                    worker: Owner(worker as u16),
                    depth: Cell::new(0),
                    noted_steps: Cell::new(0),
                };
                // A thread that the system refuses costs only speed.
                let _ = std::thread::Builder::new()
                    .stack_size(HELPER_STACK)
                    .spawn_scoped(scope, move || drop(question(&helper)));
            }
            question(self)
        })
    }

    /// How many threads the present work may use.
    pub fn thread_count(&self) -> usize {
        self.threads.get().unwrap_or_else(cores)
    }

    /// 0 on the thread that was asked the question, and from 1 up on its helpers.
    pub fn worker_id(&self) -> usize {
        usize::from(self.worker.0 - Owner::FIRST.0)
    }
}
