//! The codes of take-and-break games, in Guy and Smith's notation.
//!
//! Digit `k` after the point is about moves that take `k` counters from a heap. Its bit `2^j` allows such a move to
//! leave exactly `j` heaps, none of them empty. Kayles is `0.77`: take one or two, and leave no heap, one or two. A
//! hexadecimal digit may also allow three.
//!
//! Invariant: each list of amounts is in rising order, and a move that takes nothing splits the heap. So play ends.

use crate::base::error::{Error, Result};
use crate::base::number::Integer;
use crate::base::signal::{Signal, Stop};
use crate::value::Mex;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct OctalCode {
    /// For 0 to 3 heaps left behind, the amounts that may be taken, in order.
    pub(super) takes: [Vec<usize>; 4],
    /// Whether two heaps left behind must differ, as in Grundy's game.
    pub(super) unequal: bool,
}

impl OctalCode {
    /// Reads an octal or hexadecimal code such as `0.77` or `4.3`.
    pub fn parse(text: &str) -> Result<OctalCode> {
        let mistake = |message: String| Error::new(message).help("a code looks like \"0.77\", \"4.3\" or \"0.3F\"");
        let point = text.chars().position(|letter| letter == '.').filter(|&point| point <= 1);
        let point = point
            .ok_or_else(|| mistake("a code has a point, with at most one digit before it".into()).in_argument(0))?;
        let mut code = OctalCode::default();
        for (place, letter) in text.chars().enumerate().filter(|&(place, _)| place != point) {
            let digit = letter.to_digit(16).ok_or_else(|| {
                mistake(format!("`{}` is not a digit of a code", letter.escape_debug())).in_character(place)
            })?;
            if place < point && digit & 3 != 0 {
                return Err(mistake(
                    "the digit before the point must be 0, 4, 8 or C: a move that takes nothing has to split the heap"
                        .into(),
                )
                .in_character(place));
            }
            (0..4)
                .filter(|heaps| digit >> heaps & 1 == 1)
                .for_each(|heaps| code.takes[heaps].push(place.saturating_sub(point)));
        }
        Ok(code)
    }

    /// The amounts are in order, and none is zero.
    pub fn subtraction(amounts: &[usize]) -> OctalCode {
        debug_assert!(amounts.is_sorted() && amounts.first() != Some(&0));
        OctalCode { takes: [amounts.to_vec(), amounts.to_vec(), Vec::new(), Vec::new()], unequal: false }
    }

    pub fn grundys_game() -> OctalCode {
        OctalCode { takes: [Vec::new(), Vec::new(), vec![0], Vec::new()], unequal: true }
    }

    /// The counters that a move from `heap` may leave, to be shared among so many `heaps`.
    #[inline]
    pub(super) fn rests(&self, heaps: usize, heap: usize) -> impl Iterator<Item = usize> {
        self.takes[heaps].iter().map_while(move |&take| heap.checked_sub(take))
    }

    /// The Grundy values of the options that leave at most one heap, from the heap after those in `values`.
    pub(super) fn unsplit_options(&self, values: &[u32]) -> Mex {
        let rests = |heaps| self.rests(heaps, values.len()).filter(move |&rest| (rest == 0) == (heaps == 0));
        rests(0).chain(rests(1)).map(|rest| values[rest]).collect()
    }

    pub(super) fn greatest_take(&self) -> usize {
        self.takes.iter().filter_map(|takes| takes.last()).max().map_or(0, |&take| take)
    }

    /// The most heaps that a move leaves.
    pub(super) fn most_heaps(&self) -> usize {
        self.takes.iter().rposition(|takes| !takes.is_empty()).unwrap_or(0)
    }

    /// Visits the heaps that each move leaves, least first, taking less before taking more.
    pub fn each_move(
        &self,
        heap: &Integer,
        mut visit: impl FnMut(&[Integer]) -> Result<(), Signal>,
    ) -> Result<(), Signal> {
        let mut moves: Vec<(usize, usize)> =
            (0..4).flat_map(|heaps| self.takes[heaps].iter().map(move |&take| (take, heaps))).collect();
        moves.sort_unstable();
        for (take, heaps) in moves {
            let rest = heap - &take.into();
            let size = || rest.to_usize().ok_or(Stop::TooManyOptions);
            match heaps {
                0 if rest.is_zero() => visit(&[])?,
                _ if rest.sign().is_le() => {}
                1 => visit(std::slice::from_ref(&rest))?,
                2 => {
                    let rest = size()?;
                    (1..=(rest - usize::from(self.unequal)) / 2)
                        .try_for_each(|a| visit(&[a, rest - a].map(Integer::from)))?;
                }
                3 => {
                    let rest = size()?;
                    for a in 1..=rest / 3 {
                        (a..=(rest - a) / 2).try_for_each(|b| visit(&[a, b, rest - a - b].map(Integer::from)))?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
