//! What evaluating a form gives.

use super::Value;
use smallvec::SmallVec;

/// A Grundy value, for a form found to be impartial, or else a canonical form. It takes one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackedValue(u32);

const GRUNDY: u32 = Value::ID_LIMIT;

impl PackedValue {
    pub const NIL: PackedValue = PackedValue(GRUNDY);
    /// Grundy values from here up are held as values.
    pub const GRUNDY_LIMIT: u32 = 1 << 30;
    /// Words from here up are no worth, and tables may use them as marks.
    pub const UNKNOWN: u32 = GRUNDY + PackedValue::GRUNDY_LIMIT;

    #[inline]
    pub fn impartial(grundy: u32) -> PackedValue {
        debug_assert!(grundy < PackedValue::GRUNDY_LIMIT);
        PackedValue(GRUNDY | grundy)
    }

    #[inline]
    pub fn grundy(self) -> Option<u32> {
        self.0.checked_sub(GRUNDY)
    }

    /// The value, or else the Grundy value.
    #[inline]
    pub fn value(self) -> Result<Value, u32> {
        self.grundy().map_or(Ok(Value::from_id(self.0)), Err)
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn from_bits(bits: u32) -> Option<PackedValue> {
        (bits < PackedValue::UNKNOWN).then_some(PackedValue(bits))
    }
}

impl From<Value> for PackedValue {
    #[inline]
    fn from(value: Value) -> PackedValue {
        PackedValue(value.id())
    }
}

/// A set of Grundy values, kept to find the least one missing.
#[derive(Clone, Default)]
pub(crate) struct Mex {
    words: SmallVec<[u64; 2]>,
    /// Values too far out to be worth a bit each.
    outliers: Vec<u32>,
}

impl Mex {
    #[inline]
    pub fn insert(&mut self, grundy: u32) {
        match self.words.get_mut(grundy as usize / 64) {
            Some(word) => *word |= 1 << (grundy % 64),
            None => self.insert_further(grundy),
        }
    }

    fn insert_further(&mut self, grundy: u32) {
        if grundy as usize / 64 > self.words.len() + 64 {
            return self.outliers.push(grundy);
        }
        self.words.resize(grundy as usize / 64 + 1, 0);
        self.insert(grundy);
    }

    pub fn members(&self) -> impl Iterator<Item = u32> {
        let on_ints = (0..self.words.len() as u32 * 64).filter(|&n| self.words[n as usize / 64] >> (n % 64) & 1 == 1);
        on_ints.chain(self.outliers.iter().copied())
    }

    pub fn least_missing(&mut self) -> u32 {
        self.outliers.sort_unstable();
        for grundy in std::mem::take(&mut self.outliers) {
            self.insert(grundy);
        }
        let full = self.words.iter().take_while(|&&word| word == u64::MAX).count();
        full as u32 * 64 + self.words.get(full).map_or(0, |word| word.trailing_ones())
    }
}

impl FromIterator<u32> for Mex {
    fn from_iter<I: IntoIterator<Item = u32>>(values: I) -> Mex {
        let mut mex = Mex::default();
        values.into_iter().for_each(|grundy| mex.insert(grundy));
        mex
    }
}
