//! The outcome search: who wins a sum, without its value.
//!
//! Left wins by starting if she has a move after which Right loses by starting. The search always looks from Left's
//! side, and takes the negative after each move. One winning move is enough, so the likeliest is tried first.
//!
//! Three facts cut it short. A part may be replaced by its value, since equal games have the same outcome in every sum.
//! Lower bounds add up, and may decide a sum before any move is made. And adding a greater number never hurts Left,
//! so one entry in the transposition table serves for every number.

use super::searcher::Searcher;
use crate::base::error::Result;
use crate::engine::claim::{OnBusy, any_shared};
use crate::engine::search_table::Entry;
use crate::engine::state::Terms;
use crate::engine::{Estimate, Method, MethodName, Pace, Params, Part, Parts, State, Wanted};
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign, Value};
use std::ops::ControlFlow;

/// Finds whether `first` wins by starting in a sum.
pub(in crate::engine) struct OutcomeSearch<'q, P> {
    pub sum: &'q Parts<P>,
    pub first: Player,
    pub share: f32,
}

impl<P: Part> Method<Searcher<'_, P>, bool> for OutcomeSearch<'_, P> {
    fn name(&self) -> Option<MethodName> {
        Some(MethodName::OutcomeSearch)
    }

    fn pace(&self, _: &Searcher<P>) -> Pace {
        Pace::Share(self.share)
    }

    fn work(&mut self, searcher: &mut Searcher<P>) -> Result<Option<bool>> {
        let minimax = Minimax(&PlayOut);
        minimax.search(searcher, |searcher| {
            let state = minimax.state_of(searcher, self.sum, Sign::favouring(self.first))?;
            minimax.left_wins(searcher, &state).map(Some)
        })
    }
}

/// Where a method that builds on [`Minimax`] may step in. By default, every large part is played out.
pub(super) trait LargeParts<P: Part> {
    /// See [`State::merged_breadth`].
    fn merged_breadth(&self, params: &Params) -> u8 {
        params.merged_breadth
    }

    fn most_small_size(&self, params: &Params) -> usize {
        params.most_small_size
    }

    /// Hears of a part that has joined a sum, which will soon be probed.
    fn expect(&self, _searcher: &Searcher<P>, _part: &P) {}

    /// Whether Left wins by starting, if that is known at once.
    fn known_winner(&self, _searcher: &Searcher<P>, _state: &State<P>) -> Result<Option<bool>> {
        Ok(None)
    }

    /// An equal sum with fewer large parts, to be searched in place of this one.
    fn simpler_sum(&self, _searcher: &mut Searcher<P>, _state: &State<P>) -> Result<Option<State<P>>> {
        Ok(None)
    }
}

pub(super) struct PlayOut;

impl<P: Part> LargeParts<P> for PlayOut {}

/// What can be said of a state without searching it.
enum Probe {
    LeftWins(bool),
    /// A guess at how long it takes to show that Left loses.
    Open(i64),
}

/// Sees an option with the players exchanged, and says whether it will do.
type Test<'t, 'a, P> = dyn FnMut(&mut Searcher<'a, P>, State<P>) -> Result<bool> + 't;

/// The search itself. The number search and the value search use it too, to compare options with their guesses.
#[derive(Clone)]
pub(super) struct Minimax<P: Part>(pub &'static dyn LargeParts<P>);

impl<P: Part> Minimax<P> {
    /// Runs one slice of a method that uses it.
    pub fn search<'a, T>(
        &self,
        searcher: &mut Searcher<'a, P>,
        search: impl FnOnce(&mut Searcher<'a, P>) -> Result<T>,
    ) -> Result<T> {
        searcher.search(self.0.most_small_size(&searcher.engine.params), search)
    }

    /// A sum or its negative, as the search holds it.
    pub fn state_of(&self, searcher: &mut Searcher<P>, sum: &Parts<P>, sign: Sign) -> Result<State<P>> {
        let mut state = State::zero(self.0.merged_breadth(&searcher.engine.params));
        self.add_sum(searcher, &mut state, sum, sign)?;
        Ok(state)
    }

    fn add_sum(&self, searcher: &mut Searcher<P>, state: &mut State<P>, sum: &Parts<P>, sign: Sign) -> Result<()> {
        let (values, rules) = (&searcher.engine.values, searcher.rules);
        values.budget.spend(searcher.engine.params.steps_per_state)?;
        let settled = sum.settled(values)?;
        if settled != PackedValue::ZERO {
            state.add_value(values, values.signed(sign, values.unpack(settled)?)?)?;
        }
        for (part, part_sign) in &sum.open {
            let sign = *part_sign * sign;
            if let Some(value) = searcher.small_value(part)? {
                state.add_value(values, values.signed(sign, values.unpack(value)?)?)?;
            } else {
                let (standard, standard_sign) = rules.normalise(part);
                self.0.expect(searcher, &standard);
                state.add_part((standard, standard_sign * sign), |part| rules.always_ends(part));
            }
        }
        Ok(())
    }

    /// Whether Left wins by starting.
    pub fn left_wins(&self, searcher: &mut Searcher<P>, state: &State<P>) -> Result<bool> {
        match self.probe(searcher, state)? {
            Probe::LeftWins(wins) => Ok(wins),
            Probe::Open(_) => Ok(self.wins(searcher, state, OnBusy::Join)? == Some(true)),
        }
    }

    fn probe(&self, searcher: &mut Searcher<P>, state: &State<P>) -> Result<Probe> {
        let (engine, Terms { large, small }) = (searcher.engine, &state.terms);
        if large.is_empty() && small.len() <= 2 {
            let [g, h] = [0, 1].map(|index| small.get(index).copied().unwrap_or(Value::ZERO));
            return Ok(Probe::LeftWins(engine.values.left_wins_first_beside(g, h, state.number)?));
        }
        let estimate = estimate_sum(searcher, state)?;
        if estimate.lower_bounds.left.wins_first() || estimate.lower_bounds.right.wins_second() {
            return Ok(Probe::LeftWins(estimate.lower_bounds.left.wins_first()));
        }
        let known = self.0.known_winner(searcher, state)?;
        let known = known.or_else(|| searcher.memory.table(&engine.params).probe(state));
        Ok(known.map_or(Probe::Open(estimate.cost()), Probe::LeftWins))
    }

    /// `None` if it is left to another thread for now.
    fn wins(&self, searcher: &mut Searcher<P>, state: &State<P>, on_busy: OnBusy) -> Result<Option<bool>> {
        let engine = searcher.engine;
        let table = searcher.memory.table(&engine.params);
        table.save_memory(engine.budget().is_short_of_memory());
        match table.claim(state, engine.worker, on_busy) {
            Entry::LeftWins(wins) => Ok(Some(wins)),
            Entry::Busy => Ok(None),
            Entry::Claimed => {
                let mut found = scopeguard::guard(None, |found| table.release(state, engine.worker, found));
                *found = Some(searcher.one_move_deeper(|searcher| self.wins_afresh(searcher, state))?);
                Ok(*found)
            }
        }
    }

    fn wins_afresh(&self, searcher: &mut Searcher<P>, state: &State<P>) -> Result<bool> {
        if let Some(wins) = searcher.rules.wins_by_theorem(state)? {
            return Ok(wins);
        }
        if let Some(simpler) = self.0.simpler_sum(searcher, state)? {
            return self.left_wins(searcher, &simpler);
        }
        let mut open = Vec::new();
        let is_plain_win = self.any_option(searcher, state, &mut |searcher, next| {
            Ok(match self.probe(searcher, &next)? {
                Probe::LeftWins(wins) => !wins,
                Probe::Open(cost) => {
                    open.push((cost, next));
                    false
                }
            })
        })?;
        if is_plain_win {
            return Ok(true);
        }
        open.sort_by_cached_key(|(cost, _)| *cost);
        any_shared(&open, |(_, next), on_busy| Ok(self.wins(searcher, next, on_busy)?.map(|wins| !wins)))
    }

    /// Whether any option of Left passes the test. Her moves in the sum are Right's moves in its negative.
    fn any_option<'a>(
        &self,
        searcher: &mut Searcher<'a, P>,
        state: &State<P>,
        test: &mut Test<'_, 'a, P>,
    ) -> Result<bool> {
        let (engine, rules) = (searcher.engine, searcher.rules);
        let values = &engine.values;
        let negative = state.negative(values)?;
        // By number translation, a move in the number is needless beside a value that is no number.
        if negative.terms.small.iter().all(|&value| values.as_number(value).is_some())
            && let Some(number) = negative.number.right_option()
            && test(searcher, State { number, ..negative.clone() })?
        {
            return Ok(true);
        }
        for index in 0..negative.terms.small.len() {
            let mut others = negative.clone();
            for option in values.options(others.terms.small.remove(index))?.right {
                let mut next = others.clone();
                values.budget.spend(engine.params.steps_per_state)?;
                next.add_value(values, option)?;
                if test(searcher, next)? {
                    return Ok(true);
                }
            }
        }
        for index in 0..negative.terms.large.len() {
            let (mut others, mut passes) = (negative.clone(), false);
            let (part, sign) = others.terms.large.remove(index);
            rules.options(&part, Wanted::MovesOf(Player::Right.under(sign)), &mut |_, option| {
                let mut next = others.clone();
                self.add_sum(searcher, &mut next, option, sign)?;
                passes = test(searcher, next)?;
                Ok(if passes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            if passes {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The estimates of the terms, added up.
#[inline]
pub(super) fn estimate_sum<P: Part>(searcher: &mut Searcher<P>, state: &State<P>) -> Result<Estimate> {
    let exactly =
        |lower_bounds: ByPlayer<LowerBound>| Estimate { lower_bounds, advantage: lower_bounds.left.mean(), effort: 0 };
    let mut total = exactly(ByPlayer { left: state.number, right: -state.number }.map(LowerBound::of_number));
    for &value in &state.terms.small {
        total.add(exactly(searcher.engine.values.lower_bounds(value)?), Sign::Plus);
    }
    for (part, sign) in &state.terms.large {
        total.add(searcher.estimate(part)?, *sign);
    }
    Ok(total)
}
