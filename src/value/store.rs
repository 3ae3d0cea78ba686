//! The store of canonical forms: nodes in an arena that all threads share. Reads take no lock.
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
//! 5. A node never moves. Once it has been [reclaimed](super::reclaim), its id may come to name another value.
//!
//! A thread looks a value up and writes it under the lock of one shard of the index, so two threads cannot both add it.

use super::arena::{Arena, Chunk, FREED, SEGMENT_WORDS};
use super::bounds::Bounds;
use super::head::Head;
use super::ladder::{Ladder, LadderWords};
use super::origin::Origin;
use super::{ByPlayer, NumberUpStar};
use crate::base::budget::MAX_OPTIONS;
use crate::base::signal::{Signal, Stop};
use crate::base::table::{Shards, hash_of};
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

pub(crate) type OptionList = SmallVec<[Value; 12]>;

/// A canonical form. Equal games have equal ids. Ids depend on timing, so no output may depend on their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Value(u32);

impl Value {
    pub const ZERO: Value = Value(0);
    pub const STAR: Value = Value(node_words(1) as u32 / 2);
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

    #[inline]
    fn start(self) -> usize {
        2 * self.0 as usize
    }
}

/// Keeps a value and its followers in the store, for as long as it or a clone of it lasts.
#[derive(Clone, Default)]
pub(crate) struct Hold(Arc<()>);

impl Hold {
    /// Whether a clone of it is left.
    pub(super) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

// A node is a run of words that starts at twice its id, so it takes only a few cache lines.
const FLOOR: usize = 0;
const CEILING: usize = 1;
/// The id of the negative, or 0 while that is unknown.
const NEGATIVE: usize = 2;
/// For a closed form, `CLOSED_FORM`.
const LEFT_COUNT: usize = 3;
/// For a closed form, its index in `Store::closed_forms`.
const RIGHT_COUNT: usize = 4;
const ORIGIN: usize = 5;
const LADDER: usize = 6;
/// The options, Left's then Right's. For a closed form, 0 or the id of a spare node that lists them.
const OPTIONS: usize = LADDER + size_of::<LadderWords>() / size_of::<u32>();
const CLOSED_FORM: u32 = u32::MAX;

const fn node_words(tail_words: usize) -> usize {
    (OPTIONS + tail_words).next_multiple_of(2)
}

const _: () = assert!(OPTIONS + 2 * MAX_OPTIONS < SEGMENT_WORDS, "the largest node fits in a segment");

pub(super) struct Store {
    pub arena: Arena,
    closed_forms: boxcar::Vec<NumberUpStar>,
    closed_form_index: Shards<Value>,
    /// Each entry keeps 32 bits of its hash, so growing a shard reads no node.
    tree_index: Shards<(u32, Value)>,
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
    fixed: &'a [AtomicU32; OPTIONS],
    tail: &'a [AtomicU32],
}

impl<'a> ValueNode<'a> {
    #[inline]
    fn word(self, index: usize) -> u32 {
        self.fixed[index].load(Relaxed)
    }

    #[inline]
    pub fn bounds(self) -> Bounds {
        Bounds { floor: self.word(FLOOR) as i32, ceiling: self.word(CEILING) as i32 }
    }

    /// Atomic reads cannot be made a vector at a time, and with them the values of Snort take a fifth more instructions.
    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn ladder(self) -> Ladder {
        // SAFETY: the words are within the node, and atomics are laid out as integers. By invariants 4 and 5 they were
        // written before this thread had the id, and nothing writes to them again while any thread is at work on the store.
        Ladder::from_words(unsafe { self.fixed[LADDER..].as_ptr().cast::<LadderWords>().read() })
    }

    #[inline]
    pub fn origin(self) -> Origin {
        Origin(self.word(ORIGIN))
    }

    #[inline]
    pub fn head(self) -> Head {
        Head { bounds: self.bounds(), ladder: self.ladder(), origin: Some(self.origin()) }
    }

    #[inline]
    pub fn is_closed_form(self) -> bool {
        self.word(LEFT_COUNT) == CLOSED_FORM
    }

    fn tail_words(self) -> usize {
        if self.is_closed_form() { 1 } else { (self.word(LEFT_COUNT) + self.word(RIGHT_COUNT)) as usize }
    }

    #[inline]
    pub fn closed_form(self) -> Option<&'a NumberUpStar> {
        self.is_closed_form().then(|| &self.store.closed_forms[self.word(RIGHT_COUNT) as usize])
    }

    /// `None` for a closed form whose options nobody has listed yet.
    #[inline(always)]
    pub fn options(self) -> Option<ByPlayer<CanonicalOptions<'a>>> {
        let node = match self.is_closed_form().then(|| self.tail[0].load(Acquire)) {
            None => self,
            Some(0) => return None,
            Some(listing) => self.store.node(Value(listing)),
        };
        Some(node.tree_options())
    }

    /// For a node that is no closed form.
    #[inline(always)]
    pub fn tree_options(self) -> ByPlayer<CanonicalOptions<'a>> {
        let (left, rest) = self.tail.split_at(self.word(LEFT_COUNT) as usize);
        ByPlayer { left: CanonicalOptions(left), right: CanonicalOptions(&rest[..self.word(RIGHT_COUNT) as usize]) }
    }

    #[inline]
    pub fn negative(self) -> Option<Value> {
        Some(Value(self.fixed[NEGATIVE].load(Acquire))).filter(|&known| known != Value::ZERO)
    }

    pub fn set_negative(self, negative: Value) {
        self.fixed[NEGATIVE].store(negative.0, Release);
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
            arena: Arena::new(2 * Value::ID_LIMIT as u64),
            closed_forms: boxcar::Vec::new(),
            closed_form_index: Shards::default(),
            tree_index: Shards::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.closed_form_index.len() + self.tree_index.len()
    }

    #[inline(always)]
    pub fn node(&self, value: Value) -> ValueNode<'_> {
        let (fixed, tail) = self.arena.from(value.start()).split_first_chunk().expect("a node has a header");
        let node = ValueNode { store: self, fixed, tail };
        debug_assert!(node.word(LEFT_COUNT) != FREED, "a value that is kept must be held");
        node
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

    #[inline(never)]
    pub fn ladder_of(&self, options: ByPlayer<&[Value]>) -> Ladder {
        Ladder::from_options(
            options,
            #[inline(always)]
            |option| self.node(option).ladder(),
        )
    }

    /// Interns a canonical form that is no closed form. Each side is sorted by id. Only a new one needs its head.
    #[inline]
    pub fn intern_tree(
        &self,
        options: &ByPlayer<OptionList>,
        chunk: &Chunk,
        head: impl FnOnce() -> Head,
    ) -> Result<Value, Signal> {
        debug_assert!(options.both().iter().all(|side| !side.is_empty() && side.is_sorted_by(|a, b| a < b)));
        let kept = tree_hash(options);
        let mut shard = self.tree_index.lock(spread(kept));
        if let Some(entry) = shard.find(spread(kept), |&entry| self.is_tree(entry, kept, options)) {
            return Ok(entry.1);
        }
        let value = self.write_tree(options, head(), chunk)?;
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
            Head {
                bounds: Bounds::of_closed_form(closed_form),
                ladder: Ladder::of_closed_form(closed_form),
                origin: None,
            },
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
        node.tail[0].store(self.write_tree(options, node.head(), chunk)?.0, Release);
        Ok(node.options().expect("they were just attached"))
    }

    fn write_tree(&self, options: &ByPlayer<OptionList>, head: Head, chunk: &Chunk) -> Result<Value, Signal> {
        let (left, right) = (options.left.len(), options.right.len());
        if left.max(right) > MAX_OPTIONS {
            return Err(Stop::TooManyOptions.into());
        }
        let ids = options.left.iter().chain(&options.right).map(|option| option.0);
        self.write(head, [left as u32, right as u32], ids, left + right, chunk)
    }

    fn write(
        &self,
        Head { bounds, ladder, origin }: Head,
        counts: [u32; 2],
        tail: impl Iterator<Item = u32>,
        tail_words: usize,
        chunk: &Chunk,
    ) -> Result<Value, Signal> {
        debug_assert!(bounds.are_in_order());
        let start = self.arena.take(node_words(tail_words), chunk)?;
        let value = Value((start / 2) as u32);
        let origin = origin.unwrap_or(Origin::of_itself(value.0));
        let (first, rest) = self.arena.from(start).split_at(LADDER);
        let fill = |slot: &AtomicU32, word: u32| slot.store(word, Relaxed);
        let words = [bounds.floor as u32, bounds.ceiling as u32, 0, counts[0], counts[1], origin.0];
        first.iter().zip(words).for_each(|(slot, word)| fill(slot, word));
        rest.iter().zip(ladder.words()).for_each(|(slot, word)| fill(slot, word));
        rest[OPTIONS - LADDER..].iter().zip(tail).for_each(|(slot, word)| fill(slot, word));
        Ok(value)
    }

    /// Frees every tree that is neither one of `roots` nor reached from one.
    /// Nothing else may use the store meanwhile, and every [`Chunk`] must be given up afterwards.
    pub fn sweep(&self, mut roots: Vec<Value>) {
        self.closed_form_index.each(|shard| roots.extend(shard.iter()));
        let (mut waiting, mut live) = (roots, self.arena.blank_marks());
        while let Some(value) = waiting.pop() {
            if live.has(value.start()) {
                continue;
            }
            let node = self.node(value);
            let links = &node.tail[..node.tail_words()];
            live.add(value.start()..value.start() + node_words(links.len()));
            let links = links.iter().map(|word| Value(word.load(Relaxed))).chain(node.negative());
            let links = links.chain([Value(node.origin().id())]);
            waiting.extend(links.filter(|link| !live.has(link.start())));
        }
        self.tree_index.each(|shard| {
            shard.retain(|entry| live.has(entry.1.start()));
            shard.shrink_to_fit(|entry| spread(entry.0));
        });
        self.arena.free_all_but(&live);
    }
}
