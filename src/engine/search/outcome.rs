//! The outcome search: who wins a sum, without its value.
//!
//! Left wins by starting if she has a move after which Right loses by starting. The search always looks from Left's
//! side, and takes the negative after each move. One winning move is enough, so the likeliest is tried first.
//!
//! Three facts cut it short. A part may be replaced by its value, since equal games have the same outcome in every sum.
//! Lower bounds add up, and may decide a sum before any move is made. And adding a greater number never hurts Left,
//! so one entry in the transposition table serves for every number.

use super::State;
use super::state::Terms;
use crate::base::error::Result;
use crate::engine::claim::{Claim, OnBusy, any_shared};
use crate::engine::{Estimate, Part, Parts, Solver, Wanted};
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign, Value};
use std::ops::ControlFlow;

/// What it costs to make a state and glance at it, beyond listing the move.
const STEPS_PER_STATE: usize = 12;

/// What can be said of a state without searching it.
enum Glance {
    LeftWins(bool),
    /// A guess at how long it takes to show that Left loses.
    Open(i64),
}

impl<P: Part> Solver<'_, P> {
    pub(in crate::engine) fn search_for_winner(&mut self, sum: &Parts<P>, first: Player) -> Result<bool> {
        self.evaluates_parts = false;
        self.searching(|solver| {
            let mut state = solver.empty_state();
            solver.add_sum(&mut state, sum, Sign::favouring(first))?;
            solver.decide(&state)
        })
    }

    /// The value search carries its guess beside each position, and sums with that would be large and many.
    pub(super) fn empty_state(&self) -> State<P> {
        State::zero(if self.evaluates_parts { 1 } else { 4 })
    }

    /// Adds a sum, or its negative.
    pub(super) fn add_sum(&mut self, state: &mut State<P>, sum: &Parts<P>, sign: Sign) -> Result<()> {
        let (values, rules) = (&self.engine.values, self.rules);
        values.budget.spend(STEPS_PER_STATE)?;
        let settled = sum.settled(values)?;
        if settled != PackedValue::ZERO {
            state.add_value(values, values.signed(sign, values.unpack(settled)?)?)?;
        }
        for (part, part_sign) in &sum.open {
            let sign = *part_sign * sign;
            if let Some(value) = self.small_value(part)? {
                state.add_value(values, values.signed(sign, values.unpack(value)?)?)?;
            } else {
                let (standard, standard_sign) = rules.normalise(part);
                if self.evaluates_parts {
                    self.table.prefetch(&standard);
                }
                state.add_part((standard, standard_sign * sign), |part| rules.always_ends(part));
            }
        }
        Ok(())
    }

    #[inline]
    fn estimate(&mut self, part: &P) -> Result<Estimate> {
        if let Some(estimate) = self.estimates.get(part) {
            return Ok(estimate);
        }
        let rules = self.rules;
        let estimate = self.with_oracle(|oracle| rules.estimate(part, oracle))?;
        self.estimates.insert(part.clone(), estimate);
        Ok(estimate)
    }

    /// The estimates of the terms, added up.
    #[inline]
    pub(super) fn estimate_sum(&mut self, State { terms, number, .. }: &State<P>) -> Result<Estimate> {
        let lower_bounds = ByPlayer { left: *number, right: -*number }.map(LowerBound::of_number);
        let mut total = Estimate { lower_bounds, advantage: lower_bounds.left.mean(), effort: 0 };
        for &value in &terms.small {
            let lower_bounds = self.engine.values.lower_bounds(value)?;
            total.add(Estimate { lower_bounds, advantage: lower_bounds.left.mean(), effort: 0 }, Sign::Plus);
        }
        for (part, sign) in &terms.large {
            total.add(self.estimate(part)?, *sign);
        }
        Ok(total)
    }

    fn glance(&mut self, state: &State<P>) -> Result<Glance> {
        let (values, Terms { large, small }) = (&self.engine.values, &state.terms);
        if large.is_empty() && small.len() <= 2 {
            let [g, h] = [0, 1].map(|index| small.get(index).copied().unwrap_or(Value::ZERO));
            return Ok(Glance::LeftWins(values.left_wins_first_beside(g, h, state.number)?));
        }
        let estimate = self.estimate_sum(state)?;
        if estimate.lower_bounds.left.wins_first() || estimate.lower_bounds.right.wins_second() {
            return Ok(Glance::LeftWins(estimate.lower_bounds.left.wins_first()));
        }
        // Comparing two values is far quicker than playing out their difference.
        if let ([(part, sign)], [] | [_], true) = (&large[..], &small[..], self.evaluates_parts)
            && let Some(value) = self.table.get(part).value()
        {
            let (g, h) = (values.signed(*sign, values.unpack(value)?)?, small.first().copied().unwrap_or(Value::ZERO));
            return Ok(Glance::LeftWins(values.left_wins_first_beside(g, h, state.number)?));
        }
        let verdict = self.memory.transpositions(self.engine).get(&state.terms);
        Ok(verdict
            .and_then(|verdict| verdict.says(state.number))
            .map_or(Glance::Open(estimate.cost()), Glance::LeftWins))
    }

    /// Whether Left wins by starting.
    pub(super) fn decide(&mut self, state: &State<P>) -> Result<bool> {
        match self.glance(state)? {
            Glance::LeftWins(wins) => Ok(wins),
            Glance::Open(_) => Ok(self.wins(state, OnBusy::Join)? == Some(true)),
        }
    }

    /// `None` if it is left to another thread for now.
    fn wins(&mut self, state: &State<P>, on_busy: OnBusy) -> Result<Option<bool>> {
        let (worker, table) = (self.engine.worker, self.memory.transpositions(self.engine));
        let (known, claim) = table.update(&state.terms, |verdict| {
            let verdict = verdict.get_or_insert_default();
            let known = verdict.says(state.number);
            // Its own mark is no sign of a cycle here, since the same terms may come again with another number.
            (known, if known.is_some() { Claim::Busy } else { verdict.owner.claim(worker, on_busy) })
        });
        if claim == Claim::Busy {
            return Ok(known);
        }
        let mut found = scopeguard::guard(None, |found| {
            table.update(&state.terms, |verdict| {
                let verdict = verdict.get_or_insert_default();
                verdict.owner.release(worker);
                found.inspect(|&wins| verdict.learn(state.number, wins));
            });
        });
        *found = Some(self.search_deeper(|solver| solver.wins_afresh(state))?);
        Ok(*found)
    }

    fn wins_afresh(&mut self, state: &State<P>) -> Result<bool> {
        if let Some(wins) = self.rules.wins_by_theorem(state)? {
            return Ok(wins);
        }
        if self.evaluates_parts && state.terms.large.len() > 1 {
            return self.wins_with_a_part_evaluated(state);
        }
        let mut open = Vec::new();
        let is_plain_win = self.any_option(state, &mut |solver, next| {
            Ok(match solver.glance(&next)? {
                Glance::LeftWins(wins) => !wins,
                Glance::Open(cost) => {
                    open.push((cost, next));
                    false
                }
            })
        })?;
        open.sort_by_cached_key(|(cost, _)| *cost);
        Ok(is_plain_win || any_shared(&open, |(_, next), on_busy| Ok(self.wins(next, on_busy)?.map(|wins| !wins)))?)
    }

    fn wins_with_a_part_evaluated(&mut self, state: &State<P>) -> Result<bool> {
        let (values, mut state) = (&self.engine.values, state.clone());
        let mut smallest = (usize::MAX, 0);
        for (index, (part, _)) in state.terms.large.iter().enumerate() {
            smallest = smallest.min((self.rules.size(part)?, index));
        }
        let (part, sign) = state.terms.large.remove(smallest.1);
        state.add_value(values, values.signed(sign, values.unpack(self.learn_value(&part)?)?)?)?;
        self.decide(&state)
    }

    /// Whether any option of Left passes the test, which sees it with the players exchanged.
    fn any_option(
        &mut self,
        state: &State<P>,
        test: &mut dyn FnMut(&mut Self, State<P>) -> Result<bool>,
    ) -> Result<bool> {
        let (values, rules) = (&self.engine.values, self.rules);
        let negative = state.negative(values)?;
        // By number translation, a move in the number is needless beside a value that is no number.
        if negative.terms.small.iter().all(|&value| values.as_number(value).is_some())
            && let Some(number) = negative.number.right_option()
            && test(self, State { number, ..negative.clone() })?
        {
            return Ok(true);
        }
        for index in 0..negative.terms.small.len() {
            let mut others = negative.clone();
            for option in values.options(others.terms.small.remove(index))?.right {
                let mut next = others.clone();
                values.budget.spend(STEPS_PER_STATE)?;
                next.add_value(values, option)?;
                if test(self, next)? {
                    return Ok(true);
                }
            }
        }
        for index in 0..negative.terms.large.len() {
            let (mut others, mut passes) = (negative.clone(), false);
            let (part, sign) = others.terms.large.remove(index);
            rules.options(&part, Wanted::MovesOf(Player::Right.under(sign)), &mut |_, option| {
                let mut next = others.clone();
                self.add_sum(&mut next, option, sign)?;
                passes = test(self, next)?;
                Ok(if passes { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?;
            if passes {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
