//! A count of spare cores, on which threads may wait.

use parking_lot::{Condvar, Mutex};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The cores that have nothing to do, and so may help with a question.
#[derive(Default)]
pub(super) struct IdleCores {
    count: Mutex<usize>,
    changed: Condvar,
}

impl IdleCores {
    pub fn add(&self, cores: usize) {
        *self.count.lock() += cores;
        self.changed.notify_all();
    }

    /// Waits for a core, and says whether it came before the help was dismissed.
    pub fn take(&self, dismissed: &AtomicBool) -> bool {
        let mut count = self.count.lock();
        self.changed.wait_while(&mut count, |count| *count == 0 && !dismissed.load(Relaxed));
        let is_wanted = !dismissed.load(Relaxed);
        *count -= usize::from(is_wanted);
        is_wanted
    }
}
