//! What is known of each position, in one word: its value, or else who is at work on it.

use super::claim::{OnBusy, Owner};
use crate::base::table::{WordTable, hash_of};
use crate::value::PackedValue;
use std::hash::Hash;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Record {
    /// Play always ends, and this is the value.
    Known(PackedValue),
    /// Some follower lies on a cycle.
    Loopy,
    Open(Open),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Open {
    pub(super) owner: Owner,
    /// A search has found the value, but it is not known that play always ends.
    pub(super) is_searched: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Change {
    Claim(Owner, OnBusy),
    Release(Owner),
    MarkSearched,
    Settle(Record),
}

const SEARCHED: u32 = 1 << Owner::BITS;
const LOOPY: u32 = 2 * SEARCHED;
const FIRST_VALUE: u32 = 2 * LOOPY;
const _: () = assert!(FIRST_VALUE.checked_add(PackedValue::LIMIT).is_some());

impl Record {
    /// The word 0 says that nothing is known.
    #[inline]
    fn from_word(word: u32) -> Record {
        match word.checked_sub(FIRST_VALUE).and_then(PackedValue::from_bits) {
            Some(value) => Record::Known(value),
            None if word == LOOPY => Record::Loopy,
            None => Record::Open(Open { owner: Owner((word & !SEARCHED) as u16), is_searched: word & SEARCHED != 0 }),
        }
    }

    #[inline]
    fn word(self) -> u32 {
        match self {
            Record::Known(value) => FIRST_VALUE + value.bits(),
            Record::Loopy => LOOPY,
            Record::Open(Open { owner, is_searched }) => (u32::from(is_searched) * SEARCHED) | u32::from(owner.0),
        }
    }

    #[inline]
    pub fn value(self) -> Option<PackedValue> {
        if let Record::Known(value) = self { Some(value) } else { None }
    }

    /// A record that is settled stays as it is.
    #[inline]
    fn after(self, change: Change) -> Record {
        let Record::Open(mut open) = self else { return self };
        match change {
            Change::Claim(worker, on_busy) => _ = open.owner.claim(worker, on_busy),
            Change::Release(worker) => open.owner.release(worker),
            Change::MarkSearched => open.is_searched = true,
            Change::Settle(record) => return record,
        }
        Record::Open(open)
    }
}

/// The records of a ruleset's positions, which all threads share.
pub(crate) trait PositionTable<P> {
    /// Says that a position will soon be looked up.
    fn prefetch(&self, _part: &P) {}

    /// Says whether memory is short. If so, records that nobody has claimed may be forgotten.
    fn save_memory(&self, _is_short: bool) {}

    fn get(&self, part: &P) -> Record;

    /// Changes a record in one step, and gives what it was before.
    fn change(&self, part: &P, change: Change) -> Record;
}

impl<P: Clone + Eq + Hash> PositionTable<P> for WordTable<P> {
    fn prefetch(&self, part: &P) {
        WordTable::prefetch(self, hash_of(part));
    }

    fn save_memory(&self, is_short: bool) {
        let is_spare = |word| !matches!(Record::from_word(word), Record::Open(open) if open.owner != Owner::NOBODY);
        self.forget_when_full(is_short.then_some(is_spare));
    }

    fn get(&self, part: &P) -> Record {
        Record::from_word(self.update(hash_of(part), part, |word| *word))
    }

    fn change(&self, part: &P, change: Change) -> Record {
        self.update(hash_of(part), part, |word| {
            let earlier = Record::from_word(*word);
            *word = earlier.after(change).word();
            earlier
        })
    }
}

/// A record that is kept beside its position.
#[derive(Default)]
pub(crate) struct RecordCell(AtomicU32);

impl RecordCell {
    #[inline]
    pub fn get(&self) -> Record {
        Record::from_word(self.0.load(Acquire))
    }

    /// Gives what it was before.
    #[inline]
    pub fn change(&self, change: Change) -> Record {
        // Threads that write to one word slow each other down, even if they write what is there.
        let changed = |word| Some(Record::from_word(word).after(change).word()).filter(|&after| after != word);
        let (Ok(earlier) | Err(earlier)) = self.0.fetch_update(AcqRel, Acquire, changed);
        Record::from_word(earlier)
    }
}
