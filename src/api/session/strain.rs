//! What the tests need to put the engine under strain. It is no part of the API, and may change in any release.

use super::state::Session;
use crate::engine::Params;

#[doc(hidden)]
impl Session {
    pub fn tune(&mut self, params: Params) {
        self.engine.params = params;
    }

    /// The steps that the last statement took.
    pub fn steps(&self) -> u64 {
        self.engine.budget().steps()
    }
}
