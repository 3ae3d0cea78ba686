//! A cache with exact keys of a few words, which threads read without a lock.
//!
//! A key's hash picks a *bucket* of two cache lines, in which entries of any length lie end to end. When a bucket is
//! full, the entries that cost the least work make room. So a table that may not grow keeps what was dear to find.
//!
//! The high half of a bucket's first word is a sequence lock. It is odd while a thread writes, and a reader that sees it
//! change discards what it has read. The low half is a *filter*, in which each entry sets one bit by its hash. So most
//! misses read no entry.
//!
//! The table grows by linear hashing: each step adds an eighth, and moves only the entries that belong there. A thread
//! that has not yet seen a step may look in the wrong bucket, which only costs it a miss.

use super::prefetch;
use parking_lot::Mutex;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize, fence};

const BUCKET_WORDS: usize = 16;
const BUCKET_BYTES: usize = size_of::<Bucket>();
/// A bucket must hold its lock, and the header of an entry with its key.
const MOST_KEY_WORDS: usize = BUCKET_WORDS - 2;
/// Work is kept as its logarithm, so this is a factor of 64.
const FAR_DEARER: u64 = 6;
const FIRST_BUCKETS: usize = 8;
/// Up to so many buckets, a table grows at the first signs of crowding. A larger one drops more of its cheapest entries
/// first, since those are found again in about the time that a third more memory would cost.
const SMALL_TABLE: usize = 1 << 16;
/// Enough for every index that half of a hash can give.
const SEGMENTS: usize = 8 * 27;

/// The lowest bit of the sequence lock.
const WRITING: u64 = 1 << 32;

#[derive(Default)]
#[repr(align(128))]
struct Bucket([AtomicU64; BUCKET_WORDS]);
const _: () = assert!(BUCKET_BYTES == 128, "a bucket is two cache lines");

/// Some words, and a tag that says how to read them. Two keys are the same only if all of that is.
#[derive(Clone, Default)]
pub(crate) struct Key {
    words: [u64; MOST_KEY_WORDS],
    length: usize,
    tag: u8,
    hash: u64,
}

impl Key {
    pub const MOST_WORDS: usize = MOST_KEY_WORDS;

    #[inline]
    pub fn of_word(word: u64) -> Key {
        let mut key = Key::default();
        key.push(word);
        key
    }

    /// Starts again with no words.
    #[inline]
    pub fn reset(&mut self, tag: u8) {
        (self.length, self.tag, self.hash) = (0, tag, u64::from(tag));
    }

    /// Adds a word, unless the key is full. Then it no longer [fits](Self::fits).
    #[inline]
    pub fn push(&mut self, word: u64) {
        if let Some(place) = self.words.get_mut(self.length) {
            *place = word;
        }
        self.length += 1;
        self.hash = mixed(self.hash, word);
    }

    #[inline]
    pub fn fits(&self) -> bool {
        self.length <= MOST_KEY_WORDS
    }

    #[inline]
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

#[inline]
fn mixed(hash: u64, word: u64) -> u64 {
    let product = u128::from(word ^ 0x243F_6A88_85A3_08D3) * u128::from(hash ^ 0x9E37_79B9_7F4A_7C15);
    let folded = product as u64 ^ (product >> 64) as u64;
    (folded ^ folded >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93).rotate_left(32)
}

/// The bit that an entry with this hash sets in its bucket's filter.
#[inline]
fn filter_bit(hash: u64) -> u64 {
    1 << ((hash >> 32) % 32)
}

/// The first word of an entry. From the lowest bit: the words in the entry, the tag, the work and the data.
/// The word 0 ends the entries of a bucket.
#[derive(Clone, Copy)]
struct Header(u64);

impl Header {
    const TAG: u32 = 4;
    const WORK: u32 = Header::TAG + u8::BITS;
    const DATA: u32 = Header::WORK + 5;

    #[inline]
    fn new(key: &Key, work: u64, data: u64) -> Header {
        debug_assert!(key.fits() && data >> Buckets::DATA_BITS == 0);
        Header(
            (key.length as u64 + 1)
                | u64::from(key.tag) << Header::TAG
                | work.min(31) << Header::WORK
                | data << Header::DATA,
        )
    }

    #[inline]
    fn words(self) -> usize {
        self.0 as usize % (1 << Header::TAG)
    }

    #[inline]
    fn tag(self) -> u8 {
        (self.0 >> Header::TAG) as u8
    }

    #[inline]
    fn has_shape_of(self, other: Header) -> bool {
        (self.0 ^ other.0).is_multiple_of(1 << Header::WORK)
    }

    #[inline]
    fn work(self) -> u64 {
        (self.0 % (1 << Header::DATA)) >> Header::WORK
    }

    #[inline]
    fn data(self) -> u64 {
        self.0 >> Header::DATA
    }
}

/// The place and the header of the entry for a key, or else the first free place.
#[inline(always)]
fn find(Bucket(bucket): &Bucket, key: &Key) -> Result<(usize, Header), usize> {
    let (wanted, mut place) = (Header::new(key, 0, 0), 1);
    while let Some(header) = bucket.get(place).map(|word| Header(word.load(Relaxed))).filter(|it| it.words() > 0) {
        let is_same = |held: &[AtomicU64]| held.iter().zip(&key.words).all(|(held, &word)| held.load(Relaxed) == word);
        if header.has_shape_of(wanted) && bucket.get(place + 1..place + header.words()).is_some_and(is_same) {
            return Ok((place, header));
        }
        place += header.words();
    }
    Err(place)
}

/// The data for a key, unless the first word of the bucket has changed from what it was.
#[inline(never)]
fn read(bucket: &Bucket, first: u64, key: &Key) -> Option<u64> {
    let (_, header) = find(bucket, key).ok()?;
    fence(Acquire);
    (bucket.0[0].load(Relaxed) == first).then_some(header.data())
}

/// A bucket that this thread is writing to.
struct Locked<'b> {
    bucket: &'b Bucket,
    version: u64,
    filter: u64,
}

impl<'b> Locked<'b> {
    #[inline]
    fn new(bucket: &'b Bucket) -> Self {
        loop {
            let first = bucket.0[0].load(Relaxed) & !WRITING;
            if bucket.0[0].compare_exchange_weak(first, first | WRITING, Acquire, Relaxed).is_ok() {
                fence(Release);
                return Locked { bucket, version: first - first % WRITING, filter: first % WRITING };
            }
            // A write is brief, so its thread has probably lost its core.
            std::thread::yield_now();
        }
    }

    /// Each entry, as its place and its header.
    fn entries(&self) -> impl Iterator<Item = (usize, Header)> + use<'b> {
        let (bucket, mut next) = (&self.bucket.0, 1);
        std::iter::from_fn(move || {
            let (place, header) = (next, Header(bucket.get(next)?.load(Relaxed)));
            next += header.words();
            (header.words() > 0).then_some((place, header))
        })
    }

    /// Writes an entry at the first free place, and gives the next.
    #[inline]
    fn append(&mut self, place: usize, header: Header, hash: u64, key: impl Iterator<Item = u64>) -> usize {
        let (words, end) = (&self.bucket.0, place + header.words());
        words[place].store(header.0, Relaxed);
        words[place + 1..end].iter().zip(key).for_each(|(slot, word)| slot.store(word, Relaxed));
        words.get(end).inspect(|end| end.store(0, Relaxed));
        self.filter |= filter_bit(hash);
        end
    }

    fn key_at(&self, place: usize, header: Header) -> impl Iterator<Item = u64> + use<'b> {
        self.bucket.0[place + 1..place + header.words()].iter().map(|word| word.load(Relaxed))
    }

    /// Closes up the entries whose places, headers and hashes pass a test, and gives the first free place.
    fn retain(&mut self, mut keeps: impl FnMut(&Self, usize, Header, u64) -> bool) -> usize {
        let (words, mut free, mut filter) = (&self.bucket.0, 1, 0);
        for (place, header) in self.entries() {
            let hash = self.key_at(place, header).fold(header.tag().into(), mixed);
            if keeps(self, place, header, hash) {
                let moved = words[free..].iter().zip(&words[place..place + header.words()]);
                moved.for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
                free += header.words();
                filter |= filter_bit(hash);
            }
        }
        words.get(free).inspect(|end| end.store(0, Relaxed));
        self.filter = filter;
        free
    }

    /// Drops the cheapest entry for a newcomer that took this work, and gives the first free place.
    ///
    /// If even that entry was far dearer, it stays, and the newcomer is turned away. All the entries then age, or else
    /// those of an old question would hold their places for ever.
    fn evict(&mut self, work: u64) -> Option<usize> {
        let (victim, header) = self.entries().min_by_key(|(_, header)| header.work()).expect("the bucket is full");
        if header.work() > work + FAR_DEARER {
            self.entries().for_each(|(place, it)| self.bucket.0[place].store(it.0 - (1 << Header::WORK), Relaxed));
            return None;
        }
        Some(self.retain(|_, place, _, _| place != victim))
    }
}

impl Drop for Locked<'_> {
    #[inline]
    fn drop(&mut self) {
        self.bucket.0[0].store(self.version.wrapping_add(2 * WRITING) | self.filter, Release);
    }
}

/// The buckets that one step of growth added.
type Segment = Box<[Bucket]>;

fn new_segment(buckets: usize) -> Option<Segment> {
    let mut segment = Vec::new();
    segment.try_reserve_exact(buckets).ok()?;
    segment.resize_with(buckets, Bucket::default);
    Some(segment.into())
}

/// The number of the segment that holds a bucket, and the logarithm of that segment's size.
#[inline]
fn segment_of(index: usize) -> (usize, u32) {
    let size_log = (index | 64).ilog2() - 3;
    (8 * (size_log as usize - 3) + (index >> size_log), size_log)
}

/// The bucket for a hash in a table of so many.
#[inline]
fn index_of(hash: u64, count: usize) -> usize {
    let half = 1 << count.ilog2();
    let index = hash as usize & (2 * half - 1);
    if index < count { index } else { index - half }
}

/// Apart from the rest, since threads that write to one cache line slow down all who read it.
#[derive(Default)]
#[repr(align(64))]
struct Growth {
    /// How many entries have been dropped since the last step.
    evictions: AtomicUsize,
    lock: Mutex<()>,
}

pub(crate) struct Buckets {
    segments: Box<[OnceLock<Segment>; SEGMENTS]>,
    count: AtomicUsize,
    growth: Growth,
}

impl Default for Buckets {
    fn default() -> Self {
        let segments = Box::new([const { OnceLock::new() }; SEGMENTS]);
        segments[0].get_or_init(|| new_segment(FIRST_BUCKETS).expect("a kilobyte can be had"));
        Buckets { segments, count: FIRST_BUCKETS.into(), growth: Growth::default() }
    }
}

impl Buckets {
    /// The size of the data that an entry holds.
    pub const DATA_BITS: u32 = u64::BITS - Header::DATA;

    #[inline(always)]
    fn at(&self, index: usize) -> &Bucket {
        let (number, size_log) = segment_of(index);
        &self.segments[number].get().expect("the table has grown that far")[index % (1 << size_log)]
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        self.at(index_of(hash, self.count.load(Acquire)))
    }

    /// Starts to fetch what a look-up of this key will need.
    #[inline(always)]
    pub fn prefetch(&self, key: &Key) {
        let address = self.bucket(key.hash).0.as_ptr().addr();
        prefetch(address);
        prefetch(address + BUCKET_BYTES / 2);
    }

    /// The data for a key, unless it has been forgotten or is being written.
    #[inline(always)]
    pub fn get(&self, key: &Key) -> Option<u64> {
        self.get_by_hash(key.hash, || key)
    }

    /// The same for a key that is written out only if the table may hold it.
    #[inline(always)]
    pub fn get_by_hash<'k>(&self, hash: u64, key: impl FnOnce() -> &'k Key) -> Option<u64> {
        let bucket = self.bucket(hash);
        let first = bucket.0[0].load(Acquire);
        if first & (filter_bit(hash) | WRITING) == filter_bit(hash) { read(bucket, first, key()) } else { None }
    }

    /// Sets the data for a key from what it was. It took so many positions to find.
    /// It says whether the table is crowded, and would gain by [growing](Self::grow).
    #[inline]
    pub fn update(&self, key: &Key, positions: u64, change: impl FnOnce(Option<u64>) -> u64) -> bool {
        let (mut locked, work) = (Locked::new(self.bucket(key.hash)), u64::from(positions.max(1).ilog2()));
        let mut free = match find(locked.bucket, key) {
            Ok((place, old)) => {
                let header = Header::new(key, work.max(old.work()), change(Some(old.data())));
                locked.bucket.0[place].store(header.0, Relaxed);
                return false;
            }
            Err(free) => free,
        };
        let header = Header::new(key, work, change(None));
        let is_full = free + header.words() > BUCKET_WORDS;
        while free + header.words() > BUCKET_WORDS {
            let Some(freed) = locked.evict(work) else { return self.note_eviction(key) };
            free = freed;
        }
        locked.append(free, header, key.hash, key.words.iter().copied());
        drop(locked);
        is_full && self.note_eviction(key)
    }

    /// A large table counts only a sample of its evictions, so that threads seldom write to the count.
    fn note_eviction(&self, key: &Key) -> bool {
        let count = self.count.load(Relaxed);
        let weight = (count / 4096).next_power_of_two();
        if !((key.hash >> 40) as usize).is_multiple_of(weight) {
            return false;
        }
        let tolerated = if count < SMALL_TABLE { count / 16 } else { count / 2 };
        self.growth.evictions.fetch_add(weight, Relaxed) >= tolerated
    }

    /// Takes one step of growth, if `allows` agrees to the buckets that the table would have and the bytes that it would add.
    #[cold]
    pub fn grow(&self, allows: impl FnOnce(usize, usize) -> bool) {
        let Some(_growing) = self.growth.lock.try_lock() else { return };
        scopeguard::defer! { self.growth.evictions.store(0, Relaxed) }
        let count = self.count.load(Relaxed);
        let (number, size_log) = segment_of(count);
        let added = 1 << size_log;
        if number >= SEGMENTS || !allows(count + added, added * BUCKET_BYTES) {
            return;
        }
        let Some(segment) = new_segment(added) else { return };
        self.segments[number].get_or_init(|| segment);
        for new in count..count + added {
            self.split(new - (1 << count.ilog2()), new);
            if (new + 1).is_multiple_of(added.min(256)) {
                self.count.store(new + 1, Release);
            }
        }
    }

    /// Moves to a new bucket the entries of an old one that now belong there.
    fn split(&self, old: usize, new: usize) {
        let (mut to, mut free) = (Locked { bucket: self.at(new), version: 0, filter: 0 }, 1);
        Locked::new(self.at(old)).retain(|from, place, header, hash| {
            let index = index_of(hash, new + 1);
            if index == new {
                free = to.append(free, header, hash, from.key_at(place, header));
            }
            index == old
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keys of every length, many of which differ only in their tags or their last words.
    fn key(number: u64) -> Key {
        let mut key = Key::default();
        key.reset((number % 3) as u8);
        let length = if number % 64 < 3 { 1 + number / 64 % MOST_KEY_WORDS as u64 } else { 1 + number / 3 % 2 };
        (1..length).for_each(|_| key.push(0));
        key.push(number / 3);
        key
    }

    #[test]
    fn a_growing_table_keeps_nearly_all_and_a_full_one_keeps_what_was_dear() {
        for (may_grow, most_lost) in [(true, 30_000), (false, 100_000)] {
            let table = Buckets::default();
            let is_dear = |number: u64| number % 128 == 64 + 5;
            for number in 0..100_000 {
                if table.update(&key(number), if is_dear(number) { 1 << 20 } else { 1 }, |_| number) {
                    table.grow(|buckets, _| may_grow || buckets <= 2048);
                }
            }
            let found = Vec::from_iter(
                (0..100_000)
                    .filter(|&number| table.get(&key(number)).inspect(|&data| assert_eq!(data, number)).is_some()),
            );
            assert!(100_000 - found.len() < most_lost, "{} were kept", found.len());
            assert!(found.iter().filter(|&&number| is_dear(number)).count() > 650);
            assert!(may_grow || table.count.load(Relaxed) == 2048);
        }
    }

    #[test]
    fn threads_never_read_the_data_of_another_key() {
        let table = Buckets::default();
        std::thread::scope(|scope| {
            for seed in 0..4 {
                let (table, mut random) = (&table, fastrand::Rng::with_seed(seed));
                scope.spawn(move || {
                    for _ in 0..100_000 {
                        let number = random.u64(..3000);
                        assert!(table.get(&key(number)).is_none_or(|data| data == number));
                        if table.update(&key(number), random.u64(..100), |_| number) {
                            table.grow(|buckets, _| buckets <= 200);
                        }
                    }
                });
            }
        });
    }
}
