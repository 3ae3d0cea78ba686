//! All that a ruleset's theorems and estimates may ask of the solver.

use super::Engine;
use crate::base::error::Result;
use crate::base::table::Lossy;
use crate::value::{ByPlayer, LowerBound, Player, Value};
use std::hash::Hash;

/// The lower bounds that one thread has asked for lately.
pub(super) type LowerBounds<P> = ByPlayer<Lossy<P, LowerBound>>;

/// Answers questions about positions that are small enough to evaluate.
pub(crate) struct Oracle<'a, P> {
    pub engine: &'a Engine,
    pub(super) evaluate: &'a mut dyn FnMut(P) -> Result<Value>,
    pub(super) lower_bounds: &'a mut LowerBounds<P>,
}

impl<P: Clone + Eq + Hash> Oracle<'_, P> {
    /// The value of a position, which need not be split or in standard form.
    pub fn evaluate(&mut self, position: P) -> Result<Value> {
        (self.evaluate)(position)
    }

    /// What a player can count on in a position.
    #[inline]
    pub fn lower_bound(&mut self, position: P, player: Player) -> Result<LowerBound> {
        if let Some(known) = self.lower_bounds[player].get(&position) {
            return Ok(known);
        }
        let value = self.evaluate(position.clone())?;
        let lower_bound = self.engine.values.lower_bounds(value)?[player];
        self.lower_bounds[player].insert(position, lower_bound);
        Ok(lower_bound)
    }
}
