//! Every filling of a rectangle with letters, up to flips and turns.

use super::Visit;
use crate::base::budget::{Budget, MAX_LIST};
use crate::base::signal::{Signal, Stop};
use crate::rulesets::support::board::{Board, Isometry, Symmetry};

/// Of each class it gives the board that comes first in the order of `letters`. Only a square may be transposed.
///
/// A class has at most eight boards, so counting through all of them wastes little.
pub(crate) fn boards(
    [rows, columns]: [usize; 2],
    letters: &[char],
    symmetry: Symmetry,
    budget: &Budget,
    visit: Visit<Board>,
) -> Result<(), Signal> {
    let mut digits = Board::filled(rows, columns, 0, budget)?.cells;
    let count = letters.len().saturating_pow(digits.len() as u32);
    if count / symmetry.isometries().count() > MAX_LIST {
        return Err(Stop::ListTooLong.into());
    }
    let source = |turn: Isometry, cell: usize| {
        let (row, column) = (cell / columns, cell % columns);
        let (row, column) = if turn.transposes { (column, row) } else { (row, column) };
        let row = if turn.flips_rows { rows - 1 - row } else { row };
        row * columns + if turn.flips_columns { columns - 1 - column } else { column }
    };
    for _ in 0..count {
        budget.spend(digits.len() + 1)?;
        let image = |turn| (0..digits.len()).map(move |cell| source(turn, cell)).map(|cell| &digits[cell]);
        if count == 1 || symmetry.isometries().skip(1).all(|turn| digits.iter().le(image(turn))) {
            visit(&Board { rows, columns, cells: digits.iter().map(|&digit| letters[digit]).collect() })?;
        }
        for digit in digits.iter_mut().rev() {
            *digit = (*digit + 1) % letters.len();
            if *digit > 0 {
                break;
            }
        }
    }
    Ok(())
}
