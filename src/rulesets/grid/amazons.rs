//! Amazons: a piece moves like a chess queen, then shoots an arrow the same way, which burns a cell.

use super::{GridGame, STONES_AND_ROOM, Stones};
use crate::base::error::Result;
use crate::engine::{Estimate, Oracle, Parts, Shares};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::{Direction, SIDES_AND_CORNERS};
use crate::rulesets::support::frame::{Frame, union};
use crate::rulesets::support::native::Visit;
use crate::value::{LowerBound, PackedValue, Player};
use smallvec::SmallVec;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Amazons;

/// The empty cells that a queen's move from `from` reaches.
#[inline]
fn queen_moves<B: Bits>(frame: &Frame<B>, from: &B, empty: &B) -> B {
    let mut reached = B::default();
    for direction in 0..8 {
        let mut cell = frame.step(direction, from) & empty;
        while !cell.is_empty() {
            reached = reached | &cell;
            cell = frame.step(direction, &cell) & empty;
        }
    }
    reached
}

/// The player whose territory a part is, if only one has pieces in it.
#[inline]
fn owner<B: Bits>(part: &[B; 2]) -> Option<Player> {
    let pieces = Stones::new(part).of;
    Player::BOTH.into_iter().find(|owner| pieces[owner.opponent()].is_empty())
}

impl GridGame<2> for Amazons {
    const NAME: &str = "amazons";
    const ALPHABET: &str = "xo.#";
    const LETTERS: &[(char, [bool; 2])] = STONES_AND_ROOM;
    const REACH: &[Direction] = &SIDES_AND_CORNERS;

    #[inline]
    fn moves<B: Bits>(frame: &Frame<B>, planes: &[B; 2], player: Player, mut visit: impl Visit<[B; 2]>) -> Result<()> {
        let Stones { of, empty } = Stones::new(planes);
        for from in of[player].clone().indices().map(B::bit) {
            for to in queen_moves(frame, &from, &empty).indices().map(B::bit) {
                let both = to.or(&from);
                let (own, empty) = (both.clone() ^ &of[player], both ^ &empty);
                for arrow in queen_moves(frame, &to, &empty).indices().map(B::bit) {
                    visit(Stones::planes(player, own.clone(), &of[player.opponent()], &(arrow ^ &empty)))?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn split<B: Bits>(frame: &Frame<B>, planes: [B; 2], parts: &mut Parts<[B; 2]>) {
        let empty = Stones::new(&planes).empty;
        for room in union(&planes).components(|cells| frame.around(cells)) {
            if room.meets(&empty) && !room.without(&empty).is_empty() {
                parts.push(frame.crop(&planes, &room));
            }
        }
    }

    /// The player who is one or two moves from more cells, by queen and by king, is ahead.
    #[inline]
    fn estimate<B: Bits>(frame: &Frame<B>, part: &[B; 2], _: &mut Oracle<[B; 2]>) -> Result<Estimate> {
        let Stones { of, empty } = Stones::new(part);
        let mut estimate = Estimate::guess(0, Estimate::effort_for(Self::size(part) as i64));
        for player in Player::BOTH {
            let (first, near) = (queen_moves(frame, &of[player], &empty), frame.around(&of[player]) & &empty);
            let (second, further) = (queen_moves(frame, &first, &empty) | &first, frame.around(&near) & &empty);
            let reach = 3 * (first.count() + second.count()) + near.count() + further.count();
            estimate.advantage += i64::from(player.sign()) * reach as i64 * LowerBound::MOVE / 8;
            estimate.effort += first.count() as i64 * LowerBound::MOVE / 2;
        }
        Ok(estimate)
    }

    /// About half of all boards have values that are simple enough for the search.
    fn shares<B: Bits>(_: &Frame<B>) -> Shares {
        Shares { value: 6.0, patience: 120.0, ..Shares::INTRICATE_VALUES }
    }

    /// A territory is quick to evaluate, however large.
    #[inline]
    fn size<B: Bits>(part: &[B; 2]) -> usize {
        if owner(part).is_some() { 0 } else { union(part).count() }
    }

    /// Each move burns a cell, so one player's territory is worth at most its empty cells. Mostly the first try fills it.
    #[inline]
    fn value_by_theorem<B: Bits>(
        frame: &Frame<B>,
        part: &[B; 2],
        oracle: &mut Oracle<[B; 2]>,
    ) -> Result<Option<PackedValue>> {
        let Some(owner) = owner(part) else { return Ok(None) };
        let room = Stones::new(part).empty.count();
        let lead = |moves: usize| oracle.engine.values.fraction(owner.sign() * moves as i32, 0);
        let (full, after_a_move) = (lead(room)?, lead(room - 1)?);
        let mut options = SmallVec::<[[B; 2]; 32]>::new();
        Self::moves(frame, part, owner, |option| {
            options.push(option);
            Ok(oracle.engine.budget().spend(2)?)
        })?;
        for option in options {
            if oracle.evaluate(option)? == after_a_move {
                return Ok(Some(full.into()));
            }
        }
        Ok(None)
    }
}
