//! Moves on a flat board, made by stamping.
//!
//! Most walks write the same letters wherever they lie, so a placement is made with a shift and two masks. A walk with
//! a repeat has one such stamp for each number of copies that the board has room for.

use super::masks::{ClassId, MaskedCell, Shift, Step};
use super::planes::{Planes, planes_for};
use crate::base::error::Result;
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::{Cell, Walk};
use crate::rulesets::support::bits::Bits;

/// What one placement of a walk does. Its sites are counted from the lowest of them.
#[derive(Clone)]
pub(crate) struct Stamp<P: Planes> {
    pub covered: P::Bits,
    erased: P::Bits,
    pub written: P,
    /// The sites of the walk's first and last cells.
    pub first: usize,
    last: usize,
}

impl<P: Planes> Stamp<P> {
    /// `None` if the cells have no room on a board of these rows and columns.
    fn new<'c>(cells: impl Iterator<Item = &'c Cell>, room: [usize; 2], stride: usize, codes: usize) -> Option<Self> {
        let mut place = [0, 0];
        let placed = Vec::from_iter(cells.map(|cell| {
            place = [place[0] + cell.step.0, place[1] + cell.step.1];
            (place, cell)
        }));
        for axis in [0, 1] {
            let along = placed.iter().map(|(place, _)| place[axis]);
            if along.clone().max()?.abs_diff(along.min()?) >= room[axis] {
                return None;
            }
        }
        let offset = |[row, column]: [isize; 2]| row * stride as isize + column;
        let lowest = placed.iter().map(|&(place, _)| offset(place)).min()?;
        let site = |place| offset(place).abs_diff(lowest);
        let writes = placed.iter().filter_map(|&(place, cell)| Some((site(place), cell.changes().next()?.1)));
        let writes = Vec::from_iter(writes);
        Some(Stamp {
            covered: Bits::from_indices(placed.iter().map(|&(place, _)| site(place))),
            erased: Bits::from_indices(writes.iter().map(|&(site, _)| site)),
            written: P::from_codes(planes_for(codes), &writes),
            first: site(placed[0].0),
            last: site(place),
        })
    }

    #[inline(always)]
    pub fn apply_from(&self, position: &P, first_site: usize) -> P {
        self.apply(position, first_site - self.first)
    }

    #[inline(always)]
    fn apply(&self, position: &P, lowest: usize) -> P {
        let (placed, old) = (|sites: &P::Bits| sites.shifted(lowest as i32), position.as_ref());
        let (erased, written) = (placed(&self.erased), self.written.as_ref());
        P::from_fn(old.len(), |plane| old[plane].without(&erased) | &placed(&written[plane]))
    }
}

/// A walk of one cell, any number of a second and then a third, all in a line, as when a rook moves.
struct Slide<B> {
    step: Shift<B>,
    /// What those three cells read.
    reads: [ClassId; 3],
}

impl<B: Bits> Slide<B> {
    fn new(walk: &Walk, masked: &Walk<MaskedCell<B>>) -> Option<Self> {
        let [from, over @ MaskedCell { step: Step::Flat(step), .. }, onto] = &masked.cells[..] else { return None };
        let is_slide = walk.repeat == Some((1, 2)) && walk.cells[1].step == walk.cells[2].step;
        is_slide.then(|| Slide { step: step.clone(), reads: [from, over, onto].map(|cell| cell.reads) })
    }
}

/// The stamps of one walk.
pub(crate) struct Stamps<P: Planes> {
    /// For no copies of its repeat, for one copy, and so on.
    pub by_copies: Vec<Stamp<P>>,
    slide: Option<Slide<P::Bits>>,
}

impl<P: Planes> Stamps<P> {
    /// `None` if the walk cannot be stamped on this surface.
    pub fn new(walk: &Walk, masked: &Walk<MaskedCell<P::Bits>>, surface: &Surface, codes: usize) -> Option<Self> {
        let &Surface::Grid { rows, columns, stride, wraps: [false, false], .. } = surface else { return None };
        let writes_one_letter =
            |cell: &Cell| cell.changes().all(|(_, new)| cell.outcomes().all(|(_, other)| other == new));
        // A very long board would need too many stamps for a repeat.
        let has_few_lengths = walk.repeat.is_none() || P::Bits::WIDTH.is_some();
        if !has_few_lengths || !walk.cells.iter().all(writes_one_letter) {
            return None;
        }
        let [before, repeated, after] = walk.stretches().map(|stretch| &walk.cells[stretch]);
        let stamp = |copies: usize| {
            let cells = before.iter().chain(std::iter::repeat_n(repeated, copies).flatten()).chain(after);
            Stamp::new(cells, [rows, columns], stride, codes)
        };
        let most_copies = if walk.repeat.is_some() { usize::MAX } else { 0 };
        Some(Stamps { by_copies: (0..=most_copies).map_while(stamp).collect(), slide: Slide::new(walk, masked) })
    }

    /// Makes every placement of the walk that begins among `starts`. `visit` gets the result, and the site where it
    /// ended. `sites` has the sites of each class of letters in the position.
    #[inline(always)]
    pub fn place(
        &self,
        walk: &Walk<MaskedCell<P::Bits>>,
        position: &P,
        sites: &[P::Bits],
        starts: P::Bits,
        mut visit: impl FnMut(P, usize) -> Result<()>,
    ) -> Result<()> {
        if let Some(Slide { step, reads: [from, over, onto] }) = &self.slide {
            let mut reached = starts & &sites[*from];
            for stamp in &self.by_copies {
                let ahead = step.forward(&reached);
                for end in ahead.and(&sites[*onto]).indices() {
                    visit(stamp.apply(position, end - stamp.last), end)?;
                }
                reached = ahead & &sites[*over];
                if reached.is_empty() {
                    break;
                }
            }
            return Ok(());
        }
        let pass = |cells: &[MaskedCell<P::Bits>], from: P::Bits| {
            cells.iter().fold(from, |reached, cell| cell.step.forward(&reached) & &sites[cell.reads])
        };
        let [before, repeated, after] = walk.stretches();
        let mut reached = pass(&walk.cells[1..before.end], starts & &sites[walk.cells[0].reads]);
        let (repeated, after) = (&walk.cells[repeated], &walk.cells[after]);
        for stamp in &self.by_copies {
            if reached.is_empty() {
                break;
            }
            for end in pass(after, reached.clone()).indices() {
                visit(stamp.apply(position, end - stamp.last), end)?;
            }
            reached = pass(repeated, reached);
        }
        Ok(())
    }
}
