//! Interrupts, deadlines, memory accounting and progress: the one way that long work ends early.

use super::error::Result;
use super::gauge::{Gauge, Meter, Relief};
use super::keeper::Keeper;
use super::restore::Restore;
use super::signal::{Signal, Stop};
use parking_lot::{Mutex, MutexGuard};
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

/// Polls between two looks at the clock.
const POLLS_PER_CHECK: u32 = 1024;
/// Asking the system about memory is slow, so it happens only this often, as do reports of progress.
const READING_MICROS: u64 = 4_000;
/// Smaller requests are left to the periodic reading.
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
    /// Steps done and steps in all, where the total is known.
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
    pub relief: Option<Relief>,
    pub meter: Option<Meter>,
    pub keeper: Option<Arc<dyn Keeper>>,
}

/// The state that all threads of one statement share.
struct Account {
    allowance: Allowance,
    start: Instant,
    last_reading: AtomicU64,
    last_report: AtomicU64,
    gauge: Gauge,
    out_of_memory: AtomicBool,
    positions: AtomicU64,
    steps_done: AtomicU64,
    steps_total: AtomicU64,
}

/// The limits that some work is under, for any thread that is to do a part of it.
#[derive(Clone)]
pub(crate) struct Limits {
    account: Arc<Account>,
    deadline: Option<Instant>,
    dismissed: Option<Arc<AtomicBool>>,
}

impl Limits {
    pub fn budget(self) -> Budget {
        Budget {
            account: self.account,
            deadline: Cell::new(self.deadline),
            dismissed: self.dismissed,
            polls_left: Cell::new(POLLS_PER_CHECK),
            steps: Cell::new(0),
            slice_ends: Cell::new(u64::MAX),
            visits: Cell::new(0),
            reported_visits: Cell::new(0),
        }
    }

    pub fn interrupt(&self) {
        self.account.allowance.interrupt.store(true, Relaxed);
    }
}

/// One thread's handle on an [`Allowance`]. Every long loop polls it.
pub(crate) struct Budget {
    account: Arc<Account>,
    deadline: Cell<Option<Instant>>,
    /// Raised when this thread's help is no longer needed.
    dismissed: Option<Arc<AtomicBool>>,
    polls_left: Cell<u32>,
    /// The steps that this thread had taken at its last check, and the count at which its slice is over.
    steps: Cell<u64>,
    slice_ends: Cell<u64>,
    /// The positions that this thread has visited, and how many of them the account has heard of.
    visits: Cell<u64>,
    reported_visits: Cell<u64>,
}

impl Budget {
    pub fn new(allowance: Allowance) -> Self {
        let start = Instant::now();
        let deadline = allowance.time.and_then(|time| start.checked_add(time));
        let account = Account {
            gauge: Gauge::new(allowance.memory, allowance.relief.clone(), allowance.meter.clone()),
            allowance,
            start,
            last_reading: 0.into(),
            last_report: 0.into(),
            out_of_memory: false.into(),
            positions: 0.into(),
            steps_done: 0.into(),
            steps_total: 0.into(),
        };
        Limits { account: Arc::new(account), deadline, dismissed: None }.budget()
    }

    pub fn limits(&self) -> Limits {
        Limits { account: self.account.clone(), deadline: self.deadline.get(), dismissed: self.dismissed.clone() }
    }

    /// A handle for another thread, which also stops once `dismissed` is raised.
    pub fn for_helper(&self, dismissed: Arc<AtomicBool>) -> Self {
        Limits { dismissed: Some(dismissed), ..self.limits() }.budget()
    }

    /// A handle that goes on from this one's counts, in the same slice.
    pub fn lent(&self) -> Self {
        let lent = self.limits().budget();
        lent.slice_ends.set(self.slice_ends.get());
        lent.go_on_from(self);
        lent
    }

    /// Takes up the counts where another handle of this thread has left them.
    pub fn go_on_from(&self, other: &Budget) {
        self.polls_left.set(other.polls_left.get());
        self.steps.set(other.steps.get());
        self.visits.set(other.visits.get());
        self.reported_visits.set(other.reported_visits.replace(other.visits.get()));
    }

    /// Accounts for one step, which is some tens of nanoseconds of work.
    #[inline]
    pub fn poll(&self) -> Result<(), Signal> {
        self.spend(1)
    }

    /// Accounts for so many steps.
    #[inline]
    pub fn spend(&self, steps: usize) -> Result<(), Signal> {
        if super::stack::is_full() {
            return Err(Stop::StackFull.into());
        }
        let left = self.polls_left.get() as usize;
        if left <= steps {
            return self.check_after(steps);
        }
        self.polls_left.set((left - steps) as u32);
        Ok(())
    }

    /// Accounts for one position of a game.
    #[inline]
    pub fn visit(&self) -> Result<(), Signal> {
        self.visits.update(|count| count + 1);
        self.spend(8)
    }

    /// The positions that this thread has visited.
    pub fn visits(&self) -> u64 {
        self.visits.get()
    }

    fn report_visits(&self) {
        let unreported = self.visits() - self.reported_visits.replace(self.visits());
        self.account.positions.fetch_add(unreported, Relaxed);
    }

    /// The steps that this thread has taken. Unlike a clock, the count is the same on every run.
    pub fn steps(&self) -> u64 {
        self.steps.get() + u64::from(POLLS_PER_CHECK - self.polls_left.get())
    }

    /// Looks at every limit now.
    pub fn check(&self) -> Result<(), Signal> {
        self.check_after(0)
    }

    #[cold]
    fn check_after(&self, steps: usize) -> Result<(), Signal> {
        self.steps.set(self.steps().saturating_add(steps as u64).min(u64::MAX / 2));
        self.polls_left.set(POLLS_PER_CHECK);
        let account = &*self.account;
        if account.allowance.interrupt.load(Relaxed) {
            return Err(Stop::Interrupted.into());
        }
        if self.dismissed.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            return Err(Signal::Dismissed);
        }
        let now = Instant::now();
        if self.deadline.get().is_some_and(|deadline| now >= deadline) {
            return Err(Stop::TimeLimit.into());
        }
        let micros = (now - account.start).as_micros() as u64;
        let is_due = |last: &AtomicU64| {
            last.try_update(Relaxed, Relaxed, |last| (micros >= last + READING_MICROS).then_some(micros)).is_ok()
        };
        if is_due(&account.last_reading) {
            self.report_visits();
            account.out_of_memory.fetch_or(!self.has_room_for(0), Relaxed);
        }
        if let Some(observer) = &account.allowance.observer
            && self.dismissed.is_none()
            && is_due(&account.last_report)
        {
            observer(self.progress());
        }
        if account.out_of_memory.load(Relaxed) {
            return Err(Stop::MemoryLimit.into());
        }
        if self.steps.get() >= self.slice_ends.get() { Err(Signal::SliceOver) } else { Ok(()) }
    }

    /// Runs `work`, but sets it aside after about this many steps. A slice of time ends no later than the one that it is part of.
    pub fn run_slice<T>(&self, steps: u64, work: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let outer = Restore::setting(&self.slice_ends, self.slice_ends.get().min(self.steps().saturating_add(steps)));
        match work() {
            Err(error) if error.is(Signal::SliceOver) && self.steps() < outer.earlier => Ok(None),
            result => result.map(Some),
        }
    }

    /// Runs `work` to its end even if the slice is over, since it would have to start again from nothing.
    #[inline]
    pub fn in_one_piece<T>(&self, work: impl FnOnce() -> T) -> T {
        let _outer = Restore::setting(&self.slice_ends, u64::MAX);
        work()
    }

    /// Asks leave to allocate and fill `bytes` in one go.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<(), Signal> {
        if bytes >= LARGE_ALLOCATION && !self.has_room_for(bytes) {
            return Err(Stop::MemoryLimit.into());
        }
        self.spend(bytes / 32 + 1)
    }

    /// Asks leave to build a list of `length` elements.
    pub fn reserve_list<T>(&self, length: usize) -> Result<(), Signal> {
        if length > MAX_LIST {
            return Err(Stop::ListTooLong.into());
        }
        self.reserve(length.saturating_mul(size_of::<T>()))
    }

    /// Asks leave to build a hash table of `length` entries, which may be half empty.
    pub fn reserve_table<T>(&self, length: usize) -> Result<(), Signal> {
        self.reserve(length.saturating_mul(2 * (size_of::<T>() + size_of::<u64>())))
    }

    /// Makes a list of things that each hold memory of their own, of a size that is not known beforehand.
    pub fn collect<T>(&self, items: impl Iterator<Item = T>) -> Result<Vec<T>, Signal> {
        self.reserve_list::<T>(items.size_hint().0)?;
        let mut list = Vec::with_capacity(items.size_hint().0);
        for item in items {
            self.spend(8)?;
            list.push(item);
        }
        Ok(list)
    }

    /// Asks leave to build a text of `bytes` bytes.
    pub fn reserve_text(&self, bytes: usize) -> Result<(), Signal> {
        if bytes > MAX_TEXT {
            return Err(Stop::TextTooLong.into());
        }
        self.reserve(bytes)
    }

    /// Whether `bytes` more would stay within the memory limit.
    pub fn has_room_for(&self, bytes: usize) -> bool {
        self.account.gauge.has_room_for(bytes)
    }

    /// Whether a cache that could do without them may take `bytes` more.
    pub fn can_spare(&self, bytes: usize) -> bool {
        bytes < LARGE_ALLOCATION / 16 || self.account.gauge.can_spare(bytes)
    }

    /// Whether tables that can forget should now do so, rather than grow.
    #[inline]
    pub fn is_short_of_memory(&self) -> bool {
        self.account.gauge.is_short()
    }

    pub fn memory_in_use(&self) -> usize {
        self.account.gauge.used()
    }

    /// Frees what can be computed again, if earlier work has left memory short.
    pub fn relieve_if_crowded(&self) {
        self.account.gauge.relieve_if_crowded();
    }

    /// The checkpoint, if there is one.
    #[inline]
    pub fn keeper(&self) -> Option<&dyn Keeper> {
        self.account.allowance.keeper.as_deref()
    }

    /// Whether earlier statements left more than half of the memory limit in use.
    pub fn began_crowded(&self) -> bool {
        self.account.gauge.began_crowded()
    }

    /// Runs `work` with at most `time` to do it in.
    pub fn within<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        let deadline = [self.deadline.get(), Instant::now().checked_add(time)].into_iter().flatten().min();
        let _outer = Restore::setting(&self.deadline, deadline);
        work()
    }

    /// Waits for a lock that another thread may hold for long.
    pub fn lock<'m, T>(&self, mutex: &'m Mutex<T>) -> Result<MutexGuard<'m, T>, Signal> {
        let mut guard = mutex.try_lock();
        loop {
            match guard {
                Some(guard) => return Ok(guard),
                None => self.check()?,
            }
            guard = mutex.try_lock_for(Duration::from_micros(READING_MICROS));
        }
    }

    /// Reports progress through work of a known size. It ends when `done` reaches `total`. Helpers are not heard.
    pub fn report_steps(&self, done: usize, total: usize) {
        if self.dismissed.is_none() {
            self.account.steps_done.store(done as u64, Relaxed);
            self.account.steps_total.store(total as u64, Relaxed);
        }
    }

    pub fn progress(&self) -> Progress {
        let account = &*self.account;
        self.report_visits();
        let (done, total) = (account.steps_done.load(Relaxed), account.steps_total.load(Relaxed));
        Progress {
            elapsed: account.start.elapsed(),
            positions: account.positions.load(Relaxed),
            steps: (done < total).then_some((done, total)),
            memory: account.gauge.peak(),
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
        self.report_visits();
    }
}
