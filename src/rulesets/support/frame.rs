//! The geometry of bitboards: steps between cells, cropping, and symmetry.

use super::bits::Bits;

/// The stride at which a board fills one word, and its flips take a few instructions.
pub(crate) const SQUARE: usize = 8;

/// Cell `(row, column)` is bit `row * stride + column`. There are at least `stride` rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Frame<B> {
    pub stride: usize,
    rows: usize,
    first_row: B,
    first_column: B,
    not_first_column: B,
    not_last_column: B,
    dark_cells: B,
    /// The diagonal that runs down from the top left corner.
    diagonal: B,
    /// Exchanges that reverse the columns: each of some cells, with the one so many places on.
    reversal: Vec<(B, usize)>,
}

/// Exchanges the two halves of each row, then the halves of those, and so on. A middle column stays where it is.
fn reversal<B: Bits>(first_column: &B, stride: usize) -> Vec<(B, usize)> {
    let (mut exchanges, mut starts, mut width) = (Vec::new(), vec![0], stride);
    while width > 1 {
        let (half, places) = (width / 2, width.div_ceil(2));
        let columns = starts.iter().flat_map(|&start| start..start + half);
        exchanges.push((columns.fold(B::default(), |cells, column| cells | &first_column.up(column)), places));
        starts = starts.iter().flat_map(|&start| [start, start + places]).collect();
        width = half;
    }
    exchanges
}

/// Exchanges the cells at `sites` with those so many places on.
#[inline(always)]
fn exchanged<B: Bits>(cells: B, sites: &B, places: usize) -> B {
    let moved = (cells.down(places) ^ &cells) & sites;
    cells ^ &moved ^ &moved.up(places)
}

impl<B: Bits> Frame<B> {
    /// A frame of fixed width takes as many rows as fit, so that boards of one stride share their results.
    pub fn rows_for(rows: usize, stride: usize) -> usize {
        B::WIDTH.map_or(rows.next_power_of_two(), |width| width / stride)
    }

    pub fn new(rows: usize, stride: usize) -> Self {
        let rows = Self::rows_for(rows, stride);
        let cells =
            |keep: &dyn Fn(usize) -> bool| B::from_indices((0..rows * stride).filter(|cell| keep(cell % stride)));
        let first_column = cells(&|column| column == 0);
        Frame {
            stride,
            rows,
            first_row: B::from_indices(0..stride),
            reversal: reversal(&first_column, stride),
            first_column,
            not_first_column: cells(&|column| column != 0),
            not_last_column: cells(&|column| column != stride - 1),
            dark_cells: B::from_indices(
                (0..rows * stride).filter(|cell| (cell / stride + cell % stride).is_multiple_of(2)),
            ),
            diagonal: B::from_indices((0..stride.min(rows)).map(|row| row * stride + row)),
        }
    }

    pub fn sites(&self) -> usize {
        self.rows * self.stride
    }

    /// Runs `work` on this frame. For the commonest frame the compiler then sees every shift and mask as a constant.
    #[inline(always)]
    pub fn specialised<T>(&self, work: impl FnOnce(&Self) -> T) -> T {
        if !self.is_square() {
            return work(self);
        }
        const COLUMN: u64 = u64::MAX / 0xFF;
        work(&Frame {
            stride: SQUARE,
            rows: SQUARE,
            first_row: B::from_word(0xFF),
            first_column: B::from_word(COLUMN),
            not_first_column: B::from_word(!COLUMN),
            not_last_column: B::from_word(!(COLUMN << 7)),
            dark_cells: B::from_word(0xAA55_AA55_AA55_AA55),
            diagonal: B::from_word(0x8040_2010_0804_0201),
            reversal: Vec::new(),
        })
    }

    /// Whether one set keeps to the dark cells of a chessboard, and the other to the light ones.
    #[inline]
    pub fn is_chequered(&self, a: &B, b: &B) -> bool {
        let strays = a.and(&self.dark_cells) | &b.without(&self.dark_cells);
        strays.is_empty() | (strays == a.or(b))
    }

    #[inline(always)]
    fn is_square(&self) -> bool {
        B::WIDTH == Some(64) && self.stride == SQUARE
    }

    #[inline]
    fn north(&self, cells: &B) -> B {
        cells.down(self.stride)
    }

    #[inline]
    fn south(&self, cells: &B) -> B {
        cells.up(self.stride)
    }

    #[inline]
    pub fn east(&self, cells: &B) -> B {
        cells.and(&self.not_last_column).up(1)
    }

    #[inline]
    pub fn west(&self, cells: &B) -> B {
        cells.and(&self.not_first_column).down(1)
    }

    /// One step south if `vertical`, else east.
    #[inline]
    pub fn forward(&self, vertical: bool, cells: &B) -> B {
        if vertical { self.south(cells) } else { self.east(cells) }
    }

    #[inline]
    pub fn back(&self, vertical: bool, cells: &B) -> B {
        if vertical { self.north(cells) } else { self.west(cells) }
    }

    /// The first cell of each two of these that are neighbours, in a column if `vertical`, else in a row.
    #[inline]
    pub fn pairs(&self, vertical: bool, cells: &B) -> B {
        self.back(vertical, cells) & cells
    }

    /// One step in direction 0 to 3, along the sides, or 4 to 7, along the diagonals. `direction ^ 1` is the way back.
    #[inline(always)]
    pub fn step(&self, direction: usize, cells: &B) -> B {
        match direction {
            0 => self.north(cells),
            1 => self.south(cells),
            2 => self.west(cells),
            3 => self.east(cells),
            4 => self.north(&self.west(cells)),
            5 => self.south(&self.east(cells)),
            6 => self.north(&self.east(cells)),
            _ => self.south(&self.west(cells)),
        }
    }

    /// A step in each of the directions 0 to 3.
    #[inline(always)]
    pub fn steps(&self, cells: &B) -> [B; 4] {
        [self.north(cells), self.south(cells), self.west(cells), self.east(cells)]
    }

    /// The cells next to these in a column if `vertical`, else in a row.
    #[inline]
    pub fn along(&self, vertical: bool, cells: &B) -> B {
        self.forward(vertical, cells) | &self.back(vertical, cells)
    }

    #[inline]
    pub fn beside(&self, cells: &B) -> B {
        self.along(true, cells) | &self.along(false, cells)
    }

    /// These cells, and all that lie straight below one of them with only `open` cells between. The stride doubles at each
    /// step, so a long board takes few.
    pub fn filled_down(&self, mut cells: B, open: &B) -> B {
        let (mut runs, mut places) = (open.clone(), self.stride);
        while !runs.is_empty() {
            cells = cells.up(places) & &runs | &cells;
            runs = runs.up(places) & &runs;
            places *= 2;
        }
        cells
    }

    /// The cells that are beside at least two of these.
    #[inline(always)]
    pub fn between_two(&self, cells: &B) -> B {
        let [a, b, c, d] = self.steps(cells);
        a.and(&b) | &c.and(&d) | &(a.or(&b) & &c.or(&d))
    }

    /// These cells and all that touch them, even at a corner.
    #[inline]
    pub fn around(&self, cells: &B) -> B {
        let wide = self.along(false, cells) | cells;
        self.along(true, &wide) | &wide
    }

    /// The cells of one column if `vertical`, else of one row.
    #[inline]
    pub fn line(&self, vertical: bool, index: usize) -> B {
        if vertical { self.first_column.up(index) } else { self.first_row.up(index * self.stride) }
    }

    /// A cropped region turned by half a turn.
    #[inline]
    pub fn turned(&self, region: &B) -> B {
        let (height, width) = self.extent(region);
        region.reversed((height - 1) * self.stride + width)
    }

    /// The columns in use, as cells of the first row.
    #[inline]
    fn columns(&self, cells: &B) -> B {
        if self.is_square() {
            return B::from_word(
                [32, 16, 8].into_iter().fold(cells.word(), |word, places| word | word >> places) & 0xFF,
            );
        }
        let (mut folded, mut rows) = (cells.clone(), 1);
        while rows < self.rows {
            folded = folded.down(rows * self.stride) | &folded;
            rows *= 2;
        }
        folded & &self.first_row
    }

    #[inline]
    fn row_of(&self, cell: usize) -> usize {
        if self.is_square() { cell / SQUARE } else { (cell as u32 / self.stride as u32) as usize }
    }

    /// The column of a cell if `vertical`, else its row.
    #[inline]
    pub fn line_of(&self, vertical: bool, cell: usize) -> usize {
        let row = self.row_of(cell);
        if vertical { cell - row * self.stride } else { row }
    }

    /// The top left corner of the rectangle round a region that is not empty.
    #[inline]
    pub fn corner(&self, region: &B) -> usize {
        if self.stride == 1 {
            return region.first();
        }
        self.row_of(region.first()) * self.stride + self.columns(region).first()
    }

    /// Rows and columns of a cropped region.
    #[inline]
    pub fn extent(&self, region: &B) -> (usize, usize) {
        if self.stride == 1 {
            return (region.end(), 1);
        }
        (self.row_of(region.end() - 1) + 1, self.columns(region).end())
    }

    #[inline(always)]
    pub fn mirrored(&self, cells: &B, width: usize) -> B {
        if self.is_square() {
            let exchange = |word: u64, (places, mask): (u32, u64)| (word & mask) << places | word >> places & mask;
            let halves = [(1, u64::MAX / 3), (2, u64::MAX / 5), (4, u64::MAX / 17)];
            return B::from_word(halves.into_iter().fold(cells.word(), exchange) >> (SQUARE - width));
        }
        let exchange = |cells: B, (sites, places): &(B, usize)| exchanged(cells, sites, *places);
        self.reversal.iter().fold(cells.clone(), exchange).down(self.stride - width)
    }

    /// Cropped cells with their rows in reverse order. Their mirror image makes that quick.
    #[inline(always)]
    pub fn upside_down(&self, cells: &B, mirrored: &B, height: usize, width: usize) -> B {
        match self.is_square() {
            true => B::from_word(cells.word().swap_bytes() >> (SQUARE * (SQUARE - height))),
            false => mirrored.reversed((height - 1) * self.stride + width),
        }
    }

    /// For cells that lie in the first `stride` rows.
    #[inline]
    pub fn transposed(&self, cells: &B) -> B {
        if self.is_square() {
            let blocks = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0x0000_0000_F0F0_F0F0)];
            let exchange = |cells: B, (places, sites)| exchanged(cells, &B::from_word(sites), places);
            return blocks.into_iter().fold(cells.clone(), exchange);
        }
        // Each diagonal above the main one changes places with its image below.
        let (mut image, mut diagonal) = (cells.clone(), self.diagonal.clone());
        for distance in 1..self.stride {
            diagonal = self.east(&diagonal);
            image = exchanged(image, &diagonal, distance * (self.stride - 1));
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rulesets::support::bits::{Bits64, Bits128};
    use crate::rulesets::support::long_bits::LongBits;

    fn flips_move_each_cell_to_its_image<B: Bits>(stride: usize) {
        let (frame, mut random) = (Frame::<B>::new(stride, stride), fastrand::Rng::with_seed(stride as u64));
        for width in 1..=stride {
            let cells = Vec::from_iter((0..2 * width).map(|_| (random.usize(..stride), random.usize(..width))));
            let image = |to: &dyn Fn(usize, usize) -> (usize, usize)| {
                B::from_indices(cells.iter().map(|&(row, column)| to(row, column)).map(|(r, c)| r * stride + c))
            };
            let given = image(&|row, column| (row, column));
            assert!(frame.mirrored(&given, width) == image(&|row, column| (row, width - 1 - column)));
            assert!(frame.transposed(&given) == image(&|row, column| (column, row)));
        }
    }

    #[test]
    fn every_stride_has_its_flips() {
        (1..=8).for_each(flips_move_each_cell_to_its_image::<Bits64>);
        (1..=11).for_each(flips_move_each_cell_to_its_image::<Bits128>);
        (1..=33).for_each(flips_move_each_cell_to_its_image::<LongBits>);
    }
}
