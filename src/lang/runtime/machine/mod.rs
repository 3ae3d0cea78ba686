//! The machine that runs compiled code.
//!
//! All that a running program holds is in lists on the heap, and none of it is on the processor's stack. So the
//! depth of calls is limited by memory alone, even in a browser.
//!
//! A good order to read in: `execute` has the loop over instructions, and `operands` reads their inputs. `call_sites`
//! and `calls` start a call, and `frames` goes from one call to another. `options` has the brackets of games.

mod call_sites;
mod calls;
mod execute;
mod frames;
mod operands;
mod options;
mod rulesets;

use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::lang::object::{Cursor, Object};
use crate::lang::runtime::builtin::{Builtin, Caller};
use crate::lang::runtime::code::Label;
use crate::lang::runtime::environment::{Closure, Environment, Globals, Routine};
use crate::lang::runtime::frame::{Frame, Outside};
use crate::lang::runtime::games::notes::Notes;
use crate::lang::runtime::host::Host;
use crate::lang::runtime::instance::{Arguments, Instance, Registry};
use std::cell::Cell;
use std::sync::Arc;

pub(crate) struct Machine<'m> {
    pub engine: &'m Engine,
    host: Option<&'m mut dyn Host>,
    /// For each running call: its local variables, and then the results that it has not yet used.
    stack: Vec<Object>,
    /// The call that has been begun, and is to run next.
    entering: Option<Activation>,
    /// What is to be done with the results of the running calls, the innermost last.
    sequels: Vec<Sequel>,
    /// The running loops, and the lists that are being gathered, each with the innermost last.
    cursors: Vec<Cursor>,
    lists: Vec<Gathering>,
    /// How many calls are inside each other.
    depth: usize,
    recent: Vec<Arc<Instance>>,
    pub(super) notes: Notes,
    /// From the call that has just been made, whose place the caller knows.
    warning: Option<Error>,
    /// Whether no built-in or question waits for the running code, so that each turn of a loop is a safe point.
    is_outermost: bool,
}

/// A call in a form that can be kept. Its [`Frame`] is made of this whenever it runs.
struct Activation {
    function: Function,
    /// The instance that it runs within. With none, it is that of the call with which the run began.
    instance: Option<Arc<Instance>>,
    base: usize,
    progress: Progress,
}

/// How far a call has got.
struct Progress {
    /// The instruction with which it starts, or the call that it waits for.
    at: Cell<usize>,
    /// How many sequels there were when it started.
    sequels: usize,
}

/// Where to find the function that a call runs.
enum Function {
    /// No global variable changes during a call, so the function need not be held. That matters, since threads that
    /// count references to one thing slow each other down.
    Global(usize),
    Held(Arc<Closure>),
}

/// What has become of a call that was begun.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Its result is on the stack, where its arguments were.
    Done,
    /// The call in [`Machine::entering`] must run first.
    Enter,
}

/// Something that is to be done with the result of a call, before the caller gets it.
enum Sequel {
    /// Keep it as the result of a `memo def` for these arguments.
    Remember(Arc<Instance>, Arguments),
    /// Tie the functions in it to the variables of this instance.
    Bind(Arc<Instance>),
    /// If it is a `game`, name that after this function and these arguments.
    NameRuleset(Arc<Closure>, Arguments),
    /// Take it as the key of the next element, for a built-in such as `sort_by`.
    Key(Box<Keying>),
}

struct Keying {
    builtin: &'static Builtin,
    /// The list of the elements, and the function that gives their keys.
    arguments: [Object; 2],
    keys: Vec<Object>,
}

/// The elements of a list, or the options on one side of a bar, so far.
#[derive(Default)]
struct Gathering {
    items: Vec<Object>,
    /// The truth value that ends the list. The opposite one is left out.
    settled_by: Option<bool>,
    /// How many cursors were open when it began.
    cursors: usize,
}

impl<'m> Machine<'m> {
    pub fn new(engine: &'m Engine, host: Option<&'m mut dyn Host>) -> Machine<'m> {
        Machine {
            engine,
            host,
            stack: Vec::new(),
            entering: None,
            sequels: Vec::new(),
            cursors: Vec::new(),
            lists: Vec::new(),
            depth: 0,
            recent: Vec::new(),
            notes: Notes::default(),
            warning: None,
            is_outermost: false,
        }
    }

    /// For a caller that is at a [safe point](Engine::safe_point).
    pub fn outermost(self) -> Machine<'m> {
        Machine { is_outermost: true, ..self }
    }

    /// Runs a top-level statement.
    pub fn run(mut self, globals: &mut Globals, closure: &Arc<Closure>) -> Result<Object> {
        let routine = closure.routine();
        self.stack.resize(routine.slots, Object::Unset);
        self.run_to_end(&mut Frame::new(closure, Outside::Changeable(&mut globals.environment)), routine.start)
    }

    /// Calls a function from outside any program. It, and any among its arguments, must be bound to their variables.
    pub fn apply(mut self, function: &Object, arguments: &[Object]) -> Result<Object> {
        let blank = Registry::of(self.engine).blank.get_or_init(|| Closure::of(Routine::blank()));
        self.stack.extend_from_slice(arguments);
        let result = self.call_to_end(&Frame::new(blank, Outside::Fixed(&Environment::default())), function, 0);
        if let Some(warning) = self.warning.take() {
            self.warn(warning)?;
        }
        result
    }

    /// Runs the body of a `game` for one position.
    #[inline]
    pub(super) fn run_body(
        &mut self,
        instance: &Arc<Instance>,
        arguments: &[Object],
        is_noting: bool,
    ) -> Result<Object> {
        self.run_in_position(instance, arguments, instance.closure.routine().start, is_noting)
    }

    /// Runs the code from `start` on, with the arguments of a position.
    pub(super) fn run_in_position(
        &mut self,
        instance: &Arc<Instance>,
        arguments: &[Object],
        start: Label,
        is_noting: bool,
    ) -> Result<Object> {
        let base = self.stack.len();
        self.stack.extend(arguments.iter().cloned());
        self.open_frame(instance.closure.routine(), base).inspect_err(|_| self.pop_to(base))?;
        self.run_call(&mut Frame::of(instance, base, is_noting), start)
    }

    /// Passes a warning on to the host. It fails if warnings are denied.
    fn warn(&mut self, warning: Error) -> Result<()> {
        self.host.as_mut().map_or(Ok(()), |host| host.warn(warning))
    }

    /// Ends a call whose arguments start at `base`.
    #[inline(always)]
    fn finish(&mut self, base: usize, result: Object) -> Result<Step> {
        self.pop_to(base);
        self.stack.push(result);
        Ok(Step::Done)
    }

    #[inline(always)]
    fn pop(&mut self) -> Object {
        self.stack.pop().expect("an earlier instruction pushed it")
    }

    #[inline(always)]
    fn pop_to(&mut self, length: usize) {
        while self.stack.len() > length {
            self.pop().discard();
        }
    }
}

impl Caller for Machine<'_> {
    fn call(&mut self, frame: &Frame, function: &Object, arguments: &[Object], may_sweep: bool) -> Result<Object> {
        let base = self.stack.len();
        self.stack.extend_from_slice(arguments);
        let was_outermost = self.is_outermost;
        self.is_outermost &= may_sweep;
        let result = self.call_to_end(frame, function, base);
        self.is_outermost = was_outermost;
        result
    }

    fn is_outermost(&self) -> bool {
        self.is_outermost
    }

    fn warn_after_call(&mut self, warning: Error) {
        self.warning.get_or_insert(warning);
    }

    fn host(&mut self) -> Option<&mut dyn Host> {
        self.host.as_mut().map(|host| &mut **host as _)
    }
}
