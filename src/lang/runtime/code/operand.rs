//! What instructions read and write.

use crate::base::error::{Error, ErrorKind, Span};
use crate::lang::object::Object;
use crate::lang::syntax::tree::{Name, Operator};

/// Where a name's value is kept.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Local(usize),
    Captured(usize),
    /// The running function.
    Itself,
    Global(usize),
}

impl Place {
    #[cold]
    pub fn unset(self, Name { text, span }: &Name) -> Error {
        match self {
            Place::Global(_) => Error::new(format!("unknown name `{text}`")).of_kind(ErrorKind::UnknownName),
            _ => Error::new(format!("`{text}` has no value yet")).help(
                "a name that a function assigns to is its own, since it cannot assign to a variable outside it; \
                 give it a value first, or return the new value",
            ),
        }
        .at(*span)
    }
}

/// An input of an instruction. Simple expressions are written into the instruction, and so never touch the stack.
///
/// Invariant: operands that come from the stack were worked out first, so they stand to the left of all the others.
#[repr(u8)]
pub(crate) enum Operand {
    /// The object on top of the stack, which is popped.
    Stack,
    Int(i64),
    Constant(Object),
    Variable(Place, Box<Name>),
    Operation(Box<Operation>),
}

pub(crate) struct Operation {
    pub operator: Operator,
    pub operands: [Operand; 2],
    pub span: Span,
}

impl Operand {
    /// How deep its operations are nested.
    pub fn height(&self) -> usize {
        match self {
            Operand::Operation(operation) => 1 + operation.operands.iter().map(Operand::height).max().unwrap_or(0),
            _ => 0,
        }
    }
}

/// The left side of an assignment, or the variables of a loop.
pub(crate) enum Pattern {
    Name(Place),
    List(Span, Vec<Pattern>),
}
