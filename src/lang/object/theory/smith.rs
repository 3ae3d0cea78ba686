//! Smith's infinite Grundy values, as objects.

use super::{SymbolKind, TheoryValue};
use crate::base::error::Result;
use crate::base::number::Surreal;
use crate::engine::Engine;
use crate::form::Term;
use crate::lang::object::Object;
use crate::lang::syntax::tree::Operator;
use crate::theory::loopy::Smith;

impl From<Smith> for Object {
    fn from(value: Smith) -> Object {
        if let Smith::Finite(size) = value { size.into() } else { Object::of_theory(value) }
    }
}

impl TheoryValue for Smith {
    fn kind(&self) -> &'static str {
        "a Smith value"
    }

    fn advice(&self) -> &'static str {
        "`nim_sum` adds it to another Grundy value, and `str(x)` gives its text"
    }

    fn term(&self) -> Term {
        Term::Text(self.to_string())
    }

    fn symbol(&self) -> Option<(SymbolKind, String)> {
        Some((SymbolKind::Smith, self.to_string()))
    }

    fn is_comparable_with(&self, other: &Object) -> bool {
        other.as_number().is_some() || other.as_theory::<Surreal>().is_some()
    }

    fn operate(&self, engine: &Engine, operator: Operator, [a, b]: [&Object; 2]) -> Result<Option<Object>> {
        let read = |operand: &Object| match operand.as_theory::<Smith>() {
            Some(value) => Ok(value.clone()),
            None => operand.to_natural(engine).map(Smith::Finite),
        };
        (operator == Operator::NimSum).then(|| Ok(read(a)?.plus(read(b)?).into())).transpose()
    }
}
