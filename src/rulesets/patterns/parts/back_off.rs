//! How often a region is searched for dead cells. That never pays in Clobber, and nearly always does in Konane.
//!
//! Each search costs a point, and one that finds something earns several. Without points, regions are let through, and
//! the pauses between searches grow. No answer depends on it.

use std::cell::Cell;

const REWARD: u32 = 8;
const MOST_POINTS: u32 = 256;
const LONGEST_PAUSE: u32 = 1024;

pub(crate) struct BackOff {
    points: Cell<u32>,
    /// How many regions are still to be let through, and how many were the last time.
    waiting: Cell<u32>,
    pause: Cell<u32>,
}

impl Default for BackOff {
    fn default() -> Self {
        BackOff { points: Cell::new(2 * REWARD), waiting: Cell::new(0), pause: Cell::new(0) }
    }
}

impl BackOff {
    /// Whether the next region goes without a search. If not, it says the same until it has a [note](Self::note).
    #[inline(always)]
    pub fn lets_through(&self) -> bool {
        self.waiting.replace(self.waiting.get().saturating_sub(1)) > 0
    }

    #[inline]
    pub fn note(&self, has_paid: bool) {
        if has_paid {
            self.points.update(|points| (points + REWARD).min(MOST_POINTS));
            self.pause.update(|pause| pause / 2);
        } else if self.points.replace(self.points.get().saturating_sub(1)) == 0 {
            self.pause.update(|pause| (pause + pause / 4 + 1).min(LONGEST_PAUSE));
            self.waiting.set(self.pause.get());
        }
    }
}
