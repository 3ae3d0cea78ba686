//! Clobber, and backsliding Toads and Frogs. They need no theorems, so their rules do all the work.

use crate::base::error::Result;
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{Diagram, Division, Game, Look, Negation, Position, SearchClass, Term};
use crate::rulesets::patterns::{PatternPosition, library};
use crate::rulesets::support::board::{Board, SIDES};
use crate::rulesets::support::fit::Fit;
use crate::value::{PackedValue, Player, Value};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum ByRules {
    Clobber,
    Backsliding,
}

impl ByRules {
    fn name(self) -> &'static str {
        if self == ByRules::Clobber { "clobber" } else { "backsliding_toads_and_frogs" }
    }

    pub fn position(self, engine: &Engine, board: Board) -> Result<Game> {
        let rules = library::built_in_rules(engine, self.name())?.expect("the library has it");
        let original = rules.on_board(engine, board)?;
        Ok(Game::position(BuiltIn { game: self, original }))
    }
}

#[derive(PartialEq, Eq, Hash)]
struct BuiltIn {
    game: ByRules,
    original: Game,
}

fn by_rules(game: &Game) -> &PatternPosition {
    game.as_position().expect("it was made by rules")
}

impl Position for BuiltIn {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(Term::call(self.game.name(), [Term::Text(by_rules(&self.original).board().text())]))
    }

    /// They are in the order of the piece that moves, along the length of the board. A toad tries forwards first.
    fn options(&self, engine: &Engine, player: Player) -> Result<Vec<Game>> {
        let (mut options, before) =
            (by_rules(&self.original).options(engine, player)?, by_rules(&self.original).board());
        let fit = Fit::new(before.rows, before.columns);
        options.sort_by_cached_key(|option| {
            let after = by_rules(option).board().cells;
            let changed = |is_left: bool| {
                (0..after.len()).find(|&cell| after[cell] != before.cells[cell] && (after[cell] == '.') == is_left)
            };
            let [from, to] =
                [true, false].map(|is_left| changed(is_left).map_or(0, |cell| fit.bit(before.columns, cell) as i64));
            (from, if (self.game, player) == (ByRules::Backsliding, Player::Left) { -to } else { to })
        });
        Ok(options.into_iter().map(|original| Game::position(BuiltIn { game: self.game, original })).collect())
    }

    fn original(&self) -> Option<&Game> {
        Some(&self.original)
    }

    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        by_rules(&self.original).value(engine, proof)
    }

    fn always_ends(&self) -> bool {
        self.original.always_ends()
    }

    fn diagram(&self, engine: &Engine) -> Result<Option<Diagram>> {
        by_rules(&self.original).diagram(engine)
    }

    fn look(&self) -> Look {
        let negation = if self.game == ByRules::Clobber { Negation::SwapColours } else { Negation::SwapColoursAndEnds };
        Look { negation: Some(negation), ..Look::default() }
    }

    /// In Clobber no stone ever enters an empty cell.
    fn division(&self, engine: &Engine) -> Result<Option<(Division, Vec<Game>)>> {
        if self.game != ByRules::Clobber {
            return Ok(None);
        }
        let regions =
            by_rules(&self.original).board().regions(|letter| ".#".contains(letter), &SIDES, '.', engine.budget())?;
        Ok(Some((
            Division::Regions,
            regions.into_iter().map(|region| self.game.position(engine, region)).collect::<Result<_>>()?,
        )))
    }

    fn impartial_variant(&self, engine: &Engine) -> Result<Option<Game>> {
        by_rules(&self.original).impartial_variant(engine)
    }

    fn search_class(&self) -> Option<SearchClass> {
        by_rules(&self.original).search_class()
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        by_rules(&self.original).wins_by_search(engine, parts, rest, first)
    }
}
