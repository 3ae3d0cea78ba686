//! A call as a program writes it: finding the callee, gathering the arguments, and blaming the right place for an error.

use super::{Machine, Step};
use crate::base::error::{Culprit, Error, Result, Source, Span};
use crate::lang::object::Object;
use crate::lang::runtime::builtin::Builtin;
use crate::lang::runtime::code::{CallSite, Callee, Place};
use crate::lang::runtime::frame::Frame;
use crate::lang::syntax::tree::{FunctionKind, Name};
use crate::value::PackedValue;

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn call_at(&mut self, frame: &Frame, site: &CallSite, sequels: usize) -> Result<Step> {
        // A global function is borrowed, since threads that count references to one thing slow each other down.
        if let Some((Place::Global(slot), _)) = site.callee.variable
            && let Some(callee @ (Object::Function(_) | Object::Builtin(_))) = frame.global(slot)
        {
            let base = self.push_arguments(frame, site)?;
            let step = self.begin_call_at(frame, site, callee, Some(slot), base);
            return self.continue_call(frame, site, sequels, step);
        }
        self.call_held(frame, site, sequels)
    }

    #[inline(never)]
    fn call_held(&mut self, frame: &Frame, site: &CallSite, sequels: usize) -> Result<Step> {
        let named = site.callee.variable.as_ref();
        let loaded = named.map(|(place, name)| self.load_callee(frame, *place, name, site.callee.fallback));
        let (loaded, base) = (loaded.transpose()?, self.push_arguments(frame, site)?);
        let (callee, base) = match loaded {
            Some(callee) => (callee, base),
            None => (self.stack.remove(base - 1), base - 1),
        };
        let step = self.begin_call_at(frame, site, &callee, None, base);
        self.continue_call(frame, site, sequels, step)
    }

    /// Gives the place in the stack where the arguments start.
    #[inline(always)]
    fn push_arguments(&mut self, frame: &Frame, site: &CallSite) -> Result<usize> {
        for operand in &site.operands {
            let argument = self.take(frame, operand)?;
            self.stack.push(argument);
        }
        Ok(self.stack.len() - site.count)
    }

    /// `global` is the slot of the variable that holds the callee, if one does.
    #[inline(always)]
    fn begin_call_at(
        &mut self,
        frame: &Frame,
        site: &CallSite,
        callee: &Object,
        global: Option<usize>,
        base: usize,
    ) -> Result<Step> {
        match callee {
            Object::Function(closure)
                if frame.is_noting && site.is_option && closure.routine().kind == FunctionKind::Ruleset =>
            {
                self.note_call(frame, closure, base)
            }
            Object::Function(closure) => self.begin_closure(frame, closure, global, base),
            Object::Builtin(builtin) => self.begin_builtin(frame, builtin, base),
            _ => self.begin_call(frame, callee, base),
        }
    }

    /// Takes a call on from where it has got to. `sequels` is how many there were before it.
    #[inline(always)]
    pub(super) fn continue_call(
        &mut self,
        frame: &Frame,
        site: &CallSite,
        sequels: usize,
        step: Result<Step>,
    ) -> Result<Step> {
        match step {
            Ok(Step::Enter) => step,
            Ok(Step::Done) if self.sequels.len() == sequels && self.warning.is_none() => step,
            _ => self.end_call(frame, site, sequels, step),
        }
    }

    #[inline(never)]
    fn end_call(&mut self, frame: &Frame, site: &CallSite, sequels: usize, step: Result<Step>) -> Result<Step> {
        let (step, source) = (self.follow_sequels(frame, sequels, step), &frame.closure.routine().source);
        if !matches!(step, Ok(Step::Enter))
            && let Some(warning) = self.warning.take()
        {
            self.warn(blame(site, warning, source).within(source))?;
        }
        step.map_err(|error| blame(site, error, source))
    }

    fn load_callee(&mut self, frame: &Frame, place: Place, name: &Name, fallback: Option<Place>) -> Result<Object> {
        match fallback {
            Some(global) if frame.load(place, &self.stack) == Object::Unset => Ok(frame.load(global, &self.stack)),
            _ => self.read(frame, place, name),
        }
    }

    /// The built-in that is about to be called, if it is one. No argument is on the stack yet.
    #[inline(always)]
    pub(super) fn builtin_called(&mut self, frame: &Frame, callee: &Callee) -> Result<Option<&'static Builtin>> {
        let held = match &callee.variable {
            Some((place, _)) => frame.peek(*place, &self.stack),
            None => self.stack.last(),
        };
        Ok(match (held, &callee.variable) {
            (Some(Object::Builtin(builtin)), _) => Some(builtin),
            (Some(Object::Unset | Object::Variable(_)), Some((place, name))) => {
                match self.load_callee(frame, *place, name, callee.fallback)? {
                    Object::Builtin(builtin) => Some(builtin),
                    _ => None,
                }
            }
            _ => None,
        })
    }

    #[inline(always)]
    pub(super) fn goes_by_form(&mut self, frame: &Frame, callee: &Callee) -> Result<bool> {
        Ok(self.builtin_called(frame, callee)?.is_some_and(|builtin| builtin.goes_by_form))
    }

    /// A call in the body of a `game` is most often of that game with a few small integers, and its value is known.
    #[inline(always)]
    pub(super) fn known_option(&self, frame: &Frame, site: &CallSite) -> Option<PackedValue> {
        if !frame.is_noting || !site.is_option || site.count != site.operands.len() {
            return None;
        }
        let (place, _) = site.callee.variable.as_ref()?;
        let instance = frame.within.filter(|_| frame.holds_running_function(*place, &self.stack))?;
        instance.dense.get(site.operands.iter().map(|operand| self.word(frame, operand)))
    }
}

/// Points an error at the argument that caused it, or adds this place to its chain of calls.
#[cold]
fn blame(site: &CallSite, mut error: Error, source: &Source) -> Error {
    let Some(Culprit { argument, character }) = error.0.culprit.take() else {
        return error.called_at(site.span, source);
    };
    let span = site.argument_spans.get(argument).copied().unwrap_or(site.span);
    let letter = character.and_then(|index| letter_in_literal(source, span, index));
    error.at(letter.unwrap_or(span)).called_at(site.span, source)
}

/// The place of one character of a string, if that is written out with no escapes.
fn letter_in_literal(source: &Source, literal: Span, index: usize) -> Option<Span> {
    let text = source.text[literal.range()].strip_prefix('"')?.strip_suffix('"')?;
    let (offset, letter) = text.char_indices().nth(index).filter(|_| !text.contains(['"', '\\', '\r']))?;
    let start = literal.start as usize + 1 + offset;
    Some(Span::new(start..start + letter.len_utf8()))
}
