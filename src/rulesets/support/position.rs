//! Positions of rulesets that need nothing but their rules and a way to be written.

use super::native;
use super::native::NativeRules;
use crate::base::error::Result;
use crate::base::table::hash_of;
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{Diagram, Game, Impartiality, Look, Negation, Position, SearchClass, Term};
use crate::value::{PackedValue, Player, Value};
use std::any::TypeId;

/// Rules whose positions are also the ones that the user sees.
pub(crate) trait Describe: NativeRules {
    const NEGATION: Option<Negation> = None;

    fn term(&self, position: &Self::Position) -> Term;

    fn diagram(&self, _position: &Self::Position) -> Option<Diagram> {
        None
    }

    fn at(&self, position: Self::Position) -> Game {
        Game::position(RulesetPosition { rules: self.clone(), position })
    }

    /// What users see of the position that a move has made.
    fn after_move(&self, position: Self::Position) -> Game {
        self.at(position)
    }

    /// A position that users see, in the shape in which moves leave one.
    fn before_split(&self, position: &Self::Position) -> Self::Position {
        position.clone()
    }
}

#[derive(PartialEq, Eq, Hash)]
struct RulesetPosition<R: Describe> {
    rules: R,
    position: R::Position,
}

impl<R: Describe> Position for RulesetPosition<R> {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(self.rules.term(&self.position))
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        native::list_moves(engine, &self.rules, &self.position, player, |option| self.rules.after_move(option))
    }

    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        native::solve(engine, &self.rules, &self.rules.before_split(&self.position), proof)
    }

    fn always_ends(&self) -> bool {
        self.rules.always_ends()
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::proved_if(self.rules.is_impartial()))
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(self.rules.diagram(&self.position))
    }

    fn look(&self) -> Look {
        Look { negation: R::NEGATION, ..Look::default() }
    }

    fn search_class(&self) -> Option<SearchClass> {
        let size = self.rules.size(&self.position).ok()?;
        Some(SearchClass { size, key: hash_of(&(TypeId::of::<R>(), &self.rules)) })
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        let own = |(part, sign): &Oriented<Game>| {
            let part = part.as_position::<Self>().filter(|part| part.rules == self.rules)?;
            Some((self.rules.before_split(&part.position), *sign))
        };
        let positions: Option<Vec<_>> = parts.iter().map(own).collect();
        positions.map(|positions| native::search(engine, &self.rules, &positions, rest, first)).transpose()
    }
}
