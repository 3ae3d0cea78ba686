//! Outcomes, relations, genera and Smith values, whose classes are in `_symbols.py`.

use crate::convert::{to_cgt, to_python};
use crate::errors::exception;
use crate::worker::operate;
use cgt_lang::{Object, Operation, SymbolKind};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};

fn read(py: Python, kind: &str, text: &str) -> PyResult<Object> {
    let kind = SymbolKind::named(kind).ok_or_else(|| PyValueError::new_err("there is no such kind of symbol"))?;
    Object::symbol(kind, text).map_err(|error| exception(py, &error))
}

/// A string, or the symbol that it is.
pub fn of_string(text: &Bound<PyString>) -> PyResult<Object> {
    static SYMBOL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = text.py();
    if text.is_exact_instance_of::<PyString>()
        || !text.is_instance(SYMBOL.import(py, "cgt_lang._symbols", "Symbol")?)?
    {
        return Ok(text.to_str()?.into());
    }
    read(py, &text.getattr(intern!(py, "_kind"))?.extract::<String>()?, text.to_str()?)
}

pub fn made<'py>(py: Python<'py>, kind: SymbolKind, text: &str) -> PyResult<Bound<'py, PyAny>> {
    static MADE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    MADE.import(py, "cgt_lang._symbols", "made")?.call1((kind.name(), text))
}

/// The one that a text spells.
#[pyfunction]
pub fn symbol<'py>(py: Python<'py>, kind: &str, text: &str) -> PyResult<Bound<'py, PyAny>> {
    to_python(py, &read(py, kind, text)?)
}

#[pyfunction]
pub fn is_at_most(a: &Bound<PyAny>, b: &Bound<PyAny>) -> PyResult<bool> {
    Ok(operate(a.py(), Operation::AtMost, &to_cgt(a)?, &to_cgt(b)?)? == true.into())
}
