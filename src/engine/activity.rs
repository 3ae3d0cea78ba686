//! What a family of engines knows of its own activity, which says whether values may be [reclaimed](super::reclaim).

use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Default)]
pub(super) struct Activity {
    /// It stays locked during a sweep, so that no engine can wake.
    pub counts: Mutex<Counts>,
    /// Whether memory has run short since the last safe point at which a sweep was considered.
    pub has_run_short: AtomicBool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Counts {
    pub awake: usize,
    wakings: u64,
    pub sweeps: u64,
}

impl Activity {
    /// Counts one more engine as awake, and gives the number of sweeps so far.
    pub fn wake(&self) -> u64 {
        let mut counts = self.counts.lock();
        counts.awake += 1;
        counts.wakings += 1;
        counts.sweeps
    }

    /// The same for one fewer.
    pub fn rest(&self) -> u64 {
        let mut counts = self.counts.lock();
        counts.awake -= 1;
        counts.sweeps
    }

    pub fn note_shortage(&self) {
        self.has_run_short.store(true, Relaxed);
    }
}
