//! An object of the language, with the mark of the sessions that can use it.

use super::kind::AnswerKind;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::number::{Integer, Rational};
use crate::engine::Engine;
use crate::lang::builtins;
use crate::lang::object::{Object as Inner, SymbolKind};
use crate::value::Player;
use num_bigint::BigInt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Anything that a program handles: a game, a number, a list, a graph, a function or a figure.
///
/// It is cheap to clone, and may go to any thread. One that came from a [`Session`](crate::Session) can be used in that
/// session and its [forks](crate::Session::fork), and elsewhere it is an error. `==` and hashing go by form; for
/// values, take the [key](crate::Session::key) first.
#[derive(Clone)]
pub struct Object {
    pub(super) inner: Inner,
    /// `None` for plain data, which any session can use.
    pub(super) family: Option<Arc<()>>,
}

/// A built-in function or constant, as the manual describes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Builtin {
    /// Such as `range`.
    pub name: &'static str,
    /// Such as `range(a, b?, step?)` or `nim(heaps...)`. A constant has no parentheses, and is called with no arguments.
    pub signature: &'static str,
    /// What it does, in Markdown.
    pub doc: &'static str,
    /// Texts in the cgt language that use it.
    pub examples: &'static [&'static str],
    /// The function itself.
    pub function: Object,
}

impl Builtin {
    /// Every built-in, in the order of the manual.
    pub fn all() -> impl Iterator<Item = Builtin> {
        builtins::all().map(|builtin| Builtin {
            name: builtin.name(),
            signature: builtin.signature,
            doc: builtin.doc,
            examples: builtin.examples,
            function: Object::plain(Inner::Builtin(builtin)),
        })
    }
}

fn stranger() -> Error {
    Error::new("this object belongs to another session").help("fork one session from the other, or pack and unpack it")
}

impl Object {
    pub(super) fn plain(inner: impl Into<Inner>) -> Object {
        Object { inner: inner.into(), family: None }
    }

    /// Any function in it must be bound to its variables.
    pub(crate) fn of(engine: &Engine, inner: Inner) -> Object {
        Object { family: (!inner.is_unboxed()).then(|| engine.family().clone()), inner }
    }

    pub(crate) fn within(&self, engine: &Engine) -> Result<&Inner> {
        let is_ours = self.family.as_ref().is_none_or(|family| Arc::ptr_eq(family, engine.family()));
        if is_ours { Ok(&self.inner) } else { Err(stranger()) }
    }

    fn made_of<'o>(parts: impl IntoIterator<Item = &'o Object>, inner: Inner) -> Result<Object> {
        let mut families = parts.into_iter().filter_map(|part| part.family.as_ref());
        let family = families.next();
        if family.is_some_and(|family| families.any(|other| !Arc::ptr_eq(family, other))) {
            return Err(stranger());
        }
        Ok(Object { inner, family: family.cloned() })
    }

    /// `none`.
    pub fn none() -> Object {
        Object::plain(Inner::None)
    }

    /// A number. It is an error if the denominator is 0.
    pub fn fraction(numerator: BigInt, denominator: BigInt) -> Result<Object> {
        let [numerator, denominator] = [numerator, denominator].map(|part| Rational::from(Integer::from(part)));
        let reciprocal = denominator.reciprocal().ok_or_else(|| Error::new("this divides by zero"))?;
        Ok(Object::plain(numerator.times(&reciprocal, &Budget::default())?))
    }

    /// The outcome, relation, genus or Grundy value that a text spells. It is an error if it spells none.
    pub fn symbol(kind: SymbolKind, text: &str) -> Result<Object> {
        kind.read(text).map(Object::plain)
    }

    /// A list. For a set, a map or a graph, [call](crate::Session::call) the built-in that makes one of a list.
    pub fn list(elements: &[Object]) -> Result<Object> {
        Object::made_of(elements, elements.iter().map(|element| element.inner.clone()).collect())
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> AnswerKind {
        AnswerKind::of(&self.inner)
    }
}

impl From<bool> for Object {
    fn from(truth: bool) -> Object {
        Object::plain(truth)
    }
}

impl From<i64> for Object {
    fn from(n: i64) -> Object {
        Object::plain(n)
    }
}

impl From<&str> for Object {
    fn from(text: &str) -> Object {
        Object::plain(text)
    }
}

/// `None` is `Draw`.
impl From<Option<Player>> for Object {
    fn from(player: Option<Player>) -> Object {
        Object::plain(Inner::Player(player))
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Object) -> bool {
        self.inner == other.inner && Object::made_of([self, other], Inner::None).is_ok()
    }
}

impl Eq for Object {}

impl Hash for Object {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.inner.hash(state);
    }
}

impl std::fmt::Debug for Object {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Object({})", self.inner.kind())
    }
}
