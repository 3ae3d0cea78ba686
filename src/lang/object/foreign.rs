//! Things that belong to the program in which cgt is embedded, such as its functions.

use super::Object;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::stack::with_room;
use crate::engine::Engine;
use std::any::Any;
use std::hash::{Hash, Hasher};

/// Other code cannot grow the stack as ours does.
const STACK_NEEDED: usize = 1 << 20;

pub(crate) trait ForeignThing: Any + Send + Sync {
    fn text(&self) -> String;
    fn hash(&self) -> u64;
    fn equals(&self, other: &dyn ForeignThing) -> bool;
    fn fingerprint(&self) -> Result<String>;
    fn reads(&self) -> Result<Vec<(String, String)>>;
    fn call(&self, engine: &Engine, arguments: Vec<Object>) -> Result<Object>;
}

/// A box, so that an [`Object`] stays two words long.
pub(crate) struct Foreign(pub Box<dyn ForeignThing>);

impl Foreign {
    pub fn fingerprint(&self) -> Result<String> {
        self.0.fingerprint()
    }

    /// Helpers turn back here: the code may have effects, or a lock that would make them slower than one thread.
    pub fn call(&self, engine: &Engine, arguments: Vec<Object>) -> Result<Object> {
        if engine.is_helper() {
            return Err(Signal::Dismissed.into());
        }
        engine.budget().spend(64)?;
        engine.budget().check()?;
        engine.budget().in_one_piece(|| with_room(STACK_NEEDED, 16 * STACK_NEEDED, || self.0.call(engine, arguments)))
    }
}

impl PartialEq for Foreign {
    fn eq(&self, other: &Foreign) -> bool {
        self.0.hash() == other.0.hash() && self.0.equals(&*other.0)
    }
}

impl Eq for Foreign {}

impl Hash for Foreign {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.hash());
    }
}
