//! The moves from one sum, in the order in which they seem worth trying. Nothing is done with a move until it is wanted.

use super::best_first::OpenOption;
use crate::base::table::Key;
use crate::engine::history::History;
use crate::engine::{Context, Part, Parts, RawMove, State};
use crate::value::{FixedPoint, Value};
use std::hint::select_unpredictable;

/// Only so many moves are put in order. By then it is likely that all will be needed.
const MOST_SORTED: usize = 14;

/// A move of Left's. Each kind is named for the term that it is in.
#[derive(Clone, Copy)]
pub(super) enum Move {
    /// To the negative of this number.
    Number(FixedPoint),
    /// From the small value at this place, to this option.
    Value(u32, Value),
    /// From the large part at this place, to the raw move at this place.
    Part(u32, u32),
    /// The same, to the split option at this place.
    SplitPart(u32, u32),
}

#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub made: Move,
    pub context: Context,
    /// What history says of it, with its promise.
    pub score: i32,
    /// Its place among all the moves, which does not depend on their scores.
    pub place: u32,
}

/// The sum that a move leaves, with the players exchanged.
pub(super) struct Child<P> {
    pub state: State<P>,
    pub key: Key,
    /// The place of the move that won it with another number.
    pub best_move: Option<usize>,
    /// Whether the table may have proof numbers for it.
    pub was_left_open: bool,
    /// Whether Left wins it, if its values or the table say so.
    pub wins: Option<bool>,
}

impl<P> Child<P> {
    pub fn new(state: State<P>) -> Self {
        Child { state, key: Key::default(), best_move: None, was_left_open: false, wins: None }
    }
}

/// It is used for one sum after another, and keeps its room.
pub(super) struct Options<P> {
    pub moves: Vec<Listed>,
    pub raw: Vec<RawMove<P>>,
    pub split: Vec<Parts<P>>,
    /// Each of the moves that has been made has its child at the same place.
    pub children: Vec<Child<P>>,
    /// The children that need a search.
    pub open: Vec<OpenOption>,
}

impl<P: Part> Options<P> {
    pub fn new() -> Self {
        let (moves, raw, split, children, open) = Default::default();
        Options { moves, raw, split, children, open }
    }

    /// Whether history knows the moves. If the ruleset gave no contexts, it does not.
    #[inline]
    pub fn has_contexts(&self) -> bool {
        self.split.is_empty()
    }

    /// Brings the best of the moves from this place on to this place, and makes room for its child.
    #[inline]
    pub fn bring_forward(&mut self, place: usize) {
        if place < MOST_SORTED {
            let (rest, mut best) = (&mut self.moves[place..], (0, i32::MIN));
            for (at, listed) in rest.iter().enumerate() {
                best = select_unpredictable(listed.score > best.1, (at, listed.score), best);
            }
            rest.swap(0, best.0);
        }
        if self.children.len() == place {
            self.children.push(Child::new(State::zero(0)));
        }
    }

    /// Teaches history that the move at this place has won.
    #[inline]
    pub fn teach(&self, history: &mut History, winner: usize, reward: i32, tolerance: i32) {
        let Listed { context, score, .. } = self.moves[winner];
        let mut mistakes = 0;
        for (place, rival) in self.moves.iter().enumerate() {
            if rival.score + tolerance > score && place != winner && rival.context != context {
                history.reward(rival.context, -reward);
                mistakes += 1;
            }
        }
        if mistakes > 0 {
            history.reward(context, reward * mistakes);
        }
    }
}
