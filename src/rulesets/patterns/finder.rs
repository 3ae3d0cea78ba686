//! Finding a player's moves on bitboards.

use super::masks::{MaskedCell, Masks, Outline};
use super::moves::Moves;
use super::planes::{Planes, Spelt, planes_for};
use super::play::{Play, Walker};
use super::surface::Surface;
use super::walk::{Code, Move};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::rulesets::support::bits::Bits;
use crate::value::{ByPlayer, Player};
use smallvec::SmallVec;

pub(super) type Options<P> = SmallVec<[P; 48]>;

/// Room to work in: the sites of each class, and the marks of each compiled cell.
pub(super) struct Scratch<B> {
    pub sites: Vec<B>,
    pub marks: Vec<B>,
}

impl<B: Bits> Scratch<B> {
    pub fn new(masks: &Masks<B>) -> Self {
        Scratch { sites: vec![B::default(); masks.class_count()], marks: vec![B::default(); masks.marks] }
    }
}

/// A move that does the same to the same shape wherever it is made, as seen from site 0.
pub(super) struct Stamp<P: Planes> {
    pub covered: P::Bits,
    pub erased: P::Bits,
    written: P,
}

impl<P: Planes> Stamp<P> {
    fn new(whole: &Move, surface: &Surface, codes: usize) -> Option<Self> {
        let walk = whole.as_walk().filter(|walk| walk.repeat.is_none() && surface.is_flat())?;
        let &Surface::Grid { stride, .. } = surface else { return None };
        let (mut covered, mut written) = (Vec::new(), Vec::<(usize, Code)>::new());
        for ((row, column), cell) in walk.places() {
            let site = usize::try_from(row * stride as isize + column).ok().filter(|&site| site < surface.sites())?;
            covered.push(site);
            if let Some((_, new)) = cell.changes().next() {
                written.push(cell.outcomes().all(|outcome| outcome.1 == new).then_some((site, new))?);
            }
        }
        Some(Stamp {
            covered: Bits::from_indices(covered),
            erased: Bits::from_indices(written.iter().map(|&(site, _)| site)),
            written: P::from_codes(planes_for(codes), &written),
        })
    }

    #[inline(always)]
    fn apply(&self, position: &P, site: usize) -> P {
        let (erased, old, written) = (self.erased.up(site), position.as_ref(), self.written.as_ref());
        P::from_fn(old.len(), |plane| old[plane].without(&erased) | &written[plane].up(site))
    }
}

pub(super) struct CompiledMove<P: Planes> {
    pub masked: Move<MaskedCell<P::Bits>>,
    /// For a move that is one walk: something that starts just where it does.
    pub outline: Option<Outline<P::Bits>>,
    pub stamp: Option<Stamp<P>>,
}

pub(super) struct Finder<P: Planes> {
    pub of: ByPlayer<Vec<CompiledMove<P>>>,
    /// The same moves, for those that are no stamps.
    walker: Walker,
}

impl<P: Planes> Finder<P> {
    pub fn new(moves: &Moves, surface: &Surface, masks: &mut Masks<P::Bits>, budget: &Budget) -> Result<Self, Signal> {
        let walker = Walker::new(moves, surface, budget)?;
        let mut compile = |whole: &Move| CompiledMove {
            masked: masks.compile(whole),
            outline: whole.as_walk().and_then(|walk| masks.outline(walk.single_step().as_ref().unwrap_or(walk))),
            stamp: Stamp::new(whole, surface, moves.codes),
        };
        Ok(Finder { of: ByPlayer::new(|player| moves.of[player].iter().map(&mut compile).collect()), walker })
    }

    /// Adds the options of a position whose sites have been sorted. One may come twice.
    #[inline]
    pub fn list(
        &self,
        position: &P,
        player: Player,
        Scratch { sites, marks }: &mut Scratch<P::Bits>,
        options: &mut Options<P>,
        budget: &Budget,
    ) -> Result<()> {
        let bytes = P::Bits::WIDTH.map_or_else(|| position.occupied().end() / 4, |_| 0);
        for (CompiledMove { masked, outline, stamp }, laid) in self.of[player].iter().zip(&self.walker.of[player]) {
            for (walk, laid_walk) in masked.stages[0].walks.iter().zip(&laid.stages[0].walks) {
                let starts = match outline {
                    Some(outline) => outline.starts(sites),
                    None => walk.starts(sites, &mut marks[walk.marks()]),
                };
                if let Some(stamp) = stamp {
                    budget.reserve(bytes * starts.end())?;
                    options
                        .extend(starts.indices().map(|site| stamp.apply(position, site)).filter(|new| new != position));
                } else if !starts.is_empty() {
                    let mut keep = |Spelt(option): &Spelt<P>, _: &[u32]| {
                        options.push(option.clone());
                        Ok(budget.reserve(bytes)?)
                    };
                    let start = Spelt(position.clone());
                    let mut play = Play::new(&self.walker, &start, budget, &mut keep);
                    starts.indices().try_for_each(|site| play.begin(laid, laid_walk, site))?;
                }
            }
        }
        Ok(())
    }

    /// For a position whose sites have been sorted.
    #[inline(always)]
    pub fn activity(&self, player: Player, Scratch { sites, marks }: &mut Scratch<P::Bits>) -> Activity<P::Bits> {
        let mut activity = Activity { moves: 0, covered: P::Bits::default() };
        for CompiledMove { masked, outline, .. } in &self.of[player] {
            if let Some(outline) = outline {
                let starts = outline.starts(sites);
                activity = Activity {
                    moves: activity.moves + starts.count(),
                    covered: outline.covered(&starts) | &activity.covered,
                };
                continue;
            }
            for walk in &masked.stages[0].walks {
                let ends = walk.ends(sites, &mut marks[walk.marks()]);
                activity = Activity { moves: activity.moves + ends.count(), covered: ends | &activity.covered };
            }
        }
        activity
    }
}

/// Roughly what a player can do at once. For stamps it is exact.
pub(super) struct Activity<B> {
    pub moves: usize,
    pub covered: B,
}
