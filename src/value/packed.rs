//! Values in one word, with small nimbers spelt out so that impartial games never touch the store.

use super::{ByPlayer, OptionList, Sign, Value, Values};
use crate::base::number::Integer;
use crate::base::signal::Signal;
use smallvec::SmallVec;

/// A value: either a nimber given by its size, or an id in the store, which may be that of a nimber too.
/// It says nothing about the form that has the value, which need not be impartial.
///
/// `==` compares packings, not values: zero and the other nimbers have two packings each. So equal packings prove equal
/// values, but unequal ones prove nothing. To compare values, unpack them first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PackedValue(u32);

const NIMBER: u32 = Value::ID_LIMIT;
/// The nimbers that are cached by size.
const SMALL_NIMBERS: u32 = 64;
/// With more options than this on both sides, it pays to look whether they are all nimbers.
const MANY_OPTIONS: usize = 8;

impl PackedValue {
    pub const ZERO: PackedValue = PackedValue(NIMBER);
    /// Nimbers from here up are held by their ids.
    pub const NIMBER_LIMIT: u32 = 1 << 30;
    /// The bits of every packed value are below this.
    pub const LIMIT: u32 = NIMBER + PackedValue::NIMBER_LIMIT;

    #[inline]
    pub fn nimber(size: u32) -> PackedValue {
        debug_assert!(size < PackedValue::NIMBER_LIMIT);
        PackedValue(NIMBER | size)
    }

    /// The size of a nimber that is spelt out.
    #[inline]
    pub fn nim_value(self) -> Option<u32> {
        self.0.checked_sub(NIMBER)
    }

    /// The id of a value that is not spelt out.
    #[inline]
    pub fn id(self) -> Option<Value> {
        (self.0 < NIMBER).then(|| Value::from_id(self.0))
    }

    #[inline]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn from_bits(bits: u32) -> Option<PackedValue> {
        (bits < PackedValue::LIMIT).then_some(PackedValue(bits))
    }
}

impl From<Value> for PackedValue {
    #[inline]
    fn from(value: Value) -> PackedValue {
        PackedValue(value.id())
    }
}

impl Values {
    /// Spells the value out if it is a nimber that fits.
    #[inline]
    pub fn pack(&self, value: Value) -> PackedValue {
        let size = self.as_nimber(value).and_then(Integer::to_i64);
        match size.filter(|&size| size < PackedValue::NIMBER_LIMIT.into()) {
            Some(size) => PackedValue::nimber(size as u32),
            None => value.into(),
        }
    }

    pub fn pack_nimber(&self, size: impl Into<Integer>) -> Result<PackedValue, Signal> {
        Ok(self.pack(self.nimber(size)?))
    }

    #[inline]
    pub fn unpack(&self, packed: PackedValue) -> Result<Value, Signal> {
        match packed.nim_value() {
            None => Ok(Value::from_id(packed.0)),
            Some(0) => Ok(Value::ZERO),
            Some(1) => Ok(Value::STAR),
            Some(size) => self.cached_nimber(size),
        }
    }

    fn cached_nimber(&self, size: u32) -> Result<Value, Signal> {
        if size >= SMALL_NIMBERS {
            return self.nimber(size);
        }
        let mut nimbers = self.small_nimbers.borrow_mut();
        for next in nimbers.len()..=size as usize {
            nimbers.push(self.nimber(next)?);
        }
        Ok(nimbers[size as usize])
    }

    /// The size of a nimber that fits in a packed value, however it is held.
    #[inline]
    pub fn nim_value(&self, packed: PackedValue) -> Option<u32> {
        packed.nim_value().or_else(|| self.pack(packed.id()?).nim_value())
    }

    #[inline]
    pub fn add_packed(&self, g: PackedValue, h: PackedValue) -> Result<PackedValue, Signal> {
        match (g.nim_value(), h.nim_value()) {
            (Some(g), Some(h)) => Ok(PackedValue::nimber(g ^ h)),
            (Some(0), None) => Ok(h),
            (None, Some(0)) => Ok(g),
            _ => self.add_unpacked(g, h),
        }
    }

    fn add_unpacked(&self, g: PackedValue, h: PackedValue) -> Result<PackedValue, Signal> {
        Ok(self.sum(self.unpack(g)?, self.unpack(h)?)?.into())
    }

    #[inline]
    pub fn packed_signed(&self, sign: Sign, packed: PackedValue) -> Result<PackedValue, Signal> {
        packed.id().map_or(Ok(packed), |value| Ok(self.signed(sign, value)?.into()))
    }

    pub fn total(&self, terms: &[PackedValue]) -> Result<PackedValue, Signal> {
        let mut total = RunningTotal::ZERO;
        terms.iter().try_for_each(|&term| total.add(self, term))?;
        total.value(self)
    }

    /// Whether Left wins by starting in a sum. Comparing its two halves is far cheaper than adding them.
    pub fn left_wins_first_in_sum(&self, terms: &[PackedValue]) -> Result<bool, Signal> {
        let (front, back) = terms.split_at(terms.len() / 2);
        let (front, back) = (self.unpack(self.total(front)?)?, self.unpack(self.total(back)?)?);
        Ok(!self.at_most(front, self.negative(back)?)?)
    }

    /// Like `simplify`, but quick for many nimbers, which are all confused with each other.
    pub fn value_from_options(&self, options: ByPlayer<OptionList>) -> Result<Value, Signal> {
        let mex = |side: &OptionList| (side.len() > MANY_OPTIONS).then(|| self.mex_of_nimbers(side)).flatten();
        match mex(&options.left) {
            Some(size) if Some(size) == mex(&options.right) => self.nimber(size),
            _ => self.simplify(options),
        }
    }
}

/// A sum whose closed forms are added up apart. They may cancel, and sums that differ only in them share their work.
#[derive(Clone, Copy)]
pub(crate) struct RunningTotal {
    trees: PackedValue,
    closed_forms: PackedValue,
}

impl RunningTotal {
    pub const ZERO: RunningTotal = RunningTotal { trees: PackedValue::ZERO, closed_forms: PackedValue::ZERO };

    #[inline(always)]
    pub fn add(&mut self, values: &Values, term: PackedValue) -> Result<(), Signal> {
        let is_closed_form = term.id().is_none_or(|value| values.shared.store.node(value).is_closed_form());
        let total = if is_closed_form { &mut self.closed_forms } else { &mut self.trees };
        *total = values.add_packed(*total, term)?;
        Ok(())
    }

    #[inline]
    pub fn value(self, values: &Values) -> Result<PackedValue, Signal> {
        values.add_packed(self.trees, self.closed_forms)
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

    pub fn clear(&mut self) {
        self.words.clear();
        self.outliers.clear();
    }

    pub fn members(&self) -> impl Iterator<Item = u32> {
        let in_words = (0..self.words.len() as u32 * 64).filter(|&n| self.words[n as usize / 64] >> (n % 64) & 1 == 1);
        in_words.chain(self.outliers.iter().copied())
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
