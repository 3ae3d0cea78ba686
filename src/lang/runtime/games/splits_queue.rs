//! The positions that wait to have their `splits` checked, and the credit that the check has earned.

use crate::base::error::{Error, Result};
use crate::base::table::{Set, hash_of};
use crate::lang::object::Object;
use crate::lang::runtime::instance::Arguments;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, AtomicUsize};

/// During a question, the check runs after so many steps in the body.
const INTERVAL: u64 = 1 << 19;
const MAX_WAITING: usize = 512;
pub(super) const MAX_REMEMBERED: usize = 1 << 15;

#[derive(Default)]
pub(super) struct Queue {
    /// By size, and then by hash.
    pub(super) waiting: BTreeMap<(usize, u64), Arguments>,
    /// The hashes of those that wait, and of those that have lately been checked.
    met: Set<u64>,
}

#[derive(Default)]
pub(crate) struct SplitsCheck {
    pub(super) queue: Mutex<Queue>,
    /// While the queue is full, one more than the size of its last position. Otherwise 0.
    too_large: AtomicUsize,
    /// The steps in the body that have not yet been turned into credit.
    pub(super) work: AtomicU64,
    pub(super) credit: AtomicI64,
    /// Which instance of its `game` this is to be checked, from 1.
    pub(super) rank: OnceLock<i64>,
    /// All the steps in the body that have been turned into credit.
    pub(super) counted_work: AtomicU64,
    pub(super) has_answered: AtomicBool,
    pub(super) failure: OnceLock<Error>,
}

/// Roughly how much there is to an argument.
pub(super) fn written_size(argument: &Object) -> usize {
    let flat = |object: &Object| match object {
        Object::Int(n) => n.unsigned_abs().min(1 << 20) as usize,
        Object::Text(text) => text.len(),
        Object::List(items) => items.len(),
        Object::Graph(graph) => graph.vertices().len() + graph.edges().len(),
        _ => 0,
    };
    match argument {
        Object::List(items) => items.iter().map(flat).fold(items.len(), usize::saturating_add),
        _ => flat(argument),
    }
}

impl SplitsCheck {
    /// Once the promise has been found false, this fails for good.
    #[inline]
    pub fn verdict(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Hears of a position that is being split. If it is an option, `moves` is how many options were listed with it.
    #[inline]
    pub fn note(&self, arguments: &Arguments, moves: Option<usize>) {
        let size = moves.map_or(0, |moves| written_size(&arguments[0]).saturating_add(moves));
        if size < self.too_large.load(Relaxed).wrapping_sub(1) {
            let (hash, mut queue) = (hash_of(arguments), self.queue.lock());
            if queue.met.insert(hash) {
                self.enqueue(&mut queue, (size, hash), arguments.clone());
            }
        }
    }

    pub(super) fn enqueue(&self, queue: &mut Queue, key: (usize, u64), arguments: Arguments) {
        queue.waiting.insert(key, arguments);
        if queue.waiting.len() > MAX_WAITING
            && let Some(((size, hash), _)) = queue.waiting.pop_last()
        {
            queue.met.remove(&hash);
            self.too_large.store(size.saturating_add(1), Relaxed);
        }
        if queue.met.len() > MAX_REMEMBERED {
            queue.met = queue.waiting.keys().map(|&(_, hash)| hash).collect();
        }
    }

    pub(super) fn smallest(&self) -> Option<((usize, u64), Arguments)> {
        self.too_large.store(0, Relaxed);
        self.queue.lock().waiting.pop_first()
    }

    /// Hears of steps that were spent in the body, and says whether it is time to run.
    #[inline]
    pub fn earn(&self, steps: u64) -> bool {
        self.work.fetch_add(steps, Relaxed) >= INTERVAL
    }
}
