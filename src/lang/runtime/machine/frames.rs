//! Going from a call to the one that it makes, and back. The caller waits in a list, so nothing here recurses.

use super::{Activation, Function, Machine, Step};
use crate::base::error::{Error, Result};
use crate::base::stack::deeper;
use crate::lang::object::{Identified, Object, show};
use crate::lang::runtime::environment::{Routine, Variable, Versioned};
use crate::lang::runtime::frame::{Frame, Outside};
use std::sync::Arc;

const MAX_CALLS: usize = 1_000_000;

impl Activation {
    /// `first` is the call with which the run began.
    #[inline(always)]
    fn frame<'a>(&'a self, first: &'a Frame) -> Frame<'a> {
        let (environment, within) = match &self.instance {
            Some(instance) => (&*instance.environment, Some(instance)),
            None => (first.environment(), first.within),
        };
        let closure = match &self.function {
            Function::First => first.closure,
            Function::Held(closure) => closure,
            Function::Global(slot) => match environment.global(*slot).map(|held| &held.object) {
                Some(Object::Function(closure)) => closure,
                _ => unreachable!("no global variable changes during a call"),
            },
        };
        Frame { base: self.base, closure, outside: Outside::Fixed(environment), within, is_noting: false }
    }
}

impl Machine<'_> {
    /// Runs the code of `first` from `start` until it returns, and all the calls that it makes.
    ///
    /// A call ends with a result or an error, and either is handed to its caller, at the instruction that made the call.
    pub(super) fn run_to_end(&mut self, first: &mut Frame, start: usize) -> Result<Object> {
        let (floor, cursors, lists) = (self.waiting.len(), self.cursors.len(), self.lists.len());
        let sequels = self.sequels.len();
        let mut running =
            Activation { function: Function::First, instance: None, base: first.base, at: start, sequels };
        let mut returned = None;
        loop {
            let is_first = matches!(running.function, Function::First);
            let mut frame = if is_first { first.lend() } else { running.frame(first) };
            let mut at = running.at;
            let result = match self.execute(&mut frame, &mut at, running.sequels, returned.take()) {
                Ok(Step::Enter(mut callee)) => {
                    if callee.instance.is_none() {
                        callee.instance = running.instance.clone();
                    }
                    running.at = at;
                    self.waiting.push(std::mem::replace(&mut running, callee));
                    continue;
                }
                Ok(Step::Done(object)) => Ok(object),
                Err(error) => Err(error),
            };
            if is_first {
                debug_assert_eq!(self.waiting.len(), floor);
                if result.is_err() {
                    self.cursors.truncate(cursors);
                    self.lists.truncate(lists);
                }
                return result;
            }
            returned = Some(self.close_frame(&frame, result));
            running = self.waiting.pop().expect("every call but the first has a caller");
        }
    }

    /// Runs a call whose frame has been opened, for code in Rust that waits for the result.
    pub(super) fn run_call(&mut self, frame: &mut Frame, start: usize) -> Result<Object> {
        let result = deeper(|| self.run_to_end(frame, start));
        self.close_frame(frame, result)
    }

    /// Calls a function on the arguments that lie in the stack from `base` on, for code in Rust that waits for the result.
    pub(super) fn call_to_end(&mut self, frame: &Frame, function: &Object, base: usize) -> Result<Object> {
        let sequels = self.sequels.len();
        let mut step = self.begin_call(frame, function, base);
        loop {
            step = match self.follow_sequels(frame, sequels, step) {
                Ok(Step::Enter(callee)) => self.run_call(&mut callee.frame(frame), callee.at).map(Step::Done),
                Ok(Step::Done(object)) => {
                    self.pop_to(base);
                    return Ok(object);
                }
                Err(error) => {
                    self.pop_to(base);
                    return Err(error);
                }
            };
        }
    }

    /// Makes room for the local variables of a call whose arguments lie in the stack from `base` on.
    #[inline(always)]
    pub(super) fn open_frame(&mut self, routine: &Routine, base: usize) -> Result<()> {
        if self.depth >= MAX_CALLS {
            return Err(too_deep());
        }
        self.engine.budget().poll()?;
        while self.stack.len() < base + routine.slots {
            self.stack.push(Object::Unset);
        }
        for &slot in &routine.shared_slots {
            let held = &mut self.stack[base + slot];
            let variable = Variable(Versioned { object: std::mem::take(held), version: 0 }.into());
            *held = Object::Variable(Identified(Arc::new(variable)));
        }
        self.depth += 1;
        Ok(())
    }

    #[inline(always)]
    fn close_frame(&mut self, frame: &Frame, result: Result<Object>) -> Result<Object> {
        let result = result.map_err(|error| self.with_call_traced(frame, error));
        self.depth -= 1;
        self.pop_to(frame.base);
        result
    }

    /// Adds a call to the chain of those that led to an error.
    #[cold]
    fn with_call_traced(&self, frame: &Frame, error: Error) -> Error {
        let routine = frame.closure.routine();
        let plain = |object: &Object| match object {
            Object::Variable(variable) => frame.environment().with_variable(variable, |held| held.object.clone()),
            _ => object.clone(),
        };
        error.within(&routine.source).during(|| {
            let arguments: Vec<_> = self.stack[frame.base..][..routine.parameters.len()].iter().map(plain).collect();
            let call = frame.closure.call_term(self.engine, &arguments);
            call.map_or("…".into(), |term| show::brief(self.engine, &term))
        })
    }
}

#[cold]
fn too_deep() -> Error {
    Error::new("this recursion is too deep: the limit is 1,000,000 calls").help("check that it has a case that ends it")
}
