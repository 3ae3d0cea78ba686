//! Rulesets whose options are forms, such as a user's `game`. Their positions are interned, and known by number.

use super::{Game, Handle, Impartiality, Listing};
use crate::base::error::{Error, Result};
use crate::engine::{Engine, Mover, RecordCell, SearchMemory, Shares, Wanted};
use crate::value::{ByPlayer, PackedValue, Sign};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicU8, AtomicU32};

/// What all threads know of one position.
#[derive(Default)]
pub(crate) struct Slot {
    pub(super) record: RecordCell,
    /// One more than each player's number of moves, in 16 bits each, or 0.
    mobility: AtomicU32,
}

impl Slot {
    pub(super) const MAX_MOBILITY: usize = u16::MAX as usize - 1;

    #[inline]
    pub(super) fn mobility(&self) -> Option<ByPlayer<usize>> {
        let word = self.mobility.load(Relaxed) as usize;
        (word != 0).then(|| ByPlayer { left: (word >> 16) - 1, right: (word & 0xFFFF) - 1 })
    }

    pub(super) fn set_mobility(&self, moves: ByPlayer<usize>) {
        let ByPlayer { left, right } = moves.map(|count| count.min(Slot::MAX_MOBILITY) as u32 + 1);
        self.mobility.store(left << 16 | right, Relaxed);
    }
}

/// The least [`Impartiality`] among the positions of a definition that have been evaluated, and their followers.
#[derive(Default)]
pub(crate) struct ImpartialityCell(AtomicU8);

impl ImpartialityCell {
    const FALLING: [Impartiality; 3] = [Impartiality::Proved, Impartiality::Promised, Impartiality::Unknown];

    #[inline]
    pub fn get(&self) -> Impartiality {
        Self::FALLING[usize::from(self.0.load(Acquire))]
    }

    #[inline]
    pub fn lower_to(&self, bound: Impartiality) {
        if bound < self.get() {
            self.0.fetch_max(Impartiality::Proved as u8 - bound as u8, AcqRel);
        }
    }
}

/// What a definition may ask of the question that it is part of, as it lists its options.
pub(crate) trait Lister<'e> {
    fn engine(&self) -> &'e Engine;

    /// Makes a definition known, before any handle of its is used.
    fn introduce(&self, serial_number: u32, make: &dyn Fn() -> Box<dyn Definition + 'e>);

    /// Adds a game or its negative to the sum that is being listed.
    fn add_game(&self, game: &Game, sign: Sign, listing: &mut Listing) -> Result<()>;

    fn add_options(&self, options: &[Game], mover: Mover, listing: &mut Listing) -> Result<()> {
        for option in options {
            self.add_game(option, Sign::Plus, listing)?;
            listing.end(mover);
        }
        Ok(())
    }
}

/// One thread's view of a definition. Methods that have namesakes in [`Rules`](crate::engine::Rules) mean the same.
pub(crate) trait Definition {
    fn slot(&self, index: u32) -> &Slot;

    fn search_memory(&self) -> &SearchMemory<Handle>;

    fn impartiality(&self) -> &ImpartialityCell;

    /// The position as a form.
    fn game(&self, index: u32) -> Game;

    /// Lists options without building their forms, and says whether it could.
    fn list(&self, index: u32, wanted: Wanted, rules: &dyn Lister, listing: &mut Listing) -> Result<bool>;

    /// Roughly how many moves each player has, if that is quicker to find than the moves.
    fn mobility(&self, index: u32) -> Result<Option<ByPlayer<usize>>>;

    fn value_by_theorem(&self, _index: u32) -> Result<Option<PackedValue>> {
        Ok(None)
    }

    /// Hears the value of a position in which play always ends, unless the question has met a promise.
    fn settled(&self, index: u32, value: PackedValue);

    /// Whether its values rest on a promise that may yet prove false.
    fn makes_a_promise(&self) -> bool {
        false
    }

    /// Checks that promise, as the work on a question ends or is set aside.
    fn check_promise(&self, _is_answered: bool) -> Result<()> {
        Ok(())
    }

    fn always_ends(&self, index: u32) -> bool;

    fn looks_impartial(&self, index: u32) -> bool;

    fn spell(&self, _index: u32) -> Result<Option<String>> {
        Ok(None)
    }

    fn shares(&self, index: u32) -> Shares;

    fn distance(&self, _index: u32, _follower: u32) -> Option<usize> {
        None
    }

    fn trace(&self, _index: u32, _follower: Handle, _rules: &dyn Lister, error: Error) -> Error {
        error
    }
}
