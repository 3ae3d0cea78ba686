//! The state of a running program, and calls of functions.

use super::environment::{Closure, Environment, Routine, Variable, Versioned};
use super::instance::{Arguments, Instance, Registry, bound};
use super::int_fast_path::IntFunction;
use super::listing::Notes;
use super::step::Top;
use super::{Builtin, Call, Globals, Shard, UserPosition, step};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::form::Game;
use crate::io::FileSystem;
use crate::lang::object::{Deep, Foreign, Identified, Object, explain_loopy, show};
use crate::lang::syntax::tree::FunctionKind;
use crate::render::Style;
use crate::theory::convention::Convention;
use crate::value::Player;
use std::ops::RangeInclusive;
use std::sync::Arc;

const MAX_CALLS: usize = 1_000_000;
const RECENT_INSTANCES: usize = 8;

/// What a program can do to the world outside it.
pub(crate) trait Host {
    fn style(&self) -> Style;
    fn print(&mut self, text: &str) -> Result<()>;
    /// Tells of something that changes no result, once for each place. It fails if warnings are denied.
    fn warn(&mut self, _warning: Error) -> Result<()> {
        Ok(())
    }
    /// Whether prose is set to the width of a page, and so must not be broken into lines.
    fn reflows_prose(&self) -> bool {
        false
    }
    /// Says in words what the result of the statement means.
    fn gloss(&mut self, _gloss: &'static str) {}
    /// Offers a game to a front end that plays games in a way of its own, and says whether it took it.
    fn hand_over(&mut self, _game: &Game, _first: Player, _user: Player, _convention: Convention) -> bool {
        false
    }
    /// A line from the user, or `None` at the end of the input.
    fn ask(&mut self, prompt: &str) -> Result<Option<String>>;
    /// Whether a person answers, so that an extra question takes no line from a program.
    fn is_attended(&self) -> bool {
        false
    }
    /// The path `-` stands for all that is left of the standard input.
    fn read_file(&mut self, path: &str) -> Result<Vec<u8>>;
    fn files(&self) -> &dyn FileSystem;
    /// The share of a survey that is to be done here.
    fn shard(&self) -> Option<Shard> {
        None
    }
    fn arguments(&self) -> &[String];
    fn random(&mut self) -> &mut fastrand::Rng;
}

/// What a running call can see.
#[derive(Clone, Copy)]
pub(crate) struct CallFrame<'f> {
    /// Where its local variables start in the stack.
    pub base: usize,
    pub closure: &'f Arc<Closure>,
    pub environment: &'f Environment,
    /// The `game` or `memo def` that it runs for, whose copy of the environment it reads.
    pub within: Option<&'f Arc<Instance>>,
    /// Whether this is the body of a `game` whose options are noted for the solver.
    pub is_noting: bool,
}

impl<'f> CallFrame<'f> {
    pub fn of(instance: &'f Arc<Instance>, base: usize, is_noting: bool) -> CallFrame<'f> {
        CallFrame {
            base,
            closure: &instance.closure,
            environment: &instance.environment,
            within: Some(instance),
            is_noting,
        }
    }
}

pub(crate) struct Machine<'m> {
    pub engine: &'m Engine,
    pub host: Option<&'m mut dyn Host>,
    /// The local variables of all running calls.
    pub stack: Vec<Object>,
    calls: usize,
    recent: Vec<Arc<Instance>>,
    pub notes: Notes,
    /// From the call that has just been made, whose place the caller knows.
    pub warning: Option<Error>,
}

impl<'m> Machine<'m> {
    pub fn new(engine: &'m Engine, host: Option<&'m mut dyn Host>) -> Machine<'m> {
        Machine {
            engine,
            host,
            stack: Vec::new(),
            calls: 0,
            recent: Vec::new(),
            notes: Notes::default(),
            warning: None,
        }
    }

    /// Runs a top-level statement.
    pub fn run(mut self, globals: &mut Globals, closure: &Arc<Closure>) -> Result<Object> {
        self.stack.resize(closure.routine().slots, Object::Unset);
        step::result(&closure.routine().body, &mut self, &mut Top { environment: &mut globals.environment, closure })
    }

    /// Runs something with no variables in sight but those in the stack.
    pub fn outside_any_call<T>(&mut self, run: impl FnOnce(&mut Self, &CallFrame) -> T) -> T {
        let blank =
            || Closure { routine: Identified(Arc::new(Routine::blank())), captures: Deep::default(), origin: None };
        let (closure, environment) =
            (Registry::of(self.engine).blank.get_or_init(|| blank().into()), &Environment::default());
        run(self, &CallFrame { base: 0, closure, environment, within: None, is_noting: false })
    }

    /// Calls a function from outside any program. It, and any among its arguments, must be bound to their variables.
    pub fn apply(mut self, function: &Object, arguments: &[Object]) -> Result<Object> {
        self.stack.extend_from_slice(arguments);
        let result = self.outside_any_call(|machine, frame| machine.call(frame, function, 0));
        self.warning.take().map_or(Ok(()), |warning| self.warn(warning))?;
        result
    }

    /// Passes a warning on to the host. It fails if warnings are denied.
    pub fn warn(&mut self, warning: Error) -> Result<()> {
        self.host.as_mut().map_or(Ok(()), |host| host.warn(warning))
    }

    #[inline(always)]
    pub fn pop_to(&mut self, length: usize) {
        while self.stack.len() > length
            && let Some(top) = self.stack.pop()
        {
            top.discard();
        }
    }

    /// Calls a function on the arguments that lie in the stack from `base` on. The caller pops what is left there.
    #[inline]
    pub fn call(&mut self, frame: &CallFrame, function: &Object, base: usize) -> Result<Object> {
        match function {
            Object::Function(closure) => self.call_closure(frame, closure, base),
            Object::Builtin(builtin) => self.call_builtin(frame, builtin, base),
            Object::Bound(instance) => self.call_bound(frame, instance, base),
            Object::Ruleset(ruleset) => self.call_ruleset(frame, ruleset, base),
            Object::Foreign(foreign) => self.call_foreign(frame, foreign, base),
            Object::Game(_) if let Some(ruleset) = function.named_ruleset(self.engine)? => {
                self.call(frame, &ruleset, base)
            }
            Object::Rule(_) => {
                Err(function.is_not("a function").help("make a ruleset of it first: `ruleset(r)(\"xo.\")`"))
            }
            Object::Int(_) | Object::Number(_) | Object::NumberSum(_) => {
                Err(function.is_not("a function").help("for a multiple, write `n * (G)`"))
            }
            Object::Game(_) | Object::Form(_) => Err(function
                .is_not("a function")
                .help("a position takes all its arguments at once, as in `nim(3, 2)`, and a sum needs `+`")),
            Object::List(_) | Object::Range(_) | Object::Map(_) => {
                Err(function.is_not("a function").help("to index it, write `xs[i]`"))
            }
            _ => Err(function.is_not("a function")),
        }
    }

    /// It runs in an environment of its own, so each function that goes in or comes out takes its variables along.
    fn call_bound(&mut self, frame: &CallFrame, instance: &Arc<Instance>, base: usize) -> Result<Object> {
        for argument in self.stack[base..].iter_mut().filter(|argument| !argument.is_unboxed()) {
            if let Some(tied) = bound(self.engine, argument, frame.environment)? {
                *argument = tied;
            }
        }
        let result = self.call_closure(&CallFrame::of(instance, base, false), &instance.closure, base)?;
        Ok(bound(self.engine, &result, &instance.environment)?.unwrap_or(result))
    }

    #[inline(never)]
    fn call_foreign(&mut self, frame: &CallFrame, foreign: &Foreign, base: usize) -> Result<Object> {
        foreign.call(self.engine, self.take_arguments(frame, base)?.into_vec())
    }

    fn call_builtin(&mut self, frame: &CallFrame, builtin: &Builtin, base: usize) -> Result<Object> {
        let engine = self.engine;
        check_arity(|| builtin.signature.into(), &builtin.arity, self.stack.len() - base)?;
        engine.budget().poll()?;
        for (index, argument) in self.stack[base..].iter_mut().enumerate() {
            match argument {
                Object::Range(_) if !builtin.takes_ranges => {
                    *argument = argument.listed(engine).map_err(|error| error.in_argument(index))?
                }
                Object::NumberSum(sum) if !builtin.goes_by_form => *argument = sum.total.clone(),
                _ => {}
            }
        }
        let mut call = Call { engine, arguments: self.stack.drain(base..).collect(), machine: self, frame };
        (builtin.run)(&mut call).or_else(|error| after_refusal(engine, builtin, &call.arguments, error))
    }

    #[inline]
    pub fn check_arity(&self, closure: &Closure, base: usize) -> Result<()> {
        let (routine, given) = (closure.routine(), self.stack.len() - base);
        let wanted = routine.parameters.len();
        check_arity(|| format!("{}({})", routine.name, routine.parameters.join(", ")), &(wanted..=wanted), given)
    }

    #[inline]
    fn call_closure(&mut self, frame: &CallFrame, closure: &Arc<Closure>, base: usize) -> Result<Object> {
        if let Err(mismatch) = self.check_arity(closure, base) {
            return self.call_named(frame, closure, base, mismatch);
        }
        let routine = closure.routine();
        if let Some(word) = IntFunction::call(routine, &self.stack[base..], frame.environment, self.engine.budget())? {
            return Ok(Object::Int(word));
        }
        if routine.kind == FunctionKind::Plain && !routine.defines_rulesets {
            return self.enter(&CallFrame { base, closure, is_noting: false, ..*frame });
        }
        self.call_special(frame, closure, base)
    }

    /// A `game` without parameters takes arguments if it names a ruleset.
    #[inline(never)]
    fn call_named(
        &mut self,
        frame: &CallFrame,
        closure: &Arc<Closure>,
        base: usize,
        mismatch: Error,
    ) -> Result<Object> {
        if !closure.routine().may_name_a_ruleset {
            return Err(mismatch);
        }
        let ruleset = self.instance(frame, closure)?.ruleset(self.engine)?.ok_or(mismatch)?;
        deeper(|| self.call(frame, &ruleset, base))
    }

    #[inline(never)]
    fn call_special(&mut self, frame: &CallFrame, closure: &Arc<Closure>, base: usize) -> Result<Object> {
        let routine = closure.routine();
        if routine.kind == FunctionKind::Plain {
            let origin = Some((routine.name.clone(), Deep(self.stack[base..].to_vec())));
            return Ok(match self.enter(&CallFrame { base, closure, is_noting: false, ..*frame })? {
                Object::Function(made) if made.routine().kind == FunctionKind::Ruleset => {
                    let (routine, captures) = (made.routine.clone(), made.captures.clone());
                    Object::Function(Arc::new(Closure { routine, captures, origin }))
                }
                other => other,
            });
        }
        let instance = self.instance(frame, closure)?;
        if let Some(ruleset) = instance.ruleset_if_any(self.engine)? {
            return Ok(ruleset);
        }
        if routine.kind != FunctionKind::Memo {
            return Ok(Object::Game(UserPosition::game(instance, self.take_position(frame, base)?)));
        }
        let arguments = self.take_arguments(frame, base)?;
        if let Some(known) = instance.results.get(&arguments) {
            return Ok(known);
        }
        self.stack.extend(arguments.iter().cloned());
        let result = self.enter(&CallFrame::of(&instance, base, false))?;
        instance.results.insert(&arguments, result.clone());
        Ok(result)
    }

    /// Takes the arguments from the stack, each function with its variables.
    pub fn take_arguments(&mut self, frame: &CallFrame, base: usize) -> Result<Arguments> {
        let engine = self.engine;
        let bind = |argument: Object| Ok(bound(engine, &argument, frame.environment)?.unwrap_or(argument));
        self.stack.drain(base..).map(bind).collect()
    }

    /// The same as the key of a position, in which a sum of numbers is its total: `heap(2 + 3)` is `heap(5)`.
    pub fn take_position(&mut self, frame: &CallFrame, base: usize) -> Result<Arguments> {
        let engine = self.engine;
        let settle = |object: &Object| match object {
            Object::NumberSum(sum) => Ok(Some(sum.total.clone())),
            _ => bound(engine, object, frame.environment),
        };
        self.stack.drain(base..).map(|argument| Ok(argument.replaced(engine, &settle)?.unwrap_or(argument))).collect()
    }

    pub fn instance(&mut self, frame: &CallFrame, closure: &Arc<Closure>) -> Result<Arc<Instance>> {
        let is_it = |instance: &&Arc<Instance>| Arc::ptr_eq(&instance.closure, closure);
        let recent = || self.recent.iter().filter(is_it).find(|instance| instance.is_current(frame.environment));
        if let Some(instance) = frame.within.filter(is_it).or_else(recent) {
            return Ok(instance.clone());
        }
        let instance = Registry::of(self.engine).instance(self.engine, closure, frame.environment)?;
        self.recent.retain(|earlier| !Arc::ptr_eq(&earlier.closure, closure));
        self.recent.truncate(RECENT_INSTANCES - 1);
        self.recent.insert(0, instance.clone());
        Ok(instance)
    }

    /// Runs something in the frame of a position.
    pub(super) fn with_arguments(
        &mut self,
        instance: &Arc<Instance>,
        arguments: &Arguments,
        is_noting: bool,
        run: impl FnOnce(&mut Self, &CallFrame) -> Result<Object>,
    ) -> Result<Object> {
        let base = self.stack.len();
        self.stack.extend(arguments.iter().cloned());
        let result = run(self, &CallFrame::of(instance, base, is_noting));
        self.pop_to(base);
        result
    }

    /// Runs a body whose arguments are in the stack.
    #[inline]
    pub fn enter(&mut self, frame: &CallFrame) -> Result<Object> {
        self.enter_with(frame, |machine| step::result(&frame.closure.routine().body, machine, &mut &*frame))
    }

    #[inline(always)]
    pub fn enter_with(&mut self, frame: &CallFrame, run: impl FnOnce(&mut Self) -> Result<Object>) -> Result<Object> {
        let routine = frame.closure.routine();
        if self.calls >= MAX_CALLS {
            return Err(Error::new("this recursion is too deep: the limit is 1,000,000 calls")
                .help("check that it has a case that ends it"));
        }
        self.engine.budget().poll()?;
        while self.stack.len() < frame.base + routine.slots {
            self.stack.push(Object::Unset);
        }
        for &slot in &routine.shared_slots {
            let held = &mut self.stack[frame.base + slot];
            let variable = Variable(Versioned { object: std::mem::take(held), version: 0 }.into());
            *held = Object::Variable(Identified(Arc::new(variable)));
        }
        self.calls += 1;
        let result = deeper(|| run(self));
        self.calls -= 1;
        result.map_err(|error| self.leaving(frame, error))
    }

    #[cold]
    fn leaving(&self, frame: &CallFrame, mut error: Error) -> Error {
        let routine = frame.closure.routine();
        if error.stop() == Some(Stop::StackFull) && self.calls > 1 {
            error.0.message = "this recursion is too deep: the limit is the browser's stack".into();
        }
        error.within(&routine.source).during(|| {
            let plain = |object: &Object| match object {
                Object::Variable(variable) => frame.environment.with_variable(variable, |held| held.object.clone()),
                _ => object.clone(),
            };
            let arguments: Vec<_> = self.stack[frame.base..][..routine.parameters.len()].iter().map(plain).collect();
            frame
                .closure
                .call_term(self.engine, &arguments)
                .map_or("…".into(), |term| show::brief(self.engine, &term))
        })
    }
}

/// A theory may answer for its own values. Otherwise the error gets what help the arguments suggest.
#[cold]
fn after_refusal(engine: &Engine, builtin: &Builtin, arguments: &[Object], error: Error) -> Result<Object> {
    Err(match (error.kind(), arguments) {
        (ErrorKind::Mistake, [first, others @ ..]) if let Some(theory) = first.theory() => {
            return theory.answer(engine, builtin.name(), others).map_err(|own| own.in_argument(0))?.ok_or(error);
        }
        (ErrorKind::Signal(Signal::Loopy), _) => {
            explain_loopy(engine, error, &format!("`{}`", builtin.name()), arguments)
        }
        (ErrorKind::NotImpartial, [Object::Int(n @ 1..), ..]) => {
            error.help(format!("{n} is a number, with moves for Left alone; for a heap, write `*{n}` or `nim({n})`"))
        }
        _ => error,
    })
}

#[inline]
pub(super) fn check_arity(
    signature: impl FnOnce() -> String,
    wanted: &RangeInclusive<usize>,
    given: usize,
) -> Result<()> {
    if *wanted.start() <= given && given <= *wanted.end() {
        Ok(())
    } else {
        Err(wrong_arity(signature(), wanted, given))
    }
}

#[cold]
fn wrong_arity(signature: String, wanted: &RangeInclusive<usize>, given: usize) -> Error {
    let count = match (*wanted.start(), *wanted.end()) {
        (1, 1) => "1 argument".into(),
        (least, most) if least == most => format!("{least} arguments"),
        (least, usize::MAX) => format!("{least} or more arguments"),
        (least, most) if least + 1 == most => format!("{least} or {most} arguments"),
        (least, most) => format!("{least} to {most} arguments"),
    };
    Error::new(format!("`{signature}` takes {count}, not {given}")).of_kind(ErrorKind::WrongArity)
}
