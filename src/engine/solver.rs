//! The solver's door: the two questions that it answers about a sum of parts.

use super::search::Searcher;
use super::{Engine, Part, Parts, Proof, Rules, plan};
use crate::base::error::Result;
use crate::value::{PackedValue, Player};

/// One thread's work on one ruleset.
pub(crate) struct Solver<'a, P: Part>(Searcher<'a, P>);

impl<'a, P: Part> Solver<'a, P> {
    pub fn new(engine: &'a Engine, rules: &'a dyn Rules<P>) -> Self {
        Solver(Searcher::new(engine, rules))
    }

    /// The value of a sum.
    pub fn value(&mut self, sum: &Parts<P>, proof: Proof) -> Result<PackedValue> {
        let values = &self.0.engine.values;
        let terms = sum.terms(values, |part| plan::value(&mut self.0, part, proof))?;
        Ok(values.total(&terms)?)
    }

    /// Whether `first` wins by starting in a sum.
    pub fn wins_first(&mut self, sum: &Parts<P>, first: Player) -> Result<bool> {
        plan::wins_first(&mut self.0, sum, first)
    }
}
