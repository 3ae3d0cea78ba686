//! Pictures of boards.

use super::site::Spot;
use super::view::{View, ink_of, stone};
use crate::base::table::Map;
use crate::form::Look;
use crate::form::Site;
use crate::render::backend::canvas::Canvas;
use crate::render::backend::scene::{Anchor, Ink, Point, Scene, Shape};
use crate::value::Player;

const CELL: f64 = 20.0;
const MAX_SIDE: usize = 100;
/// How far a domino stays inside its cells.
const INSET: f64 = 2.5;

pub(super) struct BoardView<'s> {
    pub rows: &'s [Vec<char>],
    pub look: &'s Look,
}

fn corner(row: usize, column: usize) -> Point {
    (CELL * column as f64, CELL * row as f64)
}

/// Green is for what belongs to both players.
fn ink_of_owner(owner: Option<Player>) -> Ink {
    owner.map_or(Ink::Green, Ink::of)
}

impl BoardView<'_> {
    /// The row, the column and the letter of each cell that is shown.
    fn cells(&self) -> impl Iterator<Item = (usize, usize, char)> {
        self.rows.iter().take(MAX_SIDE).enumerate().flat_map(|(row, letters)| {
            letters.iter().take(MAX_SIDE).enumerate().map(move |(column, &letter)| (row, column, letter))
        })
    }

    fn ink_of_letter(&self, letter: char) -> Ink {
        let owned = self.look.owners.iter().find(|&&(owned, _)| owned == letter);
        owned.map_or(ink_of(letter), |&(_, owner)| ink_of_owner(owner))
    }

    /// The cells that lie under a domino, each with its ink.
    fn covered(&self) -> Map<(usize, usize), Ink> {
        self.look.dominoes.iter().flat_map(|&(cells, owner)| cells.map(|cell| (cell, ink_of_owner(owner)))).collect()
    }
}

impl View for BoardView<'_> {
    fn canvas(&self) -> Canvas {
        let (mut canvas, covered) = (Canvas::default(), self.covered());
        for (row, letters) in self.rows.iter().take(MAX_SIDE).enumerate() {
            canvas.line("");
            for (column, &letter) in letters.iter().take(MAX_SIDE).enumerate() {
                let ink = covered.get(&(row, column)).copied().unwrap_or(self.ink_of_letter(letter));
                canvas.append(&format!("{letter} "), ink);
            }
        }
        canvas
    }

    fn scene(&self) -> Scene {
        let (mut scene, covered) = (Scene::default(), self.covered());
        for (row, column, letter) in self.cells() {
            let shown = if covered.contains_key(&(row, column)) { '.' } else { letter };
            cell(&mut scene, corner(row, column), shown, self.ink_of_letter(letter));
        }
        let is_shown = |(row, column): (usize, usize)| row < MAX_SIDE && column < MAX_SIDE;
        for &([first, last], owner) in self.look.dominoes.iter().filter(|([_, last], _)| is_shown(*last)) {
            let (ink, (x, y)) = (ink_of_owner(owner), corner(first.0, first.1));
            let span = |from: usize, to: usize| CELL * (to + 1 - from) as f64 - 2.0 * INSET;
            scene.0.push(Shape::Tile {
                corner: (x + INSET, y + INSET),
                size: (span(first.1, last.1), span(first.0, last.0)),
                fill: if ink == Ink::Red { ink.thinned(0.45) } else { ink },
                outline: Some(ink),
            });
        }
        scene
    }

    fn spots(&self) -> Vec<Spot> {
        let spot = |(row, column, letter): (usize, usize, char)| {
            let held = match letter {
                '.' => "empty".into(),
                '#' => "out of play".into(),
                _ => letter.to_string(),
            };
            let name = format!("row {}, column {}: {held}", row + 1, column + 1);
            Spot::square(Site::Cell(row, column), name, corner(row, column), CELL)
        };
        self.cells().map(spot).collect()
    }

    fn note(&self) -> Option<String> {
        let (height, width) = (self.rows.len(), self.rows.first().map_or(0, Vec::len));
        if width == 0 {
            return Some("(an empty board)".into());
        }
        (height.max(width) > MAX_SIDE).then(|| format!("This is the corner of a {height} by {width} board."))
    }
}

fn cell(scene: &mut Scene, corner: Point, letter: char, ink: Ink) {
    let centre = (corner.0 + CELL / 2.0, corner.1 + CELL / 2.0);
    let fill = if letter == '#' { Ink::Grey } else { Ink::White };
    scene.0.push(Shape::Tile { corner, size: (CELL, CELL), fill, outline: Some(Ink::Black) });
    if !matches!(letter, '.' | '#') {
        let (fill, ink_of_label) = stone(ink);
        scene.0.push(Shape::Disc { centre, radius: 7.5, fill, outline: ink });
        let label = letter.to_string().as_str().into();
        scene.0.push(Shape::Label { at: centre, anchor: Anchor::Centre, label, ink: ink_of_label, scale: 1.0 });
    }
}
