//! Splitting a position into its parts, in the quickest way that its rules allow.

use super::compiled::Compiled;
use super::rules::PatternRules;
use crate::engine::Parts;
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::patterns::parts::geometry::Geometry;
use crate::rulesets::patterns::parts::tiles::Tiles;
use crate::value::ByPlayer;
use smallvec::SmallVec;

impl<P: Planes> PatternRules<'_, P> {
    #[inline(always)]
    pub(super) fn split_into(&self, position: &P, parts: &mut Parts<P>) {
        if self.theorems().is_some_and(|theorems| theorems.split(position, parts)) {
            return;
        }
        match &self.compiled.tiles {
            Some(tiles) => self.split_by_tiles(tiles, position, parts),
            None => self.split_by_steps(position, parts),
        }
    }

    #[inline(never)]
    fn split_by_tiles(&self, tiles: &Tiles<P::Bits>, position: &P, parts: &mut Parts<P>) {
        let (Compiled { masks, geometry, .. }, sites) = (&*self.compiled, &mut self.scratch.borrow_mut().sites);
        masks.sort_sites(position, sites);
        tiles.each_part(
            sites,
            #[inline(always)]
            |region| parts.push(geometry.cut_out(position, region)),
        );
    }

    /// First into regions that no step joins, which is quick, and then by what may ever happen in each, where that pays.
    #[inline(never)]
    fn split_by_steps(&self, position: &P, parts: &mut Parts<P>) {
        let (Compiled { masks, geometry, has_lone_moves, .. }, first) = (&*self.compiled, parts.open.len());
        match geometry {
            Geometry::Board(board) => board.push_regions(position, *has_lone_moves, parts),
            Geometry::Graph(graph) => {
                let sites = &mut self.scratch.borrow_mut().sites;
                masks.sort_sites(position, sites);
                graph.push_regions(position, sites, *has_lone_moves, parts);
            }
        }
        // Mostly every region stays as it is.
        let stays = |region: &P| self.has_movers(region) && self.back_off.lets_through();
        if let Some(staying) = parts.open[first..].iter().position(|(region, _)| !stays(region)) {
            self.refine_from(first + staying, parts);
        }
    }

    #[inline(always)]
    fn has_movers(&self, region: &P) -> bool {
        self.movers(region) != ByPlayer::default()
    }

    /// Of the regions from a place on, it drops those with no move, and refines those that are due.
    #[inline(never)]
    fn refine_from(&self, first: usize, parts: &mut Parts<P>) {
        let regions: SmallVec<[_; 4]> = parts.open.drain(first..).collect();
        for (region, _) in regions {
            if !self.has_movers(&region) {
                continue;
            }
            match self.back_off.lets_through() {
                true => parts.push(region),
                false => self.refine(region, parts),
            }
        }
    }

    /// Adds the parts of a region, without its dead cells.
    #[inline(always)]
    fn refine(&self, region: P, parts: &mut Parts<P>) {
        let (Compiled { masks, reach, geometry, .. }, scratch) = (&*self.compiled, &mut *self.scratch.borrow_mut());
        masks.sort_sites(&region, &mut scratch.sites);
        // Whatever ends the work here is met again at the next poll.
        let Ok(live) = reach.parts(masks, scratch, self.budget) else { return parts.push(region) };
        self.back_off.note(live.iter().any(|part| *part != region.occupied()));
        live.iter().for_each(|part| parts.push(geometry.cut_out(&region, part)));
    }
}
