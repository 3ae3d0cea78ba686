//! The parity check that sorts heaps into rare and common.
//!
//! The check is linear: it is the parity of some bits of the value. So the nim-sum of two common values is rare. If all
//! the amounts that a splitting move may take have one parity, the two parts' sizes add up to a known parity as well,
//! and the check may include the size of the heap.
//!
//! The Walsh–Hadamard transform of the counts of the values gives, for every check at once, the number of rare heaps
//! less the number of common ones. The least entry is the best check.

use super::OctalCode;

/// A heap is common if an odd number of the masked bits of its value are set, counting also, if `offset` is given, whether `heap + offset` is odd.
#[derive(Clone, Copy, Default)]
pub(super) struct Parity {
    mask: u32,
    offset: Option<usize>,
}

impl Parity {
    #[inline]
    pub fn is_common(self, heap: usize, value: u32) -> bool {
        ((value & self.mask).count_ones() as usize + self.offset.map_or(0, |offset| heap + offset)) % 2 == 1
    }

    /// The check that leaves the fewest rare heaps, by a Walsh–Hadamard transform of the counts.
    pub fn best(code: &OctalCode, values: &[u32], bound: usize) -> Parity {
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
