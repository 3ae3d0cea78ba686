//! How a board lies in a frame: along the frame's length, so that the stride is short.

use super::frame::SQUARE;
use crate::base::error::Error;

/// The largest connected stretch of board that is put into bitboards.
pub(crate) const MAX_CELLS: usize = 1 << 16;

pub(crate) fn too_large() -> Error {
    Error::new("this board is too large to play on: the limit is 65,536 connected cells")
        .help("that counts the rectangle around a region, or the whole board if its edges are joined")
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Fit {
    pub transposed: bool,
    pub rows: usize,
    pub stride: usize,
}

impl Fit {
    pub fn new(rows: usize, columns: usize) -> Fit {
        let (short, long) = (rows.min(columns).max(1), rows.max(columns).max(1));
        if short > 1 && long <= SQUARE {
            return Fit { transposed: false, rows: SQUARE, stride: SQUARE };
        }
        Fit { transposed: rows < columns, rows: long, stride: short }
    }

    pub fn bits(self) -> usize {
        self.rows * self.stride
    }

    /// The bit for a cell of a board with so many columns, whose cells are counted row by row.
    pub fn bit(self, columns: usize, cell: usize) -> usize {
        let (row, column) = (cell / columns, cell % columns);
        if self.transposed { column * self.stride + row } else { row * self.stride + column }
    }
}
