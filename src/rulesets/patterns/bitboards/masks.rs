//! Moves compiled to shifts and masks, which find where a walk fits on a whole board at once.
//!
//! A pass backwards from the last cell finds, for each cell of a walk, the sites from which the rest of it can be
//! completed. A pass forwards then keeps those that can be reached from a start. Neither notices a walk that covers a site
//! twice, so on a torus or a graph they may find too much, but never too little.

use super::planes::Planes;
use crate::base::table::{OrderedMap, OrderedSet};
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::{ANY_WAY, Cell, Chain, Code, VOID, Walk};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::Direction;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// Takes each of the sites `from` to the site so many places on, which is among `to`.
#[derive(Clone, Default)]
pub(crate) struct Shift<B> {
    from: B,
    to: B,
    places: i32,
}

impl<B: Bits> Shift<B> {
    #[inline(always)]
    pub fn forward(&self, sites: &B) -> B {
        sites.and(&self.from).shifted(self.places)
    }

    #[inline(always)]
    fn back(&self, sites: &B) -> B {
        sites.and(&self.to).shifted(-self.places)
    }
}

/// One step from each of a set of sites.
#[derive(Clone)]
pub(crate) enum Step<B> {
    Flat(Shift<B>),
    /// A step across a seam is a shift by another amount.
    Wrapped(Arc<[Shift<B>]>),
    /// For each vertex, those that the step leads to, and those that it leads here from.
    Edges([Arc<[B]>; 2]),
}

impl<B: Bits> Step<B> {
    pub fn new(surface: &Surface, step: Direction) -> Step<B> {
        if let Surface::Graph(_) = surface {
            let rows = |step: Direction| {
                let mut rows = vec![B::default(); surface.sites()];
                for pairs in surface.pairs(step).chunk_by(|a, b| a.0 == b.0) {
                    rows[pairs[0].0] = B::from_indices(pairs.iter().map(|&(_, to)| to));
                }
                Arc::<[B]>::from(rows)
            };
            let forward = rows(step);
            let back = if step == ANY_WAY { forward.clone() } else { rows((-step.0, -step.1)) };
            return Step::Edges([forward, back]);
        }
        let pairs = surface.pairs(step);
        let mut by_places = OrderedMap::<i32, Vec<usize>>::default();
        pairs.into_iter().for_each(|(from, to)| by_places.entry(to as i32 - from as i32).or_default().push(from));
        let mut shifts = by_places.into_iter().map(|(places, sites)| {
            let from = B::from_indices(sites);
            Shift { to: from.shifted(places), from, places }
        });
        if shifts.len() <= 1 { Step::Flat(shifts.next().unwrap_or_default()) } else { Step::Wrapped(shifts.collect()) }
    }

    pub fn leads_nowhere(&self) -> bool {
        matches!(self, Step::Flat(shift) if shift.from.is_empty())
    }

    #[inline(always)]
    pub fn forward(&self, sites: &B) -> B {
        if let Step::Flat(shift) = self { shift.forward(sites) } else { self.winding(sites, 0, Shift::forward) }
    }

    #[inline(always)]
    pub fn back(&self, sites: &B) -> B {
        if let Step::Flat(shift) = self { shift.back(sites) } else { self.winding(sites, 1, Shift::back) }
    }

    /// `way` is 0 for forward, and 1 for back.
    #[inline(never)]
    fn winding(&self, sites: &B, way: usize, apply: impl Fn(&Shift<B>, &B) -> B) -> B {
        match self {
            Step::Flat(shift) => apply(shift, sites),
            Step::Wrapped(shifts) => shifts.iter().fold(B::default(), |all, shift| all | &apply(shift, sites)),
            Step::Edges(rows) => sites.clone().indices().fold(B::default(), |all, site| all | &rows[way][site]),
        }
    }
}

/// A set of letters, as the index of its sites among those that [`Masks::sort_sites`] finds. A code is its own class.
pub(crate) type ClassId = usize;

/// A cell of a walk, or of a spread.
pub(crate) struct MaskedCell<B> {
    pub step: Step<B>,
    pub reads: ClassId,
    /// The letters that it changes, grouped by what they become.
    pub writes: SmallVec<[(ClassId, Code); 1]>,
    /// Where its sites are kept among the marks.
    pub mark: usize,
}

/// What the compiled moves on one surface have in common.
pub(crate) struct Masks<B> {
    surface: Surface,
    codes: usize,
    /// The classes of several letters, which are numbered after the codes.
    classes: OrderedSet<Vec<Code>>,
    /// For each code, the classes that it is in.
    pub classes_with: Vec<SmallVec<[ClassId; 2]>>,
    steps: OrderedMap<Direction, Step<B>>,
    pub marks: usize,
}

impl<B: Bits> Masks<B> {
    pub fn new(surface: &Surface, codes: usize) -> Self {
        let own_class = |code: usize| SmallVec::from_iter((code != usize::from(VOID)).then_some(code));
        let (classes, steps) = Default::default();
        Masks {
            surface: surface.clone(),
            codes,
            classes,
            classes_with: (0..codes).map(own_class).collect(),
            steps,
            marks: 0,
        }
    }

    /// The empty class is that of the void, whose sites are never listed.
    pub fn class(&mut self, letters: impl IntoIterator<Item = Code>) -> ClassId {
        let letters = Vec::from_iter(letters);
        if letters.len() <= 1 {
            return letters.first().map_or(VOID, |&code| code).into();
        }
        let (index, is_new) = self.classes.insert_full(letters);
        if is_new {
            self.classes[index].iter().for_each(|&code| self.classes_with[usize::from(code)].push(self.codes + index));
        }
        self.codes + index
    }

    pub fn class_count(&self) -> usize {
        self.codes + self.classes.len()
    }

    pub fn step(&mut self, step: Direction) -> Step<B> {
        self.steps.entry(step).or_insert_with(|| Step::new(&self.surface, step)).clone()
    }

    pub fn compile(&mut self, chain: &Chain) -> Chain<MaskedCell<B>> {
        chain.map(|cell: &Cell, is_spread| {
            let mut by_new = OrderedMap::<Code, Vec<Code>>::default();
            cell.changes().for_each(|(old, new)| by_new.entry(new).or_default().push(old));
            self.marks += 1;
            MaskedCell {
                step: self.step(cell.step),
                reads: if is_spread { self.class(cell.stirs()) } else { self.class(cell.reads()) },
                writes: by_new.into_iter().map(|(new, olds)| (self.class(olds), new)).collect(),
                mark: self.marks - 1,
            }
        })
    }

    /// Whether a walk has room on the surface, if it may cover a site twice.
    pub fn has_room_for(&mut self, walk: &Walk) -> bool {
        let everywhere = B::from_indices(0..self.surface.sites());
        !walk.unrepeated().skip(1).fold(everywhere, |sites, cell| self.step(cell.step).forward(&sites)).is_empty()
    }

    /// For a walk without a repeat, on a flat board.
    pub fn outline(&mut self, walk: &Walk) -> Option<Outline<B>> {
        let &Surface::Grid { stride, wraps: [false, false], .. } = &self.surface else { return None };
        let (mut fits, mut cells) = (B::from_indices(0..self.surface.sites()), Vec::new());
        walk.cells[1..].iter().rev().for_each(|cell| fits = self.step(cell.step).back(&fits));
        if walk.repeat.is_some() || fits.is_empty() {
            return None;
        }
        for ((row, column), cell) in walk.places() {
            cells.push((self.class(cell.reads()), (row * stride as isize + column) as i32));
        }
        Some(Outline { fits, cells })
    }

    /// Finds the sites of each class.
    #[inline(always)]
    pub fn sort_sites<P: Planes<Bits = B>>(&self, position: &P, sites: &mut [B]) {
        for code in position.codes(self.codes) {
            sites[code] = position.holding(code);
        }
        for (index, letters) in self.classes.iter().enumerate() {
            sites[self.codes + index] = letters.iter().fold(B::default(), |all, &code| all | &sites[usize::from(code)]);
        }
    }
}

/// A walk that has one shape wherever it lies, so that each cell is a fixed number of places after the first.
#[derive(Clone)]
pub(crate) struct Outline<B> {
    /// The sites at which it has room to start.
    pub fits: B,
    pub cells: Vec<(ClassId, i32)>,
}

impl<B: Bits> Outline<B> {
    /// The sites at which it can start, given those of each class.
    #[inline(always)]
    pub fn starts(&self, sites: &[B]) -> B {
        let at = |&(class, places): &(ClassId, i32)| sites[class].shifted(-places);
        match &self.cells[..] {
            [a, b] => at(a) & &at(b) & &self.fits,
            [a, b, c] => at(a) & &at(b) & &at(c) & &self.fits,
            cells => cells.iter().fold(self.fits.clone(), |starts, cell| starts & &at(cell)),
        }
    }

    /// The sites of the placements with these starts.
    #[inline(always)]
    pub fn covered(&self, starts: &B) -> B {
        self.smeared(starts, 1)
    }

    /// The starts from which it would cover one of these sites, and perhaps some at which it has no room.
    #[inline(always)]
    pub fn reaching(&self, sites: &B) -> B {
        self.smeared(sites, -1)
    }

    #[inline(always)]
    fn smeared(&self, sites: &B, sign: i32) -> B {
        let moved = |&(_, places): &(ClassId, i32)| sites.shifted(sign * places);
        match &self.cells[..] {
            [_, b] => moved(b) | sites,
            [_, b, c] => moved(b) | &moved(c) | sites,
            cells => cells.iter().fold(B::default(), |all, cell| all | &moved(cell)),
        }
    }
}

/// The sites of each cell in a pass, given by its index in the walk.
pub(crate) trait Open<B>: Fn(usize) -> B {}
impl<B, F: Fn(usize) -> B> Open<B> for F {}

impl<B: Bits> Walk<MaskedCell<B>> {
    /// Where its cells are among the marks.
    #[inline(always)]
    pub fn marks(&self) -> Range<usize> {
        self.cells[0].mark..self.cells[0].mark + self.cells.len()
    }

    /// Adds to each cell's marks the `open` sites that follow a marked one. It gives the sites at which the walk may end.
    #[inline]
    pub fn grow_forward(&self, marks: &mut [B], open: impl Open<B>) -> B {
        let mut pass = |stretch: Range<usize>, mut reached: B| {
            for index in stretch {
                reached = self.cells[index].step.forward(&reached) & &open(index) | &marks[index];
                marks[index] = reached.clone();
            }
            reached
        };
        let [before, repeat, after] = self.stretches();
        let reached = pass(before, B::default());
        let reached = reached.flood(|reached| pass(repeat.clone(), reached.clone()) | reached);
        pass(after, reached)
    }

    /// Adds to each cell's marks the `open` sites that lead to a marked one.
    #[inline]
    pub fn grow_back(&self, marks: &mut [B], open: impl Open<B>) {
        let mut pass = |stretch: Range<usize>, mut leading: B| {
            for index in stretch.rev() {
                marks[index] = leading & &open(index) | &marks[index];
                leading = self.cells[index].step.back(&marks[index]);
            }
            leading
        };
        let [before, repeat, after] = self.stretches();
        let leading = pass(after, B::default());
        let leading = leading.flood(|leading| pass(repeat.clone(), leading.clone()) | leading);
        pass(before, leading);
    }

    /// The sites at which it can start, given those of each class. It leaves the backward pass in its own `marks`.
    #[inline]
    pub fn starts(&self, sites: &[B], marks: &mut [B]) -> B {
        let (open, [before, _, after]) = (|index: usize| sites[self.cells[index].reads].clone(), self.stretches());
        marks.fill(B::default());
        marks[self.cells.len() - 1] = open(self.cells.len() - 1);
        if after.is_empty() {
            marks[before.end - 1] = open(before.end - 1);
        }
        self.grow_back(marks, open);
        marks[0].clone()
    }

    /// After [`Self::starts`], narrows the marks to the placements that begin at some of those starts, and gives their ends.
    pub fn follow(&self, starts: B, marks: &mut [B]) -> B {
        let open: SmallVec<[B; 8]> = marks.iter_mut().map(std::mem::take).collect();
        marks[0] = starts;
        self.grow_forward(marks, |index| open[index].clone())
    }

    /// The sites at which it can end, given those of each class.
    #[inline]
    pub fn ends(&self, sites: &[B], marks: &mut [B]) -> B {
        marks.fill(B::default());
        marks[0] = sites[self.cells[0].reads].clone();
        self.grow_forward(marks, |index| sites[self.cells[index].reads].clone())
    }
}
