//! The last few moves of NoGo, played out in a few words. A move there costs far less than a look in a table.
//!
//! A group with no liberty never gets one, so a cell that a player may not use never becomes one that they may. A cell is
//! *live* while either may use it. Any other empty cell is a liberty for ever, and a group beside it cannot die. So the
//! stones do not matter. It is enough to know which live cells are neighbours, and which are the liberties of each group
//! that could yet die.

use crate::base::signal::Signal;
use crate::value::{LowerBound, Player, Value, Values};
use std::hint::select_unpredictable;

/// The most live cells in an ending.
pub(super) const MOST_CELLS: usize = Cells::BITS as usize;
/// Beside a large value there are many transpositions, so an ending that takes more moves than this is left to the search.
const MOST_MOVES: usize = 2000;
/// So is one with a line of play that has more moves than this in the value. That also keeps the stack short.
const MOST_DEPTH: usize = 8;

/// A set of live cells.
pub(super) type Cells = u8;

fn has_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// Eight sets of cells, one in each byte. An empty set is a vacant place.
#[derive(Clone, Copy, Default)]
struct Sets(u64);

impl Sets {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    const HIGH_BITS: u64 = Self::LOW_BITS << 7;

    fn union(self) -> Cells {
        [32, 16, 8].into_iter().fold(self.0, |sets, half| sets | sets >> half) as Cells
    }

    /// What each has of these cells.
    fn within(self, cells: Cells) -> Sets {
        Sets(self.0 & (Self::LOW_BITS * u64::from(cells)))
    }

    /// Ones in each byte whose set is not empty.
    fn taken_places(self) -> u64 {
        let carried = ((self.0 & !Self::HIGH_BITS) + !Self::HIGH_BITS) | self.0;
        ((carried & Self::HIGH_BITS) >> 7) * 0xFF
    }

    /// Those at the places where `tests` has a set that is not empty, and the others.
    fn partition(self, tests: Sets) -> (Sets, Sets) {
        let places = tests.taken_places();
        (Sets(self.0 & places), Sets(self.0 & !places))
    }

    /// Those that have a cell, and the others.
    fn partition_by_cell(self, cell: usize) -> (Sets, Sets) {
        let places = (self.0 >> cell & Self::LOW_BITS) * 0xFF;
        (Sets(self.0 & places), Sets(self.0 & !places))
    }

    fn without_first_cells(self) -> Sets {
        let each_less_one = ((self.0 | Self::HIGH_BITS) - Self::LOW_BITS) ^ (!self.0 & Self::HIGH_BITS);
        Sets(self.0 & each_less_one)
    }

    /// `None` if there is no place for it.
    fn with(self, cells: Cells) -> Option<Sets> {
        let place = self.taken_places().trailing_ones();
        Some(Sets(self.0 | u64::from(cells).checked_shl(place)?))
    }
}

/// What one player has.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    /// Where they may move.
    pub moves: Cells,
    /// Where a stone of theirs could never die.
    pub safe: Cells,
    /// The liberties of their other groups. One that is down to its last is left out, since it gives no stone a liberty.
    groups: Sets,
}

impl Side {
    /// Adds a group by its liberties, if there is room.
    #[inline]
    pub fn add_group(&mut self, liberties: Cells) -> Option<()> {
        self.groups = self.groups.with(select_unpredictable(has_several(liberties), liberties, 0))?;
        Some(())
    }

    /// The other player has taken a cell. It gives the last liberties of the groups that now have only one.
    #[inline(always)]
    fn press(&mut self, empty: Cells) -> Cells {
        let pressed = self.groups.within(empty);
        let (breathing, at_their_last) = pressed.partition(pressed.without_first_cells());
        self.groups = breathing;
        at_their_last.union()
    }

    /// Keeps those of their moves that are among `allowed`, and would have a liberty.
    #[inline(always)]
    fn keep_moves(&mut self, allowed: Cells, beside_empty: Cells) {
        self.moves &= allowed & (beside_empty | self.safe | self.groups.union());
    }
}

#[derive(Default)]
pub(super) struct Ending {
    pub empty: Cells,
    /// Left, who is to move, and Right.
    pub sides: [Side; 2],
    /// Those of each cell.
    pub neighbours: [Cells; MOST_CELLS],
}

impl Ending {
    /// Whether Left wins it beside a value. `None` if that is not quick to find.
    pub fn left_wins(&self, values: &Values, value: Value) -> Result<Option<bool>, Signal> {
        let mut play = Play { values, neighbours: self.neighbours, beside: [[0; 16]; 2], moves: 0 };
        for (sets, neighbours) in play.beside.iter_mut().zip(self.neighbours.chunks(4)) {
            (1..16).for_each(|set| sets[set] = sets[set & (set - 1)] | neighbours[set.trailing_zeros() as usize]);
        }
        let wins = play.mover_wins_beside(self.empty, [&self.sides[0], &self.sides[1]], (value, Player::Left), 0);
        values.budget.spend(play.moves / 2)?;
        Ok(wins)
    }
}

/// The rest of the sum, as one player sees it.
struct Rest {
    value: Value,
    player: Player,
    /// How many moves have been made in it.
    depth: usize,
    /// The fewest whole moves that it is worth no more than to them.
    at_most: i64,
}

struct Play<'a> {
    values: &'a Values,
    neighbours: [Cells; MOST_CELLS],
    /// The neighbours of each set of the first four cells, and of the last four.
    beside: [[Cells; 16]; 2],
    /// How many have been made.
    moves: usize,
}

/// In each method, a pair holds the player to move and then the other.
impl Play<'_> {
    fn mover_wins_beside(
        &mut self,
        empty: Cells,
        sides: [&Side; 2],
        (value, mover): (Value, Player),
        depth: usize,
    ) -> Option<bool> {
        let (floor, ceiling) = self.values.nearest_numbers(value).filter(|_| depth <= MOST_DEPTH)?;
        let rest = |player: Player| Rest {
            value,
            player,
            depth,
            at_most: -player.pick(-ceiling, floor).div_euclid(LowerBound::MOVE),
        };
        self.mover_wins(empty, sides, [&rest(mover), &rest(mover.opponent())])
    }

    /// An ending is worth no more to a player than the number of their moves, and -1 at most if only the other has any.
    #[inline(always)]
    fn mover_wins(&mut self, empty: Cells, [own, other]: [&Side; 2], rests: [&Rest; 2]) -> Option<bool> {
        self.moves += 1;
        let at_most =
            |own: Cells, other: Cells| if own == 0 { -i64::from(other != 0) } else { own.count_ones().into() };
        let may_win = rests[0].at_most + at_most(own.moves, other.moves) > 0;
        let must_win = rests[0].at_most - at_most(other.moves, own.moves) > 0;
        if may_win == must_win { Some(must_win) } else { self.has_winning_move(empty, own, other, rests[0], rests[1]) }
    }

    /// The cells that both players want are tried first, and among those the liberties of the other's groups.
    fn has_winning_move(&mut self, empty: Cells, own: &Side, other: &Side, rest: &Rest, next: &Rest) -> Option<bool> {
        if self.moves > MOST_MOVES {
            return None;
        }
        let (shared, pressing) = (own.moves & other.moves, other.groups.union());
        let mut cells = u32::from_le_bytes([shared & pressing, shared & !pressing, own.moves & !shared, 0]);
        while cells != 0 {
            let cell = (cells.trailing_zeros() % Cells::BITS) as usize;
            let (empty, [other, own]) = self.after(empty, [*own, *other], cell)?;
            if !self.mover_wins(empty, [&other, &own], [next, rest])? {
                return Some(true);
            }
            cells &= cells - 1;
        }
        if rest.value == Value::ZERO { Some(false) } else { self.wins_by_the_rest(empty, [own, other], rest) }
    }

    #[inline(never)]
    fn wins_by_the_rest(&mut self, empty: Cells, [own, other]: [&Side; 2], rest: &Rest) -> Option<bool> {
        // Whatever ends the work here is met again at the next poll.
        for option in self.values.options(rest.value).ok()?[rest.player] {
            if !self.mover_wins_beside(empty, [other, own], (option, rest.player.opponent()), rest.depth + 1)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The empty cells and the sides after the mover takes a cell. `None` if they would have too many groups.
    #[inline(always)]
    fn after(&self, empty: Cells, [mut own, mut other]: [Side; 2], cell: usize) -> Option<(Cells, [Side; 2])> {
        let (empty, is_safe) = (empty & !(1 << cell), own.safe >> cell & 1 == 1);
        let (joined, apart) = own.groups.partition_by_cell(cell);
        let liberties = (joined.union() | self.neighbours[cell]) & empty;
        let (safe, in_danger) = select_unpredictable(is_safe, (liberties, 0), (0, liberties));
        (own.groups, own.safe) = (apart, own.safe | safe);
        own.add_group(in_danger)?;
        let own_last = select_unpredictable(has_several(in_danger), 0, in_danger);
        let others_last = other.press(empty);
        let beside_empty = self.beside[0][usize::from(empty % 16)] | self.beside[1][usize::from(empty / 16)];
        own.keep_moves(empty & !others_last, beside_empty);
        other.keep_moves(empty & !own_last, beside_empty);
        Some((empty, [other, own]))
    }
}
