//! A user's `game` as the solver sees it: each list of arguments is interned, and the body lists its options.

use super::notes::{NotedOption, Notes, Summand, integers};
use super::tables::{Indices, Tables};
use crate::base::error::{Error, Result, Span, unless_mistaken};
use crate::base::signal::Signal;
use crate::base::table::SharedMap;
use crate::engine::{Engine, Mover, SearchMemory, Shares, Wanted};
use crate::form::{Definition, Game, Handle, ImpartialityCell, Lister, Listing, Slot};
use crate::lang::object::Object;
use crate::lang::runtime::instance::{Arguments, Instance, bound};
use crate::lang::runtime::{Machine, Registry, UserPosition};
use crate::value::{ByPlayer, PackedValue, Sign};
use std::cell::RefCell;
use std::sync::Arc;

/// Once `splits` has taken so many steps, its results are remembered.
const DEAR_SPLIT_STEPS: u64 = 400;
const SPLITS_KEPT: usize = 1 << 20;
/// The hint for a game of which nothing is known but that its positions are not a few small integers.
const SHARES: Shares = Shares { value: 1.0, ..Shares::all(4.0) };

struct UserRules<'e> {
    engine: &'e Engine,
    instance: Arc<Instance>,
    tables: Arc<Tables>,
    machine: RefCell<Machine<'e>>,
}

/// Adds the parts of any position of any instance to the sum that is being listed.
pub(super) fn add_position(
    rules: &dyn Lister,
    instance: &Arc<Instance>,
    arguments: &Arguments,
    moves: Option<usize>,
    sign: Sign,
    listing: &mut Listing,
) -> Result<()> {
    let (engine, tables) = (rules.engine(), instance.tables(rules.engine())?);
    rules.introduce(tables.serial_number, &|| {
        let machine = Machine::new(engine, None).into();
        Box::new(UserRules { engine, instance: instance.clone(), tables: tables.clone(), machine })
    });
    Machine::new(engine, None).add_parts(instance, &tables, arguments, moves, sign, listing)
}

impl Machine<'_> {
    /// For an option, `moves` is how many were listed with it.
    #[inline]
    fn add_parts(
        &mut self,
        instance: &Arc<Instance>,
        tables: &Tables,
        arguments: &Arguments,
        moves: Option<usize>,
        sign: Sign,
        listing: &mut Listing,
    ) -> Result<()> {
        let mut add = |index| listing.add_part(Handle { definition: tables.serial_number, index }, sign);
        self.engine.budget().spend(16)?;
        match instance.closure.routine().splits {
            None => add(tables.intern(arguments)?),
            Some(_) => {
                instance.splits_check.verdict()?;
                if !self.engine.is_helper() {
                    instance.splits_check.note(arguments, moves);
                }
                self.split(instance, tables, arguments)?.into_iter().for_each(add);
            }
        }
        Ok(())
    }

    /// The list after `splits`.
    #[inline]
    pub(super) fn promised_parts(&mut self, instance: &Arc<Instance>, arguments: &Arguments) -> Result<Object> {
        let (engine, splits) = (self.engine, instance.closure.routine().splits.expect("it has `splits`"));
        let parts = self.run_in_position(instance, arguments, splits, false)?;
        let parts = bound(engine, &parts, &instance.environment)?.unwrap_or(parts);
        match parts.listed(engine)? {
            list @ Object::List(_) => Ok(list),
            _ => Err(UserPosition::blame(engine, instance, arguments, parts.is_not("a list after `splits`"))),
        }
    }

    fn split(&mut self, instance: &Arc<Instance>, tables: &Tables, arguments: &Arguments) -> Result<Indices> {
        if let Some(known) = tables.splits.get().and_then(|splits| splits.get(arguments)) {
            return Ok(known);
        }
        let (engine, start) = (self.engine, self.engine.budget().steps());
        let parts = self.promised_parts(instance, arguments)?;
        let parts = parts.to_list(engine)?;
        let indices: Indices =
            parts.iter().map(|part| tables.intern(std::slice::from_ref(part))).collect::<Result<_>>()?;
        if engine.budget().steps() - start > DEAR_SPLIT_STEPS {
            let kept = SPLITS_KEPT.min(engine.params.cache_limit);
            tables.splits.get_or_init(|| SharedMap::bounded(kept)).insert(arguments, indices.clone());
        }
        Ok(indices)
    }
}

impl UserRules<'_> {
    fn arguments(&self, index: u32) -> &Arguments {
        self.tables.positions.key(index)
    }

    /// Runs the body, and says whether the notes now hold what was wanted.
    fn take_notes(&self, index: u32, wanted: Option<Wanted>) -> Result<bool> {
        let (machine, instance, arguments) = (&mut *self.machine.borrow_mut(), &self.instance, self.arguments(index));
        let (engine, span) = (machine.engine, instance.closure.routine().span);
        machine.notes.reset(wanted);
        let mut run = |is_noting| machine.run_body(instance, arguments, is_noting);
        let body = match run(true) {
            Err(error) if error.is(Signal::Unsuited) && wanted == Some(Wanted::Value) => {
                run(false).inspect(|_| machine.notes.reset(wanted))?
            }
            Err(error) if error.is(Signal::Unsuited) => return Ok(false),
            body => body?,
        };
        if !machine.notes.has_brackets && wanted == Some(Wanted::Value) {
            let sum = match body {
                Object::Noted(..) => machine.notes.noted(engine, &body)?,
                _ => machine
                    .notes
                    .noted(engine, &Object::Game(UserPosition::as_body(engine, instance, arguments, &body)?))?,
            };
            machine.notes.add_option(Mover::Nobody, sum, span);
            return Ok(true);
        }
        Ok(machine.notes.has_brackets)
    }

    /// Turns the notes into parts. `listed` hears of each option.
    fn copy_notes(
        &self,
        rules: &dyn Lister,
        listing: &mut Listing,
        mut listed: impl FnMut(&mut Listing, Span),
    ) -> Result<()> {
        let machine = &mut *self.machine.borrow_mut();
        let mut notes: Notes = std::mem::take(&mut machine.notes);
        let moves = Some(notes.options.len());
        let mut summands = notes.summands.drain(..);
        for &NotedOption { mover, value, count, span } in &notes.options {
            listing.begin(value);
            for (summand, sign) in summands.by_ref().take(count as usize) {
                match &summand {
                    Summand::Own(arguments) => {
                        machine.add_parts(&self.instance, &self.tables, arguments, moves, sign, listing)
                    }
                    Summand::Call(instance, arguments) => {
                        add_position(rules, instance, arguments, moves, sign, listing)
                    }
                    Summand::Form(game) => rules.add_game(game, sign, listing),
                }
                .map_err(|error| error.called_at(span, &self.instance.closure.routine().source))?;
            }
            listing.end(mover);
            listed(listing, span);
        }
        drop(summands);
        if notes.wanted == Some(Wanted::Value) && notes.options.is_empty() {
            listing.begin(PackedValue::nimber(notes.nimbers.least_missing()));
            listing.end(Mover::Nobody);
        } else {
            for size in notes.nimbers.members() {
                listing.begin(PackedValue::nimber(size));
                listing.end(Mover::Either);
            }
        }
        machine.notes = notes;
        Ok(())
    }

    fn blame(&self, index: u32, rules: &dyn Lister, error: Error) -> Error {
        UserPosition::blame(rules.engine(), &self.instance, self.arguments(index), error)
    }

    fn dense_index(&self, index: u32) -> Option<usize> {
        self.instance.dense.index(integers(self.arguments(index)))
    }
}

impl Definition for UserRules<'_> {
    fn slot(&self, index: u32) -> &Slot {
        self.tables.positions.value(index)
    }

    fn search_memory(&self) -> &SearchMemory<Handle> {
        &self.tables.memory
    }

    fn impartiality(&self) -> &ImpartialityCell {
        &self.instance.impartiality
    }

    fn game(&self, index: u32) -> Game {
        UserPosition::game(self.instance.clone(), self.arguments(index).clone())
    }

    /// A body that is set aside would have to start again from nothing, so it runs to its end.
    fn list(&self, index: u32, wanted: Wanted, rules: &dyn Lister, listing: &mut Listing) -> Result<bool> {
        let (budget, start) = (rules.engine().budget(), rules.engine().budget().steps());
        let is_noted = budget.in_one_piece(|| -> Result<bool> {
            let is_noted = self.take_notes(index, Some(wanted))?;
            if is_noted {
                self.copy_notes(rules, listing, |_, _| {}).map_err(|error| self.blame(index, rules, error))?;
            }
            Ok(is_noted)
        })?;
        if self.makes_a_promise()
            && !rules.engine().is_helper()
            && self.instance.splits_check.earn(budget.steps() - start)
        {
            self.instance.check_splits(rules.engine(), false)?;
        }
        Ok(is_noted)
    }

    fn mobility(&self, index: u32) -> Result<Option<ByPlayer<usize>>> {
        let engine = self.machine.borrow().engine;
        let is_counted = engine.budget().in_one_piece(|| self.take_notes(index, None))?;
        Ok(is_counted.then(|| self.machine.borrow().notes.counts))
    }

    fn settled(&self, index: u32, value: PackedValue) {
        self.instance.dense.offer(integers(self.arguments(index)), value);
    }

    fn makes_a_promise(&self) -> bool {
        self.instance.closure.routine().splits.is_some()
    }

    fn check_promise(&self, is_answered: bool) -> Result<()> {
        let engine = self.machine.borrow().engine;
        if self.makes_a_promise() && !engine.is_helper() {
            self.instance.check_splits(engine, is_answered)
        } else {
            Ok(())
        }
    }

    fn always_ends(&self, _: u32) -> bool {
        self.instance.always_ends
    }

    fn looks_impartial(&self, _: u32) -> bool {
        self.instance.closure.routine().looks_impartial
    }

    /// A position that cannot be stored has no digest.
    fn spell(&self, index: u32) -> Result<Option<String>> {
        let engine = self.engine;
        let digest = unless_mistaken(
            engine.budget().in_one_piece(|| Registry::of(engine).digest(engine, &Object::Form(self.game(index)))),
        )?;
        Ok(digest.map(|digest| format!("game {digest:032x}")))
    }

    fn shares(&self, index: u32) -> Shares {
        match self.dense_index(index) {
            Some(_) => Shares::FEW_POSITIONS,
            None if self.looks_impartial(index) => Shares::all(SHARES.outcome),
            None => SHARES,
        }
    }

    fn distance(&self, index: u32, follower: u32) -> Option<usize> {
        Some(self.dense_index(index)?.abs_diff(self.dense_index(follower)?))
    }

    /// The body is run again, to find the option that led to the follower.
    fn trace(&self, index: u32, follower: Handle, rules: &dyn Lister, mut error: Error) -> Error {
        let mut place = None;
        let mut look = |listing: &mut Listing, span| {
            place = place.or(listing.holds(follower).then_some(span));
            *listing = Listing::default();
        };
        if let Ok(true) = self.take_notes(index, Some(Wanted::Value))
            && self.copy_notes(rules, &mut Listing::default(), &mut look).is_ok()
            && let Some(span) = place
        {
            error = error.called_at(span, &self.instance.closure.routine().source);
        }
        self.blame(index, rules, error)
    }
}
