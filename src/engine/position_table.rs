//! The table of a ruleset's positions: what each is worth, or which thread is finding that out.

use super::{Engine, Patience};
use crate::base::table::{Words, hash_of};
use crate::value::Worth;
use std::hash::Hash;

pub(crate) enum Claim {
    Known(Worth),
    /// The caller must now either `settle` or `release` the position.
    Granted,
    /// Another thread is on it.
    Taken,
    /// This thread is on it already, so the position follows from itself.
    Cycle,
}

/// A word is 0, or one more than a [`Worth`] or a mark that names a thread.
pub(crate) struct Ledger<K>(Words<K>);

impl<K> Default for Ledger<K> {
    fn default() -> Self {
        Ledger(Words::default())
    }
}

fn mark(engine: &Engine) -> u32 {
    Worth::UNKNOWN + engine.seat() as u32 + 1
}

impl<K: Clone + Eq + Hash> Ledger<K> {
    #[inline]
    pub fn prefetch(&self, key: &K) {
        self.0.prefetch(hash_of(key));
    }

    pub fn known(&self, key: &K) -> Option<Worth> {
        self.0.update(hash_of(key), key, |word| Worth::from_bits(word.wrapping_sub(1)))
    }

    #[inline]
    pub fn claim(&self, key: &K, engine: &Engine, patience: Patience) -> Claim {
        self.0.update(hash_of(key), key, |word| {
            match Worth::from_bits(word.wrapping_sub(1)) {
                Some(worth) => return Claim::Known(worth),
                None if *word == mark(engine) => return Claim::Cycle,
                None if *word != 0 && patience == Patience::Defer => return Claim::Taken,
                // The first thread's marks always stand, so it never misses a cycle.
                None if *word == 0 || engine.seat() == 0 => *word = mark(engine),
                None => {}
            }
            Claim::Granted
        })
    }

    #[inline]
    pub fn settle(&self, key: &K, worth: Worth) {
        self.0.update(hash_of(key), key, |word| *word = worth.bits() + 1);
    }

    pub fn release(&self, key: &K, engine: &Engine) {
        self.0.update(hash_of(key), key, |word| *word = if *word == mark(engine) { 0 } else { *word });
    }

    pub fn clear(&self) {
        self.0.clear();
    }
}
