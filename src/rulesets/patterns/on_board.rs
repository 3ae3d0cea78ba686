//! Parts on a board: which cells are linked, and the least image under the symmetries.

use super::masks::{Masks, Step};
use super::moves::Moves;
use super::planes::Planes;
use super::surface::Surface;
use super::symmetry::{Image, MAX_IMAGES, Symmetry};
use crate::base::table::OrderedSet;
use crate::engine::Oriented;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::{Direction, Turn};
use crate::rulesets::support::frame::Frame;

/// Which cells a step of some move leads between.
enum Links<B> {
    Sides,
    SidesAndCorners,
    Steps(Vec<Step<B>>),
}

/// A board whose edges are joined.
struct Seams<B> {
    extent: (usize, usize),
    /// The steps south and east, each with how many of them give different translations.
    rounds: [(Step<B>, usize); 2],
}

pub(super) struct OnBoard<B> {
    pub frame: Frame<B>,
    links: Links<B>,
    /// Those that keep rows as rows, and those that transpose.
    images: [Vec<Image>; 2],
    seams: Option<Seams<B>>,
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
        let seams = Seams {
            extent: (rows, columns),
            rounds: [round((1, 0), wraps[0], rows), round((0, 1), wraps[1], columns)],
        };
        OnBoard { frame, links, images, seams: (!surface.is_flat()).then_some(seams) }
    }

    /// The sites among `open` that steps connect with the first of them.
    #[inline(always)]
    pub fn first_region(&self, open: &B) -> B {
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
    pub fn cut_out<P: Planes<Bits = B>>(&self, position: &P, region: &B) -> P {
        if self.seams.is_none() { position.cropped(&self.frame, region) } else { position.within(region) }
    }

    #[inline(always)]
    pub fn normalise<P: Planes<Bits = B>>(&self, part: &P) -> Oriented<P> {
        let (height, width) =
            self.seams.as_ref().map_or_else(|| self.frame.extent(&part.occupied()), |seams| seams.extent);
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
            let other = (self.least_translation(image.renamed(&flips[image.flips % 4])), image.sign);
            least = Some(match least {
                Some(least) => std::hint::select_unpredictable(comes_first(&other.0, &least.0), other, least),
                None => other,
            });
        }
        least.expect("there is an image")
    }

    #[inline(always)]
    fn least_translation<P: Planes<Bits = B>>(&self, part: P) -> P {
        self.seams.as_ref().map_or(part.clone(), |seams| least_translation(part, &seams.rounds))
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
