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

/// How far back the rows of bits reach.
const WINDOW: usize = 1 << 17;
const ROW_WORDS: usize = 2 * WINDOW / 64 + 2 * WORDS;
/// Below this heap, and for values from this one up, rows of bits do not pay.
const FIRST_BLOCK: usize = 8 * BLOCK;
const MAX_ROWS: usize = 4096;
/// With more values in use than this, the rare splits are quicker one by one.
const MAX_SCATTERED: usize = 400;
/// The values most often seen, which make the likeliest witnesses.
const FAVOURITES: usize = 48;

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
    /// The greatest of those distances.
    farthest: usize,
    /// For each value, the latest heap that has it.
    latest: Vec<usize>,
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
    #[cfg(test)]
    pub fn with_kernel(kernel: Kernel) -> SparseSpace {
        SparseSpace { kernel, ..SparseSpace::default() }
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
        if heap < FIRST_BLOCK || self.bound > MAX_ROWS {
            return;
        }
        (self.rows, self.rows_start) = (vec![Vec::new(); self.bound], heap.saturating_sub(WINDOW));
        self.latest = vec![0; self.bound];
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
                above > (heap - self.rows_start) / crate::tune!("QUANT", 100) as usize
            })
            .unwrap_or(0);
        self.favourites.sort_by_key(|&value| std::cmp::Reverse(counts[value]));
        self.favourites.truncate(crate::tune!("FAV", FAVOURITES as i64) as usize);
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
        if in_use <= MAX_SCATTERED && self.rare.len() < heap / 8 {
            let distances = by_value(&mut self.rare.iter().map(|rare| rare.0 as usize).filter(|&part| in_reach(part)));
            self.farthest = distances.iter().flatten().max().map_or(0, |&distance| distance as usize);
            self.shifted = Shifted::for_distances(distances.concat());
            let groups = distances.into_iter().enumerate().filter(|(_, distances)| !distances.is_empty());
            self.scattered = groups.map(|(grundy, distances)| self.shifted.group(grundy, distances)).collect();
            self.rare.retain(|rare| !in_reach(rare.0 as usize));
        }
    }

    fn record(&mut self, heap: usize, value: u32) {
        if let Some(row) = self.rows.get_mut(value as usize) {
            row.resize(ROW_WORDS, 0);
            self.latest[value as usize] = heap;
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
        let mut found: Vec<Lanes> = vec![[0; WORDS]; self.bound];
        let origin = start - self.rows_start;
        for (value, row) in self.rows.iter().enumerate() {
            if !self.scattered.is_empty() && !row.is_empty() && self.latest[value] + self.farthest >= start {
                self.kernel.scatter(&mut found, row, value, origin, &self.scattered, &mut self.shifted);
            }
        }
        for (value, lanes) in found.iter_mut().enumerate().take(self.usual_limit + 1) {
            let settled = |lane: usize| {
                u64::from(self.rare.len() < start / 8 && self.parity.is_common(start + lane, value as u32))
            };
            let excused = (settled(0) | settled(1) << 1) * (!0 / 3);
            if excused == !0 {
                continue;
            }
            let mut covered = lanes.map(|word| word | excused);
            let enough = crate::tune!("ENOUGH", 2) as u32;
            self.favourites.iter().any(|&large| {
                self.kernel.cover(&mut covered, &self.rows[large], origin, &self.witnesses[large ^ value], enough)
                    <= enough
            });
            lanes.iter_mut().zip(covered).for_each(|(lane, word)| *lane |= word & !excused);
        }
        self.found.clear();
        for half in 0..2 * WORDS {
            self.found.extend(found.iter().map(|lanes| (lanes[half / 2] >> (half % 2 * 32)) as u32));
        }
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
        let codes =
            ["0.6", "0.376", "0.16", "0.007", "0.104", "4.045", "0.644", "0.77"].map(|code| Code::parse(code).unwrap());
        for code in codes.into_iter().chain([Code::grundys_game()]) {
            let expected = by_definition(&code, 12_000);
            for kernel in Kernel::available() {
                let mut method = SparseSpace::with_kernel(kernel);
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
