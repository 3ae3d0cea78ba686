//! The value of a position, found part by part from its ruleset's moves.

use super::{Claim, Engine, Ledger, Mex, Parts, Patience, Rules, Worth};
use crate::error::{Error, Result};
use crate::memo::Lossy;
use crate::value::{Assurance, ByPlayer, OptionList, Player, Value};
use std::sync::Arc;

/// Small enough to stay in a core's own cache.
const RECENT_PARTS: usize = 1 << 15;

pub(crate) struct Solver<'a, R: Rules> {
    pub engine: &'a Engine,
    rules: &'a R,
    ledger: Arc<Ledger<R::Position>>,
    /// Parts as they turn up, so that a hit needs neither symmetry nor a lock.
    recent: Lossy<R::Position, Worth>,
    assurances: ByPlayer<Lossy<R::Position, Assurance>>,
}

impl Engine {
    /// The worth of a position, on all threads if it proves large.
    pub fn solve<R: Rules>(&self, rules: &R, position: &R::Position) -> Result<Worth> {
        if R::IMPARTIAL && R::IS_SEARCHED {
            return self.search_grundy(rules, position);
        }
        self.with_team(|engine| Solver::new(engine, rules).worth(position.clone()))
    }
}

impl<'a, R: Rules> Solver<'a, R> {
    pub fn new(engine: &'a Engine, rules: &'a R) -> Self {
        Solver {
            engine,
            rules,
            ledger: engine.memory(rules),
            recent: Lossy::new(RECENT_PARTS),
            assurances: ByPlayer::new(|_| Lossy::new(RECENT_PARTS)),
        }
    }

    pub fn worth(&mut self, position: R::Position) -> Result<Worth> {
        let mut parts = Parts::new();
        self.rules.split(position, &mut parts);
        Ok(self.total(&parts, Patience::Insist)?.expect("insisting always gives an answer"))
    }

    pub fn value(&mut self, position: R::Position) -> Result<Value> {
        Ok(self.engine.value_of(self.worth(position)?)?)
    }

    /// The worth of something that `split` gave.
    pub fn part_worth(&mut self, part: &R::Position) -> Result<Worth> {
        Ok(self.part(part, Patience::Insist)?.expect("insisting always gives an answer"))
    }

    /// What a player can count on in a position that is quick to evaluate.
    #[inline]
    pub fn assurance(&mut self, position: R::Position, player: Player) -> Result<Assurance> {
        if let Some(known) = self.assurances[player].get(&position) {
            return Ok(known);
        }
        let assurance = self.engine.values.assurances(self.value(position.clone())?)?[player];
        self.assurances[player].insert(position, assurance);
        Ok(assurance)
    }

    /// The parts that need no evaluation, added up.
    #[inline]
    pub fn settled(&self, parts: &Parts<R::Position>) -> Result<Worth> {
        let star = Worth::impartial(parts.star);
        match parts.integer {
            0 => Ok(star),
            integer => Ok(self.engine.add(self.engine.values.fraction(integer, 0)?.into(), star)?),
        }
    }

    #[inline]
    fn total(&mut self, parts: &Parts<R::Position>, patience: Patience) -> Result<Option<Worth>> {
        let mut total = Worth::NIL;
        for part in &parts.open {
            let Some(worth) = self.part(part, patience)? else { return Ok(None) };
            total = self.engine.add(total, worth)?;
        }
        Ok(Some(self.engine.add(total, self.settled(parts)?)?))
    }

    #[inline]
    fn part(&mut self, part: &R::Position, patience: Patience) -> Result<Option<Worth>> {
        match self.recent.get(part) {
            Some(worth) => Ok(Some(worth)),
            None => self.part_not_recent(part, patience),
        }
    }

    #[inline(never)]
    fn part_not_recent(&mut self, part: &R::Position, patience: Patience) -> Result<Option<Worth>> {
        let engine = self.engine;
        let (standard, left) = self.rules.normalise(part);
        let worth = match self.ledger.claim(&standard, engine, patience) {
            Claim::Known(worth) => worth,
            Claim::Taken => return Ok(None),
            Claim::Cycle => return Err(Error::loopy()),
            Claim::Granted => {
                let worth = engine
                    .descend(|| self.expand(&standard))
                    .inspect_err(|_| self.ledger.release(&standard, engine))?;
                self.ledger.settle(&standard, worth);
                worth
            }
        };
        let worth = if left == Player::Left { worth } else { engine.negate(worth)? };
        self.recent.insert(part.clone(), worth);
        Ok(Some(worth))
    }

    #[inline(never)]
    fn expand(&mut self, part: &R::Position) -> Result<Worth> {
        let (engine, rules) = (self.engine, self.rules);
        if let Some(worth) = rules.shortcut(part, self)? {
            return Ok(worth);
        }
        engine.expanding()?;
        if R::IMPARTIAL {
            let mut mex = Mex::default();
            self.each_option(part, &[Player::Left], |_, worth| {
                mex.insert(worth.grundy().expect("an impartial ruleset has only Grundy values"));
                Ok(())
            })?;
            return Ok(Worth::impartial(mex.least_missing()));
        }
        let mut options = ByPlayer::<OptionList>::default();
        self.each_option(part, &Player::BOTH, |player, worth| {
            options[player].push(engine.value_of(worth)?);
            Ok(())
        })?;
        Ok(engine.values.simplify(options)?.into())
    }

    /// Reports the worth of every option. Those that other threads are working on come last.
    #[inline]
    fn each_option(
        &mut self,
        part: &R::Position,
        players: &[Player],
        mut report: impl FnMut(Player, Worth) -> Result<()>,
    ) -> Result<()> {
        let (engine, rules) = (self.engine, self.rules);
        let effort = rules.size(part).pow(2) / 1024 + 1;
        let mut deferred = Vec::new();
        for &player in players {
            rules.sensible_moves(part, player, |option| {
                engine.budget().spend(effort)?;
                let mut parts = Parts::new();
                rules.split(option, &mut parts);
                match self.total(&parts, Patience::Defer)? {
                    Some(worth) => report(player, worth)?,
                    None => deferred.push((player, parts)),
                }
                Ok(())
            })?;
        }
        for (player, parts) in deferred {
            report(player, self.total(&parts, Patience::Insist)?.expect("insisting always gives an answer"))?;
        }
        Ok(())
    }
}
