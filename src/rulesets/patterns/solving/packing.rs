//! Lower bounds for packing games, in which a move only ever uses cells up, as in Domineering.
//!
//! Take the player to be Left. A game is at least what it would be if some of her moves were forbidden for good. So cut
//! the board anywhere that no move of Right's crosses, forbid her moves across the cuts, and add up bounds for the pieces.
//!
//! - Moves of hers on cells that no move of Right's covers are *safe*. Each that overlaps no other counts 1.
//! - If each of Right's moves keeps to one row, the rest is cut into [bands](super::bands) of a few rows, whose exact
//!   values are few. The best such cuts are taken. Likewise for columns.
//! - A piece that is not evaluated is at least minus the number of moves that Right has room for.
//!
//! In Domineering on `..|#.|#.`, Left's lower domino is safe, and the top row is -1. So the position is at least 0.

use super::bands::{Bands, Contest, Cuts};
use crate::base::error::Result;
use crate::engine::{Estimate, Oracle, RawMove, Sieve};
use crate::rulesets::patterns::bitboards::finder::Finder;
use crate::rulesets::patterns::bitboards::masks::Outline;
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{Cell, VOID};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{ByPlayer, LowerBound, Player, ShortBound};

/// One move of a player's.
struct Piece<B> {
    outline: Outline<B>,
    /// The cells that it covers from the lowest of them, and how far that lies before the first.
    cells: B,
    lead: usize,
}

struct Side<B> {
    pieces: Vec<Piece<B>>,
    /// The fewest cells that a move uses up.
    used_up: usize,
    /// How the board is cut for this player's bound, if the opponent keeps to rows or to columns.
    cuts: Option<Cuts>,
}

pub(crate) struct Packing<B> {
    frame: Frame<B>,
    sides: ByPlayer<Side<B>>,
}

/// One thread's bands for each player, where the board is cut into any.
pub(crate) type Cutters<P> = ByPlayer<Option<Bands<P>>>;

impl<B: Bits> Side<B> {
    /// How many moves the player has, and the cells that those cover, given the sites of each class.
    #[inline(always)]
    fn activity(&self, sites: &[B]) -> (i64, B) {
        let (mut moves, mut covered) = (0, B::default());
        for Piece { outline, .. } in &self.pieces {
            let starts = outline.starts(sites);
            moves += starts.count() as i64;
            covered = outline.covered(&starts) | &covered;
        }
        (moves, covered)
    }
}

impl<B: Bits> Packing<B> {
    /// `None` for a game of any other kind.
    pub fn new<P: Planes<Bits = B>>(moves: &Moves, finder: &Finder<P>, frame: &Frame<B>) -> Option<Self> {
        if moves.is_impartial() || moves.cells().flat_map(Cell::changes).any(|(_, new)| new != VOID) {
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
        let side = |player: Player| {
            let pieces = finder.of[player].iter().map(|compiled| {
                let (outline, stamp) = compiled.outline.clone().zip(compiled.only_stamp())?;
                Some(Piece { outline, cells: stamp.covered.clone(), lead: stamp.first })
            });
            let pieces = pieces.collect::<Option<_>>()?;
            let is_used_up = |cell: &&Cell| cell.outcomes().all(|(_, new)| new == VOID);
            let used_up = moves.of[player].iter().map(|chain| chain.cells().filter(is_used_up).count()).min();
            let are_columns = [false, true].into_iter().find(|&are_columns| span(player.opponent(), are_columns) == 1);
            let are_columns = are_columns.filter(|_| frame.sites() <= ShortBound::MOST_MOVES);
            let cuts =
                are_columns.map(|are_columns| Cuts { player, are_columns, thickness: span(player, are_columns) });
            Some(Side { pieces, used_up: used_up.unwrap_or(1).max(1), cuts })
        };
        let sides = ByPlayer { left: side(Player::Left)?, right: side(Player::Right)? };
        Some(Packing { frame: frame.clone(), sides })
    }

    pub fn has_bands(&self) -> bool {
        self.sides.both().iter().all(|side| side.cuts.is_some())
    }

    pub fn cutters<P: Planes<Bits = B>>(&self, memory: usize) -> Cutters<P> {
        ByPlayer::new(|player| self.sides[player].cuts.map(|cuts| Bands::new(&self.frame, cuts, memory)))
    }

    /// For a part whose sites have been sorted, and the cells that the opponent's moves cover.
    #[inline(always)]
    fn contest<P: Planes<Bits = B>>(&self, part: &P, player: Player, sites: &[B], threatened: B) -> Contest<P> {
        let (mut rest, mut safe_moves) = (part.occupied(), 0);
        for Piece { outline, cells, lead } in &self.sides[player].pieces {
            for site in outline.starts(sites).without(&outline.reaching(&threatened)).indices() {
                let cells = cells.up(site - lead);
                if cells.and(&rest) == cells {
                    (rest, safe_moves) = (rest ^ &cells, safe_moves + 1);
                }
            }
        }
        let (extent, used_up) = (self.frame.extent(&part.occupied()), self.sides[player.opponent()].used_up);
        Contest { safe_moves, rest: part.within(&rest), extent, threatened, used_up }
    }

    /// For a cropped part whose sites have been sorted.
    #[inline(never)]
    pub fn estimate<P: Planes<Bits = B>>(
        &self,
        part: &P,
        sites: &[B],
        cutters: &mut Cutters<P>,
        oracle: &mut Oracle<P>,
    ) -> Result<Estimate> {
        let ((left_moves, left_cells), (right_moves, right_cells)) =
            (self.sides.left.activity(sites), self.sides.right.activity(sites));
        let (lead, spread) = (left_moves - right_moves, left_cells.count() as i64 - right_cells.count() as i64);
        let mut lower_bounds = ByPlayer::new(|_| LowerBound::NONE);
        for (player, threatened) in [(Player::Left, right_cells), (Player::Right, left_cells)] {
            let contest = self.contest(part, player, sites, threatened);
            lower_bounds[player] = match &mut cutters[player] {
                Some(bands) => bands.best_cut(&contest, oracle)?,
                None => contest.safe() + contest.at_worst(&contest.rest.occupied()),
            };
        }
        let by_bounds = (lower_bounds.left.mean() - lower_bounds.right.mean()) / 2;
        // The weights were fitted to the searches of random boards.
        let (advantage, effort) = match self.has_bands() {
            true => (
                by_bounds / 2 + (3 * lead + 2 * spread) * LowerBound::MOVE / 20,
                (left_moves + right_moves) * LowerBound::MOVE / 22,
            ),
            false => (by_bounds + lead * LowerBound::MOVE / 4, Estimate::effort_for(part.occupied().count() as i64)),
        };
        Ok(Estimate { lower_bounds, advantage, effort })
    }

    /// Adds those of a player's options that the opponent's bounds do not show to lose. The part's sites must be sorted.
    #[inline(never)]
    pub fn sift<P: Planes<Bits = B>>(
        &self,
        (part, options): (&P, &[P]),
        player: Player,
        sites: &[B],
        cutters: &mut Cutters<P>,
        Sieve { beside, oracle }: Sieve<P>,
        moves: &mut Vec<RawMove<P>>,
    ) -> Result<()> {
        let contest = self.contest(part, player.opponent(), sites, self.sides[player].activity(sites).1);
        let bands = cutters[player.opponent()].as_mut().expect("close bounds come from bands");
        bands.after_each(&self.frame, (part, options), &contest, oracle, |place, bound| {
            if !(bound + beside).wins_first() {
                let promise = (-bound.mean() / 2) as i32;
                moves.push(RawMove { position: options[place].clone(), context: [0; 2], place: place as u32, promise });
            }
        })
    }

    /// Adds to the promise of each move the lead that it leaves, in moves and in the cells that those cover. The best
    /// promise is then made 0. The part's sites must be sorted.
    #[inline(never)]
    pub fn promise_leads<P: Planes<Bits = B>>(&self, part: &P, player: Player, sites: &[B], moves: &mut [RawMove<P>]) {
        const WORTH: i32 = LowerBound::MOVE as i32 / 5;
        for (side, worth) in [(player, WORTH), (player.opponent(), -WORTH)] {
            for Piece { outline, .. } in &self.sides[side].pieces {
                let starts = outline.starts(sites);
                for RawMove { position, promise, .. } in &mut *moves {
                    let left = starts.without(&outline.reaching(&part.differences(position)));
                    *promise += worth * (left.count() + outline.covered(&left).count()) as i32;
                }
            }
        }
        let best = moves.iter().map(|raw| raw.promise).max().unwrap_or(0);
        moves.iter_mut().for_each(|raw| raw.promise -= best);
    }
}
