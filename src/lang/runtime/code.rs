//! Compiled expressions. The commonest are matched inline, and the rest are closures.

use super::Machine;
use super::int_fast_path::IntExpr;
use super::machine::CallFrame;
use super::step::Pattern;
use crate::base::error::{Error, ErrorKind, Result, Span};
use crate::engine::Engine;
use crate::lang::object::{Object, Progression, arithmetic, compare};
use crate::lang::syntax::tree::{Comparison, FunctionKind, Name, Operator};
use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) type Run<T> = Box<dyn Fn(&mut Machine, &CallFrame) -> Result<T> + Send + Sync>;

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
    /// What is kept there, which may be a shared variable rather than its value.
    #[inline(always)]
    pub fn peek<'a>(self, machine: &'a Machine, frame: &CallFrame<'a>) -> Option<&'a Object> {
        match self {
            Place::Local(slot) => machine.stack.get(frame.base + slot),
            Place::Global(slot) => frame.environment.global(slot).map(|held| &held.object),
            Place::Captured(index) => frame.closure.captures.get(index),
            Place::Itself => None,
        }
    }

    #[inline(always)]
    pub fn is_running_function(self, machine: &Machine, frame: &CallFrame) -> bool {
        let is_running =
            |held: &Object| matches!(held, Object::Function(closure) if Arc::ptr_eq(closure, frame.closure));
        self.peek(machine, frame).map_or(self == Place::Itself, is_running)
    }

    pub fn copy(self, machine: &Machine, frame: &CallFrame) -> Object {
        match self {
            Place::Itself => Object::Function(frame.closure.clone()),
            _ => self.peek(machine, frame).cloned().unwrap_or(Object::Unset),
        }
    }

    /// The value, or `Unset`.
    pub fn load(self, machine: &Machine, frame: &CallFrame) -> Object {
        match self.copy(machine, frame) {
            Object::Variable(variable) => frame.environment.with_variable(&variable, |held| held.object.clone()),
            other => other,
        }
    }

    #[inline(never)]
    fn read(self, name: &Name, machine: &mut Machine, frame: &CallFrame) -> Result<Object> {
        let object = self.load(machine, frame);
        let is_called = match &object {
            Object::Unset => return Err(self.unset(name)),
            Object::Builtin(builtin) => builtin.is_bare,
            Object::Function(closure) => closure.routine().kind == FunctionKind::Position,
            _ => false,
        };
        if is_called {
            machine.call(frame, &object, machine.stack.len()).map_err(|error| error.at(name.span))
        } else {
            Ok(object)
        }
    }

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

/// An operand that is often a machine word, and costs nothing to look at.
#[derive(Clone, Copy)]
pub(crate) enum Leaf {
    Int(i64),
    Local(usize),
    Global(usize),
}

impl Leaf {
    #[inline(always)]
    fn small(self, machine: &Machine, frame: &CallFrame) -> Option<i64> {
        let held = match self {
            Leaf::Int(n) => return Some(n),
            Leaf::Local(slot) => Place::Local(slot).peek(machine, frame),
            Leaf::Global(slot) => Place::Global(slot).peek(machine, frame),
        };
        held?.word()
    }
}

pub(crate) enum Code {
    Int(i64),
    Read(Place, Box<Name>),
    /// Arithmetic on two leaves, and the general way to do it.
    Quick(Operator, [Leaf; 2], Run<Object>),
    Run(Run<Object>),
}

impl Code {
    pub fn new(run: impl Fn(&mut Machine, &CallFrame) -> Result<Object> + Send + Sync + 'static) -> Code {
        Code::Run(Box::new(run))
    }

    pub fn constant(object: Object) -> Code {
        if let Object::Int(n) = object { Code::Int(n) } else { Code::new(move |_, _| Ok(object.clone())) }
    }

    pub fn leaf(&self) -> Option<Leaf> {
        match *self {
            Code::Int(n) => Some(Leaf::Int(n)),
            Code::Read(Place::Local(slot), _) => Some(Leaf::Local(slot)),
            Code::Read(Place::Global(slot), _) => Some(Leaf::Global(slot)),
            _ => None,
        }
    }

    /// The value, if it is a machine word that can be had without running anything.
    #[inline(always)]
    pub fn small(&self, machine: &Machine, frame: &CallFrame) -> Option<i64> {
        match self {
            Code::Int(n) => Some(*n),
            Code::Read(place, _) => {
                if let Object::Int(n) = place.peek(machine, frame)? {
                    Some(*n)
                } else {
                    None
                }
            }
            Code::Quick(operator, [a, b], _) => {
                arithmetic::small(*operator, a.small(machine, frame)?, b.small(machine, frame)?)
            }
            Code::Run(_) => None,
        }
    }

    #[inline(always)]
    pub fn eval(&self, machine: &mut Machine, frame: &CallFrame) -> Result<Object> {
        match self {
            Code::Run(run) => run(machine, frame),
            _ if let Some(n) = self.small(machine, frame) => Ok(Object::Int(n)),
            Code::Int(n) => Ok(Object::Int(*n)),
            Code::Read(place, name) => place.read(name, machine, frame),
            Code::Quick(_, _, run) => run(machine, frame),
        }
    }
}

/// A compiled condition.
pub(crate) struct Test {
    pub quick: Option<(Comparison, [Leaf; 2])>,
    pub run: Run<bool>,
}

impl Test {
    pub fn new(run: impl Fn(&mut Machine, &CallFrame) -> Result<bool> + Send + Sync + 'static) -> Test {
        Test { quick: None, run: Box::new(run) }
    }

    #[inline(always)]
    pub fn holds(&self, machine: &mut Machine, frame: &CallFrame) -> Result<bool> {
        if let Some((comparison, [a, b])) = self.quick
            && let (Some(a), Some(b)) = (a.small(machine, frame), b.small(machine, frame))
            && let Some(truth) = compare::small(comparison, a, b)
        {
            return Ok(truth);
        }
        (self.run)(machine, frame)
    }
}

/// Something to loop over. A range is never made into a list for that.
pub(crate) enum Sequence {
    Range { ends: [(Code, Span); 2], inclusive: bool },
    Other(Code, Span),
}

pub(crate) enum Cursor {
    Small(std::ops::Range<i64>),
    Big(Progression),
    Items(Arc<crate::lang::object::Deep<Vec<Object>>>, usize),
}

impl Sequence {
    pub fn open(&self, machine: &mut Machine, frame: &CallFrame) -> Result<Cursor> {
        let engine = machine.engine;
        match self {
            Sequence::Range { ends: [start, end], inclusive } => {
                let mut integer = |(code, span): &(Code, Span)| {
                    code.eval(machine, frame)?.to_integer(engine).map_err(|error| error.at(*span))
                };
                let (start, end) = (integer(start)?, &integer(end)? + &i32::from(*inclusive).into());
                Ok(match start.to_i64().zip(end.to_i64()) {
                    Some((start, end)) => Cursor::Small(start..end),
                    None => Cursor::Big(Progression::between(start, &end)),
                })
            }
            Sequence::Other(code, span) => {
                Cursor::over(&code.eval(machine, frame)?, engine).map_err(|error| error.at(*span))
            }
        }
    }
}

impl Cursor {
    #[inline]
    pub fn over(list: &Object, engine: &Engine) -> Result<Cursor> {
        Ok(match list {
            Object::Range(range) => Cursor::Big((**range).clone()),
            _ => Cursor::Items(list.to_list(engine)?, 0),
        })
    }

    pub fn remaining(&self) -> usize {
        match self {
            Cursor::Small(range) => range.size_hint().0,
            Cursor::Big(range) => range.size(),
            Cursor::Items(items, next) => items.len().saturating_sub(*next),
        }
    }

    /// The integers that are left, for a range.
    pub fn range(&self) -> Option<Progression> {
        match self {
            Cursor::Small(range) => Some(Progression::between(range.start.into(), &range.end.into())),
            Cursor::Big(range) => Some(range.clone()),
            Cursor::Items(..) => None,
        }
    }
}

impl Iterator for Cursor {
    type Item = Object;

    #[inline(always)]
    fn next(&mut self) -> Option<Object> {
        match self {
            Cursor::Small(range) => range.next().map(Object::Int),
            Cursor::Big(range) => range.next(),
            Cursor::Items(items, next) => items.get(std::mem::replace(next, *next + 1)).cloned(),
        }
    }
}

pub(crate) enum Clause {
    For(Pattern, Sequence),
    If(Test),
}

/// An expression, and the clauses that spread it into any number of values.
pub(crate) struct Item {
    pub value: Code,
    pub span: Span,
    pub clauses: Vec<Clause>,
    /// For an option that only adds up calls with integer arguments, those calls.
    pub summed_calls: Option<Vec<(Place, Vec<IntExpr>)>>,
}

impl Item {
    /// Hands each value to `take`, until that breaks off.
    #[inline]
    pub fn each(
        &self,
        machine: &mut Machine,
        frame: &CallFrame,
        take: &mut impl FnMut(&mut Machine, Object) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        self.under(&self.clauses, machine, frame, take).map(drop)
    }

    #[inline(always)]
    fn under(
        &self,
        mut clauses: &[Clause],
        machine: &mut Machine,
        frame: &CallFrame,
        take: &mut impl FnMut(&mut Machine, Object) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        while let Some(clause) = clauses.split_off_first() {
            match clause {
                Clause::If(test) if test.holds(machine, frame)? => {}
                Clause::If(_) => return Ok(ControlFlow::Continue(())),
                Clause::For(pattern, sequence) => return self.repeat(pattern, sequence, clauses, machine, frame, take),
            }
        }
        let value = self.value.eval(machine, frame)?;
        take(machine, value).map_err(|error| error.at(self.span))
    }

    fn repeat(
        &self,
        pattern: &Pattern,
        sequence: &Sequence,
        inner: &[Clause],
        machine: &mut Machine,
        frame: &CallFrame,
        take: &mut impl FnMut(&mut Machine, Object) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        crate::base::stack::deeper(|| {
            for element in sequence.open(machine, frame)? {
                machine.engine.budget().poll()?;
                pattern.bind(element, machine, &mut &*frame)?;
                if self.under(inner, machine, frame, take)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Roughly how many values there are, without making them where that can be helped.
    pub fn count(&self, machine: &mut Machine, frame: &CallFrame) -> Result<usize> {
        if let [Clause::For(_, sequence)] = &self.clauses[..] {
            return Ok(sequence.open(machine, frame)?.remaining());
        }
        let mut count = 0;
        self.each(machine, frame, &mut |_, value| {
            count += if let Object::List(items) = &value { items.len() } else { 1 };
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(count)
    }

    /// Adds the values to a list. With `last`, it ends at that value, and leaves out the opposite one.
    pub fn collect(
        &self,
        list: &mut Vec<Object>,
        last: Option<bool>,
        machine: &mut Machine,
        frame: &CallFrame,
    ) -> Result<()> {
        self.each(machine, frame, &mut |machine, value| {
            if list.len() == list.capacity() || list.len() >= crate::base::budget::MAX_LIST {
                machine.engine.budget().reserve_list::<Object>(list.len() + 1)?;
            }
            match (last, &value) {
                (Some(last), Object::Bool(truth)) if *truth != last => return Ok(ControlFlow::Continue(())),
                _ => list.push(value),
            }
            Ok(if last.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })
    }
}
