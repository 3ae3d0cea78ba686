//! Sets of any number of cells or vertices. Up to 512 they need no allocation.

use super::bits::Bits;
use smallvec::{SmallVec, smallvec};
use std::cmp::Ordering;
use std::ops::{BitAnd, BitOr, BitXor};

const WORD: usize = u64::BITS as usize;

/// The lowest word comes first. The last is never 0, so that equal sets have equal words.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct LongBits(SmallVec<[u64; 8]>);

impl LongBits {
    #[inline]
    fn trimmed(mut self) -> Self {
        let length = self.0.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        self.0.truncate(length);
        self
    }

    #[inline]
    fn of_words(length: usize, word: impl Fn(usize) -> u64) -> Self {
        let mut words: SmallVec<_> = smallvec![0; length];
        words.iter_mut().enumerate().for_each(|(index, place)| *place = word(index));
        LongBits(words).trimmed()
    }

    #[inline]
    fn word_at(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    /// Combines each word of another set into this one, which grows to hold them.
    #[inline]
    fn merged(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        if self.0.len() < other.0.len() {
            self.0.resize(other.0.len(), 0);
        }
        self.0.iter_mut().zip(&other.0).for_each(|(word, &other)| *word = combine(*word, other));
        self.trimmed()
    }
}

impl Clone for LongBits {
    /// The derived one would copy word by word.
    #[inline]
    fn clone(&self) -> Self {
        LongBits(SmallVec::from_slice(&self.0))
    }
}

/// The order of the numbers that the bits spell.
impl Ord for LongBits {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.len().cmp(&other.0.len()).then_with(|| self.0.iter().rev().cmp(other.0.iter().rev()))
    }
}

impl PartialOrd for LongBits {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl BitAnd<&LongBits> for LongBits {
    type Output = LongBits;

    fn bitand(mut self, other: &LongBits) -> LongBits {
        self.0.truncate(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word &= other);
        self.trimmed()
    }
}

impl BitOr<&LongBits> for LongBits {
    type Output = LongBits;

    fn bitor(self, other: &LongBits) -> LongBits {
        self.merged(other, |a, b| a | b)
    }
}

impl BitXor<&LongBits> for LongBits {
    type Output = LongBits;

    fn bitxor(self, other: &LongBits) -> LongBits {
        self.merged(other, |a, b| a ^ b)
    }
}

impl Bits for LongBits {
    const WIDTH: Option<usize> = None;

    fn from_word(word: u64) -> Self {
        LongBits(smallvec![word]).trimmed()
    }

    fn below(index: usize) -> Self {
        LongBits::of_words(index.div_ceil(WORD), |at| !u64::MAX.unbounded_shl((index - at * WORD).min(WORD) as u32))
    }

    fn bit(index: usize) -> Self {
        let mut set = LongBits::default();
        set.toggle_if(index, true);
        set
    }

    fn word(&self) -> u64 {
        self.word_at(0)
    }

    fn up(&self, places: usize) -> Self {
        let (words, bits) = (places / WORD, (places % WORD) as u32);
        let length = if self.is_empty() { 0 } else { (self.end() + places).div_ceil(WORD) };
        LongBits::of_words(length, |index| {
            let source = index.wrapping_sub(words);
            self.word_at(source) << bits | self.word_at(source.wrapping_sub(1)).unbounded_shr(u64::BITS - bits)
        })
    }

    fn down(&self, places: usize) -> Self {
        let (words, bits) = (places / WORD, (places % WORD) as u32);
        LongBits::of_words(self.0.len().saturating_sub(words), |index| {
            self.0[index + words] >> bits | self.word_at(index + words + 1).unbounded_shl(u64::BITS - bits)
        })
    }

    fn shifted(&self, places: i32) -> Self {
        let distance = places.unsigned_abs() as usize;
        if places < 0 { self.down(distance) } else { self.up(distance) }
    }

    fn toggle_if(&mut self, index: usize, is_wanted: bool) {
        if is_wanted {
            self.0.resize(self.0.len().max(index / WORD + 1), 0);
            self.0[index / WORD] ^= 1 << (index % WORD);
            *self = std::mem::take(self).trimmed();
        }
    }

    fn drop_first(&mut self) {
        self.toggle_if(self.first(), true);
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    fn first(&self) -> usize {
        self.0.iter().position(|&word| word != 0).map_or(0, |at| at * WORD + self.0[at].trailing_zeros() as usize)
    }

    fn end(&self) -> usize {
        self.0.last().map_or(0, |last| self.0.len() * WORD - last.leading_zeros() as usize)
    }

    fn reversed(&self, length: usize) -> Self {
        let words = length.div_ceil(WORD);
        LongBits::of_words(words, |index| self.word_at(words - 1 - index).reverse_bits()).down(words * WORD - length)
    }

    fn has(&self, index: usize) -> bool {
        self.word_at(index / WORD) >> (index % WORD) & 1 == 1
    }

    fn from_indices(indices: impl IntoIterator<Item = usize>) -> Self {
        let mut set = LongBits::default();
        for index in indices {
            set.0.resize(set.0.len().max(index / WORD + 1), 0);
            set.0[index / WORD] |= 1 << (index % WORD);
        }
        set
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn it_does_what_a_set_of_indices_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let as_bits = |set: &BTreeSet<usize>| LongBits::from_indices(set.iter().copied());
        for length in (1..700).step_by(7).chain([63, 64, 65, 511, 512, 513]) {
            let [a, b] = [0, 1].map(|_| BTreeSet::from_iter((0..random.usize(..6)).map(|_| random.usize(..length))));
            let (bits, places) = (as_bits(&a), random.usize(..length));
            let mapped = |to: &dyn Fn(usize) -> Option<usize>| as_bits(&a.iter().filter_map(|&at| to(at)).collect());
            assert!(bits.and(&as_bits(&b)) == as_bits(&(&a & &b)) && bits.or(&as_bits(&b)) == as_bits(&(&a | &b)));
            assert!(bits.clone() ^ &as_bits(&b) == as_bits(&(&a ^ &b)));
            assert!(bits.up(places) == mapped(&|at| Some(at + places)));
            assert!(bits.down(places) == mapped(&|at| at.checked_sub(places)));
            assert!(bits.reversed(length) == mapped(&|at| Some(length - 1 - at)));
            assert_eq!(bits.cmp(&as_bits(&b)), a.iter().rev().cmp(b.iter().rev()));
            assert_eq!((bits.count(), bits.end()), (a.len(), a.last().map_or(0, |last| last + 1)));
            assert_eq!(BTreeSet::from_iter(bits.indices()), a);
        }
    }
}
