//! Boards of letters, for users' own rulesets.

use crate::base::error::{Error, Result};
use crate::lang::object::Object;
use crate::lang::runtime::{Call, Prepared};
use crate::rulesets::patterns::one_cell_has_no_directions;
use crate::rulesets::support::board::{Board, Direction, SIDES, Symmetry};
use crate::rulesets::support::letters::known_letter;
use crate::rulesets::support::plain_board::{PlainBoard, Regions, Rewrite};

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
    "rewrite(b, old, new?, directions?)" ["rewrite(\"..|..\", \"..\", \"##\", \"E\")", "rewrite(\"x..\", rule(\"x(.)*.\", \".(.)*x\"))"]
        .prepared_by(prepare_rewrite) => rewrite;
    /// The side-connected parts of a board that the letters of `walls` separate. Each is cropped, and is the least of its
    /// images under the `symmetry`: `"none"`, the default, `"flips"`, or `"all"`, which transposes too.
    "regions(b, walls, symmetry?)" ["regions(\".#..|.#.#\", \"#\", \"flips\")"] .prepared_by(prepare_regions) => regions;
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

fn prepare_rewrite(literals: &[&str]) -> Option<Box<dyn Prepared>> {
    let rewrite = match *literals {
        [old, new, ..] if pattern_signs(old).chain(pattern_signs(new)).next().is_some() => None,
        [old, new] => Rewrite::new(old, new, SIDES.to_vec()),
        [old, new, directions] => Rewrite::new(old, new, steps(directions, old).ok()?),
        _ => None,
    };
    Some(Box::new(rewrite?))
}

fn prepare_regions(literals: &[&str]) -> Option<Box<dyn Prepared>> {
    let regions = match *literals {
        [walls] => Regions::new(walls, Symmetry::None),
        [walls, name] => Regions::new(walls, Symmetry::named(name).ok()?),
        _ => None,
    };
    Some(Box::new(regions?))
}

#[inline]
fn plain(board: &Object) -> Option<PlainBoard<'_>> {
    if let Object::Text(text) = board { text.as_plain_board() } else { None }
}

impl Prepared for Rewrite {
    fn list(&self, board: &Object) -> Option<Vec<Object>> {
        let (board, mut boards) = (plain(board)?, Vec::with_capacity(16));
        self.apply(board, |board| boards.push(board.into()));
        Some(boards)
    }

    fn length(&self, board: &Object) -> Option<usize> {
        Some(self.count(plain(board)?))
    }
}

impl Prepared for Regions {
    fn list(&self, board: &Object) -> Option<Vec<Object>> {
        let mut parts = Vec::new();
        self.apply(plain(board)?, |part| parts.push(part.into()));
        Some(parts)
    }
}

/// The result for a plain board, where the other arguments are not written out in the call.
fn prepare_now(call: &Call, prepare: fn(&[&str]) -> Option<Box<dyn Prepared>>) -> Result<Option<Object>> {
    let texts =
        call.arguments[1..].iter().map(|text| if let Object::Text(text) = text { Some(&text[..]) } else { None });
    let list =
        plain(&call.arguments[0]).and_then(|_| prepare(&texts.collect::<Option<Vec<_>>>()?)?.list(&call.arguments[0]));
    call.engine.budget().spend(64 + 16 * list.as_ref().map_or(0, Vec::len))?;
    Ok(list.map(Object::from))
}

fn rewrite(call: &mut Call) -> Result<Object> {
    if !call.has(2) {
        return super::rules::rewrite(call);
    }
    if let Object::Rule(_) = call.arguments[1] {
        return Err(Error::new("a rule needs nothing after it")
            .help("its directions go inside `rule(…)`")
            .in_argument(2));
    }
    if let Some(boards) = prepare_now(call, prepare_rewrite)? {
        return Ok(boards);
    }
    let (board, old, new) = (board(call, None)?, letters(call, 1)?, letters(call, 2)?);
    for index in [1, 2] {
        call.read(index, |letters, _| refuse_a_pattern(letters.to_text()?, &board))?;
    }
    if old.len() != new.len() {
        return Err(Error::new("the new letters must be as many as the old ones").in_argument(2));
    }
    let steps =
        if call.has(3) { call.read(3, |text, _| steps(text.to_text()?, &call.text(1)?))? } else { SIDES.to_vec() };
    let boards = board.rewritten(&old, &new, &steps, call.engine.budget())?;
    Ok(crate::base::table::OrderedSet::from_iter(boards.iter().map(Board::text)).into_iter().collect())
}

fn regions(call: &mut Call) -> Result<Object> {
    if let Some(parts) = prepare_now(call, prepare_regions)? {
        return Ok(parts);
    }
    let (board, walls) = (board(call, None)?, letters(call, 1)?);
    let symmetry = if call.has(2) { call.read(2, |text, _| Symmetry::named(text.to_text()?))? } else { Symmetry::None };
    let regions = board.regions(|letter| walls.contains(&letter), &SIDES, walls[0], call.engine.budget())?;
    let texts = regions.into_iter().map(|region| Object::from(region.least_image(symmetry).text()));
    Ok(call.engine.budget().collect(texts)?.into())
}
