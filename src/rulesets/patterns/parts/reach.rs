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

use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::rulesets::patterns::bitboards::finder::Scratch;
use crate::rulesets::patterns::bitboards::masks::{ClassId, MaskedCell, Masks, Outline};
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::walk::{Chain, Stage, standard_moves};
use crate::rulesets::support::bits::Bits;
use smallvec::{SmallVec, smallvec};

pub(crate) type Regions<B> = SmallVec<[B; 4]>;

/// A move with an outline. The sites at which it may start are kept in one mark.
struct Rigid<B> {
    outline: Outline<B>,
    mark: usize,
    /// Its index among the shapes.
    shape: usize,
    /// The class that each cell changes, and that cell's place.
    changes: Vec<(ClassId, i32)>,
    /// The same, with each class that it changes into.
    gains: Vec<(ClassId, i32, ClassId)>,
    /// Whether its cells change every letter that they accept, or none, so that its starts decide what it writes.
    is_sure: bool,
}

impl<B: Bits> Rigid<B> {
    /// Marks its placements, adds what they write, and says whether that was news.
    #[inline(always)]
    fn place(&self, may: &mut [B], marks: &mut [B]) -> bool {
        let (starts, mut has_grown) = (self.outline.starts(may), false);
        if starts != marks[self.mark] || !self.is_sure {
            for &(old, places, new) in &self.gains {
                let grown = starts.shifted(places) & &may[old] | &may[new];
                has_grown |= std::mem::replace(&mut may[new], grown) != may[new];
            }
            marks[self.mark] = starts;
        }
        has_grown
    }
}

/// What the placements of the other moves have shown so far.
struct Survey<'a, B> {
    masks: &'a Masks<B>,
    /// For each class, the sites that may ever be in it.
    may: &'a mut [B],
    active: B,
    has_grown: bool,
}

impl<B: Bits> Survey<'_, B> {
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
    #[inline(never)]
    fn place(&mut self, chain: &Chain<MaskedCell<B>>, marks: &mut [B]) {
        let mut junctions: Option<B> = None;
        for Stage { walks, spread } in &chain.stages {
            let (mut firsts, mut lasts) = (B::default(), B::default());
            for walk in walks {
                let marks = &mut marks[walk.marks()];
                let starts =
                    junctions.iter().fold(walk.starts(self.may, marks), |starts, junctions| starts & junctions);
                (firsts, lasts) = (firsts | &starts, lasts | &walk.follow(starts, marks));
                walk.cells.iter().zip(&*marks).for_each(|(cell, sites)| self.write(cell, sites));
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

/// The moves of both players, for finding what may ever happen. A single step stands in for a slide.
pub(crate) struct Reach<B> {
    rigid: Vec<Rigid<B>>,
    others: Vec<Chain<MaskedCell<B>>>,
    /// The rigid moves that are the first with their shapes.
    shapes: Vec<usize>,
}

impl<B: Bits> Reach<B> {
    /// It must be made last, since it needs to know every class.
    pub fn new(moves: &Moves, masks: &mut Masks<B>) -> Self {
        let shortened = |chain: &Chain| {
            chain.as_walk().and_then(|walk| walk.single_step()).map_or_else(|| chain.clone(), Chain::of_walk)
        };
        let compile = |chain: &Chain| (masks.compile(chain), chain.as_walk().and_then(|walk| masks.outline(walk)));
        let compiled: Vec<_> = standard_moves(moves.all().map(shortened)).iter().map(compile).collect();
        let (mut reach, mut shapes) = (Reach { rigid: Vec::new(), others: Vec::new(), shapes: Vec::new() }, Vec::new());
        for (chain, outline) in compiled {
            let (Some(outline), Some(walk)) = (outline, chain.as_walk()) else {
                reach.others.push(chain);
                continue;
            };
            let places: Vec<i32> = outline.cells.iter().map(|cell| cell.1).collect();
            let writes = walk
                .cells
                .iter()
                .zip(&places)
                .flat_map(|(cell, &place)| cell.writes.iter().map(move |&(old, new)| (old, place, new)));
            let gains = writes.clone().flat_map(|(old, place, new)| {
                masks.classes_with[usize::from(new)].iter().map(move |&class| (old, place, class))
            });
            let (changes, gains) = (writes.map(|(old, place, _)| (old, place)).collect(), gains.collect());
            let is_sure = walk.cells.iter().all(|cell| cell.writes.iter().all(|&(old, _)| old == cell.reads));
            let shape = shapes.iter().position(|known| *known == places).unwrap_or_else(|| {
                reach.shapes.push(reach.rigid.len());
                shapes.push(places);
                shapes.len() - 1
            });
            reach.rigid.push(Rigid { outline, mark: walk.cells[0].mark, shape, changes, gains, is_sure });
        }
        reach
    }

    /// The sites of each part of a position whose sites have been sorted.
    #[inline]
    pub fn parts(&self, masks: &Masks<B>, scratch: &mut Scratch<B>, budget: &Budget) -> Result<Regions<B>, Signal> {
        let marks = &mut scratch.marks[..];
        let words = B::WIDTH.map_or_else(|| 16 + scratch.sites.iter().map(B::end).max().unwrap_or(0) / 16, |_| 1);
        let mut survey = Survey { masks, may: &mut scratch.sites, active: B::default(), has_grown: true };
        self.rigid.iter().for_each(|rigid| marks[rigid.mark] = B::default());
        while std::mem::take(&mut survey.has_grown) {
            budget.spend(words * (1 + self.others.len()))?;
            for rigid in &self.rigid {
                survey.has_grown |= rigid.place(survey.may, marks);
            }
            self.others.iter().for_each(|chain| survey.place(chain, marks));
        }
        let (mut active, mut by_shape): (B, SmallVec<[B; 8]>) =
            (survey.active, smallvec![B::default(); self.shapes.len()]);
        let by_shape = &mut by_shape[..];
        for Rigid { mark, shape, changes, .. } in &self.rigid {
            let starts = &marks[*mark];
            active =
                changes.iter().fold(active, |all, &(old, places)| starts.shifted(places) & &survey.may[old] | &all);
            by_shape[*shape] = starts.or(&by_shape[*shape]);
        }
        // If the placements cover no other sites, a group that has taken all the active ones can grow no further.
        let outlines =
            self.shapes.iter().zip(&*by_shape).map(|(&index, starts)| self.rigid[index].outline.covered(starts));
        let covered = self.others.is_empty().then(|| outlines.fold(B::default(), |all, sites| all | &sites));
        let (mut regions, mut rest) = (Regions::new(), active.clone());
        while !rest.is_empty() {
            let mut group = B::bit(rest.first());
            let region = loop {
                budget.spend(words)?;
                let region = self.placements_through(&group, by_shape, marks);
                let earlier = std::mem::replace(&mut group, region.and(&active));
                if group == earlier || group == rest && covered.as_ref() == Some(&active) {
                    break region;
                }
            };
            rest = rest.without(&group);
            regions.push(region);
        }
        Ok(regions)
    }

    /// These sites, and those of every marked placement that has one of them.
    #[inline(always)]
    fn placements_through(&self, sites: &B, by_shape: &[B], marks: &[B]) -> B {
        let mut found = sites.clone();
        for (&index, starts) in self.shapes.iter().zip(by_shape) {
            let outline = &self.rigid[index].outline;
            found = outline.covered(&(outline.reaching(sites) & starts)) | &found;
        }
        self.others
            .iter()
            .flat_map(|chain| &chain.stages)
            .fold(found, |found, stage| found | &through_stage(stage, sites, marks))
    }
}

#[inline(never)]
fn through_stage<B: Bits>(Stage { walks, spread }: &Stage<MaskedCell<B>>, sites: &B, marks: &[B]) -> B {
    let (mut found, mut firsts) = (B::default(), B::default());
    for walk in walks {
        let marks = &marks[walk.marks()];
        firsts = firsts | &marks[0];
        if marks.len() > 1 && marks.iter().any(|mark| mark.meets(sites)) {
            let mut after: SmallVec<[B; 8]> = marks.iter().map(|mark| mark.and(sites)).collect();
            let mut before = after.clone();
            walk.grow_forward(&mut after, |index| marks[index].clone());
            walk.grow_back(&mut before, |index| marks[index].clone());
            found = before.iter().chain(&after).fold(found, |found, mark| found | mark);
        }
    }
    for cell in spread {
        let stirred = cell.step.forward(&firsts.and(sites)) & &marks[cell.mark];
        found = found | &stirred | &(cell.step.back(&marks[cell.mark].and(sites)) & &firsts);
    }
    found
}
