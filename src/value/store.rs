//! The store of canonical forms: an append-only arena that all threads share. Reads take no lock.
//!
//! Canonical forms are unique, and the options of a canonical form are canonical. So by induction two values are equal
//! exactly when their sets of option ids are, and interning those sets (hash consing) gives each value one id.
//!
//! Invariants:
//!
//! 1. A value has one id. One that has a closed form is interned as that, and never as a tree.
//! 2. Each side of a tree is sorted by id and has no repeats. Neither is empty, since a short game in which one player
//!    has no move is an integer.
//! 3. A node's bounds are those of its value. They coincide only for a number.
//! 4. A node is written in full before its id is given out. Two words may be filled in later: the negative, and the
//!    link to a closed form's options. Threads that race to fill one write the same fact.
//! 5. A node lies within one segment, and segments never move.
//!
//! A thread looks a value up and writes it under the lock of one shard of the index, so two threads cannot both add it.

use super::bounds::Bounds;
use super::ladder::{Ladder, RUNGS};
use super::{ByPlayer, NumberUpStar};
use crate::base::budget::MAX_OPTIONS;
use crate::base::signal::{Signal, Stop};
use crate::base::table::{Shards, hash_of};
use smallvec::SmallVec;
use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};

pub(crate) type OptionList = SmallVec<[Value; 12]>;

/// A canonical form. Equal games have equal ids. Ids depend on timing, so no output may depend on their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Value(u32);

impl Value {
    pub const ZERO: Value = Value(0);
    pub const STAR: Value = Value(CLOSED_FORM_WORDS as u32 / 2);
    /// Ids stay below this, which leaves the words from here up for others to give a meaning.
    pub const ID_LIMIT: u32 = 1 << 31;

    #[inline]
    pub fn id(self) -> u32 {
        self.0
    }

    /// The inverse of [`Self::id`].
    #[inline]
    pub fn from_id(id: u32) -> Value {
        Value(id)
    }
}

// A node is a run of words that starts at twice its id, so it takes only a cache line or two.
const FLOOR: usize = 0;
const CEILING: usize = 1;
/// The id of the negative, or 0 while that is unknown.
const NEGATIVE: usize = 2;
/// For a closed form, `CLOSED_FORM`.
const LEFT_COUNT: usize = 3;
/// For a closed form, its index in `Store::closed_forms`.
const RIGHT_COUNT: usize = 4;
const LADDER: usize = 5;
/// The options, Left's then Right's. For a closed form, 0 or the id of a spare node that lists them.
const OPTIONS: usize = LADDER + RUNGS;
const CLOSED_FORM: u32 = u32::MAX;
const CLOSED_FORM_WORDS: usize = (OPTIONS + 1).next_multiple_of(2);

const SEGMENT_WORDS: usize = 1 << 21;
/// Enough for every id, or else for as many words as the address space can hold.
const SEGMENTS: usize = {
    let for_ids = Value::ID_LIMIT as usize / (SEGMENT_WORDS / 2);
    let addressable = usize::MAX / size_of::<u32>() / SEGMENT_WORDS;
    if for_ids < addressable { for_ids } else { addressable }
};
const CHUNK_WORDS: usize = 1 << 12;
const _: () = assert!(OPTIONS + 2 * MAX_OPTIONS < SEGMENT_WORDS, "the largest node fits in a segment");

pub(super) struct Store {
    segments: Box<[OnceLock<Box<[AtomicU32]>>]>,
    words_taken: AtomicUsize,
    closed_forms: boxcar::Vec<NumberUpStar>,
    closed_form_index: Shards<Value>,
    /// Each entry keeps 32 bits of its hash, so growing a shard reads no node.
    tree_index: Shards<(u32, Value)>,
}

/// The stretch of the arena that one thread fills without asking.
#[derive(Default)]
pub(super) struct Chunk {
    next: Cell<usize>,
    end: Cell<usize>,
}

/// One side's options.
#[derive(Clone, Copy)]
pub(crate) struct CanonicalOptions<'a>(&'a [AtomicU32]);

impl Iterator for CanonicalOptions<'_> {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        self.0.split_off_first().map(|word| Value(word.load(Relaxed)))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for CanonicalOptions<'_> {}

#[derive(Clone, Copy)]
pub(super) struct ValueNode<'a> {
    store: &'a Store,
    head: &'a [AtomicU32; OPTIONS],
    tail: &'a [AtomicU32],
}

impl<'a> ValueNode<'a> {
    #[inline]
    fn word(self, index: usize) -> u32 {
        self.head[index].load(Relaxed)
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds { floor: self.word(FLOOR) as i32, ceiling: self.word(CEILING) as i32 }
    }

    #[inline]
    pub fn ladder(self) -> Ladder {
        Ladder(std::array::from_fn(|rung| self.word(LADDER + rung)))
    }

    #[inline]
    fn is_closed_form(self) -> bool {
        self.word(LEFT_COUNT) == CLOSED_FORM
    }

    #[inline]
    pub fn closed_form(self) -> Option<&'a NumberUpStar> {
        self.is_closed_form().then(|| &self.store.closed_forms[self.word(RIGHT_COUNT) as usize])
    }

    /// `None` for a closed form whose options nobody has listed yet.
    #[inline]
    pub fn options(self) -> Option<ByPlayer<CanonicalOptions<'a>>> {
        let node = match self.is_closed_form().then(|| self.tail[0].load(Acquire)) {
            None => self,
            Some(0) => return None,
            Some(listing) => self.store.node(Value(listing)),
        };
        let (left, rest) = node.tail.split_at(node.word(LEFT_COUNT) as usize);
        Some(ByPlayer {
            left: CanonicalOptions(left),
            right: CanonicalOptions(&rest[..node.word(RIGHT_COUNT) as usize]),
        })
    }

    #[inline]
    pub fn negative(self) -> Option<Value> {
        Some(Value(self.head[NEGATIVE].load(Acquire))).filter(|&known| known != Value::ZERO)
    }

    pub fn set_negative(self, negative: Value) {
        self.head[NEGATIVE].store(negative.0, Release);
    }
}

/// The hash under which a tree is filed. Only 32 bits of it are kept, so it is made from 32.
#[inline]
fn spread(kept: u32) -> u64 {
    u64::from(kept).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(20)
}

#[inline]
fn tree_hash(options: &ByPlayer<OptionList>) -> u32 {
    let mix =
        |hash: u64, option: &Value| (hash.rotate_left(23) ^ u64::from(option.0)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    let full = options.left.iter().chain(&options.right).fold(options.left.len() as u64, mix);
    (full >> 32) as u32
}

impl Store {
    pub fn new() -> Store {
        Store {
            segments: (0..SEGMENTS).map(|_| OnceLock::new()).collect(),
            words_taken: AtomicUsize::new(0),
            closed_forms: boxcar::Vec::new(),
            closed_form_index: Shards::default(),
            tree_index: Shards::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.closed_form_index.len() + self.tree_index.len()
    }

    #[inline]
    pub fn node(&self, value: Value) -> ValueNode<'_> {
        let start = 2 * value.0 as usize;
        let segment = self.segments[start / SEGMENT_WORDS].get().expect("an id names a written node");
        let (head, tail) = segment[start % SEGMENT_WORDS..].split_first_chunk().expect("a node has a header");
        ValueNode { store: self, head, tail }
    }

    /// The tree with exactly these options, each side sorted by id, if it has been interned.
    #[inline]
    pub fn find_tree(&self, options: &ByPlayer<OptionList>) -> Option<Value> {
        let kept = tree_hash(options);
        let shard = self.tree_index.lock(spread(kept));
        shard.find(spread(kept), |&entry| self.is_tree(entry, kept, options)).map(|entry| entry.1)
    }

    #[inline]
    fn is_tree(&self, entry: (u32, Value), kept: u32, options: &ByPlayer<OptionList>) -> bool {
        entry.0 == kept
            && self.node(entry.1).options().is_some_and(|held| {
                held.left.eq(options.left.iter().copied()) && held.right.eq(options.right.iter().copied())
            })
    }

    /// For a game with Left's options and then Right's.
    #[inline]
    pub fn ladder_of(&self, [left, right]: [&[Value]; 2]) -> Ladder {
        Ladder::from_options(ByPlayer { left, right }.map(|side| side.iter().map(|&option| self.node(option).ladder())))
    }

    /// Interns a canonical form that is no closed form. Each side is sorted by id.
    pub fn intern_tree(&self, options: &ByPlayer<OptionList>, bounds: Bounds, chunk: &Chunk) -> Result<Value, Signal> {
        debug_assert!(options.both().iter().all(|side| !side.is_empty() && side.is_sorted_by(|a, b| a < b)));
        debug_assert!(bounds.floor < bounds.ceiling, "a tree is no number");
        let kept = tree_hash(options);
        let mut shard = self.tree_index.lock(spread(kept));
        if let Some(entry) = shard.find(spread(kept), |&entry| self.is_tree(entry, kept, options)) {
            return Ok(entry.1);
        }
        let value = self.write_tree(options, (bounds, self.ladder_of(options.both().map(|side| &side[..]))), chunk)?;
        shard.insert_unique(spread(kept), (kept, value), |entry| spread(entry.0));
        Ok(value)
    }

    pub fn intern_closed_form(&self, closed_form: &NumberUpStar, chunk: &Chunk) -> Result<Value, Signal> {
        debug_assert!(!closed_form.star.is_negative());
        let hash = hash_of(closed_form);
        let mut shard = self.closed_form_index.lock(hash);
        if let Some(&value) = shard.find(hash, |&held| self.node(held).closed_form() == Some(closed_form)) {
            return Ok(value);
        }
        let index = self.closed_forms.push(closed_form.clone()) as u32;
        let value = self.write(
            (Bounds::of_closed_form(closed_form), Ladder::of_closed_form(closed_form)),
            [CLOSED_FORM, index],
            [0].into_iter(),
            1,
            chunk,
        )?;
        shard.insert_unique(hash, value, |&held| self.node(held).closed_form().map_or(0, hash_of));
        Ok(value)
    }

    /// Records the options of a closed form.
    pub fn attach_options(
        &self,
        closed_form: Value,
        options: &ByPlayer<OptionList>,
        chunk: &Chunk,
    ) -> Result<ByPlayer<CanonicalOptions<'_>>, Signal> {
        let node = self.node(closed_form);
        node.tail[0].store(self.write_tree(options, (node.bounds(), node.ladder()), chunk)?.0, Release);
        Ok(node.options().expect("they were just attached"))
    }

    fn write_tree(
        &self,
        options: &ByPlayer<OptionList>,
        measures: (Bounds, Ladder),
        chunk: &Chunk,
    ) -> Result<Value, Signal> {
        let (left, right) = (options.left.len(), options.right.len());
        if left.max(right) > MAX_OPTIONS {
            return Err(Stop::TooManyOptions.into());
        }
        let ids = options.left.iter().chain(&options.right).map(|option| option.0);
        self.write(measures, [left as u32, right as u32], ids, left + right, chunk)
    }

    fn write(
        &self,
        (bounds, ladder): (Bounds, Ladder),
        counts: [u32; 2],
        tail: impl Iterator<Item = u32>,
        tail_words: usize,
        chunk: &Chunk,
    ) -> Result<Value, Signal> {
        debug_assert!(bounds.are_in_order());
        let words = (OPTIONS + tail_words).next_multiple_of(2);
        if chunk.next.get() + words > chunk.end.get() {
            self.take_chunk(words.max(CHUNK_WORDS), chunk)?;
        }
        let start = chunk.next.replace(chunk.next.get() + words);
        debug_assert!(start % SEGMENT_WORDS + words <= SEGMENT_WORDS, "a node lies within one segment");
        let segment = self.segments[start / SEGMENT_WORDS].get_or_init(|| bytemuck::zeroed_slice_box(SEGMENT_WORDS));
        let head = [bounds.floor as u32, bounds.ceiling as u32, 0, counts[0], counts[1]];
        for (slot, word) in segment[start % SEGMENT_WORDS..].iter().zip(head.into_iter().chain(ladder.0).chain(tail)) {
            slot.store(word, Relaxed);
        }
        Ok(Value((start / 2) as u32))
    }

    #[cold]
    fn take_chunk(&self, words: usize, chunk: &Chunk) -> Result<(), Signal> {
        // A chunk never straddles two segments.
        let start = |taken: usize| {
            if taken % SEGMENT_WORDS + words > SEGMENT_WORDS { taken.next_multiple_of(SEGMENT_WORDS) } else { taken }
        };
        let end = |taken| Some(start(taken) + words).filter(|&end| end <= SEGMENTS * SEGMENT_WORDS);
        let taken = self.words_taken.fetch_update(Relaxed, Relaxed, end).map_err(|_| Stop::MemoryLimit)?;
        chunk.next.set(start(taken));
        chunk.end.set(start(taken) + words);
        Ok(())
    }
}
