//! Two-player games on explicit graphs: who can force what, by retrograde analysis.
//!
//! The states from which a player can force a goal are found backwards from it. A state where that player moves joins
//! them as soon as one move leads to them. A state of the opponent's joins once every move does. From any state that
//! never joins, the opponent can stay outside for ever. Each move is looked at a fixed number of times, so the time is
//! linear.
//!
//! Invariants of that search:
//!
//! 1. `needed` counts the moves of a state that must still be shown to succeed. A state joins when it falls to 0.
//! 2. States leave the queue in order of distance. So a distance is the length of best play, with the winner hurrying
//!    and the loser delaying.
//!
//! In a Büchi game Left must win or see marked moves made for ever. She has lost where she cannot force even one more
//! marked move into a state that is not yet lost, and wherever Right can force such a state. Repeating the two searches
//! until nothing changes leaves the states where she can always force one more. A chain of loops would take a round for
//! each, so the strongly connected components are solved one at a time, each after all that it leads to.

use super::components::{components, membership};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::OrderedSet;
use crate::value::Player;
use std::collections::VecDeque;
use std::hash::Hash;

/// What a state offers.
pub(super) enum Turn<S> {
    /// The player to move, and each move with whether it is marked. A player with no move loses.
    Moves(Player, Vec<(S, bool)>),
    WonBy(Player),
}

pub(super) struct TurnGraph<S> {
    pub states: OrderedSet<S>,
    movers: Vec<Player>,
    degrees: Vec<u32>,
    /// For each state, the moves into it.
    sources: Vec<Vec<(u32, bool)>>,
}

impl<S: Clone + Eq + Hash> TurnGraph<S> {
    /// The starts come first among the states, less any repeats.
    pub fn explore(
        starts: impl IntoIterator<Item = S>,
        budget: &Budget,
        mut turn: impl FnMut(&S) -> Result<Turn<S>>,
    ) -> Result<Self> {
        let mut turns = TurnGraph {
            states: starts.into_iter().collect(),
            movers: Vec::new(),
            degrees: Vec::new(),
            sources: Vec::new(),
        };
        while let Some(state) = turns.states.get_index(turns.movers.len()) {
            let (mover, moves) = match turn(state)? {
                Turn::Moves(mover, moves) => (mover, moves),
                Turn::WonBy(winner) => (winner.opponent(), Vec::new()),
            };
            budget.spend(8 + moves.len())?;
            turns.degrees.push(moves.len() as u32);
            let targets: Vec<_> =
                moves.into_iter().map(|(target, marked)| (turns.states.insert_full(target).0, marked)).collect();
            turns.sources.resize(turns.states.len(), Vec::new());
            targets
                .into_iter()
                .for_each(|(target, marked)| turns.sources[target].push((turns.movers.len() as u32, marked)));
            turns.movers.push(mover);
        }
        Ok(turns)
    }

    /// For each state, in how many moves `player` can force one of these: the opponent stuck, a `goal`, or a move that `scores`.
    fn force(
        &self,
        player: Player,
        goal: &[bool],
        scores: impl Fn(usize, bool) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Option<u32>>, Signal> {
        let needed = |state: usize| if self.movers[state] == player { 1 } else { self.degrees[state] };
        let mut needed: Vec<u32> = (0..self.movers.len())
            .map(|state| if goal.get(state) == Some(&true) { 0 } else { needed(state) })
            .collect();
        for (target, sources) in self.sources.iter().enumerate() {
            budget.spend(sources.len() + 1)?;
            sources
                .iter()
                .filter(|source| scores(target, source.1))
                .for_each(|&(source, _)| needed[source as usize] = needed[source as usize].saturating_sub(1));
        }
        let mut distances: Vec<_> = needed.iter().map(|&needed| (needed == 0).then_some(0)).collect();
        let mut queue: VecDeque<usize> = (0..needed.len()).filter(|&state| needed[state] == 0).collect();
        while let Some(target) = queue.pop_front() {
            debug_assert!(
                needed[target] == 0 && queue.front().is_none_or(|&next| distances[target] <= distances[next])
            );
            budget.spend(self.sources[target].len() + 1)?;
            for source in
                self.sources[target].iter().filter(|source| !scores(target, source.1)).map(|source| source.0 as usize)
            {
                needed[source] = needed[source].saturating_sub(1);
                if needed[source] == 0 && distances[source].is_none() {
                    distances[source] = distances[target].map(|distance| distance + 1);
                    queue.push_back(source);
                }
            }
        }
        Ok(distances)
    }

    /// For each state, in how many moves `player` can force a win.
    pub fn wins(&self, player: Player, budget: &Budget) -> Result<Vec<Option<u32>>, Signal> {
        self.force(player, &[], |_, _| false, budget)
    }

    /// The states from which Left can either win or see marked moves made for ever: a Büchi game.
    pub fn left_endures(&self, budget: &Budget) -> Result<Vec<bool>, Signal> {
        let size = self.movers.len();
        let sources = |state: usize| self.sources[state].iter().map(|&(source, _)| source as usize).collect();
        let components = components(size, sources, budget)?;
        let (membership, mut places) = (membership(&components), vec![0; size]);
        // Whether the mover can leave the component for a state that they win.
        let (mut has_way_out, mut endures) = (vec![false; size], vec![false; size]);
        for members in components.iter().rev() {
            members.iter().zip(0..).for_each(|(&state, place)| places[state] = place);
            let mover =
                |state: usize| if has_way_out[state] { self.movers[state].opponent() } else { self.movers[state] };
            let mut inside = TurnGraph::<()> {
                states: OrderedSet::default(),
                movers: members.iter().copied().map(mover).collect(),
                degrees: vec![0; members.len()],
                sources: vec![Vec::new(); members.len()],
            };
            for (place, &target) in members.iter().enumerate() {
                for &(source, marked) in &self.sources[target] {
                    let source = source as usize;
                    if membership[source] == membership[target] && !has_way_out[source] {
                        inside.degrees[places[source] as usize] += 1;
                        inside.sources[place].push((places[source], marked));
                    }
                }
            }
            for (&state, verdict) in members.iter().zip(inside.left_endures_by_rounds(budget)?) {
                endures[state] = verdict;
                for &(source, _) in &self.sources[state] {
                    has_way_out[source as usize] |= verdict == (self.movers[source as usize] == Player::Left);
                }
            }
        }
        Ok(endures)
    }

    fn left_endures_by_rounds(&self, budget: &Budget) -> Result<Vec<bool>, Signal> {
        let mut lost = Vec::new();
        loop {
            lost = self.force(Player::Right, &lost, |_, _| false, budget)?.iter().map(Option::is_some).collect();
            let marks_again = self.force(Player::Left, &[], |target, marked| marked && !lost[target], budget)?;
            let still_lost: Vec<bool> =
                lost.iter().zip(marks_again).map(|(&lost, again)| lost || again.is_none()).collect();
            if still_lost == lost {
                return Ok(lost.into_iter().map(|lost| !lost).collect());
            }
            lost = still_lost;
        }
    }
}
