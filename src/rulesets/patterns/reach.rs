//! Dead cells and independent parts, from the placements that could ever be played.
//!
//! For each letter, keep the sites that *may ever* hold it, starting from those that do. Find every placement of every
//! move whose cells may match, add what it writes, and repeat until nothing grows. By induction on the length of play:
//!
//! 1. Every move that is ever made is among these placements.
//! 2. A site that none of them changes keeps its letter for good.
//!
//! Call a site *active* if a placement may change it, and join the placements that share an active site. The sites of
//! each joined group are a part, and a site in no part is dead. Parts may overlap, but only in sites that never change,
//! so a move in one does nothing to another. A placement of another group may lie within a part, but it changes nothing
//! there, and so is no move. Hence the position has the tree of the sum of its parts.
//!
//! The stages of a chain, and a spread, are placed one at a time. The sites where they meet count as active, which
//! keeps them in one group.
//!
//! For example, in Toads and Frogs `T.TTFF.F` the middle four can never move, which leaves `T.` and `.F`.

use super::finder::Scratch;
use super::masks::{MaskedCell, Masks, Step};
use super::moves::Moves;
use super::walk::{Move, Stage, Walk, standard_moves};
use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::rulesets::support::bits::Bits;
use smallvec::{SmallVec, smallvec};

pub(super) type Regions<B> = SmallVec<[B; 4]>;

/// A slide or a multiple jump does what a run of single ones would, and each of those starts where the last one landed.
/// So the single one reaches as far, and joins as much.
fn as_single_step(whole: &Move) -> Option<Move> {
    let walk = whole.as_walk()?;
    let (piece, end) = (&walk.cells[0], walk.repeat.filter(|&(start, _)| start == 1)?.1);
    let ((repeated_landing, repeated_way), (landing, way)) =
        (walk.repeated().split_last()?, walk.cells[end..].split_last()?);
    let [(letter, left_behind)] = piece.outcomes().collect::<Vec<_>>()[..] else { return None };
    let lands = landing.outcomes().all(|(old, new)| new == letter && old != letter);
    let goes_on = |(old, new)| new == left_behind && landing.becomes[usize::from(old)].is_some();
    (lands && repeated_way == way && repeated_landing.outcomes().all(goes_on))
        .then(|| Move::of_walk(Walk { cells: walk.unrepeated().cloned().collect(), repeat: None }))
}

/// The moves of both players, for finding what may ever happen.
pub(super) struct Reach<B> {
    moves: Vec<Move<MaskedCell<B>>>,
    /// The steps that they take, each with its index, unless those are the edges of a graph.
    steps: Vec<(usize, Step<B>)>,
}

/// What the placements so far have shown.
struct Survey<'a, B> {
    masks: &'a Masks<B>,
    /// For each class, the sites that may ever be in it.
    may: &'a mut [B],
    active: B,
    has_grown: bool,
}

impl<B: Bits> Survey<'_, B> {
    #[inline(always)]
    fn write(&mut self, cell: &MaskedCell<B>, sites: &B) {
        for &(old, new) in &cell.writes {
            let changed = sites.and(&self.may[old]);
            for &class in &self.masks.classes_with[usize::from(new)] {
                let grown = changed.or(&self.may[class]);
                self.has_grown |= std::mem::replace(&mut self.may[class], grown) != self.may[class];
            }
            self.active = changed | &self.active;
        }
    }

    /// Marks the placements of a move, and adds what they write.
    #[inline(always)]
    fn place(&mut self, whole: &Move<MaskedCell<B>>, marks: &mut [B]) {
        let mut junctions: Option<B> = None;
        for Stage { walks, spread } in &whole.stages {
            let (mut firsts, mut lasts) = (B::default(), B::default());
            for walk in walks {
                let marks = &mut marks[walk.marks()];
                let starts =
                    junctions.iter().fold(walk.starts(self.may, marks), |starts, junctions| starts & junctions);
                walk.follow(starts.clone(), marks);
                if !starts.is_empty() {
                    walk.cells.iter().zip(&*marks).for_each(|(cell, sites)| self.write(cell, sites));
                    (firsts, lasts) = (firsts | &starts, lasts | &walk.ends(marks));
                }
            }
            for cell in spread {
                marks[cell.mark] = cell.step.forward(&firsts) & &self.may[cell.reads];
                self.write(cell, &marks[cell.mark]);
            }
            if junctions.is_some() || !spread.is_empty() {
                self.active = firsts | &self.active;
            }
            junctions = Some(lasts);
        }
    }
}

impl<B: Bits> Reach<B> {
    pub fn new(moves: &Moves, masks: &mut Masks<B>) -> Self {
        let simplified =
            standard_moves(moves.all().map(|whole| as_single_step(whole).unwrap_or_else(|| whole.clone())));
        let moves: Vec<_> = simplified.iter().map(|whole| masks.compile(whole)).collect();
        let cells = moves.iter().flat_map(Move::cells).filter(|cell| !matches!(cell.step, Step::Edges(_)));
        let mut steps: Vec<_> = cells.map(|cell| (cell.step_index, cell.step.clone())).collect();
        steps.retain(|(_, step)| !step.leads_nowhere());
        steps.sort_by_key(|step| step.0);
        steps.dedup_by_key(|step| step.0);
        Reach { moves, steps }
    }

    /// The sites of each part of a position whose sites have been sorted.
    #[inline]
    pub fn parts(&self, masks: &Masks<B>, scratch: &mut Scratch<B>, budget: &Budget) -> Result<Regions<B>, Signal> {
        let marks = &mut scratch.marks[..];
        let mut survey = Survey { masks, may: &mut scratch.sites, active: B::default(), has_grown: false };
        let mut settled = 0;
        for whole in self.moves.iter().cycle() {
            survey.place(whole, marks);
            budget.spend(B::WIDTH.map_or_else(|| 16 + survey.active.end() / 16, |_| 1))?;
            settled = if std::mem::take(&mut survey.has_grown) { 0 } else { settled + 1 };
            if settled == self.moves.len() {
                break;
            }
        }
        self.groups(survey.active, marks, masks.steps.len(), budget)
    }

    /// Most active sites are joined through their neighbours in a walk, and the rest through sites that never change.
    #[inline(always)]
    fn groups(&self, active: B, marks: &[B], steps: usize, budget: &Budget) -> Result<Regions<B>, Signal> {
        let (mut entered_by, mut live): (SmallVec<[B; 12]>, B) = (smallvec![B::default(); steps], B::default());
        for whole in &self.moves {
            for Stage { walks, spread } in &whole.stages {
                for cells in walks.iter().map(|walk| &walk.cells).chain([spread]) {
                    for cell in cells {
                        entered_by[cell.step_index] = marks[cell.mark].or(&entered_by[cell.step_index]);
                        live = marks[cell.mark].or(&live);
                    }
                }
            }
        }
        let with_neighbours = |group: &B| {
            let linked = |all: B, (index, step): &(usize, Step<B>)| {
                let entered = &entered_by[*index];
                (step.forward(&all) & entered) | &step.back(&all.and(entered)) | &all
            };
            self.steps.iter().fold(group.clone(), |all, step| linked(all, step) & &active)
        };
        let (mut regions, mut rest) = (Regions::new(), active.clone());
        while !rest.is_empty() {
            let mut group = B::bit(rest.first()).flood(with_neighbours);
            let region = loop {
                budget.spend(B::WIDTH.map_or_else(|| marks.len() * (1 + live.end() / 64), |_| 1))?;
                if group == active {
                    break live.clone();
                }
                let has_only_links = live == active && !self.steps.is_empty();
                let region = if has_only_links { group.clone() } else { self.placements_through(&group, marks) };
                if region.and(&active) == group {
                    break region;
                }
                group = (region & &active).flood(with_neighbours);
            };
            rest = rest.without(&group);
            regions.push(region);
        }
        Ok(regions)
    }

    /// These sites, and those of every marked placement that has one of them.
    fn placements_through(&self, sites: &B, marks: &[B]) -> B {
        let mut found = sites.clone();
        for Stage { walks, spread } in self.moves.iter().flat_map(|whole| &whole.stages) {
            for walk in walks {
                let marks = &marks[walk.marks()];
                let mut after: SmallVec<[B; 8]> = marks.iter().map(|mark| mark.and(sites)).collect();
                if after.iter().any(|mark| !mark.is_empty()) {
                    let mut before = after.clone();
                    walk.grow_forward(&mut after, |index| &marks[index]);
                    walk.grow_back(&mut before, |index| &marks[index]);
                    found = before.iter().chain(&after).fold(found, |found, mark| found | mark);
                }
            }
            for cell in spread {
                let firsts = walks.iter().fold(B::default(), |all, walk| all | &marks[walk.cells[0].mark]);
                let stirred = cell.step.forward(&firsts.and(sites)) & &marks[cell.mark];
                found = found | &stirred | &(cell.step.back(&marks[cell.mark].and(sites)) & &firsts);
            }
        }
        found
    }
}
