//! Boards of letters, for users' own rulesets.

use crate::base::error::{Error, Result};
use crate::lang::object::{Object, place};
use crate::lang::runtime::Call;
use crate::rulesets::support::board::{Board, SIDES, Symmetry, known_letter};

topic! { "Boards";
    /// A board of `.` with the given rows and columns. A board is a string with rows split by `|`, `/` or line breaks,
    /// or a list of rows.
    "board(rows, columns)" ["board(2, 3)"] => |call| Ok(Board::filled(call.size(0)?, call.size(1)?, '.', call.engine.budget())?.text().into());
    /// The letter in a row and column, both counted from 0.
    "at(b, row, column)" ["at(\"xo|..\", 0, 1)"] => |call| {
        let board = board(call, None)?;
        Ok(board.cells[cell(call, &board)?].into())
    };
    /// The board with one cell changed.
    "put(b, row, column, letter)" ["put(board(2, 2), 1, 0, \"x\")"] => |call| {
        let mut board = board(call, None)?;
        let cell = cell(call, &board)?;
        board.cells[cell] = letter(call, 3)?;
        Ok(board.text().into())
    };
    /// The `[row, column]` of each cell that holds a letter.
    "cells(b, letter)" ["cells(\"xo|.x\", \"x\")"] => |call| {
        let (board, letter) = (board(call, None)?, letter(call, 1)?);
        let found = (0..board.cells.len()).filter(|&cell| board.cells[cell] == letter);
        call.engine.budget().reserve_list::<[Object; 8]>(found.clone().count())?;
        Ok(found.map(|cell| Object::from_iter([cell / board.columns, cell % board.columns])).collect())
    };
    /// Every board made by replacing one `old` with `new`, read towards one of the `directions`, which are letters of
    /// `"NSEW"` and by default all four.
    "rewrite(b, old, new, directions?)" ["rewrite(\"..|..\", \"..\", \"##\", \"E\")"] => rewrite;
    /// The side-connected parts of a board that the letters of `walls` separate. Each is cropped, and is the least of its
    /// images under the `symmetry`: `"none"`, the default, `"flips"`, or `"all"`, which transposes too.
    "regions(b, walls, symmetry?)" ["regions(\".#..|.#.#\", \"#\", \"flips\")"] => regions;
}

/// The first argument as a board.
pub(super) fn board(call: &Call, alphabet: Option<&str>) -> Result<Board> {
    call.read(0, |object, engine| match object {
        Object::Text(text) => {
            engine.budget().reserve(4 * text.len())?;
            Board::parse(text, alphabet)
        }
        Object::List(rows) => {
            let mut text = String::new();
            for row in rows.iter() {
                for letter in row.to_list(engine)?.iter() {
                    text += letter.to_text()?;
                }
                text.push('\n');
                engine.budget().reserve_text(text.len())?;
            }
            Board::parse(&text, alphabet).map_err(|mut error| {
                error.0.culprit = None;
                error
            })
        }
        _ => Err(object.is_not("a board").help("write its rows in a string, such as \"..|..\"")),
    })
}

fn cell(call: &Call, board: &Board) -> Result<usize> {
    let index = |argument, length| call.read(argument, |index, engine| place(engine, index, length));
    Ok(index(1, board.rows)? * board.columns + index(2, board.columns)?)
}

fn letters(call: &Call, index: usize) -> Result<Vec<char>> {
    let text = call.text(index)?;
    if text.is_empty() || text.contains(|letter: char| letter.is_whitespace() || "|/".contains(letter)) {
        return Err(Error::new("expected letters of a board, without spaces, `|` or `/`").in_argument(index));
    }
    Ok(text.chars().collect())
}

fn letter(call: &Call, index: usize) -> Result<char> {
    match letters(call, index)?[..] {
        [letter] => Ok(letter),
        _ => Err(Error::new("expected a single letter").in_argument(index)),
    }
}

fn rewrite(call: &mut Call) -> Result<Object> {
    const COMPASS: &str = "NSEW";
    let (board, old, new) = (board(call, None)?, letters(call, 1)?, letters(call, 2)?);
    if old.len() != new.len() {
        return Err(Error::new("the new letters must be as many as the old ones").in_argument(2));
    }
    let mut steps = SIDES.to_vec();
    if call.has(3) {
        steps.clear();
        for letter in call.text(3)?.chars() {
            let known = known_letter(letter, COMPASS, || "among the directions".into())
                .map_err(|error| error.in_argument(3))?;
            steps.extend(COMPASS.find(known).map(|index| SIDES[index]));
        }
    }
    let boards = board.rewritten(&old, &new, &steps, call.engine.budget())?;
    let texts = boards.iter().map(Board::text);
    // Only different directions, or a change that changes nothing, can give one board twice.
    Ok(if steps.len() == 1 && old != new {
        texts.collect()
    } else {
        crate::base::table::OrderedSet::from_iter(texts).into_iter().collect()
    })
}

fn regions(call: &mut Call) -> Result<Object> {
    let (board, walls) = (board(call, None)?, letters(call, 1)?);
    let name = if call.has(2) { Some(call.text(2)?) } else { None };
    let symmetry = match name.as_ref().map_or("none", |name| name) {
        "none" => Symmetry::None,
        "flips" => Symmetry::Flips,
        "all" => Symmetry::All,
        _ => return Err(Error::new("unknown symmetry").help("write \"none\", \"flips\" or \"all\"").in_argument(2)),
    };
    let regions = board.regions(|letter| walls.contains(&letter), &SIDES, walls[0], call.engine.budget())?;
    Ok(regions.into_iter().map(|region| region.least_image(symmetry).text()).collect())
}
