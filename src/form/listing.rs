//! The options of one position, each as a sum of interned parts and a value.

use crate::base::error::Result;
use crate::engine::{Mover, Oriented, Parts, TakeOption};
use crate::value::{PackedValue, Sign};

/// A position of a definition.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Handle {
    /// The serial number of the definition.
    pub definition: u32,
    pub index: u32,
}

impl std::hash::Hash for Handle {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(u64::from(self.definition) << 32 | u64::from(self.index));
    }
}

#[derive(Clone, Copy)]
struct Listed {
    mover: Mover,
    value: PackedValue,
    /// Where its parts end.
    end: u32,
}

/// The parts after the last option's end, and `value`, make up the sum that is being listed.
#[derive(Clone)]
pub(crate) struct Listing {
    options: Vec<Listed>,
    parts: Vec<Oriented<Handle>>,
    pub(super) value: PackedValue,
}

impl Default for Listing {
    fn default() -> Self {
        Listing { options: Vec::new(), parts: Vec::new(), value: PackedValue::ZERO }
    }
}

impl Listing {
    #[inline]
    pub fn add_part(&mut self, part: Handle, sign: Sign) {
        self.parts.push((part, sign));
    }

    /// Starts a sum with this value.
    #[inline]
    pub fn begin(&mut self, value: PackedValue) {
        self.value = value;
    }

    /// Makes an option of the sum.
    #[inline]
    pub fn end(&mut self, mover: Mover) {
        let value = std::mem::replace(&mut self.value, PackedValue::ZERO);
        self.options.push(Listed { mover, value, end: self.parts.len() as u32 });
    }

    pub fn holds(&self, part: Handle) -> bool {
        self.parts.iter().any(|&(held, _)| held == part)
    }

    pub(super) fn count(&self) -> usize {
        self.options.len()
    }

    pub(super) fn is_partizan(&self) -> bool {
        self.options.iter().any(|option| matches!(option.mover, Mover::Only(_)))
    }

    pub(super) fn clear(&mut self) {
        self.options.clear();
        self.parts.clear();
        self.value = PackedValue::ZERO;
    }

    /// The sum of a listing that has no options.
    pub(super) fn into_sum(self) -> Parts<Handle> {
        Parts { open: self.parts.into(), value: self.value, integer: 0 }
    }

    pub(super) fn hand_over(&self, take: &mut TakeOption<Handle>) -> Result<()> {
        let mut start = 0;
        for &Listed { mover, value, end } in &self.options {
            let open = self.parts[std::mem::replace(&mut start, end as usize)..end as usize].into();
            if take(mover, &mut Parts { open, value, integer: 0 })?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
