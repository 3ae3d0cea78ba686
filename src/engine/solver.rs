//! The value of a position, found part by part from its ruleset's moves.

use super::{Claim, Engine, OnBusy, Parts, PositionTable, Rules};
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::Lossy;
use crate::value::{ByPlayer, LowerBound, Mex, OptionList, PackedValue, Player, Value};
use smallvec::SmallVec;
use std::sync::Arc;

/// Small enough to stay in a core's own cache.
const RECENT_PARTS: usize = 1 << 12;
const RECENT_LOWER_BOUNDS: usize = 1 << 14;

/// A part that has not been seen lately.
#[derive(Clone)]
struct Unknown<P> {
    part: P,
    standard: P,
    /// Who has Left's moves in the standard form.
    left: Player,
}

struct Move {
    player: Player,
    /// The worth of its parts so far. The `settled` ones come last, so that sums differing only in those are shared.
    total: PackedValue,
    settled: PackedValue,
}

pub(crate) struct Solver<'a, R: Rules> {
    pub engine: &'a Engine,
    rules: &'a R,
    pub ledger: Arc<PositionTable<R::Position>>,
    /// Parts as they turn up, so that a hit needs neither symmetry nor a lock.
    recent: Lossy<R::Position, PackedValue>,
    /// The moves of each position that is being expanded, and their unknown parts, each with the index of its move.
    moves: Vec<Move>,
    unknowns: Vec<(usize, Unknown<R::Position>)>,
    lower_bounds: ByPlayer<Lossy<R::Position, LowerBound>>,
}

impl Engine {
    /// The worth of a position, on all threads if it proves large.
    pub fn solve<R: Rules>(&self, rules: &R, position: &R::Position) -> Result<PackedValue> {
        if const { !R::IS_SEARCHED } {
            self.in_parallel(|engine| Solver::new(engine, rules).worth(position.clone()))
        } else if R::IMPARTIAL {
            self.search_grundy(rules, position)
        } else {
            self.search_value(rules, position)
        }
    }
}

impl<'a, R: Rules> Solver<'a, R> {
    pub fn new(engine: &'a Engine, rules: &'a R) -> Self {
        Solver {
            engine,
            rules,
            ledger: engine.memory(rules),
            recent: Lossy::new(RECENT_PARTS),
            moves: Vec::new(),
            unknowns: Vec::new(),
            lower_bounds: ByPlayer::new(|_| Lossy::new(RECENT_LOWER_BOUNDS)),
        }
    }

    pub fn worth(&mut self, position: R::Position) -> Result<PackedValue> {
        let mut parts = Parts::new();
        self.rules.split(position, &mut parts);
        let mut total = PackedValue::NIL;
        for part in &parts.open {
            total = self.engine.add(total, self.part_value_packed(part)?)?;
        }
        Ok(self.engine.add(total, self.settled(&parts)?)?)
    }

    pub fn value(&mut self, position: R::Position) -> Result<Value> {
        Ok(self.engine.value_of(self.worth(position)?)?)
    }

    /// The worth of something that `split` gave.
    pub fn part_value_packed(&mut self, part: &R::Position) -> Result<PackedValue> {
        self.look_up(part.clone())
            .or_else(|unknown| Ok(self.resolve(unknown, OnBusy::Join)?.expect("insisting always gives an answer")))
    }

    /// What a player can count on in a position that is quick to evaluate.
    #[inline]
    pub fn lower_bound(&mut self, position: R::Position, player: Player) -> Result<LowerBound> {
        if let Some(known) = self.lower_bounds[player].get(&position) {
            return Ok(known);
        }
        let lower_bound = self.engine.values.lower_bounds(self.value(position.clone())?)?[player];
        self.lower_bounds[player].insert(position, lower_bound);
        Ok(lower_bound)
    }

    /// Where the sensible moves lead.
    #[inline]
    pub fn options(&self, part: &R::Position, player: Player) -> Result<SmallVec<[R::Position; 32]>> {
        let mut options = SmallVec::new();
        self.rules.sensible_moves(part, player, |option| {
            options.push(option);
            Ok(self.engine.budget().spend(2)?)
        })?;
        Ok(options)
    }

    /// The parts that need no evaluation, added up.
    #[inline]
    pub fn settled(&self, parts: &Parts<R::Position>) -> Result<PackedValue> {
        let star = PackedValue::impartial(parts.star);
        match parts.integer {
            0 => Ok(star),
            integer => Ok(self.engine.add(self.engine.values.fraction(integer, 0)?.into(), star)?),
        }
    }

    #[inline(never)]
    fn resolve(
        &mut self,
        Unknown { part, standard, left }: Unknown<R::Position>,
        on_busy: OnBusy,
    ) -> Result<Option<PackedValue>> {
        let engine = self.engine;
        let worth = match self.ledger.claim(&standard, engine, on_busy) {
            Claim::Known(worth) => worth,
            Claim::Taken => return Ok(None),
            Claim::Cycle => return Err(Signal::Loopy.into()),
            Claim::Granted => {
                let worth = engine
                    .descend(|| self.expand(&standard))
                    .inspect_err(|_| self.ledger.release(&standard, engine))?;
                self.ledger.settle(&standard, worth);
                worth
            }
        };
        let worth = if left == Player::Left { worth } else { engine.negate(worth)? };
        self.recent.insert(part, worth);
        Ok(Some(worth))
    }

    #[inline]
    fn look_up(&self, part: R::Position) -> Result<PackedValue, Unknown<R::Position>> {
        self.recent.get(&part).ok_or_else(|| {
            let (standard, left) = self.rules.normalise(&part);
            self.ledger.prefetch(&standard);
            Unknown { part, standard, left }
        })
    }

    #[inline(never)]
    fn expand(&mut self, part: &R::Position) -> Result<PackedValue> {
        if let Some(worth) = self.rules.shortcut(part, self)? {
            return Ok(worth);
        }
        self.engine.expanding()?;
        let (first_move, first_unknown) = (self.moves.len(), self.unknowns.len());
        let listed = self.list_moves(part).and_then(|()| self.resolve_from(first_unknown));
        let worth = listed.and_then(|()| self.engine.worth_of_moves(&self.moves[first_move..], R::IMPARTIAL));
        self.moves.truncate(first_move);
        self.unknowns.truncate(first_unknown);
        worth
    }

    /// Lists all the moves before any is looked up in the ledger, so that the waits for memory overlap.
    #[inline]
    fn list_moves(&mut self, part: &R::Position) -> Result<()> {
        let (engine, rules) = (self.engine, self.rules);
        let effort = rules.steps_per_move(part);
        for &player in &Player::BOTH[..if R::IMPARTIAL { 1 } else { 2 }] {
            rules.sensible_moves(part, player, |option| {
                engine.budget().spend(effort)?;
                self.list_move(player, option)
            })?;
        }
        Ok(())
    }

    #[inline(never)]
    fn list_move(&mut self, player: Player, option: R::Position) -> Result<()> {
        let (mut parts, mut total) = (Parts::new(), PackedValue::NIL);
        self.rules.split(option, &mut parts);
        while let Some(part) = parts.open.pop() {
            match self.look_up(part) {
                Ok(worth) => total = self.engine.add(total, worth)?,
                Err(unknown) => self.unknowns.push((self.moves.len(), unknown)),
            }
        }
        self.moves.push(Move { player, total, settled: self.settled(&parts)? });
        Ok(())
    }

    /// Adds each unknown part to its move. Those that other threads are working on come last.
    fn resolve_from(&mut self, first: usize) -> Result<()> {
        let (mut next, listed) = (first, self.unknowns.len());
        while let Some((owner, unknown)) = self.unknowns.get(next).cloned() {
            match self.resolve(unknown, if next < listed { OnBusy::Defer } else { OnBusy::Join })? {
                Some(worth) => self.moves[owner].total = self.engine.add(self.moves[owner].total, worth)?,
                None => self.unknowns.push(self.unknowns[next].clone()),
            }
            next += 1;
        }
        Ok(())
    }
}

impl Engine {
    fn worth_of_moves(&self, moves: &[Move], is_impartial: bool) -> Result<PackedValue> {
        let (mut mex, mut options) = (Mex::default(), ByPlayer::<OptionList>::default());
        for &Move { player, total, settled } in moves {
            match self.add(total, settled)? {
                worth if is_impartial => {
                    mex.insert(worth.grundy().expect("an impartial ruleset has only Grundy values"))
                }
                worth => options[player].push(self.value_of(worth)?),
            }
        }
        Ok(if is_impartial {
            PackedValue::impartial(mex.least_missing())
        } else {
            self.values.simplify(options)?.into()
        })
    }
}
