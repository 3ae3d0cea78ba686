//! Toads and Frogs: toads go right and frogs go left, by a step or by a jump over one of the other kind.
//!
//! A strip lies in a frame of stride 1, so to go right is to go up a bit.

use super::{GridGame, Stones};
use crate::base::error::Result;
use crate::engine::{Estimate, Oracle, Oriented, Parts, Shares};
use crate::form::Negation;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::{Frame, union};
use crate::rulesets::support::native::Visit;
use crate::value::{ByPlayer, LowerBound, Player, Sign};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct ToadsAndFrogs;

#[inline]
fn ahead<B: Bits>(player: Player, cells: &B) -> B {
    if player == Player::Left { cells.up(1) } else { cells.down(1) }
}

/// The pieces of `player` that can step or jump into an open cell.
#[inline]
fn movers<B: Bits>(player: Player, pieces: &ByPlayer<B>, open: &B) -> B {
    let steps = ahead(player.opponent(), open);
    let jumps = ahead(player.opponent(), &steps.and(&pieces[player.opponent()]));
    (steps | &jumps) & &pieces[player]
}

/// The empty cells ahead of each toad, less those ahead of each frog.
#[inline]
fn lead_in_room<B: Bits>(pieces: [B; 2], empty: &B) -> i32 {
    let [toads, frogs] = pieces.map(Bits::indices);
    toads.map(|toad| empty.down(toad).count() as i32).sum::<i32>()
        - frogs.map(|frog| (empty.count() - empty.down(frog).count()) as i32).sum::<i32>()
}

/// Erickson's terminal toads theorem: a toad with only `n` empty cells ahead of it may be cut out of the strip, for `n`
/// moves. Likewise for a frog. It gives what the pieces that it cuts out are worth.
#[inline]
fn without_terminal_pieces<B: Bits>([toads, frogs]: &mut [B; 2], empty: &mut B) -> i32 {
    let (start, end) = (toads.first(), frogs.end());
    let (behind, between) = (B::below(start), B::below(end));
    let terminal = [toads.without(&between), frogs.and(&behind)];
    if terminal.iter().all(Bits::is_empty) {
        return 0;
    }
    let (before, after) = (empty.and(&behind).count(), empty.without(&between).count());
    let lead = lead_in_room(terminal, empty);
    let kept = |cells: &B| cells.and(&between).down(start).up(before);
    (*toads, *frogs) = (kept(toads), kept(frogs));
    *empty = kept(empty) | &B::below(before) | &B::below(after).up(end - start + before);
    lead
}

/// The death leap principle: if the only moves are jumps into single gaps, whoever jumps can be shut in. The value is 0.
#[inline]
fn is_death_leap<B: Bits>([toads, frogs]: &[B; 2], empty: &B) -> bool {
    !empty.meets(&(toads.up(1) | &frogs.down(1) | &empty.up(1)))
}

impl GridGame<2> for ToadsAndFrogs {
    const NAME: &str = "toads_and_frogs";
    const ALPHABET: &str = "TF.";
    const NEGATION: Negation = Negation::SwapColoursAndEnds;
    const LETTERS: &[(char, [bool; 2])] = &[('T', [true, false]), ('F', [false, true]), ('.', [true, true])];

    #[inline]
    fn moves<B: Bits>(_: &Frame<B>, planes: &[B; 2], player: Player, mut visit: impl Visit<[B; 2]>) -> Result<()> {
        let Stones { of, empty } = Stones::new(planes);
        let (own, others) = (&of[player], &of[player.opponent()]);
        for from in movers(player, &of, &empty).indices().map(B::bit) {
            let next = ahead(player, &from);
            let both = if next.meets(others) { ahead(player, &next) } else { next } | &from;
            visit(Stones::planes(player, both.clone() ^ own, others, &(both ^ &empty)))?;
        }
        Ok(())
    }

    /// Pieces that can never move again are as good as the end of the strip.
    #[inline]
    fn split<B: Bits>(_: &Frame<B>, planes: [B; 2], parts: &mut Parts<[B; 2]>) {
        let Stones { of, empty } = Stones::new(&planes);
        let live =
            empty.clone().flood(|open| movers(Player::Left, &of, open) | &movers(Player::Right, &of, open) | open);
        let (mut starts, ends) = (live.without(&live.up(1)), live.without(&live.down(1)));
        for last in ends.indices() {
            let first = starts.first();
            starts.drop_first();
            let run = |plane: &B| plane.and(&B::below(last + 1)).down(first);
            let (mut pieces, mut room) = (of.both().map(run), run(&empty));
            if pieces.iter().all(|kind| !kind.is_empty()) && pieces[0].first() < pieces[1].end() {
                parts.integer += without_terminal_pieces(&mut pieces, &mut room);
                if !is_death_leap(&pieces, &room) {
                    parts.push(pieces.map(|kind| kind | &room));
                }
            } else {
                // Once no toad faces a frog, each piece crosses every empty cell ahead of it.
                parts.integer += lead_in_room(pieces, &room);
            }
        }
    }

    /// Moves and room are good, and pieces that stand in each other's way are bad.
    #[inline]
    fn estimate<B: Bits>(_: &Frame<B>, part: &[B; 2], _: &mut Oracle<[B; 2]>) -> Result<Estimate> {
        let Stones { of, empty } = Stones::new(part);
        let mut lead = 5 * lead_in_room([of.left.clone(), of.right.clone()], &empty);
        for player in Player::BOTH {
            let blocked = ahead(player, &of[player]) & &of[player];
            lead += player.sign() * (4 * movers(player, &of, &empty).count() as i32 - 2 * blocked.count() as i32);
        }
        Ok(Estimate::guess(i64::from(lead) * LowerBound::MOVE / 8, Estimate::effort_for(Self::size(part) as i64)))
    }

    /// A strip has few followers but long play, so a sum of strips has far more positions than its parts.
    fn shares<B: Bits>(_: &Frame<B>) -> Shares {
        Shares { outcome: 1.0, ..Shares::SIMPLE_VALUES }
    }

    /// Seen from the other end, toads are frogs.
    #[inline]
    fn normalise<B: Bits>(_: &Frame<B>, part: &[B; 2]) -> Oriented<[B; 2]> {
        let length = union(part).end();
        (part.clone(), Sign::Plus).min(([part[1].reversed(length), part[0].reversed(length)], Sign::Minus))
    }
}
