//! Moves compiled to shifts and masks, which find where a walk fits on a whole board at once.
//!
//! A pass backwards from the last cell finds, for each cell of a walk, the sites from which the rest of it can be
//! completed. A pass forwards then keeps those that can be reached from a start. Neither notices a walk that covers a site
//! twice, so on a torus or a graph they may find too much, but never too little.

use super::planes::Planes;
use super::surface::Surface;
use super::walk::{ANY_WAY, Cell, Code, Move, VOID, Walk};
use crate::base::table::{OrderedMap, OrderedSet};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::Direction;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// Takes each of the sites `from` to the site so many places on, which is among `to`.
#[derive(Clone, Default)]
pub(super) struct Shift<B> {
    from: B,
    to: B,
    places: i32,
}

impl<B: Bits> Shift<B> {
    #[inline(always)]
    fn forward(&self, sites: &B) -> B {
        sites.and(&self.from).shifted(self.places)
    }

    #[inline(always)]
    fn back(&self, sites: &B) -> B {
        sites.and(&self.to).shifted(-self.places)
    }
}

/// One step from each of a set of sites.
#[derive(Clone)]
pub(super) enum Step<B> {
    Flat(Shift<B>),
    /// A step across a seam is a shift by another amount.
    Wrapped(Arc<[Shift<B>]>),
    /// The neighbours of each vertex.
    Edges(Arc<[B]>),
}

impl<B: Bits> Step<B> {
    pub fn new(surface: &Surface, step: Direction) -> Step<B> {
        let pairs = surface.pairs(step);
        if let Surface::Graph(_) = surface {
            let mut neighbours = vec![B::default(); surface.sites()];
            for pairs in pairs.chunk_by(|a, b| a.0 == b.0) {
                neighbours[pairs[0].0] = B::from_indices(pairs.iter().map(|&(_, to)| to));
            }
            return Step::Edges(neighbours.into());
        }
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
        if let Step::Flat(shift) = self { shift.forward(sites) } else { self.winding(sites, Shift::forward) }
    }

    #[inline(always)]
    pub fn back(&self, sites: &B) -> B {
        if let Step::Flat(shift) = self { shift.back(sites) } else { self.winding(sites, Shift::back) }
    }

    #[inline(never)]
    fn winding(&self, sites: &B, apply: impl Fn(&Shift<B>, &B) -> B) -> B {
        match self {
            Step::Flat(shift) => apply(shift, sites),
            Step::Wrapped(shifts) => shifts.iter().fold(B::default(), |all, shift| all | &apply(shift, sites)),
            Step::Edges(neighbours) => sites.clone().indices().fold(B::default(), |all, site| all | &neighbours[site]),
        }
    }
}

/// A set of letters, as the index of its sites among those that [`Masks::sort_sites`] finds. A code is its own class.
pub(super) type ClassId = usize;

/// A cell of a walk, or of a spread.
pub(super) struct MaskedCell<B> {
    pub step: Step<B>,
    /// The index of the step in [`Masks::steps`].
    pub step_index: usize,
    pub reads: ClassId,
    /// The letters that it changes, grouped by what they become.
    pub writes: SmallVec<[(ClassId, Code); 1]>,
    /// Where its sites are kept among the marks.
    pub mark: usize,
}

/// What the compiled moves on one surface have in common.
pub(super) struct Masks<B> {
    surface: Surface,
    codes: usize,
    /// The classes of several letters, which are numbered after the codes.
    classes: OrderedSet<Vec<Code>>,
    /// For each code, the classes that it is in.
    pub classes_with: Vec<SmallVec<[ClassId; 2]>>,
    pub steps: OrderedMap<Direction, Step<B>>,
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

    pub fn compile(&mut self, whole: &Move) -> Move<MaskedCell<B>> {
        whole.map(|cell: &Cell, is_spread| {
            let mut by_new = OrderedMap::<Code, Vec<Code>>::default();
            cell.changes().for_each(|(old, new)| by_new.entry(new).or_default().push(old));
            self.marks += 1;
            MaskedCell {
                step: self.step(cell.step),
                step_index: self.steps.get_index_of(&cell.step).expect("it was just added"),
                reads: if is_spread { self.class(cell.stirs()) } else { self.class(cell.reads()) },
                writes: by_new.into_iter().map(|(new, olds)| (self.class(olds), new)).collect(),
                mark: self.marks - 1,
            }
        })
    }

    /// Whether a walk has room on the surface, as far as its steps show one at a time.
    pub fn has_room_for(&mut self, walk: &Walk) -> bool {
        walk.unrepeated().all(|cell| cell.step == ANY_WAY || !self.step(cell.step).leads_nowhere())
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

impl<B: Bits> Walk<MaskedCell<B>> {
    /// Where its cells are among the marks.
    #[inline(always)]
    pub fn marks(&self) -> Range<usize> {
        self.cells[0].mark..self.cells[0].mark + self.cells.len()
    }

    /// The sites at which it can start, given those of each class. It leaves the backward pass in its own `marks`.
    #[inline(always)]
    pub fn starts(&self, sites: &[B], marks: &mut [B]) -> B {
        if self.repeat.is_some() {
            for (index, (cell, mark)) in self.cells.iter().zip(&mut *marks).enumerate() {
                *mark = if self.may_end_at(index) { sites[cell.reads].clone() } else { B::default() };
            }
            self.grow_back(marks, |index| &sites[self.cells[index].reads]);
            return marks[0].clone();
        }
        let (mut index, marks) = (self.cells.len() - 1, &mut marks[..self.cells.len()]);
        let mut reached = sites[self.cells[index].reads].clone();
        while index > 0 {
            marks[index] = reached.clone();
            reached = self.cells[index].step.back(&reached) & &sites[self.cells[index - 1].reads];
            index -= 1;
        }
        marks[0] = reached.clone();
        reached
    }

    /// After [`Self::starts`], narrows the marks to the placements that begin at some of those starts.
    #[inline(always)]
    pub fn follow(&self, mut reached: B, marks: &mut [B]) {
        if self.repeat.is_some() {
            let open: SmallVec<[B; 8]> = marks.iter_mut().map(std::mem::take).collect();
            marks[0] = reached;
            return self.grow_forward(marks, |index| &open[index]);
        }
        marks[0] = reached.clone();
        for (cell, mark) in self.cells.iter().zip(marks).skip(1) {
            reached = cell.step.forward(&reached) & mark;
            *mark = reached.clone();
        }
    }

    /// The marks of the cells at which it may end.
    #[inline(always)]
    pub fn ends(&self, marks: &[B]) -> B {
        match self.repeat {
            Some((start, end)) if end == self.cells.len() => marks[start - 1].or(&marks[end - 1]),
            _ => marks[self.cells.len() - 1].clone(),
        }
    }

    /// Adds to each cell's marks the `open` sites that follow a marked one.
    pub fn grow_forward<'b>(&self, marks: &mut [B], open: impl Fn(usize) -> &'b B) {
        let mut index = 0;
        while index < marks.len() {
            let mut next_index = index + 1;
            for next in self.successors(index).filter(|&next| next < self.cells.len()) {
                let grown = self.cells[next].step.forward(&marks[index]) & open(next) | &marks[next];
                if grown != marks[next] {
                    (marks[next], next_index) = (grown, next_index.min(next));
                }
            }
            index = next_index;
        }
    }

    /// Adds to each cell's marks the `open` sites that lead to a marked one.
    pub fn grow_back<'b>(&self, marks: &mut [B], open: impl Fn(usize) -> &'b B) {
        let mut pull = |index: usize| {
            let nexts = self.successors(index).filter(|&next| next < self.cells.len());
            let before = nexts.fold(B::default(), |all, next| all | &self.cells[next].step.back(&marks[next]));
            let grown = before & open(index) | &marks[index];
            std::mem::replace(&mut marks[index], grown) != marks[index]
        };
        let (start, end) = self.repeat.unwrap_or_default();
        (start..self.cells.len()).rev().for_each(|index| _ = pull(index));
        while (start..end).rev().fold(false, |has_grown, index| pull(index) | has_grown) {}
        (0..start).rev().for_each(|index| _ = pull(index));
    }
}
