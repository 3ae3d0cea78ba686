//! What the solver learns from running the body of a `game`. Options are noted as calls and values, and no form is built.

use crate::base::error::{Result, Span};
use crate::base::signal::Signal;
use crate::engine::{Engine, Line, Mover, Wanted};
use crate::form::Game;
use crate::lang::object::Object;
use crate::lang::runtime::instance::{Arguments, Instance};
use crate::lang::syntax::tree::Operator;
use crate::value::{ByPlayer, Mex, PackedValue, Player, Sign};
use smallvec::SmallVec;
use std::sync::Arc;

pub(crate) enum Summand {
    /// A position of the running `game`.
    Own(Arguments),
    Call(Arc<Instance>, Arguments),
    Form(Game),
}

pub(crate) struct NotedOption {
    pub mover: Mover,
    pub value: PackedValue,
    /// How many summands it has beside the value.
    pub count: u32,
    pub span: Span,
}

/// A loop over options whose values lie along lines of the table of known values, one line for each summand.
pub(crate) struct Scan {
    pub lines: SmallVec<[Line; 2]>,
    /// The first value of the loop's variable.
    pub start: i64,
    pub length: usize,
}

/// What the running body has given so far.
#[derive(Default)]
pub(crate) struct Notes {
    /// `None` if the moves are only counted.
    pub wanted: Option<Wanted>,
    pub counts: ByPlayer<usize>,
    pub options: Vec<NotedOption>,
    /// Those of the options in order, and then those of the sums that are being evaluated.
    pub summands: Vec<(Summand, Sign)>,
    /// The options for both players that are known to be nimbers.
    pub nimbers: Mex,
    /// Whether the body was a pair of brackets, all of whose wanted options are here.
    pub has_brackets: bool,
    /// For the loop over options that is running.
    pub scan: Option<Scan>,
}

pub(crate) fn integers(arguments: &[Object]) -> impl ExactSizeIterator<Item = Option<i64>> + Clone {
    arguments.iter().map(Object::word)
}

impl Notes {
    pub fn reset(&mut self, wanted: Option<Wanted>) {
        (self.wanted, self.counts, self.has_brackets) = (wanted, ByPlayer::default(), false);
        self.scan = None;
        self.options.clear();
        self.summands.clear();
        self.nimbers.clear();
    }

    pub fn count(&mut self, mover: Mover, moves: usize) {
        for player in Player::BOTH.into_iter().filter(|player| mover != Mover::Only(player.opponent())) {
            self.counts[player] = self.counts[player].saturating_add(moves);
        }
    }

    pub fn note(&mut self, summand: Summand) -> (PackedValue, u32) {
        self.summands.push((summand, Sign::Plus));
        (PackedValue::ZERO, 1)
    }

    #[inline(always)]
    pub fn add_option(&mut self, mover: Mover, (value, count): (PackedValue, u32), span: Span) {
        match value.nim_value() {
            Some(size) if count == 0 && mover == Mover::Either => self.nimbers.insert(size),
            _ => self.options.push(NotedOption { mover, value, count, span }),
        }
    }

    /// The value and the number of summands of a game, which is noted now unless it has been.
    pub fn noted(&mut self, engine: &Engine, game: &Object) -> Result<(PackedValue, u32)> {
        Ok(match game {
            &Object::Noted(value, count) => (value, count),
            Object::Int(0) => (PackedValue::ZERO, 0),
            _ => self.note(Summand::Form(game.to_game(engine)?)),
        })
    }

    /// `a + b` or `a - b`, where an operand has been noted. It fails as unsuited if the other is no game.
    #[inline(never)]
    pub fn operate(&mut self, engine: &Engine, operator: Operator, a: &Object, b: &Object) -> Result<Object> {
        let is_noted = |object: &Object| matches!(object, Object::Noted(..));
        let is_game = |object: &Object| object.is_game() && object.as_number().is_none_or(|x| x.to_dyadic().is_some());
        if ![a, b].into_iter().all(|object| is_noted(object) || is_game(object)) {
            return Err(Signal::Unsuited.into());
        }
        // The second operand comes first, since its summands must be the last ones when they are negated.
        let (mut second, second_count) = self.noted(engine, b)?;
        if operator == Operator::Subtract {
            second = engine.values.packed_signed(Sign::Minus, second)?;
            let negated = self.summands.iter_mut().rev().take(second_count as usize);
            negated.for_each(|(_, sign)| *sign = -*sign);
        }
        let (first, first_count) = self.noted(engine, a)?;
        Ok(Object::Noted(engine.values.add_packed(first, second)?, first_count + second_count))
    }
}
