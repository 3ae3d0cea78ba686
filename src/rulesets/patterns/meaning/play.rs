//! Making moves, one cell at a time. This is what rules mean; everything else is derived from them.

use super::moves::Moves;
use super::surface::{Neighbours, Surface};
use super::walk::{Cell, Chain, Code, Stage, Walk};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::base::table::Map;
use crate::value::ByPlayer;
use smallvec::SmallVec;
use std::sync::Arc;

/// A letter for each site.
pub(crate) trait Letters: Clone + PartialEq {
    fn get(&self, site: usize) -> Code;

    /// Takes the exclusive or of a site's code with `difference`.
    fn toggle(&mut self, site: usize, difference: Code);
}

impl Letters for Vec<Code> {
    fn get(&self, site: usize) -> Code {
        self[site]
    }

    fn toggle(&mut self, site: usize, difference: Code) {
        self[site] ^= difference;
    }
}

/// A cell of a walk on one surface.
pub(crate) struct LaidCell {
    step: Arc<Neighbours>,
    becomes: Box<[Option<Code>]>,
}

/// The moves on one surface.
pub(crate) struct Walker {
    pub of: ByPlayer<Vec<Chain<LaidCell>>>,
    /// Whether a placement counts even if it leaves the board as it was. In a ruleset that is no move.
    pub allows_no_change: bool,
    is_flat: bool,
}

impl Walker {
    pub fn new(moves: &Moves, surface: &Surface, budget: &Budget) -> Result<Walker, Signal> {
        let mut steps = Map::default();
        for Cell { step, .. } in moves.cells() {
            if !steps.contains_key(step) {
                budget.reserve_list::<[usize; 3]>(surface.sites())?;
                steps.insert(*step, Arc::new(surface.neighbours(*step)));
            }
        }
        let lay = |cell: &Cell, _| LaidCell { step: steps[&cell.step].clone(), becomes: cell.becomes.clone() };
        let of = ByPlayer::new(|player| moves.of[player].iter().map(|chain| chain.map(lay)).collect());
        Ok(Walker { of, allows_no_change: false, is_flat: surface.is_flat() })
    }
}

/// Takes the letters that a move leaves, and the sites that its walks have covered, in order.
type VisitMove<'a, L> = dyn FnMut(&L, &[u32]) -> Result<()> + 'a;

/// The moves from one position. Each cell is changed on the way in, and changed back on the way out.
pub(crate) struct Play<'a, L> {
    start: &'a L,
    board: L,
    /// The sites that the walks so far have covered.
    covered: SmallVec<[u32; 16]>,
    walker: &'a Walker,
    budget: &'a Budget,
    visit: &'a mut VisitMove<'a, L>,
}

/// Where a move has got to.
#[derive(Clone, Copy)]
struct Progress<'m> {
    /// The present stage, and those after it.
    stages: &'m [Stage<LaidCell>],
    walk: &'m Walk<LaidCell>,
    /// Where the present walk starts among the covered sites.
    first: usize,
}

impl<'a, L: Letters> Play<'a, L> {
    #[inline]
    pub fn new(walker: &'a Walker, start: &'a L, budget: &'a Budget, visit: &'a mut VisitMove<'a, L>) -> Self {
        Play { start, board: start.clone(), covered: SmallVec::new(), walker, budget, visit }
    }

    /// Visits the result of each move that starts with this walk of its first stage, at this site.
    #[inline]
    pub fn begin(&mut self, chain: &Chain<LaidCell>, walk: &Walk<LaidCell>, site: usize) -> Result<()> {
        self.enter(&Progress { stages: &chain.stages, walk, first: 0 }, 0, site as u32)
    }

    #[inline(always)]
    fn enter(&mut self, progress: &Progress, index: usize, site: u32) -> Result<()> {
        let old = self.board.get(site as usize);
        match progress.walk.cells[index].becomes[usize::from(old)] {
            Some(new) if self.walker.is_flat || !self.covered[progress.first..].contains(&site) => {
                self.cover(progress, index, site, old ^ new)
            }
            _ => Ok(()),
        }
    }

    fn cover(&mut self, progress: &Progress, index: usize, site: u32, difference: Code) -> Result<()> {
        self.budget.poll()?;
        self.board.toggle(site as usize, difference);
        self.covered.push(site);
        // A long walk is as deep as the board is large.
        match self.covered.len() % 16 {
            0 => deeper(|| self.go_on(progress, index, site))?,
            _ => self.go_on(progress, index, site)?,
        }
        self.covered.pop();
        self.board.toggle(site as usize, difference);
        Ok(())
    }

    #[inline(always)]
    fn go_on(&mut self, progress: &Progress, index: usize, site: u32) -> Result<()> {
        for next in progress.walk.successors(index) {
            match progress.walk.cells.get(next) {
                Some(cell) => cell.step.of(site as usize).iter().try_for_each(|&to| self.enter(progress, next, to))?,
                None if progress.stages[0].spread.is_empty() => self.next_stage(&progress.stages[1..], site)?,
                None => self.spread(progress, site)?,
            }
        }
        Ok(())
    }

    fn spread(&mut self, progress: &Progress, last: u32) -> Result<()> {
        let (centre, mut changes) = (self.covered[progress.first], SmallVec::<[(u32, Code); 8]>::new());
        let spread = &progress.stages[0].spread;
        for cell in spread {
            for &site in cell.step.of(centre as usize) {
                let old = self.board.get(site as usize);
                let Some(new) = cell.becomes[usize::from(old)] else { return Ok(()) };
                // On a narrow torus, two sides lead to one cell.
                if spread.len() == 1 || !changes.contains(&(site, old ^ new)) {
                    changes.push((site, old ^ new));
                }
            }
        }
        changes.iter().for_each(|&(site, difference)| self.board.toggle(site as usize, difference));
        self.next_stage(&progress.stages[1..], last)?;
        changes.iter().for_each(|&(site, difference)| self.board.toggle(site as usize, difference));
        Ok(())
    }

    #[inline]
    fn next_stage(&mut self, stages: &[Stage<LaidCell>], site: u32) -> Result<()> {
        let first = self.covered.len();
        match stages.first() {
            Some(stage) => {
                stage.walks.iter().try_for_each(|walk| self.enter(&Progress { stages, walk, first }, 0, site))
            }
            None if self.board != *self.start || self.walker.allows_no_change => {
                (self.visit)(&self.board, &self.covered)
            }
            None => Ok(()),
        }
    }
}
