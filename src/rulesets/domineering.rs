//! Domineering: Left places vertical dominoes, and Right horizontal ones.

use super::bits::Bits;
use super::grid::{FREE_CELLS, Frame, Grid, GridGame};
use crate::error::Result;
use crate::game::{Parts, Solver, Visit, Worth};
use crate::number::Integer;
use crate::value::Player;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Domineering;

/// The first cell of each place where a domino fits.
#[inline]
pub(super) fn places<B: Bits>(frame: &Frame<B>, vertical: bool, free: &B) -> B {
    frame.back(vertical, free) & free
}

#[inline]
pub(super) fn place_each<B: Bits>(
    frame: &Frame<B>,
    vertical: bool,
    free: &B,
    places: B,
    mut visit: impl Visit<[B; 1]>,
) -> Result<()> {
    let domino = B::bit(0) | &B::bit(if vertical { frame.stride } else { 1 });
    places.indices().try_for_each(|cell| visit([domino.up(cell) ^ free]))
}

impl GridGame<1> for Domineering {
    const NAME: &str = "domineering";
    const ALPHABET: &str = ".#";
    const LETTERS: &[(char, [bool; 1])] = FREE_CELLS;
    const TRANSPOSED_LEFT: Player = Player::Right;

    fn moves<B: Bits>(frame: &Frame<B>, [free]: &[B; 1], player: Player, visit: impl Visit<[B; 1]>) -> Result<()> {
        let vertical = player == Player::Left;
        place_each(frame, vertical, free, places(frame, vertical, free), visit)
    }

    /// Of cells `a b c` in a line, take `a b` rather than `b c` if the line ends at `a` and the opponent cannot use `c`:
    /// that keeps a cell which only the mover can use, instead of one which only the opponent can.
    #[inline]
    fn sensible_moves<B: Bits>(
        frame: &Frame<B>,
        [free]: &[B; 1],
        player: Player,
        visit: impl Visit<[B; 1]>,
    ) -> Result<()> {
        let vertical = player == Player::Left;
        let (forward, back) = (|cells: &B| frame.forward(vertical, cells), |cells: &B| frame.back(vertical, cells));
        let private = free.without(&frame.along(!vertical, free));
        let all = places(frame, vertical, free);
        let (line_starts, line_ends) = (all.without(&forward(free)), all.without(&back(&all)));
        let kept = all.without(&(forward(&line_starts) & &back(&private)));
        // A move is dropped only for one that is itself kept.
        let kept = kept.without(&(back(&(line_ends & &kept)) & &private));
        place_each(frame, vertical, free, kept, visit)
    }

    #[inline]
    fn split<B: Bits>(frame: &Frame<B>, [free]: [B; 1], parts: &mut Parts<[B; 1]>) {
        for part in (frame.beside(&free) & &free).components(|cells| frame.beside(cells)) {
            let moves = |vertical| !places(frame, vertical, &part).is_empty();
            match (moves(true), moves(false)) {
                (true, true) => parts.push(frame.crop(&[part.clone()], &part)),
                (vertical, _) => parts.integer += (part.count() / 2) as i32 * if vertical { 1 } else { -1 },
            }
        }
    }

    /// The bridge splitting theorem: if `G□` has the value of `G`, then `G□H` has the value of `G + □H`,
    /// where the bridge `□` joins `G` and `H` in a straight line.
    #[inline]
    fn shortcut<B: Bits>(
        frame: &Frame<B>,
        [free]: &[B; 1],
        solver: &mut Solver<Grid<Self, B, 1>>,
    ) -> Result<Option<Worth>> {
        for vertical in [true, false] {
            let in_line = frame.forward(vertical, free) & &frame.back(vertical, free) & free;
            for bridge in in_line.without(&frame.along(!vertical, free)).indices().map(B::bit) {
                let rest = free.without(&bridge);
                let near = frame.back(vertical, &bridge).flood(|side| (frame.beside(side) | side) & &rest);
                let far = rest.without(&near);
                if far.is_empty() {
                    continue;
                }
                for (side, other) in [(&near, &far), (&far, &near)] {
                    let alone = solver.value([side.clone()])?;
                    if alone == solver.value([side.or(&bridge)])? {
                        let other = solver.value([other.or(&bridge)])?;
                        return Ok(Some(solver.engine.values.sum(alone, other)?.into()));
                    }
                }
            }
        }
        Ok(None)
    }

    fn rectangle(rows: &Integer, columns: &Integer) -> Option<Integer> {
        match (rows.to_i64(), columns.to_i64()) {
            (_, Some(1)) => Some(rows >> 1),
            (Some(1), _) => Some(-&(columns >> 1)),
            _ => None,
        }
    }
}
