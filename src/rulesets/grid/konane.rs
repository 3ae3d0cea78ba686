//! Konane: a stone jumps over opposing stones in one straight line, capturing each.

use super::{GridGame, STONES_AND_ROOM, Stones};
use crate::base::error::Result;
use crate::engine::{Estimate, Oracle, Parts, Shares};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::native::Visit;
use crate::value::{LowerBound, Player};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Konane;

impl GridGame<2> for Konane {
    const NAME: &str = "konane";
    const ALPHABET: &str = "xo.#";
    const LETTERS: &[(char, [bool; 2])] = STONES_AND_ROOM;

    #[inline]
    fn moves<B: Bits>(frame: &Frame<B>, planes: &[B; 2], player: Player, mut visit: impl Visit<[B; 2]>) -> Result<()> {
        let Stones { of, empty } = Stones::new(planes);
        let (own, others) = (&of[player], &of[player.opponent()]);
        for direction in 0..4 {
            let (ahead, behind) =
                (|cells: &B| frame.step(direction, cells), |cells: &B| frame.step(direction ^ 1, cells));
            let take_offs = behind(&(behind(&empty) & others));
            for from in take_offs.and(own).indices().map(B::bit) {
                let (mut at, mut captured) = (from.clone(), B::default());
                while at.meets(&take_offs) {
                    let over = ahead(&at);
                    (at, captured) = (ahead(&over), captured | &over);
                    let both = from.or(&at);
                    visit(Stones::planes(
                        player,
                        both.clone() ^ own,
                        &others.without(&captured),
                        &(both ^ &empty | &captured),
                    ))?;
                }
            }
        }
        Ok(())
    }

    /// Cells in no jump that could ever happen are dead, and jumps that share no cell are independent.
    #[inline(always)]
    fn split<B: Bits>(frame: &Frame<B>, planes: [B; 2], parts: &mut Parts<[B; 2]>) {
        let Stones { of, empty } = Stones::new(&planes);
        // On a chequered board neighbours always differ, so the colours need not be told apart.
        let [columns, rows] = match frame.is_chequered(&of.left, &of.right) {
            true => middles(frame, [of.left | &of.right], empty),
            false => middles(frame, [of.left, of.right], empty),
        };
        let jumps_through = |cells: &B| {
            let in_columns = (frame.along(true, cells) | cells) & &columns;
            let in_rows = (frame.along(false, cells) | cells) & &rows;
            frame.along(true, &in_columns) | &frame.along(false, &in_rows) | &in_columns | &in_rows
        };
        for part in jumps_through(&columns.or(&rows)).components(jumps_through) {
            parts.push(frame.crop(&planes, &part));
        }
    }

    fn shares<B: Bits>(_: &Frame<B>) -> Shares {
        Shares::SIMPLE_VALUES
    }

    /// Jumps count for more if they share no cell, and a quiet position is quick to search.
    #[inline]
    fn estimate<B: Bits>(frame: &Frame<B>, part: &[B; 2], _: &mut Oracle<[B; 2]>) -> Result<Estimate> {
        let (Stones { of, empty }, mut lead, mut jumps) = (Stones::new(part), 0, 0);
        for player in Player::BOTH {
            let (mut count, mut starts, mut passed) = (0, B::default(), B::default());
            for direction in 0..4 {
                let over =
                    frame.step(direction, &empty) & &of[player.opponent()] & &frame.step(direction ^ 1, &of[player]);
                count += over.count();
                starts = starts | &frame.step(direction, &over);
                passed = passed | &frame.step(direction ^ 1, &over) | &over;
            }
            lead += i64::from(player.sign()) * (count + starts.count() + 2 * passed.count()) as i64;
            jumps += count as i64;
        }
        Ok(Estimate::guess(
            lead * LowerBound::MOVE / 4,
            Estimate::effort_for(Self::size(part) as i64) + jumps * LowerBound::MOVE / 2,
        ))
    }
}

/// The middle cells of all the jumps that could ever happen, in columns and in rows.
/// Stones of each colour are let be everywhere that they might `reach`, and jump over the colour from the other end.
#[inline(always)]
fn middles<B: Bits, const COLOURS: usize>(frame: &Frame<B>, mut reach: [B; COLOURS], mut vacant: B) -> [B; 2] {
    let mut middles = [B::default(), B::default()];
    loop {
        let mut gained = B::default();
        for (vertical, middles) in [true, false].into_iter().zip(&mut middles) {
            for own in 0..COLOURS {
                let one_way = |from: &B, to: &B| frame.forward(vertical, from) & &frame.back(vertical, to);
                let over = (one_way(&reach[own], &vacant) | &one_way(&vacant, &reach[own])) & &reach[COLOURS - 1 - own];
                let ends = frame.along(vertical, &over);
                let emptied = ends.or(&over);
                gained = gained | &ends.without(&reach[own]) | &emptied.without(&vacant);
                (reach[own], vacant, *middles) = (ends | &reach[own], emptied | &vacant, over | middles);
            }
        }
        if gained.is_empty() {
            return middles;
        }
    }
}
