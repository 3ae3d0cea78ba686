//! Anything that a program handles, for a binding to another language.

use super::foreign::{Adapter, Foreign};
use super::session::AnswerKind;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::number::{Integer, Rational};
use crate::engine::Engine;
use crate::lang::builtins;
use crate::lang::object::{self, Object as Inner, SymbolKind};
use crate::rulesets::support::graph::{Edge, Label};
use crate::value::Player;
use num_bigint::BigInt;
use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Anything that a program handles: a game, a number, a list, a graph, a function or a figure.
///
/// It is cheap to clone, and may go to any thread. One that came from a [`Session`](crate::Session) can be used in that
/// session and its [forks](crate::Session::fork), and elsewhere it is an error. `==` and hashing go by form; for
/// values, take the [key](crate::Session::key) first.
#[derive(Clone)]
pub struct Object {
    inner: Inner,
    /// `None` for plain data, which any session can use.
    family: Option<Arc<()>>,
}

/// What an [`Object`] holds, where another language has a type for that.
#[non_exhaustive]
pub enum Data<'o> {
    /// `none`.
    None,
    /// `true` or `false`.
    Boolean(bool),
    /// An integer that fits in a word.
    Integer(i64),
    /// Any other number, as a numerator and a denominator in lowest terms.
    Fraction(BigInt, BigInt),
    /// `Left` or `Right`, or `None` for `Draw`.
    Player(Option<Player>),
    /// A string.
    String(&'o str),
    /// An outcome, a relation, a genus or an infinite Grundy value, with its text.
    Symbol(SymbolKind, String),
    /// The elements of a list.
    List(Vec<Object>),
    /// A long list of integers, as its first element, its step and its length.
    Range([BigInt; 3]),
    /// The members of a set.
    Set(Vec<Object>),
    /// The keys of a map, each with its value.
    Map(Vec<(Object, Object)>),
    /// The vertices of a graph, and the ends of each edge with its label or `none`.
    Graph(&'o [usize], Vec<([usize; 2], Object)>),
    /// What [`Object::foreign`] was given.
    Foreign(&'o Arc<dyn Foreign>),
    /// A game, a function, a figure, or anything else that only cgt knows.
    Other,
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
    fn plain(inner: impl Into<Inner>) -> Object {
        Object { inner: inner.into(), family: None }
    }

    /// Any function in it must be bound to its variables.
    pub(super) fn of(engine: &Engine, inner: Inner) -> Object {
        Object { family: (!inner.is_unboxed()).then(|| engine.family().clone()), inner }
    }

    pub(super) fn within(&self, engine: &Engine) -> Result<&Inner> {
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

    /// Something of your own, which programs can pass on, use as a position, and call.
    pub fn foreign(thing: Arc<dyn Foreign>) -> Object {
        Object::plain(Inner::Foreign(Arc::new(object::Foreign(Box::new(Adapter(thing))))))
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> AnswerKind {
        AnswerKind::of(&self.inner)
    }

    /// What it holds.
    pub fn data(&self) -> Data<'_> {
        let part = |inner: &Inner| Object { inner: inner.clone(), family: self.family.clone() };
        let edge = |Edge { ends, label }: &Edge| match label {
            Label::None => (*ends, Object::none()),
            Label::Number(number) => (*ends, Object::plain(number.clone())),
            Label::Text(text) => (*ends, Object::from(&text[..])),
        };
        match self.inner.total() {
            Inner::Unset | Inner::Nothing | Inner::None => Data::None,
            Inner::Bool(truth) => Data::Boolean(*truth),
            Inner::Int(n) => Data::Integer(*n),
            Inner::Number(number) => Data::Fraction(number.numerator().to_big(), number.denominator().to_big()),
            Inner::Player(player) => Data::Player(*player),
            Inner::Text(text) => Data::String(text),
            Inner::Theory(_) if let Some((kind, text)) = self.inner.symbol() => Data::Symbol(kind, text),
            Inner::List(items) => Data::List(items.iter().map(part).collect()),
            Inner::Range(range) => Data::Range([&range.first, &range.step, &range.length].map(Integer::to_big)),
            Inner::Set(members) => Data::Set(members.iter().map(|member| part(member.object())).collect()),
            Inner::Map(entries) => {
                Data::Map(entries.iter().map(|(key, value)| (part(key.object()), part(value))).collect())
            }
            Inner::Graph(graph) => Data::Graph(graph.vertices(), graph.edges().iter().map(edge).collect()),
            Inner::Foreign(foreign) if let Some(Adapter(thing)) = (&*foreign.0 as &dyn Any).downcast_ref() => {
                Data::Foreign(thing)
            }
            _ => Data::Other,
        }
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
