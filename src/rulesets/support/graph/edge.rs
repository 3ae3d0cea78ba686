//! An edge of a graph, and its label.

use crate::base::number::Integer;
use crate::form::Term;
use std::sync::Arc;

#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Label {
    #[default]
    None,
    Number(Integer),
    Text(Arc<str>),
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Edge {
    /// The lesser first.
    pub ends: [usize; 2],
    pub label: Label,
}

impl Edge {
    pub fn new(a: usize, b: usize, label: Label) -> Edge {
        Edge { ends: [a.min(b), a.max(b)], label }
    }

    /// As it is written, unless its label is a text.
    pub(super) fn numbers(&self) -> Option<Vec<Integer>> {
        let label = match &self.label {
            Label::None => None,
            Label::Number(number) => Some(number.clone()),
            Label::Text(_) => return None,
        };
        Some(self.ends.into_iter().map(Integer::from).chain(label).collect())
    }

    pub fn term(&self) -> Term {
        let label = match &self.label {
            Label::None => None,
            Label::Number(number) => Some(Term::number(number.clone())),
            Label::Text(text) => Some(Term::Text(text.to_string())),
        };
        Term::List(self.ends.into_iter().map(Term::number).chain(label).collect())
    }
}
