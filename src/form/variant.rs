//! Games that are played on another's positions, with more moves or fewer.

use super::interned::InternedForms;
use super::{
    Definition, Form, FormRules, Game, Handle, Impartiality, ImpartialityCell, Listing, Position, Slot, Term, evaluate,
    moves,
};
use crate::base::error::Result;
use crate::engine::{Engine, Mover, Proof, SearchMemory, Shares, Wanted};
use crate::form::Diagram;
use crate::value::{ByPlayer, PackedValue, Player, Sign};
use std::sync::{Arc, OnceLock};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum VariantKind {
    /// Both players have all the moves.
    Impartial,
    /// Play ends once either player has no move.
    Dicotic,
}

#[derive(PartialEq, Eq, Hash)]
struct Variant {
    kind: VariantKind,
    of: Game,
}

impl Game {
    pub fn variant(&self, kind: VariantKind) -> Game {
        Game::position(Variant { kind, of: self.clone() })
    }
}

impl Position for Variant {
    fn term(&self, _: &Engine) -> Result<Term> {
        let name = if self.kind == VariantKind::Impartial { "impartial_variant" } else { "dicotic_variant" };
        Ok(Term::call(name, [Term::Form(self.of.clone())]))
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        let sides = ByPlayer::try_new(|player| moves::options(engine, &self.of, player))?;
        let options = match self.kind {
            VariantKind::Impartial => [sides.left, sides.right].concat(),
            VariantKind::Dicotic if sides[player.opponent()].is_empty() => Vec::new(),
            VariantKind::Dicotic => player.pick(sides.left, sides.right),
        };
        Ok(options.iter().map(|option| option.variant(self.kind)).collect())
    }

    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        match self.by_ruleset(engine)? {
            Some(game) => evaluate::packed_value(engine, &game, proof),
            None => engine.descend(|| FormRules::value(engine, self, proof)),
        }
    }

    fn always_ends(&self) -> bool {
        self.of.always_ends()
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::proved_if(self.kind == VariantKind::Impartial))
    }

    fn is_defined(&self) -> bool {
        true
    }

    /// The impartial variant of a sum is the sum of those of its parts, whatever their signs.
    fn add_parts(&self, rules: &FormRules, sign: Sign, listing: &mut Listing) -> Result<()> {
        let engine = rules.engine;
        let is_sum = matches!(self.of.form(), Form::Sum(_) | Form::Negative(_) | Form::Multiple(..));
        if is_sum && self.kind == VariantKind::Impartial {
            return moves::each_summand(engine, &self.of, &mut |_, part, count| {
                rules.add_game(&part.variant(self.kind).copies(count.clone()), sign, listing)
            });
        }
        if let Some(game) = self.by_ruleset(engine)? {
            return rules.add_game(&game, sign, listing);
        }
        let memory = engine.memory::<_, OnceLock<Arc<InternedForms>>>(&self.kind);
        let interned = match memory.get() {
            Some(interned) => interned,
            None => engine.serial_number().map(|number| memory.get_or_init(|| Arc::new(InternedForms::new(number))))?,
        };
        rules.introduce(interned.serial_number, || Box::new(Variants { kind: self.kind, interned: interned.clone() }));
        let index = interned.forms.intern(&self.of, || self.of.clone())?;
        listing.add_part(Handle { definition: interned.serial_number, index }, sign);
        Ok(())
    }

    fn diagram(&self, engine: &Engine) -> Result<Option<Diagram>> {
        self.of.any_position().map_or(Ok(None), |position| engine.descend(|| position.diagram(engine)))
    }
}

impl Variant {
    fn by_ruleset(&self, engine: &Engine) -> Result<Option<Game>> {
        let position = self.of.any_position().filter(|_| self.kind == VariantKind::Impartial);
        position.map_or(Ok(None), |position| position.impartial_variant(engine))
    }
}

/// The variants of one kind, each known by the number of the game that it varies.
struct Variants {
    kind: VariantKind,
    interned: Arc<InternedForms>,
}

impl Definition for Variants {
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
        self.interned.forms.key(index).variant(self.kind)
    }

    fn list(&self, index: u32, _: Wanted, rules: &FormRules, listing: &mut Listing) -> Result<bool> {
        if self.kind == VariantKind::Impartial {
            rules.add_options(
                &moves::options(rules.engine, &self.game(index), Player::Left)?,
                Mover::Either,
                listing,
            )?;
        }
        Ok(self.kind == VariantKind::Impartial)
    }

    fn mobility(&self, _: u32) -> Result<Option<ByPlayer<usize>>> {
        Ok(None)
    }

    fn settled(&self, _: u32, _: PackedValue) {}

    fn always_ends(&self, index: u32) -> bool {
        self.interned.forms.key(index).always_ends()
    }

    fn looks_impartial(&self, _: u32) -> bool {
        self.kind == VariantKind::Impartial
    }

    fn shares(&self, _: u32) -> Shares {
        Shares::EVEN
    }
}
