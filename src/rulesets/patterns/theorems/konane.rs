//! Konane: a stone jumps over opposing stones in one straight line, capturing each.

use super::plug_in::{PlugIn, Stones};
use crate::engine::{Estimate, Parts};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{LowerBound, Player};

pub(super) struct Konane<B> {
    pub frame: Frame<B>,
}

/// The middle cells of all the jumps that could ever happen on a chequered board, in columns and in rows.
#[inline(always)]
fn middles<B: Bits>(frame: &Frame<B>, mut may_be_full: B, mut may_be_empty: B) -> [B; 2] {
    let mut middles = [B::default(), B::default()];
    loop {
        let mut gained = B::default();
        for (vertical, middles) in [true, false].into_iter().zip(&mut middles) {
            let between = |from: &B, to: &B| frame.forward(vertical, from) & &frame.back(vertical, to);
            let over = (between(&may_be_full, &may_be_empty) | &between(&may_be_empty, &may_be_full)) & &may_be_full;
            let ends = frame.along(vertical, &over);
            let emptied = ends.or(&over);
            gained = gained | &ends.without(&may_be_full) | &emptied.without(&may_be_empty);
            (may_be_full, may_be_empty, *middles) = (ends | &may_be_full, emptied | &may_be_empty, over | middles);
        }
        if gained.is_empty() {
            return middles;
        }
    }
}

impl<P: Planes> PlugIn<P> for Konane<P::Bits> {
    /// A jump keeps a stone on its colour of cell. So if the stones are chequered, neighbours always differ, and it
    /// is enough to follow which cells may be full. Jumps that share no cell are independent, and other cells are dead.
    fn split(&self, position: &P, parts: &mut Parts<P>) -> bool {
        let Stones { of, empty } = Stones::new(position);
        self.frame.specialised(
            #[inline(always)]
            |frame| {
                if !frame.is_chequered(&of.left, &of.right) {
                    return false;
                }
                let [columns, rows] = middles(frame, of.left | &of.right, empty);
                let jumps_through = |cells: &P::Bits| {
                    let in_columns = (frame.along(true, cells) | cells) & &columns;
                    let in_rows = (frame.along(false, cells) | cells) & &rows;
                    frame.along(true, &in_columns) | &frame.along(false, &in_rows) | &in_columns | &in_rows
                };
                for region in jumps_through(&columns.or(&rows)).components(jumps_through) {
                    parts.push(position.cropped(frame, &region));
                }
                true
            },
        )
    }

    /// Jumps count for more if they share no cell, and a quiet position is quick to search.
    fn guess(&self, part: &P) -> Option<Estimate> {
        let (frame, Stones { of, empty }) = (&self.frame, Stones::new(part));
        let (mut lead, mut jumps) = (0, 0);
        for player in Player::BOTH {
            let (mut count, mut starts, mut passed) = (0, P::Bits::default(), P::Bits::default());
            for direction in 0..4 {
                let victims = frame.step(direction, &empty) & &of[player.opponent()];
                let over = victims & &frame.step(direction ^ 1, &of[player]);
                count += over.count();
                starts = starts | &frame.step(direction, &over);
                passed = passed | &frame.step(direction ^ 1, &over) | &over;
            }
            lead += i64::from(player.sign()) * (count + starts.count() + 2 * passed.count()) as i64;
            jumps += count as i64;
        }
        let effort = Estimate::effort_for(part.occupied().count() as i64) + jumps * LowerBound::MOVE / 2;
        Some(Estimate::guess(lead * LowerBound::MOVE / 4, effort))
    }
}
