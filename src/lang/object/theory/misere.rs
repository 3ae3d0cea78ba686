//! Misère values and genera, as objects.

use super::{SymbolKind, TheoryValue};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Game, Term, impartiality, moves};
use crate::lang::object::Object;
use crate::lang::syntax::tree::Operator;
use crate::theory::misere::{self, Genus};
use crate::value::Player;

/// The misère canonical form of an impartial game.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct MisereValue(pub Game);

impl MisereValue {
    pub fn of(engine: &Engine, game: &Game) -> Result<Object> {
        Ok(Object::of_theory(MisereValue(misere::canonical(engine, game)?)))
    }
}

impl TheoryValue for MisereValue {
    fn kind(&self) -> &'static str {
        "a misère value"
    }

    fn advice(&self) -> &'static str {
        "it has no value in normal play; write `misere(G) + misere(H)`, or `misere(G) == misere(H)`"
    }

    fn term(&self) -> Term {
        Term::call("misere", [Term::Form(self.0.clone())])
    }

    fn operate(&self, engine: &Engine, operator: Operator, [a, b]: [&Object; 2]) -> Result<Option<Object>> {
        let game = match (operator, a.as_theory(), b.as_theory()) {
            (Operator::Add, Some(MisereValue(g)), Some(MisereValue(h))) => Game::sum([g.clone(), h.clone()]),
            (Operator::Multiply, Some(_), _) => self.0.copies(b.to_natural(engine)?),
            (Operator::Multiply, None, _) => self.0.copies(a.to_natural(engine)?),
            _ => return Ok(None),
        };
        MisereValue::of(engine, &game).map(Some)
    }

    fn answer(&self, engine: &Engine, function: &str, _: &[Object]) -> Result<Option<Object>> {
        Ok(Some(match function {
            "birthday" => misere::birthday(engine, &self.0)?.into(),
            "grundy" => impartiality::grundy(engine, &self.0)?.into(),
            "is_impartial" => true.into(),
            "options" | "left" | "right" => {
                let options = moves::options(engine, &self.0, Player::Left)?;
                options.into_iter().map(|option| Object::of_theory(MisereValue(option))).collect()
            }
            _ => return Ok(None),
        }))
    }
}

impl TheoryValue for Genus {
    fn kind(&self) -> &'static str {
        "a genus"
    }

    fn advice(&self) -> &'static str {
        "`grundy` and `misere_grundy` give its first two numbers, and `str(x)` its text"
    }

    fn term(&self) -> Term {
        Term::Text(self.to_string())
    }

    fn symbol(&self) -> Option<(SymbolKind, String)> {
        Some((SymbolKind::Genus, self.to_string()))
    }

    fn answer(&self, _: &Engine, function: &str, _: &[Object]) -> Result<Option<Object>> {
        Ok(match function {
            "grundy" => Some(self.grundy().clone().into()),
            "misere_grundy" => Some(self.misere_grundy().clone().into()),
            _ => None,
        })
    }
}
