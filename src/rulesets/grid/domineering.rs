//! Domineering: Left places vertical dominoes, and Right horizontal ones.

use super::{FREE_CELLS, GridGame};
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::engine::{Estimate, Oracle, Parts, Shares};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::native::Visit;
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign};

/// The most cells in a band that is evaluated for a bound.
const MAX_BAND: usize = 24;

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

/// As many dominoes as fit one way round in these cells, and the cells that they leave.
#[inline]
fn pack<B: Bits>(frame: &Frame<B>, vertical: bool, mut cells: B) -> (i64, B) {
    let mut count = 0;
    loop {
        let all = places(frame, vertical, &cells);
        if all.is_empty() {
            return (count, cells);
        }
        let firsts = all.without(&frame.forward(vertical, &all));
        (cells, count) = (cells ^ &firsts ^ &frame.forward(vertical, &firsts), count + firsts.count() as i64);
    }
}

/// What `player` is sure of even if no domino of theirs may cross certain lines. The lines cut off their safe moves,
/// and cut the rest into bands one or two cells thick, whose exact values are few. The best such cuts are taken.
#[inline]
fn lower_bound<B: Bits>(frame: &Frame<B>, free: &B, player: Player, oracle: &mut Oracle<[B; 1]>) -> Result<LowerBound> {
    let vertical = player == Player::Left;
    let private = free.without(&frame.along(!vertical, free));
    let (safe, spare) = pack(frame, vertical, private.clone());
    let (rest, (height, width)) = (private ^ free | &spare, frame.extent(free));
    let (lines, step) = if vertical { (height, frame.stride) } else { (width, 1) };
    let (own, theirs) = (places(frame, vertical, &rest), rest.without(&pack(frame, !vertical, rest.clone()).1));
    // The best for the lines so far, and for all but the last of them.
    let (mut best, mut earlier) = (LowerBound::of_integer(safe), LowerBound::NONE);
    for index in 0..lines {
        let line = frame.line(!vertical, index);
        let mut next = best + LowerBound::of_integer(-(line.and(&theirs).count() as i64) / 2);
        let previous = frame.back(vertical, &line);
        if previous.meets(&own) {
            let band = ((line | &previous) & &rest).down((index - 1) * step);
            if band.count() <= MAX_BAND {
                next = next.better(earlier + oracle.lower_bound([band], player)?);
            }
        }
        (best, earlier) = (next, best);
    }
    Ok(best)
}

impl GridGame<1> for Domineering {
    const NAME: &str = "domineering";
    const ALPHABET: &str = ".#";
    const LETTERS: &[(char, [bool; 1])] = FREE_CELLS;
    const TRANSPOSED_SIGN: Sign = Sign::Minus;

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

    #[inline(always)]
    fn split<B: Bits>(frame: &Frame<B>, [free]: [B; 1], parts: &mut Parts<[B; 1]>) {
        for part in (frame.beside(&free) & &free).components(|cells| frame.beside(cells)) {
            let moves = |vertical| !places(frame, vertical, &part).is_empty();
            match (moves(true), moves(false)) {
                (true, true) => parts.push(frame.crop(std::array::from_ref(&part), &part)),
                (vertical, _) => parts.integer += (part.count() / 2) as i32 * if vertical { 1 } else { -1 },
            }
        }
    }

    /// The bridge splitting theorem: if `G□` has the value of `G`, then `G□H` has the value of `G + □H`,
    /// where the bridge `□` joins `G` and `H` in a straight line.
    #[inline]
    fn value_by_theorem<B: Bits>(
        frame: &Frame<B>,
        [free]: &[B; 1],
        oracle: &mut Oracle<[B; 1]>,
    ) -> Result<Option<PackedValue>> {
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
                    let alone = oracle.evaluate([side.clone()])?;
                    if alone == oracle.evaluate([side.or(&bridge)])? {
                        let other = oracle.evaluate([other.or(&bridge)])?;
                        return Ok(Some(oracle.engine.values.sum(alone, other)?.into()));
                    }
                }
            }
        }
        Ok(None)
    }

    fn estimate<B: Bits>(frame: &Frame<B>, [free]: &[B; 1], oracle: &mut Oracle<[B; 1]>) -> Result<Estimate> {
        let lower_bounds = ByPlayer::try_new(|player| lower_bound(frame, free, player, oracle))?;
        let mobility = places(frame, true, free).count() as i64 - places(frame, false, free).count() as i64;
        let advantage = (lower_bounds.left.mean() - lower_bounds.right.mean()) / 2 + mobility * LowerBound::MOVE / 14;
        Ok(Estimate { lower_bounds, advantage, effort: 0 })
    }

    fn shares<B: Bits>(_: &Frame<B>) -> Shares {
        Shares::SIMPLE_VALUES
    }

    fn rectangle(rows: &Integer, columns: &Integer) -> Option<Integer> {
        match (rows.to_i64(), columns.to_i64()) {
            (_, Some(1)) => Some(rows >> 1),
            (Some(1), _) => Some(-&(columns >> 1)),
            _ => None,
        }
    }
}
