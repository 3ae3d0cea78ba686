//! Positions of rulesets that need nothing but their rules and a way to be written.

use super::{Diagram, Game, Impartiality, Position, Term};
use crate::base::error::Result;
use crate::engine::{Engine, Parts, Rules, Ruleset, Visit};
use crate::value::{PackedValue, Player};

/// Rules whose positions are also the ones that the user sees.
pub(crate) trait Describe: Rules {
    fn term(&self, position: &Self::Position) -> Term;

    fn diagram(&self, _position: &Self::Position) -> Option<Diagram> {
        None
    }

    fn at(&self, position: Self::Position) -> Game {
        Game::position(RulesetPosition { rules: self.clone(), position })
    }
}

#[derive(PartialEq, Eq, Hash)]
struct RulesetPosition<R: Describe> {
    rules: R,
    position: R::Position,
}

impl Engine {
    /// Every legal move as a game, by way of `wrap`.
    pub fn list_moves<R: Rules>(
        &self,
        rules: &R,
        position: &R::Position,
        player: Player,
        wrap: impl Fn(R::Position) -> Game,
    ) -> Result<Vec<Game>> {
        let (mut options, effort) = (Vec::new(), rules.size(position) + 8);
        rules.moves(position, if R::IMPARTIAL { Player::Left } else { player }, |option| {
            self.budget().spend(effort)?;
            options.push(wrap(option));
            Ok(self.allow_options(options.len())?)
        })?;
        Ok(options)
    }
}

impl Impartiality {
    pub fn always_if(impartial: bool) -> Impartiality {
        if impartial { Impartiality::Always } else { Impartiality::Unknown }
    }
}

impl<R: Describe> Position for RulesetPosition<R> {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(self.rules.term(&self.position))
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        engine.list_moves(&self.rules, &self.position, player, |option| self.rules.at(option))
    }

    fn worth(&self, engine: &Engine) -> Result<PackedValue> {
        engine.solve(&self.rules, &self.position)
    }

    fn impartiality(&self) -> Impartiality {
        Impartiality::always_if(R::IMPARTIAL)
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(self.rules.diagram(&self.position))
    }
}

/// A ruleset from outside the crate.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct External<R>(pub R);

impl<R: Ruleset> Rules for External<R> {
    type Position = R::Position;
    const IMPARTIAL: bool = R::IMPARTIAL;

    fn moves(&self, position: &R::Position, player: Player, visit: impl Visit<R::Position>) -> Result<()> {
        self.0.moves(position, player).into_iter().try_for_each(visit)
    }

    fn split(&self, position: R::Position, parts: &mut Parts<R::Position>) {
        self.0.split(position, parts);
    }
}

impl<R: Ruleset> Describe for External<R> {
    fn term(&self, position: &R::Position) -> Term {
        Term::Word(self.0.describe(position))
    }
}
