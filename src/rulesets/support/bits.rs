//! Sets of cells or vertices as bits, in the narrowest type that holds them.

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) trait Bits:
    Clone
    + Default
    + Ord
    + Hash
    + Send
    + Sync
    + 'static
    + for<'a> BitAnd<&'a Self, Output = Self>
    + for<'a> BitOr<&'a Self, Output = Self>
    + for<'a> BitXor<&'a Self, Output = Self>
{
    /// How many bits there are, if that is fixed.
    const WIDTH: Option<usize>;

    fn from_word(word: u64) -> Self;
    /// The lowest 64 bits.
    fn word(&self) -> u64;
    /// Moves every bit to a higher index. Here and in `down`, what passes the end is lost, however far it goes.
    fn up(&self, places: usize) -> Self;
    fn down(&self, places: usize) -> Self;
    /// Moves every bit up, or down if `places` is negative. What falls off one end may come in at the other.
    fn shifted(&self, places: i32) -> Self;
    fn is_empty(&self) -> bool;
    fn count(&self) -> usize;
    /// The lowest index in a set that is not empty.
    fn first(&self) -> usize;
    /// One more than the highest index.
    fn end(&self) -> usize;
    /// The lowest `length` bits, back to front. No higher bit is set, and `length` is not zero.
    fn reversed(&self, length: usize) -> Self;

    /// The set of one index, which is less than the width.
    #[inline]
    fn bit(index: usize) -> Self {
        Self::from_word(1).up(index)
    }

    /// All the indices below one, which may be the width itself.
    fn below(index: usize) -> Self;

    #[inline]
    fn has(&self, index: usize) -> bool {
        self.down(index).word() & 1 == 1
    }

    #[inline]
    fn toggle_if(&mut self, index: usize, is_wanted: bool) {
        *self = Self::from_word(is_wanted.into()).up(index) ^ self;
    }

    #[inline]
    fn and(&self, other: &Self) -> Self {
        self.clone() & other
    }

    #[inline]
    fn or(&self, other: &Self) -> Self {
        self.clone() | other
    }

    #[inline]
    fn without(&self, other: &Self) -> Self {
        self.and(other) ^ self
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline]
    fn drop_first(&mut self) {
        *self = Self::bit(self.first()) ^ self;
    }

    #[inline]
    fn has_several(&self) -> bool {
        self.count() > 1
    }

    #[inline]
    fn indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = (!self.is_empty()).then(|| self.first())?;
            self.drop_first();
            Some(index)
        })
    }

    fn from_indices(indices: impl IntoIterator<Item = usize>) -> Self {
        indices.into_iter().fold(Self::default(), |set, index| set | &Self::bit(index))
    }

    /// Everything that `grow` reaches from this set, applied again and again. It never drops a member.
    #[inline]
    fn flood(mut self, mut grow: impl FnMut(&Self) -> Self) -> Self {
        loop {
            let grown = grow(&self);
            if grown == self {
                return self;
            }
            self = grown;
        }
    }

    /// The parts of this set that `spread` connects.
    #[inline]
    fn components(mut self, spread: impl Fn(&Self) -> Self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let mut part = (!self.is_empty()).then(|| Self::bit(self.first()))?;
            loop {
                let grown = (spread(&part) | &part) & &self;
                // Mostly there is only one part, and then no step is spent on seeing that it has stopped growing.
                let is_whole = (grown == part) | (grown == self);
                part = grown;
                if is_whole {
                    break;
                }
            }
            self = part.clone() ^ &self;
            Some(part)
        })
    }
}

macro_rules! word_sized {
    ($name:ident, $word:ty) => {
        /// Aligned like the 32-bit record that tables keep beside it, so that no entry is padded.
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(C, packed(4))]
        pub(crate) struct $name($word);

        word_sized!($name, BitAnd bitand, BitOr bitor, BitXor bitxor);

        impl Bits for $name {
            const WIDTH: Option<usize> = Some(<$word>::BITS as usize);

            #[inline]
            fn from_word(word: u64) -> Self {
                $name(word as $word)
            }
            #[inline]
            fn below(index: usize) -> Self {
                $name(!<$word>::MAX.unbounded_shl(index as u32))
            }
            #[inline]
            fn bit(index: usize) -> Self {
                $name(1 << index)
            }
            #[inline]
            fn word(&self) -> u64 {
                self.0 as u64
            }
            #[inline]
            fn up(&self, places: usize) -> Self {
                $name(self.0.unbounded_shl(places as u32))
            }
            #[inline]
            fn down(&self, places: usize) -> Self {
                $name(self.0.unbounded_shr(places as u32))
            }
            #[inline]
            fn shifted(&self, places: i32) -> Self {
                $name(self.0.rotate_left(places as u32))
            }
            #[inline]
            fn is_empty(&self) -> bool {
                self.0 == 0
            }
            #[inline]
            fn count(&self) -> usize {
                self.0.count_ones() as usize
            }
            #[inline]
            fn first(&self) -> usize {
                self.0.trailing_zeros() as usize
            }
            #[inline]
            fn end(&self) -> usize {
                (<$word>::BITS - self.0.leading_zeros()) as usize
            }
            #[inline]
            fn reversed(&self, length: usize) -> Self {
                $name(self.0.reverse_bits() >> (<$word>::BITS as usize - length))
            }
            #[inline]
            fn has_several(&self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }
            #[inline]
            fn drop_first(&mut self) {
                self.0 &= self.0 - 1;
            }
        }
    };
    ($name:ident, $($trait:ident $method:ident),*) => {$(
        impl $trait<&$name> for $name {
            type Output = $name;
            #[inline]
            fn $method(self, other: &$name) -> $name {
                $name($trait::$method(self.0, other.0))
            }
        }
    )*};
}

word_sized!(Bits64, u64);
word_sized!(Bits128, u128);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rulesets::support::long_bits::LongBits;

    fn shifts_are_those_of_a_set<B: Bits>(width: usize) {
        let (ends, listed) = ([0, 1, width - 2, width - 1], |set: B| Vec::from_iter(set.indices()));
        for places in 0..=width {
            assert_eq!(listed(B::below(places)), Vec::from_iter(0..places));
            let raised = ends.map(|end| end + places).into_iter().filter(|&end| B::WIDTH.is_none() || end < width);
            assert_eq!(listed(B::from_indices(ends).up(places)), Vec::from_iter(raised));
            let lowered = ends.iter().filter_map(|end| end.checked_sub(places));
            assert_eq!(listed(B::from_indices(ends).down(places)), Vec::from_iter(lowered));
        }
    }

    #[test]
    fn a_shift_may_be_as_long_as_the_word() {
        shifts_are_those_of_a_set::<Bits64>(64);
        shifts_are_those_of_a_set::<Bits128>(128);
        shifts_are_those_of_a_set::<LongBits>(129);
    }
}
