//! Boards as users write them: rows of letters.

use super::letters::{board_letter, check_spaces, check_spellings};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::signal::{Signal, Stop};
use crate::form::Diagram;

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Board<T = char> {
    pub rows: usize,
    pub columns: usize,
    /// Row by row.
    pub cells: Vec<T>,
}

/// The images under which boards count as the same.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Symmetry {
    None,
    Flips,
    All,
}

impl Symmetry {
    pub fn named(name: &str) -> Result<Symmetry> {
        let known = [Symmetry::None, Symmetry::Flips, Symmetry::All].into_iter().find(|known| known.name() == name);
        known.ok_or_else(|| Error::new("unknown symmetry").help("write \"none\", \"flips\" or \"all\""))
    }

    pub fn name(self) -> &'static str {
        ["none", "flips", "all"][self as usize]
    }

    /// The identity comes first.
    pub fn turns(self) -> impl Iterator<Item = Turn> {
        let turn =
            |bits: u8| Turn { transposes: bits & 4 != 0, flips_rows: bits & 2 != 0, flips_columns: bits & 1 != 0 };
        (0..[1, 4, 8][self as usize]).map(turn)
    }
}

/// One of the eight flips and turns of a board. It transposes first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turn {
    pub transposes: bool,
    pub flips_rows: bool,
    pub flips_columns: bool,
}

impl Turn {
    pub const NONE: Turn = Turn { transposes: false, flips_rows: false, flips_columns: false };

    pub fn apply(self, (down, across): Direction) -> Direction {
        let (down, across) = if self.transposes { (across, down) } else { (down, across) };
        (if self.flips_rows { -down } else { down }, if self.flips_columns { -across } else { across })
    }

    /// The same turn, as it looks on a board that lies transposed.
    pub fn transposed(self) -> Turn {
        Turn { flips_rows: self.flips_columns, flips_columns: self.flips_rows, ..self }
    }
}

/// A step of rows and columns.
pub(crate) type Direction = (isize, isize);

pub(crate) const SIDES: [Direction; 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];
pub(crate) const SIDES_AND_CORNERS: [Direction; 8] =
    [(-1, 0), (1, 0), (0, 1), (0, -1), (-1, -1), (-1, 1), (1, -1), (1, 1)];

impl<T: Copy> Board<T> {
    pub fn filled(rows: usize, columns: usize, letter: T, budget: &Budget) -> Result<Self, Signal> {
        budget
            .reserve_list::<T>(rows.max(1).saturating_mul(columns.max(1)))
            .map_err(|signal| if signal == Stop::ListTooLong.into() { Stop::BoardTooLarge.into() } else { signal })?;
        Ok(Board { rows, columns, cells: vec![letter; rows * columns] })
    }

    /// The cell one step from another, unless that is off the board.
    pub fn step(&self, index: usize, (down, across): Direction) -> Option<usize> {
        let row = (index / self.columns).checked_add_signed(down).filter(|&row| row < self.rows)?;
        let column = (index % self.columns).checked_add_signed(across).filter(|&column| column < self.columns)?;
        Some(row * self.columns + column)
    }

    /// The connected parts that hold no wall, each cropped, with `filler` for the cells outside it.
    pub fn regions(
        &self,
        is_wall: impl Fn(T) -> bool,
        steps: &[Direction],
        filler: T,
        budget: &Budget,
    ) -> Result<Vec<Self>, Signal> {
        let mut seen: Vec<bool> = self.cells.iter().map(|&letter| is_wall(letter)).collect();
        let (mut regions, mut members) = (Vec::new(), Vec::with_capacity(self.cells.len().min(1024)));
        for seed in 0..self.cells.len() {
            if std::mem::replace(&mut seen[seed], true) {
                continue;
            }
            members.clear();
            members.push(seed);
            let (top, mut bottom, mut left, mut right, mut next) = (seed / self.columns, 0, usize::MAX, 0, 0);
            while let Some(&cell) = members.get(next) {
                budget.poll()?;
                next += 1;
                let (row, column) = (cell / self.columns, cell % self.columns);
                (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
                members.extend(
                    steps
                        .iter()
                        .filter_map(|&step| self.step(cell, step))
                        .filter(|&near| !std::mem::replace(&mut seen[near], true)),
                );
            }
            let mut region = Board::filled(bottom + 1 - top, right + 1 - left, filler, budget)?;
            for &cell in &members {
                region.cells[(cell / self.columns - top) * region.columns + cell % self.columns - left] =
                    self.cells[cell];
            }
            regions.push(region);
        }
        Ok(regions)
    }
}

impl Board {
    /// Reads rows split by `|`, `/` or line breaks. Blank lines mean nothing, and spaces must be plainly for show.
    /// With an `alphabet`, letters must stand for its members, each in one spelling.
    pub fn parse(text: &str, alphabet: Option<&str>, budget: &Budget) -> Result<Board> {
        budget.reserve(4 * text.len())?;
        check_spaces(text, false)?;
        let mut board = Board { rows: 0, columns: 0, cells: Vec::with_capacity(text.len()) };
        let (mut length, mut row_start, mut after_line_break) = (0, 0, false);
        for (index, letter) in text.chars().chain(['\n']).enumerate() {
            budget.poll()?;
            match letter {
                '\n' | '\r' if length == 0 => after_line_break = true,
                '|' | '/' if length == 0 && after_line_break => {}
                '|' | '/' | '\n' | '\r' => {
                    board.end_row(std::mem::take(&mut length)).map_err(|error| error.in_character(row_start))?;
                    (row_start, after_line_break) = (index + 1, letter.is_whitespace());
                }
                _ if letter.is_whitespace() => {}
                _ => {
                    (row_start, length) = (if length == 0 { index } else { row_start }, length + 1);
                    let place = || format!("in row {}, column {length}", board.rows + 1);
                    let known = alphabet.map_or(Ok(letter), |alphabet| board_letter(letter, alphabet, place));
                    board.cells.push(known.map_err(|error| error.in_character(index))?);
                }
            }
        }
        alphabet.map_or(Ok(()), |alphabet| check_spellings(text, alphabet))?;
        Ok(board)
    }

    fn end_row(&mut self, length: usize) -> Result<()> {
        if self.rows > 0 && length != self.columns {
            let message = format!("row {} has length {length}, but row 1 has length {}", self.rows + 1, self.columns);
            return Err(Error::new(message).help("make every row the same length"));
        }
        (self.rows, self.columns) = (self.rows + 1, length);
        Ok(())
    }

    pub fn row_letters(&self) -> impl Iterator<Item = &[char]> {
        self.cells.chunks(self.columns.max(1))
    }

    pub fn diagram(&self) -> Diagram {
        Diagram::Board(self.row_letters().map(Vec::from).collect())
    }

    pub fn transposed(&self) -> Board {
        let cells =
            (0..self.columns).flat_map(|column| self.cells[column..].iter().step_by(self.columns).copied()).collect();
        Board { rows: self.columns, columns: self.rows, cells }
    }

    /// The image whose text comes first.
    pub fn least_image(self, symmetry: Symmetry) -> Board {
        match symmetry {
            Symmetry::None => self,
            Symmetry::Flips => {
                let mirrored: Vec<char> = self.row_letters().flat_map(|row| row.iter().rev().copied()).collect();
                let turned = |cells: &[char]| cells.iter().rev().copied().collect::<Vec<_>>();
                let cells = turned(&mirrored).min(turned(&self.cells)).min(mirrored).min(self.cells);
                Board { cells, ..self }
            }
            Symmetry::All => {
                let [a, b] = [self.transposed(), self].map(|board| board.least_image(Symmetry::Flips));
                std::cmp::min_by_key(a, b, Board::text)
            }
        }
    }

    /// Every board made by replacing one `old`, read along one of the steps, with `new` of the same length.
    pub fn rewritten(
        &self,
        old: &[char],
        new: &[char],
        steps: &[Direction],
        budget: &Budget,
    ) -> Result<Vec<Board>, Signal> {
        let mut boards = Vec::new();
        for start in (0..self.cells.len()).filter(|&start| Some(&self.cells[start]) == old.first()) {
            for &step in steps {
                budget.spend(old.len())?;
                let line = || std::iter::successors(Some(start), |&cell| self.step(cell, step)).take(old.len());
                if line().map(|cell| &self.cells[cell]).eq(old) {
                    budget.reserve_list::<char>(self.cells.len())?;
                    let mut board = self.clone();
                    line().zip(new).for_each(|(cell, &letter)| board.cells[cell] = letter);
                    boards.push(board);
                }
            }
        }
        Ok(boards)
    }

    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.cells.len() + self.rows);
        for (index, row) in self.row_letters().enumerate() {
            text.extend((index > 0).then_some('|'));
            text.extend(row);
        }
        text
    }
}
