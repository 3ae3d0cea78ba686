//! The worths of positions that are named by a few small integers, in an array that is read without a lock.

use super::Worth;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

/// The integers share this many bits. Pages that are never written cost no memory.
const INDEX_BITS: usize = 22;
/// Added to the length of a row, so that a column does not fall in one set of the cache.
const SKEW: usize = 17;
/// A small game is not worth the array.
const WRITES_BEFORE_USE: usize = 48;

pub(crate) struct SmallLedger {
    arity: usize,
    /// Each integer is below this.
    limit: usize,
    stride: usize,
    writes: AtomicUsize,
    /// The bits of a worth plus one, or 0.
    cells: OnceLock<Box<[AtomicU32]>>,
}

impl SmallLedger {
    pub fn new(arity: usize) -> SmallLedger {
        let limit = 1 << (INDEX_BITS / arity.max(1));
        let stride = if limit > 16 * SKEW { limit + SKEW } else { limit };
        SmallLedger { arity, limit, stride, writes: 0.into(), cells: OnceLock::new() }
    }

    #[inline(always)]
    fn index(&self, integers: impl ExactSizeIterator<Item = Option<i64>>) -> Option<usize> {
        let mut index = (integers.len() == self.arity).then_some(0)?;
        for integer in integers {
            index = index * self.stride + Some(integer? as usize).filter(|&integer| integer < self.limit)?;
        }
        Some(index)
    }

    #[inline(always)]
    pub fn get(&self, integers: impl ExactSizeIterator<Item = Option<i64>>) -> Option<Worth> {
        Worth::from_bits(self.cells.get()?.get(self.index(integers)?)?.load(Acquire).wrapping_sub(1))
    }

    /// It may decline to remember.
    pub fn offer(&self, integers: impl ExactSizeIterator<Item = Option<i64>>, worth: Worth) {
        if let Some(index) = self.index(integers)
            && (self.cells.get().is_some() || self.writes.fetch_add(1, Relaxed) >= WRITES_BEFORE_USE)
        {
            let cells = self.cells.get_or_init(|| bytemuck::zeroed_slice_box(self.stride.pow(self.arity as u32)));
            cells[index].store(worth.bits() + 1, Release);
        }
    }
}
