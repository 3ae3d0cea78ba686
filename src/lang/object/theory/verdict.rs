//! Outcomes and relations, as objects.

use super::{SymbolKind, TheoryValue};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::Term;
use crate::lang::object::Object;
use crate::value::{Outcome, Relation};
use std::hash::{Hash, Hasher};

/// The gloss of a comparison that is false because its games are confused.
pub(crate) const CONFUSED_GLOSS: &str = "they are confused: neither is greater, and they are not equal";

/// What the prompt says after each result whose meaning a newcomer may not know.
const GLOSSES: [(&str, &str); 14] = [
    ("L", "Left wins, whoever starts"),
    ("R", "Right wins, whoever starts"),
    ("N", "the first player wins"),
    ("P", "the second player wins"),
    ("D", "a draw, whoever starts"),
    ("N+", "Left wins by starting; if Right starts, it is a draw"),
    ("N-", "Right wins by starting; if Left starts, it is a draw"),
    ("P+", "Left wins if Right starts; if Left starts, it is a draw"),
    ("P-", "Right wins if Left starts; if Right starts, it is a draw"),
    ("‖", "confused: the first player wins the difference"),
    (">", "greater: Left wins the difference, whoever starts"),
    ("<", "less: Right wins the difference, whoever starts"),
    ("=", "equal: the second player wins the difference"),
    ("false", CONFUSED_GLOSS),
];

fn gloss_of(result: &str) -> Option<&'static str> {
    GLOSSES.iter().find(|(glossed, _)| *glossed == result).map(|&(_, gloss)| gloss)
}

/// Whether a comment after a result is a gloss, though perhaps that of another result.
pub(crate) fn is_gloss(result: &str, comment: &str) -> bool {
    let result = Relation::read(result).map_or(result, |relation| relation.symbol());
    gloss_of(result).is_some() && GLOSSES.iter().any(|&(_, gloss)| gloss == comment)
}

impl From<Outcome> for Object {
    fn from(outcome: Outcome) -> Object {
        Object::of_theory(outcome)
    }
}

impl TheoryValue for Outcome {
    fn kind(&self) -> &'static str {
        "an outcome"
    }

    fn advice(&self) -> &'static str {
        r#"compare it with a string such as `"L"` or `"N"`; `winner` gives a player, and `str(x)` the text"#
    }

    fn term(&self) -> Term {
        Term::Text(self.class().into())
    }

    fn symbol(&self) -> Option<(SymbolKind, String)> {
        Some((SymbolKind::Outcome, self.class().into()))
    }

    fn gloss(&self) -> Option<&'static str> {
        gloss_of(self.class())
    }

    fn at_most(&self, _: &Engine, [a, b]: [&Object; 2]) -> Result<Option<bool>> {
        Ok(a.as_theory::<Outcome>().zip(b.as_theory::<Outcome>()).map(|(a, b)| a.is_at_most(*b)))
    }
}

pub(crate) struct RelationValue {
    relation: Relation,
    /// Whether it says who wins a difference, as it does not in misère play. Only the gloss depends on that.
    is_of_normal_play: bool,
}

impl RelationValue {
    pub fn plain(relation: Relation) -> RelationValue {
        RelationValue { relation, is_of_normal_play: false }
    }

    pub fn between(engine: &Engine, a: &Object, b: &Object) -> Result<RelationValue> {
        let relation = crate::lang::object::relation(engine, a, b)?;
        Ok(RelationValue { relation, is_of_normal_play: a.is_game() || b.is_game() })
    }
}

impl PartialEq for RelationValue {
    fn eq(&self, other: &RelationValue) -> bool {
        self.relation == other.relation
    }
}

impl Eq for RelationValue {}

impl Hash for RelationValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.relation.hash(state);
    }
}

impl From<RelationValue> for Object {
    fn from(relation: RelationValue) -> Object {
        Object::of_theory(relation)
    }
}

impl TheoryValue for RelationValue {
    fn kind(&self) -> &'static str {
        "a relation"
    }

    fn advice(&self) -> &'static str {
        r#"compare it with `"<"`, `">"`, `"="` or `"‖"`; `str(x)` gives its text"#
    }

    fn term(&self) -> Term {
        Term::Text(self.relation.symbol().into())
    }

    fn symbol(&self) -> Option<(SymbolKind, String)> {
        Some((SymbolKind::Relation, self.relation.symbol().into()))
    }

    fn gloss(&self) -> Option<&'static str> {
        gloss_of(self.relation.symbol()).filter(|_| self.is_of_normal_play)
    }
}
