//! One representative for the translations of a part round a torus or a cylinder.
//!
//! On a large board, a part that leaves some rows empty is turned so that its first row follows an empty one, and likewise for
//! columns. Mostly there is one way to do that. Only a part that goes all the way round is tried in every place.

use crate::rulesets::patterns::bitboards::masks::{Masks, Shift, Step};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::frame::Frame;
use smallvec::SmallVec;

/// A part with more translations to try than this stays where it is. That costs only some repeated work.
const MOST_TRANSLATIONS: usize = 1 << 10;
/// It is quicker to try each of so many lines at the front than to look for the gaps.
const FEW_LINES: usize = 8;

type Lines = SmallVec<[usize; 16]>;

/// The rows or the columns of a board.
struct Round<B> {
    are_columns: bool,
    /// How many there are if the last is joined to the first, and else 1.
    length: usize,
    /// The steps back by 1, 2, 4, … lines, each as a shift of the lines that cross the seam and one of the others.
    leaps: Vec<[Shift<B>; 2]>,
}

impl<B: Bits> Round<B> {
    fn new(are_columns: bool, length: usize, masks: &mut Masks<B>) -> Self {
        let lines = (0..length.next_power_of_two().ilog2()).map(|power| -1 << power);
        let leaps = lines.map(|lines| match masks.step(if are_columns { (0, lines) } else { (lines, 0) }) {
            Step::Wrapped(shifts) => [shifts[0].clone(), shifts[1].clone()],
            // The board has no cells.
            _ => Default::default(),
        });
        Round { are_columns, length, leaps: leaps.collect() }
    }

    /// The lines that may be brought to the front, in order.
    fn fronts(&self, frame: &Frame<B>, mut cells: B) -> Lines {
        if self.length <= FEW_LINES {
            return (0..self.length).collect();
        }
        let mut is_taken = SmallVec::<[bool; 16]>::from_elem(false, self.length);
        while !cells.is_empty() {
            let line = frame.line_of(self.are_columns, cells.first());
            (is_taken[line], cells) = (true, cells.without(&frame.line(self.are_columns, line)));
        }
        let follows_a_gap = |&line: &usize| is_taken[line] && !is_taken[line.checked_sub(1).unwrap_or(self.length - 1)];
        let fronts: Lines = (0..self.length).filter(follows_a_gap).collect();
        if fronts.is_empty() { (0..self.length).collect() } else { fronts }
    }

    /// The part with each of these lines brought to the front.
    #[inline(always)]
    fn turns<P: Planes<Bits = B>>(&self, mut part: P, fronts: &[usize]) -> impl Iterator<Item = P> {
        let mut turned = 0;
        fronts.iter().map(move |&front| {
            while turned < front {
                let power = (front - turned).trailing_zeros() as usize;
                let [first, second] = &self.leaps[power];
                part = part.each(|plane| first.forward(plane) | &second.forward(plane));
                turned += 1 << power;
            }
            part.clone()
        })
    }
}

/// A board whose edges are joined.
pub(super) struct Seams<B> {
    pub extent: (usize, usize),
    rounds: [Round<B>; 2],
}

impl<B: Bits> Seams<B> {
    pub fn new((rows, columns): (usize, usize), wraps: [bool; 2], masks: &mut Masks<B>) -> Self {
        let mut round = |are_columns, wraps: bool, lines| Round::new(are_columns, if wraps { lines } else { 1 }, masks);
        Seams { extent: (rows, columns), rounds: [round(false, wraps[0], rows), round(true, wraps[1], columns)] }
    }

    #[inline(never)]
    pub fn least_translation<P: Planes<Bits = B>>(&self, frame: &Frame<B>, part: P) -> P {
        let [down, across] = &self.rounds;
        let [rows, columns] = [down, across].map(|round| round.fronts(frame, part.occupied()));
        if rows.len() * columns.len() > MOST_TRANSLATIONS {
            return part;
        }
        let mut least = None::<P>;
        for part in down.turns(part, &rows) {
            for part in across.turns(part, &columns) {
                let least = least.get_or_insert_with(|| part.clone());
                least.replace_if(part.comes_before(least), part);
            }
        }
        least.expect("some line may be the first")
    }
}
