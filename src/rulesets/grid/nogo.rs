//! NoGo: place a stone, leaving no group of either colour without a liberty.

use super::{GridGame, STONES_AND_ROOM, Stones};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::engine::Parts;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::{Board, SIDES};
use crate::rulesets::support::frame::{Frame, union};
use crate::rulesets::support::native::Visit;
use crate::value::{ByPlayer, Player};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct NoGo;

/// The cells where each player may place a stone. It needs a liberty, of its own or by way of a group that has
/// another, and it may not take the last liberty of an opposing group.
#[inline]
fn legal_cells<B: Bits>(frame: &Frame<B>, Stones { of, empty }: &Stones<B>) -> ByPlayer<B> {
    let (mut breathing, mut last) = (ByPlayer::new(|_| frame.beside(empty) & empty), ByPlayer::<B>::default());
    for player in Player::BOTH {
        for group in of[player].clone().components(|cells| frame.beside(cells)) {
            let liberties = frame.beside(&group) & empty;
            let cells = if liberties.count() > 1 { &mut breathing[player] } else { &mut last[player] };
            *cells = liberties | cells;
        }
    }
    ByPlayer::new(|player| breathing[player].without(&last[player.opponent()]))
}

/// In a strip, a run of one colour acts as a single stone.
#[inline]
fn shorten_runs<B: Bits>(mut planes: [B; 2]) -> [B; 2] {
    loop {
        let stones = Stones::new(&planes).of;
        let repeats = stones.left.down(1) & &stones.left | &(stones.right.down(1) & &stones.right);
        if repeats.is_empty() {
            return planes;
        }
        let cell = repeats.first();
        planes = planes.map(|plane| plane.and(&B::below(cell)) | &plane.down(cell + 1).up(cell));
    }
}

impl GridGame<2> for NoGo {
    const NAME: &str = "nogo";
    const ALPHABET: &str = "xo.#";
    const LETTERS: &[(char, [bool; 2])] = STONES_AND_ROOM;

    #[inline]
    fn moves<B: Bits>(frame: &Frame<B>, planes: &[B; 2], player: Player, mut visit: impl Visit<[B; 2]>) -> Result<()> {
        let stones @ Stones { of, empty } = &Stones::new(planes);
        legal_cells(frame, stones)[player].clone().indices().map(B::bit).try_for_each(|stone| {
            visit(Stones::planes(player, stone.or(&of[player]), &of[player.opponent()], &(stone ^ empty)))
        })
    }

    #[inline]
    fn lead<B: Bits>(frame: &Frame<B>, part: &[B; 2]) -> Result<i64> {
        let legal = legal_cells(frame, &Stones::new(part));
        Ok(legal.left.count() as i64 - legal.right.count() as i64)
    }

    /// Stones of opposite colours are a wall to each other.
    #[inline]
    fn split<B: Bits>(frame: &Frame<B>, planes: [B; 2], parts: &mut Parts<[B; 2]>) {
        let planes = if frame.stride == 1 { shorten_runs(planes) } else { planes };
        let empty = Stones::new(&planes).empty;
        let linked = |cells: &B| union(&planes.each_ref().map(|plane| frame.beside(&cells.and(plane)) & plane));
        for part in union(&planes).components(linked) {
            // A last empty cell is somebody's last liberty.
            if part.and(&empty).count() > 1 {
                parts.push(frame.crop(&planes, &part));
            }
        }
    }
}

/// Refuses a board on which a group has no liberty already.
pub(crate) fn check(board: &Board, budget: &Budget) -> Result<()> {
    budget.reserve_list::<usize>(board.cells.len())?;
    let mut alive: Vec<bool> = board.cells.iter().map(|&letter| letter == '.').collect();
    let mut pending: Vec<usize> = (0..alive.len()).filter(|&cell| alive[cell]).collect();
    while let Some(cell) = pending.pop() {
        budget.poll()?;
        let neighbours = SIDES.into_iter().filter_map(|step| board.step(cell, step));
        let supported = neighbours.filter(|&near| ['.', board.cells[near]].contains(&board.cells[cell]));
        pending.extend(supported.filter(|&near| !std::mem::replace(&mut alive[near], true)));
    }
    (0..alive.len()).find(|&cell| !alive[cell] && board.cells[cell] != '#').map_or(Ok(()), |cell| {
        let (row, column) = (cell / board.columns + 1, cell % board.columns + 1);
        Err(Error::new(format!("the group in row {row}, column {column} has no liberty"))
            .help("in NoGo every group needs an empty cell beside it")
            .in_argument(0))
    })
}
