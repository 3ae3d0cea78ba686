//! Pictures of heaps, each a row of counters.

use super::site::Spot;
use super::view::View;
use crate::base::number::Integer;
use crate::form::Site;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::scene::{Anchor, Ink, Point, Scene, Shape};

const MAX_HEAPS: usize = 100;
/// A size with more digits does not push the other heaps to the right.
const MAX_MARGIN: usize = 100;
/// Of a larger heap, only the first few counters are drawn.
const MAX_COUNTERS: usize = 40;
const FIRST_COUNTERS: usize = 3;

struct Heap {
    size: String,
    counters: usize,
    is_whole: bool,
}

pub(super) struct HeapsView {
    heaps: Vec<Heap>,
    left_out: usize,
}

impl HeapsView {
    pub fn new(sizes: &[Integer]) -> HeapsView {
        let heap = |size: &Integer| {
            let whole = size.to_usize().filter(|&size| size <= MAX_COUNTERS);
            Heap { size: size.to_string(), counters: whole.unwrap_or(FIRST_COUNTERS), is_whole: whole.is_some() }
        };
        HeapsView {
            heaps: sizes.iter().take(MAX_HEAPS).map(heap).collect(),
            left_out: sizes.len().saturating_sub(MAX_HEAPS),
        }
    }
}

fn centre(row: usize, counter: usize) -> Point {
    (12.0 + 11.0 * counter as f64, 14.0 * row as f64)
}

impl View for HeapsView {
    fn canvas(&self) -> Canvas {
        let margin = self.heaps.iter().map(|heap| heap.size.len()).max().unwrap_or(0).min(MAX_MARGIN);
        let mut canvas = Canvas::default();
        for Heap { size, counters, is_whole } in &self.heaps {
            canvas.line(&format!("{size:>margin$} │{}{}", " •".repeat(*counters), if *is_whole { "" } else { " …" }));
        }
        canvas
    }

    fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        for (row, Heap { size, counters, is_whole }) in self.heaps.iter().enumerate() {
            let (after_last, y) = centre(row, *counters);
            if !is_whole {
                scene.label((after_last - 4.0, y), Anchor::West, "…");
            }
            scene.label((0.0, y), Anchor::East, &size[..]);
            for centre in (0..*counters).map(|counter| centre(row, counter)) {
                scene.0.push(Shape::Disc { centre, radius: 4.0, fill: Ink::Pale, outline: Ink::Black });
            }
        }
        scene
    }

    fn spots(&self) -> Vec<Spot> {
        let mut spots = Vec::new();
        for (row, Heap { size, counters, is_whole }) in self.heaps.iter().enumerate() {
            let names = (1..=*counters).map(|counter| format!("counter {counter} of {size}"));
            for (index, name) in names.chain(is_whole.then(|| "one more counter".into())).enumerate() {
                let name = format!("heap {}, {name}", row + 1);
                spots.push(Spot::disc(Site::Counter(row, index), name, centre(row, index), 5.5));
            }
        }
        spots
    }

    fn note(&self) -> Option<String> {
        if self.heaps.is_empty() {
            return Some("(no heaps)".into());
        }
        (self.left_out > 0).then(|| format!("and {} more heaps", self.left_out))
    }
}
