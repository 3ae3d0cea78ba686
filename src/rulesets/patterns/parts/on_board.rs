//! Parts on a board: which cells are linked, and the least image under the symmetries.

use super::seams::Seams;
use crate::base::sort::Arrange;
use crate::base::table::{OrderedMap, OrderedSet};
use crate::engine::{Oriented, Parts};
use crate::rulesets::patterns::analysis::symmetry::{MAX_IMAGES, Symmetry};
use crate::rulesets::patterns::bitboards::masks::{Masks, Step};
use crate::rulesets::patterns::bitboards::planes::{Planes, Renaming};
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::Code;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::{Direction, Isometry};
use crate::rulesets::support::frame::Frame;
use crate::value::Sign;
use std::hint::select_unpredictable;

/// Which cells a step of some move leads between.
enum Links<B> {
    /// Those that share a side, or that meet at a corner across one of these cells: all of the frame, or none.
    Near {
        corners: B,
    },
    Steps(Vec<Step<B>>),
}

/// The symmetries that have one renaming.
struct Images {
    renaming: Renaming,
    /// The sign of each flip that is one: of none, of the columns, of the rows, and of both.
    signs: [Option<Sign>; 4],
}

impl Images {
    fn grouped<'s>(symmetries: impl Iterator<Item = &'s Symmetry>) -> Vec<Images> {
        let mut signs = OrderedMap::<&[Code], [Option<Sign>; 4]>::default();
        for Symmetry { isometry, renaming, sign } in symmetries {
            let flip = 2 * usize::from(isometry.flips_rows) + usize::from(isometry.flips_columns);
            signs.entry(renaming).or_default()[flip].get_or_insert(*sign);
        }
        signs.into_iter().map(|(renaming, signs)| Images { renaming: Renaming::new(renaming), signs }).collect()
    }
}

pub(crate) struct OnBoard<B> {
    pub frame: Frame<B>,
    links: Links<B>,
    /// The symmetries that keep rows as rows, and those that transpose.
    images: [Vec<Images>; 2],
    seams: Option<Seams<B>>,
    /// Whether it has no seams, and no symmetry does more to the letters than exchange two planes.
    is_plain: bool,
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
        steps.arrange();
        let links = match steps[..] {
            [(0, 1), (1, 0)] if surface.is_flat() => Links::Near { corners: B::default() },
            [(0, 1), (1, -1), (1, 0), (1, 1)] if surface.is_flat() => Links::Near { corners: B::below(frame.sites()) },
            _ => Links::Steps(steps.iter().map(|&step| masks.step(step)).collect()),
        };
        // A strip is its own mirror image, and a torus stays the same when transposed only if it is square.
        let fits = |isometry: Isometry| !isometry.transposes || columns > 1 && (surface.is_flat() || rows == columns);
        let mut useful = Vec::new();
        for symmetry in symmetries.iter().filter(|symmetry| fits(symmetry.isometry)) {
            let isometry =
                Isometry { flips_columns: symmetry.isometry.flips_columns && columns > 1, ..symmetry.isometry };
            let symmetry = Symmetry { isometry, ..symmetry.clone() };
            if useful.len() < MAX_IMAGES && !useful.contains(&symmetry) {
                useful.push(symmetry);
            }
        }
        let images = [false, true]
            .map(|transposes| Images::grouped(useful.iter().filter(|it| it.isometry.transposes == transposes)));
        let seams = (!surface.is_flat()).then(|| Seams::new((rows, columns), wraps, masks));
        let is_plain = surface.is_flat() && !images.iter().flatten().any(|it| matches!(it.renaming, Renaming::Any(_)));
        OnBoard { frame, links, images, is_plain, seams }
    }

    /// Adds each region that steps connect, but one of a single cell only if `keeps_lone_cells`.
    #[inline(always)]
    pub fn push_regions<P: Planes<Bits = B>>(&self, position: &P, keeps_lone_cells: bool, parts: &mut Parts<P>) {
        let open = position.occupied();
        let corners = match &self.links {
            Links::Near { corners } => corners,
            Links::Steps(steps) => return self.push_stepped_regions(position, steps, keeps_lone_cells, parts),
        };
        self.frame.specialised(
            #[inline(always)]
            |frame| {
                let (aside, passable) = (frame.along(false, &open), open.or(corners));
                let linked = frame.along(true, &(aside.and(corners) | &open)) | &aside;
                let spread = |cells: &B| {
                    let wide = (frame.along(false, cells) | cells) & &passable;
                    let grown = frame.along(true, &wide) | &wide;
                    if B::WIDTH.is_none() { frame.filled_down(grown & &open, &open) } else { grown }
                };
                for region in if keeps_lone_cells { open.clone() } else { linked & &open }.components(spread) {
                    parts.push(position.cropped(frame, &region));
                }
            },
        );
    }

    #[inline(never)]
    fn push_stepped_regions<P: Planes<Bits = B>>(
        &self,
        position: &P,
        steps: &[Step<B>],
        keeps_lone_cells: bool,
        parts: &mut Parts<P>,
    ) {
        let open = position.occupied();
        let spread = |cells: &B| {
            steps.iter().fold(cells.clone(), |all, step| (step.forward(&all) | &step.back(&all)) & &open | &all)
        };
        for region in open.clone().components(spread).filter(|region| keeps_lone_cells || region.has_several()) {
            parts.push(self.cut_out(position, &region));
        }
    }

    /// A part is cropped, unless the board has seams.
    #[inline(always)]
    pub fn cut_out<P: Planes<Bits = B>>(&self, position: &P, region: &B) -> P {
        if self.seams.is_none() { position.cropped(&self.frame, region) } else { position.within(region) }
    }

    #[inline(always)]
    pub fn normalise<P: Planes<Bits = B>>(&self, part: &P) -> Oriented<P> {
        if !self.is_plain {
            return self.least_of_any(part);
        }
        let mut least = Least::new(part);
        self.each_way_up(
            part,
            #[inline(always)]
            |flips, Images { renaming, signs }| match renaming {
                Renaming::None => each_image(flips, signs, |image, sign| least.offer(image.clone(), sign)),
                _ => each_image(flips, signs, |image, sign| least.offer(Renaming::OfThePlanes.apply(image), sign)),
            },
        );
        (least.image, least.sign)
    }

    /// It is apart from the plain case, so that that can keep its images in registers.
    #[inline(never)]
    fn least_of_any<P: Planes<Bits = B>>(&self, part: &P) -> Oriented<P> {
        let mut least = Least::new(part);
        self.each_way_up(part, |flips, Images { renaming, signs }| {
            each_image(flips, signs, |image, sign| match &self.seams {
                Some(seams) => least.offer(seams.least_translation(&self.frame, renaming.apply(image)), sign),
                None => least.offer(renaming.apply(image), sign),
            });
        });
        (least.image, least.sign)
    }

    /// Visits the flips of a part and of its transpose, with each renaming. Only the taller of those needs to be looked at.
    #[inline(always)]
    fn each_way_up<P: Planes<Bits = B>>(&self, part: &P, mut visit: impl FnMut(&[P; 4], &Images)) {
        let (frame, [upright, transposing]) = (&self.frame, &self.images);
        let (height, width) = self.seams.as_ref().map_or_else(|| frame.extent(&part.occupied()), |seams| seams.extent);
        if height >= width || transposing.is_empty() {
            let flips = self.flips(part.clone(), height, width);
            for images in upright {
                visit(&flips, images);
            }
        }
        if height <= width && !transposing.is_empty() {
            let flips = self.flips(part.each(|plane| frame.transposed(plane)), width, height);
            for images in transposing {
                visit(&flips, images);
            }
        }
    }

    /// In the order of [`Images::signs`].
    #[inline(always)]
    fn flips<P: Planes<Bits = B>>(&self, part: P, height: usize, width: usize) -> [P; 4] {
        if self.frame.stride == 1 {
            let turned = part.each(|plane| plane.reversed(height));
            return [part.clone(), part, turned.clone(), turned];
        }
        let mirrored = part.each(|plane| self.frame.mirrored(plane, width));
        let upside_down = |part: &P, mirrored: &P| {
            let (part, mirrored) = (part.as_ref(), mirrored.as_ref());
            P::from_fn(part.len(), |plane| self.frame.upside_down(&part[plane], &mirrored[plane], height, width))
        };
        let (flipped, turned) = (upside_down(&part, &mirrored), upside_down(&mirrored, &part));
        [part, mirrored, flipped, turned]
    }
}

/// Visits each flip that has a sign.
#[inline(always)]
fn each_image<P>(flips: &[P; 4], signs: &[Option<Sign>; 4], mut visit: impl FnMut(&P, Sign)) {
    for flip in 0..4 {
        if let Some(sign) = signs[flip] {
            visit(&flips[flip], sign);
        }
    }
}

/// The least image of a part so far.
struct Least<P> {
    image: P,
    sign: Sign,
    is_unset: bool,
}

impl<P: Planes> Least<P> {
    #[inline(always)]
    fn new(part: &P) -> Self {
        Least { image: part.clone(), sign: Sign::Plus, is_unset: true }
    }

    #[inline(always)]
    fn offer(&mut self, image: P, sign: Sign) {
        let is_less = std::mem::take(&mut self.is_unset) | image.comes_before(&self.image);
        self.image.replace_if(is_less, image);
        self.sign = select_unpredictable(is_less, sign, self.sign);
    }
}
