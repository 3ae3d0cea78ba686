//! Heap games given by a code: subtraction games, octal and hexadecimal games, and Grundy's game.
//!
//! A move leaves a sum of heaps, so by the Sprague–Grundy theorem one nim-sequence solves the game. `theory::impartial`
//! computes it, and rulesets with the same code share it.

use crate::base::error::{Error, Result};
use crate::base::number::Integer;
use crate::engine::{Engine, Proof};
use crate::form::{Diagram, Game, Impartiality, Position, Term, moves};
use crate::theory::impartial::{NimSequence, OctalCode, Period};
use crate::value::{PackedValue, Player};
use parking_lot::Mutex;
use std::sync::Arc;

/// What a ruleset is called.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Title {
    Name(&'static str),
    Octal(String),
    /// A function of a list of amounts.
    OfAmounts(&'static str, Vec<usize>),
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct TakeAndBreak {
    pub title: Title,
    pub code: OctalCode,
}

impl TakeAndBreak {
    pub fn term(&self) -> Term {
        match &self.title {
            Title::Name(name) => Term::Word(name.to_string()),
            Title::Octal(code) => Term::call("octal", [Term::Text(code.clone())]),
            Title::OfAmounts(name, set) => {
                Term::call(name, [Term::List(set.iter().copied().map(Term::number).collect())])
            }
        }
    }

    pub fn heap(self: &Arc<Self>, size: impl Into<Integer>) -> Game {
        Game::position(Heap { ruleset: self.clone(), size: size.into() })
    }

    fn with_sequence<T>(&self, engine: &Engine, ask: impl FnOnce(&mut NimSequence) -> Result<T>) -> Result<T> {
        let memory = engine.memory::<OctalCode, Mutex<Option<NimSequence>>>(&self.code);
        let mut memory = engine.budget().lock(&memory)?;
        let sequence = memory.get_or_insert_with(|| NimSequence::new(self.code.clone()));
        sequence.allow_helper(engine.thread_count() > 1);
        ask(sequence)
    }

    /// The Grundy values of the heaps from 0 to `last`.
    pub fn sequence(&self, engine: &Engine, last: usize) -> Result<Vec<u32>> {
        self.with_sequence(engine, |sequence| Ok(sequence.up_to(last, engine.budget())?))
    }

    /// The period that the heaps up to `last` show.
    pub fn period(&self, engine: &Engine, last: usize) -> Result<Option<Period>> {
        self.with_sequence(engine, |sequence| Ok(sequence.period(last, engine.budget())?))
    }
}

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Heap {
    pub ruleset: Arc<TakeAndBreak>,
    size: Integer,
}

impl Position for Heap {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(self.ruleset.term().applied_to([Term::number(self.size.clone())]))
    }

    fn options(&self, engine: &Engine, _: Player) -> Result<Vec<Game>> {
        let mut options = Vec::new();
        self.ruleset.code.each_move(&self.size, |heaps| {
            let mut heaps = heaps.iter().map(|size| self.ruleset.heap(size.clone())).peekable();
            options.push(if heaps.peek().is_some() { Game::sum(heaps) } else { self.ruleset.heap(0) });
            moves::allow_options(engine, options.len())
        })?;
        Ok(options)
    }

    fn value(&self, engine: &Engine, _: Proof) -> Result<PackedValue> {
        let grundy =
            self.ruleset.with_sequence(engine, |sequence| Ok(sequence.grundy(&self.size, engine.budget())?))?;
        grundy
            .map(PackedValue::nimber)
            .ok_or_else(|| Error::new("this heap is too large: with no period known, the limit is 1,000,000,000"))
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::Proved)
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(Diagram::Heaps(vec![self.size.clone()])))
    }
}
