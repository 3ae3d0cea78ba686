//! Toppling Dominoes: push over one of your own, or a green one, with all the dominoes on one side of it.

use crate::base::error::Result;
use crate::engine::{Oriented, Shares};
use crate::form::{Diagram, Negation, Term};
use crate::rulesets::Describe;
use crate::rulesets::support::native::{NativeRules, Visit};
use crate::value::{Player, Sign};
use smallvec::SmallVec;

/// The letters `L`, `R` and `E`.
pub(crate) type Row = SmallVec<[u8; 16]>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TopplingDominoes;

impl NativeRules for TopplingDominoes {
    type Position = Row;

    fn moves(&self, row: &Row, player: Player, mut visit: impl Visit<Row>) -> Result<()> {
        for index in (0..row.len()).filter(|&index| row[index] != player.pick(b'R', b'L')) {
            visit(Row::from_slice(&row[..index]))?;
            visit(Row::from_slice(&row[index + 1..]))?;
        }
        Ok(())
    }

    fn normalise(&self, row: &Row) -> Oriented<Row> {
        let either_way = |row: Row| row.iter().rev().copied().collect::<Row>().min(row);
        let recoloured = row.iter().map(|&letter| if letter == b'E' { letter } else { b'L' + b'R' - letter }).collect();
        (either_way(row.clone()), Sign::Plus).min((either_way(recoloured), Sign::Minus))
    }

    fn size(&self, row: &Row) -> Result<usize> {
        Ok(row.len())
    }

    fn shares(&self, _: &Row) -> Shares {
        Shares::FEW_POSITIONS
    }
}

impl Describe for TopplingDominoes {
    const NEGATION: Option<Negation> = Some(Negation::SwapColours);

    fn term(&self, row: &Row) -> Term {
        Term::call("toppling_dominoes", [Term::Text(row.iter().copied().map(char::from).collect())])
    }

    fn diagram(&self, row: &Row) -> Option<Diagram> {
        Some(Diagram::Board(vec![row.iter().copied().map(char::from).collect()]))
    }
}
