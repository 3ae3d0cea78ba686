//! What all the methods on one thread have in common: the rules, the tables, and the values and estimates of parts.

use super::best_first::OpenOption;
use super::descent::{Descends, Descent};
use super::nim_sum::{Census, NimSum};
use super::options::Options;
use super::small_parts::SmallParts;
use crate::base::error::Result;
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::base::table::Lossy;
use crate::engine::evaluation::Evaluator;
use crate::engine::history::History;
use crate::engine::search_table::SearchTable;
use crate::engine::{
    Change, Engine, Estimate, Oracle, Part, PositionTable, RawMove, Record, Rules, SearchMemory, Sieve, State,
};
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign};
use std::rc::Rc;

pub(in crate::engine) struct Searcher<'a, P: Part> {
    pub engine: &'a Engine,
    pub rules: &'a dyn Rules<P>,
    /// It is a method in its own right, and also finds the values of small parts for every search.
    pub evaluator: Evaluator<'a, P>,
    pub(super) table: &'a dyn PositionTable<P>,
    pub(super) memory: &'a SearchMemory<P>,
    small: SmallParts<'a>,
    estimates: Lossy<P, Estimate>,
    descent: Descent,
    pub(super) history: History,
    /// See [`Rules::has_close_bounds`].
    pub(super) has_close_bounds: bool,
    /// See [`Rules::is_cheap`].
    pub(super) is_cheap: bool,
    /// Lists that searches have finished with, so that a position needs no allocation.
    #[expect(clippy::vec_box, reason = "one is taken and put back at every position, and a box is quicker to move")]
    pub(super) spare_options: Vec<Box<Options<P>>>,
    pub(super) spare_sums: Vec<Vec<NimSum<P>>>,
    pub(super) spare_open: Vec<Vec<OpenOption>>,
    pub(super) census: Census,
    /// The options of the impartial parts that were left open, since the search will come back to most of those.
    pub(super) listings: Lossy<P, Rc<[NimSum<P>]>>,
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
            descent: Descent::default(),
            history: memory.histories.lock().pop().unwrap_or_default(),
            has_close_bounds: rules.has_close_bounds(),
            is_cheap: rules.is_cheap(),
            spare_options: Vec::new(),
            spare_sums: Vec::new(),
            spare_open: Vec::new(),
            census: Census::default(),
            listings: Lossy::new(params.recent_listings.min(params.cache_limit)),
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

    /// Parts up to this size count as small at present.
    pub(in crate::engine) fn small_size(&self) -> usize {
        self.memory.small_size(&self.engine.params).load(std::sync::atomic::Ordering::Relaxed)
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
            None => self.small_value_not_recent(part, size),
        }
    }

    #[inline(never)]
    fn small_value_not_recent(&mut self, part: &P, size: usize) -> Result<Option<PackedValue>> {
        match self.evaluator.settled_value(part)? {
            Some(value) => Ok(Some(value)),
            None => self.small.try_evaluating(size, || self.evaluator.value(part)),
        }
    }

    /// The estimate of a part that is likely to come again, which is kept unless it is cheap.
    #[inline]
    fn estimate(&mut self, part: &P) -> Result<Estimate> {
        if self.is_cheap {
            return self.estimate_afresh(part);
        }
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
        self.rules.estimate(part, &mut Oracle { engine: self.engine, evaluate })
    }

    /// The estimates of the terms of a sum, added up.
    #[inline]
    pub(super) fn estimate_sum(&mut self, state: &State<P>) -> Result<Estimate> {
        self.estimate_without(state, None)
    }

    /// Adds Left's raw moves in the large part at this place in a sum. See [`Rules::raw_moves`].
    #[inline]
    pub(super) fn raw_moves(&mut self, state: &State<P>, term: usize, moves: &mut Vec<RawMove<P>>) -> Result<bool> {
        let (part, sign) = &state.terms.large[term];
        let player = Player::Left.under(*sign);
        if !self.has_close_bounds {
            return self.rules.raw_moves(part, player, None, moves);
        }
        let beside = self.estimate_without(state, Some(term))?.lower_bounds.right;
        let evaluate = &mut |position| self.evaluator.value_of_position(position);
        let oracle = &mut Oracle { engine: self.engine, evaluate };
        self.rules.raw_moves(part, player, Some(Sieve { beside, oracle }), moves)
    }

    /// The same for a sum without the large part at this place.
    #[inline(always)]
    fn estimate_without(&mut self, state: &State<P>, term: Option<usize>) -> Result<Estimate> {
        let exactly = |lower_bounds: ByPlayer<LowerBound>| Estimate {
            lower_bounds,
            advantage: lower_bounds.left.mean(),
            effort: 0,
        };
        let mut total = exactly(ByPlayer { left: state.number, right: -state.number }.map(LowerBound::of_number));
        for summand in &state.terms.small {
            total.add(exactly(self.engine.values.lower_bounds(summand.value)?), Sign::Plus);
        }
        for (place, (part, sign)) in state.terms.large.iter().enumerate() {
            if Some(place) != term {
                total.add(self.estimate(part)?, *sign);
            }
        }
        Ok(total)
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
    pub(in crate::engine) fn note_value(&self, part: &P, value: PackedValue) {
        if self.rules.always_ends(part) {
            self.table.change(part, Change::Settle(Record::Known(value)));
        } else {
            self.memory.values.insert(part, value);
            self.table.change(part, Change::MarkSearched);
        }
    }
}

impl<'a, P: Part> Descends<'a, P> for Searcher<'a, P> {
    #[inline]
    fn shared(&self) -> (&'a Engine, &'a SearchTable<P>) {
        (self.engine, self.memory.table())
    }

    #[inline]
    fn descent(&mut self) -> &mut Descent {
        &mut self.descent
    }

    #[inline]
    fn one_move_deeper<T>(&mut self, step: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.descent.plies == self.engine.params.most_plies {
            return Err(Signal::Unsuited.into());
        }
        self.evaluator.visit()?;
        self.small.review_if_due();
        self.descent.plies += 1;
        let result = deeper(|| step(self));
        self.descent.plies -= 1;
        // A browser's stack may be full sooner, and then too the line of play is left to evaluation.
        result.map_err(|error| if error.stop() == Some(Stop::StackFull) { Signal::Unsuited.into() } else { error })
    }
}
