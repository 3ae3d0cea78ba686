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
    /// Only a search keeps these, since only estimates ask for the same ones again and again.
    pub(super) lower_bounds: Option<&'a mut LowerBounds<P>>,
}

impl<P: Clone + Eq + Hash> Oracle<'_, P> {
    /// The value of a position, which need not be split or in standard form.
    pub fn evaluate(&mut self, position: P) -> Result<Value> {
        (self.evaluate)(position)
    }

    /// What a player can count on in a position.
    #[inline(always)]
    pub fn lower_bound(&mut self, position: P, player: Player) -> Result<LowerBound> {
        if let Some(known) = self.lower_bounds.as_ref().and_then(|known| known[player].get(&position)) {
            return Ok(known);
        }
        self.lower_bound_afresh(position, player)
    }

    #[cold]
    fn lower_bound_afresh(&mut self, position: P, player: Player) -> Result<LowerBound> {
        let value = self.evaluate(position.clone())?;
        let lower_bound = self.engine.values.lower_bounds(value)?[player];
        if let Some(known) = &mut self.lower_bounds {
            known[player].insert(position, lower_bound);
        }
        Ok(lower_bound)
    }
}
