//! Amazons: a piece moves like a chess queen, then shoots an arrow the same way, which burns a cell.
//!
//! The value of a territory is not here, since it is derived for every game whose moves use something up.

use super::plug_in::{PlugIn, Stones};
use crate::engine::{Estimate, Parts, Shares};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{LowerBound, Player};

pub(super) struct Amazons<B> {
    pub frame: Frame<B>,
}

/// The empty cells that a queen's move from one of the cells `from` reaches. All eight rays advance together, since
/// a loop for each would end at a point that the processor cannot predict.
#[inline(always)]
fn queen_moves<B: Bits>(frame: &Frame<B>, from: &B, empty: &B) -> B {
    let (mut reached, mut rays) = (B::default(), std::array::from_fn::<_, 8, _>(|_| from.clone()));
    loop {
        let mut front = B::default();
        for (direction, ray) in rays.iter_mut().enumerate() {
            *ray = frame.step(direction, ray) & empty;
            front = front | &*ray;
        }
        if front.is_empty() {
            return reached;
        }
        reached = reached | &front;
    }
}

/// What the player with the amazons `own` can count on, if she only ever *plods*: steps to a neighbouring cell, and shoots
/// back at the one that she left.
///
/// That opens no cell to the opponent. So he has at most a move for each empty cell that he can get to now, and she may
/// plod through the others undisturbed. If she has none of those, she may start by plodding onto one of his.
#[inline(always)]
fn lower_bound<B: Bits>(frame: &Frame<B>, own: &B, others: &B, empty: &B) -> LowerBound {
    let his = others.clone().flood(|cells| frame.around(cells) & empty | cells) & empty;
    let (mut hers, mut plods) = (empty.without(&his), 0);
    if hers.is_empty() {
        let bound = LowerBound::of_integer(-(his.count() as i64));
        return if frame.around(own).meets(empty) { bound.with_swing(1) } else { bound };
    }
    for amazon in own.clone().indices() {
        let mut steps = frame.around(&B::bit(amazon)) & &hers;
        while !steps.is_empty() {
            let cell = B::bit(steps.first());
            (hers, plods) = (hers ^ &cell, plods + 1);
            steps = frame.around(&cell) & &hers;
        }
    }
    LowerBound::of_integer(plods - his.count() as i64)
}

/// The player who is one or two moves from more cells, by queen and by king, is ahead.
#[inline(always)]
fn estimate<P: Planes>(frame: &Frame<P::Bits>, part: &P) -> Estimate {
    let Stones { of, empty } = Stones::new(part);
    let mut estimate = Estimate::guess(0, Estimate::effort_for(part.occupied().count() as i64));
    for player in Player::BOTH {
        let first = queen_moves(frame, &of[player], &empty);
        let second = queen_moves(frame, &first, &empty) | &first;
        let near = frame.around(&of[player]) & &empty;
        let further = frame.around(&near) & &empty;
        let reach = 3 * (first.count() + second.count()) + near.count() + further.count();
        estimate.advantage += i64::from(player.sign()) * reach as i64 * LowerBound::MOVE / 8;
        estimate.lower_bounds[player] = lower_bound(frame, &of[player], &of[player.opponent()], &empty);
        estimate.effort += first.count() as i64 * LowerBound::MOVE / 2;
    }
    estimate
}

impl<P: Planes> PlugIn<P> for Amazons<P::Bits> {
    /// An amazon that moves away frees her cell, so no cell is dead in a room that has an amazon and an empty cell.
    fn split(&self, position: &P, parts: &mut Parts<P>) -> bool {
        let empty = Stones::new(position).empty;
        self.frame.specialised(
            #[inline(always)]
            |frame| {
                for room in position.occupied().components(|cells| frame.around(cells)) {
                    if room.meets(&empty) && !room.without(&empty).is_empty() {
                        parts.push(position.cropped(frame, &room));
                    }
                }
            },
        );
        true
    }

    fn guess(&self, part: &P) -> Option<Estimate> {
        Some(self.frame.specialised(
            #[inline(always)]
            |frame| estimate(frame, part),
        ))
    }

    /// About half of all boards have values that are simple enough for the search.
    fn shares(&self) -> Option<Shares> {
        Some(Shares { value: 6.0, patience: 120.0, ..Shares::INTRICATE_VALUES })
    }
}
