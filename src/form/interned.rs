//! The forms that turn up in one question, interned so that they serve as one more definition.

use super::{
    Definition, Form, Game, Handle, Impartiality, ImpartialityCell, Lister, Listing, Slot, evaluate, impartiality,
};
use crate::base::error::{Result, unless_loopy};
use crate::base::table::Interner;
use crate::engine::{Engine, Mover, Proof, SearchMemory, Shares, Wanted};
use crate::value::{ByPlayer, PackedValue, Player, Sign};

/// What the threads of a question share.
pub(super) struct InternedForms {
    pub serial_number: u32,
    pub forms: Interner<Game, Slot>,
    pub memory: SearchMemory<Handle>,
    pub impartiality: ImpartialityCell,
}

impl InternedForms {
    pub fn new(serial_number: u32) -> InternedForms {
        let (forms, memory, impartiality) = Default::default();
        InternedForms { serial_number, forms, memory, impartiality }
    }
}

pub(super) struct Forms<'e> {
    pub engine: &'e Engine,
    pub interned: &'e InternedForms,
}

impl Forms<'_> {
    fn form(&self, index: u32) -> &Game {
        self.interned.forms.key(index)
    }
}

/// Brackets and sums are left to the solver, whose stack has room for a definition that is millions of moves deep. So is a
/// position for which its ruleset has neither a solver nor a theorem.
fn is_played_out(engine: &Engine, game: &Game) -> Result<bool> {
    Ok(match game.form() {
        Form::Options(_) | Form::Impartial(_) | Form::Sum(_) => true,
        Form::Position(position) => position.state().solver().is_none() && position.theorems().value(engine)?.is_none(),
        _ => false,
    })
}

impl Definition for Forms<'_> {
    fn slot(&self, index: u32) -> &Slot {
        self.interned.forms.value(index)
    }

    fn search_memory(&self) -> &SearchMemory<Handle> {
        &self.interned.memory
    }

    fn impartiality(&self) -> &ImpartialityCell {
        &self.interned.impartiality
    }

    fn game(&self, index: u32) -> Game {
        self.form(index).clone()
    }

    fn list(&self, index: u32, wanted: Wanted, rules: &dyn Lister, listing: &mut Listing) -> Result<bool> {
        match (self.form(index).form(), wanted) {
            (Form::Impartial(options), _) => rules.add_options(options, Mover::Either, listing)?,
            (Form::Options(options), Wanted::Value) => {
                for player in Player::BOTH {
                    rules.add_options(&options[player], Mover::Only(player), listing)?;
                }
            }
            (Form::Sum(parts), Wanted::Value) => {
                parts.iter().try_for_each(|part| rules.add_game(part, Sign::Plus, listing))?;
                listing.end(Mover::Nobody);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A form counts as having no moves if it is quick to evaluate, and countless ones if not.
    fn mobility(&self, index: u32) -> Result<Option<ByPlayer<usize>>> {
        let value = self
            .engine
            .budget()
            .run_slice(self.engine.params.small_form_steps, || evaluate::short_value(self.engine, self.form(index)))?;
        Ok(Some(ByPlayer::new(|_| if value.is_some() { 0 } else { Slot::MAX_MOBILITY })))
    }

    fn value_by_theorem(&self, index: u32) -> Result<Option<PackedValue>> {
        let (engine, game) = (self.engine, self.form(index));
        let is_known = game.always_ends() && game.known_value().is_some();
        if !is_known && is_played_out(engine, game)? {
            return Ok(None);
        }
        let value = evaluate::packed_value(engine, game, Proof::PlayEnds)?;
        let may_be_impartial =
            self.impartiality().get() > Impartiality::Unknown && engine.values.nim_value(value).is_some();
        let impartiality =
            if may_be_impartial { unless_loopy(impartiality::impartiality(engine, game))? } else { None };
        self.impartiality().lower_to(impartiality.unwrap_or(Impartiality::Unknown));
        Ok(Some(value))
    }

    fn settled(&self, index: u32, value: PackedValue) {
        self.form(index).remember(self.engine, value);
        _ = self.form(index).note_ending(Ok(()));
    }

    fn always_ends(&self, index: u32) -> bool {
        self.form(index).always_ends()
    }

    fn looks_impartial(&self, index: u32) -> bool {
        matches!(self.form(index).form(), Form::Impartial(_))
    }

    fn shares(&self, _: u32) -> Shares {
        Shares::EVEN
    }
}
