//! How a position is written.

use crate::base::number::{Rational, Surreal};
use crate::base::stack::dispose;
use crate::form::Game;
use crate::value::ByPlayer;
use std::mem::{replace, take};
use std::sync::Arc;

/// A piece of the language that can be printed and read back.
#[derive(Clone)]
pub(crate) enum Term {
    /// Written as it stands: a name, `true`, `Left`.
    Word(String),
    Number(Rational),
    /// A number that is not rational.
    Surreal(Arc<Surreal>),
    /// The Nim heap of an infinite ordinal.
    Nimber(Arc<Surreal>),
    Text(String),
    /// A game, written as its form.
    Form(Game),
    /// A value that reads as a sum, such as `1over`: a number and a word.
    Suffixed(Rational, &'static str),
    List(Vec<Term>),
    Map(Vec<(Term, Term)>),
    Call(Box<Term>, Vec<Term>),
    /// An onside and an offside.
    Sides(Box<[Term; 2]>),
    /// Options in game brackets, perhaps with a label by which followers refer back to them.
    Brackets(Option<String>, ByPlayer<Vec<Term>>),
}

impl Term {
    pub fn call(name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::Word(name.into()).applied_to(arguments)
    }

    pub fn applied_to(self, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::Call(Box::new(self), arguments.into_iter().collect())
    }

    pub fn number(number: impl Into<Rational>) -> Term {
        Term::Number(number.into())
    }

    pub fn surreal(number: Surreal) -> Term {
        number.as_rational().map_or_else(|| Term::Surreal(Arc::new(number)), Term::Number)
    }
}

impl Drop for Term {
    /// A term can be a million levels deep.
    fn drop(&mut self) {
        let blank = || Term::Word(String::new());
        match self {
            Term::List(items) => dispose(take(items)),
            Term::Map(entries) => dispose(take(entries)),
            Term::Brackets(_, sides) => dispose(take(sides)),
            Term::Sides(sides) => dispose(replace(&mut **sides, [blank(), blank()])),
            Term::Call(function, arguments) => dispose((replace(&mut **function, blank()), take(arguments))),
            _ => {}
        }
    }
}
