//! Free polyominoes, by Redelmeier's method.
//!
//! A polyomino grows from the first cell of its top row. Each cell next to it is either taken or, from then on, refused.
//! So each fixed polyomino is met once. Of the up to eight that flips and turns make of one, only the least is kept.

use super::{Visit, allow};
use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::rulesets::support::board::{Board, Direction, SIDES, Symmetry};

const LARGEST: usize = 17;

/// Its height, its width, and a bit for each cell of each row. So the least image is no taller than it is wide.
type Cropped = (usize, usize, [u32; LARGEST]);

struct Growth<'g> {
    size: usize,
    cells: Vec<Direction>,
    /// The cells that have been taken or refused, or that wait for that choice.
    reached: Vec<Direction>,
    budget: &'g Budget,
    visit: Visit<'g, Board>,
}

/// Each is a cropped board with `.` for its cells.
pub(crate) fn polyominoes<'g>(size: usize, budget: &'g Budget, visit: Visit<'g, Board>) -> Result<(), Signal> {
    allow(size, LARGEST)?;
    Growth { size, cells: Vec::new(), reached: vec![(0, 0)], budget, visit }.grow(0)
}

fn cropped(cells: impl Iterator<Item = Direction> + Clone) -> Cropped {
    let (top, left) = cells.clone().fold((0, 0), |(top, left), (row, column)| (row.min(top), column.min(left)));
    let (mut height, mut width, mut rows) = (0, 0, [0; LARGEST]);
    for (row, column) in cells.map(|(row, column)| (row.abs_diff(top), column.abs_diff(left))) {
        (height, width) = (height.max(row + 1), width.max(column + 1));
        rows[row] |= 1 << column;
    }
    (height, width, rows)
}

impl Growth<'_> {
    /// The cells before `undecided` have had their choice.
    fn grow(&mut self, undecided: usize) -> Result<(), Signal> {
        self.budget.spend(4 * self.size)?;
        if self.cells.len() == self.size {
            return self.offer();
        }
        let reached = self.reached.len();
        for next in undecided..reached {
            let (row, column) = self.reached[next];
            self.cells.push((row, column));
            for near in SIDES.map(|(down, across)| (row + down, column + across)) {
                if self.cells.len() < self.size && near > (0, 0) && !self.reached.contains(&near) {
                    self.reached.push(near);
                }
            }
            self.grow(next + 1)?;
            self.reached.truncate(reached);
            self.cells.pop();
        }
        Ok(())
    }

    fn offer(&mut self) -> Result<(), Signal> {
        let own @ (rows, columns, bits) = cropped(self.cells.iter().copied());
        if Symmetry::All.isometries().skip(1).any(|turn| cropped(self.cells.iter().map(|&cell| turn.apply(cell))) < own)
        {
            return Ok(());
        }
        let letter = |cell: usize| if bits[cell / columns] >> (cell % columns) & 1 == 1 { '.' } else { '#' };
        (self.visit)(&Board { rows, columns, cells: (0..rows * columns).map(letter).collect() })
    }
}
