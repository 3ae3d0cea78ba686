//! What differs between boards and graphs: which sites are linked, and the standard form of a part.

use super::ending::futures;
use super::masks::{ClassId, Masks, Step};
use super::moves::Moves;
use super::planes::{Planes, code_at};
use super::surface::Surface;
use super::symmetry::Symmetry;
use super::walk::{ANY_WAY, Code, Stage};
use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::base::table::{OrderedSet, SharedMap};
use crate::engine::Oriented;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::{Direction, Turn};
use crate::rulesets::support::frame::Frame;
use crate::rulesets::support::graph::certificate::{Certificate, certificate};
use crate::value::Player;
use smallvec::SmallVec;
use std::sync::Arc;

/// Beyond so many, comparing the images of each part costs more than it saves.
const MAX_IMAGES: usize = 48;

/// A symmetry, ready for use.
struct Image {
    flips: usize,
    renaming: Option<Vec<Code>>,
    left: Player,
}

impl Image {
    fn new(Symmetry { turn, renaming, left }: &Symmetry) -> Image {
        let flips = 2 * usize::from(turn.flips_rows) + usize::from(turn.flips_columns);
        Image { flips, renaming: (!renaming.is_sorted()).then(|| renaming.clone()), left: *left }
    }

    #[inline(always)]
    fn renamed<P: Planes>(&self, part: &P) -> P {
        self.renaming.as_ref().map_or_else(|| part.clone(), |renaming| part.renamed(renaming))
    }
}

/// Which cells a step of some move leads between.
enum Links<B> {
    Sides,
    SidesAndCorners,
    Steps(Vec<Step<B>>),
}

pub(super) struct OnBoard<B> {
    pub frame: Frame<B>,
    links: Links<B>,
    /// Those that keep rows as rows, and those that transpose.
    images: [Vec<Image>; 2],
    /// For a board with seams: its rows and columns, and each step round it with the number that go all the way.
    ring: Option<((usize, usize), [(Step<B>, usize); 2])>,
}

impl<B: Bits> OnBoard<B> {
    pub fn new(
        frame: Frame<B>,
        surface: &Surface,
        moves: &Moves,
        symmetries: &[Symmetry],
        masks: &mut Masks<B>,
    ) -> Self {
        let &Surface::Grid { rows, columns, wraps, .. } = surface else { unreachable!("a frame holds a grid") };
        let one_way = |step: Direction| step.max((-step.0, -step.1));
        let mut steps: Vec<_> =
            OrderedSet::from_iter(moves.cells().map(|cell| one_way(cell.step))).into_iter().collect();
        steps.retain(|&step| !masks.step(step).leads_nowhere());
        steps.sort_unstable();
        let links = match steps[..] {
            [(0, 1), (1, 0)] if surface.is_flat() => Links::Sides,
            [(0, 1), (1, -1), (1, 0), (1, 1)] if surface.is_flat() => Links::SidesAndCorners,
            _ => Links::Steps(steps.iter().map(|&step| masks.step(step)).collect()),
        };
        // A strip is its own mirror image, and a torus stays the same when transposed only if it is square.
        let fits = |turn: Turn| !turn.transposes || columns > 1 && (surface.is_flat() || rows == columns);
        let mut useful = Vec::new();
        for symmetry in symmetries.iter().filter(|symmetry| fits(symmetry.turn)) {
            let turn = Turn { flips_columns: symmetry.turn.flips_columns && columns > 1, ..symmetry.turn };
            let symmetry = Symmetry { turn, ..symmetry.clone() };
            if useful.len() < MAX_IMAGES && !useful.contains(&symmetry) {
                useful.push(symmetry);
            }
        }
        let images = [false, true]
            .map(|transposes| useful.iter().filter(|it| it.turn.transposes == transposes).map(Image::new).collect());
        let mut round = |step, wraps: bool, length| (masks.step(step), if wraps { length } else { 1 });
        let ring = ((rows, columns), [round((1, 0), wraps[0], rows), round((0, 1), wraps[1], columns)]);
        OnBoard { frame, links, images, ring: (!surface.is_flat()).then_some(ring) }
    }

    /// The sites among `open` that steps connect with the first of them.
    #[inline(always)]
    fn first_region(&self, open: &B) -> B {
        let seed = B::bit(open.first());
        match &self.links {
            Links::Sides => self.frame.specialised(
                #[inline(always)]
                |frame| seed.flood(|region| (frame.beside(region) | region) & open),
            ),
            Links::SidesAndCorners => seed.flood(|region| self.frame.around(region) & open),
            Links::Steps(steps) => seed.flood(|region| {
                steps.iter().fold(region.clone(), |all, step| (step.forward(&all) | &step.back(&all)) & open | &all)
            }),
        }
    }

    /// A part is cropped, unless the board has seams.
    #[inline(always)]
    fn cut_out<P: Planes<Bits = B>>(&self, position: &P, region: &B) -> P {
        let corner = if self.ring.is_none() { self.frame.corner(region) } else { 0 };
        position.each(|plane| plane.and(region).down(corner))
    }

    #[inline(always)]
    fn normalise<P: Planes<Bits = B>>(&self, part: &P) -> Oriented<P> {
        let (height, width) = self.ring.as_ref().map_or_else(|| self.frame.extent(&part.occupied()), |ring| ring.0);
        let [upright, transposing] = &self.images;
        let transposed =
            || self.least_image(&part.each(|plane| self.frame.transposed(plane)), width, height, transposing);
        if transposing.is_empty() || height > width {
            self.least_image(part, height, width, upright)
        } else if height < width {
            transposed()
        } else {
            self.least_image(part, height, width, upright).min(transposed())
        }
    }

    #[inline]
    fn least_image<P: Planes<Bits = B>>(&self, part: &P, height: usize, width: usize, images: &[Image]) -> Oriented<P> {
        let mirrored = part.each(|plane| self.frame.mirrored(plane, width));
        let upside_down = |part: &P, mirrored: &P| {
            let (part, mirrored) = (part.as_ref(), mirrored.as_ref());
            P::from_fn(part.len(), |plane| self.frame.upside_down(&part[plane], &mirrored[plane], height, width))
        };
        let flips = [part.clone(), mirrored.clone(), upside_down(part, &mirrored), upside_down(&mirrored, part)];
        let mut least: Option<Oriented<P>> = None;
        for image in images {
            let other = (self.least_translation(image.renamed(&flips[image.flips % 4])), image.left);
            least = Some(match least {
                Some(least) => std::hint::select_unpredictable(comes_first(&other.0, &least.0), other, least),
                None => other,
            });
        }
        least.expect("there is an image")
    }

    #[inline(always)]
    fn least_translation<P: Planes<Bits = B>>(&self, part: P) -> P {
        self.ring.as_ref().map_or(part.clone(), |(_, rounds)| least_translation(part, rounds))
    }
}

/// Of the translations round a torus or a cylinder.
#[inline(never)]
fn least_translation<P: Planes>(mut part: P, [(down, rows), (across, columns)]: &[(Step<P::Bits>, usize); 2]) -> P {
    let mut least = part.clone();
    for _ in 0..*rows {
        let mut moved = part.clone();
        for _ in 0..*columns {
            least = if comes_first(&moved, &least) { moved.clone() } else { least };
            moved = moved.each(|plane| across.forward(plane));
        }
        part = part.each(|plane| down.forward(plane));
    }
    least
}

/// Which of two images comes first is a coin toss, so this takes no branch.
#[inline(always)]
fn comes_first<P: Planes>(a: &P, b: &P) -> bool {
    a.as_ref().iter().zip(b.as_ref()).rfold(false, |later, (a, b)| (a < b) | (a == b) & later)
}

pub(super) struct OnGraph<P: Planes> {
    neighbours: Arc<[P::Bits]>,
    /// For each letter, those that it could ever stand next to in a move. No other edge matters.
    partners: Vec<ClassId>,
    images: Vec<Image>,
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
        let Step::Edges(neighbours) = masks.step(ANY_WAY) else { unreachable!("the surface is a graph") };
        let mut pairs = OrderedSet::<[Vec<Code>; 2]>::default();
        for Stage { walks, spread } in moves.all().flat_map(|whole| &whole.stages) {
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
        let images = symmetries.iter().take(MAX_IMAGES).map(Image::new).collect();
        Ok(OnGraph {
            neighbours,
            partners: partners.into_iter().map(class).collect(),
            images,
            shapes: SharedMap::default(),
        })
    }

    #[inline(always)]
    fn links(&self, position: &P, sites: &[P::Bits], vertex: usize) -> P::Bits {
        self.neighbours[vertex].and(&sites[self.partners[usize::from(code_at(position, vertex))]])
    }

    #[inline(always)]
    fn first_region(&self, position: &P, sites: &[P::Bits], open: &P::Bits) -> P::Bits {
        let (mut region, mut frontier) = (P::Bits::bit(open.first()), P::Bits::bit(open.first()));
        while !frontier.is_empty() && region != *open {
            let found = self.links(position, sites, frontier.first()).without(&region);
            frontier.drop_first();
            (region, frontier) = (region | &found, frontier | &found);
        }
        region
    }

    /// Only the renamings that leave the least count of each letter, in order, need a certificate.
    fn normalise(&self, part: &P, masks: &Masks<P::Bits>, sites: &mut [P::Bits]) -> Oriented<P> {
        let counts = |image: &P| image.codes(self.partners.len()).map(|code| image.holding(code).count()).collect();
        let renamed = self.images.iter().map(|image| (image.renamed(part), image.left));
        let mut images: SmallVec<[(SmallVec<[usize; 4]>, Oriented<P>); 2]> =
            renamed.map(|image| (counts(&image.0), image)).collect();
        images.sort();
        images.dedup_by(|a, b| a.1.0 == b.1.0);
        let certified = images.iter().take_while(|image| image.0 == images[0].0).map(|(_, image @ (part, _))| {
            masks.sort_sites(part, sites);
            let (colour, links) = (|vertex| code_at(part, vertex), |vertex| self.links(part, sites, vertex));
            (certificate(part.occupied(), colour, links), image)
        });
        let (shape, (part, left)) = certified.min().expect("the identity is a symmetry");
        (self.shapes.update(&shape, |first| first.get_or_insert_with(|| part.clone()).clone()), *left)
    }
}

pub(super) enum Ground<P: Planes> {
    Board(OnBoard<P::Bits>),
    Graph(OnGraph<P>),
}

impl<P: Planes> Ground<P> {
    /// The sites among `open` that are linked with the first of them. No move can ever cover sites of two such regions.
    /// On a graph, the position's sites must have been sorted.
    #[inline(always)]
    pub fn first_region(&self, position: &P, sites: &[P::Bits], open: &P::Bits) -> P::Bits {
        match self {
            Ground::Board(board) => board.first_region(open),
            Ground::Graph(graph) => graph.first_region(position, sites, open),
        }
    }

    #[inline(always)]
    pub fn cut_out(&self, position: &P, region: &P::Bits) -> P {
        match self {
            Ground::Board(board) => board.cut_out(position, region),
            Ground::Graph(_) => position.within(region),
        }
    }

    #[inline(always)]
    pub fn normalise(&self, part: &P, masks: &Masks<P::Bits>, sites: &mut [P::Bits]) -> Oriented<P> {
        match self {
            Ground::Board(board) => board.normalise(part),
            Ground::Graph(graph) => graph.normalise(part, masks, sites),
        }
    }
}
