//! What a built-in is, and what it can ask of the call that it answers.

use super::frame::Frame;
use super::host::Host;
use crate::base::error::{Error, Result};
use crate::base::number::Integer;
use crate::engine::Engine;
use crate::form::Game;
use crate::lang::object::{Deep, Object, Text};
use crate::lang::syntax::tree::FunctionKind;
use crate::render::{Pen, Style};
use crate::theory::choice;
use crate::value::{Player, Value};
use smallvec::SmallVec;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

pub(crate) struct Builtin {
    /// Such as `range(a, b, step?)` or `nim(heaps...)`. Without parentheses it is a constant.
    pub signature: &'static str,
    pub doc: &'static str,
    pub examples: &'static [&'static str],
    pub run: fn(&mut Call) -> Result<Object>,
    name_length: usize,
    pub arity: RangeInclusive<usize>,
    /// Whether the name alone calls it.
    pub is_bare: bool,
    /// Whether a long range reaches it as that, and not as a plain list.
    pub takes_ranges: bool,
    /// Whether its result depends on how a game is written, so that a sum of numbers must reach it as a sum.
    pub goes_by_form: bool,
    /// Whether its arguments are a list and a function, and it is given the function's result for each element instead.
    /// The machine makes those calls, so a recursion may go through them to any depth.
    pub takes_keys: bool,
    /// An element that settles the result, so that a comprehension in the call may end there.
    pub settled_by: Option<bool>,
}

impl Builtin {
    pub const fn new(
        signature: &'static str,
        doc: &'static str,
        examples: &'static [&'static str],
        run: fn(&mut Call) -> Result<Object>,
    ) -> Builtin {
        let bytes = signature.as_bytes();
        let (mut at, mut name_length, mut count, mut optional, mut is_open) = (0, bytes.len(), 0, 0, false);
        while at < bytes.len() {
            match bytes[at] {
                b'(' => (name_length, count) = (at, (bytes[at + 1] != b')') as usize),
                b',' => count += 1,
                b'?' => optional += 1,
                b'.' => is_open = true,
                _ => {}
            }
            at += 1;
        }
        let arity = count - optional - is_open as usize..=if is_open { usize::MAX } else { count };
        let is_bare = name_length == at;
        Builtin {
            signature,
            doc,
            examples,
            run,
            name_length,
            arity,
            is_bare,
            takes_ranges: false,
            goes_by_form: false,
            takes_keys: false,
            settled_by: None,
        }
    }

    pub const fn also_bare(self) -> Builtin {
        Builtin { is_bare: true, ..self }
    }

    pub const fn taking_ranges(self) -> Builtin {
        Builtin { takes_ranges: true, ..self }
    }

    pub const fn by_form(self) -> Builtin {
        Builtin { goes_by_form: true, ..self }
    }

    pub const fn taking_keys(self) -> Builtin {
        Builtin { takes_keys: true, ..self }
    }

    pub const fn settled_by(self, element: bool) -> Builtin {
        Builtin { settled_by: Some(element), ..self }
    }

    pub fn name(&self) -> &'static str {
        &self.signature[..self.name_length]
    }
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Builtin) -> bool {
        self.signature == other.signature
    }
}

impl Eq for Builtin {}

impl Hash for Builtin {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.signature.hash(state);
    }
}

fn elements<T>(engine: &Engine, list: &Object, read: impl Fn(&Object, &Engine) -> Result<T>) -> Result<Vec<T>> {
    list.to_list(engine)?.iter().map(|item| engine.budget().poll().map(|()| read(item, engine))?).collect()
}

/// Reads the arguments, or the elements of the only one if that is a list or a set.
pub(crate) fn several<T>(
    engine: &Engine,
    arguments: &[Object],
    read: impl Fn(&Object, &Engine) -> Result<T>,
) -> Result<Vec<T>> {
    let argument = |(index, argument)| read(argument, engine).map_err(|error| error.in_argument(index));
    match arguments {
        [list @ (Object::List(_) | Object::Range(_) | Object::Set(_))] => {
            elements(engine, list, read).map_err(|error| error.in_argument(0))
        }
        _ => arguments.iter().enumerate().map(argument).collect(),
    }
}

/// What a built-in can ask of the machine that calls it.
pub(crate) trait Caller {
    /// Calls a function, and waits for the result. Each call of this inside another takes some of the processor's stack.
    /// With `may_sweep`, the built-in promises that it has no value that is not held.
    fn call(&mut self, frame: &Frame, function: &Object, arguments: &[Object], may_sweep: bool) -> Result<Object>;
    fn warn_after_call(&mut self, warning: Error);
    /// Whether only the program waits for the call, so that the built-in may have a [safe point](Engine::safe_point).
    fn is_outermost(&self) -> bool;
    fn host(&mut self) -> Option<&mut dyn Host>;
}

/// One call of a built-in. Each reader of an argument blames that argument for what goes wrong.
pub(crate) struct Call<'c, 'm> {
    pub engine: &'m Engine,
    pub arguments: SmallVec<[Object; 3]>,
    pub caller: &'c mut dyn Caller,
    pub frame: &'c Frame<'c>,
}

impl<'m> Call<'_, 'm> {
    #[inline]
    pub fn read<T>(&self, index: usize, read: impl FnOnce(&Object, &Engine) -> Result<T>) -> Result<T> {
        read(&self.arguments[index], self.engine).map_err(|error| error.in_argument(index))
    }

    pub fn has(&self, index: usize) -> bool {
        index < self.arguments.len()
    }

    pub fn game(&self, index: usize) -> Result<Game> {
        self.read(index, Object::to_game)
    }

    pub fn value(&self, index: usize) -> Result<Value> {
        choice::any_value(self.engine, &self.game(index)?)
    }

    pub fn integer(&self, index: usize) -> Result<Integer> {
        self.read(index, Object::to_integer)
    }

    pub fn natural(&self, index: usize) -> Result<Integer> {
        self.read(index, Object::to_natural)
    }

    pub fn size(&self, index: usize) -> Result<usize> {
        self.read(index, Object::to_size)
    }

    pub fn player(&self, index: usize) -> Result<Player> {
        self.read(index, |object, _| object.to_player())
    }

    pub fn text(&self, index: usize) -> Result<Arc<Text>> {
        self.read(index, |object, _| object.to_text().cloned())
    }

    pub fn list(&self, index: usize) -> Result<Arc<Deep<Vec<Object>>>> {
        self.read(index, Object::to_list)
    }

    /// Reads each element of a list.
    pub fn each<T>(&self, index: usize, read: impl Fn(&Object, &Engine) -> Result<T>) -> Result<Vec<T>> {
        self.read(index, |list, engine| elements(engine, list, read))
    }

    pub fn several<T>(&self, read: impl Fn(&Object, &Engine) -> Result<T>) -> Result<Vec<T>> {
        several(self.engine, &self.arguments, read)
    }

    pub fn of_value(&self, value: Value) -> Result<Object> {
        Ok(Object::of_value(self.engine, value))
    }

    pub fn of_values(&self, values: impl IntoIterator<Item = Value>) -> Result<Object> {
        values.into_iter().map(|value| self.engine.budget().poll().map(|()| self.of_value(value))?).collect()
    }

    pub fn of_forms(&self, games: impl IntoIterator<Item = Game>) -> Result<Object> {
        Ok(games.into_iter().map(|game| Object::of_form(self.engine, game)).collect())
    }

    pub fn apply(&mut self, function: &Object, arguments: impl IntoIterator<Item = Object>) -> Result<Object> {
        self.caller.call(self.frame, function, &SmallVec::<[Object; 3]>::from_iter(arguments), false)
    }

    /// Like [`Self::apply`], with a deadline. Values that are not held may be reclaimed meanwhile.
    pub fn apply_within(&mut self, time: std::time::Duration, function: &Object) -> Result<Object> {
        self.engine.budget().within(time, || self.caller.call(self.frame, function, &[], true))
    }

    /// Gives a warning, if there is one, once the call is over. It must be of something that changes no result.
    pub fn warn(&mut self, warning: Option<Error>) {
        if let Some(warning) = warning {
            self.caller.warn_after_call(warning);
        }
    }

    /// The world outside the program, for something that would `act` on it.
    pub fn host(&mut self, act: &str) -> Result<&mut dyn Host> {
        let is_in_program = !self.frame.closure.routine().source.text.is_empty();
        let culprit = match (self.caller.host(), self.frame.within.map(|within| within.closure.routine().kind)) {
            (Some(host), None) => return Ok(host),
            (None, None) if is_in_program => return Err(Error::new(format!("text that is only parsed cannot {act}"))),
            (_, None | Some(FunctionKind::Plain)) => "a function that is handed to a survey or a game",
            (_, Some(_)) => "a `game` or a `memo def`",
        };
        Err(Error::new(format!("{culprit} cannot {act}"))
            .help("it may run once or many times, on any thread; do this outside, and pass the result in"))
    }

    pub fn pen(&mut self) -> Pen<'m> {
        Pen { engine: self.engine, style: self.host("").map_or(Style::default(), |host| host.style()) }
    }
}
