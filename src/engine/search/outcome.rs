//! Who wins a sum, without its value: large parts are played out, and small ones stand as their exact values.

use super::state::{State, Terms};
use crate::base::error::Result;
use crate::base::stack::deeper;
use crate::base::table::{Lossy, SharedMap};
use crate::engine::{Engine, Estimate, Oriented, Parts, Rules, Solver};
use crate::value::{ByPlayer, FixedPoint, LowerBound, Player, Value};
use std::sync::Arc;

const MAX_STATES: usize = 1 << 26;
const RECENT_PARTS: usize = 1 << 12;

/// What is known of Left's start in some terms plus a number. A greater number never hurts her.
#[derive(Clone, Copy)]
struct Verdict {
    loses_up_to: FixedPoint,
    wins_from: FixedPoint,
    /// Some thread has been at work on it, so it is best left for last.
    is_busy: bool,
}

impl Default for Verdict {
    fn default() -> Self {
        Verdict { loses_up_to: -FixedPoint::BEYOND, wins_from: FixedPoint::BEYOND, is_busy: false }
    }
}

impl Verdict {
    #[inline]
    fn says(self, number: FixedPoint) -> Option<bool> {
        (number >= self.wins_from || number <= self.loses_up_to).then_some(number >= self.wins_from)
    }

    #[inline]
    fn learn(&mut self, number: FixedPoint, wins: bool) {
        match wins {
            true => self.wins_from = self.wins_from.min(number),
            false => self.loses_up_to = self.loses_up_to.max(number),
        }
        self.is_busy = false;
    }
}

struct TranspositionTable<P>(SharedMap<Terms<P>, Verdict>);

impl<P> Default for TranspositionTable<P> {
    fn default() -> Self {
        TranspositionTable(SharedMap::bounded(MAX_STATES))
    }
}

pub(crate) struct Search<'a, R: Rules> {
    pub engine: &'a Engine,
    pub rules: &'a R,
    pub solver: Solver<'a, R>,
    /// Whether a sum keeps only one large part, and the others are replaced by their values.
    pub evaluates_parts: bool,
    verdicts: Arc<TranspositionTable<R::Position>>,
    estimates: Lossy<R::Position, Estimate>,
    visited: usize,
}

impl Engine {
    /// Whether `first` wins by starting in the sum of `rest` and `positions`, each with the player who is Left in it.
    pub fn search<R: Rules>(
        &self,
        rules: &R,
        positions: &[Oriented<R::Position>],
        rest: Value,
        first: Player,
    ) -> Result<bool> {
        self.in_parallel(|engine| {
            let (mut search, mut state) = (Search::new(engine, rules), State::zero());
            state.add_value(&engine.values, engine.values.in_favour_of(first, rest)?)?;
            for (position, left) in positions {
                search.add_position(&mut state, position.clone(), left.relative_to(first))?;
            }
            search.decide(&state)
        })
    }
}

impl<'a, R: Rules> Search<'a, R> {
    pub fn new(engine: &'a Engine, rules: &'a R) -> Self {
        let (solver, verdicts) = (Solver::new(engine, rules), engine.memory(rules));
        Search {
            engine,
            rules,
            solver,
            evaluates_parts: false,
            verdicts,
            estimates: Lossy::new(RECENT_PARTS),
            visited: 0,
        }
    }

    pub fn add_position(&mut self, state: &mut State<R::Position>, position: R::Position, left: Player) -> Result<()> {
        let (engine, mut parts) = (self.engine, Parts::new());
        engine.budget().spend(self.rules.size(&position))?;
        self.rules.split(position, &mut parts);
        let oriented = |worth| engine.values.in_favour_of(left, engine.value_of(worth)?);
        if (parts.integer, parts.star) != (0, 0) {
            state.add_value(&engine.values, oriented(self.solver.settled(&parts)?)?)?;
        }
        for part in &parts.open {
            if self.rules.is_small(part) {
                state.add_value(&engine.values, oriented(self.solver.part_value_packed(part)?)?)?;
            } else {
                let (standard, standard_left) = self.rules.normalise(part);
                state.add_part((standard, standard_left.relative_to(left)));
            }
        }
        Ok(())
    }

    #[inline]
    fn estimate(&mut self, part: &R::Position) -> Result<Estimate> {
        if let Some(estimate) = self.estimates.get(part) {
            return Ok(estimate);
        }
        let estimate = self.rules.estimate(part, &mut self.solver)?;
        self.estimates.insert(part.clone(), estimate);
        Ok(estimate)
    }

    /// The estimates of the terms, added up.
    #[inline]
    pub fn estimate_sum(&mut self, State { terms, number }: &State<R::Position>) -> Result<Estimate> {
        let lower_bounds = ByPlayer { left: *number, right: -*number }.map(LowerBound::of_number);
        let mut total = Estimate { lower_bounds, advantage: lower_bounds.left.mean(), effort: 0 };
        for &value in &terms.small {
            let lower_bounds = self.engine.values.lower_bounds(value)?;
            total.add(Estimate { lower_bounds, advantage: lower_bounds.left.mean(), effort: 0 }, Player::Left);
        }
        for (part, left) in &terms.large {
            total.add(self.estimate(part)?, *left);
        }
        Ok(total)
    }

    /// Whether Left wins, if that needs no search. Otherwise a guess at how long it takes to show that she loses.
    fn at_a_glance(&mut self, state: &State<R::Position>) -> Result<Result<bool, i64>> {
        let (values, Terms { large, small }) = (&self.engine.values, &state.terms);
        if large.is_empty() && small.len() <= 2 {
            let [g, h] = [0, 1].map(|index| small.get(index).copied().unwrap_or(Value::ZERO));
            let rest = values.sum(h, values.number_at(state.number)?)?;
            return Ok(Ok(!values.at_most(g, values.negative(rest)?)?));
        }
        let estimate = self.estimate_sum(state)?;
        if estimate.lower_bounds.left.wins_first() || estimate.lower_bounds.right.wins_second() {
            return Ok(Ok(estimate.lower_bounds.left.wins_first()));
        }
        Ok(self.verdict(state).says(state.number).ok_or(estimate.cost()))
    }

    #[inline]
    fn verdict(&self, state: &State<R::Position>) -> Verdict {
        self.verdicts.0.get(&state.terms).unwrap_or_default()
    }

    /// Whether Left wins.
    pub fn decide(&mut self, state: &State<R::Position>) -> Result<bool> {
        self.at_a_glance(state)?.or_else(|_| self.wins(state))
    }

    /// Takes each option of Left with the players exchanged, and stops when `take` says so.
    fn any_option(
        &mut self,
        state: &State<R::Position>,
        mut take: impl FnMut(&mut Self, State<R::Position>) -> Result<bool>,
    ) -> Result<bool> {
        let values = &self.engine.values;
        let negative = state.negative(values)?;
        // By number translation, a move in the number is needless beside a value that is no number.
        if negative.terms.small.iter().all(|&value| values.as_number(value).is_some())
            && let Some(number) = negative.number.right_option()
            && take(self, State { number, ..negative.clone() })?
        {
            return Ok(true);
        }
        for index in 0..negative.terms.small.len() {
            let mut others = negative.clone();
            for option in values.options(others.terms.small.remove(index))?.right {
                let mut next = others.clone();
                next.add_value(values, option)?;
                if take(self, next)? {
                    return Ok(true);
                }
            }
        }
        for index in 0..negative.terms.large.len() {
            let mut others = negative.clone();
            let (part, left) = others.terms.large.remove(index);
            for option in self.solver.options(&part, left.opponent())? {
                let mut next = others.clone();
                self.add_position(&mut next, option, left)?;
                if take(self, next)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn wins(&mut self, state: &State<R::Position>) -> Result<bool> {
        let known = self.verdicts.0.update(&state.terms, |verdict| {
            let verdict = verdict.get_or_insert_default();
            let known = verdict.says(state.number);
            verdict.is_busy |= known.is_none();
            known
        });
        if let Some(wins) = known {
            return Ok(wins);
        }
        let is_divided = self.evaluates_parts && state.terms.large.len() > 1;
        let wins =
            deeper(|| if is_divided { self.wins_with_a_part_evaluated(state) } else { self.has_winning_move(state) })?;
        self.verdicts.0.update(&state.terms, |verdict| verdict.get_or_insert_default().learn(state.number, wins));
        Ok(wins)
    }

    fn wins_with_a_part_evaluated(&mut self, state: &State<R::Position>) -> Result<bool> {
        let (values, mut state) = (&self.engine.values, state.clone());
        let large = &mut state.terms.large;
        let (part, left) =
            large.remove((0..large.len()).min_by_key(|&index| self.rules.size(&large[index].0)).unwrap_or(0));
        state.add_value(values, values.in_favour_of(left, self.part_value(&part)?)?)?;
        self.decide(&state)
    }

    fn has_winning_move(&mut self, state: &State<R::Position>) -> Result<bool> {
        self.engine.expanding()?;
        self.visited += 1;
        if self.visited.is_multiple_of(1 << 11) {
            self.verdicts.0.allow_growth(!self.engine.budget().is_short_of_memory());
        }
        let mut open = Vec::new();
        let is_plain_win = self.any_option(state, |search, next| {
            Ok(search.at_a_glance(&next)?.map_err(|guess| open.push((guess, next))) == Ok(false))
        })?;
        open.sort_by_key(|(guess, _)| *guess);
        Ok(is_plain_win || self.any_loses(&open)?)
    }

    /// Threads search the likeliest option together, and share out the others.
    fn any_loses(&mut self, states: &[(i64, State<R::Position>)]) -> Result<bool> {
        let mut deferred = Vec::new();
        for (index, (_, state)) in states.iter().enumerate() {
            if index > 0 && self.engine.is_in_parallel() && self.verdict(state).is_busy {
                deferred.push(state);
            } else if !self.wins(state)? {
                return Ok(true);
            }
        }
        for state in deferred {
            if !self.wins(state)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
