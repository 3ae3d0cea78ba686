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
            [plane] if P::Bits::WIDTH == Some(64) => (plane.word().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 48) as usize,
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

/// Finds the bounds of bands, and remembers the latest.
struct Bounds<P: Planes> {
    player: Player,
    known: Lossy<Band<P>, ShortBound>,
}

/// Where a band lies: how many places from the edge of the frame, and its cells once it has been moved there.
type Place<'b, B> = (usize, &'b B);

impl<P: Planes> Bounds<P> {
    #[inline(always)]
    fn of(
        &mut self,
        position: &P,
        (offset, cells): Place<P::Bits>,
        contest: &Contest<P>,
        oracle: &mut Oracle<P>,
    ) -> Result<ShortBound> {
        let band = Band(position.each(|plane| plane.down(offset) & cells));
        match self.known.get(&band) {
            Some(bound) => Ok(bound),
            None => self.afresh(band.0, offset, contest, oracle),
        }
    }

    #[cold]
    #[inline(never)]
    fn afresh(&mut self, band: P, offset: usize, contest: &Contest<P>, oracle: &mut Oracle<P>) -> Result<ShortBound> {
        let bound = ShortBound::new(match band.occupied().count() {
            ..=MAX_CELLS => oracle.engine.values.lower_bounds(oracle.evaluate(band.clone())?)?[self.player],
            _ => contest.at_worst(&band.occupied().up(offset)),
        });
        self.known.insert(Band(band), bound);
        Ok(bound)
    }
}

/// One thread's work on the bands of one part after another.
pub(crate) struct Bands<P: Planes> {
    are_columns: bool,
    /// The cells of the first line, of the first two, and so on up to the thickest band.
    first_lines: Vec<P::Bits>,
    /// The places from a cell to the one in the next line.
    step: usize,
    bounds: Bounds<P>,
    /// The best bound for the lines before each, and for those from each on. The safe moves lie beyond the last.
    before: Vec<ShortBound>,
    from: Vec<ShortBound>,
    /// For each first line, and then for each thickness, the best bound for all that is outside that band.
    outside: Vec<ShortBound>,
}

/// Runs `work` with a list of the bands' cells, whose length for dominoes the compiler then knows.
#[inline(always)]
fn specialised<P: Planes, T>(first_lines: &[P::Bits], work: impl FnOnce(&[P::Bits]) -> T) -> T {
    match first_lines {
        [one, two] if P::COUNT == Some(1) => work(&[one.clone(), two.clone()]),
        _ => work(first_lines),
    }
}

impl<P: Planes> Bands<P> {
    /// It remembers the bounds of so many bands.
    pub fn new(frame: &Frame<P::Bits>, Cuts { player, are_columns, thickness }: Cuts, memory: usize) -> Self {
        let (first_line, step) = (frame.line(are_columns, 0), if are_columns { 1 } else { frame.stride });
        let thicker = |lines: &P::Bits| Some(lines.up(step) | &first_line);
        let first_lines = std::iter::successors(Some(first_line.clone()), thicker).take(thickness).collect();
        let (bounds, [before, from, outside]) = (Bounds { player, known: Lossy::new(memory) }, Default::default());
        Bands { are_columns, first_lines, step, bounds, before, from, outside }
    }

    /// What the player can count on in a part.
    #[inline(never)]
    pub fn best_cut(&mut self, contest: &Contest<P>, oracle: &mut Oracle<P>) -> Result<LowerBound> {
        let (lines, step, bounds) = (contest.lines(self.are_columns), self.step, &mut self.bounds);
        let (from, mut best) = (room(&mut self.from, lines + 1), ShortBound::new(contest.safe()));
        from[lines] = best;
        specialised::<P, _>(
            &self.first_lines,
            #[inline(always)]
            |first_lines| {
                for first in (0..lines).rev() {
                    let mut band = |cells| bounds.of(&contest.rest, (first * step, cells), contest, oracle);
                    best = best + band(&first_lines[0])?;
                    for count in (2..first_lines.len() + 1).take_while(|count| first + count <= lines) {
                        best = best.max(band(&first_lines[count - 1])? + from[first + count]);
                    }
                    from[first] = best;
                }
                Ok(best.in_full())
            },
        )
    }

    /// Finds the best bound for all that is outside each band.
    #[inline(never)]
    fn cut_round_each(&mut self, contest: &Contest<P>, oracle: &mut Oracle<P>) -> Result<()> {
        self.best_cut(contest, oracle)?;
        let (lines, step, bounds) = (contest.lines(self.are_columns), self.step, &mut self.bounds);
        let (before, from) = (room(&mut self.before, lines), &self.from[..=lines]);
        let outside = room(&mut self.outside, lines * self.first_lines.len());
        specialised::<P, _>(
            &self.first_lines,
            #[inline(always)]
            |first_lines| {
                let (thickness, mut best) = (first_lines.len(), ShortBound::ZERO);
                for line in 0..lines {
                    before[line] = best;
                    for count in 1..thickness + 1 {
                        outside[line * thickness + count - 1] = best + from[lines.min(line + count)];
                    }
                    let mut band = |first, cells| bounds.of(&contest.rest, (first * step, cells), contest, oracle);
                    best = best + band(line, &first_lines[0])?;
                    for back in (1..thickness).take_while(|&back| back <= line) {
                        best = best.max(band(line - back, &first_lines[back])? + before[line - back]);
                    }
                }
                Ok(())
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
        self.cut_round_each(contest, oracle)?;
        let (are_columns, step, bounds, outside) = (self.are_columns, self.step, &mut self.bounds, &self.outside[..]);
        let lines = contest.lines(are_columns);
        specialised::<P, _>(
            &self.first_lines,
            #[inline(always)]
            |first_lines| {
                let thickness = first_lines.len();
                for (place, option) in options.iter().enumerate() {
                    let taken = part.differences(option);
                    let line = frame.line_of(are_columns, taken.first());
                    let rest = contest.rest.each(|plane| plane.without(&taken));
                    let alone = bounds.of(&rest, (line * step, &first_lines[0]), contest, oracle)?;
                    let mut best = alone + outside[line * thickness];
                    for more in 1..thickness {
                        for back in 0..more + 1 {
                            // A band that would pass an edge is moved back in, and so is only tried twice.
                            let first = line.saturating_sub(back).min(lines.saturating_sub(more + 1));
                            let band = bounds.of(&rest, (first * step, &first_lines[more]), contest, oracle)?;
                            best = best.max(band + outside[first * thickness + more]);
                        }
                    }
                    visit(place, best.in_full());
                }
                Ok(())
            },
        )
    }
}

/// So many of the bounds in a list that only ever grows.
#[inline(always)]
fn room(list: &mut Vec<ShortBound>, length: usize) -> &mut [ShortBound] {
    if list.len() < length {
        list.resize(length, ShortBound::ZERO);
    }
    &mut list[..length]
}
