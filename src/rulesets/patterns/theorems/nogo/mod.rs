//! NoGo: place a stone, leaving no group of either colour without a liberty.
//!
//! No pattern can say that, so the solver knows the legal moves and the parts of NoGo only from here.

mod ending;
#[cfg(test)]
mod tests;

use super::plug_in::{PlugIn, Stones};
use crate::base::error::Result;
use crate::engine::{Estimate, Oriented, Parts, Shares, State};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{ByPlayer, LowerBound, Player, Values};
use ending::{Cells, Ending, MOST_CELLS};
use std::hint::select_unpredictable;

/// An ending is played out beside a value of at most this [breadth](Values::breadth).
const MOST_BREADTH: u32 = 6;

pub(super) struct NoGo<B> {
    pub frame: Frame<B>,
}

/// The cells where a stone of each colour may go. It needs a liberty, of its own or by way of a group that has
/// another, and it may not take the last liberty of an opposing group.
#[inline(always)]
fn legal_cells<B: Bits>(frame: &Frame<B>, Stones { of, empty }: &Stones<B>) -> ByPlayer<B> {
    let (mut breathing, mut last) = (ByPlayer::new(|_| frame.beside(empty) & empty), ByPlayer::<B>::default());
    for player in Player::BOTH {
        for group in of[player].clone().components(|cells| frame.beside(cells)) {
            let liberties = frame.beside(&group) & empty;
            let spare = select_unpredictable(liberties.has_several(), liberties.clone(), B::default());
            last[player] = (liberties ^ &spare) | &last[player];
            breathing[player] = spare | &breathing[player];
        }
    }
    ByPlayer::new(|player| breathing[player].without(&last[player.opponent()]))
}

/// The player with more moves is ahead, above all with moves that are beside no other. A part is quick to search
/// if it has few moves, few that both players have, and many dead ends. The weights were fitted to random boards.
#[inline(always)]
fn estimate<P: Planes>(frame: &Frame<P::Bits>, part: &P) -> Estimate {
    let stones = Stones::new(part);
    let ByPlayer { left, right } = legal_cells(frame, &stones);
    let count = |cells: P::Bits| cells.count() as i64;
    let (shared, crowded) = (count(left.and(&right)), frame.beside(&left.or(&right)));
    let lead_apart = count(left.without(&crowded)) - count(right.without(&crowded));
    let dead_ends = count(stones.empty.without(&frame.between_two(&stones.empty)));
    let (left, right) = (count(left), count(right));
    let advantage = (2 * (left - right) + lead_apart) * LowerBound::MOVE / 4;
    let mobility = (left + right + shared - dead_ends) * LowerBound::MOVE / 4;
    // A cell that a player may not use never becomes one that they may. A stone on a shared cell takes one more away.
    let bound = |own: i64, others: i64| match own {
        0 => LowerBound::of_integer(-others),
        _ => LowerBound::of_integer(-others).with_swing(shared.min(1)),
    };
    let lower_bounds = ByPlayer { left: bound(left, right), right: bound(right, left) };
    Estimate { lower_bounds, advantage, effort: Estimate::effort_for(count(part.occupied())) + mobility }
}

/// Adds a part to an ending in which Left is to move, if there is room.
#[inline(always)]
fn add_part<P: Planes>(frame: &Frame<P::Bits>, (part, sign): &Oriented<P>, ending: &mut Ending) -> Option<()> {
    let (stones, first) = (Stones::new(part), ending.empty.count_ones() as usize);
    // A board of many empty cells has many live ones.
    if stones.empty.count() > 2 * MOST_CELLS {
        return None;
    }
    let legal = legal_cells(frame, &stones);
    let live = legal.left.or(&legal.right);
    if first + live.count() > MOST_CELLS {
        return None;
    }
    // Loops of one length take no branch that could be mispredicted.
    let mut rest = live.clone().indices();
    let sites = [(); MOST_CELLS].map(|()| rest.next().map(P::Bits::bit).unwrap_or_default());
    let numbered = |cells: &P::Bits| {
        sites.iter().rev().fold(0, |set: Cells, site| set << 1 | Cells::from(cells.meets(site))) << (first % MOST_CELLS)
    };
    ending.empty |= numbered(&live);
    for (neighbours, site) in ending.neighbours[first..].iter_mut().zip(&sites) {
        *neighbours = numbered(&frame.beside(site));
    }
    let never_filled = stones.empty.without(&live);
    for (side, player) in ending.sides.iter_mut().zip(Player::BOTH.map(|player| player.under(*sign))) {
        side.moves |= numbered(&legal[player]);
        let mut safe = frame.beside(&never_filled);
        for group in stones.of[player].clone().components(|cells| frame.beside(cells)) {
            let around = frame.beside(&group);
            match around.meets(&never_filled) {
                true => safe = safe | &around,
                false => side.add_group(numbered(&around))?,
            }
        }
        side.safe |= numbered(&safe);
    }
    Some(())
}

/// In a strip, a run of one colour acts as a single stone.
#[inline]
fn shorten_runs<P: Planes>(mut strip: P) -> P {
    loop {
        let stones = Stones::new(&strip).of;
        let repeats = stones.left.down(1) & &stones.left | &(stones.right.down(1) & &stones.right);
        if repeats.is_empty() {
            return strip;
        }
        let cell = repeats.first();
        strip = strip.each(|plane| plane.and(&P::Bits::below(cell)) | &plane.down(cell + 1).up(cell));
    }
}

impl<P: Planes> PlugIn<P> for NoGo<P::Bits> {
    fn keeps_the_tree(&self) -> bool {
        true
    }

    fn starts(&self, part: &P, _: Player, written: &P) -> Option<P::Bits> {
        let colour = if Stones::new(written).of.left.is_empty() { Player::Right } else { Player::Left };
        let legal = self.frame.specialised(
            #[inline(always)]
            |frame| legal_cells(frame, &Stones::new(part)),
        );
        Some(legal[colour].clone())
    }

    /// Stones of opposite colours are a wall to each other.
    fn split(&self, position: &P, parts: &mut Parts<P>) -> bool {
        let position = if self.frame.stride == 1 { shorten_runs(position.clone()) } else { position.clone() };
        let empty = Stones::new(&position).empty;
        self.frame.specialised(
            #[inline(always)]
            |frame| {
                // Each plane holds the stones of one colour with the empty cells.
                let linked =
                    |cells: &P::Bits| position.each(|plane| frame.beside(&cells.and(plane)) & plane).occupied();
                for region in position.occupied().components(linked) {
                    // A last empty cell is somebody's last liberty.
                    if region.and(&empty).has_several() {
                        parts.push(position.cropped(frame, &region));
                    }
                }
            },
        );
        true
    }

    fn left_wins(&self, sum: &State<P>, values: &Values) -> Result<Option<bool>> {
        if sum.terms.small.iter().map(|summand| summand.breadth.max(1)).sum::<u32>() > MOST_BREADTH {
            return Ok(None);
        }
        let mut ending = Ending::default();
        let fits = self.frame.specialised(
            #[inline(always)]
            |frame| sum.terms.large.iter().try_for_each(|part| add_part(frame, part, &mut ending)),
        );
        if fits.is_none() {
            return Ok(None);
        }
        let mut beside = values.number_at(sum.number)?;
        for summand in &sum.terms.small {
            beside = values.sum(beside, summand.value)?;
        }
        Ok(ending.left_wins(values, beside)?)
    }

    fn guess(&self, part: &P) -> Option<Estimate> {
        Some(self.frame.specialised(
            #[inline(always)]
            |frame| estimate(frame, part),
        ))
    }

    fn shares(&self) -> Option<Shares> {
        Some(Shares::INTRICATE_VALUES)
    }
}
