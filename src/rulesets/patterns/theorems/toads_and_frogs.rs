//! Toads and Frogs: toads go right and frogs go left, by a step or by a jump over one of the other kind.
//!
//! These theorems are for a strip, which lies in its frame so that to go right is to go up a bit.

use super::plug_in::{PlugIn, Stones};
use crate::engine::{Estimate, Parts, Shares};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::value::{ByPlayer, LowerBound, Player};

pub(super) struct ToadsAndFrogs;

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

/// How often a cell of each of these sets stands in a row, in this order, the way that `player` goes.
#[inline(always)]
fn count_rows<B: Bits>(player: Player, row: &[&B]) -> i32 {
    row[1..].iter().fold(row[0].clone(), |ends, cells| ahead(player, &ends) & *cells).count() as i32
}

/// The empty cells ahead of each toad, less those ahead of each frog.
#[inline]
fn lead_in_room<B: Bits>(ByPlayer { left: toads, right: frogs }: ByPlayer<B>, empty: &B) -> i32 {
    let to_the_right = |piece: usize| empty.down(piece).count() as i32;
    let to_the_left = |piece: usize| empty.count() as i32 - to_the_right(piece);
    toads.indices().map(to_the_right).sum::<i32>() - frogs.indices().map(to_the_left).sum::<i32>()
}

/// Erickson's terminal toads theorem: a toad with only `n` empty cells ahead of it may be cut out of the strip, for `n`
/// moves. Likewise for a frog. It gives what the pieces that it cuts out are worth.
#[inline]
fn cut_out_terminal_pieces<B: Bits>(Stones { of, empty }: &mut Stones<B>) -> i32 {
    // Play goes on from the first toad to the last frog.
    let (start, end) = (of.left.first(), of.right.end());
    let (before_start, before_end) = (B::below(start), B::below(end));
    let terminal = ByPlayer { left: of.left.without(&before_end), right: of.right.and(&before_start) };
    if terminal.left.is_empty() && terminal.right.is_empty() {
        return 0;
    }
    let lead = lead_in_room(terminal, empty);
    // The empty cells outside that stretch close up against it.
    let (room_before, room_after) = (empty.and(&before_start).count(), empty.without(&before_end).count());
    let kept = |cells: &B| cells.and(&before_end).down(start).up(room_before);
    *of = ByPlayer::new(|player| kept(&of[player]));
    *empty = B::below(room_before) | &kept(empty) | &B::below(room_after).up(room_before + end - start);
    lead
}

/// The death leap principle: if the only moves are jumps into single gaps, whoever jumps can be shut in. The value is 0.
#[inline]
fn is_death_leap<B: Bits>(Stones { of, empty }: &Stones<B>) -> bool {
    !empty.meets(&(of.left.up(1) | &of.right.down(1) | &empty.up(1)))
}

impl<P: Planes> PlugIn<P> for ToadsAndFrogs {
    /// Pieces that can never move again are as good as the end of the strip.
    fn split(&self, position: &P, parts: &mut Parts<P>) -> bool {
        let Stones { of, empty } = Stones::new(position);
        let may_open = |open: &P::Bits| movers(Player::Left, &of, open) | &movers(Player::Right, &of, open) | open;
        let live = empty.clone().flood(may_open);
        let (firsts, lasts) = (live.without(&live.up(1)), live.without(&live.down(1)));
        for (first, last) in firsts.indices().zip(lasts.indices()) {
            let cut_out = |cells: &P::Bits| cells.and(&P::Bits::below(last + 1)).down(first);
            let mut run = Stones { of: ByPlayer::new(|player| cut_out(&of[player])), empty: cut_out(&empty) };
            if !run.of.left.is_empty() && run.of.left.first() < run.of.right.end() {
                parts.integer += cut_out_terminal_pieces(&mut run);
                if !is_death_leap(&run) {
                    parts.push(run.planes());
                }
            } else {
                // Once no toad faces a frog, each piece crosses every empty cell ahead of it.
                parts.integer += lead_in_room(run.of, &run.empty);
            }
        }
        true
    }

    /// Moves and room are good, and pieces that stand in each other's way are bad. The weights are in sixteenths of a move,
    /// and were tuned on the searches of random strips.
    fn guess(&self, part: &P) -> Option<Estimate> {
        let Stones { of, empty } = Stones::new(part);
        let mut lead = 7 * lead_in_room(of.clone(), &empty);
        for player in Player::BOTH {
            let (own, other) = (&of[player], &of[player.opponent()]);
            let count = |row: &[&P::Bits]| player.sign() * count_rows(player, row);
            lead += 8 * (count(&[own, &empty]) + count(&[own, other, &empty]));
            lead += 4 * (count(&[own, other, &empty, &empty]) + count(&[own, other, own]));
            lead -= 4 * (count(&[own, own]) + count(&[own, &empty, own]) + count(&[own, &empty, other, other]));
        }
        let effort = Estimate::effort_for(part.occupied().count() as i64);
        Some(Estimate::guess(i64::from(lead) * LowerBound::MOVE / 16, effort))
    }

    /// A strip has few followers but long play, so a sum of strips has far more positions than its parts.
    fn shares(&self) -> Option<Shares> {
        Some(Shares { outcome: 1.0, ..Shares::SIMPLE_VALUES })
    }
}
