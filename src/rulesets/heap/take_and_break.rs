//! Heap games given by a code: subtraction games, octal and hexadecimal games, and Grundy's game.
//!
//! A move leaves a sum of heaps, so by the Sprague–Grundy theorem one nim-sequence solves the game. `theory::impartial`
//! computes it, and rulesets with the same code share it.

use crate::base::error::{Error, Result};
use crate::base::number::Integer;
use crate::engine::{Engine, Proof};
use crate::form::{Diagram, Game, Impartiality, Moves, Site, Solvable, State, Term};
use crate::theory::impartial::{NimSequence, OctalCode, Period};
use crate::value::{PackedValue, Player};
use parking_lot::Mutex;
use std::iter::once_with;
use std::sync::Arc;

/// No heap is drawn with so many counters, so a move that takes more lists only the first of them.
const MAX_SITES: usize = 64;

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
    pub size: Integer,
}

impl Heap {
    /// The counters that go when the row is left as these heaps, from left to right. They are taken after the first heap.
    /// A cut that takes nothing is given by the counter after it.
    fn counters_taken<'a>(&self, heaps: impl Iterator<Item = &'a Integer>) -> Vec<Site> {
        let sizes: Option<Vec<usize>> = heaps.map(Integer::to_usize).collect();
        let (Some(size), Some(sizes)) = (self.size.to_usize(), sizes) else { return Vec::new() };
        let start = sizes.first().copied().unwrap_or(0);
        let taken = size - sizes.iter().sum::<usize>();
        let mut counters = Vec::from_iter((start..start + taken.max(1)).take(MAX_SITES));
        if let [_, middle, _] = sizes[..] {
            counters.push(start + taken + middle);
        }
        counters.into_iter().map(|counter| Site::Counter(0, counter)).collect()
    }
}

impl State for Heap {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(self.ruleset.term().applied_to([Term::number(self.size.clone())]))
    }

    /// Where heaps can be split, a heap is a row, and a move is given by all the counters that it takes, from either end.
    /// Otherwise counters go from the top, and the lowest of them says all.
    fn moves(&self, _: &Engine, _: Player, moves: &mut Moves) -> Result<()> {
        let is_row = self.ruleset.code.can_split();
        self.ruleset.code.each_move(&self.size, |heaps| {
            let parts = heaps.iter().map(|size| self.ruleset.heap(size.clone()));
            let option = if heaps.is_empty() { self.ruleset.heap(0) } else { Game::sum(parts) };
            if !is_row {
                return moves.add_game(option, once_with(|| self.counters_taken(heaps.iter())).flatten().take(1));
            }
            moves.add_game(option, once_with(|| self.counters_taken(heaps.iter())).flatten())?;
            let mirrored = heaps.iter().chain((heaps.len() == 1).then_some(&Integer::ZERO)).rev();
            moves.add_alike(once_with(|| self.counters_taken(mirrored)).flatten());
            Ok(())
        })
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

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }
}

impl Solvable for Heap {
    fn value(&self, engine: &Engine, _: Proof) -> Result<PackedValue> {
        let grundy =
            self.ruleset.with_sequence(engine, |sequence| Ok(sequence.grundy(&self.size, engine.budget())?))?;
        grundy
            .map(PackedValue::nimber)
            .ok_or_else(|| Error::new("this heap is too large: with no period known, the limit is 1,000,000,000"))
    }
}
