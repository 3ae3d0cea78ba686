//! A place in a program where something is called.

use super::Machine;
use super::code::{Code, Item, Place};
use super::machine::CallFrame;
use crate::base::error::{Culprit, Error, Result, Source, Span};
use crate::lang::object::Object;
use crate::lang::syntax::tree::FunctionKind;

pub(crate) struct CallSite {
    pub callee: Code,
    /// For the name of a built-in, the global variable that is meant while a local one has no value.
    pub fallback: Option<Place>,
    pub arguments: Vec<Code>,
    /// The same with their sums of numbers kept, for a callee that may turn out to be a built-in that goes by form.
    pub arguments_as_forms: Option<Vec<Code>>,
    /// If there is one, there are no other arguments.
    pub comprehension: Option<Item>,
    pub span: Span,
    pub argument_spans: Vec<Span>,
    /// Whether it is the body of a `game`, an option in it, or a summand of one of those.
    pub is_option: bool,
}

impl CallSite {
    /// For a call in the body of a `game`, which is most often of that game with a few small integers.
    #[inline]
    pub fn run_as_option(&self, machine: &mut Machine, frame: &CallFrame) -> Result<Object> {
        let is_itself = matches!(self.callee, Code::Read(place, _) if place.is_running_function(machine, frame));
        if let (true, true, Some(instance)) = (is_itself, frame.is_noting, frame.within)
            && let Some(value) = instance.dense.get(self.arguments.iter().map(|code| code.small(machine, frame)))
        {
            return Ok(Object::Noted(value, 0));
        }
        self.run(machine, frame)
    }

    #[inline(never)]
    pub fn run(&self, machine: &mut Machine, frame: &CallFrame) -> Result<Object> {
        let held;
        // A global function is borrowed, since threads that count references to one thing slow each other down.
        let callee = match &self.callee {
            Code::Read(Place::Global(slot), _)
                if let Some(global @ (Object::Function(_) | Object::Builtin(_))) =
                    frame.environment.global(*slot).map(|held| &held.object) =>
            {
                global
            }
            _ => {
                held = self.callee(machine, frame)?;
                &held
            }
        };
        let base = machine.stack.len();
        let arguments = match (callee, &self.arguments_as_forms) {
            (Object::Builtin(builtin), Some(as_forms)) if builtin.goes_by_form => as_forms,
            _ => &self.arguments,
        };
        for code in arguments {
            let argument = code.eval(machine, frame)?;
            machine.stack.push(argument);
        }
        if let Some(item) = &self.comprehension {
            let (mut list, last) =
                (Vec::new(), if let Object::Builtin(builtin) = callee { builtin.settled_by } else { None });
            item.collect(&mut list, last, machine, frame)?;
            machine.stack.push(list.into());
        }
        let result = match callee {
            Object::Function(closure)
                if self.is_option && frame.is_noting && closure.routine().kind == FunctionKind::Ruleset =>
            {
                machine.note_call(frame, closure, base)
            }
            _ => machine.call(frame, callee, base),
        };
        machine.pop_to(base);
        if machine.warning.is_some() {
            self.pass_on_warning(machine, frame)?;
        }
        result.map_err(|error| self.blame(error, &frame.closure.routine().source))
    }

    #[cold]
    fn pass_on_warning(&self, machine: &mut Machine, frame: &CallFrame) -> Result<()> {
        let source = &frame.closure.routine().source;
        machine.warning.take().map_or(Ok(()), |warning| machine.warn(self.blame(warning, source).within(source)))
    }

    fn callee(&self, machine: &mut Machine, frame: &CallFrame) -> Result<Object> {
        match (&self.callee, self.fallback) {
            (Code::Read(place, _), Some(global)) if place.load(machine, frame) == Object::Unset => {
                Ok(global.load(machine, frame))
            }
            _ => self.callee.eval(machine, frame),
        }
    }

    /// Points an error at the argument that caused it, or adds this place to its chain of calls.
    #[cold]
    fn blame(&self, mut error: Error, source: &Source) -> Error {
        let Some(Culprit { argument, character }) = error.0.culprit.take() else {
            return error.called_at(self.span, source);
        };
        let span = self.argument_spans.get(argument).copied().unwrap_or(self.span);
        let literal = source.text[span.range()].strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let letter =
            literal.filter(|text| !text.contains(['"', '\\', '\r'])).zip(character).and_then(|(text, index)| {
                let (offset, letter) = text.char_indices().nth(index)?;
                let start = span.start as usize + 1 + offset;
                Some(Span::new(start..start + letter.len_utf8()))
            });
        error.at(letter.unwrap_or(span)).called_at(self.span, source)
    }
}
