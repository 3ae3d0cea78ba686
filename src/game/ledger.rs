//! The table of a ruleset's positions: what each is worth, or which thread is finding that out.

use super::{Engine, Patience, Worth};
use crate::memo::Table;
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

/// An entry is a [`Worth`], or a mark that names a thread.
pub(crate) struct Ledger<K>(Table<K, u32>);

impl<K> Default for Ledger<K> {
    fn default() -> Self {
        Ledger(Table::default())
    }
}

fn mark(engine: &Engine) -> u32 {
    Worth::UNKNOWN + engine.seat
}

impl<K: Clone + Eq + Hash> Ledger<K> {
    #[inline]
    pub fn claim(&self, key: &K, engine: &Engine, patience: Patience) -> Claim {
        self.0.update(key, |entry| {
            let held = *entry.get_or_insert(u32::MAX);
            match Worth::from_bits(held) {
                Some(worth) => return Claim::Known(worth),
                None if held == mark(engine) => return Claim::Cycle,
                None if held != u32::MAX && patience == Patience::Defer => return Claim::Taken,
                // The first thread's marks always stand, so it never misses a cycle.
                None if held == u32::MAX || engine.seat == 0 => *entry = Some(mark(engine)),
                None => {}
            }
            Claim::Granted
        })
    }

    #[inline]
    pub fn settle(&self, key: &K, worth: Worth) {
        self.0.insert(key, worth.bits());
    }

    pub fn release(&self, key: &K, engine: &Engine) {
        self.0.update(key, |entry| entry.take_if(|held| *held == mark(engine)));
    }

    pub fn clear(&self) {
        self.0.clear();
    }
}
