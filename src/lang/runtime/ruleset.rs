//! Rulesets that are objects of the language.

use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Game, Term};
use crate::lang::object::Object;
use crate::rulesets::heap::partizan_subtraction::PartizanSubtraction;
use crate::rulesets::heap::take_and_break::TakeAndBreak;
use crate::rulesets::patterns::{PatternRuleset, rules_to_show};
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
