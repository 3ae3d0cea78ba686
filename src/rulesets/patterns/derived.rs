//! What follows from a ruleset alone, whatever the position. It is worked out once.

use super::ending::{Fuel, always_ends, fuel};
use super::moves::{Alphabet, Moves, Topology};
use super::rule::Rule;
use super::symmetry::{Symmetry, symmetries};
use super::walk::{Cell, Code, Move, VOID, Walk};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::table::hash_of;
use crate::rulesets::support::board::Turn;
use crate::value::{ByPlayer, Sign};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// With no more codes than this, every set of letters is looked at beforehand.
pub(super) const FEW_CODES: usize = 8;

pub(super) struct Derived {
    pub alphabet: Alphabet,
    /// The moves over every letter of the alphabet, for the positions that users see.
    pub as_written: Moves,
    pub margin: [usize; 2],
    /// The code in `moves` of each letter of `as_written`.
    pub merging: Vec<Code>,
    pub moves: Moves,
    pub symmetries: Vec<Symmetry>,
    pub always_ends: bool,
    pub fuel: ByPlayer<Option<Fuel>>,
    /// For each set of letters on a board, as bits from code 1 up, who might ever move. Empty if there are many codes.
    pub movers: Vec<ByPlayer<bool>>,
    hash: u64,
}

impl Derived {
    pub fn new(rules: ByPlayer<&[Arc<Rule>]>, topology: Topology, budget: &Budget) -> Result<Derived> {
        let alphabet = Alphabet::of(rules.left.iter().chain(rules.right))?;
        let as_written = Moves::new(rules, &alphabet, topology, budget)?;
        let merging = as_written.merging();
        let moves = as_written.image(Turn::NONE, &merging, Sign::Plus);
        let sets_of_letters = if moves.codes <= FEW_CODES { 1 << (moves.codes - 1) } else { 0 };
        Ok(Derived {
            margin: as_written.margin(),
            symmetries: symmetries(&moves, budget)?,
            always_ends: always_ends(&moves, budget)?,
            fuel: ByPlayer::new(|player| fuel(&moves, player)),
            movers: (0..sets_of_letters).map(|letters| movers(&moves, letters << 1)).collect(),
            hash: hash_of(&moves),
            alphabet,
            as_written,
            merging,
            moves,
        })
    }

    /// Whether some rule can read a letter.
    pub fn reads(&self, letter: char) -> bool {
        self.merging[usize::from(self.alphabet.code(letter))] != VOID
    }
}

/// A move needs letters for its first walk, and may bring more onto the board.
fn movers(moves: &Moves, mut letters: u32) -> ByPlayer<bool> {
    loop {
        let is_there = |cell: &Cell| cell.reads().any(|code| letters >> code & 1 == 1);
        let may_start = |whole: &&Move| whole.stages[0].walks.iter().any(|walk: &Walk| walk.unrepeated().all(is_there));
        let written = moves.all().filter(may_start).flat_map(Move::cells).flat_map(Cell::changes);
        let later = written.fold(letters, |letters, (_, new)| letters | 1 << new);
        if later == letters {
            return ByPlayer::new(|player| moves.of[player].iter().any(|whole| may_start(&whole)));
        }
        letters = later;
    }
}

/// Rulesets with the same moves share their tables, whatever their letters.
impl PartialEq for Derived {
    fn eq(&self, other: &Derived) -> bool {
        self.moves == other.moves
    }
}

impl Eq for Derived {}

impl Hash for Derived {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}
