//! Moves over the letters that the user wrote, for the positions that the user sees.

use super::moves::{Alphabet, EDGE, Moves, Topology};
use super::play::{Play, Walker};
use super::surface::Surface;
use super::walk::Code;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::rulesets::patterns::spelling::rule::Sides;
use crate::rulesets::support::board::Board;
use crate::rulesets::support::fit::MAX_CELLS;
use crate::value::Player;

/// Takes the board that a move leaves, and the cells that its walks have covered, in order.
pub(crate) type VisitBoard<'a> = dyn FnMut(&Board, &mut dyn Iterator<Item = usize>) -> Result<()> + 'a;

pub(crate) struct Written {
    pub alphabet: Alphabet,
    pub moves: Moves,
    /// How many rows and columns beyond the edge the moves may read.
    pub margin: [usize; 2],
}

impl Written {
    pub fn new(sides: &Sides, topology: Topology, budget: &Budget) -> Result<Written> {
        let alphabet = Alphabet::of(sides.all().flat_map(|rule| rule.letters()))?;
        let moves = Moves::new(sides, &alphabet, topology, budget)?;
        Ok(Written { margin: moves.margin(), alphabet, moves })
    }

    /// The cells of a board with its margin.
    pub fn surface(&self, rows: usize, columns: usize) -> Result<Surface> {
        let (cells, [above, beside]) = (rows * columns, self.margin);
        let (rows, columns) = (rows + 2 * above, columns + 2 * beside);
        if rows.saturating_mul(columns) - cells > 4 * MAX_CELLS + cells {
            return Err(Error::new("these rules reach too far beyond the edge of the board")
                .help("keep `#` out of the cells that are far from the rest, with `[^#]`"));
        }
        Ok(Surface::Grid { rows, columns, stride: columns, wraps: self.moves.topology.wraps(), is_transposed: false })
    }

    /// The code of each cell of a board, with the margin round it. A graph's letters are one row, with no margin.
    pub fn codes(&self, board: &Board) -> Board<Code> {
        let [above, beside] = self.margin;
        let (rows, columns) = (board.rows + 2 * above, board.columns + 2 * beside);
        let mut cells = vec![EDGE; rows * columns];
        for (row, letters) in board.row_letters().enumerate() {
            let codes = &mut cells[(row + above) * columns + beside..];
            codes.iter_mut().zip(letters).for_each(|(code, &letter)| *code = self.alphabet.code(letter));
        }
        Board { rows, columns, cells }
    }

    /// Visits the board after each of a player's moves, by the cell where the move starts. The same may come twice.
    /// The walker must have these moves, on this board's surface.
    pub fn each_move(
        &self,
        walker: &Walker,
        board: &Board,
        player: Player,
        budget: &Budget,
        visit: &mut VisitBoard,
    ) -> Result<()> {
        let (start, [above, beside]) = (self.codes(board), self.margin);
        let cell_at = |site: usize| {
            let row = (site / start.columns).checked_sub(above).filter(|&row| row < board.rows)?;
            let column = (site % start.columns).checked_sub(beside).filter(|&column| column < board.columns)?;
            Some(row * board.columns + column)
        };
        let mut after = board.clone();
        let mut spell = |codes: &Vec<Code>, covered: &[u32]| {
            budget.reserve_list::<[char; 2]>(codes.len())?;
            after.cells.copy_from_slice(&board.cells);
            for (site, (&new, _)) in codes.iter().zip(&start.cells).enumerate().filter(|(_, (new, old))| new != old) {
                let (cell, letter) = cell_at(site).zip(self.alphabet.letter(new)).expect("only letters change");
                after.cells[cell] = letter;
            }
            if self.moves.needs_liberties && after.cell_without_liberty(budget)?.is_some() {
                return Ok(());
            }
            visit(&after, &mut covered.iter().filter_map(|&site| cell_at(site as usize)))
        };
        let mut play = Play::new(walker, &start.cells, budget, &mut spell);
        for site in 0..start.cells.len() {
            budget.spend(walker.of[player].len())?;
            for chain in &walker.of[player] {
                chain.stages[0].walks.iter().try_for_each(|walk| play.begin(chain, walk, site))?;
            }
        }
        Ok(())
    }
}
