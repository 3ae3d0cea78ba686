//! Parts on a graph: which edges matter, and one representative for isomorphic parts.

use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::base::table::{OrderedSet, SharedMap};
use crate::engine::{Oriented, Parts};
use crate::rulesets::patterns::analysis::ending::futures;
use crate::rulesets::patterns::analysis::symmetry::{MAX_IMAGES, Symmetry};
use crate::rulesets::patterns::bitboards::masks::{ClassId, Masks, Step};
use crate::rulesets::patterns::bitboards::planes::{Planes, Renaming, code_at};
use crate::rulesets::patterns::meaning::moves::{Moves, Topology};
use crate::rulesets::patterns::meaning::walk::{ALONG_AN_ARC, ANY_WAY, Code, Stage};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::graph::certificate::{Certificate, Certifier};
use crate::value::Sign;
use smallvec::SmallVec;
use std::sync::Arc;

/// How many vertices have each letter.
type Census = SmallVec<[usize; 4]>;

pub(crate) struct OnGraph<P: Planes> {
    /// In a digraph, an arc makes neighbours of its ends whichever way it points.
    neighbours: Arc<[P::Bits]>,
    /// For a digraph.
    successors: Option<Arc<[P::Bits]>>,
    /// For each letter, those that it could ever stand next to in a move. No other edge matters.
    partners: Vec<ClassId>,
    images: Vec<Oriented<Renaming>>,
    /// For each shape, the first part that was seen to have it.
    shapes: SharedMap<Certificate, P>,
}

impl<P: Planes> OnGraph<P> {
    pub fn new(
        moves: &Moves,
        symmetries: &[Symmetry],
        masks: &mut Masks<P::Bits>,
        budget: &Budget,
    ) -> Result<Self, Signal> {
        let mut rows = |step| match masks.step(step) {
            Step::Edges([forward, _]) => forward,
            _ => unreachable!("the surface is a graph"),
        };
        let neighbours = rows(ANY_WAY);
        let successors = (moves.topology == Topology::Digraph).then(|| rows(ALONG_AN_ARC));
        let mut pairs = OrderedSet::<[Vec<Code>; 2]>::default();
        for Stage { walks, spread } in moves.all().flat_map(|chain| &chain.stages) {
            for walk in walks {
                for (index, cell) in walk.cells.iter().enumerate() {
                    let nexts = walk.successors(index).filter_map(|next| walk.cells.get(next));
                    pairs.extend(nexts.map(|next| [cell.reads().collect(), next.reads().collect()]));
                }
                pairs.extend(spread.iter().map(|cell| [walk.cells[0].reads().collect(), cell.stirs().collect()]));
            }
        }
        let (futures, mut partners) = (futures(moves.all(), moves.codes, budget)?, vec![Vec::new(); moves.codes]);
        for pair in &pairs {
            let may_become =
                |class: &[Code], code: Code| class.iter().any(|later| futures[usize::from(code)].contains(later));
            let [a, b]: [Vec<Code>; 2] =
                pair.each_ref().map(|class| (1..moves.codes as Code).filter(|&code| may_become(class, code)).collect());
            budget.reserve_list::<Code>(moves.codes.pow(2))?;
            a.iter().for_each(|&code| partners[usize::from(code)].extend(&b));
            b.iter().for_each(|&code| partners[usize::from(code)].extend(&a));
        }
        let class = |letters: Vec<Code>| masks.class(std::collections::BTreeSet::from_iter(letters));
        let images = symmetries.iter().take(MAX_IMAGES).map(|it| (Renaming::new(&it.renaming), it.sign)).collect();
        Ok(OnGraph {
            neighbours,
            successors,
            partners: partners.into_iter().map(class).collect(),
            images,
            shapes: SharedMap::default(),
        })
    }

    #[inline(always)]
    fn links(&self, position: &P, sites: &[P::Bits], vertex: usize) -> P::Bits {
        self.neighbours[vertex].and(&sites[self.partners[usize::from(code_at(position, vertex))]])
    }

    /// Adds each region that links connect, but one of a single vertex only if `keeps_lone_vertices`.
    /// The position's sites must have been sorted.
    #[inline(never)]
    pub fn push_regions(&self, position: &P, sites: &[P::Bits], keeps_lone_vertices: bool, parts: &mut Parts<P>) {
        let mut open = position.occupied();
        while !open.is_empty() {
            let (mut region, mut frontier) = (P::Bits::bit(open.first()), P::Bits::bit(open.first()));
            while !frontier.is_empty() && region != open {
                let found = self.links(position, sites, frontier.first()).without(&region);
                frontier.drop_first();
                (region, frontier) = (region | &found, frontier | &found);
            }
            open = open ^ &region;
            if keeps_lone_vertices || region.has_several() {
                parts.push(position.within(&region));
            }
        }
    }

    #[inline]
    pub fn certificate(
        &self,
        part: &P,
        masks: &Masks<P::Bits>,
        sites: &mut [P::Bits],
        certifier: &mut Certifier,
    ) -> Certificate {
        masks.sort_sites(part, sites);
        let (colour, links) = (|vertex| code_at(part, vertex).into(), |vertex| self.links(part, sites, vertex));
        let (vertices, colours) = (part.occupied(), self.partners.len());
        match &self.successors {
            None => certifier.certificate(vertices, colours, colour, links),
            Some(rows) => certifier.certificate_of_digraph(vertices, colours, colour, links, |at| rows[at].clone()),
        }
    }

    /// Only the renamings that leave the least count of each letter, in order, need a certificate.
    pub fn normalise(
        &self,
        part: &P,
        masks: &Masks<P::Bits>,
        sites: &mut [P::Bits],
        certifier: &mut Certifier,
    ) -> Oriented<P> {
        let mut certificate = |part: &P| self.certificate(part, masks, sites, certifier);
        let first_with =
            |shape, part: &P| self.shapes.update(&shape, |first| first.get_or_insert_with(|| part.clone()).clone());
        if self.images.len() == 1 {
            return (first_with(certificate(part), part), Sign::Plus);
        }
        let counts = |image: &P| image.codes(self.partners.len()).map(|code| image.holding(code).count()).collect();
        let renamed = self.images.iter().map(|(renaming, sign)| (renaming.apply(part), *sign));
        let mut images: SmallVec<[(Census, Oriented<P>); 2]> = renamed.map(|image| (counts(&image.0), image)).collect();
        images.sort_unstable();
        images.dedup_by(|a, b| a.1.0 == b.1.0);
        let certified =
            images.iter().take_while(|image| image.0 == images[0].0).map(|(_, image)| (certificate(&image.0), image));
        let (shape, (part, sign)) = certified.min().expect("the identity is a symmetry");
        (first_with(shape, part), *sign)
    }

    /// A shape that is forgotten gets a new representative, which costs only time.
    pub fn save_memory(&self, is_short: bool) {
        self.shapes.allow_growth(!is_short);
    }
}
