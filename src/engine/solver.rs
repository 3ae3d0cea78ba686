//! The solver's door: the two questions that it answers about a sum of parts, and what a prover may ask besides.

use super::search::{Opinion, Searcher, consult};
use super::{Engine, Part, Parts, Proof, Rules, plan};
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::value::{PackedValue, Player, Value};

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

    /// Parts up to this size count as small.
    pub fn small_size(&self) -> usize {
        self.0.small_size()
    }

    /// The value of a sum, if each of its parts is small or has been solved.
    pub fn value_at_hand(&mut self, sum: &Parts<P>) -> Result<Option<PackedValue>> {
        let values = &self.0.engine.values;
        let mut total = sum.settled(values)?;
        for (part, sign) in &sum.open {
            let Some(value) = consult::value_at_hand(&mut self.0, part)? else { return Ok(None) };
            total = values.add_packed(total, values.packed_signed(*sign, value)?)?;
        }
        Ok(Some(total))
    }

    /// Whether `first` wins by starting in a sum and some values. Without `may_search` it says only what is at hand.
    pub fn opinion(&mut self, sum: &Parts<P>, beside: &[Value], first: Player, may_search: bool) -> Result<Opinion> {
        match consult::opinion(&mut self.0, sum, beside, first, may_search) {
            // Play may be too long for a search.
            Err(error) if error.is(Signal::Unsuited) => {
                let (values, mut whole) = (&self.0.engine.values, sum.clone());
                whole.value =
                    beside.iter().try_fold(sum.value, |total, &value| values.add_packed(total, value.into()))?;
                Ok(Opinion { wins: Some(self.wins_first(&whole, first)?), is_plain: false, cost: 0.0 })
            }
            opinion => opinion,
        }
    }
}
