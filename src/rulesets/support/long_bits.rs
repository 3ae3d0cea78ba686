//! Sets of any number of cells or vertices. The first 512 lie in a fixed array, which takes a few vector instructions.

use super::bits::Bits;
use std::array::from_fn;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitOr, BitXor};

const WORD: usize = u64::BITS as usize;
const NEAR_WORDS: usize = 8;

/// The lowest word comes first.
#[derive(Default, Eq)]
pub(crate) struct LongBits {
    near: [u64; NEAR_WORDS],
    /// The words after those. The last is never 0, so that equal sets have equal words.
    far: Box<[u64]>,
}

fn trimmed(mut words: Vec<u64>) -> Box<[u64]> {
    words.truncate(words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
    words.into()
}

/// The word that starts so many bits into `low`, and runs on into `high`.
#[inline(always)]
fn straddling(low: u64, high: u64, bits: usize) -> u64 {
    low >> bits | high << 1 << (WORD - 1 - bits)
}

impl LongBits {
    #[inline(always)]
    fn of_near_words(word: impl FnMut(usize) -> u64) -> Self {
        LongBits { near: from_fn(word), far: Box::default() }
    }

    /// All the words from `length` on must be 0.
    #[inline]
    fn of_words(length: usize, word: impl Fn(usize) -> u64) -> Self {
        let near = LongBits::of_near_words(&word);
        if length <= NEAR_WORDS {
            near
        } else {
            LongBits { far: trimmed((NEAR_WORDS..length).map(word).collect()), ..near }
        }
    }

    #[inline]
    fn length(&self) -> usize {
        NEAR_WORDS + self.far.len()
    }

    #[inline]
    fn word_at(&self, index: usize) -> u64 {
        self.near.get(index).or_else(|| self.far.get(index - NEAR_WORDS)).copied().unwrap_or(0)
    }

    #[inline]
    fn words(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.near.iter().chain(&self.far).copied()
    }

    /// Combines another set into this one, word by word. Two words of 0 must give 0.
    #[inline(always)]
    fn merged(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.near = from_fn(|index| combine(self.near[index], other.near[index]));
        if !self.far.is_empty() || !other.far.is_empty() {
            self.far = merged_far(self.far.into(), &other.far, combine);
        }
        self
    }

    #[inline(never)]
    fn far_up(&self, places: usize) -> Self {
        let (words, bits) = (places.div_ceil(WORD), places.wrapping_neg() % WORD);
        let source = |index: usize| self.word_at(index.wrapping_sub(words));
        let word = |index: usize| straddling(source(index), source(index + 1), bits);
        let length = if self.is_empty() { 0 } else { (self.end() + places).div_ceil(WORD) };
        let mut far = Vec::with_capacity(length.saturating_sub(NEAR_WORDS));
        far.extend((NEAR_WORDS..length.min(NEAR_WORDS + words)).map(word));
        far.extend(self.far.windows(2).map(|pair| straddling(pair[0], pair[1], bits)));
        far.extend((NEAR_WORDS + far.len()..length).map(word));
        LongBits { near: from_fn(word), far: far.into() }
    }

    #[inline(never)]
    fn far_down(&self, places: usize) -> Self {
        let (words, bits) = (places / WORD, places % WORD);
        let word = |index: usize| straddling(self.word_at(index + words), self.word_at(index + words + 1), bits);
        let rest = self.far.get(words..).unwrap_or_default();
        let last = rest.last().map(|last| last >> bits).filter(|&last| last != 0);
        let far = rest.windows(2).map(|pair| straddling(pair[0], pair[1], bits)).chain(last);
        LongBits { near: from_fn(word), far: far.collect() }
    }
}

#[inline(never)]
fn merged_far(mut words: Vec<u64>, others: &[u64], combine: impl Fn(u64, u64) -> u64) -> Box<[u64]> {
    if combine(0, u64::MAX) != 0 {
        words.resize(words.len().max(others.len()), 0);
    }
    if combine(u64::MAX, 0) == 0 {
        words.truncate(others.len());
    }
    words.iter_mut().zip(others).for_each(|(word, &other)| *word = combine(*word, other));
    trimmed(words)
}

/// The derived ones would call the library even for no far words.
impl Clone for LongBits {
    #[inline]
    fn clone(&self) -> Self {
        LongBits { near: self.near, far: if self.far.is_empty() { Box::default() } else { self.far.clone() } }
    }
}

impl PartialEq for LongBits {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let differences = (0..NEAR_WORDS).fold(0, |all, index| all | self.near[index] ^ other.near[index]);
        differences == 0 && (self.far.is_empty() && other.far.is_empty() || self.far == other.far)
    }
}

impl Hash for LongBits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().for_each(|word| state.write_u64(word));
    }
}

/// The order of the numbers that the bits spell.
impl Ord for LongBits {
    fn cmp(&self, other: &Self) -> Ordering {
        self.far.len().cmp(&other.far.len()).then_with(|| self.words().rev().cmp(other.words().rev()))
    }
}

impl PartialOrd for LongBits {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl BitAnd<&LongBits> for LongBits {
    type Output = LongBits;

    fn bitand(self, other: &LongBits) -> LongBits {
        self.merged(other, |a, b| a & b)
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
        LongBits::of_near_words(|index| if index == 0 { word } else { 0 })
    }

    fn below(index: usize) -> Self {
        let word = |at: usize| !u64::MAX.unbounded_shl(index.saturating_sub(at * WORD).min(WORD) as u32);
        LongBits::of_words(index.div_ceil(WORD), word)
    }

    fn bit(index: usize) -> Self {
        LongBits::of_words(index / WORD + 1, |at| u64::from(at == index / WORD) << (index % WORD))
    }

    fn word(&self) -> u64 {
        self.near[0]
    }

    fn up(&self, places: usize) -> Self {
        if !(1..WORD).contains(&places) || !self.far.is_empty() || self.near[NEAR_WORDS - 1] >> (WORD - places) != 0 {
            return if places == 0 { self.clone() } else { self.far_up(places) };
        }
        let before = |index: usize| if index == 0 { 0 } else { self.near[index - 1] };
        LongBits::of_near_words(|index| self.near[index] << places | before(index) >> (WORD - places))
    }

    fn down(&self, places: usize) -> Self {
        if places >= WORD || !self.far.is_empty() {
            return self.far_down(places);
        }
        let after = |index: usize| self.near.get(index + 1).copied().unwrap_or(0);
        LongBits::of_near_words(|index| straddling(self.near[index], after(index), places))
    }

    fn shifted(&self, places: i32) -> Self {
        let distance = places.unsigned_abs() as usize;
        if places < 0 { self.down(distance) } else { self.up(distance) }
    }

    fn and(&self, other: &Self) -> Self {
        self.clone().merged(other, |a, b| a & b)
    }

    fn without(&self, other: &Self) -> Self {
        self.clone().merged(other, |a, b| a & !b)
    }

    fn toggle_if(&mut self, index: usize, is_wanted: bool) {
        let bit = u64::from(is_wanted) << (index % WORD);
        if let Some(word) = self.near.get_mut(index / WORD) {
            *word ^= bit;
        } else if is_wanted {
            let (mut far, place) = (Vec::from(std::mem::take(&mut self.far)), index / WORD - NEAR_WORDS);
            far.resize(far.len().max(place + 1), 0);
            far[place] ^= bit;
            self.far = trimmed(far);
        }
    }

    fn drop_first(&mut self) {
        self.toggle_if(self.first(), true);
    }

    fn is_empty(&self) -> bool {
        self.near.iter().fold(0, |all, word| all | word) == 0 && self.far.is_empty()
    }

    fn count(&self) -> usize {
        self.words().map(|word| word.count_ones() as usize).sum()
    }

    fn first(&self) -> usize {
        let first = self.words().position(|word| word != 0);
        first.map_or(0, |at| at * WORD + self.word_at(at).trailing_zeros() as usize)
    }

    fn end(&self) -> usize {
        let words = self.length() - self.words().rev().take_while(|&word| word == 0).count();
        words.checked_sub(1).map_or(0, |last| words * WORD - self.word_at(last).leading_zeros() as usize)
    }

    fn reversed(&self, length: usize) -> Self {
        let words = length.div_ceil(WORD);
        let word = |index: usize| if index < words { self.word_at(words - 1 - index).reverse_bits() } else { 0 };
        LongBits::of_words(words, word).down(words * WORD - length)
    }

    fn has(&self, index: usize) -> bool {
        self.word_at(index / WORD) >> (index % WORD) & 1 == 1
    }

    fn from_indices(indices: impl IntoIterator<Item = usize>) -> Self {
        let (mut near, mut far) = ([0; NEAR_WORDS], Vec::new());
        for index in indices {
            let word = near.get_mut(index / WORD).unwrap_or_else(|| {
                far.resize(far.len().max(index / WORD + 1 - NEAR_WORDS), 0);
                &mut far[index / WORD - NEAR_WORDS]
            });
            *word |= 1 << (index % WORD);
        }
        LongBits { near, far: far.into() }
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
        for length in (1..1200).step_by(3).chain([63, 64, 65, 511, 512, 513].repeat(20)) {
            let most = [6, 6, length][random.usize(..3)];
            let [a, b] = [0, 1].map(|_| BTreeSet::from_iter((0..random.usize(..most)).map(|_| random.usize(..length))));
            let (bits, places) = (as_bits(&a), random.usize(..length) % [2, 66, length][random.usize(..3)]);
            let mapped = |to: &dyn Fn(usize) -> Option<usize>| as_bits(&a.iter().filter_map(|&at| to(at)).collect());
            assert!(bits.and(&as_bits(&b)) == as_bits(&(&a & &b)) && bits.or(&as_bits(&b)) == as_bits(&(&a | &b)));
            assert!(bits.clone() ^ &as_bits(&b) == as_bits(&(&a ^ &b)));
            assert!(bits.without(&as_bits(&b)) == as_bits(&(&a - &b)));
            assert!(LongBits::below(length) == as_bits(&(0..length).collect()));
            assert!(LongBits::bit(length) == as_bits(&[length].into()));
            assert!(bits.up(places) == mapped(&|at| Some(at + places)));
            assert!(bits.down(places) == mapped(&|at| at.checked_sub(places)));
            assert!(bits.reversed(length) == mapped(&|at| Some(length - 1 - at)));
            assert_eq!(bits.cmp(&as_bits(&b)), a.iter().rev().cmp(b.iter().rev()));
            assert_eq!((bits.count(), bits.end()), (a.len(), a.last().map_or(0, |last| last + 1)));
            assert_eq!(BTreeSet::from_iter(bits.indices()), a);
        }
    }
}
