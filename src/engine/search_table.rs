//! What the searches of one ruleset remember, on all threads.

use super::history::History;
use super::state::Terms;
use super::{Engine, Params, Part, State};
use crate::base::table::{Buckets, Key, SharedMap};
use crate::value::{FixedPoint, PackedValue, Sign, Value};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

/// An entry serves for the numbers that differ only in this many low bits. The higher bits are in its key.
const NUMBER_BITS: u32 = 18;
const BOUND_BITS: u32 = NUMBER_BITS + 1;
const _: () = assert!(2 * BOUND_BITS + u8::BITS <= Buckets::DATA_BITS, "a verdict fits in an entry");

/// A key's tag has a bit for the sign of each large part, under one bit that marks their count.
const MOST_TAGGED_PARTS: usize = 6;
/// The tag of a key that has a serial number in place of its terms.
const NUMBERED: u8 = 0;
/// The bit of a tag which says that the key ends with the higher bits of a number.
const HAS_OFFSET: u8 = 1 << 7;

/// What is known of Left's start in some terms plus a number. A greater number never hurts her.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    loses_up_to: u32,
    wins_from: u32,
    /// The place in the list of moves of the last one that won, counted from 1.
    best_move: u8,
}

/// The low bits of a number, as a bound of a verdict. The least and the greatest bound are left to mean nothing.
#[inline]
fn as_bound(number: FixedPoint) -> u32 {
    (number.split(NUMBER_BITS).1 + (1 << NUMBER_BITS)) as u32
}

impl Verdict {
    const UNKNOWN: Verdict = Verdict { loses_up_to: 0, wins_from: (1 << BOUND_BITS) - 1, best_move: 0 };

    #[inline]
    fn unpack(data: u64) -> Verdict {
        let bound = |shift: u32| (data >> shift) as u32 % (1 << BOUND_BITS);
        Verdict { loses_up_to: bound(0), wins_from: bound(BOUND_BITS), best_move: (data >> (2 * BOUND_BITS)) as u8 }
    }

    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.loses_up_to)
            | u64::from(self.wins_from) << BOUND_BITS
            | u64::from(self.best_move) << (2 * BOUND_BITS)
    }

    /// Whether Left wins with this number, if that is known.
    #[inline]
    pub fn says(self, number: FixedPoint) -> Option<bool> {
        let number = as_bound(number);
        (number >= self.wins_from || number <= self.loses_up_to).then_some(number >= self.wins_from)
    }

    #[inline]
    pub fn best_move(self) -> Option<usize> {
        usize::from(self.best_move).checked_sub(1)
    }
}

/// How the search of a sum ended.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    /// Left wins, by the move at this place in the list if the search made one.
    Wins(Option<usize>),
    Loses,
}

/// The transposition table: whether Left wins by starting in each sum that has been searched.
///
/// Keys are whole sums, never hashes, so a hit is never wrong. Any entry may be forgotten at any time.
pub(super) struct SearchTable<P> {
    buckets: Buckets,
    /// Serial numbers for the terms that do not fit in a key. None is given twice, so these may be forgotten too.
    numbered: LazyLock<SharedMap<Terms<P>, u64>>,
    serial_numbers: AtomicU64,
}

impl<P: Part> SearchTable<P> {
    /// Writes the key of a sum, and starts to fetch its entry. `write_part` adds one part, if the ruleset can.
    #[inline]
    pub fn write_key(
        &self,
        engine: &Engine,
        write_part: impl Fn(&P, &mut Key) -> bool,
        state: &State<P>,
        key: &mut Key,
    ) {
        let Terms { large, small } = &state.terms;
        let (offset, _) = state.number.split(NUMBER_BITS);
        let has_offset = if offset == 0 { 0 } else { HAS_OFFSET };
        let signs = large.iter().fold(1_u8, |signs, (_, sign)| signs << 1 | u8::from(*sign == Sign::Minus));
        key.reset(signs | has_offset);
        let is_written = large.len() <= MOST_TAGGED_PARTS && large.iter().all(|(part, _)| write_part(part, key));
        // No term is zero, so that can fill the last word.
        for pair in small.chunks(2) {
            key.push(u64::from(pair[0].id()) << 32 | u64::from(pair.get(1).unwrap_or(&Value::ZERO).id()));
        }
        if offset != 0 {
            key.push(offset as u64);
        }
        if !is_written || !key.fits() {
            key.reset(NUMBERED);
            key.push(self.serial_number(engine, &state.terms));
            key.push(offset as u64);
        }
        self.buckets.prefetch(key);
    }

    #[inline(never)]
    fn serial_number(&self, engine: &Engine, terms: &Terms<P>) -> u64 {
        self.numbered.allow_growth(!engine.budget().is_short_of_memory());
        self.numbered.update(terms, |number| *number.get_or_insert_with(|| self.serial_numbers.fetch_add(1, Relaxed)))
    }

    #[inline]
    pub fn verdict(&self, key: &Key) -> Verdict {
        self.buckets.get(key).map_or(Verdict::UNKNOWN, Verdict::unpack)
    }

    /// Notes what the search of so many positions has found for the sum with this key and number.
    #[inline]
    pub fn note(&self, engine: &Engine, key: &Key, number: FixedPoint, finding: Finding, positions: u64) {
        let is_crowded = self.buckets.update(key, positions, |data| {
            let mut verdict = data.map_or(Verdict::UNKNOWN, Verdict::unpack);
            match finding {
                Finding::Loses => verdict.loses_up_to = verdict.loses_up_to.max(as_bound(number)),
                Finding::Wins(place) => {
                    verdict.wins_from = verdict.wins_from.min(as_bound(number));
                    verdict.best_move = place.and_then(|place| (place + 1).try_into().ok()).unwrap_or(0);
                }
            }
            debug_assert!(verdict.loses_up_to < verdict.wins_from, "a greater number never hurts Left");
            verdict.pack()
        });
        if is_crowded {
            self.buckets
                .grow(|buckets, bytes| buckets <= engine.params.cache_limit && engine.budget().can_spare(bytes));
        }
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
    /// What earlier searches learnt of the order of moves. A thread takes one while it works.
    pub(super) histories: Mutex<Vec<History>>,
}

impl<P> Default for SearchMemory<P> {
    fn default() -> Self {
        SearchMemory {
            table: OnceLock::new(),
            values: LazyLock::default(),
            small_size: OnceLock::new(),
            values_found: 0.into(),
            histories: Mutex::default(),
        }
    }
}

impl<P> SearchMemory<P> {
    #[inline]
    pub(super) fn table(&self) -> &SearchTable<P> {
        let empty =
            || SearchTable { buckets: Buckets::default(), numbered: LazyLock::default(), serial_numbers: 0.into() };
        self.table.get_or_init(empty)
    }

    /// Searches replace the parts up to this size by their values.
    pub(super) fn small_size(&self, params: &Params) -> &AtomicUsize {
        self.small_size.get_or_init(|| params.first_small_size.into())
    }
}
