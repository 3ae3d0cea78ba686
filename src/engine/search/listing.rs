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
        let Options { negative, moves, raw, split, open, .. } = self;
        let (Engine { values, params, .. }, rules) = (searcher.engine, searcher.rules);
        negative.negate(values, state)?;
        moves.clear();
        raw.clear();
        split.clear();
        open.clear();
        let mut add = |history: &History, made: Move, context: Context, place: u32, promise: i32| {
            let promised = (i64::from(promise) * i64::from(params.promise_score) / LowerBound::MOVE) as i32;
            let remembered = if best_move == Some(place as usize) { params.best_move_score } else { 0 };
            moves.push(Listed { made, context, score: history.score(context) + promised + remembered, place });
        };
        // By number translation, a move in the number is needless beside a value that is no number.
        if negative.terms.small.iter().all(|&value| values.as_number(value).is_some())
            && let Some(number) = negative.number.right_option()
        {
            add(&searcher.history, Move::Number(number), [0, 1], 0, PROMISE_IN_THE_NUMBER);
        }
        let mut place = 1;
        for (term, &value) in (0..).zip(&negative.terms.small) {
            for option in values.options(value)?.right {
                let hash = hash_of(&(value, option));
                let context = [hash as u16, (hash >> 16) as u16];
                add(&searcher.history, Move::Value(term, option), context, place, PROMISE_IN_A_VALUE);
                place += 1;
            }
        }
        for (term, (part, sign)) in (0..).zip(&negative.terms.large) {
            let (player, first) = (Player::Right.under(*sign), raw.len());
            if searcher.raw_moves(negative, term as usize, raw)? {
                let best = raw[first..].iter().map(|it| it.promise).max().unwrap_or(0);
                for (index, it) in (first as u32..).zip(&raw[first..]) {
                    add(&searcher.history, Move::Part(term, index), it.context, place + it.place, it.promise - best);
                }
                place += raw[first..].last().map_or(0, |last| last.place + 1);
                continue;
            }
            rules.options(part, Wanted::MovesOf(player), &mut |_, option| {
                add(&searcher.history, Move::SplitPart(term, split.len() as u32), [2, 3], place, 0);
                split.push(std::mem::replace(option, Parts::new()));
                place += 1;
                Ok(ControlFlow::Continue(()))
            })?;
        }
        Ok(())
    }
}
