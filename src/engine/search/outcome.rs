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
//! stages, with those that history favours first, in case one plainly wins.
//! Those that stay open are searched [best first](super::best_first). Near the end of the game a good choice saves less
//! than it costs, so there the search is *hasty*, and makes more moves only once the first few have failed.

use super::best_first::{OpenOption, Opinion, Standing, work_on_options};
use super::descent::Descends;
use super::options::{Child, Move, Options};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::engine::checkpoint::about_sum;
use crate::engine::claim::OnBusy;
use crate::engine::search_table::Question;
use crate::engine::state::Terms;
use crate::engine::{Estimate, Method, MethodName, Pace, Params, Part, Parts, ProofNumbers, State};
use crate::value::{LowerBound, Player, Sign};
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

    /// See [`work_on_options`].
    fn discount(&self, _params: &Params) -> f64 {
        1.0
    }

    /// See [`Params::hasty_work`].
    fn hasty_work(&self, params: &Params) -> f32 {
        params.hasty_work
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

    #[inline(always)]
    fn add_sum(&self, searcher: &mut Searcher<P>, state: &mut State<P>, sum: &Parts<P>, sign: Sign) -> Result<()> {
        let (values, rules) = (&searcher.engine.values, searcher.rules);
        values.budget.spend(searcher.engine.params.steps_per_state)?;
        state.add_value(values, sign, sum.settled(values)?)?;
        for (part, part_sign) in &sum.open {
            let sign = *part_sign * sign;
            if let Some(value) = searcher.small_value(part)? {
                state.add_value(values, sign, value)?;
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
        let mut root = Child::new(state.clone());
        if let Some(wins) = self.prepare(searcher, &mut root)?.or_else(|| look_up(searcher, &mut root)) {
            return Ok(wins);
        }
        let mut numbers = self.probe(searcher, &root)?;
        if !numbers.is_settled() {
            let answer = self.work_on(searcher, &root, ProofNumbers::UNBOUNDED, OnBusy::Join)?;
            numbers = answer.expect("a thread that joins in defers nothing");
        }
        Ok(numbers == ProofNumbers::WON)
    }

    /// What can be said of Left's start without a search.
    pub fn glance(&self, searcher: &mut Searcher<P>, state: State<P>) -> Result<Opinion> {
        let mut root = Child::new(state);
        let numbers = match self.prepare(searcher, &mut root)? {
            Some(wins) => Standing::known(wins).numbers(),
            None => self.probe(searcher, &root)?,
        };
        let is_plain = numbers.is_settled();
        let wins = if is_plain { Some(numbers == ProofNumbers::WON) } else { look_up(searcher, &mut root) };
        Ok(Opinion { wins, is_plain, cost: numbers.loss })
    }

    /// Says who wins a sum of no more than two values. For any other, it writes the key.
    #[inline]
    fn prepare(&self, searcher: &Searcher<P>, Child { state, key, wins, .. }: &mut Child<P>) -> Result<Option<bool>> {
        let (engine, Terms { large, small }) = (searcher.engine, &state.terms);
        if large.is_empty() && small.len() <= 2 {
            let [g, h] = [0, 1].map(|index| state.terms.value_at(index));
            *wins = Some(engine.values.left_wins_first_beside(g, h, state.number)?);
        } else {
            searcher.memory.table().write_key(engine, |part, key| searcher.rules.write_key(part, key), state, key);
            *wins = None;
        }
        Ok(*wins)
    }

    /// What can be said of a sum without searching it.
    #[inline]
    fn probe(
        &self,
        searcher: &mut Searcher<P>,
        Child { state, key, was_left_open, .. }: &Child<P>,
    ) -> Result<ProofNumbers> {
        if *was_left_open && let Some(numbers) = searcher.memory.table().numbers(key, Question::Number(state.number)) {
            return Ok(numbers);
        }
        let Estimate { lower_bounds, advantage, effort } = searcher.estimate_sum(state)?;
        if lower_bounds.left.wins_first() || lower_bounds.right.wins_second() {
            return Ok(Standing::known(lower_bounds.left.wins_first()).numbers());
        }
        if let Some(wins) = self.0.known_winner(searcher, state)? {
            return Ok(Standing::known(wins).numbers());
        }
        let params = &searcher.engine.params;
        let doublings = |moves: i64| moves as f64 * (params.doublings_per_move / LowerBound::MOVE as f64);
        let for_a_loss = doublings(effort + advantage) + params.doublings_for_a_loss;
        Ok(ProofNumbers::from_logarithms(doublings(effort - advantage), for_a_loss))
    }

    /// Searches a sum until it is settled or its numbers reach these limits. `None` if it is left to another thread for now.
    fn work_on(
        &self,
        searcher: &mut Searcher<P>,
        sum: &Child<P>,
        limits: ProofNumbers,
        on_busy: OnBusy,
    ) -> Result<Option<ProofNumbers>> {
        let (engine, rules) = (searcher.engine, searcher.rules);
        let spell = || about_sum(engine, rules, &sum.state);
        searcher.work_on(&sum.key, Question::Number(sum.state.number), on_busy, &spell, |searcher| {
            self.work_afresh(searcher, sum, limits)
        })
    }

    fn work_afresh(&self, searcher: &mut Searcher<P>, sum: &Child<P>, limits: ProofNumbers) -> Result<Standing> {
        let (engine, rules, state) = (searcher.engine, searcher.rules, &sum.state);
        if let Some(wins) = rules.wins_by_theorem(state)? {
            return Ok(Standing::known(wins));
        }
        if let Some(simpler) = self.0.simpler_sum(searcher, state)? {
            return self.left_wins(searcher, &simpler).map(Standing::known);
        }
        let mut options = searcher.spare_options.pop().unwrap_or_else(|| Box::new(Options::new()));
        options.list(searcher, state, sum.best_move)?;
        let mut standing = self.work_on_moves(searcher, sum, &mut options, limits)?;
        if let Standing::Wins(Some(winner)) = standing {
            if options.has_contexts() {
                let Params { history_reward, history_tolerance, .. } = engine.params;
                options.teach(&mut searcher.history, winner, history_reward, history_tolerance);
            }
            standing = Standing::Wins(Some(options.moves[winner].place as usize));
        }
        searcher.spare_options.push(options);
        Ok(standing)
    }

    #[inline]
    fn work_on_moves(
        &self,
        searcher: &mut Searcher<P>,
        Child { state, was_left_open, .. }: &Child<P>,
        options: &mut Options<P>,
        limits: ProofNumbers,
    ) -> Result<Standing> {
        let (params, count) = (&searcher.engine.params, options.moves.len());
        let (discount, hasty_work) = match searcher.has_close_bounds {
            true => (params.sure_discount, params.sure_hasty_work),
            false => (self.0.discount(params), self.0.hasty_work(params)),
        };
        let is_hasty = !was_left_open && searcher.descent().expected_work() < hasty_work;
        // A hasty search runs to its end, since it knows too little of its options to give proof numbers.
        let (choices, limits) =
            if is_hasty { (params.hasty_choices.max(1), ProofNumbers::UNBOUNDED) } else { (count, limits) };
        let (mut made, mut stage) = (0, params.first_stage.max(1));
        loop {
            while made < count && options.open.len() < choices {
                let places = made..count.min(made + stage);
                (made, stage) = (places.end, 2 * stage);
                if let Some(winner) = self.make_moves(searcher, state, options, places)? {
                    return Ok(Standing::Wins(Some(winner)));
                }
            }
            let standing = work_on_options(&mut options.open, limits, params, discount, |place, limits, on_busy| {
                self.work_on(searcher, &options.children[place], limits, on_busy)
            })?;
            if made == count || matches!(standing, Standing::Wins(_)) {
                return Ok(standing);
            }
        }
    }

    /// Makes the moves at these places, and adds to the open children those that need a search. It stops at a move that
    /// plainly wins, and gives its place.
    ///
    /// All the moves are made before any is looked up, so that the waits for memory overlap. All are looked up before
    /// any is estimated, since that is dearer.
    fn make_moves(
        &self,
        searcher: &mut Searcher<P>,
        state: &State<P>,
        options: &mut Options<P>,
        places: Range<usize>,
    ) -> Result<Option<usize>> {
        for place in places.clone() {
            options.bring_forward(place);
            self.make_move(searcher, state, options, place)?;
            if self.prepare(searcher, &mut options.children[place])? == Some(false) {
                return Ok(Some(place));
            }
        }
        let (children, first) = (&mut options.children[places.clone()], places.start);
        for (offset, child) in children.iter_mut().enumerate() {
            if child.wins.is_none() && look_up(searcher, child) == Some(false) {
                return Ok(Some(first + offset));
            }
        }
        for (offset, child) in children.iter().enumerate().filter(|(_, child)| child.wins.is_none()) {
            let place = first + offset;
            match self.probe(searcher, child)? {
                ProofNumbers::LOST => return Ok(Some(place)),
                ProofNumbers::WON => {}
                // History has no say in the rank. A long search must take one order on each thread and after each pause.
                numbers => options.open.push(OpenOption::new(numbers, place, options.moves[place].place)),
            }
        }
        Ok(None)
    }

    #[inline]
    fn make_move(
        &self,
        searcher: &mut Searcher<P>,
        state: &State<P>,
        Options { raw, split, children, moves, .. }: &mut Options<P>,
        place: usize,
    ) -> Result<()> {
        let (engine, next) = (searcher.engine, &mut children[place].state);
        let (term, option) = match moves[place].made {
            Move::Number(number) => {
                next.negate(state, None, None);
                next.number = number;
                return Ok(());
            }
            Move::Value(term, option) => {
                next.negate(state, None, Some(term as usize));
                engine.budget().spend(engine.params.steps_per_state)?;
                return Ok(next.add_value(&engine.values, Sign::Minus, option.into())?);
            }
            Move::Part(term, listed) => (term as usize, &searcher.rules.split(raw[listed as usize].position.clone())),
            Move::SplitPart(term, listed) => (term as usize, &split[listed as usize]),
        };
        next.negate(state, Some(term), None);
        self.add_sum(searcher, next, option, -state.terms.large[term].1)
    }
}

/// Whether Left wins a sum whose key has been written, if the table knows.
#[inline]
fn look_up<P: Part>(searcher: &Searcher<P>, sum: &mut Child<P>) -> Option<bool> {
    let verdict = searcher.memory.table().verdict(&sum.key);
    (sum.best_move, sum.was_left_open) = (verdict.best_move(), verdict.has_open_questions);
    sum.wins = verdict.says(sum.state.number);
    sum.wins
}
