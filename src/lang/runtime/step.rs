//! Compiled statements.

use super::Machine;
use super::code::{Code, Place, Sequence, Test};
use super::environment::{Closure, Environment};
use super::machine::CallFrame;
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::lang::object::{Object, index};
use crate::lang::syntax::tree::{Name, Operator};
use smallvec::SmallVec;
use std::sync::Arc;

/// Where statements run. Only those at the top level can change a global variable.
pub(crate) trait Scope {
    fn frame(&self) -> CallFrame<'_>;
    fn global(&mut self, slot: usize) -> &mut Object;
}

impl Scope for &CallFrame<'_> {
    #[inline(always)]
    fn frame(&self) -> CallFrame<'_> {
        **self
    }

    fn global(&mut self, _: usize) -> &mut Object {
        unreachable!("every name that a function assigns to is local")
    }
}

pub(crate) struct Top<'t> {
    pub environment: &'t mut Environment,
    pub closure: &'t Arc<Closure>,
}

impl Scope for Top<'_> {
    #[inline(always)]
    fn frame(&self) -> CallFrame<'_> {
        CallFrame { base: 0, closure: self.closure, environment: self.environment, within: None, is_noting: false }
    }

    #[inline(always)]
    fn global(&mut self, slot: usize) -> &mut Object {
        self.environment.global_mut(slot).change()
    }
}

impl Place {
    #[inline(always)]
    fn change<T>(self, machine: &mut Machine, scope: &mut impl Scope, change: impl FnOnce(&mut Object) -> T) -> T {
        let held = match self {
            Place::Local(slot) => &mut machine.stack[scope.frame().base + slot],
            Place::Global(slot) => scope.global(slot),
            Place::Captured(_) | Place::Itself => unreachable!("every name that a function assigns to is local"),
        };
        match held {
            Object::Variable(variable) => {
                // The change may evaluate games, so it must not run under the lock.
                let mut object = std::mem::take(variable.0.0.lock().change());
                let result = change(&mut object);
                variable.0.0.lock().object = object;
                result
            }
            _ => change(held),
        }
    }
}

pub(crate) enum Pattern {
    Name(Place),
    List(Span, Vec<Pattern>),
}

impl Pattern {
    #[inline(always)]
    pub fn bind(&self, value: Object, machine: &mut Machine, scope: &mut impl Scope) -> Result<()> {
        match self {
            Pattern::Name(place) => {
                place.change(machine, scope, |held| std::mem::replace(held, value).discard());
                Ok(())
            }
            Pattern::List(span, parts) => Self::unpack(parts, &value, machine, scope).map_err(|error| error.at(*span)),
        }
    }

    fn unpack(parts: &[Pattern], value: &Object, machine: &mut Machine, scope: &mut impl Scope) -> Result<()> {
        let items = value.to_list(machine.engine)?;
        if items.len() != parts.len() {
            let (wanted, given) = (parts.len(), value.brief(machine.engine));
            return Err(Error::new(format!("this unpacks {wanted} elements, but {given} has {}", items.len())));
        }
        deeper(|| parts.iter().zip(items.iter()).try_for_each(|(part, item)| part.bind(item.clone(), machine, scope)))
    }
}

/// `name[indices]… op= value`
pub(crate) struct Update {
    pub place: Place,
    pub name: Name,
    pub indices: Vec<Code>,
    pub operator: Option<Operator>,
    pub value: Code,
    pub span: Span,
}

pub(crate) enum Step {
    Run(Code),
    Return(Code),
    Assign(Pattern, Code),
    Update(Box<Update>),
    If(Vec<(Test, Vec<Step>)>, Vec<Step>),
    While(Test, Vec<Step>),
    For(Pattern, Box<Sequence>, Vec<Step>),
    Break,
    Continue,
}

enum Flow {
    Next,
    Break,
    Continue,
    Return(Object),
}

/// Runs a body, and gives what it returns.
#[inline(always)]
pub(crate) fn result(body: &[Step], machine: &mut Machine, scope: &mut impl Scope) -> Result<Object> {
    if let [Step::Return(code)] = body {
        return code.eval(machine, &scope.frame());
    }
    Ok(if let Flow::Return(object) = run(body, machine, scope)? { object } else { Object::Nothing })
}

fn run(steps: &[Step], machine: &mut Machine, scope: &mut impl Scope) -> Result<Flow> {
    for step in steps {
        match step {
            Step::Run(code) => code.eval(machine, &scope.frame())?.discard(),
            Step::Return(code) => return code.eval(machine, &scope.frame()).map(Flow::Return),
            Step::Assign(pattern, code) => pattern.bind(code.eval(machine, &scope.frame())?, machine, scope)?,
            Step::Update(update) => update.run(machine, scope)?,
            Step::Break => return Ok(Flow::Break),
            Step::Continue => return Ok(Flow::Continue),
            Step::If(..) | Step::While(..) | Step::For(..) => match deeper(|| step.run_block(machine, scope))? {
                Flow::Next => {}
                other => return Ok(other),
            },
        }
    }
    Ok(Flow::Next)
}

impl Step {
    #[inline]
    fn run_block(&self, machine: &mut Machine, scope: &mut impl Scope) -> Result<Flow> {
        let (body, mut cursor) = match self {
            Step::If(branches, otherwise) => {
                for (test, body) in branches {
                    if test.holds(machine, &scope.frame())? {
                        return run(body, machine, scope);
                    }
                }
                return run(otherwise, machine, scope);
            }
            Step::While(_, body) => (body, None),
            Step::For(_, sequence, body) => (body, Some(sequence.open(machine, &scope.frame())?)),
            _ => return Ok(Flow::Next),
        };
        loop {
            machine.engine.budget().poll()?;
            match (self, cursor.as_mut().and_then(Iterator::next)) {
                (Step::For(pattern, ..), Some(element)) => pattern.bind(element, machine, scope)?,
                (Step::While(test, _), _) if test.holds(machine, &scope.frame())? => {}
                _ => return Ok(Flow::Next),
            }
            match run(body, machine, scope)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => return Ok(Flow::Next),
                returned => return Ok(returned),
            }
        }
    }
}

impl Update {
    #[inline]
    fn run(&self, machine: &mut Machine, scope: &mut impl Scope) -> Result<()> {
        let (engine, mut indices) = (machine.engine, SmallVec::<[Object; 2]>::new());
        for index in &self.indices {
            indices.push(index.eval(machine, &scope.frame())?);
        }
        let value = self.value.eval(machine, &scope.frame())?;
        self.place.change(machine, scope, |held| match held {
            Object::Unset => Err(self.place.unset(&self.name)),
            _ => index::assign(engine, held, &indices, self.operator, value).map_err(|error| error.at(self.span)),
        })
    }
}
