//! How threads share out work: the one protocol for "another thread has this".
//!
//! All threads work over the same tables, most often at one question. A thread marks an entry as its own before it works on
//! it. One that finds the mark of another leaves that entry for last, and then joins in, where it takes the followers
//! that are still unmarked. So no thread ever waits, and work is done twice only near the leaves. This is the scheme that
//! Weill named ABDADA, with an owner's mark in place of its count of threads.
//!
//! 1. Marks never decide an answer, only the order of the work.
//! 2. A thread finds its own mark only on an entry that it is still working on, since it takes the mark off however
//!    that work ends. So its own mark on a position shows a cycle.
//! 3. A thread that joins in leaves the other's mark as it is. So it could go round a cycle of such entries, and
//!    evaluation keeps a list of its own of them.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// What to do about an entry that another thread is working on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum OnBusy {
    Defer,
    Join,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Claim {
    /// The caller must release the entry, or settle it.
    Granted,
    /// Another thread has it.
    Busy,
    /// This thread has it already.
    Own,
}

/// The thread that has marked an entry, counted from 1, or nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Owner(pub(super) u16);

impl Owner {
    pub(super) const BITS: u32 = 11;
    pub(super) const NOBODY: Owner = Owner(0);
    pub(super) const FIRST: Owner = Owner(1);

    #[inline]
    pub(super) fn claim(&mut self, worker: Owner, on_busy: OnBusy) -> Claim {
        if *self == worker {
            return Claim::Own;
        }
        if *self != Owner::NOBODY && on_busy == OnBusy::Defer {
            return Claim::Busy;
        }
        if *self == Owner::NOBODY {
            *self = worker;
        }
        Claim::Granted
    }

    #[inline]
    pub(super) fn release(&mut self, worker: Owner) {
        if *self == worker {
            *self = Owner::NOBODY;
        }
    }
}

/// The sums that threads are searching, each known by its hash. Two may collide, which only changes the order of work.
pub(super) struct Marks(Box<[AtomicU32]>);

impl Default for Marks {
    fn default() -> Self {
        Marks(bytemuck::zeroed_slice_box(1 << 15))
    }
}

impl Marks {
    fn slot(&self, hash: u64) -> (&AtomicU32, u32) {
        (&self.0[hash as usize % self.0.len()], (hash >> 32) as u32 | 1)
    }

    /// Marks a sum, and says whether it had no mark before.
    pub fn set(&self, hash: u64) -> bool {
        let (slot, mark) = self.slot(hash);
        slot.swap(mark, Relaxed) != mark
    }

    pub fn clear(&self, hash: u64) {
        let (slot, mark) = self.slot(hash);
        _ = slot.compare_exchange(mark, 0, Relaxed, Relaxed);
    }
}
