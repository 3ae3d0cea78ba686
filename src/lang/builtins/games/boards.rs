//! Boards of letters, for users' own rulesets.

use crate::base::error::{Error, Result};
use crate::base::table::OrderedSet;
use crate::form::moves;
use crate::lang::object::Object;
use crate::lang::runtime::Call;
use crate::rulesets::patterns::{Replacement, Rewriter, one_cell_has_no_directions};
use crate::rulesets::support::board::{Board, Direction, SIDES, Symmetry};
use crate::rulesets::support::letters::known_letter;
use std::sync::OnceLock;

topic! { "Boards";
    /// A board of `.` with the given rows and columns. A board is a string with rows split by `|`, `/` or line breaks,
    /// or a list of rows.
    "board(rows, columns)" ["board(2, 3)"] => |call| Ok(Board::filled(call.size(0)?, call.size(1)?, '.', call.engine.budget())?.text().into());
    /// The `[rows, columns]` of a board.
    "size(b)" ["size(\"xo.|...\")"] => |call| {
        let board = board(call, None).map_err(|error| match error.help_text() {
            Some(_) if matches!(call.arguments[0], Object::Text(_)) => error,
            _ => error.help("this measures a board; for the number of elements, write `len(xs)`"),
        })?;
        Ok(Object::from_iter([board.rows, board.columns]))
    };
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
    /// `"NSEW"` and by default all four. In place of `old`, `new` and `directions`, it also takes a `rule` or a list of rules.
    "rewrite(b, old, new?, directions?)" ["rewrite(\"..|..\", \"..\", \"##\", \"E\")", "rewrite(\"x..\", rule(\"x(.)*.\", \".(.)*x\"))"] => rewrite;
    /// The side-connected parts of a board that the letters of `walls` separate. Each is cropped, and is the least of its
    /// images under the `symmetry`: `"none"`, the default, `"flips"`, or `"all"`, which transposes too.
    "regions(b, walls, symmetry?)" ["regions(\".#..|.#.#\", \"#\", \"flips\")"] => regions;
}

/// The first argument as a board.
pub(crate) fn board(call: &Call, alphabet: Option<&str>) -> Result<Board> {
    call.read(0, |object, engine| object.to_board(engine, alphabet))
}

fn cell(call: &Call, board: &Board) -> Result<usize> {
    let index = |argument: usize, what: &str, length: usize| {
        call.read(argument, |object, engine| {
            let index = object.to_integer(engine)?;
            index.to_usize().filter(|&index| index < length).ok_or_else(|| {
                let error = Error::new(format!("{what} {} is off the board", object.brief(engine)));
                match (&index + &length.into()).to_usize() {
                    _ if !index.is_negative() => error.help(format!("{what}s count from 0, and this board has {length}")),
                    Some(place) => error.help(format!(
                        "to count back from the far edge, write `{place}`; to stay on the board, first test `{what} >= 0`"
                    )),
                    None => error.help(format!("to stay on the board, first test `{what} >= 0`")),
                }
            })
        })
    };
    Ok(index(1, "row", board.rows)? * board.columns + index(2, "column", board.columns)?)
}

pub(crate) fn letters(call: &Call, index: usize) -> Result<Vec<char>> {
    let text = call.text(index)?;
    if text.is_empty() || text.contains(|letter: char| letter.is_whitespace() || "|/".contains(letter)) {
        return Err(Error::new("expected letters of a board, without spaces, `|` or `/`").in_argument(index));
    }
    call.engine.budget().reserve_list::<char>(text.len())?;
    Ok(text.chars().collect())
}

fn letter(call: &Call, index: usize) -> Result<char> {
    match letters(call, index)?[..] {
        [letter] => Ok(letter),
        _ => Err(Error::new("expected a single letter").in_argument(index)),
    }
}

/// The steps along which the letters `old` are read.
fn steps(directions: &str, old: &str) -> Result<Vec<Direction>> {
    const COMPASS: &str = "NSEW";
    if old.chars().nth(1).is_none() {
        return Err(one_cell_has_no_directions());
    }
    if directions.is_empty() {
        return Err(Error::new("there are no directions here").help("write some of \"NSEW\""));
    }
    let mut steps = Vec::new();
    for letter in directions.chars() {
        let known = known_letter(letter, COMPASS, || "among the directions".into())?;
        steps.extend(COMPASS.find(known).map(|index| SIDES[index]));
    }
    Ok(steps)
}

/// The signs among some letters that would mean something else in a `rule`.
fn pattern_signs(letters: &str) -> impl Iterator<Item = char> {
    let has_class = letters.split_once('[').is_some_and(|(_, rest)| rest.contains(']'));
    let signs = [('?', letters.contains('?')), ('[', has_class), (')', letters.contains(")*"))];
    signs.into_iter().filter_map(|(sign, is_there)| is_there.then_some(sign))
}

/// Such a sign is a plain letter only if the board shows that it is one.
fn refuse_a_pattern(letters: &str, board: &Board) -> Result<()> {
    let Some(sign) = pattern_signs(letters).find(|sign| !board.cells.contains(sign)) else { return Ok(()) };
    let as_letter = if sign == '?' { "; for the letter itself, write `rule(\"[?]\", \"x\")`" } else { "" };
    Err(Error::new("with three arguments or more, `rewrite` takes plain letters, and no pattern")
        .help(format!("for a pattern, give it a rule, as in `rewrite(b, rule(\"x?\", \".x\"))`{as_letter}")))
}

/// The arguments of `rewrite(b, old, new, directions)`.
fn replacement(call: &Call) -> Result<Replacement> {
    let (old, new) = (letters(call, 1)?, letters(call, 2)?);
    if old.len() != new.len() {
        return Err(Error::new("the new letters must be as many as the old ones").in_argument(2));
    }
    let steps =
        if call.has(3) { call.read(3, |text, _| steps(text.to_text()?, &call.text(1)?))? } else { SIDES.to_vec() };
    Ok(Replacement { old, new, steps })
}

fn rewrite(call: &mut Call) -> Result<Object> {
    match (&call.arguments[1], call.has(2)) {
        (Object::Text(_), false) => {
            let help = "write `rewrite(b, old, new)`, or give a `rule`";
            return Err(Error::new("the new letters are missing").help(help));
        }
        (Object::Rule(_), true) => {
            let help = "its directions go inside `rule(…)`";
            return Err(Error::new("a rule needs nothing after it").help(help).in_argument(2));
        }
        _ => {}
    }
    let (engine, board) = (call.engine, board(call, None)?);
    let budget = engine.budget();
    // A `game` calls this again and again with the same moves, so they are compiled only once.
    let (rules, texts) = if call.has(2) {
        for index in [1, 2] {
            call.read(index, |letters, _| refuse_a_pattern(letters.to_text()?, &board))?;
        }
        (None, (1..call.arguments.len()).map(|index| call.text(index)).collect::<Result<Vec<_>>>()?)
    } else {
        (Some(super::rules::rules(call, 1)?), Vec::new())
    };
    let key = (rules, texts, board.rows, board.columns);
    let kept = engine.memory::<_, OnceLock<Rewriter>>(&key);
    let rewriter = match kept.get() {
        Some(rewriter) => rewriter,
        None => {
            let rewriter = match key.0 {
                Some(rules) => Rewriter::of_rules(rules, &board, budget)?,
                None => Rewriter::of_letters(replacement(call)?, &board, budget)?,
            };
            kept.get_or_init(|| rewriter)
        }
    };
    let mut boards = OrderedSet::with_capacity_and_hasher(16, Default::default());
    rewriter.each(&board, budget, &mut |after| {
        boards.insert(after.text());
        Ok(moves::allow_options(engine, boards.len())?)
    })?;
    Ok(boards.into_iter().collect())
}

fn regions(call: &mut Call) -> Result<Object> {
    let (board, walls) = (board(call, None)?, letters(call, 1)?);
    let symmetry = if call.has(2) { call.read(2, |text, _| Symmetry::named(text.to_text()?))? } else { Symmetry::None };
    let regions = board.regions(|letter| walls.contains(&letter), &SIDES, walls[0], call.engine.budget())?;
    let texts = regions.iter().map(|region| Object::from(region.least_text(symmetry)));
    Ok(call.engine.budget().collect(texts)?.into())
}
