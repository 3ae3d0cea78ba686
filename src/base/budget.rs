//! Interrupts, deadlines, memory accounting and progress: the one way that long work ends early.

use super::signal::Stop;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Polls between two looks at the clock.
const POLLS_PER_CHECK: u32 = 1024;
/// Asking the system about memory is slow, so it happens only this often.
const SURVEY_MICROS: u64 = 4_000;
/// What a statement may use even when earlier ones have filled the limit.
const MEMORY_GRACE: usize = 8 << 20;
/// Smaller requests are left to the periodic survey.
const LARGE_ALLOCATION: usize = 1 << 20;

pub(crate) const MAX_OPTIONS: usize = 1_000_000;
pub(crate) const MAX_DEPTH: usize = 3_000_000;
pub(crate) const MAX_GRAPH: usize = 2_000_000;
pub(crate) const MAX_TEXT: usize = 256 << 20;
pub(crate) const MAX_LIST: usize = 100_000_000;

/// How far the running statement has got.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// Time since the statement began.
    pub elapsed: Duration,
    /// Positions evaluated or searched.
    pub positions: u64,
    /// FixedPoint done and steps in all, where the total is known.
    pub steps: Option<(u64, u64)>,
    /// The most bytes that the process was seen to hold.
    pub memory: usize,
}

pub(crate) type Observer = Arc<dyn Fn(Progress) + Send + Sync>;

/// What a piece of work may use, and who hears how it goes.
#[derive(Clone, Default)]
pub(crate) struct Allowance {
    pub time: Option<Duration>,
    pub memory: Option<usize>,
    pub interrupt: Arc<AtomicBool>,
    pub observer: Option<Observer>,
}

/// The state that all threads of one statement share.
struct Account {
    allowance: Allowance,
    start: Instant,
    last_survey: AtomicU64,
    /// Memory in use at the first survey, or 0 before it.
    baseline: AtomicUsize,
    peak: AtomicUsize,
    out_of_memory: AtomicBool,
    positions: AtomicU64,
    steps_done: AtomicU64,
    steps_total: AtomicU64,
}

/// One thread's handle on an [`Allowance`]. Every long loop polls it.
pub(crate) struct Budget {
    account: Arc<Account>,
    deadline: Cell<Option<Instant>>,
    /// Raised when this thread's help is no longer needed.
    dismissed: Option<Arc<AtomicBool>>,
    polls_left: Cell<u32>,
    unreported_positions: Cell<u64>,
}

impl Budget {
    pub fn new(allowance: Allowance) -> Self {
        let start = Instant::now();
        Budget {
            deadline: Cell::new(allowance.time.and_then(|time| start.checked_add(time))),
            account: Arc::new(Account {
                allowance,
                start,
                last_survey: 0.into(),
                baseline: 0.into(),
                peak: 0.into(),
                out_of_memory: false.into(),
                positions: 0.into(),
                steps_done: 0.into(),
                steps_total: 0.into(),
            }),
            dismissed: None,
            polls_left: Cell::new(POLLS_PER_CHECK),
            unreported_positions: Cell::new(0),
        }
    }

    /// A handle for another thread, which also stops once `dismissed` is raised.
    pub fn for_helper(&self, dismissed: Arc<AtomicBool>) -> Self {
        Budget {
            account: self.account.clone(),
            deadline: self.deadline.clone(),
            dismissed: Some(dismissed),
            polls_left: Cell::new(POLLS_PER_CHECK),
            unreported_positions: Cell::new(0),
        }
    }

    /// Accounts for one step of a few nanoseconds.
    #[inline]
    pub fn poll(&self) -> Result<(), Stop> {
        self.spend(1)
    }

    /// Accounts for `steps` steps of a few nanoseconds each.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Stop> {
        let left = self.polls_left.get() as usize;
        if left <= steps {
            return self.check();
        }
        self.polls_left.set((left - steps) as u32);
        Ok(())
    }

    /// Accounts for one position of a game.
    #[inline]
    pub fn visit(&self) -> Result<(), Stop> {
        self.unreported_positions.update(|count| count + 1);
        self.spend(8)
    }

    #[cold]
    pub fn check(&self) -> Result<(), Stop> {
        self.polls_left.set(POLLS_PER_CHECK);
        let account = &*self.account;
        let dismissed = self.dismissed.as_ref().is_some_and(|flag| flag.load(Relaxed));
        if dismissed || account.allowance.interrupt.load(Relaxed) {
            return Err(Stop::Interrupted);
        }
        let now = Instant::now();
        if self.deadline.get().is_some_and(|deadline| now >= deadline) {
            return Err(Stop::TimeLimit);
        }
        let micros = (now - account.start).as_micros() as u64;
        if micros >= account.last_survey.load(Relaxed) + SURVEY_MICROS {
            account.last_survey.store(micros, Relaxed);
            if !self.has_room_for(0) {
                account.out_of_memory.store(true, Relaxed);
            }
            let progress = self.progress();
            if let Some(observer) = &account.allowance.observer {
                observer(progress);
            }
        }
        if account.out_of_memory.load(Relaxed) { Err(Stop::MemoryLimit) } else { Ok(()) }
    }

    /// Asks leave to allocate and fill `bytes` in one go.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<(), Stop> {
        if bytes >= LARGE_ALLOCATION && !self.has_room_for(bytes) {
            return Err(Stop::MemoryLimit);
        }
        self.spend(bytes / 32 + 1)
    }

    /// Asks leave to build a list of `length` elements.
    pub fn reserve_list<T>(&self, length: usize) -> Result<(), Stop> {
        if length > MAX_LIST {
            return Err(Stop::ListTooLong);
        }
        self.reserve(length * size_of::<T>())
    }

    /// Asks leave to build a text of `bytes` bytes.
    pub fn reserve_text(&self, bytes: usize) -> Result<(), Stop> {
        if bytes > MAX_TEXT {
            return Err(Stop::TextTooLong);
        }
        self.reserve(bytes)
    }

    /// Whether `bytes` more would stay within the memory limit.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        let account = &*self.account;
        let used = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
        account.peak.fetch_max(used, Relaxed);
        let baseline = account.baseline.compare_exchange(0, used, Relaxed, Relaxed).map_or_else(|old| old, |_| used);
        account.allowance.memory.is_none_or(|limit| used.saturating_add(bytes) <= limit.max(baseline + MEMORY_GRACE))
    }

    /// Whether tables that can forget should now do so, rather than grow.
    pub fn is_short_of_memory(&self) -> bool {
        self.account.allowance.memory.is_some_and(|limit| !self.has_room_for(limit / 8))
    }

    /// Whether earlier statements left more than half of the memory limit in use.
    pub fn began_crowded(&self) -> bool {
        self.account.allowance.memory.is_some_and(|limit| self.account.baseline.load(Relaxed) > limit / 2)
    }

    /// Runs `work` with at most `time` to do it in.
    pub fn within<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        let outer = self.deadline.get();
        self.deadline.set([outer, Instant::now().checked_add(time)].into_iter().flatten().min());
        let result = work();
        self.deadline.set(outer);
        result
    }

    /// Reports progress through work of a known size. It ends when `done` reaches `total`.
    pub fn report_steps(&self, done: usize, total: usize) {
        self.account.steps_done.store(done as u64, Relaxed);
        self.account.steps_total.store(total as u64, Relaxed);
    }

    pub fn progress(&self) -> Progress {
        let account = &*self.account;
        let own = self.unreported_positions.take();
        let (done, total) = (account.steps_done.load(Relaxed), account.steps_total.load(Relaxed));
        Progress {
            elapsed: account.start.elapsed(),
            positions: account.positions.fetch_add(own, Relaxed) + own,
            steps: (done < total).then_some((done, total)),
            memory: account.peak.load(Relaxed),
        }
    }
}

impl Default for Budget {
    fn default() -> Self {
        Budget::new(Allowance::default())
    }
}

impl Drop for Budget {
    fn drop(&mut self) {
        self.account.positions.fetch_add(self.unreported_positions.get(), Relaxed);
    }
}
