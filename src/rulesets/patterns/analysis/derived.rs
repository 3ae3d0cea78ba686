//! What follows from a ruleset alone, whatever the position. It is worked out once.

use super::ending::{Fuel, always_ends, fuel};
use super::symmetry::{Symmetry, symmetries};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::table::hash_of;
use crate::rulesets::patterns::meaning::moves::{Moves, Topology};
use crate::rulesets::patterns::meaning::walk::{Cell, Chain, Code, VOID, Walk};
use crate::rulesets::patterns::meaning::written::Written;
use crate::rulesets::patterns::spelling::rule::Sides;
use crate::rulesets::patterns::theorems::recognise;
use crate::rulesets::support::board::{Board, Isometry};
use crate::value::{ByPlayer, Sign};
use std::hash::{Hash, Hasher};

/// With no more codes than this, every set of letters is looked at beforehand.
pub(crate) const FEW_CODES: usize = 8;

pub(crate) struct Derived {
    pub written: Written,
    /// The code in `moves` of each code of the rules as written.
    pub merging: Vec<Code>,
    pub moves: Moves,
    /// The built-in game that has the same moves, if a plug-in has theorems about that.
    pub theorems: Option<&'static str>,
    pub symmetries: Vec<Symmetry>,
    pub always_ends: bool,
    pub fuel: ByPlayer<Option<Fuel>>,
    /// For each set of letters on a board, as bits from code 1 up, who might ever move. Empty if there are many codes.
    pub movers: Vec<ByPlayer<bool>>,
    hash: u64,
}

impl Derived {
    pub fn new(rules: &Sides, topology: Topology, budget: &Budget) -> Result<Derived> {
        let written = Written::new(rules, topology, budget)?;
        let (merging, theorems) = recognise(&written, budget)?;
        let moves = written.moves.image(Isometry::NONE, &merging, Sign::Plus);
        let sets_of_letters = if moves.codes <= FEW_CODES { 1 << (moves.codes - 1) } else { 0 };
        Ok(Derived {
            symmetries: symmetries(&moves, budget)?,
            always_ends: always_ends(&moves, budget)?,
            fuel: ByPlayer::new(|player| fuel(&moves, player)),
            movers: (0..sets_of_letters).map(|letters| movers(&moves, letters << 1)).collect(),
            hash: hash_of(&moves),
            written,
            merging,
            theorems,
            moves,
        })
    }

    /// The cells of a board with its margin, in the codes of `moves`.
    pub fn codes(&self, board: &Board) -> Board<Code> {
        let mut codes = self.written.codes(board);
        codes.cells.iter_mut().for_each(|code| *code = self.merging[usize::from(*code)]);
        codes
    }

    /// Whether some rule can read a letter.
    pub fn reads(&self, letter: char) -> bool {
        self.merging[usize::from(self.written.alphabet.code(letter))] != VOID
    }
}

/// A move needs letters for its first walk, and may bring more onto the board.
fn movers(moves: &Moves, mut letters: u32) -> ByPlayer<bool> {
    loop {
        let is_there = |cell: &Cell| cell.reads().any(|code| letters >> code & 1 == 1);
        let may_start =
            |chain: &&Chain| chain.stages[0].walks.iter().any(|walk: &Walk| walk.unrepeated().all(is_there));
        let written = moves.all().filter(may_start).flat_map(Chain::cells).flat_map(Cell::changes);
        let later = written.fold(letters, |letters, (_, new)| letters | 1 << new);
        if later == letters {
            return ByPlayer::new(|player| moves.of[player].iter().any(|chain| may_start(&chain)));
        }
        letters = later;
    }
}

/// Rulesets with the same moves share their tables, whatever their letters.
impl PartialEq for Derived {
    fn eq(&self, other: &Derived) -> bool {
        self.moves == other.moves && self.theorems == other.theorems
    }
}

impl Eq for Derived {}

impl Hash for Derived {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}
