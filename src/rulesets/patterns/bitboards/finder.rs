//! Finding a player's moves on bitboards.

use super::masks::{MaskedCell, Masks, Outline};
use super::planes::Planes;
use super::stamps::{Stamp, Stamps};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::play::{Play, Walker};
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::{Cell, Chain, Stage};
use crate::rulesets::support::bits::Bits;
use crate::value::{ByPlayer, Player};
use smallvec::SmallVec;

/// A longer chain is played cell by cell, which is safe at any depth.
const MAX_STAMPED_STAGES: usize = 4;

pub(crate) type Options<P> = SmallVec<[P; 48]>;

/// Room to work in.
pub(crate) struct Scratch<B> {
    /// The sites of each class.
    pub sites: Vec<B>,
    /// The same after each stage of a chain but the last.
    later_sites: Vec<B>,
    /// The marks of each compiled cell.
    pub marks: Vec<B>,
}

impl<B: Bits> Scratch<B> {
    pub fn new(masks: &Masks<B>) -> Self {
        let blank = |length| vec![B::default(); length];
        let classes = masks.class_count();
        Scratch {
            sites: blank(classes),
            later_sites: blank(classes * (MAX_STAMPED_STAGES - 1)),
            marks: blank(masks.marks),
        }
    }
}

pub(crate) struct CompiledChain<P: Planes> {
    pub masked: Chain<MaskedCell<P::Bits>>,
    /// For a move that is one walk: something that starts just where it does.
    pub outline: Option<Outline<P::Bits>>,
    /// For each walk of each stage, if they can all be stamped.
    stamps: Option<Vec<Vec<Stamps<P>>>>,
    /// Its outline and its only stamp, if that always changes a board of fixed width.
    plain: Option<(Outline<P::Bits>, Stamp<P>)>,
}

impl<P: Planes> CompiledChain<P> {
    fn new(chain: &Chain, surface: &Surface, codes: usize, masks: &mut Masks<P::Bits>) -> Self {
        let of_stage = |(stage, masked): (&Stage, &Stage<MaskedCell<P::Bits>>)| {
            let walks = stage.walks.iter().zip(&masked.walks);
            let stamps = walks.map(|(walk, masked)| Stamps::new(walk, masked, surface, codes));
            stage.spread.is_empty().then(|| stamps.collect())?
        };
        let always_changes = |cell: &Cell| cell.outcomes().all(|(old, new)| old != new);
        let is_plain = P::COUNT.is_some() && chain.cells().any(always_changes);
        let masked = masks.compile(chain);
        let stamps: Option<_> = chain.stages.iter().zip(&masked.stages).map(of_stage).collect();
        let mut compiled = CompiledChain {
            plain: None,
            masked,
            outline: chain.as_walk().and_then(|walk| masks.outline(walk.single_step().as_ref().unwrap_or(walk))),
            stamps: stamps.filter(|_| chain.stages.len() <= MAX_STAMPED_STAGES),
        };
        compiled.plain = compiled.outline.clone().zip(compiled.only_stamp().filter(|_| is_plain).cloned());
        compiled
    }

    /// Its stamp, if it always does the same to the same shape.
    #[inline]
    pub fn only_stamp(&self) -> Option<&Stamp<P>> {
        self.masked.as_walk().filter(|walk| walk.repeat.is_none())?;
        self.stamps.as_ref()?[0][0].by_copies.first()
    }
}

/// The later stages of the moves from one position, as they are stamped.
struct Stamping<'a, P: Planes> {
    start: &'a P,
    masks: &'a Masks<P::Bits>,
    budget: &'a Budget,
    options: &'a mut Options<P>,
}

impl<P: Planes> Stamping<'_, P> {
    /// Goes on from a site where one stage has ended, with the stages that are left.
    #[inline(always)]
    fn go_on(
        &mut self,
        stages: &[Stage<MaskedCell<P::Bits>>],
        stamps: &[Vec<Stamps<P>>],
        position: P,
        site: usize,
        room: &mut [P::Bits],
    ) -> Result<()> {
        if !stages.is_empty() {
            return self.next_stage(stages, stamps, &position, site, room);
        }
        if position != *self.start {
            self.options.push(position);
        }
        Ok(())
    }

    fn next_stage(
        &mut self,
        stages: &[Stage<MaskedCell<P::Bits>>],
        stamps: &[Vec<Stamps<P>>],
        position: &P,
        site: usize,
        room: &mut [P::Bits],
    ) -> Result<()> {
        self.budget.poll()?;
        let (sites, room) = room.split_at_mut(self.masks.class_count());
        self.masks.sort_sites(position, sites);
        let (later, later_stamps) = (&stages[1..], &stamps[1..]);
        for (walk, its_stamps) in stages[0].walks.iter().zip(&stamps[0]) {
            its_stamps.place(walk, position, sites, P::Bits::bit(site), |next, end| {
                self.go_on(later, later_stamps, next, end, room)
            })?;
        }
        Ok(())
    }
}

pub(crate) struct Finder<P: Planes> {
    pub of: ByPlayer<Vec<CompiledChain<P>>>,
    /// The same moves, for those that cannot be stamped.
    walker: Walker,
}

impl<P: Planes> Finder<P> {
    pub fn new(moves: &Moves, surface: &Surface, masks: &mut Masks<P::Bits>, budget: &Budget) -> Result<Self, Signal> {
        let walker = Walker::new(moves, surface, budget)?;
        let mut compile = |chain: &Chain| CompiledChain::new(chain, surface, moves.codes, masks);
        Ok(Finder { of: ByPlayer::new(|player| moves.of[player].iter().map(&mut compile).collect()), walker })
    }

    /// Gives `take` the options of a position whose sites have been sorted. One may come twice.
    /// `allowed` may say where a stamp that writes certain letters can start.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    pub fn list(
        &self,
        position: &P,
        player: Player,
        allowed: impl Fn(&P) -> Option<P::Bits>,
        masks: &Masks<P::Bits>,
        scratch: &mut Scratch<P::Bits>,
        budget: &Budget,
        mut take: impl FnMut(P),
    ) -> Result<()> {
        for (index, compiled) in self.of[player].iter().enumerate() {
            // The commonest kind of move has one shape, and changes the board wherever it fits.
            if let Some((outline, stamp)) = &compiled.plain {
                let mut starts = outline.starts(&scratch.sites);
                if let Some(allowed) = allowed(&stamp.written) {
                    starts = starts & &allowed;
                }
                for start in starts.indices() {
                    take(stamp.apply_from(position, start));
                }
            } else {
                let mut options = Options::new();
                let stamping = Stamping { start: position, masks, budget, options: &mut options };
                self.list_chain((player, index), &allowed, stamping, scratch)?;
                options.drain(..).for_each(&mut take);
            }
        }
        Ok(())
    }

    /// Adds the options that one of a player's moves gives, by its index.
    #[inline(never)]
    fn list_chain(
        &self,
        (player, index): (Player, usize),
        allowed: &dyn Fn(&P) -> Option<P::Bits>,
        mut stamping: Stamping<P>,
        Scratch { sites, later_sites, marks }: &mut Scratch<P::Bits>,
    ) -> Result<()> {
        let (compiled, laid) = (&self.of[player][index], &self.walker.of[player][index]);
        let Stamping { start: position, budget, .. } = stamping;
        let bytes = P::Bits::WIDTH.map_or_else(|| position.occupied().end() / 4, |_| 0);
        let (first, later) = compiled.masked.stages.split_first().expect("a move has a stage");
        for (index, walk) in first.walks.iter().enumerate() {
            let mut starts = match (&compiled.outline, &compiled.stamps) {
                (Some(outline), _) => outline.starts(sites),
                (None, Some(_)) => sites[walk.cells[0].reads].clone(),
                (None, None) => walk.starts(sites, &mut marks[walk.marks()]),
            };
            if starts.is_empty() {
                continue;
            }
            if let Some(stamps) = &compiled.stamps {
                let its_stamps = &stamps[0][index];
                if let Some(allowed) = its_stamps.by_copies.first().and_then(|stamp| allowed(&stamp.written)) {
                    starts = starts & &allowed;
                }
                if P::Bits::WIDTH.is_none() {
                    budget.reserve(bytes * starts.end())?;
                }
                its_stamps.place(walk, position, sites, starts, |next, end| {
                    stamping.go_on(later, &stamps[1..], next, end, later_sites)
                })?;
            } else {
                let mut keep = |option: &P, _: &[u32]| {
                    stamping.options.push(option.clone());
                    Ok(budget.reserve(bytes)?)
                };
                let mut play = Play::new(&self.walker, position, budget, &mut keep);
                starts.indices().try_for_each(|site| play.begin(laid, &laid.stages[0].walks[index], site))?;
            }
        }
        Ok(())
    }

    /// For a position whose sites have been sorted.
    #[inline(always)]
    pub fn activity(&self, player: Player, Scratch { sites, marks, .. }: &mut Scratch<P::Bits>) -> Activity<P::Bits> {
        let mut activity = Activity { moves: 0, covered: P::Bits::default() };
        for CompiledChain { masked, outline, .. } in &self.of[player] {
            if let Some(outline) = outline {
                let starts = outline.starts(sites);
                activity.moves += starts.count();
                activity.covered = outline.covered(&starts) | &activity.covered;
                continue;
            }
            for walk in &masked.stages[0].walks {
                let ends = walk.ends(sites, &mut marks[walk.marks()]);
                activity.moves += ends.count();
                activity.covered = ends | &activity.covered;
            }
        }
        activity
    }
}

/// Roughly what a player can do at once. For stamps it is exact.
#[derive(Clone)]
pub(crate) struct Activity<B> {
    pub moves: usize,
    pub covered: B,
}
