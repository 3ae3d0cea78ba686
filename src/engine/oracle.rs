//! All that a ruleset's theorems and estimates may ask of the solver.

use super::Engine;
use crate::base::error::Result;
use crate::value::Value;

/// Answers questions about positions that are small enough to evaluate.
pub(crate) struct Oracle<'a, P> {
    pub engine: &'a Engine,
    pub(super) evaluate: &'a mut dyn FnMut(P) -> Result<Value>,
}

impl<P> Oracle<'_, P> {
    /// The value of a position, which need not be split or in standard form.
    pub fn evaluate(&mut self, position: P) -> Result<Value> {
        (self.evaluate)(position)
    }
}
