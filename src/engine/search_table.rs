//! What the searches of one ruleset remember, on all threads.

use super::claim::{Claim, OnBusy, Owner};
use super::state::Terms;
use super::{Params, Part, State};
use crate::base::table::SharedMap;
use crate::value::{FixedPoint, PackedValue};
use std::sync::atomic::AtomicUsize;
use std::sync::{LazyLock, OnceLock};

/// What is known of Left's start in some terms plus a number. A greater number never hurts her.
#[derive(Clone, Copy)]
struct Verdict {
    loses_up_to: FixedPoint,
    wins_from: FixedPoint,
    owner: Owner,
}

impl Default for Verdict {
    fn default() -> Self {
        Verdict { loses_up_to: -FixedPoint::BEYOND, wins_from: FixedPoint::BEYOND, owner: Owner::NOBODY }
    }
}

impl Verdict {
    #[inline]
    fn says(self, number: FixedPoint) -> Option<bool> {
        (number >= self.wins_from || number <= self.loses_up_to).then_some(number >= self.wins_from)
    }

    #[inline]
    fn learn(&mut self, number: FixedPoint, wins: bool) {
        match wins {
            true => self.wins_from = self.wins_from.min(number),
            false => self.loses_up_to = self.loses_up_to.max(number),
        }
        debug_assert!(self.loses_up_to < self.wins_from, "a greater number never hurts Left");
    }
}

/// What a thread hears when it asks to search a sum.
pub(super) enum Entry {
    LeftWins(bool),
    /// Another thread is searching it.
    Busy,
    /// The caller must search it, and then release it.
    Claimed,
}

/// The transposition table: whether Left wins by starting in each sum that has been searched.
///
/// Keys are whole sums, never hashes, so a hit is never wrong. Any entry may be forgotten at any time.
pub(super) struct SearchTable<P>(SharedMap<Terms<P>, Verdict>);

impl<P: Part> SearchTable<P> {
    #[inline]
    pub fn probe(&self, state: &State<P>) -> Option<bool> {
        self.0.get(&state.terms)?.says(state.number)
    }

    #[inline]
    pub fn claim(&self, state: &State<P>, worker: Owner, on_busy: OnBusy) -> Entry {
        self.0.update(&state.terms, |verdict| {
            let verdict = verdict.get_or_insert_default();
            if let Some(wins) = verdict.says(state.number) {
                return Entry::LeftWins(wins);
            }
            // Its own mark is no sign of a cycle here, since the same terms may come again with another number.
            if verdict.owner.claim(worker, on_busy) == Claim::Busy { Entry::Busy } else { Entry::Claimed }
        })
    }

    /// Takes the claim off, and notes the result if the search came to one.
    #[inline]
    pub fn release(&self, state: &State<P>, worker: Owner, wins: Option<bool>) {
        self.0.update(&state.terms, |verdict| {
            let verdict = verdict.get_or_insert_default();
            verdict.owner.release(worker);
            if let Some(wins) = wins {
                verdict.learn(state.number, wins);
            }
        });
    }

    /// Says whether memory is short, so that the table should forget rather than grow.
    #[inline]
    pub fn save_memory(&self, is_short: bool) {
        self.0.allow_growth(!is_short);
    }
}

/// It costs next to nothing until a search uses it.
pub(crate) struct SearchMemory<P> {
    table: OnceLock<SearchTable<P>>,
    /// The values that searches have found for parts in which play is not known to end.
    pub(super) values: LazyLock<SharedMap<P, PackedValue>>,
    small_size: OnceLock<AtomicUsize>,
    /// How many values the number search and the value search have found.
    pub(super) values_found: AtomicUsize,
}

impl<P> Default for SearchMemory<P> {
    fn default() -> Self {
        SearchMemory {
            table: OnceLock::new(),
            values: LazyLock::default(),
            small_size: OnceLock::new(),
            values_found: 0.into(),
        }
    }
}

impl<P> SearchMemory<P> {
    #[inline]
    pub(super) fn table(&self, params: &Params) -> &SearchTable<P> {
        self.table.get_or_init(|| SearchTable(SharedMap::bounded(params.cache_limit)))
    }

    /// Searches replace the parts up to this size by their values.
    pub(super) fn small_size(&self, params: &Params) -> &AtomicUsize {
        self.small_size.get_or_init(|| params.first_small_size.into())
    }
}
