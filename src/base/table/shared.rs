//! Exact tables that threads share.

use super::hash_of;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use parking_lot::{Mutex, MutexGuard};
use std::hash::Hash;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Enough that 64 threads rarely meet, and that growing one shard is too brief to delay an interrupt.
const SHARDS: usize = 256;

#[repr(align(64))]
struct Shard<T>(Mutex<HashTable<T>>);

/// A hash table in independently locked pieces.
pub(crate) struct Shards<T>(Box<[Shard<T>]>);

impl<T> Default for Shards<T> {
    fn default() -> Self {
        Shards((0..SHARDS).map(|_| Shard(Mutex::default())).collect())
    }
}

impl<T> Shards<T> {
    #[inline]
    pub fn lock(&self, hash: u64) -> MutexGuard<'_, HashTable<T>> {
        // The table itself uses the lowest and the highest bits.
        self.0[(hash >> 40) as usize % SHARDS].0.lock()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|shard| shard.0.lock().len()).sum()
    }

    pub fn each(&self, mut visit: impl FnMut(&mut HashTable<T>)) {
        self.0.iter().for_each(|shard| visit(&mut shard.0.lock()));
    }
}

/// A map that threads share.
pub(crate) struct SharedMap<K, V> {
    shards: Shards<(K, V)>,
    max_per_shard: usize,
    may_grow: AtomicBool,
}

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        SharedMap::bounded(usize::MAX)
    }
}

impl<K, V> SharedMap<K, V> {
    /// A table that forgets some of its entries rather than hold more than `max_entries`.
    pub fn bounded(max_entries: usize) -> Self {
        SharedMap { shards: Shards::default(), max_per_shard: max_entries / SHARDS, may_grow: true.into() }
    }

    /// A table that may not grow forgets instead.
    #[inline]
    pub fn allow_growth(&self, is_allowed: bool) {
        // Threads that write to one word slow each other down, even if they write what is there.
        if self.may_grow.load(Relaxed) != is_allowed {
            self.may_grow.store(is_allowed, Relaxed);
        }
    }

    pub fn clear(&self) {
        self.shards.each(|shard| *shard = HashTable::new());
    }
}

impl<K: Hash + Eq + Clone, V: Clone> SharedMap<K, V> {
    #[inline]
    pub fn get(&self, key: &K) -> Option<V> {
        let hash = hash_of(key);
        self.shards.lock(hash).find(hash, |entry| entry.0 == *key).map(|entry| entry.1.clone())
    }

    #[inline]
    pub fn insert(&self, key: &K, value: V) {
        self.update(key, |slot| *slot = Some(value));
    }

    /// Reads, changes, makes or removes the entry for `key` in one step.
    #[inline]
    pub fn update<T>(&self, key: &K, change: impl FnOnce(&mut Option<V>) -> T) -> T {
        let hash = hash_of(key);
        let mut shard = self.shards.lock(hash);
        if shard.len() >= self.max_per_shard || shard.len() == shard.capacity() && !self.may_grow.load(Relaxed) {
            shard.clear();
        }
        let entry = shard.entry(hash, |entry| entry.0 == *key, |entry| hash_of(&entry.0));
        let mut slot = match &entry {
            Entry::Occupied(held) => Some(held.get().1.clone()),
            Entry::Vacant(_) => None,
        };
        let result = change(&mut slot);
        match (entry, slot) {
            (Entry::Occupied(mut held), Some(value)) => held.get_mut().1 = value,
            (Entry::Occupied(held), None) => drop(held.remove()),
            (Entry::Vacant(room), Some(value)) => drop(room.insert((key.clone(), value))),
            (Entry::Vacant(_), None) => {}
        }
        result
    }
}
