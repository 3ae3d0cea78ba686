//! The sparse-space method: the nim-sequence of a game whose moves leave at most two heaps.
//!
//! By definition, heap `n` needs the values `G(a) ⊕ G(b)` of about `n/2` splits for each amount taken. But in many
//! games a parity check on the bits of a value sorts the heaps into a few *rare* ones, which are even, and the *common*
//! rest, which are odd. The rare values are the sparse space, and the others its common coset. Two common values add up
//! to a rare one. So the mex is found by going up through the values:
//!
//! - A common value can be an option only through a split with a rare part, or a move that does not split. Those are
//!   few, and are all tried. If none gives the value, it is the mex.
//! - A rare value is nearly always an option, and one split is witness enough. Only if none turns up are all splits
//!   tried, and then the value is the mex, and the heap is rare.
//!
//! Nothing rests on the rare heaps dying out. A poor check only costs time, and where rare heaps are many, every value
//! is treated as rare. `parity` chooses the check, and `blocks` does most of both steps for 512 heaps at once.
//! `splits` does the rest.
//!
//! Invariants, when the value of a heap is sought:
//!
//! 1. `bound` is a power of two above every value so far, and so above the value of every option.
//! 2. Each earlier rare heap is in `rare`, which is in order, or has been adopted by the blocks.
//! 3. A value that is marked in `seen` is that of an option.
//!
//! For example, take Kayles, `0.77`, and let a value be common if it has an odd number of ones in binary. Heaps 1 and 2
//! have the common values 1 and 2. Together they make 3, which is rare.

use super::OctalCode;
use super::blocks::{Blocks, Found};
use super::helper::Helper;
use super::kernel::{BLOCK, Kernel};
use super::parity::Parity;
use super::splits::{EvenSplits, Splits};
use crate::base::budget::Budget;
use crate::base::signal::Signal;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::mpsc::Receiver;

/// Blocks do not pay below this heap.
const FIRST_BLOCK: usize = 8 * BLOCK;
/// Nor do they with values from this one up.
const MAX_ROWS: usize = 4096;
/// From this heap up, it pays to have another thread work a block ahead.
const FIRST_HELPED: usize = 1 << 15;

/// What finds options for a whole block of heaps beforehand.
enum Lookahead {
    Sparse(Box<Blocks>),
    Dense(EvenSplits),
}

#[derive(Default)]
pub(super) struct SparseSpace {
    kernel: Kernel,
    /// The heap from which a helper is used, if one may be.
    helped_from: Option<usize>,
    helper: Helper,
    /// A power of two above every value.
    bound: usize,
    parity: Parity,
    /// The number of heaps when the parity was last chosen, and when they were last taken in.
    chosen_at: usize,
    taken_in: usize,
    /// The rare heaps that each new heap tries one by one, with their values. The blocks have the others.
    rare: Vec<(u32, u32)>,
    blocks: Option<Arc<Mutex<Lookahead>>>,
    block_start: usize,
    found: Found,
    /// The next block, if the helper is at work on it.
    ahead: Option<Receiver<Found>>,
    /// How many splits of each heap the helper marks. It is as many as leave neither thread waiting.
    helpers_marks: usize,
    splits: Splits,
    seen: Vec<bool>,
}

impl SparseSpace {
    pub fn allow_helper(&mut self, is_allowed: bool) {
        self.helped_from = is_allowed.then_some(FIRST_HELPED);
    }

    /// Lets the helper's thread end, until there is more to do.
    pub fn pause(&mut self) {
        self.helper = Helper::default();
    }

    /// The Grundy value of the heap after those in `values`.
    pub fn next(&mut self, code: &OctalCode, values: &[u32], budget: &Budget) -> Result<u32, Signal> {
        self.take_in(code, values, budget)?;
        let heap = values.len();
        debug_assert!(self.bound.is_power_of_two() && (values[heap - 1] as usize) < self.bound);
        debug_assert!(self.rare.last().is_none_or(
            |&(part, value)| values[part as usize] == value && !self.parity.is_common(part as usize, value)
        ));
        let rests = |heaps: usize| code.rests(heaps, heap);
        budget.spend(code.takes[1].len() / 4 + self.rare.len() / 4)?;
        let seen = &mut self.seen[..];
        let lane = heap - self.block_start;
        match self.found.options.get((lane / 32).saturating_mul(self.bound)..) {
            Some(words) if !words.is_empty() => self.kernel.unpack(seen, words, lane % 32),
            _ => seen.fill(false),
        }
        let is_zero_found = seen[0];
        seen[0] |= code.takes[0].binary_search(&heap).is_ok();
        rests(1).filter(|&rest| rest > 0).for_each(|rest| seen[values[rest] as usize] = true);
        let sparse = self.rare.len() < heap / 8;
        for rest in rests(2).filter(|&rest| rest >= 2) {
            debug_assert!(
                !self.parity.is_common(1, values[1])
                    || self.parity.is_common(rest - 1, values[rest - 1])
                        != self.parity.is_common(heap, values[1] ^ values[rest - 1]),
                "two common parts make a rare value"
            );
            if sparse {
                for &(part, value) in &self.rare[..self.rare.partition_point(|rare| (rare.0 as usize) < rest)] {
                    seen[(value ^ values[rest - part as usize]) as usize] = true;
                }
            }
        }
        // Only equal parts can have put 0 there wrongly, so look for it afresh.
        seen[0] &= !code.unequal || is_zero_found;
        self.splits.begin(code, values, self.found.even_splits);
        budget.spend(self.splits.mark(self.kernel, values, seen) / 8)?;
        for value in memchr::memchr_iter(0, bytemuck::cast_slice(seen)) {
            let all_tried = sparse && self.parity.is_common(heap, value as u32) && !(code.unequal && value == 0);
            budget.spend(if all_tried { 0 } else { 8 + heap / 1024 })?;
            if all_tried || !self.splits.has(self.kernel, value) {
                return Ok(value as u32);
            }
        }
        Ok(self.bound as u32)
    }

    /// Brings the tables up to date with `values`.
    fn take_in(&mut self, code: &OctalCode, values: &[u32], budget: &Budget) -> Result<(), Signal> {
        let heap = values.len();
        if self.taken_in == heap {
            return Ok(());
        }
        let newest = values[heap - 1];
        let outgrown = newest as usize >= self.bound;
        let is_due = outgrown || heap >= self.chosen_at + self.chosen_at / 4;
        // An interrupt must come before any change, or the tables would miss the new bound.
        budget.spend(if is_due && !code.takes[2].is_empty() { heap } else { 0 })?;
        self.bound = self.bound.max((newest as usize + 1).next_power_of_two());
        self.seen.resize(self.bound, false);
        if code.takes[2].is_empty() {
            return Ok(());
        }
        if is_due {
            self.choose(code, values);
        } else {
            self.rare.extend((!self.parity.is_common(heap - 1, newest)).then_some((heap as u32 - 1, newest)));
        }
        if heap >= self.block_start + BLOCK {
            self.begin_block(values);
        }
        self.taken_in = heap;
        Ok(())
    }

    /// Chooses the parity afresh, and rebuilds all that depends on it.
    fn choose(&mut self, code: &OctalCode, values: &[u32]) {
        let heap = values.len();
        (self.chosen_at, self.parity) = (heap, Parity::best(code, values, self.bound));
        let is_rare = |&part: &usize| !self.parity.is_common(part, values[part]);
        self.rare = (1..heap).filter(is_rare).map(|part| (part as u32, values[part])).collect();
        (self.blocks, self.ahead, self.found, self.block_start) = (None, None, Found::default(), heap);
        let is_sparse = self.rare.len() < heap / 8;
        let is_helped = self.helped_from.is_some_and(|first| heap >= first || !is_sparse);
        if heap < FIRST_BLOCK || self.bound > MAX_ROWS || !is_sparse && !is_helped {
            return;
        }
        let lookahead = if is_sparse {
            let mut blocks =
                Blocks::new(self.kernel, code, self.parity, values, self.bound, if is_helped { BLOCK } else { 0 });
            blocks.adopt(code, &mut self.rare);
            self.found = blocks.find(heap);
            Lookahead::Sparse(Box::new(blocks))
        } else {
            let heaps = values.iter().map(|&value| value as u16).collect();
            Lookahead::Dense(EvenSplits { kernel: self.kernel, code: code.clone(), bound: self.bound, heaps })
        };
        self.blocks = Some(Arc::new(Mutex::new(lookahead)));
        if is_helped {
            self.ahead = self.block(heap + BLOCK, &[]).map(|work| self.helper.start(work));
        }
    }

    fn begin_block(&mut self, values: &[u32]) {
        let (start, fresh) = (values.len(), &values[self.block_start..]);
        self.block_start = start;
        match self.ahead.take() {
            Some(found) => {
                let ready = found.try_recv().ok();
                let change = self.helpers_marks / 8 + 128;
                self.helpers_marks = if ready.is_some() {
                    self.helpers_marks + change
                } else {
                    self.helpers_marks.saturating_sub(change)
                }
                .min(start);
                self.ahead = self.block(start + BLOCK, fresh).map(|work| self.helper.start(work));
                self.found = ready.unwrap_or_else(|| found.recv().expect("the helper does every job"));
            }
            None => self.found = self.block(start, fresh).map(|work| work()).unwrap_or_default(),
        }
    }

    /// The work of finding a block, after taking in the values that are new since the last.
    fn block(&self, start: usize, fresh: &[u32]) -> Option<impl FnOnce() -> Found + use<>> {
        let (blocks, fresh, marks) = (self.blocks.clone()?, fresh.to_vec(), self.helpers_marks);
        Some(move || match &mut *blocks.lock() {
            Lookahead::Sparse(blocks) => {
                blocks.record(&fresh);
                blocks.find(start)
            }
            Lookahead::Dense(splits) => {
                splits.heaps.extend(fresh.iter().map(|&value| value as u16));
                splits.find(start, marks)
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_definition(code: &OctalCode, count: usize) -> Vec<u32> {
        let mut values = vec![0];
        for heap in 1..count {
            let mut options = code.unsplit_options(&values);
            for rest in code.rests(2, heap) {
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
        let codes = ["0.6", "0.376", "0.104", "4.045", "0.644"].map(|code| OctalCode::parse(code).unwrap());
        for code in codes.into_iter().chain([OctalCode::grundys_game()]) {
            let expected = by_definition(&code, 9_000);
            for (kernel, helped_from) in
                Kernel::available().into_iter().flat_map(|kernel| [(kernel, None), (kernel, Some(0))])
            {
                let mut method = SparseSpace { kernel, helped_from, ..SparseSpace::default() };
                for heap in 1..expected.len() {
                    if heap % 1024 < 600 {
                        method.pause();
                    }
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
