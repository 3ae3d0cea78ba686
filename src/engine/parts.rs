//! Positions as the solver holds them: sums of parts that do not fall apart.

use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::value::{PackedValue, Sign, Values};
use smallvec::SmallVec;
use std::hash::Hash;

/// A position that does not fall apart. The solver is compiled once for each such type, not for each ruleset.
pub(crate) trait Part: Clone + Eq + Hash + Send + Sync + 'static {}
impl<P: Clone + Eq + Hash + Send + Sync + 'static> Part for P {}

/// A part, and its sign in a sum.
pub(crate) type Oriented<P> = (P, Sign);

/// The independent parts of a position.
#[derive(Clone)]
pub struct Parts<P> {
    pub(crate) open: SmallVec<[Oriented<P>; 4]>,
    /// The parts whose value is plain to see add up to this value plus this integer.
    pub(crate) value: PackedValue,
    pub(crate) integer: i32,
}

impl<P> Parts<P> {
    #[inline]
    pub(crate) fn new() -> Self {
        Parts { open: SmallVec::new(), value: PackedValue::ZERO, integer: 0 }
    }

    /// Adds a part.
    #[inline]
    pub fn push(&mut self, part: P) {
        self.open.push((part, Sign::Plus));
    }

    /// Adds a nimber, where no other kind of value has been added.
    #[inline]
    pub(crate) fn add_nimber(&mut self, size: u32) {
        self.value = PackedValue::nimber(size ^ self.value.nim_value().expect("only nimbers have been added"));
    }

    /// Adds another sum, or its negative.
    pub(crate) fn add(&mut self, values: &Values, other: &Parts<P>, sign: Sign) -> Result<(), Signal>
    where
        P: Clone,
    {
        self.open.extend(other.open.iter().map(|(part, part_sign)| (part.clone(), *part_sign * sign)));
        self.value = values.add_packed(self.value, values.packed_signed(sign, other.settled(values)?)?)?;
        Ok(())
    }

    /// The parts that need no evaluation, added up.
    #[inline]
    pub(crate) fn settled(&self, values: &Values) -> Result<PackedValue, Signal> {
        match self.integer {
            0 => Ok(self.value),
            integer => values.add_packed(values.fraction(integer, 0)?.into(), self.value),
        }
    }

    /// The values of the summands, where `value_of` finds that of each part.
    pub(super) fn terms(
        &self,
        values: &Values,
        mut value_of: impl FnMut(&P) -> Result<PackedValue>,
    ) -> Result<SmallVec<[PackedValue; 4]>> {
        let mut terms = SmallVec::new();
        for (part, sign) in &self.open {
            // A part that is known takes no step, and on a large board it is still slow to look up.
            values.budget.check()?;
            terms.push(values.packed_signed(*sign, value_of(part)?)?);
        }
        terms.extend(Some(self.settled(values)?).filter(|&settled| settled != PackedValue::ZERO));
        Ok(terms)
    }
}
