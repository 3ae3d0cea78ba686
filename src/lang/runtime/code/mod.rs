//! Compiled code: a flat list of instructions for a stack machine.
//!
//! An instruction takes its inputs as [`Operand`]s, and leaves its result on the stack. No instruction contains other
//! instructions, so a call can be set aside at any point with nothing but its place in the list.
//!
//! For example, the body of `def f(n) = if n < 1 then 1 else n * f(n - 1)` is about this:
//!
//! ```text
//! 0  Compare  n < 1, and go to 2 if it is false
//! 1  Return   1
//! 2  Push     n
//! 3  Call     f(n - 1)
//! 4  Return   (from the stack) * (from the stack)
//! ```

pub(crate) mod int_fast_path;
mod operand;

pub(crate) use operand::{Operand, Operation, Pattern, Place};

use crate::base::error::{Result, Span};
use crate::engine::{Engine, Mover};
use crate::lang::object::{Identified, Object};
use crate::lang::runtime::environment::Routine;
use crate::lang::syntax::tree::{Comparison, Name, Operator};
use int_fast_path::IntExpr;
use std::sync::Arc;

/// The index of an instruction. While code is compiled, it is a number that stands for one.
#[derive(Clone, Copy)]
pub(crate) struct Label(pub usize);

/// Makes an object of some others, which it may take.
pub(crate) type Computation = dyn Fn(&Engine, &mut [Object]) -> Result<Object> + Send + Sync;

/// The tag has a byte of its own, since it is read for every instruction that runs.
#[repr(u8)]
pub(crate) enum Instruction {
    Push(Operand),
    /// Pushes what a variable holds, even if that is `Unset`, and does not call a name that is called by being read.
    Peek(Place),
    Discard(Operand),
    Store(Pattern, Operand),
    Update(Box<Update>),
    /// Pushes an element of the first operand. The span is that of the index.
    Index(Box<[Operand; 2]>, Span),
    /// Replaces so many objects on the stack by one. This serves for whatever is too rare to need an instruction.
    Compute(usize, Box<Computation>),
    /// Pushes a function that captures what is in these places.
    Function(Identified<Routine>, Vec<Place>),

    Jump(Label),
    /// Jumps back to the start of a `while` loop, and polls the budget.
    Repeat(Label),
    /// Jumps if a truth value equals `when`.
    Branch {
        truth: Operand,
        span: Span,
        when: bool,
        to: Label,
    },
    /// Jumps if the result of a comparison equals `when`.
    Compare {
        test: Box<Test>,
        when: bool,
        to: Label,
    },
    /// One link of a chain such as `a < b < c`. If it holds, it pushes its right side for the next link.
    /// Otherwise it jumps, and pushes both sides if it `keeps_sides`.
    Link {
        test: Box<Test>,
        keeps_sides: bool,
        fails: Label,
    },
    /// Pops the sides of an inequality that failed, and tells the host if they are confused games.
    Gloss,

    /// Starts a loop, by putting a cursor on the stack of cursors.
    Open(Operand, Span),
    OpenRange {
        ends: Box<[Operand; 2]>,
        spans: [Span; 2],
        inclusive: bool,
    },
    /// Binds the next element and jumps to the loop's body. If none is left, it closes the cursor.
    Next {
        pattern: Pattern,
        body: Label,
        may_scan: bool,
    },
    /// Closes a cursor early.
    Close,

    /// Starts to gather a list. If it is the argument of `any` or `all`, one element may settle it.
    BeginList(Option<Box<Callee>>),
    /// Adds an element, and jumps if that settles the list.
    Append {
        element: Operand,
        span: Span,
        settled: Label,
    },
    EndList,

    /// Starts the options on one side of a bar. `body` is set in the body of a `game`, where the solver may want only
    /// one player's options, and the other's are skipped.
    BeginOptions {
        body: Option<Mover>,
        skip: Label,
    },
    /// Stands after the start of a loop over options, and does the work of the loop if the solver allows a quicker way.
    Shortcut(Box<Shortcut>),
    Option(Box<OptionSite>),
    /// Makes a game of the options on one side, or on two.
    Brackets {
        is_body: bool,
        has_bar: bool,
    },

    /// Reports a callee that has no value before its arguments are worked out. See [`CallSite::as_forms`].
    CheckCallee {
        callee: Box<Callee>,
        as_forms: Option<Label>,
    },
    Call(Box<CallSite>),
    Return(Operand),
}

/// `name[indices]… op= value`, with the indices on the stack.
pub(crate) struct Update {
    pub place: Place,
    pub name: Name,
    pub indices: usize,
    pub operator: Option<Operator>,
    pub value: Operand,
    pub span: Span,
}

pub(crate) struct Test {
    pub comparison: Comparison,
    pub sides: [Operand; 2],
    pub span: Span,
}

/// What is called: a variable, or an object that lies on the stack below the arguments.
#[derive(Clone)]
pub(crate) struct Callee {
    pub variable: Option<(Place, Name)>,
    /// For the name of a built-in, the global variable that is meant while a local one has no value.
    pub fallback: Option<Place>,
}

/// A place in a program where something is called.
pub(crate) struct CallSite {
    pub callee: Callee,
    /// How many arguments there are. The last of them are in `operands`, and the others are on the stack.
    pub count: usize,
    pub operands: Vec<Operand>,
    /// A copy of the call whose arguments keep their sums of numbers, for a built-in that goes by form.
    pub as_forms: Option<Label>,
    /// Where the caller goes on.
    pub next: Label,
    pub span: Span,
    pub argument_spans: Vec<Span>,
    /// Whether it is the body of a `game`, an option in it, or a summand of one of those.
    pub is_option: bool,
}

/// An option between brackets. A list there stands for its elements.
pub(crate) struct OptionSite {
    pub value: Operand,
    pub span: Span,
    /// In the body of a `game`, who can move to it.
    pub body: Option<Mover>,
    /// Between braces with no bar, a number other than 0 is refused. The advice then quotes all that is written there.
    pub in_set: Option<Arc<[WrittenOption]>>,
}

pub(crate) struct WrittenOption {
    pub span: Span,
    pub has_clauses: bool,
}

/// For options with one `for` and no `if`, in the body of a `game`.
pub(crate) struct Shortcut {
    pub mover: Mover,
    pub done: Label,
    /// For an option that only adds up calls with integer arguments: the slot of the loop's variable, and those calls.
    pub summed_calls: Option<(usize, Vec<IntCall>)>,
}

/// What is called, and the arguments.
pub(crate) type IntCall = (Place, Vec<IntExpr>);

impl Instruction {
    /// The places that it may go on to.
    pub fn labels(&mut self) -> [Option<&mut Label>; 2] {
        match self {
            Instruction::Jump(label)
            | Instruction::Repeat(label)
            | Instruction::Branch { to: label, .. }
            | Instruction::Compare { to: label, .. }
            | Instruction::Link { fails: label, .. }
            | Instruction::Next { body: label, .. }
            | Instruction::Append { settled: label, .. }
            | Instruction::BeginOptions { skip: label, .. } => [Some(label), None],
            Instruction::Shortcut(shortcut) => [Some(&mut shortcut.done), None],
            Instruction::CheckCallee { as_forms, .. } => [as_forms.as_mut(), None],
            Instruction::Call(site) => [site.as_forms.as_mut(), Some(&mut site.next)],
            _ => [None, None],
        }
    }
}
