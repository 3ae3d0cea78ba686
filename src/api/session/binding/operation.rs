//! The operators of the language, on objects.

use crate::api::objects::Object;
use crate::api::panics::or_default;
use crate::api::session::state::Session;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Form, Game};
use crate::lang::object::{Object as Inner, apply, compare, membership};
use crate::lang::syntax::tree::{Comparison, Operator};
use crate::value::{Relation, Value};

/// A few tens of microseconds.
const STEPS_AT_ONCE: u64 = 1 << 12;

/// An operator of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operation {
    /// `a + b`
    Add,
    /// `a - b`
    Subtract,
    /// `a * b`
    Multiply,
    /// `a == b`, but that things of different kinds are unequal, unless one is plainly meant for the other's kind,
    /// as when an outcome meets a player or the string `"Left"`.
    Equal,
    /// `a < b`
    Less,
    /// `a <= b`
    AtMost,
    /// `a || b`
    Confused,
    /// `a / b`
    Divide,
    /// `a ^ b`
    Power,
    /// `disjunctive_sum(a, b)`, which keeps even plain numbers apart.
    DisjunctiveSum,
    /// The sum of `a` copies of `b`, even if that is a plain number.
    Copies,
}

fn operate(engine: &Engine, operation: Operation, a: &Inner, b: &Inner) -> Result<Inner> {
    let holds = |comparison| compare::holds(engine, comparison, a, b).map(Inner::from);
    match operation {
        Operation::Add => apply(engine, Operator::Add, a.clone(), b),
        Operation::Subtract => apply(engine, Operator::Subtract, a.clone(), b),
        Operation::Multiply => apply(engine, Operator::Multiply, a.clone(), b),
        Operation::Divide => apply(engine, Operator::Divide, a.clone(), b),
        Operation::Power => apply(engine, Operator::Power, a.clone(), b),
        Operation::DisjunctiveSum => Ok(Inner::of_game(engine, Game::sum([a.to_game(engine)?, b.to_game(engine)?]))),
        Operation::Copies => apply(engine, Operator::Multiply, a.clone(), &Inner::Form(b.to_game(engine)?)),
        Operation::Equal if let Some(error) = membership::misreading(a, b) => Err(error),
        Operation::Equal => compare::equal(engine, a, b, false).map(Inner::from),
        Operation::Less => holds(Comparison::Less),
        Operation::AtMost => holds(Comparison::AtMost),
        Operation::Confused => holds(Comparison::Confused),
    }
}

/// The value of a game that has been evaluated, or of a sum or difference of such games.
fn plain_value(engine: &Engine, object: &Inner) -> Option<Value> {
    let values = &engine.values;
    let known = |game: &Game| game.as_value().or_else(|| values.unpack(game.known_value()?).ok());
    let term = |game: &Game| match game.form() {
        Form::Negative(inner) => values.negative(known(inner)?).ok(),
        _ => known(game),
    };
    match object {
        Inner::Game(game) | Inner::Form(game) => match game.form() {
            Form::Sum(parts) if let [g, h] = &parts[..] => values.sum(term(g)?, term(h)?).ok(),
            _ => term(game),
        },
        _ => values.number(object.as_number()?.to_dyadic()?).ok(),
    }
}

fn at_once(engine: &Engine, operation: Operation, a: &Inner, b: &Inner) -> Option<Inner> {
    let is_dyadic = |object: &Inner| object.is_game() && object.as_number().is_none_or(|x| x.to_dyadic().is_some());
    let relation = || engine.values.relation(plain_value(engine, a)?, plain_value(engine, b)?).ok();
    Some(match operation {
        Operation::Add | Operation::Subtract | Operation::DisjunctiveSum if is_dyadic(a) && is_dyadic(b) => {
            operate(engine, operation, a, b).ok()?
        }
        Operation::Add
        | Operation::Subtract
        | Operation::Multiply
        | Operation::Divide
        | Operation::Power
        | Operation::DisjunctiveSum
        | Operation::Copies => {
            return None;
        }
        Operation::Equal => (plain_value(engine, a)? == plain_value(engine, b)?).into(),
        Operation::Less => (relation()? == Relation::Less).into(),
        Operation::AtMost => engine.values.at_most(plain_value(engine, a)?, plain_value(engine, b)?).ok()?.into(),
        Operation::Confused => (relation()? == Relation::Confused).into(),
    })
}

impl Session {
    /// Applies an operator.
    pub fn operate(&mut self, operation: Operation, a: &Object, b: &Object) -> Result<Object> {
        self.with_object(a, |Session { engine, .. }, a| {
            Ok(Object::of(engine, operate(engine, operation, a, b.within(engine)?)?))
        })
    }

    /// The same, if that takes only a moment, as it does on small games that have been evaluated.
    ///
    /// It sets up no limits, waits for no other work and calls no code of yours, so you need not release a lock first.
    pub fn operate_at_once(&self, operation: Operation, a: &Object, b: &Object) -> Option<Object> {
        self.engine.visit(|engine| {
            let (a, b) = (a.within(engine).ok()?, b.within(engine).ok()?);
            let result =
                or_default(|| engine.budget().run_slice(STEPS_AT_ONCE, || Ok(at_once(engine, operation, a, b))).ok());
            Some(Object::of(engine, result.flatten().flatten()?))
        })
    }
}
