//! Outcomes, relations, and the values of theories other than normal play.
//!
//! A new kind implements [`TheoryValue`], and needs no arm elsewhere.

mod misere;
mod proof;
mod smith;
mod surreal;
pub(super) mod symbol;
mod verdict;

pub(crate) use misere::MisereValue;
pub(crate) use proof::ProofValue;
pub(crate) use surreal::to_ordinal;
pub(crate) use verdict::{CONFUSED_GLOSS, RelationValue, is_gloss};

use super::{Object, SymbolKind};
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::form::{Identity, Term};
use crate::lang::syntax::tree::{Operator, Unary};
use crate::render::{Figure, Pen};
use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Equal values must be equal as Rust values, since keys and `==` go by that. Each method that gives `None` leaves the
/// matter to the other operand, or to the usual error.
pub(crate) trait TheoryValue: Identity + Send + Sync {
    /// What messages call it.
    fn kind(&self) -> &'static str;

    /// What to tell someone who uses it where it does not fit.
    fn advice(&self) -> &'static str;

    /// How it prints, and how it is stored.
    fn term(&self) -> Term;

    /// For a value that prints as prose or as a picture, where it stands alone.
    fn figure(&self, _pen: Pen) -> Result<Option<Figure>> {
        Ok(None)
    }

    /// For a value that prints as a string, such as an outcome: its kind and that string.
    fn symbol(&self) -> Option<(SymbolKind, String)> {
        None
    }

    /// What it means in words, for the prompt.
    fn gloss(&self) -> Option<&'static str> {
        None
    }

    /// Whether it may be asked if this equals an object of another kind, which it never does.
    fn is_comparable_with(&self, _other: &Object) -> bool {
        false
    }

    /// The result of an operator. This value is one of the operands, or both.
    fn operate(&self, _engine: &Engine, _operator: Operator, _operands: [&Object; 2]) -> Result<Option<Object>> {
        Ok(None)
    }

    fn unary(&self, _engine: &Engine, _operator: Unary) -> Result<Option<Object>> {
        Ok(None)
    }

    /// Whether the first is at most the second.
    fn at_most(&self, _engine: &Engine, _operands: [&Object; 2]) -> Result<Option<bool>> {
        Ok(None)
    }

    /// The result of a built-in function that has refused this value as its first argument. `others` follow that.
    fn answer(&self, _engine: &Engine, _function: &str, _others: &[Object]) -> Result<Option<Object>> {
        Ok(None)
    }
}

/// A box, so that an [`Object`] stays two words long.
pub(crate) struct Theory(pub Box<dyn TheoryValue>);

impl PartialEq for Theory {
    fn eq(&self, other: &Theory) -> bool {
        self.0.same_as(&*other.0)
    }
}

impl Eq for Theory {}

impl Hash for Theory {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash_into(state);
    }
}

impl Object {
    pub fn of_theory(value: impl TheoryValue) -> Object {
        Object::Theory(Arc::new(Theory(Box::new(value))))
    }

    pub fn theory(&self) -> Option<&dyn TheoryValue> {
        if let Object::Theory(theory) = self { Some(&*theory.0) } else { None }
    }

    pub fn as_theory<T: TheoryValue>(&self) -> Option<&T> {
        (self.theory()? as &dyn Any).downcast_ref()
    }
}

/// Asks each operand that belongs to a theory, until one answers.
pub(super) fn ask<T>(operands: [&Object; 2], ask: impl Fn(&dyn TheoryValue) -> Result<Option<T>>) -> Result<Option<T>> {
    operands.into_iter().filter_map(Object::theory).find_map(|theory| ask(theory).transpose()).transpose()
}

/// Adds the advice of any theory among the objects that caused an error.
pub(super) fn advised(error: Error, objects: &[&Object]) -> Error {
    match objects.iter().find_map(|object| object.theory()) {
        Some(theory) => error.help(theory.advice()),
        None => error,
    }
}
