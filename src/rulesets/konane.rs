//! Konane: a stone jumps over opposing stones in one straight line, capturing each.

use super::bits::Bits;
use super::grid::{Frame, GridGame, STONES_AND_ROOM, Stones};
use crate::error::Result;
use crate::game::{Parts, Visit};
use crate::value::Player;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Konane;

impl GridGame<2> for Konane {
    const NAME: &str = "konane";
    const ALPHABET: &str = "xo.";
    const LETTERS: &[(char, [bool; 2])] = STONES_AND_ROOM;
    const SEARCH_ABOVE: Option<usize> = Some(14);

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

    /// Finds every jump that could ever happen, by letting stones be everywhere that they might get to.
    /// Cells in no such jump are dead, and jumps that share no cell are independent.
    #[inline]
    fn split<B: Bits>(frame: &Frame<B>, planes: [B; 2], parts: &mut Parts<[B; 2]>) {
        let Stones { of: mut reach, empty: mut vacant } = Stones::new(&planes);
        // The middle cells of the jumps, in columns and in rows.
        let mut middles = [B::default(), B::default()];
        loop {
            let before = (reach.clone(), vacant.clone());
            for player in Player::BOTH {
                for direction in 0..4 {
                    let (ahead, behind) =
                        (|cells: &B| frame.step(direction, cells), |cells: &B| frame.step(direction ^ 1, cells));
                    let over = ahead(&reach[player]) & &reach[player.opponent()] & &behind(&vacant);
                    reach[player] = ahead(&over) | &reach[player];
                    vacant = vacant | &behind(&over) | &over;
                    middles[direction / 2] = over | &middles[direction / 2];
                }
            }
            if before == (reach.clone(), vacant.clone()) {
                break;
            }
        }
        let jumps_through = |cells: &B| {
            [true, false].into_iter().zip(&middles).fold(B::default(), |found, (vertical, middles)| {
                let middles = (frame.along(vertical, cells) | cells) & middles;
                found | &frame.along(vertical, &middles) | &middles
            })
        };
        for part in jumps_through(&middles[0].or(&middles[1])).components(jumps_through) {
            parts.push(frame.crop(&planes, &part));
        }
    }
}
