//! Lower bounds for packing games, in which a move only ever uses cells up, as in Domineering.
//!
//! Take the player to be Left. A game is at least what it would be if some of her moves were forbidden for good. So cut
//! the board anywhere that no move of Right's crosses, forbid her moves across the cuts, and add up bounds for the pieces.
//!
//! - Moves of hers on cells that no move of Right's covers are *safe*. Each that overlaps no other counts 1.
//! - If each of Right's moves keeps to one row, the rest is cut into bands of a few rows, whose exact values are few.
//!   The best such cuts are taken. Likewise for columns.
//! - A piece that is not evaluated is at least minus the number of moves that Right has room for.
//!
//! In Domineering on `..|#.|#.`, Left's lower domino is safe, and the top row is -1. So the position is at least 0.

use crate::base::error::Result;
use crate::engine::Oracle;
use crate::rulesets::patterns::bitboards::finder::{CompiledChain, Finder};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{Cell, VOID};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{ByPlayer, LowerBound, Player};
use smallvec::{SmallVec, smallvec};

/// The most cells in a band that is evaluated for a bound.
const MAX_BAND: usize = 24;

/// How the board is cut against one player.
#[derive(Clone, Copy)]
struct Cuts {
    /// Whether the bands are made of columns, if the opponent keeps to rows or to columns.
    are_columns: Option<bool>,
    /// The most lines that a move of the player's spans.
    thickness: usize,
    /// The fewest cells that a move of the opponent's uses up.
    used_up: usize,
}

pub(crate) struct Packing(ByPlayer<Cuts>);

/// What is left to bound once a player's safe moves are counted.
pub(crate) struct Contest<B> {
    safe: i64,
    rest: B,
    /// The cells that the opponent's moves cover.
    threatened: B,
}

impl Packing {
    pub fn new<P: Planes>(moves: &Moves, finder: &Finder<P>) -> Option<Packing> {
        let are_stamps = finder
            .of
            .both()
            .into_iter()
            .flatten()
            .all(|compiled| compiled.only_stamp().is_some() && compiled.outline.is_some());
        if moves.is_impartial() || !are_stamps || moves.cells().flat_map(Cell::changes).any(|(_, new)| new != VOID) {
            return None;
        }
        let span = |player: Player, are_columns: bool| {
            let spans = moves.of[player].iter().flat_map(|chain| chain.walks()).map(|walk| {
                let lines = walk.places().into_iter().map(|((row, column), _)| if are_columns { column } else { row });
                let (least, most) = lines.fold((0, 0), |(least, most), line| (line.min(least), line.max(most)));
                most.abs_diff(least) + 1
            });
            spans.max().unwrap_or(1)
        };
        Some(Packing(ByPlayer::new(|player| {
            let are_columns = [false, true].into_iter().find(|&are_columns| span(player.opponent(), are_columns) == 1);
            let is_used_up = |cell: &&Cell| cell.outcomes().all(|(_, new)| new == VOID);
            let used_up =
                moves.of[player.opponent()].iter().map(|chain| chain.cells().filter(is_used_up).count()).min();
            Cuts {
                are_columns,
                thickness: span(player, are_columns == Some(true)),
                used_up: used_up.unwrap_or(1).max(1),
            }
        })))
    }

    pub fn has_bands(&self) -> bool {
        self.0.both().iter().all(|cuts| cuts.are_columns.is_some())
    }

    /// For a part whose sites have been sorted, and the cells that the opponent's moves cover.
    #[inline]
    pub fn contest<P: Planes>(
        moves: &[CompiledChain<P>],
        part: &P,
        sites: &[P::Bits],
        threatened: P::Bits,
    ) -> Contest<P::Bits> {
        let (mut rest, mut safe) = (part.occupied(), 0);
        for (outline, stamp) in moves.iter().filter_map(|compiled| compiled.outline.as_ref().zip(compiled.only_stamp()))
        {
            for site in outline.starts(sites).without(&outline.reaching(&threatened)).indices() {
                let cells = stamp.covered.up(site);
                if cells.and(&rest) == cells {
                    (rest, safe) = (rest ^ &cells, safe + 1);
                }
            }
        }
        Contest { safe, rest, threatened }
    }

    /// What a player can count on in a cropped part.
    #[inline]
    pub fn lower_bound<P: Planes>(
        &self,
        frame: &Frame<P::Bits>,
        part: &P,
        player: Player,
        Contest { safe, rest, threatened }: &Contest<P::Bits>,
        oracle: &mut Oracle<P>,
    ) -> Result<LowerBound> {
        let Cuts { are_columns, thickness, used_up } = self.0[player];
        let at_worst = |cells: &P::Bits| LowerBound::of_integer(-((cells.and(threatened).count() / used_up) as i64));
        let Some(are_columns) = are_columns else { return Ok(LowerBound::of_integer(*safe) + at_worst(rest)) };
        let (height, width) = frame.extent(&part.occupied());
        let (lines, step) = if are_columns { (width, 1) } else { (height, frame.stride) };
        // The best for the first so many lines.
        let mut best: SmallVec<[LowerBound; 16]> = smallvec![LowerBound::of_integer(*safe)];
        for last in 0..lines {
            let line = frame.line(are_columns, last) & rest;
            let (mut bound, mut band) = (best[last] + at_worst(&line), P::Bits::default());
            for first in ((last + 1).saturating_sub(thickness)..=last).rev() {
                let line = frame.line(are_columns, first) & rest;
                band = band | &line;
                if line.is_empty() || band.count() > MAX_BAND {
                    break;
                }
                let piece = part.each(|plane| plane.and(&band).down(first * step));
                bound = bound.better(best[first] + oracle.lower_bound(piece, player)?);
            }
            best.push(bound);
        }
        Ok(best[lines])
    }
}
