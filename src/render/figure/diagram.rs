//! Pictures of boards and heaps.

use super::Picture;
use super::site::Spot;
use crate::base::number::Integer;
use crate::base::table::Map;
use crate::form::{Look, Site};
use crate::render::backend::scene::{Anchor, Ink, Scene, Shape};

const CELL: f64 = 20.0;
const MAX_SIDE: usize = 100;
/// Of a larger heap, only the first few counters are drawn.
const MAX_COUNTERS: usize = 40;
const FIRST_COUNTERS: usize = 3;

/// The colour that a board letter or an edge's label stands for.
pub(crate) fn ink_of(letter: char) -> Ink {
    match letter.to_ascii_uppercase() {
        'X' | 'T' | 'L' | 'B' => Ink::Blue,
        'O' | 'F' | 'R' => Ink::Red,
        'E' | 'G' => Ink::Green,
        _ => Ink::Black,
    }
}

/// A disc's fill and the ink of its letter. Right's is hollow, so that it differs from Left's without colour.
pub(crate) fn stone(ink: Ink) -> (Ink, Ink) {
    if ink == Ink::Red { (Ink::White, ink) } else { (ink, Ink::White) }
}

pub(super) fn board(rows: &[Vec<char>], Look { dominoes, owners, .. }: &Look, picture: &mut Picture) {
    let ink_of = |letter: char| match owners.iter().find(|owned| owned.0 == letter) {
        Some((_, owner)) => owner.map_or(Ink::Green, Ink::of),
        None => ink_of(letter),
    };
    let covered = Map::from_iter(
        dominoes.iter().flat_map(|(cells, owner)| cells.map(|cell| (cell, owner.map_or(Ink::Green, Ink::of)))),
    );
    for (row, letters) in rows.iter().take(MAX_SIDE).enumerate() {
        picture.canvas.line("");
        for (column, &letter) in letters.iter().take(MAX_SIDE).enumerate() {
            let domino = covered.get(&(row, column));
            picture.canvas.append(&format!("{letter} "), domino.copied().unwrap_or(ink_of(letter)));
            let corner = (CELL * column as f64, CELL * row as f64);
            cell(&mut picture.scene, corner, if domino.is_some() { '.' } else { letter }, ink_of(letter));
            let held = match letter {
                '.' => "empty".into(),
                '#' => "out of play".into(),
                _ => letter.to_string(),
            };
            let name = format!("row {}, column {}: {held}", row + 1, column + 1);
            picture.spots.push(Spot::square(Site::Cell(row, column), name, corner, CELL));
        }
    }
    for &([first, last], owner) in dominoes.iter().filter(|([_, last], _)| last.0.max(last.1) < MAX_SIDE) {
        let (ink, inset) = (owner.map_or(Ink::Green, Ink::of), 2.5);
        let span = |from: usize, to: usize| CELL * (to + 1 - from) as f64 - 2.0 * inset;
        picture.scene.0.push(Shape::Tile {
            corner: (CELL * first.1 as f64 + inset, CELL * first.0 as f64 + inset),
            size: (span(first.1, last.1), span(first.0, last.0)),
            fill: if ink == Ink::Red { ink.thinned(0.45) } else { ink },
            outline: Some(ink),
        });
    }
    match (rows.len(), rows.first().map_or(0, Vec::len)) {
        (_, 0) => picture.note("(an empty board)"),
        (height, width) if height.max(width) > MAX_SIDE => {
            picture.note(&format!("This is the corner of a {height} by {width} board."))
        }
        _ => {}
    }
}

fn cell(scene: &mut Scene, corner: (f64, f64), letter: char, ink: Ink) {
    let centre = (corner.0 + CELL / 2.0, corner.1 + CELL / 2.0);
    let fill = if letter == '#' { Ink::Grey } else { Ink::White };
    scene.0.push(Shape::Tile { corner, size: (CELL, CELL), fill, outline: Some(Ink::Black) });
    if !matches!(letter, '.' | '#') {
        let (outline, (fill, ink)) = (ink, stone(ink));
        scene.0.push(Shape::Disc { centre, radius: 7.5, fill, outline });
        scene.0.push(Shape::Label {
            at: centre,
            anchor: Anchor::Centre,
            words: letter.to_string().into(),
            ink,
            scale: 1.0,
        });
    }
}

pub(super) fn heaps(sizes: &[Integer], picture: &mut Picture) {
    let names: Vec<String> = sizes.iter().take(MAX_SIDE).map(Integer::to_string).collect();
    let width = names.iter().map(String::len).max().unwrap_or(0).min(MAX_SIDE);
    for (row, (name, size)) in names.iter().zip(sizes).enumerate() {
        let whole = size.to_usize().filter(|&size| size <= MAX_COUNTERS);
        let (counters, height) = (whole.unwrap_or(FIRST_COUNTERS), 14.0 * row as f64);
        picture.canvas.line(&format!("{name:>width$} │{}", " •".repeat(counters)));
        if whole.is_none() {
            picture.canvas.append(" …", Ink::Black);
            picture.scene.label((8.0 + 11.0 * counters as f64, height), Anchor::West, "…");
        }
        picture.scene.label((0.0, height), Anchor::East, name);
        let counter = |index| Shape::Disc {
            centre: (12.0 + 11.0 * index as f64, height),
            radius: 4.0,
            fill: Ink::Pale,
            outline: Ink::Black,
        };
        picture.scene.0.extend((0..counters).map(counter));
        picture.spots.extend((0..counters + usize::from(whole.is_some())).map(|index| {
            let what =
                if index < counters { format!("counter {} of {name}", index + 1) } else { "one more counter".into() };
            Spot::disc(
                Site::Counter(row, index),
                format!("heap {}, {what}", row + 1),
                (12.0 + 11.0 * index as f64, height),
                5.5,
            )
        }));
    }
    match sizes.len() {
        0 => picture.note("(no heaps)"),
        count if count > MAX_SIDE => picture.note(&format!("and {} more heaps", count - MAX_SIDE)),
        _ => {}
    }
}
