//! Numbers for keys that are dear to copy and compare.

use super::hash_of;
use crate::base::signal::Stop;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use parking_lot::Mutex;
use std::borrow::Borrow;
use std::hash::Hash;

/// Few, since a program may define thousands of rulesets that each have an interner.
const SHARDS: usize = 32;

/// Half of a key's hash, and its number. Growing the table need not touch the keys.
#[repr(align(64))]
#[derive(Default)]
struct Shard(Mutex<HashTable<(u32, u32)>>);

/// Gives each key a number, and keeps a `V` beside it that is read without a lock. Numbers depend on timing.
pub(crate) struct Interner<K, V> {
    entries: boxcar::Vec<(K, V)>,
    shards: Box<[Shard; SHARDS]>,
}

impl<K, V> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { entries: boxcar::Vec::new(), shards: Box::default() }
    }
}

fn widened(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl<K, V: Default> Interner<K, V> {
    /// The number of `key`. If it is new, `own` makes the copy that is kept.
    #[inline]
    pub fn intern<Q: Hash + Eq + ?Sized>(&self, key: &Q, own: impl FnOnce() -> K) -> Result<u32, Stop>
    where
        K: Borrow<Q>,
    {
        let hash = hash_of(key);
        let (mut shard, half) = (self.shards[hash as usize % SHARDS].0.lock(), (hash >> 32) as u32);
        let is_key = |&(held, number): &(u32, u32)| held == half && self.key(number).borrow() == key;
        match shard.entry(widened(half), is_key, |entry| widened(entry.0)) {
            Entry::Occupied(entry) => Ok(entry.get().1),
            Entry::Vacant(room) => {
                let number = u32::try_from(self.entries.push((own(), V::default()))).or(Err(Stop::MemoryLimit))?;
                room.insert((half, number));
                Ok(number)
            }
        }
    }

    #[inline]
    pub fn key(&self, number: u32) -> &K {
        &self.entries[number as usize].0
    }

    #[inline]
    pub fn value(&self, number: u32) -> &V {
        &self.entries[number as usize].1
    }
}
