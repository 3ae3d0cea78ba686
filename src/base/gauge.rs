//! The measure of the process's memory against a limit, and the relief that is sought before the limit is reached.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

/// What a statement may use even when earlier ones have filled the limit.
const GRACE: usize = 8 << 20;

/// What caches leave free under a small limit. The program's own code counts too, and more of it is read in as it runs.
const HEADROOM: usize = 13 << 20;

/// Frees what can be computed again. It may run at any poll, so it waits for no lock that is held across one.
pub(crate) type Relief = Arc<dyn Fn() + Send + Sync>;

/// Gives the bytes in use, for a program that can count them better than the system does.
pub(crate) type Meter = Arc<dyn Fn() -> usize + Send + Sync>;

/// The use of memory from which relief is sought.
fn crowded(limit: usize) -> usize {
    limit / 4 * 3
}

/// The bytes that the process holds, or 0 where that cannot be known.
fn memory_in_use() -> usize {
    cfg_select! {
        target_arch = "wasm32" => std::arch::wasm32::memory_size::<0>().saturating_mul(64 << 10),
        feature = "system" => memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem),
        _ => 0,
    }
}

/// glibc keeps small blocks that have been freed, and they would go on counting against the limit.
pub(crate) fn give_back_free_memory() {
    #[cfg(all(feature = "system", target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: this is its signature in glibc. It takes the allocator's locks, and touches no block that is in use.
        #[allow(unsafe_code)]
        unsafe extern "C" {
            safe fn malloc_trim(pad: usize) -> std::ffi::c_int;
        }
        malloc_trim(0);
    }
}

/// Lets the system take the pages that lie wholly within some words which are no longer needed. Their content is lost.
/// It gives the bytes that it has freed, which on most systems is none.
pub(crate) fn give_back_pages(words: &[AtomicU32]) -> usize {
    cfg_select! {
        all(feature = "system", target_os = "linux") => {
            let page = rustix::param::page_size();
            let words = words.get(words.as_ptr().align_offset(page)..).unwrap_or_default();
            let (start, bytes) = (words.as_ptr().cast_mut().cast(), size_of_val(words) / page * page);
            // SAFETY: the pages lie within `words`, and stay mapped. They may read as 0 from now on, which is a change
            // that anyone who borrows atomics may make.
            #[allow(unsafe_code)]
            let is_done = bytes > 0 && unsafe { rustix::mm::madvise(start, bytes, rustix::mm::Advice::LinuxDontNeed) }.is_ok();
            if is_done { bytes } else { 0 }
        }
        _ => {
            _ = words;
            0
        }
    }
}

pub(super) struct Gauge {
    limit: Option<usize>,
    relief: Option<Relief>,
    meter: Option<Meter>,
    /// Memory in use at the first reading, or 0 before it.
    baseline: AtomicUsize,
    peak: AtomicUsize,
    /// The reading from which relief is sought.
    next_relief: AtomicUsize,
    is_short: AtomicBool,
}

impl Gauge {
    pub fn new(limit: Option<usize>, relief: Option<Relief>, meter: Option<Meter>) -> Gauge {
        Gauge {
            limit,
            relief,
            meter,
            baseline: 0.into(),
            peak: 0.into(),
            next_relief: usize::MAX.into(),
            is_short: false.into(),
        }
    }

    pub fn used(&self) -> usize {
        self.meter.as_ref().map_or_else(memory_in_use, |meter| meter())
    }

    /// Whether a cache may take `bytes` more, and still leave memory far from short for the tables that must grow.
    pub fn can_spare(&self, bytes: usize) -> bool {
        let share = |limit: usize| (limit / 10 * 7).min(limit.saturating_sub(HEADROOM)).max(limit / 2);
        self.limit.is_none_or(|limit| self.used().saturating_add(bytes) <= share(limit))
    }

    /// Whether `bytes` more would stay within the limit.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        let mut used = self.used();
        self.peak.fetch_max(used, Relaxed);
        let baseline = self.baseline.compare_exchange(0, used, Relaxed, Relaxed).map_or_else(|old| old, |_| used);
        // No allocation may pass half of the address space, which with 32 bits is within reach.
        let Some(limit) = self.limit.map(|limit| limit.max(baseline.saturating_add(GRACE))) else {
            return bytes <= isize::MAX as usize;
        };
        if bytes > limit.min(isize::MAX as usize) {
            return false;
        }
        // Relief is sought again whenever half of the remaining room is gone.
        let crowded = crowded(limit);
        let mark = |used: usize| used.saturating_add(limit.saturating_sub(used) / 2).max(crowded).min(limit);
        if used.saturating_add(bytes) > self.next_relief.fetch_min(mark(used), Relaxed).min(limit) {
            self.relieve();
            used = self.used();
            self.next_relief.store(mark(used), Relaxed);
        }
        self.is_short.store(used > crowded, Relaxed);
        used.saturating_add(bytes) <= limit
    }

    /// For work that comes in pieces, each too brief to be measured and with a gauge of its own.
    pub fn relieve_if_crowded(&self) {
        if self.limit.is_some_and(|limit| self.used() > crowded(limit)) {
            self.relieve();
        }
    }

    fn relieve(&self) {
        self.relief.iter().for_each(|relief| relief());
        give_back_free_memory();
    }

    #[inline]
    pub fn is_short(&self) -> bool {
        self.is_short.load(Relaxed)
    }

    pub fn began_crowded(&self) -> bool {
        self.limit.is_some_and(|limit| self.baseline.load(Relaxed) > limit / 2)
    }

    pub fn peak(&self) -> usize {
        self.peak.load(Relaxed)
    }
}
