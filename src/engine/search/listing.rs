//! Listing the moves from a sum, each with a score that says how soon it should be made.

use super::options::{Listed, Move, Options};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::base::table::hash_of;
use crate::engine::history::History;
use crate::engine::{Context, Engine, Part, Parts, State, Wanted};
use crate::value::{LowerBound, Player};
use std::ops::ControlFlow;

/// What a move in a small value, or in the number, promises beside the best move in a large part.
const PROMISE_IN_A_VALUE: i32 = -LowerBound::MOVE as i32;
const PROMISE_IN_THE_NUMBER: i32 = 4 * PROMISE_IN_A_VALUE;

impl<P: Part> Options<P> {
    /// Lists Left's moves in a sum. `best_move` is the place of one that goes first.
    #[inline]
    pub fn list(&mut self, searcher: &mut Searcher<P>, state: &State<P>, best_move: Option<usize>) -> Result<()> {
        let Options { moves, raw, split, open, .. } = self;
        let (Engine { values, params, .. }, rules) = (searcher.engine, searcher.rules);
        moves.clear();
        raw.clear();
        split.clear();
        open.clear();
        let promise_score = i64::from(params.promise_score);
        let listed = |history: &History, made: Move, context: Context, place: u32, promise: i32| {
            let promised = (i64::from(promise) * promise_score).div_euclid(LowerBound::MOVE) as i32;
            Listed { made, context, score: history.score(context) + promised, place }
        };
        // By number translation, a move in the number is needless beside a value that is no number.
        if state.terms.small.iter().all(|summand| summand.breadth == 0)
            && let Some(number) = (-state.number).right_option()
        {
            moves.push(listed(&searcher.history, Move::Number(number), [0, 1], 0, PROMISE_IN_THE_NUMBER));
        }
        let mut place = 1;
        for (term, summand) in state.terms.small.iter().enumerate() {
            for option in values.options(summand.value)?.left {
                let hash = hash_of(&(summand.value, option));
                let (made, context) = (Move::Value(term as u32, option), [hash as u16, (hash >> 16) as u16]);
                moves.push(listed(&searcher.history, made, context, place, PROMISE_IN_A_VALUE));
                place += 1;
            }
        }
        for (term, (part, sign)) in state.terms.large.iter().enumerate() {
            let first = raw.len();
            if searcher.raw_moves(state, term, raw)? {
                let history = &searcher.history;
                moves.extend(raw[first..].iter().enumerate().map(|(offset, it)| {
                    let made = Move::Part(term as u32, (first + offset) as u32);
                    listed(history, made, it.context, place + it.place, it.promise)
                }));
                place += raw[first..].last().map_or(0, |last| last.place + 1);
                continue;
            }
            rules.options(part, Wanted::MovesOf(Player::Left.under(*sign)), &mut |_, option| {
                let made = Move::SplitPart(term as u32, split.len() as u32);
                moves.push(listed(&searcher.history, made, [2, 3], place, 0));
                split.push(std::mem::replace(option, Parts::new()));
                place += 1;
                Ok(ControlFlow::Continue(()))
            })?;
        }
        if let Some(best) = best_move.and_then(|best| moves.iter_mut().find(|it| it.place as usize == best)) {
            best.score += params.best_move_score;
        }
        Ok(())
    }
}
