//! The tables in which results are remembered. The hasher is chosen here and nowhere else.

mod buckets;
mod interner;
mod kept;
mod lossy;
mod shared;
mod shrinkable;
mod words;

pub(crate) use buckets::{Buckets, Key};
pub(crate) use interner::Interner;
pub(crate) use kept::Kept;
pub(crate) use lossy::{Lossy, Slotted};
pub(crate) use shared::{Shards, SharedMap};
pub(crate) use shrinkable::ShrinkableSet;
pub(crate) use words::WordTable;

use std::hash::{BuildHasher, Hash};

pub(crate) type Hasher = foldhash::fast::FixedState;
pub(crate) type Map<K, V> = hashbrown::HashMap<K, V, Hasher>;
pub(crate) type Set<K> = hashbrown::HashSet<K, Hasher>;
pub(crate) type OrderedMap<K, V> = indexmap::IndexMap<K, V, Hasher>;
pub(crate) type OrderedSet<K> = indexmap::IndexSet<K, Hasher>;

#[inline(always)]
pub(crate) fn hash_of<T: Hash + ?Sized>(key: &T) -> u64 {
    // By hand, since `hash_one` is not inlined across codegen units.
    let mut hasher = Hasher::default().build_hasher();
    key.hash(&mut hasher);
    // The extra round spreads keys that differ in a few bits, as boards and small integers do.
    let hash = std::hash::Hasher::finish(&hasher);
    (hash ^ (hash >> 32)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26)
}

#[inline]
fn prefetch(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has this instruction, and it is only a hint: no address can make it fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::without_provenance(_address));
    }
}
