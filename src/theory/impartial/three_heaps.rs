//! Nim-sequences of hexadecimal games, where a move may leave three heaps.
//!
//! A split into three is a least heap, of at most a third of the counters, and a split of the rest into two. So the
//! values of the splits of `n` into three are the union, over the least heap `a`, of those of `n - a` into two, each
//! nim-added to `G(a)`. That takes about `n/3` unions of sets, where the definition has about `n²/12` splits.
//!
//! A set is a row of bits. Nim-adding a constant moves whole words by its high bits, and shuffles the bits within each
//! word by its low six.
//!
//! Invariant: `pairs` and `triples` have one entry for each size so far, and an entry never changes.

use super::OctalCode;
use crate::base::budget::Budget;
use crate::base::signal::Signal;

#[derive(Default)]
pub(super) struct ThreeHeaps {
    /// For each size, the Grundy values of its splits into two heaps, as bits.
    pairs: Vec<Vec<u64>>,
    /// Likewise for three heaps.
    triples: Vec<Vec<u64>>,
}

/// Moves bit `n` of a word to bit `n ^ by`, for `by` below 64.
fn nim_shifted(word: u64, by: usize) -> u64 {
    const HALVES: [u64; 6] = [!0 / 3, !0 / 5, !0 / 17, !0 / 257, !0 / 65537, !0 >> 32];
    let exchange =
        |word: u64, level: usize| (word & HALVES[level]) << (1 << level) | word >> (1 << level) & HALVES[level];
    (0..6).filter(|level| by >> level & 1 == 1).fold(word, exchange)
}

impl ThreeHeaps {
    /// The Grundy value of the heap after those in `values`.
    pub fn next(&mut self, code: &OctalCode, values: &[u32], budget: &Budget) -> Result<u32, Signal> {
        let heap = values.len();
        let words = (values.iter().max().map_or(0, |&most| most as usize) / 64 + 1).next_power_of_two();
        for size in self.pairs.len()..=heap {
            budget.spend(size * words / 4 + 1)?;
            let mut pairs = vec![0; words];
            for sum in (1..=size / 2).map(|least| values[least] ^ values[size - least]) {
                pairs[sum as usize / 64] |= 1 << (sum % 64);
            }
            // Sets that need the same shuffle within their words are united first.
            let mut unshuffled = vec![0; 64 * words];
            for (least, &value) in (1..=size / 3).zip(&values[1..]) {
                let (across, within) = (value as usize / 64, value as usize % 64);
                for (index, word) in self.pairs[size - least].iter().enumerate() {
                    unshuffled[(index ^ across) * 64 + within] |= word;
                }
            }
            let shuffled = |group: &[u64]| {
                group.iter().enumerate().fold(0, |all, (within, &word)| all | nim_shifted(word, within))
            };
            self.triples.push(unshuffled.chunks(64).map(shuffled).collect());
            self.pairs.push(pairs);
        }
        debug_assert!(self.pairs.len() > heap && self.triples.len() == self.pairs.len());
        let (rests, mut options) = (|heaps| code.rests(heaps, heap), code.unsplit_options(values));
        for set in rests(2).map(|rest| &self.pairs[rest]).chain(rests(3).map(|rest| &self.triples[rest])) {
            (0..set.len() * 64)
                .filter(|bit| set[bit / 64] >> (bit % 64) & 1 == 1)
                .for_each(|bit| options.insert(bit as u32));
        }
        Ok(options.least_missing())
    }
}
