//! The values of positions that are named by a few small integers, in an array that is read without a lock.

use crate::value::{Mex, PackedValue};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

/// The integers share this many bits. Pages that are never written cost no memory.
const INDEX_BITS: usize = 22;
/// Added to the length of a row, so that a column does not fall in one set of the cache.
const SKEW: usize = 17;
/// A small game is not worth the array.
const WRITES_BEFORE_USE: usize = 48;

pub(crate) struct DenseTable {
    arity: usize,
    /// Each integer is below this.
    limit: usize,
    stride: usize,
    writes: AtomicUsize,
    /// The bits of a packed value plus one, or 0.
    cells: OnceLock<Box<[AtomicU32]>>,
}

/// Evenly spaced cells.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    start: usize,
    step: isize,
}

impl DenseTable {
    pub fn new(arity: usize) -> DenseTable {
        let limit = 1 << (INDEX_BITS / arity.max(1));
        let stride = if limit > 16 * SKEW { limit + SKEW } else { limit };
        DenseTable { arity, limit, stride, writes: 0.into(), cells: OnceLock::new() }
    }

    #[inline(always)]
    pub fn index(&self, integers: impl ExactSizeIterator<Item = Option<i64>>) -> Option<usize> {
        let mut index = (integers.len() == self.arity).then_some(0)?;
        for integer in integers {
            index = index * self.stride + usize::try_from(integer?).ok().filter(|&integer| integer < self.limit)?;
        }
        Some(index)
    }

    #[inline(always)]
    pub fn get(&self, integers: impl ExactSizeIterator<Item = Option<i64>>) -> Option<PackedValue> {
        PackedValue::from_bits(self.cells.get()?.get(self.index(integers)?)?.load(Acquire).wrapping_sub(1))
    }

    /// The cells of `length` positions whose integers each start somewhere and change by a fixed amount.
    pub fn line(&self, integers: impl ExactSizeIterator<Item = Option<(i64, i64)>>, length: i64) -> Option<Line> {
        let mut line = (integers.len() == self.arity).then_some(Line { start: 0, step: 0 })?;
        for integer in integers {
            let (first, slope) = integer?;
            let last = first.checked_add(slope.checked_mul(length - 1)?)?;
            [first, last].iter().all(|&end| (0..self.limit as i64).contains(&end)).then_some(())?;
            line = Line {
                start: line.start * self.stride + first as usize,
                step: line.step * self.stride as isize + slope as isize,
            };
        }
        Some(line)
    }

    /// Notes the Grundy value of the sum at each place along one or two lines. Says where it first found none.
    #[inline(never)]
    pub fn scan(&self, lines: &[Line], mut places: Range<usize>, seen: &mut Mex) -> usize {
        let Some(cells) = self.cells.get() else { return places.start };
        let grundy = |line: Line, place: usize| {
            PackedValue::from_bits(
                cells.get(line.start.wrapping_add_signed(line.step * place as isize))?.load(Relaxed).wrapping_sub(1),
            )?
            .nim_value()
        };
        let end = places.end;
        match *lines {
            [only] => places.find(|&place| grundy(only, place).map(|grundy| seen.insert(grundy)).is_none()),
            [a, b] => {
                places.find(|&place| grundy(a, place).zip(grundy(b, place)).map(|(a, b)| seen.insert(a ^ b)).is_none())
            }
            _ => places.next(),
        }
        .unwrap_or(end)
    }

    pub fn clear(&self) {
        // Reading a page that was never written costs no memory.
        let written = self.cells.get().into_iter().flatten().filter(|cell| cell.load(Relaxed) != 0);
        written.for_each(|cell| cell.store(0, Release));
    }

    /// It may decline to remember.
    pub fn offer(&self, integers: impl ExactSizeIterator<Item = Option<i64>>, value: PackedValue) {
        if let Some(index) = self.index(integers)
            && (self.cells.get().is_some() || self.writes.fetch_add(1, Relaxed) >= WRITES_BEFORE_USE)
        {
            let cells = self.cells.get_or_init(|| bytemuck::zeroed_slice_box(self.stride.pow(self.arity as u32)));
            cells[index].store(value.bits() + 1, Release);
        }
    }
}
