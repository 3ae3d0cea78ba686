//! What sort of thing an answer is.

use crate::lang::object::{MisereValue, Object};
use crate::render::Figure;

/// What sort of thing an [`Answer`](crate::Answer) is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerKind {
    /// A line from `print`, which is no result.
    Printed,
    /// `none`.
    None,
    /// `true` or `false`.
    Boolean,
    /// An integer or a fraction.
    Number,
    /// `Left`, `Right` or `Draw`.
    Player,
    /// A game. One that has yet to be evaluated is a game even if it equals a number.
    Game,
    /// A misère canonical form.
    Misere,
    /// A string, or a [symbol](crate::SymbolKind) such as an outcome, which prints as one.
    String,
    /// A list or a range.
    List,
    /// A map from keys to values.
    Map,
    /// A set.
    Set,
    /// A graph.
    Graph,
    /// A function or a ruleset.
    Function,
    /// Prose, as from `explain` or `help`.
    Text,
    /// A table.
    Table,
    /// A thermograph, a chart, a tree or a diagram.
    Picture,
    /// A value of another theory, such as a transfinite number.
    OtherValue,
}

impl AnswerKind {
    pub(crate) fn of(object: &Object) -> AnswerKind {
        match object {
            Object::Unset | Object::Nothing | Object::None | Object::Variable(_) => AnswerKind::None,
            Object::Bool(_) => AnswerKind::Boolean,
            Object::Int(_) | Object::Number(_) | Object::NumberSum(_) => AnswerKind::Number,
            Object::Player(_) => AnswerKind::Player,
            Object::Game(_) | Object::Form(_) | Object::Noted(..) => AnswerKind::Game,
            Object::Theory(_) if object.as_theory::<MisereValue>().is_some() => AnswerKind::Misere,
            Object::Theory(_) if object.symbol().is_some() => AnswerKind::String,
            Object::Theory(_) => AnswerKind::OtherValue,
            Object::Text(_) => AnswerKind::String,
            Object::List(_) | Object::Range(_) => AnswerKind::List,
            Object::Map(_) => AnswerKind::Map,
            Object::Set(_) => AnswerKind::Set,
            Object::Graph(_) => AnswerKind::Graph,
            Object::Builtin(_)
            | Object::Function(_)
            | Object::Bound(_)
            | Object::Ruleset(_)
            | Object::Rule(_)
            | Object::Foreign(_) => AnswerKind::Function,
            Object::Thermograph(_) => AnswerKind::Picture,
            Object::Figure(figure) => match *figure.0 {
                Figure::Prose(_) => AnswerKind::Text,
                Figure::Table(_) => AnswerKind::Table,
                Figure::Picture(_) => AnswerKind::Picture,
            },
        }
    }

    /// The word that stands as `"type"` in [`Answer::json`](crate::Answer::json).
    pub fn name(self) -> &'static str {
        match self {
            AnswerKind::Printed => "print",
            AnswerKind::None => "none",
            AnswerKind::Boolean => "boolean",
            AnswerKind::Number => "number",
            AnswerKind::Player => "player",
            AnswerKind::Game => "game",
            AnswerKind::Misere => "misere",
            AnswerKind::String => "string",
            AnswerKind::List => "list",
            AnswerKind::Map => "map",
            AnswerKind::Set => "set",
            AnswerKind::Graph => "graph",
            AnswerKind::Function => "function",
            AnswerKind::Text => "text",
            AnswerKind::Table => "table",
            AnswerKind::Picture => "picture",
            AnswerKind::OtherValue => "value",
        }
    }
}
