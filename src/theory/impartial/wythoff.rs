//! Grundy values of Wythoff's game, a word of options at a time.
//!
//! The P-positions have a formula, but the other values are found by the mex rule. A position is a queen on a board,
//! and its options are the earlier cells of its row, its column and its diagonal. Each of those lines keeps the set of
//! its values as bits, so the mex is the first gap in the union of three sets.
//!
//! Invariants:
//!
//! 1. Cells are filled row by row, so the three lines of a cell hold just the values of its options.
//! 2. No value occurs twice on a line, since the later cell has the earlier as an option.
//! 3. The first `full_words` words of a line have no gap, and are not stored. The search for a gap starts after them.
//!
//! The first three rows begin 0, 1, 2, then 1, 2, 0, then 2, 0, 1.

use crate::base::budget::{Budget, MAX_LIST};
use crate::base::signal::Signal;

/// The values for every lesser heap below `rows` and greater heap below `columns`.
#[derive(Default)]
pub(crate) struct WythoffTable {
    rows: usize,
    columns: usize,
    values: Vec<u32>,
}

/// The values met so far along one line of the board, from the first word that has a gap.
#[derive(Clone, Default)]
struct Line {
    full_words: usize,
    words: std::collections::VecDeque<u64>,
    /// Where `words` starts, which is later than `full_words` on a line that has only large values.
    start: usize,
}

impl Line {
    fn word(&self, index: usize) -> u64 {
        if index < self.full_words {
            !0
        } else {
            index.checked_sub(self.start).and_then(|at| self.words.get(at)).map_or(0, |&word| word)
        }
    }

    fn insert(&mut self, value: usize) {
        let index = value / 64;
        debug_assert!(self.word(index) >> (value % 64) & 1 == 0, "no value occurs twice on a line");
        if self.words.is_empty() {
            self.start = index;
        }
        while index < self.start {
            self.words.push_front(0);
            self.start -= 1;
        }
        self.words.resize(self.words.len().max(index - self.start + 1), 0);
        self.words[index - self.start] |= 1 << (value % 64);
        while self.start == self.full_words && self.words.pop_front_if(|word| *word == !0).is_some() {
            (self.start, self.full_words) = (self.start + 1, self.full_words + 1);
        }
    }
}

impl WythoffTable {
    pub fn grundy(&mut self, a: usize, b: usize, budget: &Budget) -> Result<u32, Signal> {
        let (row, column) = (a.min(b), a.max(b));
        if row >= self.rows || column >= self.columns {
            let (rows, columns) = self.size_to_hold(row, column);
            *self = Self::build(rows, columns, budget)?;
        }
        Ok(self.values[row * self.columns + column])
    }

    /// Growing by half keeps a sweep over ever larger heaps from rebuilding the table each time.
    /// But the room to spare must not waste much, nor take the table over the limit.
    fn size_to_hold(&self, row: usize, column: usize) -> (usize, usize) {
        let grown = |size: usize, index: usize| if index < size { size } else { (index + 1).max(size + size / 2) };
        let (rows, columns) = (grown(self.rows, row), grown(self.columns, column));
        let most = (row + 1).saturating_mul(column + 1).saturating_mul(4).clamp(1 << 22, MAX_LIST);
        if rows.saturating_mul(columns) <= most { (rows, columns) } else { (row + 1, column + 1) }
    }

    fn build(rows: usize, columns: usize, budget: &Budget) -> Result<WythoffTable, Signal> {
        budget.reserve_list::<u32>(rows.saturating_mul(columns))?;
        budget.reserve((rows + columns).saturating_mul(2 * size_of::<Line>()))?;
        let (mut downs, mut diagonals) = (vec![Line::default(); columns], vec![Line::default(); rows + columns]);
        let mut values = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            budget.report_steps(row + 1, rows);
            let mut across = Line::default();
            for column in 0..columns {
                budget.visit()?;
                let lines = [&mut across, &mut downs[column], &mut diagonals[column + rows - row]];
                let first = lines.iter().map(|line| line.full_words).max().unwrap_or(0);
                let taken = |index: usize| lines.iter().fold(0, |all, line| all | line.word(index));
                let index = (first..).find(|&index| taken(index) != !0).unwrap_or(first);
                let value = 64 * index + taken(index).trailing_ones() as usize;
                lines.into_iter().for_each(|line| line.insert(value));
                values.push(value as u32);
            }
        }
        Ok(WythoffTable { rows, columns, values })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_to_spare_never_takes_the_table_over_the_limit() {
        let square = |size| WythoffTable { rows: size, columns: size, values: Vec::new() };
        assert_eq!(square(1000).size_to_hold(1000, 1000), (1500, 1500));
        assert_eq!(square(6701).size_to_hold(6701, 6701), (6702, 6702));
    }
}
