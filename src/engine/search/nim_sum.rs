//! Impartial sums, as the Grundy search holds them.

use crate::engine::search_table::NimKnowledge;
use smallvec::SmallVec;

/// A large part in standard form.
#[derive(Clone)]
pub(super) struct Term<P> {
    pub part: P,
    /// What stands for it in a key, if the ruleset cannot write it into one.
    pub serial_number: Option<u64>,
    /// That of its key.
    pub hash: u64,
}

/// An impartial sum: its large parts with the largest last, and the Grundy value of the others.
#[derive(Clone)]
pub(super) struct NimSum<P> {
    pub large: SmallVec<[Term<P>; 2]>,
    pub known: u32,
    /// The first large part is none of the nimbers below this.
    pub least_of_first: u32,
    /// What the table said of the last large part.
    pub of_last: NimKnowledge,
}

impl<P> NimSum<P> {
    #[inline(always)]
    pub fn zero() -> Self {
        NimSum { large: SmallVec::new(), known: 0, least_of_first: 0, of_last: NimKnowledge::NONE }
    }
}

/// How many options have been seen to have each small Grundy value.
#[derive(Default)]
pub(super) struct Census([u64; 32]);

impl Census {
    #[inline]
    pub fn count(&mut self, value: u32) {
        if let Some(count) = self.0.get_mut(value as usize) {
            *count += 1;
        }
    }

    /// Whether a value has been seen less than this share as often as the average smaller one.
    #[inline]
    pub fn is_rare(&self, value: u32, share: f32) -> bool {
        let smaller: u64 = self.0.iter().take(value as usize).sum();
        let own = self.0.get(value as usize).copied().unwrap_or(0);
        (own as f32) * (value as f32) < share * smaller as f32
    }
}
