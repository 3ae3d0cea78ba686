//! What the solver remembers of a user's `game`.

use crate::base::error::Result;
use crate::base::table::{Interner, SharedMap};
use crate::engine::SearchMemory;
use crate::form::{Handle, Slot};
use crate::lang::object::Object;
use crate::lang::runtime::instance::Arguments;
use smallvec::SmallVec;
use std::sync::OnceLock;

/// The numbers of the parts of a position.
pub(super) type Indices = SmallVec<[u32; 4]>;

/// Each instance has its own.
pub(crate) struct Tables {
    pub(super) serial_number: u32,
    /// With `splits`, only parts are here.
    pub(super) positions: Interner<Arguments, Slot>,
    pub(super) splits: OnceLock<SharedMap<Arguments, Indices>>,
    pub(super) memory: SearchMemory<Handle>,
}

impl Tables {
    pub fn new(serial_number: u32) -> Tables {
        let (positions, splits, memory) = Default::default();
        Tables { serial_number, positions, splits, memory }
    }

    #[inline]
    pub(super) fn intern(&self, arguments: &[Object]) -> Result<u32> {
        Ok(self.positions.intern(arguments, || arguments.into())?)
    }
}
