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

use super::descent::Descends;
use super::outcome::{LargeParts, Minimax, PlayOut};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::engine::{Engine, Method, MethodName, Pace, Params, Part, Parts, Shares, State, Wanted, checkpoint};
use crate::value::{ByPlayer, OptionList, PackedValue, Player, Sign, Value};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

/// Finds the value of a part if it is a simple number, or one plus star, and otherwise withdraws. Its guesses learn only
/// from each other, so it takes only a few outcome searches.
pub(in crate::engine) struct NumberSearch<'q, P> {
    pub part: &'q P,
    pub shares: Shares,
}

impl<P: Part> Method<Searcher<'_, P>, PackedValue> for NumberSearch<'_, P> {
    fn name(&self) -> Option<MethodName> {
        Some(MethodName::NumberSearch)
    }

    fn pace(&self, _: &Searcher<P>) -> Pace {
        Pace::Share(self.shares.number)
    }

    fn work(&mut self, searcher: &mut Searcher<P>) -> Result<Option<PackedValue>> {
        // Where values are dear to search for, it is cheaper to play out a sum than to find the values of its parts.
        let minimax = if self.shares.value >= 1.0 { Minimax(&KeepOnePart) } else { Minimax(&PlayOut) };
        minimax.search(searcher, |searcher| searched_value(searcher, &minimax, self.part, Lessons::Guesses))
    }
}

/// Finds the value of a part, whatever it is.
pub(in crate::engine) struct ValueSearch<'q, P> {
    part: &'q P,
    shares: Shares,
    /// How many values had been found when it began.
    found_before: Option<usize>,
}

impl<'q, P> ValueSearch<'q, P> {
    pub fn new(part: &'q P, shares: Shares) -> Self {
        ValueSearch { part, shares, found_before: None }
    }
}

impl<P: Part> Method<Searcher<'_, P>, PackedValue> for ValueSearch<'_, P> {
    fn name(&self) -> Option<MethodName> {
        Some(MethodName::ValueSearch)
    }

    fn pace(&self, searcher: &Searcher<P>) -> Pace {
        let found = self.found_before.map_or(0, |before| searcher.memory.values_found.load(Relaxed) - before);
        Pace::Share(self.shares.of_value_after(found))
    }

    fn work(&mut self, searcher: &mut Searcher<P>) -> Result<Option<PackedValue>> {
        self.found_before.get_or_insert(searcher.memory.values_found.load(Relaxed));
        Minimax(&KeepOnePart).search(searcher, |searcher| learn_value(searcher, self.part).map(Some))
    }
}

/// Plays out only the largest part of a sum, and finds the values of the others. The same parts come up beside guess
/// after guess, so their values pay for themselves.
struct KeepOnePart;

impl<P: Part> LargeParts<P> for KeepOnePart {
    fn merged_breadth(&self, params: &Params) -> u8 {
        params.merged_breadth_for_values
    }

    fn most_small_size(&self, params: &Params) -> usize {
        params.most_small_size_for_values
    }

    fn discount(&self, params: &Params) -> f64 {
        params.discount_for_values
    }

    /// Many options are settled by their values, so it pays to make them all.
    fn hasty_work(&self, _: &Params) -> f32 {
        0.0
    }

    fn expect(&self, searcher: &Searcher<P>, part: &P) {
        searcher.table.prefetch(part);
    }

    /// Comparing two values is far quicker than playing out their difference.
    fn known_winner(&self, searcher: &Searcher<P>, state: &State<P>) -> Result<Option<bool>> {
        let (values, small) = (&searcher.engine.values, &state.terms.small);
        let ([(part, sign)], [] | [_]) = (&state.terms.large[..], &small[..]) else { return Ok(None) };
        let Some(value) = searcher.table.get(part).value() else { return Ok(None) };
        let value = values.signed(*sign, values.unpack(value)?)?;
        let other = state.terms.value_at(0);
        Ok(Some(values.left_wins_first_beside(value, other, state.number)?))
    }

    fn simpler_sum(&self, searcher: &mut Searcher<P>, state: &State<P>) -> Result<Option<State<P>>> {
        if state.terms.large.len() <= 1 {
            return Ok(None);
        }
        let (values, mut state) = (&searcher.engine.values, state.clone());
        let mut smallest = (usize::MAX, 0);
        for (index, (part, _)) in state.terms.large.iter().enumerate() {
            smallest = smallest.min((searcher.rules.size(part)?, index));
        }
        let (part, sign) = state.terms.large.remove(smallest.1);
        state.add_value(values, sign, learn_value(searcher, &part)?)?;
        Ok(Some(state))
    }
}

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

fn learn_value<P: Part>(searcher: &mut Searcher<P>, part: &P) -> Result<PackedValue> {
    if let Some(value) = searcher.small_value(part)? {
        return Ok(value);
    }
    let value = searched_value(searcher, &Minimax(&KeepOnePart), part, Lessons::GuessesAndOptions)?;
    Ok(value.expect("options teach any value"))
}

fn searched_value<P: Part>(
    searcher: &mut Searcher<P>,
    minimax: &Minimax<P>,
    part: &P,
    lessons: Lessons,
) -> Result<Option<PackedValue>> {
    let (values, (standard, sign)) = (&searcher.engine.values, searcher.rules.normalise(part));
    let value = match searcher.found_value(&standard, searcher.table.get(&standard)) {
        Some(value) => value,
        None => {
            let found = checkpoint::value(searcher.engine, searcher.rules, &standard, || {
                let found =
                    searcher.one_move_deeper(|searcher| guess_and_check(searcher, minimax, &standard, lessons))?;
                Ok(found.map(|value| values.pack(value)))
            })?;
            let Some(value) = found else { return Ok(None) };
            searcher.note_value(&standard, value);
            searcher.memory.values_found.fetch_add(1, Relaxed);
            value
        }
    };
    Ok(Some(values.packed_signed(sign, value)?))
}

fn guess_and_check<P: Part>(
    searcher: &mut Searcher<P>,
    minimax: &Minimax<P>,
    part: &P,
    lessons: Lessons,
) -> Result<Option<Value>> {
    let engine = searcher.engine;
    let values = &engine.values;
    let mut moves = ByPlayer::try_new(|player| likeliest_first(searcher, minimax, part, player))?;
    let (mut learnt, mut guess) = (ByPlayer::<OptionList>::default(), Value::ZERO);
    // A blind guess learns only from the guess before it, and not from the option that refuted that.
    let mut blind_guesses = engine.params.blind_guesses;
    // Threads begin with different sides.
    let first = Player::BOTH[engine.rank % 2];
    loop {
        let mut refutations = ByPlayer::new(|_| None);
        for player in [first, first.opponent()] {
            refutations[player] = first_as_good(searcher, minimax, player, &moves[player], guess)?;
        }
        if refutations.left.or(refutations.right).is_none() {
            return Ok(Some(guess));
        }
        let is_blind = blind_guesses > 0 && values.as_number(guess).is_some();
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
                    let terms = moves[player].remove(0).option.terms(values, |part| learn_value(searcher, part))?;
                    values.unpack(values.total(&terms)?)?
                }
            };
            learnt[player].push(lesson);
        }
        blind_guesses = if is_blind { blind_guesses - 1 } else { 0 };
        guess = values.simplify(learnt.clone())?;
    }
}

fn likeliest_first<P: Part>(
    searcher: &mut Searcher<P>,
    minimax: &Minimax<P>,
    part: &P,
    player: Player,
) -> Result<Vec<Move<P>>> {
    let mut moves = Vec::new();
    searcher.rules.options(part, Wanted::MovesOf(player), &mut |_, option| {
        let reply = minimax.state_of(searcher, option, Sign::favouring(player.opponent()))?;
        moves.push((searcher.estimate_sum(&reply)?.cost(), Move { option: option.clone(), reply }));
        Ok(ControlFlow::Continue(()))
    })?;
    moves.sort_by_cached_key(|&(cost, _)| cost);
    Ok(moves.into_iter().map(|(_, found)| found).collect())
}

/// The first move to a position that is at least as good for `player` as `guess`.
fn first_as_good<P: Part>(
    searcher: &mut Searcher<P>,
    minimax: &Minimax<P>,
    player: Player,
    moves: &[Move<P>],
    guess: Value,
) -> Result<Option<usize>> {
    let Engine { values, params, .. } = searcher.engine;
    for (index, candidate) in moves.iter().enumerate() {
        let mut state = candidate.reply.clone();
        values.budget.spend(params.steps_per_guess)?;
        state.add_value(values, Sign::favouring(player), guess.into())?;
        if !minimax.left_wins(searcher, &state)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
