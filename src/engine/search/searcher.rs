//! What all the methods on one thread have in common: the rules, the tables, and the values and estimates of parts.

use super::options::Options;
use super::small_parts::SmallParts;
use super::teamwork::Teamwork;
use crate::base::error::Result;
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::base::table::Lossy;
use crate::engine::evaluation::Evaluator;
use crate::engine::history::History;
use crate::engine::oracle::LowerBounds;
use crate::engine::{Change, Engine, Estimate, Oracle, Part, PositionTable, Record, Rules, SearchMemory};
use crate::value::{ByPlayer, FixedPoint, PackedValue};

pub(in crate::engine) struct Searcher<'a, P: Part> {
    pub engine: &'a Engine,
    pub rules: &'a dyn Rules<P>,
    /// It is a method in its own right, and also finds the values of small parts for every search.
    pub evaluator: Evaluator<'a, P>,
    pub(super) table: &'a dyn PositionTable<P>,
    pub(super) memory: &'a SearchMemory<P>,
    small: SmallParts<'a>,
    estimates: Lossy<P, Estimate>,
    lower_bounds: LowerBounds<P>,
    /// How many moves deep the running search is.
    plies: usize,
    /// For each depth, about how many positions the search of a sum there takes.
    usual_work: Vec<f32>,
    pub(super) history: History,
    pub(super) teamwork: Teamwork<FixedPoint>,
    /// Lists that searches have finished with, so that a position needs no allocation.
    pub(super) spare_options: Vec<Box<Options<P>>>,
}

impl<P: Part> Drop for Searcher<'_, P> {
    fn drop(&mut self) {
        self.memory.histories.lock().push(std::mem::take(&mut self.history));
    }
}

impl<'a, P: Part> Searcher<'a, P> {
    pub fn new(engine: &'a Engine, rules: &'a dyn Rules<P>) -> Self {
        let (params, memory) = (&engine.params, rules.search_memory());
        Searcher {
            engine,
            rules,
            evaluator: Evaluator::new(engine, rules),
            table: rules.table(),
            memory,
            small: SmallParts::new(engine, memory.small_size(params)),
            estimates: Lossy::new(params.recent_parts.min(params.cache_limit)),
            lower_bounds: ByPlayer::new(|_| Lossy::new(params.recent_lower_bounds.min(params.cache_limit))),
            plies: 0,
            usual_work: Vec::new(),
            history: memory.histories.lock().pop().unwrap_or_default(),
            teamwork: Teamwork::default(),
            spare_options: Vec::new(),
        }
    }

    /// Runs one slice of a search, in which no part above `most_small_size` may come to count as small.
    ///
    /// A search that meets a mistake or a cycle is unsuited, so that it is always evaluation that reports those.
    pub(super) fn search<T>(
        &mut self,
        most_small_size: usize,
        search: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.small.begin_slice(most_small_size);
        let result = search(self);
        self.small.end_slice();
        result.map_err(|error| if error.is_about_the_program() { Signal::Unsuited.into() } else { error })
    }

    /// Runs a step of a search that is one move further into the game.
    #[inline]
    pub(super) fn one_move_deeper<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.plies == self.engine.params.most_plies {
            return Err(Signal::Unsuited.into());
        }
        self.evaluator.visit()?;
        self.small.review_if_due();
        self.plies += 1;
        let result = deeper(|| step(self));
        self.plies -= 1;
        // A browser's stack may be full sooner, and then too the line of play is left to evaluation.
        result.map_err(|error| if error.stop() == Some(Stop::StackFull) { Signal::Unsuited.into() } else { error })
    }

    /// About how many positions a search that begins here will take. At a new depth it is taken to be many.
    #[inline]
    pub(super) fn expected_work(&self) -> f32 {
        self.usual_work.get(self.plies).copied().unwrap_or(f32::INFINITY)
    }

    /// Notes how many positions a search that began here has taken.
    #[inline]
    pub(super) fn note_work(&mut self, positions: u64) {
        let positions = positions as f32;
        if self.usual_work.len() <= self.plies {
            self.usual_work.resize(self.plies + 1, f32::INFINITY);
        }
        let usual = &mut self.usual_work[self.plies];
        *usual = if usual.is_finite() { *usual + (positions - *usual) / 64.0 } else { positions };
    }

    /// The value of a part, if it is small.
    #[inline]
    pub(super) fn small_value(&mut self, part: &P) -> Result<Option<PackedValue>> {
        let size = self.rules.size(part)?;
        if !self.small.is_small(size) {
            return Ok(None);
        }
        match self.evaluator.recent_value(part) {
            Some(value) => Ok(Some(value)),
            None => self.small.try_evaluating(size, || self.evaluator.value(part)),
        }
    }

    /// The estimate of a part that is likely to come again.
    #[inline]
    pub(super) fn estimate(&mut self, part: &P) -> Result<Estimate> {
        if let Some(estimate) = self.estimates.get(part) {
            return Ok(estimate);
        }
        let estimate = self.estimate_afresh(part)?;
        self.estimates.insert(part.clone(), estimate);
        Ok(estimate)
    }

    #[inline]
    pub(super) fn estimate_afresh(&mut self, part: &P) -> Result<Estimate> {
        let evaluate = &mut |position| self.evaluator.value_of_position(position);
        self.rules
            .estimate(part, &mut Oracle { engine: self.engine, evaluate, lower_bounds: Some(&mut self.lower_bounds) })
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
    pub(super) fn note_value(&self, part: &P, value: PackedValue) {
        if self.rules.always_ends(part) {
            self.table.change(part, Change::Settle(Record::Known(value)));
        } else {
            self.memory.values.insert(part, value);
            self.table.change(part, Change::MarkSearched);
        }
    }
}
