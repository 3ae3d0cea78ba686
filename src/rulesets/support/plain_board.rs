//! Small boards that are played on as they are written, with no [`Board`](super::board::Board) in between.
//!
//! Byte `i` of the text is bit `i` of a set of cells. The `|` between two rows is a cell that no letter matches, so a
//! step east or west cannot wrap round. The results are those of `Board`, in the same order.

use super::bits::{Bits, Bits64, Bits128};
use super::board::{Direction, Symmetry};
use smallvec::SmallVec;

const MAX_LENGTH: usize = 126;
/// With this many bytes or fewer, even a step from a single row stays within a word.
const NARROW: usize = 62;

/// A text of ASCII letters in rows of one length, with `|` between them and nothing else.
#[derive(Clone, Copy)]
pub(crate) struct PlainBoard<'a> {
    pub text: &'a str,
    /// The length of a row, plus one.
    pub stride: usize,
}

pub(crate) fn is_plain_letter(letter: u8) -> bool {
    letter.is_ascii_graphic() && !b"|/".contains(&letter)
}

impl<'a> PlainBoard<'a> {
    pub fn read(text: &'a str) -> Option<PlainBoard<'a>> {
        let columns = text.find('|').unwrap_or(text.len());
        let is_row = |row: &str| row.len() == columns && row.bytes().all(is_plain_letter);
        (columns > 0 && text.len() <= MAX_LENGTH && text.split('|').all(is_row))
            .then_some(PlainBoard { text, stride: columns + 1 })
    }

    /// Only small ones can be played on. A transposed part may be longer than its board, by the bars between its rows.
    pub fn is_small(self) -> bool {
        self.text.len() <= MAX_LENGTH
    }

    /// The cells that hold a letter, found eight at a time.
    #[inline]
    fn cells<B: Bits>(self, letter: u8) -> B {
        const ONES: u64 = u64::MAX / 0xFF;
        let matches = |bytes: [u8; 8]| {
            // No byte is above 127, so adding 127 sets its top bit exactly if it differs from the letter.
            let tops = !((u64::from_le_bytes(bytes) ^ (ONES * u64::from(letter))) + ONES * 0x7F) & (ONES * 0x80);
            B::from_word((tops >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56)
        };
        let (words, rest) = self.text.as_bytes().as_chunks::<8>();
        let last = rest.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        words.iter().rev().fold(matches(last.to_le_bytes()), |cells, &word| cells.up(8) | &matches(word))
    }

    #[inline]
    fn offset(self, (down, across): Direction) -> isize {
        down * self.stride as isize + across
    }
}

/// Replacing some letters with others, read along any of some steps.
pub(crate) struct Rewrite {
    old: Vec<u8>,
    new: Vec<u8>,
    steps: Vec<Direction>,
    /// Whether two placements can give one board.
    may_repeat: bool,
}

impl Rewrite {
    pub fn new(old: &str, new: &str, steps: Vec<Direction>) -> Option<Rewrite> {
        let (old, new) = (old.as_bytes().to_vec(), new.as_bytes().to_vec());
        // Where the changes lie from the first of them, and what they write.
        let changes = |&(down, across): &Direction| {
            let changed = (0..old.len()).filter(|&index| old[index] != new[index]);
            let mut changes: Vec<_> =
                changed.map(|index| (down * index as isize, across * index as isize, new[index])).collect();
            changes.sort_unstable();
            Vec::from_iter(changes.iter().map(|&(row, column, new)| (row - changes[0].0, column - changes[0].1, new)))
        };
        let is_plain =
            !old.is_empty() && old.len() == new.len() && old.iter().chain(&new).copied().all(is_plain_letter);
        let distinct = is_plain.then(|| std::collections::BTreeSet::from_iter(steps.iter().map(changes)).len())?;
        (steps.len() <= 4).then(|| Rewrite { may_repeat: old == new || distinct < steps.len(), old, new, steps })
    }

    /// For each step, the cells at which the old letters start.
    #[inline]
    fn starts<B: Bits>(&self, board: PlainBoard) -> [B; 4] {
        let (mut starts, mut cells, mut previous) = (<[B; 4]>::default(), B::default(), None);
        for &letter in self.old.iter().rev() {
            if previous != Some(letter) {
                cells = board.cells(letter);
            }
            for (starts, &step) in starts.iter_mut().zip(&self.steps) {
                *starts = match board.offset(step) {
                    _ if previous.is_none() => cells.clone(),
                    offset @ 0.. => starts.down(offset as usize) & &cells,
                    offset => starts.up(offset.unsigned_abs()) & &cells,
                };
            }
            previous = Some(letter);
        }
        starts
    }

    /// How many placements there are.
    pub fn count(&self, board: PlainBoard) -> usize {
        match board.text.len() {
            ..=NARROW => self.starts::<Bits64>(board).iter().map(Bits::count).sum(),
            _ => self.starts::<Bits128>(board).iter().map(Bits::count).sum(),
        }
    }

    /// Gives each board that the rule can make, once.
    pub fn apply(&self, board: PlainBoard, take: impl FnMut(PlainBoard)) {
        match board.text.len() {
            ..=NARROW => self.place(board, self.starts::<Bits64>(board), take),
            _ => self.place(board, self.starts::<Bits128>(board), take),
        }
    }

    fn place<B: Bits>(&self, board: PlainBoard, starts: [B; 4], mut take: impl FnMut(PlainBoard)) {
        let (mut given, mut buffer) = (Vec::<Vec<u8>>::new(), [0; MAX_LENGTH]);
        let text = &mut buffer[..board.text.len()];
        for start in super::frame::union(&starts).indices() {
            for (_, &step) in starts.iter().zip(&self.steps).filter(|(starts, _)| starts.has(start)) {
                text.copy_from_slice(board.text.as_bytes());
                for (index, &letter) in self.new.iter().enumerate() {
                    text[start.wrapping_add_signed(index as isize * board.offset(step))] = letter;
                }
                if self.may_repeat {
                    if given.iter().any(|earlier| earlier == text) {
                        continue;
                    }
                    given.push(text.to_vec());
                }
                take(PlainBoard { text: ascii(text), ..board });
            }
        }
    }
}

fn ascii(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("a plain board is ASCII")
}

/// A way to read a rectangle of a text: where it begins, and the step along a row and from row to row.
#[derive(Clone, Copy)]
struct Image {
    origin: isize,
    across: isize,
    down: isize,
    rows: usize,
    columns: usize,
}

impl Image {
    fn mirrored(self) -> Image {
        Image { origin: self.origin + self.across * (self.columns as isize - 1), across: -self.across, ..self }
    }

    fn transposed(self) -> Image {
        Image { across: self.down, down: self.across, rows: self.columns, columns: self.rows, ..self }
    }

    fn upside_down(self) -> Image {
        self.transposed().mirrored().transposed()
    }

    #[inline]
    fn at(self, text: &[u8], row: usize, column: usize) -> u8 {
        text[(self.origin + row as isize * self.down + column as isize * self.across) as usize]
    }

    /// Whether its text comes before that of another image of the same rectangle.
    #[inline]
    fn precedes(self, other: Image, text: &[u8]) -> bool {
        let letter =
            |image: Image, row, column| if column < image.columns { image.at(text, row, column) } else { b'|' };
        // If the shapes differ, the shorter first row ends in a `|` where the other has a letter.
        let (rows, columns) = if self.columns == other.columns { (self.rows, self.columns) } else { (1, MAX_LENGTH) };
        for row in 0..rows {
            for column in 0..columns {
                let (own, others) = (letter(self, row, column), letter(other, row, column));
                if own != others {
                    return own < others;
                }
            }
        }
        false
    }

    fn least(self, symmetry: Symmetry, text: &[u8]) -> Image {
        let lesser = |least: Image, image: Image| if image.precedes(least, text) { image } else { least };
        let least_flip = |image: Image| {
            [image.mirrored(), image.upside_down(), image.mirrored().upside_down()].into_iter().fold(image, lesser)
        };
        match symmetry {
            Symmetry::None => self,
            Symmetry::Flips => least_flip(self),
            Symmetry::All => lesser(least_flip(self), least_flip(self.transposed())),
        }
    }
}

/// Cutting a board into the parts that walls separate.
pub(crate) struct Regions {
    /// The first fills the cells around a part.
    walls: Vec<u8>,
    symmetry: Symmetry,
}

impl Regions {
    pub fn new(walls: &str, symmetry: Symmetry) -> Option<Regions> {
        (!walls.is_empty() && walls.bytes().all(is_plain_letter)).then(|| Regions { walls: walls.into(), symmetry })
    }

    pub fn apply(&self, board: PlainBoard, take: impl FnMut(PlainBoard)) {
        match board.text.len() {
            ..=NARROW => self.cut::<Bits64>(board, take),
            _ => self.cut::<Bits128>(board, take),
        }
    }

    fn cut<B: Bits>(&self, board: PlainBoard, mut take: impl FnMut(PlainBoard)) {
        let (stride, below) = (board.stride, B::below);
        let closed = self.walls.iter().fold(board.cells::<B>(b'|'), |closed, &wall| closed | &board.cells(wall));
        let beside = |cells: &B| cells.up(1) | &cells.down(1) | &cells.up(stride) | &cells.down(stride);
        for part in below(board.text.len()).without(&closed).components(beside) {
            let mut alone = [self.walls[0]; MAX_LENGTH];
            part.clone().indices().for_each(|cell| alone[cell] = board.text.as_bytes()[cell]);
            let top = part.first() / stride * stride;
            let (mut rest, mut columns, mut rows) = (part.down(top), B::default(), 0);
            while !rest.is_empty() {
                (columns, rest, rows) = (rest.and(&below(stride)) | &columns, rest.down(stride), rows + 1);
            }
            let (origin, columns) = ((top + columns.first()) as isize, columns.end() - columns.first());
            let image = Image { origin, across: 1, down: stride as isize, rows, columns }.least(self.symmetry, &alone);
            let mut text = SmallVec::<[u8; 128]>::from_elem(b'|', image.rows * (image.columns + 1));
            for (row, letters) in text.chunks_mut(image.columns + 1).enumerate() {
                (0..image.columns).for_each(|column| letters[column] = image.at(&alone, row, column));
            }
            take(PlainBoard { text: ascii(&text[..text.len() - 1]), stride: image.columns + 1 });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::budget::Budget;
    use crate::rulesets::support::board::{Board, SIDES};

    fn word(random: &mut fastrand::Rng, letters: &str, length: usize) -> String {
        (0..length).map(|_| random.choice(letters.chars().collect::<Vec<_>>()).unwrap()).collect()
    }

    #[test]
    fn the_results_are_those_of_a_board() {
        let (random, budget) = (&mut fastrand::Rng::with_seed(12), Budget::default());
        for _ in 0..5000 {
            let letters = random.choice([".", ".#", "..#", "xo.", "x~}#"]).unwrap();
            let rows = random.choice([1, 1, 2, 3, 4, 5, 8, 11, 40]).unwrap();
            let columns = random.usize(1..(MAX_LENGTH + 1) / rows);
            let text = Vec::from_iter((0..rows).map(|_| word(random, letters, columns))).join("|");
            let (plain, board) =
                (PlainBoard::read(&text).unwrap(), Board::parse(&text, None, &Default::default()).unwrap());

            let length = random.usize(1..4);
            let (old, new) = (word(random, letters, length), word(random, letters, length));
            let steps = Vec::from_iter((0..random.usize(0..5)).map(|_| SIDES[random.usize(0..4)]));
            let [old_letters, new_letters] = [&old, &new].map(|word| Vec::from_iter(word.chars()));
            let boards = board.rewritten(&old_letters, &new_letters, &steps, &budget).unwrap();
            let (rewrite, mut found) = (Rewrite::new(&old, &new, steps).unwrap(), Vec::new());
            rewrite.apply(plain, |board| found.push(board.text.to_string()));
            assert_eq!(found, Vec::from_iter(indexmap::IndexSet::<_>::from_iter(boards.iter().map(Board::text))));
            assert_eq!(rewrite.count(plain), boards.len());

            let walls = random.choice(["#", ".", "#x"]).unwrap();
            let symmetry = random.choice([Symmetry::None, Symmetry::Flips, Symmetry::All]).unwrap();
            let regions = board.regions(|letter| walls.contains(letter), &SIDES, walls.as_bytes()[0].into(), &budget);
            let mut found = Vec::new();
            Regions::new(walls, symmetry).unwrap().apply(plain, |part| {
                assert_eq!(part.text.split('|').next().unwrap().len() + 1, part.stride);
                found.push(part.text.to_string());
            });
            assert_eq!(
                found,
                Vec::from_iter(regions.unwrap().into_iter().map(|part| part.least_image(symmetry).text()))
            );
        }
    }
}
