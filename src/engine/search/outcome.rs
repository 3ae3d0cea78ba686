//! The outcome search: who wins a sum, without its value.
//!
//! Left wins by starting if she has a move after which Right loses by starting. The search always looks from Left's
//! side, and takes the negative after each move. One winning move is enough, so the likeliest is tried first.
//!
//! Three facts cut it short. A part may be replaced by its value, since equal games have the same outcome in every sum.
//! Lower bounds add up, and may decide a sum before any move is made. And adding a greater number never hurts Left,
//! so one entry in the transposition table serves for every number.
//!
//! Making a move is dear: its position is split, put in standard form, looked up and estimated. So moves are made in growing
//! stages, with those that history favours first, in case one plainly wins. Where the search of a sum is likely to be
//! short, the best move of the first few is even tried before the rest are made.

use super::options::{Child, Move, Options};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::{Key, hash_of};
use crate::engine::claim::{OnBusy, any_shared};
use crate::engine::search_table::Finding;
use crate::engine::state::Terms;
use crate::engine::{Estimate, Method, MethodName, Pace, Params, Part, Parts, State};
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign, Value};
use std::ops::Range;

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

/// What can be said of a sum without searching it.
enum Probe {
    LeftWins(bool),
    /// A guess at how long it takes to show that Left loses.
    Open(i64),
}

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
        let mut root = Child { state: state.clone(), key: Key::default(), best_move: None };
        if let Some(wins) = self.prepare(searcher, &mut root)?.or_else(|| look_up(searcher, &mut root)) {
            return Ok(wins);
        }
        match self.probe(searcher, state)? {
            Probe::LeftWins(wins) => Ok(wins),
            Probe::Open(_) => Ok(self.wins(searcher, &root, OnBusy::Join)? == Some(true)),
        }
    }

    /// Says who wins a sum of no more than two values. For any other, it writes the key.
    #[inline]
    fn prepare(&self, searcher: &Searcher<P>, Child { state, key, .. }: &mut Child<P>) -> Result<Option<bool>> {
        let (engine, Terms { large, small }) = (searcher.engine, &state.terms);
        if large.is_empty() && small.len() <= 2 {
            let [g, h] = [0, 1].map(|index| small.get(index).copied().unwrap_or(Value::ZERO));
            return Ok(Some(engine.values.left_wins_first_beside(g, h, state.number)?));
        }
        searcher.memory.table().write_key(engine, |part, key| searcher.rules.write_key(part, key), state, key);
        Ok(None)
    }

    #[inline]
    fn probe(&self, searcher: &mut Searcher<P>, state: &State<P>) -> Result<Probe> {
        let estimate = estimate_sum(searcher, state)?;
        if estimate.lower_bounds.left.wins_first() || estimate.lower_bounds.right.wins_second() {
            return Ok(Probe::LeftWins(estimate.lower_bounds.left.wins_first()));
        }
        Ok(self.0.known_winner(searcher, state)?.map_or(Probe::Open(estimate.cost()), Probe::LeftWins))
    }

    /// `None` if it is left to another thread for now.
    fn wins(&self, searcher: &mut Searcher<P>, sum: &Child<P>, on_busy: OnBusy) -> Result<Option<bool>> {
        let (engine, table, Child { state, key, .. }) = (searcher.engine, searcher.memory.table(), sum);
        // The search of another option, or another thread, may have settled it since it was looked up.
        if let Some(wins) = table.verdict(key).says(state.number) {
            return Ok(Some(wins));
        }
        let expected_work = searcher.expected_work();
        let mut mark = None;
        if engine.has_company.get() {
            searcher.teamwork.look(engine, |key, number| table.verdict(key).says(number).is_some())?;
            if expected_work >= engine.params.least_shared_work {
                let hash = *mark.insert(hash_of(&(key.hash(), state.number)));
                if !searcher.teamwork.enter(engine, key, state.number, hash, on_busy) {
                    return Ok(None);
                }
            }
        }
        let start = engine.budget().visits();
        let result = searcher.one_move_deeper(|searcher| self.wins_afresh(searcher, sum, expected_work));
        let positions = engine.budget().visits() - start;
        if let Ok(finding) = result {
            table.note(engine, key, state.number, finding, positions);
            searcher.note_work(positions);
        }
        let ends_a_cut_off = mark.is_some_and(|hash| searcher.teamwork.leave(engine, hash));
        match result {
            Ok(finding) => Ok(Some(matches!(finding, Finding::Wins(_)))),
            Err(error) if ends_a_cut_off && error.is(Signal::CutOff) => self.wins(searcher, sum, OnBusy::Join),
            Err(error) => Err(error),
        }
    }

    fn wins_afresh(&self, searcher: &mut Searcher<P>, sum: &Child<P>, expected_work: f32) -> Result<Finding> {
        let (engine, rules, state) = (searcher.engine, searcher.rules, &sum.state);
        let without_a_move = |wins| if wins { Finding::Wins(None) } else { Finding::Loses };
        if let Some(wins) = rules.wins_by_theorem(state)? {
            return Ok(without_a_move(wins));
        }
        if let Some(simpler) = self.0.simpler_sum(searcher, state)? {
            return self.left_wins(searcher, &simpler).map(without_a_move);
        }
        let mut options = searcher.spare_options.pop().unwrap_or_else(|| Box::new(Options::new()));
        options.list(engine, rules, &searcher.history, state, sum.best_move)?;
        let is_staged = options.has_contexts() && expected_work < engine.params.most_staged_work;
        let winner = self.winning_move(searcher, &mut options, is_staged)?;
        if let Some(winner) = winner.filter(|_| options.has_contexts()) {
            options.teach(&mut searcher.history, winner, engine.params.history_reward, engine.params.history_tolerance);
        }
        let finding = winner.map_or(Finding::Loses, |winner| Finding::Wins(Some(options.moves[winner].place as usize)));
        searcher.spare_options.push(options);
        Ok(finding)
    }

    /// The place of a move that wins.
    #[inline]
    fn winning_move(
        &self,
        searcher: &mut Searcher<P>,
        options: &mut Options<P>,
        is_staged: bool,
    ) -> Result<Option<usize>> {
        let (params, count) = (&searcher.engine.params, options.moves.len());
        let (mut made, mut stage) = (0, params.first_stage.max(1));
        // Until it has made this many, the best move is too often among the rest.
        let mut enough = is_staged.then(|| params.least_compared_moves.max(count / params.compared_share));
        while made < count {
            let places = made..count.min(made + stage);
            (made, stage) = (places.end, 2 * stage);
            if let Some(winner) = self.make_moves(searcher, options, places)? {
                return Ok(Some(winner));
            }
            if enough.take_if(|enough| *enough <= made && made < count).is_some()
                && let Some(best) = (0..options.open.len()).min_by_key(|&index| options.open[index])
            {
                let (_, place) = options.open.swap_remove(best);
                if self.wins(searcher, &options.children[place], OnBusy::Join)? == Some(false) {
                    return Ok(Some(place));
                }
            }
        }
        // History has no say here. A long search must take the same order on each thread, and after each interruption.
        options.open.sort_unstable_by_key(|&(cost, place)| (cost, options.moves[place].place));
        let mut winner = None;
        any_shared(&options.open, |&(_, place), on_busy| {
            let loses = self.wins(searcher, &options.children[place], on_busy)?.map(|wins| !wins);
            winner = (loses == Some(true)).then_some(place);
            Ok(loses)
        })?;
        Ok(winner)
    }

    /// Makes the moves at these places, and adds to the open children those that need a search. It stops at a move that
    /// plainly wins, and gives its place.
    ///
    /// All the moves are made before any is looked up, so that the waits for memory overlap. All are looked up before
    /// any is estimated, since that is dearer.
    fn make_moves(
        &self,
        searcher: &mut Searcher<P>,
        options: &mut Options<P>,
        places: Range<usize>,
    ) -> Result<Option<usize>> {
        let first_open = options.open.len();
        for place in places {
            options.bring_forward(place);
            self.make_move(searcher, options, place)?;
            match self.prepare(searcher, &mut options.children[place])? {
                Some(false) => return Ok(Some(place)),
                Some(true) => {}
                None => options.open.push((0, place)),
            }
        }
        let Options { open, children, .. } = options;
        for is_estimating in [false, true] {
            let mut kept = first_open;
            for index in first_open..open.len() {
                let (_, place) = open[index];
                let probe = match is_estimating {
                    false => look_up(searcher, &mut children[place]).map_or(Probe::Open(0), Probe::LeftWins),
                    true => self.probe(searcher, &children[place].state)?,
                };
                match probe {
                    Probe::LeftWins(false) => return Ok(Some(place)),
                    Probe::LeftWins(true) => {}
                    Probe::Open(cost) => {
                        open[kept] = (cost, place);
                        kept += 1;
                    }
                }
            }
            open.truncate(kept);
        }
        Ok(None)
    }

    #[inline]
    fn make_move(&self, searcher: &mut Searcher<P>, options: &mut Options<P>, place: usize) -> Result<()> {
        let (engine, Options { negative, raw, split, children, moves, .. }) = (searcher.engine, options);
        let next = &mut children[place].state;
        match moves[place].made {
            Move::Number(number) => {
                next.copy(negative, None, None);
                next.number = number;
                Ok(())
            }
            Move::Value(term, option) => {
                next.copy(negative, None, Some(term as usize));
                engine.budget().spend(engine.params.steps_per_state)?;
                Ok(next.add_value(&engine.values, option)?)
            }
            Move::Part(term, listed) => {
                next.copy(negative, Some(term as usize), None);
                let option = searcher.rules.split(raw[listed as usize].position.clone());
                self.add_sum(searcher, next, &option, negative.terms.large[term as usize].1)
            }
            Move::SplitPart(term, listed) => {
                next.copy(negative, Some(term as usize), None);
                self.add_sum(searcher, next, &split[listed as usize], negative.terms.large[term as usize].1)
            }
        }
    }
}

/// Whether Left wins a sum whose key has been written, if the table knows.
#[inline]
fn look_up<P: Part>(searcher: &Searcher<P>, sum: &mut Child<P>) -> Option<bool> {
    let verdict = searcher.memory.table().verdict(&sum.key);
    sum.best_move = verdict.best_move();
    verdict.says(sum.state.number)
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
