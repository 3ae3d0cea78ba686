//! A file of the library, once it has been compiled.

use super::entries::Entry;
use crate::base::error::{Result, Source};
use crate::engine::Engine;
use crate::lang::compile::compile;
use crate::lang::object::Object;
use crate::lang::runtime::{Globals, Machine, Registry};
use crate::lang::syntax;
use std::sync::Arc;

/// What a file defines, each bound to the others.
pub(super) struct Module {
    pub entry: &'static Entry,
    definitions: Arc<[(String, Object)]>,
}

impl Module {
    pub fn load(engine: &Engine, entry: &'static Entry) -> Result<Module> {
        let definitions = Registry::of(engine).module(entry.name, || {
            let (source, mut globals) =
                (Arc::new(Source::new(format!("{}.cgt", entry.name), entry.source)), Globals::new(engine));
            for statement in syntax::parse_all(entry.source, engine.budget())? {
                let closure = compile(engine, &mut globals, &source, &statement)?;
                Machine::new(engine, None).run(&mut globals, &closure)?;
            }
            globals.defined().map(|(name, object)| Ok((name.into(), globals.export(engine, object.clone())?))).collect()
        })?;
        Ok(Module { entry, definitions })
    }

    pub fn defines(&self, name: &str) -> Option<&Object> {
        self.definitions.iter().find_map(|(own, object)| (own == name).then_some(object))
    }

    /// `None` if the file has no such function.
    pub fn call(&self, engine: &Engine, name: &str, arguments: &[Object]) -> Result<Option<Object>> {
        // A function that is set aside would have to start again from nothing.
        let call = |function| engine.budget().in_one_piece(|| Machine::new(engine, None).apply(function, arguments));
        self.defines(name).map(call).transpose()
    }
}
