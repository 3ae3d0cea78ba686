//! The best way to cut a board into bands, for a [lower bound](super::packing) in a packing game.
//!
//! Each of the opponent's moves keeps to one line. So it changes only the bands that hold that line, and the player's
//! safe moves stay safe. With the best cuts of the lines before and after each, the bound after such a move takes only a
//! few look-ups. That shows about half of all moves to lose, before anything else is done with them.

use crate::base::error::Result;
use crate::base::table::{Lossy, Slotted, hash_of};
use crate::engine::Oracle;
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use crate::value::{LowerBound, Player, ShortBound};

/// The most cells in a band that is evaluated.
const MAX_CELLS: usize = 24;

/// A few lines, moved to the edge of the frame.
#[derive(PartialEq, Eq)]
struct Band<P>(P);

impl<P: Planes> Slotted for Band<P> {
    #[inline(always)]
    fn slot(&self) -> usize {
        match self.0.as_ref() {
            [plane] if P::Bits::WIDTH == Some(64) => (plane.word().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 50) as usize,
            _ => hash_of(&self.0) as usize,
        }
    }
}

/// How the board is cut against one player, whose opponent's moves each keep to one line.
#[derive(Clone, Copy)]
pub(crate) struct Cuts {
    pub player: Player,
    pub are_columns: bool,
    /// The most lines that a move of the player's spans.
    pub thickness: usize,
}

/// A cropped part, as one player's bound sees it.
pub(crate) struct Contest<P: Planes> {
    pub safe_moves: i64,
    /// What is left to bound once those are counted.
    pub rest: P,
    pub extent: (usize, usize),
    /// The cells that the opponent's moves cover, and the fewest that one of those uses up.
    pub threatened: P::Bits,
    pub used_up: usize,
}

impl<P: Planes> Contest<P> {
    #[inline(always)]
    pub fn safe(&self) -> LowerBound {
        LowerBound::of_integer(self.safe_moves)
    }

    #[inline(always)]
    fn lines(&self, are_columns: bool) -> usize {
        if are_columns { self.extent.1 } else { self.extent.0 }
    }

    #[inline]
    pub fn at_worst(&self, cells: &P::Bits) -> LowerBound {
        LowerBound::of_integer(-((cells.and(&self.threatened).count() / self.used_up) as i64))
    }
}

/// One thread's work on the bands of one part after another.
pub(crate) struct Bands<P: Planes> {
    cuts: Cuts,
    first_line: P::Bits,
    /// The places from a cell to the one in the next line.
    step: usize,
    known: Lossy<Band<P>, ShortBound>,
    /// The best bound for the lines before each, and for those from each on. The safe moves lie beyond the last.
    before: Vec<ShortBound>,
    from: Vec<ShortBound>,
}

impl<P: Planes> Bands<P> {
    /// It remembers the bounds of so many bands.
    pub fn new(frame: &Frame<P::Bits>, cuts: Cuts, memory: usize) -> Self {
        let (first_line, step) = (frame.line(cuts.are_columns, 0), if cuts.are_columns { 1 } else { frame.stride });
        Bands { cuts, first_line, step, known: Lossy::new(memory), before: Vec::new(), from: Vec::new() }
    }

    /// The bound of so many lines of a position, from the line `first` on.
    #[inline(always)]
    fn bound(
        &mut self,
        position: &P,
        first: usize,
        count: usize,
        contest: &Contest<P>,
        oracle: &mut Oracle<P>,
    ) -> Result<ShortBound> {
        let lines = (1..count).fold(self.first_line.clone(), |lines, _| lines.up(self.step) | &self.first_line);
        let band = Band(position.each(|plane| plane.down(first * self.step) & &lines));
        match self.known.get(&band) {
            Some(bound) => Ok(bound),
            None => self.bound_afresh(band.0, first, contest, oracle),
        }
    }

    #[cold]
    #[inline(never)]
    fn bound_afresh(
        &mut self,
        band: P,
        first: usize,
        contest: &Contest<P>,
        oracle: &mut Oracle<P>,
    ) -> Result<ShortBound> {
        let bound = ShortBound::new(match band.occupied().count() {
            ..=MAX_CELLS => oracle.engine.values.lower_bounds(oracle.evaluate(band.clone())?)?[self.cuts.player],
            _ => contest.at_worst(&band.occupied().up(first * self.step)),
        });
        self.known.insert(Band(band), bound);
        Ok(bound)
    }

    /// Runs `work` with the thickness, which for dominoes the compiler then knows.
    #[inline(always)]
    fn specialised<T>(&mut self, work: impl FnOnce(&mut Self, usize) -> T) -> T {
        match self.cuts.thickness {
            2 if P::COUNT == Some(1) => work(self, 2),
            thickness => work(self, thickness),
        }
    }

    /// What the player can count on in a part.
    #[inline(never)]
    pub fn best_cut(&mut self, contest: &Contest<P>, oracle: &mut Oracle<P>) -> Result<LowerBound> {
        let (lines, mut best) = (contest.lines(self.cuts.are_columns), ShortBound::new(contest.safe()));
        self.from.resize(self.from.len().max(lines + 1), ShortBound::ZERO);
        self.from[lines] = best;
        self.specialised(
            #[inline(always)]
            |bands, thickness| {
                for first in (0..lines).rev() {
                    best = best + bands.bound(&contest.rest, first, 1, contest, oracle)?;
                    for count in (2..thickness + 1).take_while(|count| first + count <= lines) {
                        let band = bands.bound(&contest.rest, first, count, contest, oracle)?;
                        best = best.max(band + bands.from[first + count]);
                    }
                    bands.from[first] = best;
                }
                Ok(best.in_full())
            },
        )
    }

    /// Visits each of the opponent's options in a part, by its place, with what the player can then count on.
    #[inline(always)]
    pub fn after_each(
        &mut self,
        frame: &Frame<P::Bits>,
        (part, options): (&P, &[P]),
        contest: &Contest<P>,
        oracle: &mut Oracle<P>,
        mut visit: impl FnMut(usize, LowerBound),
    ) -> Result<()> {
        let (lines, mut best) = (contest.lines(self.cuts.are_columns), ShortBound::ZERO);
        self.best_cut(contest, oracle)?;
        self.before.resize(self.before.len().max(lines), ShortBound::ZERO);
        self.specialised(
            #[inline(always)]
            |bands, thickness| {
                for end in 1..lines {
                    best = best + bands.bound(&contest.rest, end - 1, 1, contest, oracle)?;
                    for count in (2..thickness + 1).take_while(|&count| count <= end) {
                        let band = bands.bound(&contest.rest, end - count, count, contest, oracle)?;
                        best = best.max(band + bands.before[end - count]);
                    }
                    bands.before[end] = best;
                }
                for (place, option) in options.iter().enumerate() {
                    let taken = part.differences(option);
                    let line = frame.line_of(bands.cuts.are_columns, taken.first());
                    let rest = contest.rest.each(|plane| plane.without(&taken));
                    let mut best =
                        bands.before[line] + bands.bound(&rest, line, 1, contest, oracle)? + bands.from[line + 1];
                    for count in 2..thickness + 1 {
                        for back in 0..count {
                            // A band that would pass an edge is moved back in, and so is only tried twice.
                            let first = line.saturating_sub(back).min(lines.saturating_sub(count));
                            let band = bands.bound(&rest, first, count, contest, oracle)?;
                            best = best.max(bands.before[first] + band + bands.from[lines.min(first + count)]);
                        }
                    }
                    visit(place, best.in_full());
                }
                Ok(())
            },
        )
    }
}
