//! Python's functions and positions inside the engine.

use crate::convert::{to_cgt, to_python};
use crate::object::Held;
use crate::watchdog::watching;
use cgt_lang::{Caller, Foreign, ForeignError, Object};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

thread_local! {
    /// The work whose call this thread's Python code is answering.
    static CALLER: RefCell<Option<Caller>> = const { RefCell::new(None) };
}

pub fn caller() -> Option<Caller> {
    CALLER.with_borrow(Clone::clone)
}

struct PyForeign {
    thing: Py<PyAny>,
    hash: u64,
}

/// A thing that cannot be hashed equals only itself.
pub fn wrap(thing: &Bound<PyAny>) -> Arc<dyn Foreign> {
    let hash = thing.hash().map_or(thing.as_ptr() as u64, |hash| hash as u64);
    Arc::new(PyForeign { thing: thing.clone().unbind(), hash })
}

pub fn unwrap(foreign: &dyn Foreign) -> &Py<PyAny> {
    &(foreign as &dyn Any).downcast_ref::<PyForeign>().expect("only this module makes them").thing
}

/// A function or a position, which the engine passes back as it is.
#[pyfunction]
pub fn foreign(thing: &Bound<PyAny>) -> Held {
    Held(Object::foreign(wrap(thing)))
}

/// The same for something that is never a position, so that its hash is not needed.
#[pyfunction]
pub fn opaque(thing: Py<PyAny>) -> Held {
    Held(Object::foreign(Arc::new(PyForeign { hash: thing.as_ptr() as u64, thing })))
}

impl PyForeign {
    fn described_by<T: for<'py> FromPyObjectOwned<'py>>(&self, module: &str, function: &str) -> PyResult<T> {
        Python::attach(|py| py.import(module)?.call_method1(function, (&self.thing,))?.extract().map_err(Into::into))
    }
}

impl Foreign for PyForeign {
    fn text(&self) -> String {
        self.described_by("cgt_lang._convert", "text_of").unwrap_or("…".into())
    }

    fn hash(&self) -> u64 {
        self.hash
    }

    fn equals(&self, other: &dyn Foreign) -> bool {
        self.thing.is(unwrap(other)) || Python::attach(|py| self.thing.bind(py).eq(unwrap(other)).unwrap_or(false))
    }

    fn fingerprint(&self) -> Result<String, ForeignError> {
        Ok(self.described_by("cgt_lang._fingerprint", "fingerprint")?)
    }

    fn reads(&self) -> Result<Vec<(String, String)>, ForeignError> {
        Ok(self.described_by("cgt_lang._fingerprint", "reads")?)
    }

    fn call(&self, arguments: &[Object], caller: &Caller) -> Result<Object, ForeignError> {
        Python::attach(|py| {
            let outer = CALLER.replace(Some(caller.clone()));
            let result = watching(py, caller, || {
                let arguments = arguments.iter().map(|argument| to_python(py, argument));
                to_cgt(&self.thing.bind(py).call1(PyTuple::new(py, arguments.collect::<PyResult<Vec<_>>>()?)?)?)
            });
            CALLER.set(outer);
            let result = result?.ok_or("stopped")?;
            if result.as_ref().is_err_and(|error| !error.is_instance_of::<PyException>(py)) {
                caller.interrupt();
            }
            Ok(result?)
        })
    }
}
