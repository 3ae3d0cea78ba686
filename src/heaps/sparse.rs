//! The sparse-space method, a block of heaps at a time.
//!
//! A parity check splits the heaps into rare and common, so that two common heaps add up to a rare value.
//! A common value is then an option only through a split with a rare part, and those are few: try them all.
//! A rare value is nearly always an option, and one witness is enough.
//!
//! Both jobs ask, for a fixed small part, which heaps of the block leave a large part of a given value.
//! With a row of bits for each value, one vector operation answers that for the whole block.

use super::Code;
use super::kernel::{BLOCK, Group, Kernel, Lanes, Shifted, WORDS};
use crate::budget::{Budget, Stop};
use std::collections::VecDeque;

/// How far back the rows of bits reach.
const WINDOW: usize = 1 << 17;
const ROW_WORDS: usize = 2 * WINDOW / 64 + 2 * WORDS;
/// Below this heap, and for values from this one up, rows of bits do not pay.
const FIRST_BLOCK: usize = 8 * BLOCK;
const MAX_ROWS: usize = 4096;
/// With more values in use than this, the rare splits are quicker one by one.
const MAX_SCATTERED: usize = 400;
/// The values most often seen, which make the likeliest witnesses.
const FAVOURITES: usize = 24;
/// With this many values in use, finding the witnesses for a block takes longer than starting a thread.
const VALUES_FOR_A_THREAD: usize = 128;

/// A heap is common if an odd number of the masked bits of its value are set, counting also, if `offset` is given, whether `heap + offset` is odd.
#[derive(Clone, Copy, Default)]
struct Parity {
    mask: u32,
    offset: Option<usize>,
}

impl Parity {
    #[inline]
    fn is_common(self, heap: usize, value: u32) -> bool {
        ((value & self.mask).count_ones() as usize + self.offset.map_or(0, |offset| heap + offset)) % 2 == 1
    }

    /// The check that leaves the fewest rare heaps, by a Walsh–Hadamard transform of the counts.
    fn best(code: &Code, values: &[u32], bound: usize) -> Parity {
        let offset = code.takes[2].first().filter(|&first| code.takes[2].iter().all(|take| take % 2 == first % 2));
        let mut excess = vec![0_i64; 2 * bound];
        for (heap, &value) in values.iter().enumerate() {
            excess[value as usize + bound * offset.map_or(0, |offset| (heap + offset) % 2)] += 1;
        }
        for half in (0..=bound.ilog2()).map(|level| 1 << level) {
            for (low, high) in excess.chunks_mut(2 * half).map(|chunk| chunk.split_at_mut(half)) {
                low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
            }
        }
        let best = (0..excess.len()).min_by_key(|&check| excess[check]).unwrap_or(0);
        Parity { mask: (best % bound) as u32, offset: offset.copied().filter(|_| best >= bound) }
    }
}

#[derive(Default)]
pub(super) struct SparseSpace {
    may_use_thread: bool,
    kernel: Kernel,
    /// A power of two above every value.
    bound: usize,
    parity: Parity,
    /// The number of heaps when the parity was last chosen, and when they were last taken in.
    chosen_at: usize,
    taken_in: usize,
    /// The rare heaps that each new heap tries one by one, with their values.
    rare: Vec<(u32, u32)>,
    /// The other rare heaps by value, as distances: the size plus the amount taken.
    scattered: Vec<Group>,
    shifted: Shifted,
    /// The same heaps, each as its distance and its value, nearest first.
    by_distance: Vec<(u32, u32)>,
    /// For each value, whether its row is worth scattering. The heaps with other values are the loners.
    is_frequent: Vec<bool>,
    loners: VecDeque<(usize, u32)>,
    /// Few heaps have a greater value than this, so few need witnesses for one.
    usual_limit: usize,
    /// For each value, the heaps from `rows_start` that have it. Empty until one does.
    rows: Vec<Vec<u64>>,
    rows_start: usize,
    /// For each value, the distances of small heaps that have it.
    witnesses: Vec<Vec<u32>>,
    favourites: Vec<usize>,
    /// For each 32 heaps from `block_start`, and then for each value, those that are known to have it as an option.
    found: Vec<u32>,
    block_start: usize,
    seen: Vec<bool>,
}

impl SparseSpace {
    pub fn new(kernel: Kernel, may_use_thread: bool) -> SparseSpace {
        SparseSpace { kernel, may_use_thread, ..SparseSpace::default() }
    }

    /// The Grundy value of the heap after those in `values`.
    pub fn next(&mut self, code: &Code, values: &[u32], budget: &Budget) -> Result<u32, Stop> {
        self.take_in(code, values, budget)?;
        let heap = values.len();
        let rests = |heaps: usize| code.takes[heaps].iter().map_while(move |&take| heap.checked_sub(take));
        budget.spend(code.takes[1].len() / 4 + self.rare.len() / 4)?;
        let seen = &mut self.seen[..];
        let lane = heap - self.block_start;
        match self.found.get(lane / 32 * self.bound..) {
            Some(words) if !words.is_empty() => self.kernel.unpack(seen, words, lane % 32),
            _ => seen.fill(false),
        }
        let is_zero_found = seen[0];
        seen[0] |= code.takes[0].binary_search(&heap).is_ok();
        rests(1).filter(|&rest| rest > 0).for_each(|rest| seen[values[rest] as usize] = true);
        let sparse = self.rare.len() < heap / 8;
        for rest in rests(2).filter(|&rest| rest >= 2) {
            let last = (rest - usize::from(code.unequal)) / 2;
            if sparse {
                for &(part, value) in &self.rare[..self.rare.partition_point(|rare| (rare.0 as usize) < rest)] {
                    seen[(value ^ values[rest - part as usize]) as usize] = true;
                }
            }
            if self.found.is_empty() {
                let sample = last.min(4 * self.bound);
                budget.spend(sample / 4)?;
                values[1..=sample]
                    .iter()
                    .zip(values[..rest].iter().rev())
                    .for_each(|(a, b)| seen[(a ^ b) as usize] = true);
            }
        }
        // Only equal parts can have put 0 there wrongly, so look for it afresh.
        seen[0] &= !code.unequal || is_zero_found;
        for value in memchr::memchr_iter(0, bytemuck::cast_slice(seen)) {
            let all_tried = sparse && self.parity.is_common(heap, value as u32) && !(code.unequal && value == 0);
            let is_split_value = |rest: usize| {
                let last = rest.saturating_sub(usize::from(code.unequal)) / 2;
                last > 0 && self.kernel.has_pair(&values[1..=last], &values[rest - last..rest], value as u32)
            };
            if all_tried {
                return Ok(value as u32);
            }
            budget.spend(heap / 64)?;
            if !rests(2).any(is_split_value) {
                return Ok(value as u32);
            }
        }
        Ok(self.bound as u32)
    }

    /// Brings the tables up to date with `values`.
    fn take_in(&mut self, code: &Code, values: &[u32], budget: &Budget) -> Result<(), Stop> {
        let heap = values.len();
        if self.taken_in == heap {
            return Ok(());
        }
        let newest = values[heap - 1];
        let outgrown = newest as usize >= self.bound;
        self.bound = self.bound.max((newest as usize + 1).next_power_of_two());
        self.seen.resize(self.bound, false);
        if code.takes[2].is_empty() {
            return Ok(());
        }
        if outgrown || heap >= self.chosen_at + self.chosen_at / 4 {
            budget.spend(heap)?;
            self.choose(code, values);
        } else {
            self.rare.extend((!self.parity.is_common(heap - 1, newest)).then_some((heap as u32 - 1, newest)));
            self.record(heap - 1, newest);
            self.loners.extend((self.is_frequent.get(newest as usize) == Some(&false)).then_some((heap - 1, newest)));
        }
        if !self.rows.is_empty() && heap >= self.block_start + BLOCK {
            self.begin_block(heap);
        }
        self.taken_in = heap;
        Ok(())
    }

    /// Chooses the parity afresh, and rebuilds all that depends on it.
    fn choose(&mut self, code: &Code, values: &[u32]) {
        let heap = values.len();
        (self.chosen_at, self.parity) = (heap, Parity::best(code, values, self.bound));
        let is_rare = |&part: &usize| !self.parity.is_common(part, values[part]);
        self.rare = (1..heap).filter(is_rare).map(|part| (part as u32, values[part])).collect();
        (self.rows, self.found, self.scattered, self.block_start) = (Vec::new(), Vec::new(), Vec::new(), 0);
        self.is_frequent.clear();
        if heap < FIRST_BLOCK || self.bound > MAX_ROWS {
            return;
        }
        (self.rows, self.rows_start) = (vec![Vec::new(); self.bound], heap.saturating_sub(WINDOW));
        self.by_distance.clear();
        let mut counts = vec![0_usize; self.bound];
        for (part, &value) in values.iter().enumerate().skip(self.rows_start) {
            self.record(part, value);
            counts[value as usize] += 1;
        }
        self.favourites = (0..self.bound).filter(|&value| counts[value] > 0).collect();
        let (in_use, mut above) = (self.favourites.len(), 0);
        self.usual_limit = (0..self.bound)
            .rfind(|&value| {
                above += counts[value];
                above > (heap - self.rows_start) / 100
            })
            .unwrap_or(0);
        self.favourites.sort_by_key(|&value| std::cmp::Reverse(counts[value]));
        self.favourites.truncate(FAVOURITES);
        // A part is in reach if, for every heap of a block, the other part is larger, known, and still in the rows.
        let reach = WINDOW.min(heap / 2).saturating_sub(code.greatest_take());
        let in_reach = |part: usize| (BLOCK..reach).contains(&part);
        let by_value = |parts: &mut dyn Iterator<Item = usize>| {
            let mut distances = vec![Vec::new(); self.bound];
            parts.for_each(|part| {
                distances[values[part] as usize].extend(code.takes[2].iter().map(|take| (part + take) as u32))
            });
            distances
        };
        self.witnesses = by_value(&mut (0..WINDOW).filter(|&part| in_reach(part)));
        // A block that starts on a byte takes no shifting, so those come first.
        let (rows_start, usual) = (self.rows_start, (heap - self.rows_start) / (2 * BLOCK));
        self.witnesses
            .iter_mut()
            .for_each(|distances| distances.sort_by_key(|&distance| (heap - rows_start) % 8 != distance as usize % 8));
        self.is_frequent = counts.iter().map(|&count| count > usual).collect();
        self.loners = (rows_start..heap)
            .map(|part| (part, values[part]))
            .filter(|&(_, value)| !self.is_frequent[value as usize])
            .collect();
        if in_use <= MAX_SCATTERED && self.rare.len() < heap / 8 {
            let distances = by_value(&mut self.rare.iter().map(|rare| rare.0 as usize).filter(|&part| in_reach(part)));
            self.by_distance = (0..)
                .zip(&distances)
                .flat_map(|(value, distances)| distances.iter().map(move |&distance| (distance, value)))
                .collect();
            self.by_distance.sort_unstable();
            self.shifted = Shifted::for_distances(distances.concat());
            let groups = distances.into_iter().enumerate().filter(|(_, distances)| !distances.is_empty());
            self.scattered = groups.map(|(grundy, distances)| self.shifted.group(grundy, distances)).collect();
            self.rare.retain(|rare| !in_reach(rare.0 as usize));
        }
    }

    fn record(&mut self, heap: usize, value: u32) {
        if let Some(row) = self.rows.get_mut(value as usize) {
            row.resize(ROW_WORDS, 0);
            let bit = heap - self.rows_start;
            row[bit / 64] |= 1 << (bit % 64);
        }
    }

    fn begin_block(&mut self, start: usize) {
        if start + BLOCK > self.rows_start + 2 * WINDOW {
            let dropped = (start - WINDOW - self.rows_start) / 64;
            self.rows_start += 64 * dropped;
            for row in self.rows.iter_mut().filter(|row| !row.is_empty()) {
                row.copy_within(dropped.., 0);
                row[ROW_WORDS - dropped..].fill(0);
            }
        }
        self.block_start = start;
        let farthest = self.by_distance.last().map_or(0, |&(distance, _)| distance as usize);
        while self.loners.pop_front_if(|(heap, _)| *heap + farthest < start).is_some() {}
        let mut shifted = std::mem::take(&mut self.shifted);
        let (scattered, witnessed) = std::thread::scope(|scope| {
            let is_worth_a_thread = self.may_use_thread && self.usual_limit >= VALUES_FOR_A_THREAD;
            let helper =
                is_worth_a_thread.then(|| std::thread::Builder::new().spawn_scoped(scope, || self.witnessed()).ok());
            let scattered = self.scattered(&mut shifted);
            (scattered, helper.flatten().and_then(|helper| helper.join().ok()).unwrap_or_else(|| self.witnessed()))
        });
        self.shifted = shifted;
        self.found.clear();
        for half in 0..2 * WORDS {
            let words = scattered.iter().zip(&witnessed).map(|(a, b)| a[half / 2] | b[half / 2]);
            self.found.extend(words.map(|word| (word >> (half % 2 * 32)) as u32));
        }
    }

    /// For each value, the heaps of the block that have it as a split with a rare part in reach.
    fn scattered(&self, shifted: &mut Shifted) -> Vec<Lanes> {
        let (mut found, origin) = (vec![[0; WORDS]; self.bound], self.block_start - self.rows_start);
        for (value, row) in self.rows.iter().enumerate() {
            if !self.scattered.is_empty() && self.is_frequent[value] {
                self.kernel.scatter(&mut found, row, value, origin, &self.scattered, shifted);
            }
        }
        let mut first = 0;
        for &(heap, value) in self.loners.iter().rev() {
            let gap = self.block_start - heap;
            first += self.by_distance[first..].iter().take_while(|&&(distance, _)| (distance as usize) < gap).count();
            for &(distance, grundy) in &self.by_distance[first..] {
                let lane = distance as usize - gap;
                let Some(word) = found[(value ^ grundy) as usize].get_mut(lane / 64) else { break };
                *word |= 1 << (lane % 64);
            }
        }
        found
    }

    /// For each value, heaps of the block for which it is rare and has a witness.
    fn witnessed(&self) -> Vec<Lanes> {
        let (start, origin) = (self.block_start, self.block_start - self.rows_start);
        let lanes = |value: usize| {
            let is_common =
                |lane: usize| self.rare.len() < start / 8 && self.parity.is_common(start + lane, value as u32);
            let excused = (u64::from(is_common(0)) | u64::from(is_common(1)) << 1) * (!0 / 3);
            let mut covered = [excused; WORDS];
            if excused != !0 && value <= self.usual_limit {
                self.favourites.iter().any(|&large| {
                    self.kernel.cover(&mut covered, &self.rows[large], origin, &self.witnesses[large ^ value])
                });
            }
            covered.map(|word| word & !excused)
        };
        (0..self.bound).map(lanes).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Mex;

    fn by_definition(code: &Code, count: usize) -> Vec<u32> {
        let mut values = vec![0];
        for heap in 1..count {
            let rests = |heaps: usize| code.takes[heaps].iter().filter_map(move |&take| heap.checked_sub(take));
            let mut options: Mex = rests(0)
                .filter(|&rest| rest == 0)
                .chain(rests(1).filter(|&rest| rest > 0))
                .map(|rest| values[rest])
                .collect();
            for rest in rests(2) {
                (1..=rest / 2)
                    .filter(|a| !code.unequal || 2 * a != rest)
                    .for_each(|a| options.insert(values[a] ^ values[rest - a]));
            }
            values.push(options.least_missing());
        }
        values
    }

    #[test]
    fn every_kernel_agrees_with_the_quadratic_loop() {
        let codes = ["0.6", "0.376", "0.104", "4.045", "0.644"].map(|code| Code::parse(code).unwrap());
        for code in codes.into_iter().chain([Code::grundys_game()]) {
            let expected = by_definition(&code, 9_000);
            for kernel in Kernel::available() {
                let mut method = SparseSpace::new(kernel, true);
                for heap in 1..expected.len() {
                    assert_eq!(
                        method.next(&code, &expected[..heap], &Budget::default()),
                        Ok(expected[heap]),
                        "{kernel:?} at {heap}"
                    );
                }
            }
        }
    }
}
