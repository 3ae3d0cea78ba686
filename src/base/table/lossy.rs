//! A cache for one thread that may forget.

use super::{hash_of, prefetch};
use std::hash::Hash;

const FIRST_SIZE: usize = 16;

/// A direct-mapped cache. It grows with use up to a fixed size, so small jobs stay small.
pub(crate) struct Lossy<K, V> {
    /// The length is 0 or a power of two.
    slots: Vec<Option<(K, V)>>,
    insertions: usize,
    max_size: usize,
}

/// A key that can say which slot is its own. Any that can be hashed does.
pub(crate) trait Slotted: Eq {
    /// The slot is given by the lowest bits.
    fn slot(&self) -> usize;
}

impl<K: Hash + Eq> Slotted for K {
    #[inline(always)]
    fn slot(&self) -> usize {
        hash_of(self) as usize
    }
}

impl<K: Slotted, V: Clone> Lossy<K, V> {
    pub fn new(max_size: usize) -> Self {
        debug_assert!(max_size.is_power_of_two());
        Lossy { slots: Vec::new(), insertions: 0, max_size }
    }

    #[inline(always)]
    fn index(&self, key: &K) -> usize {
        key.slot() & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    pub fn get(&self, key: &K) -> Option<V> {
        match self.slots.get(self.index(key)) {
            Some(Some((held, value))) if held == key => Some(value.clone()),
            _ => None,
        }
    }

    /// Starts to fetch what a look-up of this key will need.
    #[inline(always)]
    pub fn prefetch(&self, key: &K) {
        prefetch(self.slots.as_ptr().wrapping_add(self.index(key)).addr());
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        if self.slots.len() < self.max_size {
            self.insertions += 1;
            if self.insertions > self.slots.len() {
                self.grow();
            }
        }
        let index = self.index(&key);
        self.slots[index] = Some((key, value));
    }

    pub fn clear(&mut self) {
        *self = Lossy::new(self.max_size);
    }

    #[cold]
    fn grow(&mut self) {
        let size = (self.slots.len() * 4).max(FIRST_SIZE).min(self.max_size);
        let empty = std::iter::repeat_with(|| None).take(size).collect();
        for (key, value) in std::mem::replace(&mut self.slots, empty).into_iter().flatten() {
            let index = self.index(&key);
            self.slots[index] = Some((key, value));
        }
    }
}
