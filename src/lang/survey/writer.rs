//! When the results of a running survey are written, and when they are synced.
//!
//! Results are written as they arrive, until that has taken a twentieth of the time. Then they wait a little. A second
//! thread sees to those, so that none waits for the end of a long item.

use super::journal::{self, Journal};
use super::record::Record;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::io::FileSystem;
use parking_lot::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use web_time::Instant;

/// Writing may take this long before it is held to its share.
const FREE_WRITING: Duration = Duration::from_millis(100);
const TICK: Duration = Duration::from_millis(50);
const TICKS_PER_SYNC: u32 = 20;

pub(super) type Keep<'k> = &'k mut dyn FnMut(Vec<Record>) -> Result<()>;

struct Writer<'f> {
    journal: Journal,
    files: &'f dyn FileSystem,
    waiting: Vec<Record>,
    start: Instant,
    time_spent: Duration,
    is_synced: bool,
    /// After a failure nothing more is written.
    state: Result<()>,
}

impl Writer<'_> {
    fn write(&mut self, budget: &Budget) -> Result<()> {
        let (records, now) = (std::mem::take(&mut self.waiting), Instant::now());
        if self.state.is_ok() && !records.is_empty() {
            self.state = self.journal.append(self.files, &records, budget);
            (self.time_spent, self.is_synced) = (self.time_spent + now.elapsed(), false);
        }
        self.state.clone()
    }

    fn keep(&mut self, records: Vec<Record>, budget: &Budget) -> Result<()> {
        self.waiting.extend(records);
        let is_due = self.time_spent <= FREE_WRITING + self.start.elapsed() / 20;
        if is_due { self.write(budget) } else { self.state.clone() }
    }
}

/// The lock is not held meanwhile, since a disk can take long.
fn sync(writer: &Mutex<Writer>) -> Result<()> {
    let mut held = writer.lock();
    let (files, path) = (held.files, held.journal.path.clone());
    let was_synced = std::mem::replace(&mut held.is_synced, true);
    drop(held);
    if was_synced { Ok(()) } else { journal::sync(files, &path) }
}

/// Runs `work`, and adds the records that it hands in to the journal, even if it then fails.
/// A failure to write blames the path, as the argument of `survey`.
pub(super) fn writing_to(
    journal: Journal,
    files: &dyn FileSystem,
    budget: &Budget,
    work: impl FnOnce(Keep) -> Result<()>,
) -> Result<()> {
    let (start, time_spent) = (Instant::now(), Duration::ZERO);
    let writer = Writer { journal, files, waiting: Vec::new(), start, time_spent, is_synced: true, state: Ok(()) };
    let writer = &Mutex::new(writer);
    let result = std::thread::scope(|scope| {
        let ((_until_done, done), own_budget) = (mpsc::channel::<()>(), budget.for_helper(Default::default()));
        let tick = move || {
            for count in (1_u32..).take_while(|_| done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)) {
                // The writer remembers a failure.
                drop(writer.lock().write(&own_budget));
                if count % TICKS_PER_SYNC == 0
                    && let Err(error) = sync(writer)
                {
                    writer.lock().state = Err(error);
                }
            }
        };
        // Where there are no threads, what waits is written with a later result, or at the end.
        drop(std::thread::Builder::new().spawn_scoped(scope, tick));
        work(&mut |records| writer.lock().keep(records, budget))
    });
    let written = writer.lock().write(budget);
    written.and(sync(writer)).map_err(|error| error.in_argument(2)).and(result)
}
