//! The value search: guess a canonical form, look for a move that refutes it, and learn from that move.
//!
//! Let the guess be `H = {A | B}`, with the invariant that nothing in `A` is `>= G` and nothing in `B` is `<= G`. Then
//! no move in `H` wins `G - H`, so `G = H` unless some `G^L >= H` or some `G^R <= H`. Each of those is a question for
//! the outcome search. An option that refutes the guess may join `A` or `B`, since no `G^L` is `>= G`. So may the
//! refuted guess itself, since `G^L >= H` shows that `H` is not `>= G`. The options that refute no guess are gift
//! horses, and their values are never needed.
//!
//! For `G = {1 | 0}` the first guess is 0. Both options refute it, so the next is `{0 | 0} = *`. Left's 1 refutes
//! that and is learnt, which gives `{0, 1 | 0} = {1 | 0}`. Nothing refutes that guess.

use super::State;
use crate::base::error::Result;
use crate::engine::{Part, Parts, Solver, Wanted};
use crate::value::{ByPlayer, OptionList, PackedValue, Player, Sign, Value};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

/// Guesses that learn only from each other find numbers, and numbers plus star. At most this many are made.
const BLIND_GUESSES: usize = 8;

/// What a search may learn from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lessons {
    Guesses,
    GuessesAndOptions,
}

/// An option, and the same as a state in which the opponent starts.
struct Move<P> {
    option: Parts<P>,
    reply: State<P>,
}

impl<P: Part> Solver<'_, P> {
    /// The value of a part, if it is a simple number or one plus star. That takes only a few outcome searches.
    pub(in crate::engine) fn search_for_number(&mut self, part: &P) -> Result<Option<PackedValue>> {
        self.evaluates_parts = self.rules.shares(part).value >= 1.0;
        self.searching(|solver| solver.searched_value(part, Lessons::Guesses))
    }

    pub(in crate::engine) fn search_for_value(&mut self, part: &P) -> Result<PackedValue> {
        self.evaluates_parts = true;
        self.searching(|solver| solver.learn_value(part))
    }

    pub(super) fn learn_value(&mut self, part: &P) -> Result<PackedValue> {
        match self.small_value(part)? {
            Some(value) => Ok(value),
            None => Ok(self.searched_value(part, Lessons::GuessesAndOptions)?.expect("options teach any value")),
        }
    }

    fn searched_value(&mut self, part: &P, lessons: Lessons) -> Result<Option<PackedValue>> {
        let (values, (standard, sign)) = (&self.engine.values, self.rules.normalise(part));
        let value = match self.found_value(&standard, self.table.get(&standard)) {
            Some(value) => value,
            None => {
                let found = self.search_deeper(|solver| solver.guess_and_check(&standard, lessons))?;
                let Some(value) = found.map(|value| values.pack(value)) else { return Ok(None) };
                self.note_searched_value(&standard, value);
                self.memory.values_found.fetch_add(1, Relaxed);
                value
            }
        };
        Ok(Some(values.packed_signed(sign, value)?))
    }

    fn guess_and_check(&mut self, part: &P, lessons: Lessons) -> Result<Option<Value>> {
        let values = &self.engine.values;
        let mut moves = ByPlayer::try_new(|player| self.likeliest_first(part, player))?;
        let (mut learnt, mut guess, mut blind) = (ByPlayer::<OptionList>::default(), Value::ZERO, BLIND_GUESSES);
        // Threads begin with different sides.
        let first = Player::BOTH[self.engine.rank % 2];
        loop {
            let mut refutations = ByPlayer::new(|_| None);
            for player in [first, first.opponent()] {
                refutations[player] = self.first_as_good(player, &moves[player], guess)?;
            }
            if refutations.left.or(refutations.right).is_none() {
                return Ok(Some(guess));
            }
            let is_blind = blind > 0 && values.as_number(guess).is_some();
            if !is_blind && lessons == Lessons::Guesses {
                return Ok(None);
            }
            for player in [first, first.opponent()] {
                let Some(index) = refutations[player] else { continue };
                // A move that refuted one guess is the likeliest to refute the next.
                moves[player][..=index].rotate_right(1);
                let lesson = match is_blind {
                    true => guess,
                    false => {
                        let terms = self.terms(&moves[player].remove(0).option, Self::learn_value)?;
                        values.unpack(values.total(&terms)?)?
                    }
                };
                learnt[player].push(lesson);
            }
            blind = if is_blind { blind - 1 } else { 0 };
            guess = values.simplify(learnt.clone())?;
        }
    }

    fn likeliest_first(&mut self, part: &P, player: Player) -> Result<Vec<Move<P>>> {
        let mut moves = Vec::new();
        self.rules.options(part, Wanted::MovesOf(player), &mut |_, option| {
            let mut reply = self.empty_state();
            self.add_sum(&mut reply, option, -Sign::favouring(player))?;
            moves.push((self.estimate_sum(&reply)?.cost(), Move { option: option.clone(), reply }));
            Ok(ControlFlow::Continue(()))
        })?;
        moves.sort_by_cached_key(|&(cost, _)| cost);
        Ok(moves.into_iter().map(|(_, found)| found).collect())
    }

    /// The first move to a position that is at least as good for `player` as `guess`.
    fn first_as_good(&mut self, player: Player, moves: &[Move<P>], guess: Value) -> Result<Option<usize>> {
        let values = &self.engine.values;
        for (index, candidate) in moves.iter().enumerate() {
            let mut state = candidate.reply.clone();
            values.budget.spend(8)?;
            state.add_value(values, values.in_favour_of(player, guess)?)?;
            if !self.decide(&state)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
