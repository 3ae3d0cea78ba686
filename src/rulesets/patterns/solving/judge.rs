//! The solver of one ruleset on one surface, as a prover sees it: a position is just a code for each site.

use super::rules::{Keep, PatternRules};
use super::sum::Sum;
use crate::base::error::Result;
use crate::engine::{Engine, Opinion, Parts, Proof, Rules, Solver};
use crate::rulesets::patterns::analysis::derived::Derived;
use crate::rulesets::patterns::analysis::symmetry::Symmetry;
use crate::rulesets::patterns::bitboards::planes::{Planes, planes_for, with_planes};
use crate::rulesets::patterns::meaning::moves::Moves;
use crate::rulesets::patterns::meaning::surface::Surface;
use crate::rulesets::patterns::meaning::walk::{Code, VOID};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::Board;
use crate::value::{Player, Sign, Value};
use std::sync::Arc;

/// Some rules on a surface whose sites are counted row by row.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Layout {
    pub(in crate::rulesets::patterns) derived: Arc<Derived>,
    pub(in crate::rulesets::patterns) surface: Surface,
}

/// The compiled rules, which must outlive their judge.
pub(crate) trait Court {
    fn judge(&self) -> Box<dyn Judge + '_>;
}

/// The methods are those of the [`Solver`].
pub(crate) trait Judge {
    fn has_close_bounds(&self) -> bool;

    fn small_size(&self) -> usize;

    fn value(&mut self, codes: &[u8]) -> Result<Value>;

    fn value_at_hand(&mut self, codes: &[u8]) -> Result<Option<Value>>;

    fn opinion(
        &mut self,
        positions: &[(&[u8], Sign)],
        beside: &[Value],
        first: Player,
        may_search: bool,
    ) -> Result<Opinion>;
}

impl Layout {
    pub fn moves(&self) -> &Moves {
        &self.derived.moves
    }

    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    pub fn symmetries(&self) -> &[Symmetry] {
        &self.derived.symmetries
    }

    /// A different letter for each code: one that the rules were written with, where there is one that can be printed.
    pub fn alphabet(&self) -> Vec<char> {
        let Derived { written, merging, moves, .. } = &*self.derived;
        let mut letters = vec![None; moves.codes];
        for (code, &merged) in (0..).zip(merging) {
            let letter = written.alphabet.letter(code).filter(|letter| !letter.is_control() && !letter.is_whitespace());
            let chosen = &mut letters[usize::from(merged)];
            *chosen =
                if merged == VOID { chosen.or(letter.filter(|&letter| letter == '#')) } else { chosen.or(letter) };
        }
        let mut spare = "_~^".chars().chain('a'..).filter(|&letter| {
            !written.alphabet.has(letter) && letter.is_alphanumeric() | letter.is_ascii_punctuation()
        });
        letters.into_iter().map(|letter| letter.or_else(|| spare.next()).expect("letters do not run out")).collect()
    }

    pub fn court<'e>(&'e self, engine: &'e Engine) -> Result<Box<dyn Court + 'e>> {
        // A board with a letter on every site shows where the solver lays each.
        let full = |rows, columns| [(Board { rows, columns, cells: vec![1; rows * columns] }, Sign::Plus)];
        let sum = match self.surface {
            Surface::Grid { rows, columns, .. } => Sum::on_boards(&self.derived, &full(rows, columns)),
            Surface::Graph(ref graph) => Sum::on_graph(&self.derived, graph, &full(1, self.surface.sites())),
        };
        let (bits, planes) =
            (Vec::from_iter(sum.positions[0].0.iter().map(|&(bit, _)| bit)), planes_for(self.moves().codes));
        with_planes!(sum.surface.sites(), self.moves().codes, P => {
            let rules = PatternRules::<P>::new(engine, &self.derived, &sum.surface, Keep::Value)?;
            Ok(Box::new(Compiled { engine, rules, bits, planes }))
        })
    }
}

struct Compiled<'e, P: Planes> {
    engine: &'e Engine,
    rules: PatternRules<'e, P>,
    /// The solver's bit for each site.
    bits: Vec<usize>,
    planes: usize,
}

impl<P: Planes> Compiled<'_, P> {
    fn parts(&self, codes: &[u8]) -> Parts<P> {
        let sites =
            |plane: usize| self.bits.iter().zip(codes).filter(move |(_, code)| Code::from(**code) >> plane & 1 == 1);
        self.rules.split(P::from_fn(self.planes, |plane| Bits::from_indices(sites(plane).map(|(&bit, _)| bit))))
    }
}

impl<P: Planes> Court for Compiled<'_, P> {
    fn judge(&self) -> Box<dyn Judge + '_> {
        Box::new(Sitting { court: self, solver: Solver::new(self.engine, &self.rules) })
    }
}

struct Sitting<'c, 'e, P: Planes> {
    court: &'c Compiled<'e, P>,
    solver: Solver<'c, P>,
}

impl<P: Planes> Judge for Sitting<'_, '_, P> {
    fn has_close_bounds(&self) -> bool {
        self.court.rules.has_close_bounds()
    }

    fn small_size(&self) -> usize {
        self.solver.small_size()
    }

    fn value(&mut self, codes: &[u8]) -> Result<Value> {
        Ok(self.court.engine.values.unpack(self.solver.value(&self.court.parts(codes), Proof::ValueOnly)?)?)
    }

    fn value_at_hand(&mut self, codes: &[u8]) -> Result<Option<Value>> {
        let value = self.solver.value_at_hand(&self.court.parts(codes))?;
        Ok(value.map(|value| self.court.engine.values.unpack(value)).transpose()?)
    }

    fn opinion(
        &mut self,
        positions: &[(&[u8], Sign)],
        beside: &[Value],
        first: Player,
        may_search: bool,
    ) -> Result<Opinion> {
        let mut sum = Parts::new();
        for &(codes, sign) in positions {
            sum.add(&self.court.engine.values, &self.court.parts(codes), sign)?;
        }
        self.solver.opinion(&sum, beside, first, may_search)
    }
}
