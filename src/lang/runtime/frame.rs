//! What a running call can see.

use super::code::Place;
use super::environment::{Closure, Environment};
use super::instance::Instance;
use crate::lang::object::Object;
use std::sync::Arc;

/// The variables outside all calls. Only a statement at the top level can change them.
pub(crate) enum Outside<'f> {
    Fixed(&'f Environment),
    Changeable(&'f mut Environment),
}

pub(crate) struct Frame<'f> {
    /// Where its local variables start in the stack.
    pub base: usize,
    pub closure: &'f Arc<Closure>,
    pub outside: Outside<'f>,
    /// The `game` or `memo def` that it runs for, whose copy of the environment it reads.
    pub within: Option<&'f Arc<Instance>>,
    /// Whether this is the body of a `game` whose options are noted for the solver.
    pub is_noting: bool,
}

impl<'f> Frame<'f> {
    pub fn new(closure: &'f Arc<Closure>, outside: Outside<'f>) -> Frame<'f> {
        Frame { base: 0, closure, outside, within: None, is_noting: false }
    }

    pub fn of(instance: &'f Arc<Instance>, base: usize, is_noting: bool) -> Frame<'f> {
        let outside = Outside::Fixed(&instance.environment);
        Frame { base, closure: &instance.closure, outside, within: Some(instance), is_noting }
    }

    /// The same frame, lent for a shorter time.
    #[inline(always)]
    pub fn lend(&mut self) -> Frame<'_> {
        let outside = match &mut self.outside {
            Outside::Fixed(environment) => Outside::Fixed(environment),
            Outside::Changeable(environment) => Outside::Changeable(environment),
        };
        Frame { outside, ..*self }
    }

    #[inline(always)]
    pub fn environment(&self) -> &Environment {
        match &self.outside {
            Outside::Fixed(environment) => environment,
            Outside::Changeable(environment) => environment,
        }
    }

    #[inline(always)]
    pub fn global(&self, slot: usize) -> Option<&Object> {
        self.environment().global(slot).map(|held| &held.object)
    }

    /// What is kept in a place, which may be a shared variable rather than its value.
    #[inline(always)]
    pub fn peek<'a>(&'a self, place: Place, stack: &'a [Object]) -> Option<&'a Object> {
        // Two tests are quicker than the table of jumps that one `match` would make.
        if let Place::Local(slot) = place {
            return stack.get(self.base + slot);
        }
        match place {
            Place::Global(slot) => self.global(slot),
            Place::Captured(index) => self.closure.captures.get(index),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn holds_running_function(&self, place: Place, stack: &[Object]) -> bool {
        match self.peek(place, stack) {
            Some(Object::Function(closure)) => Arc::ptr_eq(closure, self.closure),
            Some(_) => false,
            None => place == Place::Itself,
        }
    }

    /// What a function that captures this place keeps.
    pub fn capture(&self, place: Place, stack: &[Object]) -> Object {
        match place {
            Place::Itself => Object::Function(self.closure.clone()),
            _ => self.peek(place, stack).cloned().unwrap_or(Object::Unset),
        }
    }

    /// The value in a place, or `Unset`.
    pub fn load(&self, place: Place, stack: &[Object]) -> Object {
        match self.capture(place, stack) {
            Object::Variable(variable) => self.environment().with_variable(&variable, |held| held.object.clone()),
            other => other,
        }
    }

    #[inline(always)]
    pub fn change<T>(&mut self, place: Place, stack: &mut [Object], change: impl FnOnce(&mut Object) -> T) -> T {
        let held = match (place, &mut self.outside) {
            (Place::Local(slot), _) => &mut stack[self.base + slot],
            (Place::Global(slot), Outside::Changeable(environment)) => environment.global_mut(slot).change(),
            _ => unreachable!("every name that a function assigns to is local"),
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
