//! Functions and positions that belong to another language.

use super::object::Object;
use crate::base::budget::Limits;
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::lang::object::{self, ForeignThing, Object as Inner};
use std::any::Any;
use std::sync::Arc;

/// What your own code fails with. It comes back as the [`source`](std::error::Error::source) of an [`Error`].
pub type ForeignError = Box<dyn std::error::Error + Send + Sync>;

/// Something of your own inside a program, such as a Python function. See [`Object::foreign`].
pub trait Foreign: Any + Send + Sync {
    /// How it is written.
    fn text(&self) -> String;

    /// The same for things that are equal. It is asked for often.
    fn hash(&self) -> u64;

    /// Whether it is the same position as another, whose hash is the same. It must not use a session.
    fn equals(&self, other: &dyn Foreign) -> bool;

    /// A text that changes if anything does that could change its results. Journals depend on it.
    fn fingerprint(&self) -> Result<String, ForeignError>;

    /// The name and a fingerprint of each thing that it reads, so that a journal can say which has changed.
    fn reads(&self) -> Result<Vec<(String, String)>, ForeignError> {
        Ok(Vec::new())
    }

    /// Calls it. That happens on the thread that asked the question, or in a survey, on several at once.
    fn call(&self, arguments: &[Object], caller: &Caller) -> Result<Object, ForeignError>;
}

/// The work that has called a [`Foreign`] function. See [`Session::work_for`](crate::Session::work_for).
#[derive(Clone)]
pub struct Caller {
    pub(crate) limits: Limits,
    pub(crate) threads: usize,
}

impl Caller {
    /// Raises the interrupt of that work, so that not even `attempt` goes on after the call.
    pub fn interrupt(&self) {
        self.limits.interrupt();
    }

    /// Whether that work has met a limit or an interrupt, so that the call is in vain. Any thread may ask.
    pub fn has_stopped(&self) -> bool {
        self.limits.clone().budget().check().is_err()
    }
}

impl Object {
    /// Something of your own, which programs can pass on, use as a position, and call.
    pub fn foreign(thing: Arc<dyn Foreign>) -> Object {
        Object::plain(Inner::Foreign(adapted(thing)))
    }
}

/// Stands between a program and a thing of the binding's, and converts the objects that pass between them.
struct Adapter(Arc<dyn Foreign>);

pub(super) fn adapted(thing: Arc<dyn Foreign>) -> Arc<object::Foreign> {
    Arc::new(object::Foreign(Box::new(Adapter(thing))))
}

/// The inverse of [`adapted`].
pub(super) fn owned_by_binding(foreign: &object::Foreign) -> Option<&Arc<dyn Foreign>> {
    (&*foreign.0 as &dyn Any).downcast_ref().map(|Adapter(thing)| thing)
}

fn caused_by(cause: ForeignError, error: Option<Error>) -> Error {
    let mut error = error.unwrap_or_else(|| Error::new(cause.to_string()));
    error.0.cause = Some(cause.into());
    error
}

impl ForeignThing for Adapter {
    fn text(&self) -> String {
        self.0.text()
    }

    fn hash(&self) -> u64 {
        self.0.hash()
    }

    fn equals(&self, other: &dyn ForeignThing) -> bool {
        (other as &dyn Any).downcast_ref().is_some_and(|Adapter(other)| self.0.equals(&**other))
    }

    fn fingerprint(&self) -> Result<String> {
        self.0.fingerprint().map_err(|cause| caused_by(cause, None))
    }

    fn reads(&self) -> Result<Vec<(String, String)>> {
        self.0.reads().map_err(|cause| caused_by(cause, None))
    }

    fn call(&self, engine: &Engine, arguments: Vec<Inner>) -> Result<Inner> {
        let arguments: Vec<Object> = arguments.into_iter().map(|argument| Object::of(engine, argument)).collect();
        let caller = Caller { limits: engine.budget().limits(), threads: engine.thread_count() };
        match self.0.call(&arguments, &caller) {
            // It may have caught the error of a limit, and made up a result.
            Ok(result) => engine.budget().check().map_err(Error::from).and_then(|()| result.within(engine).cloned()),
            // If a limit has been reached, that is why it failed.
            Err(cause) => Err(caused_by(cause, engine.budget().check().err().map(Error::from))),
        }
    }
}
