//! The table of a ruleset's positions: what each is worth, or which thread is finding that out.

use super::{Engine, OnBusy};
use crate::base::table::{WordTable, hash_of};
use crate::value::PackedValue;
use std::hash::Hash;

pub(crate) enum Claim {
    Known(PackedValue),
    /// The caller must now either `settle` or `release` the position.
    Granted,
    /// Another thread is on it.
    Taken,
    /// This thread is on it already, so the position follows from itself.
    Cycle,
}

/// A word is 0, or one more than a [`PackedValue`] or a mark that names a thread.
pub(crate) struct PositionTable<K>(WordTable<K>);

impl<K> Default for PositionTable<K> {
    fn default() -> Self {
        PositionTable(WordTable::default())
    }
}

fn mark(engine: &Engine) -> u32 {
    PackedValue::UNKNOWN + engine.worker_id() as u32 + 1
}

impl<K: Clone + Eq + Hash> PositionTable<K> {
    #[inline]
    pub fn prefetch(&self, key: &K) {
        self.0.prefetch(hash_of(key));
    }

    pub fn known(&self, key: &K) -> Option<PackedValue> {
        self.0.update(hash_of(key), key, |word| PackedValue::from_bits(word.wrapping_sub(1)))
    }

    #[inline]
    pub fn claim(&self, key: &K, engine: &Engine, on_busy: OnBusy) -> Claim {
        self.0.update(hash_of(key), key, |word| {
            match PackedValue::from_bits(word.wrapping_sub(1)) {
                Some(worth) => return Claim::Known(worth),
                None if *word == mark(engine) => return Claim::Cycle,
                None if *word != 0 && on_busy == OnBusy::Defer => return Claim::Taken,
                // The first thread's marks always stand, so it never misses a cycle.
                None if *word == 0 || engine.worker_id() == 0 => *word = mark(engine),
                None => {}
            }
            Claim::Granted
        })
    }

    #[inline]
    pub fn settle(&self, key: &K, worth: PackedValue) {
        self.0.update(hash_of(key), key, |word| *word = worth.bits() + 1);
    }

    pub fn release(&self, key: &K, engine: &Engine) {
        self.0.update(hash_of(key), key, |word| *word = if *word == mark(engine) { 0 } else { *word });
    }

    pub fn clear(&self) {
        self.0.clear();
    }
}
