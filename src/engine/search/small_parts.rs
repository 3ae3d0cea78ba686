//! Which parts a search replaces by their values, rather than play them out.
//!
//! Evaluating small parts pays, since the same ones turn up in countless sums. Where it stops paying depends on the
//! ruleset and on the question, so the limit is found as the search goes. It rises while evaluating small parts takes a
//! slight share of the steps, and falls when that takes a large one. No answer depends on it.

use crate::base::error::Result;
use crate::engine::Engine;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The limit on the size of small parts, with one thread's count of the steps by which it is judged.
pub(super) struct SmallParts<'a> {
    engine: &'a Engine,
    /// All threads share it, and it lasts from one question to the next.
    limit: &'a AtomicUsize,
    /// The running search lets the limit rise no higher than this.
    ceiling: usize,
    /// When the running slice began, by the budget's count.
    start: u64,
    /// The steps in the earlier slices of all searches.
    earlier: u64,
    /// The steps that the searches had taken at the last review.
    reviewed: u64,
    /// The steps that small parts have taken since then.
    evaluating: u64,
    /// The steps that they had taken before then.
    evaluated: u64,
}

impl<'a> SmallParts<'a> {
    pub fn new(engine: &'a Engine, limit: &'a AtomicUsize) -> Self {
        SmallParts { engine, limit, ceiling: 0, start: 0, earlier: 0, reviewed: 0, evaluating: 0, evaluated: 0 }
    }

    pub fn begin_slice(&mut self, ceiling: usize) {
        (self.start, self.ceiling) = (self.engine.budget().steps(), ceiling);
    }

    pub fn end_slice(&mut self) {
        self.earlier = self.steps_in_searches();
    }

    #[inline]
    fn steps_in_searches(&self) -> u64 {
        self.earlier + (self.engine.budget().steps() - self.start)
    }

    #[inline]
    pub fn is_small(&self, size: usize) -> bool {
        size <= self.limit.load(Relaxed)
    }

    /// Evaluates a part of this size. A size is only a hint, so no one part may hold up the search for long.
    #[inline(never)]
    pub fn try_evaluating<T>(&mut self, size: usize, evaluate: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
        let (budget, params) = (self.engine.budget(), &self.engine.params);
        let start = budget.steps();
        let value = budget.run_slice(params.least_review_window + self.steps_in_searches() / 4, evaluate);
        self.evaluating += budget.steps() - start;
        if let Ok(None) = value {
            self.limit.fetch_min(size.saturating_sub(1), Relaxed);
        }
        value
    }

    #[inline]
    pub fn review_if_due(&mut self) {
        let (steps, params) = (self.steps_in_searches(), &self.engine.params);
        let window = (steps / 8).max(params.least_review_window).min(params.most_review_window);
        if steps >= self.reviewed + window {
            self.review(steps);
        }
    }

    #[cold]
    fn review(&mut self, steps: u64) {
        let (params, limit) = (&self.engine.params, self.limit.load(Relaxed));
        let window = steps - std::mem::replace(&mut self.reviewed, steps);
        self.evaluated += self.evaluating;
        // One part can cost as much as many windows. That must be paid off, or each quiet window would risk another.
        let is_in_debt = self.evaluated > steps / params.small_share_in_all;
        let new_limit = match window.checked_div(std::mem::take(&mut self.evaluating)) {
            Some(one_in) if one_in < params.small_share_to_fall => limit.saturating_sub(1),
            Some(one_in) if one_in < params.small_share_to_rise => limit,
            _ if is_in_debt => limit,
            _ => limit + 1 + limit / 16,
        };
        if !self.engine.is_helper() {
            self.limit.store(new_limit.min(self.ceiling), Relaxed);
        }
    }
}
