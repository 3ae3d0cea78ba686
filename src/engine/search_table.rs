//! What the searches of one ruleset remember, on all threads.

use super::history::History;
use super::search::Standing;
use super::state::Terms;
use super::{Engine, Params, Part, ProofNumbers, State};
use crate::base::table::{Buckets, Key, SharedMap};
use crate::value::{FixedPoint, PackedValue, Sign, Value};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};

/// An entry serves for the numbers that differ only in this many low bits. The higher bits are in its key.
const NUMBER_BITS: u32 = 18;
const BOUND_BITS: u32 = NUMBER_BITS + 1;
const _: () = assert!(2 * BOUND_BITS + u8::BITS < Buckets::DATA_BITS, "a verdict fits in an entry");

/// A proof number is kept as its highest bits, without its sign.
const PROOF_NUMBER_BITS: u32 = Buckets::DATA_BITS / 2;
const DROPPED_BITS: u32 = u64::BITS - 1 - PROOF_NUMBER_BITS;

/// A key's tag has a bit for the sign of each large part, under one bit that marks their count.
const MOST_TAGGED_PARTS: usize = 6;
/// The tag of a key that has a serial number in place of its terms. A sum's has one more word than a lone part's.
const NUMBERED: u8 = 0;
/// The bit of a tag which says that the key ends with the higher bits of a number.
const HAS_OFFSET: u8 = 1 << 7;

/// The tag of a position of a scoring game, whose table holds nothing else.
const SCORED: u8 = 1;

/// The tag of a part in the Grundy search. No sum has it, since it lacks the bit that marks a count of parts.
const NIM_PART: u8 = HAS_OFFSET;
/// The bit of an entry which says that some question about it has been left open, and so may have proof numbers.
const HAS_OPEN_QUESTIONS: u64 = 1 << (Buckets::DATA_BITS - 1);

/// What is asked about the sum that a key stands for: whether the player to move wins when this is added.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Number(FixedPoint),
    Nimber(u32),
}

impl Question {
    #[inline]
    pub fn hash(self, key: &Key) -> u64 {
        let word = match self {
            Question::Number(number) => as_bound(number),
            Question::Nimber(size) => size,
        };
        key.hash() ^ u64::from(word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }
}

/// What is known of the Grundy value of a part: the value itself, or else a bit for each small nimber that it is not.
#[derive(Clone, Copy)]
pub(super) struct NimKnowledge(u64);

const IS_EXACT: u64 = HAS_OPEN_QUESTIONS / 2;

/// The bit that says that a part is not `*size`. Only small nimbers have one.
#[inline]
pub(super) fn excluding(size: u32) -> u64 {
    1_u64.unbounded_shl(size) % IS_EXACT
}

impl NimKnowledge {
    pub const NONE: NimKnowledge = NimKnowledge(0);

    #[inline]
    pub fn begin_key(key: &mut Key, serial_number: Option<u64>) {
        key.reset(if serial_number.is_some() { NUMBERED } else { NIM_PART });
        serial_number.inspect(|&number| key.push(number));
    }

    #[inline]
    pub fn value(self) -> Option<u32> {
        (self.0 & IS_EXACT != 0).then_some(self.0 as u32)
    }

    #[inline]
    pub fn excluded(self) -> u64 {
        if self.value().is_some() { 0 } else { self.0 % IS_EXACT }
    }

    #[inline]
    pub fn has_open_questions(self) -> bool {
        self.0 & HAS_OPEN_QUESTIONS != 0
    }

    /// Whether the player to move wins the part beside `*size`, if that is known.
    #[inline]
    pub fn says(self, size: u32) -> Option<bool> {
        self.value().map(|value| value != size).or((self.0 & excluding(size) != 0).then_some(true))
    }

    #[inline]
    pub fn with_excluded(self, excluded: u64) -> NimKnowledge {
        if self.value().is_some() { self } else { NimKnowledge(self.0 | excluded) }
    }
}

/// What is known of Left's start in some terms plus a number. A greater number never hurts her.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    loses_up_to: u32,
    wins_from: u32,
    /// The place in the list of moves of the last one that won, counted from 1.
    best_move: u8,
    pub has_open_questions: bool,
}

/// The low bits of a number, as a bound of a verdict. The least and the greatest bound are left to mean nothing.
#[inline]
fn as_bound(number: FixedPoint) -> u32 {
    (number.split(NUMBER_BITS).1 + (1 << NUMBER_BITS)) as u32
}

impl Verdict {
    const UNKNOWN: Verdict =
        Verdict { loses_up_to: 0, wins_from: (1 << BOUND_BITS) - 1, best_move: 0, has_open_questions: false };

    #[inline]
    fn unpack(data: u64) -> Verdict {
        let bound = |shift: u32| (data >> shift) as u32 % (1 << BOUND_BITS);
        Verdict {
            loses_up_to: bound(0),
            wins_from: bound(BOUND_BITS),
            best_move: (data >> (2 * BOUND_BITS)) as u8,
            has_open_questions: data & HAS_OPEN_QUESTIONS != 0,
        }
    }

    #[inline]
    fn pack(self) -> u64 {
        u64::from(self.loses_up_to)
            | u64::from(self.wins_from) << BOUND_BITS
            | u64::from(self.best_move) << (2 * BOUND_BITS)
            | if self.has_open_questions { HAS_OPEN_QUESTIONS } else { 0 }
    }

    #[inline]
    fn after(mut self, number: FixedPoint, standing: Standing) -> Verdict {
        match standing {
            Standing::Loses => self.loses_up_to = self.loses_up_to.max(as_bound(number)),
            Standing::Wins(place) => {
                self.wins_from = self.wins_from.min(as_bound(number));
                self.best_move = place.and_then(|place| (place + 1).try_into().ok()).unwrap_or(0);
            }
            Standing::Open(_) => self.has_open_questions = true,
        }
        debug_assert!(self.loses_up_to < self.wins_from, "a greater number never hurts Left");
        self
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

/// The transposition table: whether Left wins by starting in each sum that has been searched.
///
/// Keys are whole sums, never hashes, so a hit is never wrong. Any entry may be forgotten at any time.
pub(super) struct SearchTable<P> {
    buckets: Buckets,
    /// The proof numbers of the questions that were left open. They only steer, so a hash of the question is its key.
    open: Buckets,
    /// Serial numbers for the terms that do not fit in a key. None is given twice, so these may be forgotten too.
    numbered: LazyLock<SharedMap<Terms<P>, u64>>,
    numbered_parts: LazyLock<SharedMap<P, u64>>,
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
        let mut rest = &small[..];
        while let Some(first) = rest.split_off_first() {
            let second = rest.split_off_first().map_or(Value::ZERO, |it| it.value);
            key.push(u64::from(first.value.id()) << 32 | u64::from(second.id()));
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

    /// The same for a position of a scoring game, with the question whether the player to move can gain so much there.
    ///
    /// That is whether they win with a head start of its negative, so a verdict holds the bounds on the score.
    #[inline]
    pub fn write_score_key(
        &self,
        engine: &Engine,
        write_position: impl Fn(&P, &mut Key),
        position: &P,
        need: i64,
        key: &mut Key,
    ) -> FixedPoint {
        let offset = ((1 << (NUMBER_BITS - 1)) - need) >> NUMBER_BITS;
        key.reset(if offset == 0 { SCORED } else { SCORED | HAS_OFFSET });
        write_position(position, key);
        if offset != 0 {
            key.push(offset as u64);
        }
        if !key.fits() {
            key.reset(NUMBERED);
            key.push(self.serial_number_of_part(engine, position));
            key.push(offset as u64);
        }
        self.buckets.prefetch(key);
        FixedPoint::of_steps((-need - (offset << NUMBER_BITS)) as i32)
    }

    #[inline(never)]
    fn serial_number(&self, engine: &Engine, terms: &Terms<P>) -> u64 {
        self.numbered.allow_growth(!engine.budget().is_short_of_memory());
        self.numbered.update(terms, |number| *number.get_or_insert_with(|| self.serial_numbers.fetch_add(1, Relaxed)))
    }

    #[inline(always)]
    pub fn verdict(&self, key: &Key) -> Verdict {
        self.buckets.get(key).map_or(Verdict::UNKNOWN, Verdict::unpack)
    }

    pub fn serial_number_of_part(&self, engine: &Engine, part: &P) -> u64 {
        self.numbered_parts.allow_growth(!engine.budget().is_short_of_memory());
        self.numbered_parts
            .update(part, |number| *number.get_or_insert_with(|| self.serial_numbers.fetch_add(1, Relaxed)))
    }

    #[inline(always)]
    pub fn prefetch(&self, key: &Key) {
        self.buckets.prefetch(key);
    }

    #[inline(always)]
    pub fn nim_knowledge<'k>(&self, hash: u64, key: impl FnOnce() -> &'k Key) -> NimKnowledge {
        NimKnowledge(self.buckets.get_by_hash(hash, key).unwrap_or(0))
    }

    /// Whether the player to move wins, if that is known.
    #[inline]
    pub fn says(&self, key: &Key, question: Question) -> Option<bool> {
        match question {
            Question::Number(number) => self.verdict(key).says(number),
            Question::Nimber(size) => self.nim_knowledge(key.hash(), || key).says(size),
        }
    }

    /// The numbers with which a question was last left open.
    #[inline(never)]
    pub fn numbers(&self, key: &Key, question: Question) -> Option<ProofNumbers> {
        let data = self.open.get(&Key::of_word(question.hash(key)))?;
        let unpack = |bits: u64| f64::from_bits((bits % (1 << PROOF_NUMBER_BITS)) << DROPPED_BITS);
        Some(ProofNumbers { win: unpack(data), loss: unpack(data >> PROOF_NUMBER_BITS) })
    }

    /// Notes some nimbers that a part is not.
    #[inline]
    pub fn exclude(&self, engine: &Engine, key: &Key, excluded: u64) {
        if excluded != 0 {
            store(engine, &self.buckets, key, 1, |data| NimKnowledge(data.unwrap_or(0)).with_excluded(excluded).0);
        }
    }

    /// Notes what the search of so many positions has found.
    #[inline]
    pub fn note(&self, engine: &Engine, key: &Key, question: Question, standing: Standing, positions: u64) {
        if let Standing::Open(ProofNumbers { win, loss }) = standing {
            let data = win.to_bits() >> DROPPED_BITS | loss.to_bits() >> DROPPED_BITS << PROOF_NUMBER_BITS;
            store(engine, &self.open, &Key::of_word(question.hash(key)), positions, |_| data);
        }
        store(engine, &self.buckets, key, positions, |data| match question {
            Question::Number(number) => data.map_or(Verdict::UNKNOWN, Verdict::unpack).after(number, standing).pack(),
            Question::Nimber(size) => match standing {
                Standing::Loses => IS_EXACT | u64::from(size),
                Standing::Wins(_) => NimKnowledge(data.unwrap_or(0)).with_excluded(excluding(size)).0,
                Standing::Open(_) => data.unwrap_or(0) | HAS_OPEN_QUESTIONS,
            },
        });
    }
}

/// Changes an entry, and lets a crowded table grow as far as the memory limit allows.
#[inline]
fn store(engine: &Engine, table: &Buckets, key: &Key, positions: u64, change: impl FnOnce(Option<u64>) -> u64) {
    if table.update(key, positions, change) {
        table.grow(|buckets, bytes| buckets <= engine.params.cache_limit && engine.budget().can_spare(bytes));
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
        let empty = || SearchTable {
            buckets: Buckets::default(),
            open: Buckets::default(),
            numbered: LazyLock::default(),
            numbered_parts: LazyLock::default(),
            serial_numbers: 0.into(),
        };
        self.table.get_or_init(empty)
    }

    /// Searches replace the parts up to this size by their values.
    pub(super) fn small_size(&self, params: &Params) -> &AtomicUsize {
        self.small_size.get_or_init(|| params.first_small_size.into())
    }
}
