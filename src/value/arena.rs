//! The words in which the store writes its nodes, and the record of which are free.
//!
//! The words lie in segments, which never move. The first few are short, so that a small store takes little memory.
//! Each thread fills a chunk of its own, and a chunk lies within one segment.
//! Every run that is given out starts at an even place and has an even length.

use crate::base::gauge::give_back_pages;
use crate::base::signal::{Signal, Stop};
use parking_lot::Mutex;
use std::cell::Cell;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

pub(super) const SEGMENT_WORDS: usize = 1 << 21;
const SHORT_SEGMENTS: usize = 6;
const CHUNK_WORDS: usize = 1 << 12;
/// A debug build writes this in each word that it frees, so that a stale id is noticed.
pub(super) const FREED: u32 = u32::MAX - 1;
/// One mark stands for two words.
const WORDS_PER_BLOCK: usize = 2 * u64::BITS as usize;

/// The words of the segment that starts at or before a place. Those between a short segment and the next are never used.
fn segment_around(place: usize) -> Range<usize> {
    let number = place / SEGMENT_WORDS;
    let start = number * SEGMENT_WORDS;
    start..start + (SEGMENT_WORDS >> SHORT_SEGMENTS.saturating_sub(number))
}

pub(super) struct Arena {
    segments: Box<[OnceLock<Box<[AtomicU32]>>]>,
    room: Mutex<Room>,
    growth: AtomicUsize,
    given_back: AtomicUsize,
}

#[derive(Default)]
struct Room {
    /// No word from here on has been used.
    end: usize,
    /// The free runs before that, with the first at the back. Each lies within one segment.
    gaps: Vec<Range<usize>>,
}

/// The run that one thread fills without asking.
#[derive(Default)]
pub(super) struct Chunk {
    next: Cell<usize>,
    end: Cell<usize>,
}

impl Chunk {
    pub fn give_up(&self) {
        self.end.set(self.next.get());
    }
}

/// A set of words, which holds the two of each pair or neither.
pub(super) struct Marks(Vec<u64>);

impl Marks {
    #[inline]
    pub fn has(&self, word: usize) -> bool {
        self.0[word / WORDS_PER_BLOCK] >> (word % WORDS_PER_BLOCK / 2) & 1 == 1
    }

    pub fn add(&mut self, words: Range<usize>) {
        for word in words.step_by(2) {
            self.0[word / WORDS_PER_BLOCK] |= 1 << (word % WORDS_PER_BLOCK / 2);
        }
    }

    /// The longest runs among `words` that are not in the set.
    fn gaps(&self, words: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let (end, mut pairs) = (words.end, words.step_by(2));
        std::iter::from_fn(move || {
            let start = pairs.find(|&word| !self.has(word))?;
            Some(start..pairs.find(|&word| self.has(word)).unwrap_or(end))
        })
    }
}

impl Arena {
    /// It has room for so many words, or else for as many as the address space can hold.
    pub fn new(most_words: u64) -> Arena {
        let words = most_words.min((usize::MAX / size_of::<u32>()) as u64);
        let segments = (0..words / SEGMENT_WORDS as u64).map(|_| OnceLock::new()).collect();
        Arena { segments, room: Mutex::default(), growth: 0.into(), given_back: 0.into() }
    }

    /// The words from one that has been taken to the end of its segment.
    #[inline]
    pub fn from(&self, start: usize) -> &[AtomicU32] {
        let segment = self.segments[start / SEGMENT_WORDS].get().expect("the word has been taken");
        &segment[start % SEGMENT_WORDS..]
    }

    /// The bytes that have been taken since [`Self::restart_growth`].
    #[inline]
    pub fn growth(&self) -> usize {
        self.growth.load(Relaxed)
    }

    pub fn restart_growth(&self) {
        self.growth.store(0, Relaxed);
    }

    /// At least so many of its bytes are allocated, but have gone back to the system.
    pub fn given_back(&self) -> usize {
        self.given_back.load(Relaxed)
    }

    /// Where a run of so many words starts, which is now the caller's.
    #[inline]
    pub fn take(&self, words: usize, chunk: &Chunk) -> Result<usize, Signal> {
        if chunk.next.get() + words > chunk.end.get() {
            self.take_chunk(words, chunk)?;
        }
        Ok(chunk.next.replace(chunk.next.get() + words))
    }

    #[cold]
    fn take_chunk(&self, least_words: usize, chunk: &Chunk) -> Result<(), Signal> {
        let (words, mut room) = (least_words.max(CHUNK_WORDS), self.room.lock());
        // A small gap that is passed over stays empty until the next sweep.
        while room.gaps.pop_if(|gap| gap.len() < least_words.min(CHUNK_WORDS)).is_some() {}
        let run = match room.gaps.iter_mut().rfind(|gap| gap.len() >= least_words) {
            Some(gap) => {
                let run = gap.start..gap.end.min(gap.start + words);
                gap.start = run.end;
                run
            }
            None => {
                let mut start = room.end;
                while start + words > segment_around(start).end {
                    start = segment_around(start).start + SEGMENT_WORDS;
                }
                let segment = self.segments.get(start / SEGMENT_WORDS).ok_or(Stop::MemoryLimit)?;
                segment.get_or_init(|| bytemuck::zeroed_slice_box(segment_around(start).len()));
                room.end = start + words;
                start..room.end
            }
        };
        let bytes = run.len() * size_of::<u32>();
        self.growth.store(self.growth().saturating_add(bytes), Relaxed);
        self.given_back.store(self.given_back().saturating_sub(bytes), Relaxed);
        chunk.next.set(run.start);
        chunk.end.set(run.end);
        Ok(())
    }

    pub fn blank_marks(&self) -> Marks {
        Marks(vec![0; self.room.lock().end.div_ceil(WORDS_PER_BLOCK)])
    }

    /// The rest of every chunk is freed too.
    pub fn free_all_but(&self, live: &Marks) {
        let Room { end, gaps } = &mut *self.room.lock();
        let starts =
            (0..*end).step_by(SEGMENT_WORDS).filter(|start| self.segments[start / SEGMENT_WORDS].get().is_some());
        *gaps = starts.flat_map(|start| live.gaps(start..segment_around(start).end.min(*end))).collect();
        gaps.reverse();
        let mut given_back = 0;
        for gap in gaps {
            let words = &self.from(gap.start)[..gap.len()];
            if cfg!(debug_assertions) {
                words.iter().for_each(|word| word.store(FREED, Relaxed));
            }
            given_back += give_back_pages(words);
        }
        self.given_back.store(given_back, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_that_are_kept_are_never_given_out_again_and_the_others_are() {
        let (arena, mut random) = (Arena::new(9 * SEGMENT_WORDS as u64), fastrand::Rng::with_seed(1));
        let (chunks, mut kept) = ([Chunk::default(), Chunk::default()], Vec::<(Range<usize>, u32)>::new());
        let words_of = |run: &Range<usize>| &arena.from(run.start)[..run.len()];
        // All the rounds together take several times what the arena holds.
        for _ in 0..40 {
            for _ in 0..5000 {
                let words = 2 * if random.u32(..500) == 0 { random.usize(1..60_000) } else { random.usize(1..40) };
                let start = arena.take(words, &chunks[random.usize(..2)]).unwrap();
                let (run, content) = (start..start + words, random.u32(1..FREED));
                words_of(&run).iter().for_each(|word| word.store(content, Relaxed));
                kept.push((run, content));
            }
            for (run, content) in &kept {
                assert!(words_of(run).iter().all(|word| word.load(Relaxed) == *content));
            }
            kept.retain(|_| random.u32(..100) == 0);
            let mut live = arena.blank_marks();
            kept.iter().for_each(|(run, _)| live.add(run.clone()));
            arena.free_all_but(&live);
            chunks.iter().for_each(Chunk::give_up);
        }
    }
}
