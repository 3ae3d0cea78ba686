//! Rulesets that are objects of the language, and calls of them.

use super::builtin::{Caller, check_arity};
use super::frame::Frame;
use super::named;
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::form::{Game, Term};
use crate::lang::object::Object;
use crate::rulesets::heap::partizan_subtraction::PartizanSubtraction;
use crate::rulesets::heap::take_and_break::TakeAndBreak;
use crate::rulesets::patterns::{PatternRuleset, rules_to_show};
use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum RulesetObject {
    TakeAndBreak(Arc<TakeAndBreak>),
    PartizanSubtraction(Arc<PartizanSubtraction>),
    Patterns(Arc<PatternRuleset>),
    Family(Family),
    /// From `game NAME = R`. The ruleset inside is not of this kind.
    Named(Arc<str>, Object),
}

/// A ruleset that a built-in has made of some parameters.
pub(crate) struct Family {
    pub name: &'static str,
    pub parameters: Vec<Object>,
    /// Takes the parameters, and the arguments of a call.
    pub position: fn(&Engine, &[Object], &[Object]) -> Result<Game>,
}

impl PartialEq for Family {
    fn eq(&self, other: &Family) -> bool {
        (self.name, &self.parameters) == (other.name, &other.parameters)
    }
}

impl Eq for Family {}

impl Hash for Family {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name, &self.parameters).hash(state);
    }
}

impl RulesetObject {
    pub fn term(&self, engine: &Engine) -> Result<Term> {
        Ok(match self {
            RulesetObject::TakeAndBreak(rules) => rules.term(),
            RulesetObject::PartizanSubtraction(rules) => rules.term(),
            RulesetObject::Patterns(rules) => rules.term(),
            RulesetObject::Family(Family { name, parameters, .. }) => Term::call(
                name,
                parameters.iter().map(|parameter| parameter.term(engine, false)).collect::<Result<Vec<_>>>()?,
            ),
            RulesetObject::Named(name, _) => Term::Word(name.to_string()),
        })
    }
}

impl Object {
    /// A ruleset without the name that `game` gave it.
    pub fn unnamed(&self) -> &Object {
        match self {
            Object::Ruleset(ruleset) if let RulesetObject::Named(_, inner) = &**ruleset => inner,
            _ => self,
        }
    }

    /// The rules of a ruleset that is made of rules, or of a built-in one that could be.
    pub fn rules(&self, engine: &Engine) -> Result<Option<Arc<PatternRuleset>>> {
        match self.named_ruleset(engine)?.as_ref().unwrap_or(self).unnamed() {
            Object::Ruleset(ruleset) if let RulesetObject::Patterns(patterns) = &**ruleset => {
                Ok(Some(patterns.clone()))
            }
            Object::Builtin(builtin) => rules_to_show(engine, builtin.name()),
            _ => Ok(None),
        }
    }
}

fn pattern_position(engine: &Engine, rules: &Arc<PatternRuleset>, arguments: &[Object]) -> Result<Game> {
    const USAGE: &str = "give a board such as (\"xo|..\"), rows and columns such as (2, 3), or a graph";
    let size = |index: usize| arguments[index].to_size(engine).map_err(|error| error.in_argument(index));
    match arguments {
        [Object::Graph(graph)] => rules.on_graph(engine, graph.clone(), None),
        [Object::Graph(graph), letters] => {
            let letters =
                letters.to_text().map_err(|error| error.help("give one letter for each vertex").in_argument(1))?;
            let position = rules.on_graph(engine, graph.clone(), Some(letters))?;
            rules.check_letters(letters).map_err(|error| error.in_argument(1))?;
            Ok(position)
        }
        [Object::Int(_)] => {
            Err(Error::new("the number of columns is missing").help(format!("{USAGE}; a strip of n cells is (1, n)")))
        }
        [written] => {
            let board = written.to_board(engine, None).map_err(|error| error.in_argument(0))?;
            let text = if let Object::Text(text) = written { Cow::from(&text[..]) } else { board.text().into() };
            let position = rules.on_board(engine, board)?;
            rules.check_letters(&text)?;
            Ok(position)
        }
        [Object::Text(_) | Object::List(_), _] => {
            Err(Error::new("a board needs nothing after it").help(USAGE).in_argument(1))
        }
        [_, _] => rules.on_empty_board(engine, size(0)?, size(1)?),
        _ => Err(Error::new(format!("this ruleset takes 1 or 2 arguments, not {}", arguments.len())).help(USAGE)),
    }
}

impl RulesetObject {
    /// The position with these arguments.
    pub(super) fn call(
        self: &Arc<Self>,
        engine: &Engine,
        arguments: &[Object],
        caller: &mut dyn Caller,
        frame: &Frame,
    ) -> Result<Object> {
        let heap = || {
            check_arity(|| Object::Ruleset(self.clone()).brief(engine) + "(n)", &(1..=1), arguments.len())?;
            arguments[0].to_natural(engine).map_err(|error| error.in_argument(0))
        };
        Ok(Object::Game(match &**self {
            RulesetObject::TakeAndBreak(rules) => rules.heap(heap()?),
            RulesetObject::PartizanSubtraction(rules) => rules.heap(heap()?),
            RulesetObject::Patterns(rules) => pattern_position(engine, rules, arguments)?,
            RulesetObject::Family(family) => (family.position)(engine, &family.parameters, arguments)?,
            RulesetObject::Named(name, inner) => match caller.call(frame, inner, arguments)? {
                Object::Game(game) => named::renamed(name, inner, game),
                other => return Ok(other),
            },
        }))
    }
}
