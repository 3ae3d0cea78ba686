//! The tables of all the rulesets, boards and graphs that have been played, and when each is forgotten.
//!
//! The work after a table is fetched is put down to that table. It is dropped once it has lain unused for many times that
//! work, so finding it all again would add little to the time. A loop over countless small games thus keeps only the last
//! few dozen, while one dear table outlasts a long loop.

use crate::base::table::{Kept, hash_of};
use hashbrown::HashTable;
use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::Arc;

/// How long tables may lie unused, as a multiple of the work that went into them.
const PATIENCE: u64 = 64;
/// The steps that it takes to set tables up.
const FIRST_WORK: u64 = 1 << 10;
/// The steps between two sweeps, for each shelf.
const STEPS_PER_SWEEP: u64 = 1 << 9;

type Anything = dyn Any + Send + Sync;

struct Shelf {
    hash: u64,
    key: Box<dyn Any + Send>,
    tables: Kept<Anything>,
    work: u64,
    last_used: u64,
}

#[derive(Default)]
pub(super) struct Shelves {
    shelves: HashTable<Shelf>,
    /// In steps.
    clock: u64,
    last_sweep: u64,
    /// The hash of the shelf that was fetched last.
    latest: u64,
    /// How often memory has run short since then.
    shortages: u32,
}

impl Shelves {
    pub fn note_work(&mut self, steps: u64) {
        self.clock += steps;
        if let Some(shelf) = self.shelves.find_mut(self.latest, |shelf| shelf.hash == self.latest) {
            (shelf.work, shelf.last_used) = (shelf.work + steps, self.clock);
        }
    }

    pub fn fetch<K: Clone + Eq + Hash + Send + 'static, M: Default + Send + Sync + 'static>(
        &mut self,
        key: &K,
    ) -> Arc<M> {
        let (hash, fresh) = (hash_of(&(TypeId::of::<M>(), key)), || Arc::new(M::default()) as Arc<Anything>);
        let is_it = |shelf: &Shelf| shelf.tables.peek().is::<M>() && shelf.key.downcast_ref() == Some(key);
        let shelf = self.shelves.entry(hash, is_it, |shelf| shelf.hash).or_insert_with(|| {
            self.clock += FIRST_WORK;
            Shelf { hash, key: Box::new(key.clone()), tables: Kept::new(fresh()), work: FIRST_WORK, last_used: 0 }
        });
        let shelf = shelf.into_mut();
        (shelf.last_used, self.latest, self.shortages) = (self.clock, hash, 0);
        let tables = shelf.tables.lend(|| Some(fresh()));
        self.sweep();
        tables.downcast().expect("it is filed under its own type")
    }

    fn sweep(&mut self) {
        if self.clock - self.last_sweep > STEPS_PER_SWEEP * self.shelves.len() as u64 {
            self.last_sweep = self.clock;
            self.shelves
                .retain(|shelf| !shelf.tables.is_idle() || (self.clock - shelf.last_used) / PATIENCE <= shelf.work);
        }
    }

    /// Drops what no question is using, and says how often that has been needed during the present one.
    pub fn give_up(&mut self) -> u32 {
        self.shelves.retain(|shelf| !shelf.tables.give_up());
        self.shortages += 1;
        self.shortages
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    #[test]
    fn a_dear_table_outlasts_a_loop_over_cheap_ones_which_are_forgotten() {
        let mut shelves = Shelves::default();
        shelves.fetch::<_, AtomicBool>(&"dear").store(true, Relaxed);
        shelves.note_work(1 << 30);
        for key in 0..100_000 {
            shelves.fetch::<_, AtomicBool>(&key);
            shelves.note_work(5000);
            assert!(shelves.shelves.len() < 200);
        }
        assert!(shelves.fetch::<_, AtomicBool>(&"dear").load(Relaxed));
    }
}
