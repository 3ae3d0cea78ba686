//! Running the body of a `game` for the solver. Its options are noted as calls and values, and no form is built.

use super::Machine;
use super::environment::Closure;
use super::instance::{Arguments, Instance};
use super::machine::CallFrame;
use crate::base::error::{Result, Span};
use crate::base::signal::Signal;
use crate::engine::{Mover, Wanted};
use crate::form::Game;
use crate::lang::object::{Object, apply};
use crate::lang::syntax::tree::Operator;
use crate::value::{ByPlayer, Mex, PackedValue, Sign};
use std::sync::Arc;

/// What an expression is to the `game` that it is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// It gives the position's body.
    Body,
    /// It is an option, or a summand of an option or of the body. It may give an [`Object::Noted`].
    Summand,
    Other,
}

pub(super) enum Summand {
    /// A position of the running `game`.
    Own(Arguments),
    Call(Arc<Instance>, Arguments),
    Form(Game),
}

pub(super) struct NotedOption {
    pub mover: Mover,
    pub value: PackedValue,
    /// How many summands it has beside the value.
    pub count: u32,
    pub span: Span,
}

/// What the running body has given so far.
#[derive(Default)]
pub(crate) struct Notes {
    /// `None` if the moves are only counted.
    pub(super) wanted: Option<Wanted>,
    pub(super) counts: ByPlayer<usize>,
    pub(super) options: Vec<NotedOption>,
    /// Those of the options in order, and then those of the sums that are being evaluated.
    pub(super) summands: Vec<(Summand, Sign)>,
    /// The options for both players that are known to be nimbers.
    pub(super) nimbers: Mex,
    /// Whether the body was a pair of brackets, all of whose wanted options are here.
    pub(super) has_brackets: bool,
}

pub(super) fn integers(arguments: &[Object]) -> impl ExactSizeIterator<Item = Option<i64>> {
    arguments.iter().map(Object::word)
}

impl Notes {
    pub(super) fn reset(&mut self, wanted: Option<Wanted>) {
        (self.wanted, self.counts, self.has_brackets) = (wanted, ByPlayer::default(), false);
        self.options.clear();
        self.summands.clear();
        self.nimbers.clear();
    }

    fn note(&mut self, summand: Summand) -> (PackedValue, u32) {
        self.summands.push((summand, Sign::Plus));
        (PackedValue::ZERO, 1)
    }

    #[inline(always)]
    pub(super) fn add_option(&mut self, mover: Mover, (value, count): (PackedValue, u32), span: Span) {
        match value.nim_value() {
            Some(size) if count == 0 && mover == Mover::Either => self.nimbers.insert(size),
            _ => self.options.push(NotedOption { mover, value, count, span }),
        }
    }
}

impl Machine<'_> {
    /// Notes a call of a `game`, whose arguments are in the stack.
    pub(super) fn note_call(&mut self, frame: &CallFrame, closure: &Arc<Closure>, base: usize) -> Result<Object> {
        self.check_arity(closure, base)?;
        let summand = match frame.within {
            Some(instance) if Arc::ptr_eq(&instance.closure, closure) => {
                if let Some(value) = instance.dense.get(integers(&self.stack[base..])) {
                    return Ok(Object::Noted(value, 0));
                }
                Summand::Own(self.take_position(frame, base)?)
            }
            _ => Summand::Call(self.instance(frame, closure)?, self.take_position(frame, base)?),
        };
        let (value, count) = self.notes.note(summand);
        Ok(Object::Noted(value, count))
    }

    /// The value and the number of summands of a game, which is noted now unless it has been.
    pub(super) fn noted(&mut self, game: &Object) -> Result<(PackedValue, u32)> {
        Ok(match game {
            &Object::Noted(value, count) => (value, count),
            Object::Int(0) => (PackedValue::ZERO, 0),
            _ => self.notes.note(Summand::Form(game.to_game(self.engine)?)),
        })
    }

    /// `a op b`, where an operand may have been noted. It fails as unsuited if the other is no game.
    #[inline(never)]
    pub fn operate(&mut self, operator: Operator, a: Object, b: Object) -> Result<Object> {
        let is_noted = |object: &Object| matches!(object, Object::Noted(..));
        if !is_noted(&a) && !is_noted(&b) {
            return apply(self.engine, operator, a, &b);
        }
        let is_game = |object: &Object| object.is_game() && object.as_number().is_none_or(|x| x.to_dyadic().is_some());
        if ![&a, &b].into_iter().all(|object| is_noted(object) || is_game(object)) {
            return Err(Signal::Unsuited.into());
        }
        // The second operand comes first, since its summands must be the last ones when they are negated.
        let (values, (mut second, second_count)) = (&self.engine.values, self.noted(&b)?);
        if operator == Operator::Subtract {
            second = values.packed_signed(Sign::Minus, second)?;
            let negated = self.notes.summands.iter_mut().rev().take(second_count as usize);
            negated.for_each(|(_, sign)| *sign = -*sign);
        }
        let (first, first_count) = self.noted(&a)?;
        Ok(Object::Noted(values.add_packed(first, second)?, first_count + second_count))
    }
}
