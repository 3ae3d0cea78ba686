//! The tables of all the rulesets, boards and graphs that have been played, and when each is forgotten.
//!
//! The work after a table is fetched is put down to that table. It is dropped once it has lain unused for many times that
//! work, so finding it all again would add little to the time. A loop over countless small games thus keeps only the last
//! few dozen, while one dear table outlasts a long loop.

use super::Params;
use crate::base::table::{Kept, hash_of};
use hashbrown::HashTable;
use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::Arc;

type Anything = dyn Any + Send + Sync;

struct Cache {
    hash: u64,
    key: Box<dyn Any + Send>,
    tables: Kept<Anything>,
    work: u64,
    last_used: u64,
}

#[derive(Default)]
pub(super) struct CacheRegistry {
    caches: HashTable<Cache>,
    /// In steps.
    clock: u64,
    last_sweep: u64,
    /// The hash of the cache that was fetched last.
    latest: u64,
    /// How often memory has run short since then.
    shortages: u32,
}

impl CacheRegistry {
    pub fn note_work(&mut self, steps: u64) {
        self.clock += steps;
        if let Some(cache) = self.caches.find_mut(self.latest, |cache| cache.hash == self.latest) {
            (cache.work, cache.last_used) = (cache.work + steps, self.clock);
        }
    }

    pub fn fetch<K: Clone + Eq + Hash + Send + 'static, M: Default + Send + Sync + 'static>(
        &mut self,
        key: &K,
        params: &Params,
    ) -> Arc<M> {
        let (hash, fresh) = (hash_of(&(TypeId::of::<M>(), key)), || Arc::new(M::default()) as Arc<Anything>);
        let is_it = |cache: &Cache| cache.tables.peek().is::<M>() && cache.key.downcast_ref() == Some(key);
        let cache = self.caches.entry(hash, is_it, |cache| cache.hash).or_insert_with(|| {
            self.clock += params.steps_per_table;
            Cache {
                hash,
                key: Box::new(key.clone()),
                tables: Kept::new(fresh()),
                work: params.steps_per_table,
                last_used: 0,
            }
        });
        let cache = cache.into_mut();
        (cache.last_used, self.latest, self.shortages) = (self.clock, hash, 0);
        let tables = cache.tables.lend(|| Some(fresh()));
        self.sweep(params);
        tables.downcast().expect("it is filed under its own type")
    }

    fn sweep(&mut self, params: &Params) {
        if self.clock - self.last_sweep > params.steps_per_sweep * self.caches.len() as u64 {
            self.last_sweep = self.clock;
            self.caches.retain(|cache| {
                !cache.tables.is_idle() || (self.clock - cache.last_used) / params.idle_factor <= cache.work
            });
        }
    }

    /// Drops what no question is using, and says how often that has been needed during the present one.
    pub fn give_up(&mut self) -> u32 {
        self.caches.retain(|cache| !cache.tables.give_up());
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
        let mut caches = CacheRegistry::default();
        caches.fetch::<_, AtomicBool>(&"dear", &Params::DEFAULT).store(true, Relaxed);
        caches.note_work(1 << 30);
        for key in 0..100_000 {
            caches.fetch::<_, AtomicBool>(&key, &Params::DEFAULT);
            caches.note_work(5000);
            assert!(caches.caches.len() < 200);
        }
        assert!(caches.fetch::<_, AtomicBool>(&"dear", &Params::DEFAULT).load(Relaxed));
    }
}
