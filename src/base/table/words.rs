//! A shared table of one word for each key, laid out so that a look-up touches one cache line.
//!
//! Large searches wait mostly for memory. A caller that knows several keys ahead can ask for all their lines at once.

use super::{hash_of, prefetch};
use parking_lot::Mutex;
use std::hash::Hash;
use std::num::NonZeroU32;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const SHARDS: usize = 256;
const FIRST_SIZE: usize = 8;
/// A smaller shard is not worth thinning out.
const LEAST_THINNED: usize = 256;
/// Work that has filled the table so often does not fit. The table then grows again, into the memory limit.
const MAX_THINNINGS: u32 = 32;

/// The word is held inverted, so that an empty slot needs no room of its own.
type Slot<K> = Option<(K, NonZeroU32)>;

/// Whether an entry with this word may be forgotten.
type IsSpare = fn(u32) -> bool;

/// Open addressing with linear probing. Some slot is always empty, unless there are none.
struct Slots<K> {
    slots: Vec<Slot<K>>,
    filled: usize,
    /// How often it has been thinned out since it last grew.
    thinnings: u32,
}

#[repr(align(64))]
struct Shard<K>(Mutex<Slots<K>>);

/// Every key starts with the word 0. No word may be `u32::MAX`.
pub(crate) struct WordTable<K> {
    shards: Box<[Shard<K>; SHARDS]>,
    /// The address and the length of each shard's slots. They may be out of date, and serve only to prefetch.
    extents: Box<[[AtomicUsize; 2]; SHARDS]>,
    /// While memory is short: which words may be forgotten, rather than let the table grow.
    is_spare: Mutex<Option<IsSpare>>,
}

impl<K> Default for WordTable<K> {
    fn default() -> Self {
        WordTable {
            shards: Box::new(std::array::from_fn(|_| {
                Shard(Mutex::new(Slots { slots: Vec::new(), filled: 0, thinnings: 0 }))
            })),
            extents: Box::new(std::array::from_fn(|_| Default::default())),
            is_spare: Mutex::default(),
        }
    }
}

#[inline]
fn home(hash: u64, length: usize) -> usize {
    (((hash >> 32) * length as u64) >> 32) as usize
}

impl<K: Eq + Hash> Slots<K> {
    /// The slot that holds `key`, or the empty one where it belongs.
    #[inline]
    fn place(&self, hash: u64, key: &K) -> usize {
        let mut place = home(hash, self.slots.len());
        while let Some(Some((held, _))) = self.slots.get(place)
            && held != key
        {
            place = if place + 1 == self.slots.len() { 0 } else { place + 1 };
        }
        place
    }

    #[cold]
    fn grow(&mut self) {
        let length = self.slots.len();
        self.thinnings = 0;
        self.refill((length + length.min(1024).max(length / 2)).max(FIRST_SIZE), |_, _| true);
    }

    /// Forgets about half of the spare entries. It is another half each time, so the oldest are the likeliest to be gone.
    #[cold]
    fn thin_out(&mut self, is_spare: IsSpare) {
        let round = self.thinnings;
        self.thinnings += 1;
        self.refill(self.slots.len(), |hash, word| !is_spare(word) || hash_of(&(hash, round)) % 2 == 0);
    }

    fn refill(&mut self, length: usize, keeps: impl Fn(u64, u32) -> bool) {
        let empty = std::iter::repeat_with(|| None).take(length).collect();
        for (key, word) in std::mem::replace(&mut self.slots, empty).into_iter().flatten() {
            let hash = hash_of(&key);
            if keeps(hash, !word.get()) {
                let place = self.place(hash, &key);
                self.slots[place] = Some((key, word));
            } else {
                self.filled -= 1;
            }
        }
    }
}

impl<K: Clone + Eq + Hash> WordTable<K> {
    /// With `None`, the table grows as it fills.
    pub fn forget_when_full(&self, is_spare: Option<IsSpare>) {
        *self.is_spare.lock() = is_spare;
    }

    /// Starts to fetch what a look-up of the key with this hash will need.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        let [address, length] = self.extents[hash as usize % SHARDS].each_ref().map(|word| word.load(Relaxed));
        let slot = address.wrapping_add(home(hash, length) * size_of::<Slot<K>>());
        prefetch(slot);
        prefetch(slot.wrapping_add(48));
        prefetch(std::ptr::from_ref(&self.shards[hash as usize % SHARDS]).addr());
    }

    /// Reads and perhaps changes the word of a key, in one step. `hash` is the key's [`hash_of`].
    #[inline]
    pub fn update<T>(&self, hash: u64, key: &K, change: impl FnOnce(&mut u32) -> T) -> T {
        let shard = &mut *self.shards[hash as usize % SHARDS].0.lock();
        let place = shard.place(hash, key);
        let held = shard.slots.get_mut(place).and_then(Option::as_mut).map(|(_, word)| word);
        let mut word = held.as_ref().map_or(0, |held| !held.get());
        let result = change(&mut word);
        let inverted = NonZeroU32::new(!word).expect("no word is `u32::MAX`");
        match held {
            Some(held) if *held != inverted => *held = inverted,
            None if word != 0 => self.add(shard, hash, (key.clone(), inverted), place),
            _ => {}
        }
        result
    }

    fn add(&self, shard: &mut Slots<K>, hash: u64, entry: (K, NonZeroU32), mut place: usize) {
        shard.filled += 1;
        if 4 * shard.filled > 3 * shard.slots.len() {
            let is_spare = *self.is_spare.lock();
            match is_spare {
                Some(is_spare) if shard.filled >= LEAST_THINNED && shard.thinnings < MAX_THINNINGS => {
                    shard.thin_out(is_spare)
                }
                _ => shard.grow(),
            }
            let [address, length] = &self.extents[hash as usize % SHARDS];
            address.store(shard.slots.as_ptr().addr(), Relaxed);
            length.store(shard.slots.len(), Relaxed);
            place = shard.place(hash, &entry.0);
        }
        shard.slots[place] = Some(entry);
    }
}
