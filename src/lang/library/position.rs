//! A position of a library game: that of its definition, with a built-in's name, picture and theorems.

use super::{Layout, Module};
use crate::base::error::{Error, Result};
use crate::base::number::Integer;
use crate::base::table::hash_of;
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{
    Diagram, FormRules, Game, Impartiality, Listing, Look, Position, SearchClass, Term, evaluate, impartiality,
};
use crate::lang::object::Object;
use crate::lang::runtime::UserPosition;
use crate::value::{PackedValue, Player, Sign, Value};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) struct LibraryPosition {
    module: Arc<Module>,
    original: Game,
}

impl PartialEq for LibraryPosition {
    fn eq(&self, other: &Self) -> bool {
        self.original == other.original
    }
}

impl Eq for LibraryPosition {}

impl Hash for LibraryPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.original.hash(state);
    }
}

impl LibraryPosition {
    pub(super) fn new(module: Arc<Module>, original: Game) -> LibraryPosition {
        LibraryPosition { module, original }
    }

    pub fn name(&self) -> &'static str {
        self.module.entry.name
    }

    /// The parameters of its family and its arguments, unless its game is made of rules.
    pub fn as_written(&self) -> Option<[&[Object]; 2]> {
        Some(self.module.entry.layout.as_written(self.original.as_position::<UserPosition>()?.arguments()))
    }

    fn inner(&self) -> &dyn Position {
        self.original.any_position().expect("a library game gives positions")
    }

    fn arguments(&self) -> &[Object] {
        self.original.as_position().map_or(&[], UserPosition::arguments)
    }

    fn follower(&self, original: Game) -> Game {
        Game::position(LibraryPosition { module: self.module.clone(), original })
    }

    fn moves_by_theorem(&self, engine: &Engine, theorem: &str, more: &[Object]) -> Result<Option<Vec<Game>>> {
        let Some(moves) = self.module.call(engine, theorem, &[self.arguments(), more].concat())? else {
            return Ok(None);
        };
        moves.to_list(engine)?.iter().map(|option| Ok(Some(self.follower(option.to_game(engine)?)))).collect()
    }

    fn has_theorem(&self) -> bool {
        self.module.defines("value").or(self.module.defines("wins_alone")).is_some()
    }
}

impl Position for LibraryPosition {
    fn term(&self, engine: &Engine) -> Result<Term> {
        let Some(lists) = self.as_written() else { return self.inner().term(engine) };
        let [parameters, arguments] =
            lists.map(|list| list.iter().map(|object| object.term(engine, false)).collect::<Result<Vec<_>, Error>>());
        let ruleset =
            if lists[0].is_empty() { Term::Word(self.name().into()) } else { Term::call(self.name(), parameters?) };
        Ok(ruleset.applied_to(arguments?))
    }

    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        Ok(self.inner().options(engine, player)?.into_iter().map(|option| self.follower(option)).collect())
    }

    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        match self.module.call(engine, "value", self.arguments())? {
            Some(value) => evaluate::packed_value(engine, &value.to_game(engine)?, proof),
            None => self.inner().value(engine, if self.always_ends() { Proof::ValueOnly } else { proof }),
        }
    }

    fn always_ends(&self) -> bool {
        !self.module.entry.can_repeat
    }

    fn impartiality(&self, engine: &Engine) -> Result<Impartiality> {
        self.inner().impartiality(engine)
    }

    /// The solver must not play out what a theorem knows.
    fn is_defined(&self) -> bool {
        self.inner().is_defined() && !self.has_theorem()
    }

    fn add_parts(&self, rules: &FormRules, sign: Sign, listing: &mut Listing) -> Result<()> {
        self.inner().add_parts(rules, sign, listing)
    }

    fn original(&self) -> Option<&Game> {
        Some(&self.original)
    }

    fn diagram(&self, engine: &Engine) -> Result<Option<Diagram>> {
        match self.module.entry.layout {
            Layout::Own => self.inner().diagram(engine),
            layout => Ok(layout.diagram(self.arguments())),
        }
    }

    fn look(&self) -> Look {
        Look { owners: self.module.entry.owners, ..Look::default() }
    }

    fn options_with_nim_value(&self, engine: &Engine, grundy: &Integer) -> Result<Option<Vec<Game>>> {
        let Some(moves) = self.moves_by_theorem(engine, "moves_to", &[grundy.clone().into()])? else { return Ok(None) };
        let mut kept = Vec::new();
        for option in moves {
            if impartiality::grundy(engine, &option)? == *grundy {
                kept.push(option);
            }
        }
        Ok(Some(kept))
    }

    fn winning_moves_by_theorem(&self, engine: &Engine) -> Result<Option<Vec<Game>>> {
        self.moves_by_theorem(engine, "wins_alone", &[])
    }

    fn impartial_variant(&self, engine: &Engine) -> Result<Option<Game>> {
        self.inner().impartial_variant(engine)
    }

    fn search_class(&self) -> Option<SearchClass> {
        let by_theorem = self.module.defines("wins_alone").map(|_| SearchClass { size: 0, key: hash_of(self.name()) });
        by_theorem.or_else(|| self.inner().search_class())
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        if parts.len() == 1
            && rest == Value::ZERO
            && let Some(moves) = self.winning_moves_by_theorem(engine)?
        {
            return Ok(Some(!moves.is_empty()));
        }
        self.inner().wins_by_search(engine, parts, rest, first)
    }
}
