//! How the solver sees forms, and the definitions that turn up in them. One game may lead into any other.
//!
//! It also finds out which definitions are impartial, since evaluation sees every follower anyway. The invariant: once
//! a position is settled, the [`ImpartialityCell`](super::ImpartialityCell) of its definition is no higher than the
//! position deserves. For its own listing lowers the cell, and so does all that this thread has read before settling it.

use super::interned::{Forms, InternedForms};
use super::{Defined, Definition, Form, Game, Handle, Impartiality, Lister, Listing, moves, winner};
use crate::base::error::{Error, Result};
use crate::base::signal::Signal;
use crate::base::table::{Key, Lossy, Map, Set};
use crate::engine::{
    Change, Engine, Estimate, Mover, Oracle, PositionTable, Proof, Record, Rules, SearchMemory, Shares, Solver, State,
    TakeOption, Wanted,
};
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign};
use smallvec::{SmallVec, smallvec};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What the threads of one question share.
#[derive(Default)]
struct Question {
    interned: OnceLock<InternedForms>,
    /// Values that may rest on a promise stay in the tables of the definitions, where they can be forgotten.
    has_met_a_promise: AtomicBool,
}

pub(crate) struct FormRules<'e> {
    engine: &'e Engine,
    question: &'e Question,
    definitions: boxcar::Vec<Box<dyn Definition + 'e>>,
    /// The place of each serial number among the definitions, and the last one that was asked for.
    places: RefCell<Map<u32, usize>>,
    latest: Cell<Option<(u32, usize)>>,
    recent_listings: RefCell<Lossy<(Handle, Wanted), Rc<Listing>>>,
    spare_listing: Cell<Listing>,
    /// The least among the definitions whose values have been read.
    impartiality: Cell<Impartiality>,
}

impl<'e> FormRules<'e> {
    fn new(engine: &'e Engine, question: &'e Question) -> Self {
        FormRules {
            engine,
            question,
            definitions: boxcar::Vec::new(),
            places: RefCell::default(),
            latest: Cell::new(None),
            recent_listings: Lossy::new(engine.params.recent_listings.min(engine.params.cache_limit)).into(),
            spare_listing: Cell::default(),
            impartiality: Cell::new(Impartiality::Proved),
        }
    }

    /// No answer is given before the promises that it rests on have been checked.
    fn ask<T>(engine: &Engine, solve: &(dyn Fn(&FormRules) -> Result<T> + Sync)) -> Result<T> {
        let question = Question::default();
        engine.in_parallel(&|engine| {
            let rules = FormRules::new(engine, &question);
            let result = solve(&rules);
            let is_set_aside = result.as_ref().is_err_and(|error| error.is(Signal::SliceOver));
            let is_answered = result.as_ref().map_or_else(|error| error.is(Signal::Loopy), |_| true);
            if is_answered || is_set_aside {
                rules.definitions.iter().try_for_each(|(_, definition)| definition.check_promise(is_answered))?;
            }
            result
        })
    }

    /// The value of a position of a definition.
    pub fn value(engine: &Engine, position: &dyn Defined, proof: Proof) -> Result<PackedValue> {
        FormRules::ask(engine, &|rules| {
            let mut sum = Listing::default();
            position.add_parts(rules, Sign::Plus, &mut sum)?;
            Solver::new(rules.engine, rules).value(&sum.into_sum(), proof)
        })
    }

    /// The value of a game that is played out from its options.
    pub(super) fn value_of_game(engine: &Engine, game: &Game, proof: Proof) -> Result<PackedValue> {
        FormRules::ask(engine, &|rules| {
            let mut sum = Listing::default();
            rules.add_game(game, Sign::Plus, &mut sum)?;
            Solver::new(rules.engine, rules).value(&sum.into_sum(), proof)
        })
    }

    pub(super) fn wins_first(engine: &Engine, parts: &[Game], first: Player) -> Result<bool> {
        FormRules::ask(engine, &|rules| {
            let mut sum = Listing::default();
            parts.iter().try_for_each(|part| rules.add_game(part, Sign::Plus, &mut sum))?;
            rules.forms()?;
            Solver::new(rules.engine, rules).wins_first(&sum.into_sum(), first)
        })
    }

    #[inline]
    fn definition(&self, part: &Handle) -> &dyn Definition {
        let place = match self.latest.get() {
            Some((serial_number, place)) if serial_number == part.definition => place,
            _ => self.look_for(part.definition),
        };
        &*self.definitions[place]
    }

    #[cold]
    fn look_for(&self, serial_number: u32) -> usize {
        let place = self.places.borrow()[&serial_number];
        self.latest.set(Some((serial_number, place)));
        place
    }

    fn forms(&self) -> Result<&'e InternedForms> {
        let interned = match self.question.interned.get() {
            Some(interned) => interned,
            None => self
                .engine
                .serial_number()
                .map(|number| self.question.interned.get_or_init(|| InternedForms::new(number)))?,
        };
        self.introduce(interned.serial_number, &|| Box::new(Forms { engine: self.engine, interned }));
        Ok(interned)
    }

    fn list(&self, part: &Handle, wanted: Wanted, listing: &mut Listing) -> Result<()> {
        let definition = self.definition(part);
        if !definition.list(part.index, wanted, self, listing)? {
            let game = definition.game(part.index);
            let options = |player| moves::options(self.engine, &game, player);
            match wanted {
                Wanted::MovesOf(player) => self.add_options(&options(player)?, Mover::Only(player), listing)?,
                Wanted::SharedMoves => {
                    let (left, right) = (options(Player::Left)?, options(Player::Right)?);
                    if Set::from_iter(&left) != Set::from_iter(&right) {
                        return Err(Signal::Unsuited.into());
                    }
                    self.add_options(&left, Mover::Either, listing)?;
                }
                Wanted::Value => {
                    for player in Player::BOTH {
                        self.add_options(&options(player)?, Mover::Only(player), listing)?;
                    }
                }
            }
        }
        if listing.is_partizan() {
            self.impartiality.set(Impartiality::Unknown);
        }
        Ok(())
    }

    /// `None` for a part whose value is known.
    #[inline]
    fn mobility(&self, part: &Handle) -> Result<Option<ByPlayer<usize>>> {
        let definition = self.definition(part);
        let slot = definition.slot(part.index);
        if slot.record.get().value().is_some() {
            return Ok(None);
        }
        if slot.mobility().is_none() {
            let count = |player| {
                let mut listing = Listing::default();
                self.list(part, Wanted::MovesOf(player), &mut listing).map(|()| listing.count())
            };
            slot.set_mobility(definition.mobility(part.index)?.map_or_else(|| ByPlayer::try_new(count), Ok)?);
        }
        Ok(slot.mobility())
    }

    #[inline]
    fn note_reading(&self, definition: &dyn Definition, record: Record) -> Record {
        if record.value().is_some() {
            self.impartiality.update(|least| least.min(definition.impartiality().get()));
        }
        record
    }
}

impl<'e> Lister<'e> for FormRules<'e> {
    fn engine(&self) -> &'e Engine {
        self.engine
    }

    fn introduce(&self, serial_number: u32, make: &dyn Fn() -> Box<dyn Definition + 'e>) {
        self.places.borrow_mut().entry(serial_number).or_insert_with(|| {
            let definition = make();
            self.question.has_met_a_promise.fetch_or(definition.makes_a_promise(), Relaxed);
            self.definitions.push(definition)
        });
    }

    fn add_game(&self, game: &Game, sign: Sign, listing: &mut Listing) -> Result<()> {
        game.refuse_scoring()?;
        let (values, params, mut opened) = (&self.engine.values, &self.engine.params, 0);
        let mut pending: SmallVec<[_; 4]> = smallvec![(game, sign)];
        while let Some((game, sign)) = pending.pop() {
            values.budget.spend(params.steps_per_summand)?;
            opened += usize::from(matches!(game.form(), Form::Sum(_) | Form::Multiple(..)));
            match game.form() {
                Form::Negative(inner) => pending.push((inner, -sign)),
                Form::Sum(parts) if opened <= params.most_opened_sums => {
                    pending.extend(parts.iter().rev().map(|part| (part, sign)))
                }
                Form::Multiple(count, inner)
                    if opened <= params.most_opened_sums && *count <= params.most_played_copies.into() =>
                {
                    pending.extend(std::iter::repeat_n((inner, sign), count.to_usize().unwrap_or(0)));
                }
                // Other values stay apart, since their sum may be far larger than they are.
                &Form::Value(value) if values.as_number_up_star(value).is_some() => {
                    if values.as_nimber(value).is_none() {
                        self.impartiality.set(Impartiality::Unknown);
                    }
                    listing.value = values.add_packed(listing.value, values.pack(values.signed(sign, value)?))?;
                }
                Form::Position(position) if let Some(defined) = position.state().definition() => {
                    defined.add_parts(self, sign, listing)?
                }
                _ => {
                    let interned = self.forms()?;
                    let index = interned.forms.intern(game, || game.clone())?;
                    listing.add_part(Handle { definition: interned.serial_number, index }, sign);
                }
            }
        }
        Ok(())
    }
}

impl PositionTable<Handle> for FormRules<'_> {
    fn get(&self, part: &Handle) -> Record {
        let definition = self.definition(part);
        self.note_reading(definition, definition.slot(part.index).record.get())
    }

    fn change(&self, part: &Handle, change: Change) -> Record {
        let definition = self.definition(part);
        if let Change::Settle(record @ Record::Known(value)) = change {
            self.note_reading(definition, record);
            definition.impartiality().lower_to(self.impartiality.get());
            if !self.question.has_met_a_promise.load(Relaxed) {
                definition.settled(part.index, value);
            }
        }
        self.note_reading(definition, definition.slot(part.index).record.change(change))
    }
}

impl Rules<Handle> for FormRules<'_> {
    fn table(&self) -> &dyn PositionTable<Handle> {
        self
    }

    /// That of the first definition in the question, so that it lasts as long as that does.
    fn search_memory(&self) -> &SearchMemory<Handle> {
        self.definitions[0].search_memory()
    }

    fn options(&self, part: &Handle, wanted: Wanted, take: &mut TakeOption<Handle>) -> Result<()> {
        let recent = if wanted == Wanted::Value { None } else { self.recent_listings.borrow().get(&(*part, wanted)) };
        if let Some(listing) = recent {
            return listing.hand_over(take);
        }
        let mut listing = self.spare_listing.take();
        listing.clear();
        self.list(part, wanted, &mut listing)?;
        if wanted == Wanted::Value {
            return listing.hand_over(take).map(|()| self.spare_listing.set(listing));
        }
        let kept = Rc::new(listing.clone());
        self.spare_listing.set(listing);
        self.recent_listings.borrow_mut().insert((*part, wanted), kept.clone());
        kept.hand_over(take)
    }

    fn write_key(&self, part: &Handle, key: &mut Key) -> bool {
        key.push(u64::from(part.definition) << 32 | u64::from(part.index));
        true
    }

    /// A promise is checked on the positions that turn up, so a result that rests on one must not come from another run.
    fn spell(&self, part: &Handle) -> Result<Option<String>> {
        if self.question.has_met_a_promise.load(Relaxed) {
            return Ok(None);
        }
        self.definition(part).spell(part.index)
    }

    fn skip_followers(&self) {
        self.impartiality.set(Impartiality::Unknown);
    }

    fn always_ends(&self, part: &Handle) -> bool {
        self.definition(part).always_ends(part.index)
    }

    fn value_by_theorem(&self, part: &Handle, _: &mut Oracle<Handle>) -> Result<Option<PackedValue>> {
        self.definition(part).value_by_theorem(part.index)
    }

    /// A sum of positions of native rulesets goes to those, which know more about it.
    fn wins_by_theorem(&self, sum: &State<Handle>) -> Result<Option<bool>> {
        let (engine, Some(interned)) = (self.engine, self.question.interned.get()) else { return Ok(None) };
        let native = |part: &Handle| {
            let game = (part.definition == interned.serial_number).then(|| interned.forms.key(part.index))?;
            game.any_position().map(|_| game)
        };
        if sum.terms.large.is_empty() || sum.terms.large.iter().any(|(part, _)| native(part).is_none()) {
            return Ok(None);
        }
        let mut games: Vec<Game> = sum.terms.small.iter().map(|it| it.value.to_game(engine)).collect();
        games.push(engine.values.number_at(sum.number)?.to_game(engine));
        for (part, sign) in &sum.terms.large {
            games.push(moves::signed(engine, *sign, interned.forms.key(part.index))?);
        }
        winner::wins_first(engine, &Game::sum(games), Player::Left).map(Some)
    }

    fn looks_impartial(&self, part: &Handle) -> bool {
        self.definition(part).looks_impartial(part.index)
    }

    fn size(&self, part: &Handle) -> Result<usize> {
        Ok(self.mobility(part)?.map_or(0, |moves| moves.left + moves.right))
    }

    fn estimate(&self, part: &Handle, _: &mut Oracle<Handle>) -> Result<Estimate> {
        let ByPlayer { left, right } = self.mobility(part)?.unwrap_or_default().map(|count| count as i64);
        Ok(match self.looks_impartial(part) {
            true => Estimate::guess(0, 8 * (left + right)),
            false => Estimate::guess((left - right) * LowerBound::MOVE / 2, Estimate::effort_for(left + right)),
        })
    }

    fn shares(&self, part: &Handle) -> Shares {
        self.definition(part).shares(part.index)
    }

    fn distance(&self, part: &Handle, follower: &Handle) -> Option<usize> {
        self.definition(part).distance(part.index, (part.definition == follower.definition).then_some(follower.index)?)
    }

    fn trace(&self, part: &Handle, follower: &Handle, error: Error) -> Error {
        self.definition(part).trace(part.index, *follower, self, error)
    }
}
