//! What the searches of one ruleset remember, on all threads.

use super::state::Terms;
use crate::base::signal::Signal;
use crate::base::table::SharedMap;
use crate::engine::claim::Owner;
use crate::engine::{Change, Engine, Part, Record, Solver};
use crate::value::{FixedPoint, PackedValue};
use std::sync::atomic::AtomicUsize;
use std::sync::{LazyLock, OnceLock};

/// What is known of Left's start in some terms plus a number. A greater number never hurts her.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    loses_up_to: FixedPoint,
    wins_from: FixedPoint,
    pub owner: Owner,
}

impl Default for Verdict {
    fn default() -> Self {
        Verdict { loses_up_to: -FixedPoint::BEYOND, wins_from: FixedPoint::BEYOND, owner: Owner::NOBODY }
    }
}

impl Verdict {
    #[inline]
    pub fn says(self, number: FixedPoint) -> Option<bool> {
        (number >= self.wins_from || number <= self.loses_up_to).then_some(number >= self.wins_from)
    }

    #[inline]
    pub fn learn(&mut self, number: FixedPoint, wins: bool) {
        match wins {
            true => self.wins_from = self.wins_from.min(number),
            false => self.loses_up_to = self.loses_up_to.max(number),
        }
        debug_assert!(self.loses_up_to < self.wins_from, "a greater number never hurts Left");
    }
}

/// Keys are whole sums, never hashes, so a hit is never wrong.
pub(super) type TranspositionTable<P> = SharedMap<Terms<P>, Verdict>;

pub(crate) struct SearchMemory<P> {
    transpositions: OnceLock<TranspositionTable<P>>,
    /// The values of the parts that are marked as searched.
    values: LazyLock<SharedMap<P, PackedValue>>,
    /// Parts up to this size are small: see [`small_parts`](super::small_parts).
    pub(super) small_size: AtomicUsize,
    /// By the value search.
    pub(in crate::engine) values_found: AtomicUsize,
}

impl<P> Default for SearchMemory<P> {
    fn default() -> Self {
        let small_size = super::small_parts::FIRST_SIZE.into();
        SearchMemory {
            transpositions: OnceLock::new(),
            values: LazyLock::default(),
            small_size,
            values_found: 0.into(),
        }
    }
}

impl<P> SearchMemory<P> {
    #[inline]
    pub(super) fn transpositions(&self, engine: &Engine) -> &TranspositionTable<P> {
        self.transpositions.get_or_init(|| SharedMap::bounded(engine.tuning.cache_limit))
    }
}

impl<P: Part> Solver<'_, P> {
    /// Accounts for one position, and tells the tables whether they must forget rather than grow.
    #[inline]
    pub(in crate::engine) fn visit(&mut self) -> Result<(), Signal> {
        let is_short = self.engine.budget().is_short_of_memory();
        if self.is_saving_memory.replace(is_short) != Some(is_short) {
            self.rules.save_memory(is_short);
            self.memory.transpositions.get().inspect(|table| table.allow_growth(!is_short));
        }
        self.engine.budget().visit()
    }

    /// The value of a part in standard form that has this record, if any method has found it.
    #[inline]
    pub(super) fn found_value(&self, part: &P, record: Record) -> Option<PackedValue> {
        match record {
            Record::Open(open) if open.is_searched => self.memory.values.get(part),
            _ => record.value(),
        }
    }

    /// Evaluation may use what a search has found only where play is known to end.
    pub(super) fn note_searched_value(&self, part: &P, value: PackedValue) {
        if self.rules.always_ends(part) {
            self.table.change(part, Change::Settle(Record::Known(value)));
        } else {
            self.memory.values.insert(part, value);
            self.table.change(part, Change::MarkSearched);
        }
    }
}
