//! A grid of values, each on a shade that shows its size.

use crate::base::error::Result;
use crate::engine::Engine;
use crate::render::Words;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::scene::{Anchor, Ink, Scene, Shape};
use crate::render::figures::picture::{Draw, Picture};

const HEIGHT: f64 = 18.0;
const SHADES: [char; 5] = [' ', '░', '▒', '▓', '█'];

struct Cell {
    words: Words,
    ink: Ink,
    /// From 0 to 1.
    strength: f64,
}

struct HeatMap {
    rows: Vec<Vec<Cell>>,
    /// The labels of the columns and of the rows. Either may be empty.
    across: Vec<Words>,
    down: Vec<Words>,
}

/// A cell with no level is left white. Where some are negative, Left's are blue and Right's red.
pub(crate) fn heat_map(cells: Vec<Vec<(Words, Option<f64>)>>, across: Vec<Words>, down: Vec<Words>) -> Picture {
    let levels = || cells.iter().flatten().filter_map(|cell| cell.1);
    let (low, high) = (levels().fold(f64::MAX, f64::min), levels().fold(f64::MIN, f64::max));
    let shade = |level: f64| match level {
        _ if low < 0.0 && high > 0.0 => (if level < 0.0 { Ink::Red } else { Ink::Blue }, level.abs() / high.max(-low)),
        _ if high > low => (Ink::Orange, (level - low) / (high - low)),
        _ => (Ink::Orange, 0.0),
    };
    let cell = |(words, level): (Words, Option<f64>)| {
        let (ink, strength) = level.map_or((Ink::White, 0.0), shade);
        Cell { words, ink, strength }
    };
    let rows = cells.into_iter().map(|row| row.into_iter().map(cell).collect()).collect();
    Picture::new(HeatMap { rows, across, down })
}

impl HeatMap {
    /// All that has to fit in a column.
    fn in_columns(&self) -> impl Iterator<Item = &Words> {
        self.rows.iter().flatten().map(|cell| &cell.words).chain(&self.across)
    }
}

impl Draw for HeatMap {
    fn canvas(&self, _: &Engine) -> Result<Canvas> {
        let width = self.in_columns().map(Words::width).max().unwrap_or(0);
        let margin = self.down.iter().map(|words| words.width() + 1).max().unwrap_or(0);
        let start = |column: usize| margin + (width + 2) * column + 1;
        let (mut canvas, top) = (Canvas::default(), usize::from(!self.across.is_empty()));
        for (column, words) in self.across.iter().enumerate() {
            canvas.put(0, start(column), &format!("{:>width$}", words.plain), Ink::Grey);
        }
        for (row, words) in self.down.iter().enumerate() {
            canvas.put(top + row, margin - 1 - words.width(), &words.plain, Ink::Grey);
        }
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, Cell { words, ink, strength }) in cells.iter().enumerate() {
                let block = SHADES[(4.0 * strength).ceil().clamp(0.0, 4.0) as usize];
                canvas.put(top + row, start(column), &format!("{:>width$}", words.plain), Ink::Black);
                canvas.put(top + row, start(column) + width, &block.to_string(), *ink);
            }
        }
        Ok(canvas)
    }

    fn scene(&self, _: &Engine) -> Result<Scene> {
        let width = self.in_columns().map(Words::label_width).fold(12.0, f64::max) + 6.0;
        let mut scene = Scene::default();
        for (column, words) in self.across.iter().enumerate() {
            scene.label(((column as f64 + 0.5) * width, -HEIGHT / 2.0), Anchor::Centre, words);
        }
        for (row, words) in self.down.iter().enumerate() {
            scene.label((-5.0, (row as f64 + 0.5) * HEIGHT), Anchor::East, words);
        }
        for (row, cells) in self.rows.iter().enumerate() {
            for (column, Cell { words, ink, strength }) in cells.iter().enumerate() {
                let corner = (column as f64 * width, row as f64 * HEIGHT);
                let fill = ink.thinned(strength * if *ink == Ink::Orange { 0.85 } else { 0.55 });
                scene.0.push(Shape::Tile { corner, size: (width, HEIGHT), fill, outline: Some(Ink::Pale) });
                scene.label((corner.0 + width / 2.0, corner.1 + HEIGHT / 2.0), Anchor::Centre, words);
            }
        }
        Ok(scene)
    }
}
