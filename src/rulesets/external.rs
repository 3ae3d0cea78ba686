//! A ruleset from outside the crate.

use super::support::native::{NativeRules, Visit};
use super::support::position::Describe;
use crate::base::error::Result;
use crate::engine::{Parts, Ruleset};
use crate::form::Term;
use crate::value::Player;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct External<R>(pub R);

impl<R: Ruleset> NativeRules for External<R> {
    type Position = R::Position;

    fn moves(&self, position: &R::Position, player: Player, visit: impl Visit<R::Position>) -> Result<()> {
        self.0.moves(position, player).into_iter().try_for_each(visit)
    }

    fn is_impartial(&self) -> bool {
        R::IMPARTIAL
    }

    fn always_ends(&self) -> bool {
        false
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
