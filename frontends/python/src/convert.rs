//! Between Python's types and the language's. `_convert.py` brings the rarer ones down to these.

use crate::errors::exception;
use crate::game::Game;
use crate::object::{Figure, Function, Graph, Held};
use crate::value::Value;
use crate::worker::work;
use crate::{foreign, symbol};
use cgt_lang::{AnswerKind, BigInt, Builtin, Data, Object, Player};
use pyo3::exceptions::PyRecursionError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFrozenSet, PyInt, PyList, PySet, PyString, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, intern};

const MAX_DEPTH: usize = 500;
const PLAYERS: [(&str, Option<Player>); 3] =
    [("Left", Some(Player::Left)), ("Right", Some(Player::Right)), ("Draw", None)];

fn fraction_type(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static FRACTION: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    FRACTION.import(py, "fractions", "Fraction")
}

fn player_type(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static PLAYER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    PLAYER.import(py, "cgt_lang._convert", "Player")
}

fn deeper(depth: usize) -> PyResult<usize> {
    let too_deep = || PyRecursionError::new_err(format!("this is nested more than {MAX_DEPTH} levels deep"));
    Some(depth + 1).filter(|&depth| depth <= MAX_DEPTH).ok_or_else(too_deep)
}

/// Python limits the length of decimal texts, but not of these.
fn big_from(integer: &Bound<PyAny>) -> PyResult<BigInt> {
    let digits: String = integer.call_method1(intern!(integer.py(), "__format__"), ("x",))?.extract()?;
    Ok(BigInt::parse_bytes(digits.as_bytes(), 16).expect("Python wrote it"))
}

fn big_to<'py>(py: Python<'py>, integer: &BigInt) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call1((format!("{integer:x}"), 16))
}

fn made_by(py: Python, name: &str, list: Object) -> PyResult<Object> {
    let maker = Builtin::all().find(|builtin| builtin.name == name).expect("it is built in").function;
    work(py, |session, console| session.call(&maker, &[list], console))
}

pub fn to_cgt(value: &Bound<PyAny>) -> PyResult<Object> {
    to_cgt_within(value, 0)
}

fn to_cgt_within(value: &Bound<PyAny>, depth: usize) -> PyResult<Object> {
    let py = value.py();
    let list = |items: &Bound<PyAny>| {
        let items =
            items.try_iter()?.map(|item| to_cgt_within(&item?, deeper(depth)?)).collect::<PyResult<Vec<_>>>()?;
        Object::list(&items).map_err(|error| exception(py, &error))
    };
    if let Ok(held) = value.cast::<Held>() {
        Ok(held.get().0.clone())
    } else if value.is_none() {
        Ok(Object::none())
    } else if let Ok(truth) = value.cast::<PyBool>() {
        Ok(truth.is_true().into())
    } else if let Some(word) = value.cast::<PyInt>().ok().and_then(|integer| integer.extract::<i64>().ok()) {
        Ok(word.into())
    } else if let Ok(text) = value.cast::<PyString>() {
        symbol::of_string(text)
    } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
        list(value)
    } else if let Ok(entries) = value.cast::<PyDict>() {
        made_by(py, "dict", list(&entries.items())?)
    } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
        made_by(py, "set", list(value)?)
    } else if value.is_instance(player_type(py)?)? {
        let name = value.getattr(intern!(py, "name"))?.str()?;
        Ok(PLAYERS.into_iter().find(|player| name == player.0).and_then(|player| player.1).into())
    } else if value.is_instance_of::<PyInt>() || value.is_instance(fraction_type(py)?)? {
        let [numerator, denominator] = ["numerator", "denominator"].map(|part| big_from(&value.getattr(part)?));
        Object::fraction(numerator?, denominator?).map_err(|error| exception(py, &error))
    } else {
        to_cgt_within(&py.import("cgt_lang._convert")?.call_method1("plain", (value,))?, deeper(depth)?)
    }
}

pub fn to_python<'py>(py: Python<'py>, object: &Object) -> PyResult<Bound<'py, PyAny>> {
    to_python_within(py, object, false, 0)
}

/// What is to be a key or a member comes out as something that can be hashed.
fn to_python_within<'py>(py: Python<'py>, object: &Object, is_key: bool, depth: usize) -> PyResult<Bound<'py, PyAny>> {
    let part = |part: &Object, is_key| to_python_within(py, part, is_key, deeper(depth)?);
    let parts = |parts: &[Object], is_key| parts.iter().map(|item| part(item, is_key)).collect::<PyResult<Vec<_>>>();
    let held = || Held::of(object.clone());
    match object.kind() {
        AnswerKind::Game => return Bound::new(py, held().add_subclass(Game))?.into_bound_py_any(py),
        AnswerKind::Graph => return Bound::new(py, held().add_subclass(Graph))?.into_bound_py_any(py),
        AnswerKind::OtherValue => return Bound::new(py, held().add_subclass(Value))?.into_bound_py_any(py),
        AnswerKind::Text | AnswerKind::Table | AnswerKind::Picture => {
            return Bound::new(py, held().add_subclass(Figure))?.into_bound_py_any(py);
        }
        _ => {}
    }
    match object.data() {
        Data::None => Ok(py.None().into_bound(py)),
        Data::Boolean(truth) => truth.into_bound_py_any(py),
        Data::Integer(word) => word.into_bound_py_any(py),
        Data::Fraction(numerator, denominator) if denominator == 1.into() => big_to(py, &numerator),
        Data::Fraction(numerator, denominator) => {
            fraction_type(py)?.call1((big_to(py, &numerator)?, big_to(py, &denominator)?))
        }
        Data::Player(player) => {
            player_type(py)?.getattr(PLAYERS.into_iter().find(|named| named.1 == player).map_or("", |named| named.0))
        }
        Data::String(text) => text.into_bound_py_any(py),
        Data::Symbol(kind, text) => symbol::made(py, kind, &text),
        Data::List(items) if is_key => PyTuple::new(py, parts(&items, true)?)?.into_bound_py_any(py),
        Data::List(items) if items.iter().any(|item| item.kind() == AnswerKind::Game) => {
            static GAMES: PyOnceLock<Py<PyType>> = PyOnceLock::new();
            GAMES.import(py, "cgt_lang._moves", "Games")?.call1((parts(&items, false)?,))
        }
        Data::List(items) => parts(&items, false)?.into_bound_py_any(py),
        Data::Range(numbers) => {
            let [first, step, length] = numbers.map(|number| big_to(py, &number));
            py.import("cgt_lang._convert")?.call_method1("progression", (first?, step?, length?))
        }
        Data::Set(members) if is_key => PyFrozenSet::new(py, parts(&members, true)?)?.into_bound_py_any(py),
        Data::Set(members) => PySet::new(py, parts(&members, true)?)?.into_bound_py_any(py),
        Data::Map(entries) if !is_key => {
            let dict = PyDict::new(py);
            entries.iter().try_for_each(|(key, value)| dict.set_item(part(key, true)?, part(value, false)?))?;
            // Python takes `True` for 1, and would keep only one of them.
            if dict.len() == entries.len() {
                dict.into_bound_py_any(py)
            } else {
                Held(object.clone()).into_bound_py_any(py)
            }
        }
        Data::Foreign(thing) => Ok(foreign::unwrap(&**thing).bind(py).clone()),
        _ if object.kind() == AnswerKind::Function => {
            Bound::new(py, held().add_subclass(Function))?.into_bound_py_any(py)
        }
        _ => Held(object.clone()).into_bound_py_any(py),
    }
}
