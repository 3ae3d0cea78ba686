//! A sum of numbers that remembers its parts.
//!
//! As games, `1 + -1` and `0` are equal, but they are different forms: they have different moves, and different outcomes
//! in misère play. So such a sum is its total to arithmetic, and its parts to whatever reads it as a game.

use super::Object;
use crate::base::error::Result;
use crate::base::number::{Dyadic, Rational};
use crate::engine::Engine;
use crate::form::Game;
use crate::value::Player;
use std::sync::Arc;

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct NumberSum {
    /// A plain number.
    pub total: Object,
    /// Two or more.
    parts: Vec<Dyadic>,
}

impl NumberSum {
    /// The sum of numbers, each added for Left or subtracted for Right. If one is no game, as 1/3 is not, it is the total.
    pub fn of<'o>(engine: &Engine, terms: impl IntoIterator<Item = (Player, &'o Object)>) -> Result<Object> {
        let (mut total, mut parts, mut are_games) = (Rational::from(0), Vec::new(), true);
        for (side, term) in terms {
            let number = term.to_number(engine)?;
            total = total.plus(&side.pick(number.clone(), -&number), engine.budget())?;
            let own = match term {
                Object::NumberSum(sum) => sum.parts.clone(),
                _ => Vec::from_iter(number.to_dyadic()),
            };
            engine.budget().spend(own.len())?;
            are_games &= !own.is_empty();
            parts.extend(own.into_iter().map(|part| if side == Player::Left { part } else { -&part }));
        }
        Ok(match are_games && parts.len() > 1 {
            true => Object::NumberSum(Arc::new(NumberSum { total: total.into(), parts })),
            false => total.into(),
        })
    }

    pub fn parts(&self) -> impl Iterator<Item = Object> {
        self.parts.iter().cloned().map(Object::from)
    }

    pub fn form(&self, engine: &Engine) -> Result<Game> {
        let part = |part: &Dyadic| Ok(engine.values.number(part.clone())?.to_game(engine));
        Ok(Game::sum(self.parts.iter().map(part).collect::<Result<Vec<Game>>>()?))
    }
}

impl Object {
    /// The same, but that a sum of numbers is its total.
    #[inline]
    pub fn total(&self) -> &Object {
        if let Object::NumberSum(sum) = self { &sum.total } else { self }
    }

    /// The machine word that this is as a number, if it is one.
    #[inline(always)]
    pub fn word(&self) -> Option<i64> {
        match self {
            Object::Int(n) => Some(*n),
            Object::NumberSum(sum) if let Object::Int(n) = sum.total => Some(n),
            _ => None,
        }
    }
}
