//! Who wins a sum, without its value: large parts are played out, and small ones stand as their exact values.

use super::{Appraisal, Engine, Parts, Rules, Solver, Split};
use crate::budget::deeper;
use crate::error::Result;
use crate::memo::{Lossy, Table, hash_of};
use crate::value::{Assurance, ByPlayer, Player, Value};
use smallvec::SmallVec;
use std::sync::Arc;

const MAX_STATES: usize = 1 << 26;
const RECENT_PARTS: usize = 1 << 12;
/// The table is emptied when less memory than this is left.
const HEADROOM: usize = 32 << 20;
/// Two values are added up if the product of their breadths is at most this.
const MERGED_BREADTH: usize = 4;

/// A sum in which Left is to move, with its terms in a standard order.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State<P> {
    large: SmallVec<[Split<P>; 1]>,
    /// None is zero.
    small: SmallVec<[Value; 4]>,
}

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Known(bool),
    /// Some thread has been at work on it, so it is best left for last.
    Busy,
}

struct Verdicts<P>(Table<State<P>, Verdict>);

impl<P> Default for Verdicts<P> {
    fn default() -> Self {
        Verdicts(Table::bounded(MAX_STATES))
    }
}

struct Search<'a, R: Rules> {
    engine: &'a Engine,
    rules: &'a R,
    solver: Solver<'a, R>,
    verdicts: Arc<Verdicts<R::Position>>,
    appraisals: Lossy<R::Position, Appraisal>,
    visited: usize,
}

impl Engine {
    /// Whether `first` wins by starting in the sum of `rest` and `positions`, each with the player who is Left in it.
    pub fn search<R: Rules>(
        &self,
        rules: &R,
        positions: &[Split<R::Position>],
        rest: Value,
        first: Player,
    ) -> Result<bool> {
        self.with_team(|engine| {
            let (solver, verdicts) = (Solver::new(engine, rules), engine.memory(rules));
            let mut search =
                Search { engine, rules, solver, verdicts, appraisals: Lossy::new(RECENT_PARTS), visited: 0 };
            let mut state = State { large: SmallVec::new(), small: SmallVec::new() };
            search.add_value(&mut state, engine.values.in_favour_of(first, rest)?)?;
            for (position, left) in positions {
                search.add_position(&mut state, position.clone(), left.relative_to(first))?;
            }
            match search.at_a_glance(&state)? {
                Ok(wins) => Ok(wins),
                Err(_) => search.wins(&state),
            }
        })
    }
}

impl<R: Rules> Search<'_, R> {
    fn add_position(&mut self, state: &mut State<R::Position>, position: R::Position, left: Player) -> Result<()> {
        let (engine, mut parts) = (self.engine, Parts::new());
        self.rules.split(position, &mut parts);
        let oriented = |worth| engine.values.in_favour_of(left, engine.value_of(worth)?);
        self.add_value(state, oriented(self.solver.settled(&parts)?)?)?;
        for part in &parts.open {
            if self.rules.is_small(part) {
                let value = oriented(self.solver.part_worth(part)?)?;
                self.add_value(state, value)?;
                continue;
            }
            let (standard, standard_left) = self.rules.normalise(part);
            let left = standard_left.relative_to(left);
            match state.large.iter().position(|(other, other_left)| *other == standard && *other_left != left) {
                Some(negative) => drop(state.large.remove(negative)),
                None if state.large.is_empty() => state.large.push((standard, left)),
                None => {
                    let place = state.large.partition_point(|(other, _)| hash_of(other) < hash_of(&standard));
                    state.large.insert(place, (standard, left));
                }
            }
        }
        Ok(())
    }

    /// Simple values are added up, and others stay apart: their sum could be far larger than both.
    fn add_value(&self, state: &mut State<R::Position>, mut value: Value) -> Result<()> {
        let values = &self.engine.values;
        while value != Value::ZERO {
            let (negative, breadth) = (values.negative(value)?, values.breadth(value));
            let is_simple = |&other: &Value| breadth * values.breadth(other) <= MERGED_BREADTH;
            let partner = state
                .small
                .iter()
                .position(|&other| other == negative)
                .or_else(|| state.small.iter().position(is_simple));
            let Some(partner) = partner else {
                state.small.insert(state.small.partition_point(|&other| other < value), value);
                break;
            };
            value = values.sum(value, state.small.remove(partner))?;
        }
        Ok(())
    }

    fn appraise(&mut self, part: &R::Position) -> Result<Appraisal> {
        if let Some(appraisal) = self.appraisals.get(part) {
            return Ok(appraisal);
        }
        let appraisal = self.rules.appraise(part, &mut self.solver)?;
        self.appraisals.insert(part.clone(), appraisal);
        Ok(appraisal)
    }

    /// Whether Left wins, if that needs no search. Otherwise a guess at how long it takes to show that she loses.
    fn at_a_glance(&mut self, state: &State<R::Position>) -> Result<Result<bool, i64>> {
        let values = &self.engine.values;
        match (&state.large[..], &state.small[..]) {
            ([], []) => return Ok(Ok(false)),
            ([], &[only]) => return Ok(Ok(values.wins_first(Player::Left, only))),
            ([], &[g, h]) => return Ok(Ok(!values.at_most(g, values.negative(h)?)?)),
            _ => {}
        }
        let (mut assured, mut advantage, mut effort) = (ByPlayer::new(|_| Assurance::of_integer(0)), 0, 0);
        for &value in &state.small {
            let more = values.assurances(value)?;
            assured = ByPlayer::new(|player| assured[player] + more[player]);
            advantage += more.left.worth();
        }
        for (part, left) in &state.large {
            let appraisal = self.appraise(part)?;
            assured = ByPlayer::new(|player| assured[player] + appraisal.assured[player.relative_to(*left)]);
            advantage += appraisal.advantage * i64::from(left.sign());
            effort += appraisal.effort;
        }
        if assured.left.wins_first() || assured.right.wins_second() {
            return Ok(Ok(assured.left.wins_first()));
        }
        Ok(match self.verdicts.0.get(state) {
            Some(Verdict::Known(wins)) => Ok(wins),
            _ => Err(advantage + effort),
        })
    }

    /// Takes each option of Left with the players exchanged, and stops when `take` says so.
    fn any_option(
        &mut self,
        state: &State<R::Position>,
        mut take: impl FnMut(&mut Self, State<R::Position>) -> Result<bool>,
    ) -> Result<bool> {
        let values = &self.engine.values;
        let mut negative = State {
            large: state.large.iter().map(|(part, left)| (part.clone(), left.opponent())).collect(),
            small: state.small.iter().map(|&value| values.negative(value)).collect::<Result<_, _>>()?,
        };
        negative.small.sort_unstable();
        for index in 0..negative.small.len() {
            let mut others = negative.clone();
            for option in values.options(others.small.remove(index))?.right {
                let mut next = others.clone();
                self.add_value(&mut next, option)?;
                if take(self, next)? {
                    return Ok(true);
                }
            }
        }
        for index in 0..negative.large.len() {
            let (mut others, mut options) = (negative.clone(), SmallVec::<[_; 32]>::new());
            let (part, left) = others.large.remove(index);
            self.rules.sensible_moves(&part, left.opponent(), |option| {
                options.push(option);
                Ok(self.engine.budget().spend(8)?)
            })?;
            for option in options {
                let mut next = others.clone();
                self.engine.budget().spend(self.rules.size(&part))?;
                self.add_position(&mut next, option, left)?;
                if take(self, next)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn wins(&mut self, state: &State<R::Position>) -> Result<bool> {
        if let Verdict::Known(wins) = self.verdicts.0.update(state, |verdict| *verdict.get_or_insert(Verdict::Busy)) {
            return Ok(wins);
        }
        self.engine.expanding()?;
        self.visited += 1;
        if self.visited.is_multiple_of(1 << 14) && !self.engine.budget().has_room_for(HEADROOM) {
            self.verdicts.0.clear();
        }
        let mut open = Vec::new();
        let is_plain_win = self.any_option(state, |search, next| {
            Ok(search.at_a_glance(&next)?.map_err(|guess| open.push((guess, next))) == Ok(false))
        })?;
        open.sort_by_key(|(guess, _)| *guess);
        let wins = is_plain_win || deeper(|| self.any_loses(&open))?;
        self.verdicts.0.insert(state, Verdict::Known(wins));
        Ok(wins)
    }

    /// Threads search the likeliest option together, and share out the others.
    fn any_loses(&mut self, states: &[(i64, State<R::Position>)]) -> Result<bool> {
        let mut deferred = Vec::new();
        for (index, (_, state)) in states.iter().enumerate() {
            if index > 0 && self.verdicts.0.get(state) == Some(Verdict::Busy) {
                deferred.push(state);
            } else if !self.wins(state)? {
                return Ok(true);
            }
        }
        for state in deferred {
            if !self.wins(state)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
