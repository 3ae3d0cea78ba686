//! A board as the user gave it.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::form::Term;
use crate::rulesets::support::board::Board;
use crate::rulesets::support::fit::{MAX_CELLS, too_large};
use std::borrow::Cow;

#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// Rows and columns of free cells, which need never be spelt out.
    Empty(Integer, Integer),
    Drawn(Board),
}

impl Layout {
    pub fn board(&self, budget: &Budget) -> Result<Cow<'_, Board>> {
        let size = |n: &Integer| n.to_usize().unwrap_or(usize::MAX);
        match self {
            Layout::Empty(rows, columns) if size(rows).saturating_mul(size(columns)) > MAX_CELLS => Err(too_large()),
            Layout::Empty(rows, columns) if rows.is_zero() || columns.is_zero() => {
                Ok(Cow::Owned(Board::filled(0, 0, '.', budget)?))
            }
            Layout::Empty(rows, columns) => Ok(Cow::Owned(Board::filled(size(rows), size(columns), '.', budget)?)),
            Layout::Drawn(board) => Ok(Cow::Borrowed(board)),
        }
    }

    /// Its rows and columns, if they are within the limit.
    pub fn extent(&self) -> Option<(usize, usize)> {
        let (rows, columns) = match self {
            Layout::Empty(rows, columns) => (rows.to_usize()?, columns.to_usize()?),
            Layout::Drawn(board) => (board.rows, board.columns),
        };
        (rows.checked_mul(columns)? <= MAX_CELLS).then_some((rows, columns))
    }

    pub fn cells(&self) -> Option<usize> {
        self.extent().map(|(rows, columns)| rows * columns)
    }

    pub fn term(&self, name: &str) -> Term {
        match self {
            Layout::Empty(rows, columns) => Term::call(name, [rows, columns].map(|size| Term::number(size.clone()))),
            Layout::Drawn(board) => Term::call(name, [Term::Text(board.text())]),
        }
    }
}
