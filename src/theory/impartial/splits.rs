//! The full loop over the splits of one heap, for the values that nothing cheaper has found.
//!
//! Marking the value of a split takes a cycle, while a vector compares dozens of splits with one value in that time. So
//! the first few splits are marked, which finds most values, and the rest are scanned for each value that is still missing.
//! The best number to mark ranges from none to thousands. It is found as the sequence grows, from what the scans cost.
//!
//! Where there is no sparse space, a second thread marks the most even splits of each heap, a block ahead.

use super::OctalCode;
use super::blocks::Found;
use super::kernel::{BLOCK, Kernel, SCAN};
use std::ops::Range;

/// In the time that it takes to mark one split: how many are scanned, and what it costs to start a scan.
const SCANNED_PER_MARK: usize = 32;
const SCAN_OVERHEAD: usize = 48;
/// The values of the splits are worked out so many at a time, at least.
const BATCH: usize = 4 * SCAN;

/// The smaller parts of up to `count` splits, ending with the most even. The larger ones lie two blocks back or more.
fn even_parts(code: &OctalCode, rest: usize, count: usize) -> Range<usize> {
    let end = rest.saturating_sub(usize::from(code.unequal)) / 2 + 1;
    end.saturating_sub(count).max(2 * BLOCK).min(end)..end
}

/// The length of `seen` is a power of two above every value.
#[inline]
fn mark_all(values: &[u16], seen: &mut [bool]) {
    let (mask, (batches, rest)) = (seen.len() - 1, values.as_chunks::<8>());
    let seen = &mut seen[..=mask];
    let mut mark = |&value: &u16| seen[usize::from(value) & mask] = true;
    batches.iter().for_each(|batch| batch.iter().for_each(&mut mark));
    rest.iter().for_each(mark);
}

pub(super) struct EvenSplits {
    pub kernel: Kernel,
    pub code: OctalCode,
    /// A power of two above every value.
    pub bound: usize,
    pub heaps: Vec<u16>,
}

impl EvenSplits {
    /// The heaps must reach to within a block of `start`.
    pub fn find(&self, start: usize, count: usize) -> Found {
        let (mut sums, mut seen) = (vec![0; count], vec![false; self.bound]);
        let mut options = vec![0; BLOCK / 32 * self.bound];
        for lane in 0..BLOCK {
            for rest in self.code.rests(2, start + lane) {
                let parts = even_parts(&self.code, rest, count);
                if !parts.is_empty() {
                    let (sums, larger) = (&mut sums[..parts.len()], rest + 1 - parts.end..rest + 1 - parts.start);
                    self.kernel.fill_sums(sums, &self.heaps[parts], &self.heaps[larger]);
                    mark_all(sums, &mut seen);
                }
            }
            self.kernel.pack(&mut seen, &mut options[lane / 32 * self.bound..], lane % 32);
        }
        Found { options, even_splits: count }
    }
}

#[derive(Default)]
pub(super) struct Splits {
    /// The low half of each heap's value.
    heaps: Vec<u16>,
    /// The low halves of the values of the present heap's splits, as far as they have been needed.
    values: Vec<u16>,
    filled: usize,
    /// For each amount that it may leave, the smaller parts that have not been reached.
    pending: Vec<(usize, Range<usize>)>,
    to_mark: usize,
    marked: usize,
    /// What the present heap's scans would have saved if a quarter more had been marked.
    saving: usize,
}

impl Splits {
    /// Turns to the heap after those in `values`, of which so many even splits have been tried.
    pub fn begin(&mut self, code: &OctalCode, values: &[u32], even_splits: usize) {
        let more = self.more();
        self.to_mark = match std::mem::take(&mut self.saving) > more {
            true => (self.to_mark + more / 8).min(self.marked + more),
            false => self.to_mark.saturating_sub(more / 8),
        };
        self.heaps.extend(values[self.heaps.len()..].iter().map(|&value| value as u16));
        self.filled = 0;
        self.pending.clear();
        let smaller_parts = |rest: usize| (rest, 1..even_parts(code, rest, even_splits).start);
        self.pending.extend(code.rests(2, values.len()).map(smaller_parts));
    }

    fn more(&self) -> usize {
        (self.to_mark / 4).max(64)
    }

    /// Works out about `count` more, and says whether there were any.
    fn extend(&mut self, kernel: Kernel, count: usize) -> bool {
        let (before, share) = (self.filled, count.div_ceil(self.pending.len().max(1)));
        for (rest, parts) in &mut self.pending {
            let (first, end) = (parts.start, parts.end.min(parts.start + share));
            if first < end {
                let start = self.filled;
                self.filled += end - first;
                self.values.resize(self.values.len().max(self.filled), 0);
                kernel.fill_sums(
                    &mut self.values[start..self.filled],
                    &self.heaps[first..end],
                    &self.heaps[*rest + 1 - end..=*rest - first],
                );
                parts.start = end;
            }
        }
        self.filled > before
    }

    /// Marks the values of the first few splits, or of all if values may be too large to scan for. It gives their number.
    pub fn mark(&mut self, kernel: Kernel, values: &[u32], seen: &mut [bool]) -> usize {
        self.marked = 0;
        if seen.len() > 1 << u16::BITS {
            for (rest, parts) in self.pending.drain(..) {
                parts.for_each(|part| seen[(values[part] ^ values[rest - part]) as usize] = true);
            }
            return values.len();
        }
        if !seen.is_empty() && self.to_mark > 0 {
            self.extend(kernel, self.to_mark.next_multiple_of(SCAN));
            self.marked = self.filled.min(self.to_mark) / 8 * 8;
            mark_all(&self.values[..self.marked], seen);
        }
        self.marked
    }

    /// Whether one of the splits that were not marked has this value.
    pub fn has(&mut self, kernel: Kernel, value: usize) -> bool {
        let (mut start, more) = (self.marked, self.more());
        loop {
            if let Some(place) = kernel.find(&self.values[start..self.filled], value as u16) {
                let scanned = start + place - self.marked;
                // A scan finds only a stretch, so the chance that marking would have found the value is shared out.
                self.saving += SCAN_OVERHEAD * more.saturating_sub(scanned).min(SCAN) / SCAN + more / SCANNED_PER_MARK;
                return true;
            }
            start = self.filled;
            if !self.extend(kernel, BATCH.max(start / 2).next_multiple_of(SCAN)) {
                return false;
            }
        }
    }
}
