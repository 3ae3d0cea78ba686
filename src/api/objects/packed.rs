//! Parcels, as a binding or a front end holds them.

use super::foreign::{Foreign, adapted, owned_by_binding};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::lang::object::Object;
use crate::lang::parcel::Parcel;
use std::sync::Arc;

/// An object written out, for another process or a later release.
#[derive(Clone)]
pub struct Packed {
    /// JSON, with a format version. It has the forms of games, and the text and the variables of functions.
    pub text: String,
    /// The things of your own that were in it, which you must send along.
    pub foreign: Vec<Arc<dyn Foreign>>,
}

impl Packed {
    pub(crate) fn of(engine: &Engine, object: &Object) -> Result<Packed> {
        let parcel = Parcel::of(engine, object)?;
        let foreign = parcel.foreign.iter().filter_map(|foreign| owned_by_binding(foreign)).cloned().collect();
        Ok(Packed { text: parcel.text(), foreign })
    }

    pub(crate) fn open(&self, engine: &Engine) -> Result<Object> {
        engine.budget().reserve(self.text.len().saturating_mul(16))?;
        let mut parcel = Parcel::from_text(&self.text)?;
        parcel.foreign = self.foreign.iter().cloned().map(adapted).collect();
        parcel.open(engine)
    }
}
