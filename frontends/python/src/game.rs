//! Games, with Python's operators.

use crate::convert::{to_cgt, to_python};
use crate::object::Held;
use crate::worker::{operate, work};
use cgt_lang::{AnswerKind, Data, Object, Operation};
use pyo3::IntoPyObjectExt;
use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString};

/// A game: `Game("<1|0>")`, `Game([1], [0])` with Left's and Right's options, or `Game(1)`.
///
/// It keeps its form, and is evaluated only when something is asked of it. Comparing, hashing and printing go by value.
/// The order is partial, so `not G <= H` does not mean `G > H`: see `confused_with`.
#[pyclass(frozen, extends = Held, module = "cgt_lang")]
pub struct Game;

/// A game or a number. For anything else, an operator gives `NotImplemented`.
pub struct Operand(pub Object);

impl FromPyObject<'_, '_> for Operand {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, '_, PyAny>) -> PyResult<Operand> {
        if let Ok(game) = value.cast_exact::<Game>() {
            return Ok(Operand(own(&game).clone()));
        }
        let may_be_one = value.hasattr("__float__")? && !value.is_instance_of::<PyBool>();
        let object = may_be_one.then(|| to_cgt(&value)).transpose()?;
        let operand = object.filter(|object| matches!(object.kind(), AnswerKind::Game | AnswerKind::Number));
        operand.map(Operand).ok_or_else(|| PyTypeError::new_err("expected a game or a number"))
    }
}

type Answer<'py> = PyResult<Bound<'py, PyAny>>;

/// Whether it is a plain number that is also a game.
fn is_dyadic(object: &Object) -> bool {
    object.kind() == AnswerKind::Number
        && !matches!(object.data(), Data::Fraction(_, denominator) if denominator.magnitude().count_ones() > 1)
}

impl Game {
    /// A number is a game too, unless it is one such as 1/3.
    pub fn of(py: Python<'_>, object: Object) -> Answer<'_> {
        if object.kind() == AnswerKind::Number && !is_dyadic(&object) {
            return to_python(py, &object);
        }
        Bound::new(py, Held::of(object).add_subclass(Game))?.into_bound_py_any(py)
    }

    fn apply<'py>(py: Python<'py>, operation: Operation, a: &Object, b: &Object) -> Answer<'py> {
        Game::of(py, operate(py, operation, a, b)?)
    }

    /// A `Game` keeps its form, so even numbers stay apart in a sum.
    fn sum<'py>(py: Python<'py>, operation: Operation, a: &Object, b: &Object) -> Answer<'py> {
        match operation {
            _ if !is_dyadic(a) || !is_dyadic(b) => Game::apply(py, operation, a, b),
            Operation::Add => Game::apply(py, Operation::DisjunctiveSum, a, b),
            _ => Game::apply(py, Operation::DisjunctiveSum, a, &operate(py, Operation::Subtract, &0.into(), b)?),
        }
    }
}

/// Whether a function would get it as an `int` or a `Fraction`.
#[pyfunction]
pub fn is_plain_number(game: &Bound<Game>) -> bool {
    own(game).kind() == AnswerKind::Number
}

fn own<'a>(game: &'a Bound<Game>) -> &'a Object {
    &game.as_super().get().0
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (left = None, right = None))]
    fn new(py: Python, left: Option<Bound<PyAny>>, right: Option<Bound<PyAny>>) -> PyResult<PyClassInitializer<Game>> {
        let game = py.import("cgt_lang._convert")?.call_method1("game", (left, right))?;
        Ok(Held::of(to_cgt(&game)?).add_subclass(Game))
    }

    fn __repr__(this: &Bound<Self>) -> PyResult<String> {
        let (py, game) = (this.py(), own(this));
        let text = work(py, |session, _| session.show(game))?.text;
        Ok(format!("Game({})", PyString::new(py, &text).repr()?))
    }

    fn __add__<'py>(this: &Bound<'py, Self>, other: Operand) -> Answer<'py> {
        Game::sum(this.py(), Operation::Add, own(this), &other.0)
    }

    fn __radd__<'py>(this: &Bound<'py, Self>, other: Operand) -> Answer<'py> {
        // Python's `sum` starts from 0, which is no part of the sum that was meant.
        match other.0.data() {
            Data::Integer(0) => this.into_bound_py_any(this.py()),
            _ => Game::sum(this.py(), Operation::Add, &other.0, own(this)),
        }
    }

    fn __sub__<'py>(this: &Bound<'py, Self>, other: Operand) -> Answer<'py> {
        Game::sum(this.py(), Operation::Subtract, own(this), &other.0)
    }

    fn __rsub__<'py>(this: &Bound<'py, Self>, other: Operand) -> Answer<'py> {
        Game::sum(this.py(), Operation::Subtract, &other.0, own(this))
    }

    fn __mul__<'py>(this: &Bound<'py, Self>, count: Operand) -> Answer<'py> {
        let (Operand(count), game) = (count, own(this));
        let is_multiple = is_dyadic(game) && matches!(count.data(), Data::Integer(..=-2 | 2..));
        Game::apply(this.py(), if is_multiple { Operation::Copies } else { Operation::Multiply }, &count, game)
    }

    fn __rmul__<'py>(this: &Bound<'py, Self>, count: Operand) -> Answer<'py> {
        Game::__mul__(this, count)
    }

    fn __neg__<'py>(this: &Bound<'py, Self>) -> Answer<'py> {
        Game::__mul__(this, Operand((-1).into()))
    }

    fn __pos__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __richcmp__(this: &Bound<Self>, other: Operand, comparison: CompareOp) -> PyResult<bool> {
        let Operand(other) = other;
        let holds = |operation, a, b| Ok(operate(this.py(), operation, a, b)? == true.into());
        match comparison {
            CompareOp::Eq => holds(Operation::Equal, own(this), &other),
            CompareOp::Ne => holds(Operation::Equal, own(this), &other).map(|is_equal: bool| !is_equal),
            CompareOp::Lt => holds(Operation::Less, own(this), &other),
            CompareOp::Le => holds(Operation::AtMost, own(this), &other),
            CompareOp::Gt => holds(Operation::Less, &other, own(this)),
            CompareOp::Ge => holds(Operation::AtMost, &other, own(this)),
        }
    }

    fn __bool__(this: &Bound<Self>) -> PyResult<bool> {
        Game::__richcmp__(this, Operand(0.into()), CompareOp::Ne)
    }

    fn __hash__(this: &Bound<Self>) -> PyResult<isize> {
        this.as_super().get().hash(this.py())
    }

    /// Whether it is neither at most nor at least `other`, so that the first player wins their difference.
    fn confused_with(this: &Bound<Self>, other: Operand) -> PyResult<bool> {
        Ok(operate(this.py(), Operation::Confused, own(this), &other.0)? == true.into())
    }
}
