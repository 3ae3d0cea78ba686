//! The values of positions that are named by a few small integers, in an array that is read without a lock.
//!
//! The array is only as long in each direction as the positions so far have needed. When one falls outside, the values
//! move to a larger array. The old one stays, since another thread may be reading it. A value that is written there
//! too late is lost, which costs only time.

use crate::value::{Mex, PackedValue};
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

/// The integers share this many bits.
const INDEX_BITS: usize = 22;
/// Added to the length of a long row, so that a column does not fall in one set of the cache.
const SKEW: usize = 17;
/// A small game is not worth the array.
const WRITES_BEFORE_USE: usize = 48;

pub(crate) struct DenseTable {
    arity: usize,
    /// Each integer is below this.
    limit: usize,
    writes: AtomicUsize,
    /// Each grid is at least twice as large as the one before, so these are enough.
    grids: [OnceLock<Grid>; INDEX_BITS + 1],
    newest: AtomicUsize,
}

struct Grid {
    /// For each integer, how many values of it have room.
    lengths: SmallVec<[usize; 4]>,
    /// The bits of a packed value plus one, or 0.
    cells: Box<[AtomicU32]>,
}

/// Evenly spaced cells of one grid.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    grid: usize,
    start: usize,
    step: isize,
}

/// Where a position comes in an array with these lengths, if it has a place there.
#[inline(always)]
fn place(lengths: impl Iterator<Item = usize>, integers: impl Iterator<Item = Option<i64>>) -> Option<usize> {
    let mut index = 0;
    for (length, integer) in lengths.zip(integers) {
        index = index * length + usize::try_from(integer?).ok().filter(|&integer| integer < length)?;
    }
    Some(index)
}

#[inline(always)]
fn value_in(cell: &AtomicU32) -> Option<PackedValue> {
    PackedValue::from_bits(cell.load(Acquire).wrapping_sub(1))
}

impl Grid {
    /// A grid with room for a position, and with the values of the `old` one.
    fn around(integers: &[usize], limit: usize, old: Option<&Grid>) -> Grid {
        let length = |(axis, &integer): (usize, &usize)| match old {
            Some(old) if integer < old.lengths[axis] => old.lengths[axis],
            _ => match (2 * (integer + 1)).next_power_of_two().min(limit) {
                length if length > 16 * SKEW => length + SKEW,
                length => length,
            },
        };
        let lengths: SmallVec<_> = integers.iter().enumerate().map(length).collect();
        let grid = Grid { cells: bytemuck::zeroed_slice_box(lengths.iter().product()), lengths };
        old.inspect(|old| grid.copy(old));
        grid
    }

    fn copy(&self, old: &Grid) {
        let written = old.cells.iter().map(|cell| cell.load(Acquire)).enumerate().filter(|&(_, bits)| bits != 0);
        for (mut old_index, bits) in written {
            let (mut index, mut stride) = (0, 1);
            for (old_length, length) in old.lengths.iter().zip(&self.lengths).rev() {
                index += old_index % old_length * stride;
                old_index /= old_length;
                stride *= length;
            }
            self.cells[index].store(bits, Relaxed);
        }
    }

    #[inline(always)]
    fn cell(&self, integers: impl Iterator<Item = Option<i64>>) -> Option<&AtomicU32> {
        self.cells.get(place(self.lengths.iter().copied(), integers)?)
    }
}

impl DenseTable {
    pub fn new(arity: usize) -> DenseTable {
        let limit = 1 << (INDEX_BITS / arity.max(1));
        DenseTable { arity, limit, writes: 0.into(), grids: Default::default(), newest: 0.into() }
    }

    /// Where a position comes among all those that the table could hold.
    #[inline(always)]
    pub fn index(&self, integers: impl ExactSizeIterator<Item = Option<i64>>) -> Option<usize> {
        (integers.len() == self.arity).then(|| place(std::iter::repeat(self.limit), integers))?
    }

    #[inline(always)]
    pub fn get(&self, integers: impl ExactSizeIterator<Item = Option<i64>>) -> Option<PackedValue> {
        let grid = self.grids[self.newest.load(Acquire)].get().filter(|_| integers.len() == self.arity)?;
        value_in(grid.cell(integers)?)
    }

    /// The cells of `count` positions whose integers each start somewhere and change by a fixed amount.
    pub fn line(&self, integers: impl ExactSizeIterator<Item = Option<(i64, i64)>>, count: i64) -> Option<Line> {
        let mut line = Line { grid: self.newest.load(Acquire), start: 0, step: 0 };
        let grid = self.grids[line.grid].get().filter(|_| integers.len() == self.arity)?;
        for (&length, integer) in grid.lengths.iter().zip(integers) {
            let (first, slope) = integer?;
            let last = first.checked_add(slope.checked_mul(count - 1)?)?;
            [first, last].iter().all(|&end| (0..length as i64).contains(&end)).then_some(())?;
            line.start = line.start * length + first as usize;
            line.step = line.step * length as isize + slope as isize;
        }
        Some(line)
    }

    /// Reads the Grundy value at a place along a line.
    fn along(&self, line: Line) -> impl Fn(usize) -> Option<u32> {
        let cells = self.grids[line.grid].get().map_or(&[][..], |grid| &grid.cells);
        move |place| value_in(cells.get(line.start.wrapping_add_signed(line.step * place as isize))?)?.nim_value()
    }

    /// Notes the Grundy value of the sum at each place along one or two lines. Says where it first found none.
    pub fn scan(&self, lines: &[Line], mut places: Range<usize>, seen: &mut Mex) -> usize {
        let end = places.end;
        match *lines {
            [only] => {
                let grundy = self.along(only);
                places.find(|&place| grundy(place).map(|grundy| seen.insert(grundy)).is_none())
            }
            [a, b] => {
                let (a, b) = (self.along(a), self.along(b));
                places.find(|&place| a(place).zip(b(place)).map(|(a, b)| seen.insert(a ^ b)).is_none())
            }
            _ => places.next(),
        }
        .unwrap_or(end)
    }

    pub fn clear(&self) {
        // Reading a page that was never written costs no memory.
        let cells = self.grids.iter().filter_map(OnceLock::get).flat_map(|grid| &grid.cells);
        cells.filter(|cell| cell.load(Relaxed) != 0).for_each(|cell| cell.store(0, Release));
    }

    /// It may decline to remember.
    pub fn offer(&self, integers: impl ExactSizeIterator<Item = Option<i64>> + Clone, value: PackedValue) {
        if self.index(integers.clone()).is_none() {
            return;
        }
        let newest = self.newest.load(Acquire);
        let old = self.grids[newest].get();
        if old.is_none() && self.writes.fetch_add(1, Relaxed) < WRITES_BEFORE_USE {
            return;
        }
        let cell = old.and_then(|grid| grid.cell(integers.clone())).or_else(|| {
            let next = newest + usize::from(old.is_some());
            let position = Vec::from_iter(integers.clone().flatten().map(|integer| integer as usize));
            let grid = self.grids.get(next)?.get_or_init(|| Grid::around(&position, self.limit, old));
            self.newest.fetch_max(next, Release);
            grid.cell(integers)
        });
        cell.inspect(|cell| cell.store(value.bits() + 1, Release));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    fn cells_held(table: &DenseTable) -> usize {
        table.grids.iter().filter_map(OnceLock::get).map(|grid| grid.cells.len()).sum()
    }

    #[test]
    fn it_keeps_its_values_as_it_grows_and_is_no_larger_than_they_need() {
        let mut random = fastrand::Rng::with_seed(1);
        for extents in [&[60][..], &[5000], &[3, 2000], &[700, 9], &[30, 2, 100]] {
            let (table, mut model) = (DenseTable::new(extents.len()), BTreeMap::new());
            for turn in 0..3000 {
                let position = Vec::from_iter(extents.iter().map(|extent| random.i64(0..=extent * turn / 3000)));
                let value = PackedValue::nimber(random.u32(0..100));
                table.offer(position.iter().copied().map(Some), value);
                model.extend((turn >= WRITES_BEFORE_USE as i64).then_some((position, value)));
            }
            assert!(
                model.iter().all(|(position, &value)| table.get(position.iter().copied().map(Some)) == Some(value))
            );
            assert!(cells_held(&table) <= extents.iter().map(|&extent| 6 * extent as usize).product());
        }
    }
}
