//! Canonical forms by search: guess a value, look for a move that refutes it, and learn from that move.
//!
//! Let `H = {A | B}`, where nothing in `A` is `>= G` and nothing in `B` is `<= G`. Then `G = H`, unless some
//! `G^L >= H` or some `G^R <= H`. Such an option may join `A` or `B`, and so may the refuted guess itself.
//! Options that refute no guess are gift horses, and their values are never needed.

use super::outcome::Search;
use super::state::State;
use crate::base::error::Result;
use crate::engine::{Engine, Parts, Rules};
use crate::value::{ByPlayer, OptionList, PackedValue, Player, Value};

/// The positions that plain evaluation may expand in its first turn.
const FIRST_TURN: usize = 256;
/// The search takes turns that are this many times as long.
const SEARCH_SHARE: usize = 8;
/// Guesses that learn only from each other find numbers, and numbers plus star. At most this many are made.
const BLIND_GUESSES: usize = 8;

/// A move as a sum in which the opponent starts, and the position that it leads to.
struct Move<P> {
    reply: State<P>,
    position: P,
}

impl Engine {
    /// The worth of a position of a partizan ruleset.
    pub fn search_value<R: Rules>(&self, rules: &R, position: &R::Position) -> Result<PackedValue> {
        self.in_parallel(|engine| {
            let mut search = Search::new(engine, rules);
            search.evaluates_parts = R::HAS_SIMPLE_VALUES;
            Ok(search.add_up(position.clone(), Search::race)?.into())
        })
    }
}

impl<R: Rules> Search<'_, R> {
    fn add_up(
        &mut self,
        position: R::Position,
        part_value: fn(&mut Self, &R::Position) -> Result<Value>,
    ) -> Result<Value> {
        let (engine, mut parts) = (self.engine, Parts::new());
        self.rules.split(position, &mut parts);
        let mut total = Value::ZERO;
        for part in &parts.open {
            total = engine.values.sum(total, part_value(self, part)?)?;
        }
        Ok(engine.values.sum(total, engine.value_of(self.solver.settled(&parts)?)?)?)
    }

    /// A thin part has few followers but many sums of them, so there plain evaluation wins. The two take turns.
    fn race(&mut self, part: &R::Position) -> Result<Value> {
        let (engine, mut turn) = (self.engine, FIRST_TURN);
        loop {
            if let Some(value) = engine.rationed(turn, || self.evaluated(part))? {
                return Ok(value);
            }
            if let Some(value) = engine.rationed(turn * SEARCH_SHARE, || self.part_value(part))? {
                return Ok(value);
            }
            turn += turn / 4;
        }
    }

    fn evaluated(&mut self, part: &R::Position) -> Result<Value> {
        Ok(self.engine.value_of(self.solver.part_value_packed(part)?)?)
    }

    pub fn part_value(&mut self, part: &R::Position) -> Result<Value> {
        if self.rules.is_small(part) {
            return self.evaluated(part);
        }
        let (engine, (standard, left)) = (self.engine, self.rules.normalise(part));
        let value = match self.solver.ledger.known(&standard) {
            Some(worth) => engine.value_of(worth)?,
            None => {
                let value = engine.descend(|| self.guess_and_check(&standard))?;
                self.solver.ledger.settle(&standard, value.into());
                value
            }
        };
        Ok(engine.values.in_favour_of(left, value)?)
    }

    fn guess_and_check(&mut self, part: &R::Position) -> Result<Value> {
        let values = &self.engine.values;
        let mut moves = ByPlayer::try_new(|player| self.likeliest_first(part, player))?;
        let (mut learnt, mut guess, mut blind) = (ByPlayer::<OptionList>::default(), Value::ZERO, BLIND_GUESSES);
        // Threads begin with different sides.
        let first = Player::BOTH[self.engine.worker_id() % 2];
        loop {
            let mut refutations = ByPlayer::new(|_| None);
            for player in [first, first.opponent()] {
                refutations[player] = self.first_as_good(player, &moves[player], guess)?;
            }
            if refutations.left.or(refutations.right).is_none() {
                return Ok(guess);
            }
            let is_blind = blind > 0 && values.as_number(guess).is_some();
            if !is_blind && !R::HAS_SIMPLE_VALUES {
                return self.evaluated(part);
            }
            for player in [first, first.opponent()] {
                let Some(index) = refutations[player] else { continue };
                // A move that refuted one guess is the likeliest to refute the next.
                moves[player][..=index].rotate_right(1);
                let lesson =
                    if is_blind { guess } else { self.add_up(moves[player].remove(0).position, Self::part_value)? };
                learnt[player].push(lesson);
            }
            blind = if is_blind { blind - 1 } else { 0 };
            guess = values.simplify(learnt.clone())?;
        }
    }

    fn likeliest_first(&mut self, part: &R::Position, player: Player) -> Result<Vec<Move<R::Position>>> {
        let mut moves = Vec::new();
        for position in self.solver.options(part, player)? {
            let mut reply = State::zero();
            self.add_position(&mut reply, position.clone(), player.opponent())?;
            moves.push((self.estimate_sum(&reply)?.cost(), Move { reply, position }));
        }
        moves.sort_by_key(|&(cost, _)| cost);
        Ok(moves.into_iter().map(|(_, found)| found).collect())
    }

    /// The first move to a position that is at least as good for `player` as `guess`.
    fn first_as_good(&mut self, player: Player, moves: &[Move<R::Position>], guess: Value) -> Result<Option<usize>> {
        let values = &self.engine.values;
        for (index, candidate) in moves.iter().enumerate() {
            let mut state = candidate.reply.clone();
            state.add_value(values, values.in_favour_of(player, guess)?)?;
            if !self.decide(&state)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}
