//! Reading the operands of instructions, and writing to variables.

use super::Machine;
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::lang::object::{Object, apply, arithmetic, compare, words};
use crate::lang::runtime::code::{Operand, Operation, Pattern, Place, Test};
use crate::lang::runtime::frame::Frame;
use crate::lang::syntax::tree::{FunctionKind, Name, Operator};

impl Machine<'_> {
    /// An operand as a machine word, if it can be had as one without the stack. A sum of numbers counts as its total.
    #[inline(always)]
    pub(super) fn word(&self, frame: &Frame, operand: &Operand) -> Option<i64> {
        match operand {
            Operand::Operation(operation) => self.word_of(frame, operation),
            _ => self.inner_word(frame, operand),
        }
    }

    #[inline(always)]
    fn word_of(&self, frame: &Frame, Operation { operator, operands: [a, b], .. }: &Operation) -> Option<i64> {
        words::operate(*operator, self.inner_word(frame, a)?, self.inner_word(frame, b)?)
    }

    /// The same as [`Self::word`], but that an operation takes a call. So the first operation is inlined, and no other.
    #[inline(always)]
    fn inner_word(&self, frame: &Frame, operand: &Operand) -> Option<i64> {
        match operand {
            Operand::Int(n) => Some(*n),
            Operand::Variable(place, _) => frame.peek(*place, &self.stack)?.word(),
            Operand::Operation(operation) => self.word_by_call(frame, operation),
            _ => None,
        }
    }

    #[inline(never)]
    fn word_by_call(&self, frame: &Frame, operation: &Operation) -> Option<i64> {
        self.word_of(frame, operation)
    }

    /// The value of an operand. Machine words are dealt with in place.
    #[inline(always)]
    pub(super) fn take(&mut self, frame: &Frame, operand: &Operand) -> Result<Object> {
        match operand {
            Operand::Stack => Ok(self.pop()),
            Operand::Int(n) => Ok(Object::Int(*n)),
            Operand::Variable(place, name) => match frame.peek(*place, &self.stack) {
                Some(&Object::Int(n)) => Ok(Object::Int(n)),
                _ => self.read(frame, *place, name),
            },
            Operand::Operation(operation) => match self.word_of(frame, operation) {
                Some(n) => Ok(Object::Int(n)),
                None => self.operate(frame, operation),
            },
            Operand::Constant(object) => Ok(object.clone()),
        }
    }

    /// The same as [`Self::take`] in less code, where a machine word is unlikely.
    #[inline(never)]
    pub(super) fn take_slowly(&mut self, frame: &Frame, operand: &Operand) -> Result<Object> {
        self.take(frame, operand)
    }

    #[inline(always)]
    pub(super) fn take_both(&mut self, frame: &Frame, [a, b]: &[Operand; 2]) -> Result<[Object; 2]> {
        // If the first is on the stack, the second may be too, and then it lies on top.
        if let Operand::Stack = a {
            let b = if let Operand::Stack = b { self.pop() } else { self.take_slowly(frame, b)? };
            return Ok([self.pop(), b]);
        }
        Ok([self.take_slowly(frame, a)?, self.take_slowly(frame, b)?])
    }

    /// The value of a variable. The name of a constant, or of a `game` without parameters, is called by being read.
    #[inline(never)]
    pub(super) fn read(&mut self, frame: &Frame, place: Place, name: &Name) -> Result<Object> {
        let object = match frame.peek(place, &self.stack) {
            Some(held @ (Object::List(_) | Object::Text(_) | Object::Game(_))) => return Ok(held.clone()),
            _ => frame.load(place, &self.stack),
        };
        let is_called = match &object {
            Object::Unset => return Err(place.unset(name)),
            Object::Builtin(builtin) => builtin.is_bare,
            Object::Function(closure) => closure.routine().kind == FunctionKind::Position,
            _ => false,
        };
        if !is_called {
            return Ok(object);
        }
        self.call_to_end(frame, &object, self.stack.len()).map_err(|error| error.at(name.span))
    }

    /// `x = a op b`
    #[inline(always)]
    pub(super) fn store_result(&mut self, frame: &mut Frame, place: Place, operation: &Operation) -> Result<()> {
        let Some(n) = self.word_of(frame, operation) else { return self.store_object(frame, place, operation) };
        frame.change(place, &mut self.stack, |held| std::mem::replace(held, Object::Int(n)).discard());
        Ok(())
    }

    /// Where `a` is the collection that `x` holds, this is `x op= b`, which need not copy it.
    #[inline(never)]
    fn store_object(&mut self, frame: &mut Frame, place: Place, operation: &Operation) -> Result<()> {
        let [a, b] = self.take_both(frame, &operation.operands)?;
        if a.collection().is_some_and(|address| frame.load(place, &self.stack).collection() == Some(address)) {
            drop(a);
            let update = |held: &mut Object| arithmetic::update(self.engine, operation.operator, held, &b);
            return frame.change(place, &mut self.stack, update).map_err(|error| error.at(operation.span));
        }
        let result = self.operate_on([a, b], operation)?;
        frame.change(place, &mut self.stack, |held| std::mem::replace(held, result).discard());
        Ok(())
    }

    #[inline(never)]
    fn operate(&mut self, frame: &Frame, operation: &Operation) -> Result<Object> {
        let operands = self.take_both(frame, &operation.operands)?;
        self.operate_on(operands, operation)
    }

    #[inline(always)]
    fn operate_on(&mut self, [a, b]: [Object; 2], Operation { operator, span, .. }: &Operation) -> Result<Object> {
        let quick = match (&a, &b) {
            (Object::Int(a), Object::Int(b)) => words::operate(*operator, *a, *b).map(Object::Int),
            (Object::Noted(a, m), Object::Noted(b, n)) if *operator == Operator::Add => {
                Some(Object::Noted(self.engine.values.add_packed(*a, *b)?, m + n))
            }
            _ => None,
        };
        if let Some(result) = quick {
            // Neither holds any memory, and to drop an object takes a call.
            std::mem::forget((a, b));
            return Ok(result);
        }
        let result = match (&a, &b) {
            (Object::Noted(..), _) | (_, Object::Noted(..)) => self.notes.operate(self.engine, *operator, &a, &b),
            _ => apply(self.engine, *operator, a, &b),
        };
        result.map_err(|error| error.at(*span))
    }

    #[inline(always)]
    pub(super) fn holds(&mut self, frame: &Frame, test: &Test) -> Result<bool> {
        if let Some(a) = self.word(frame, &test.sides[0])
            && let Some(b) = self.word(frame, &test.sides[1])
            && let Some(truth) = words::compare(test.comparison, a, b)
        {
            return Ok(truth);
        }
        self.holds_of_objects(frame, test)
    }

    #[inline(never)]
    fn holds_of_objects(&mut self, frame: &Frame, test: &Test) -> Result<bool> {
        let [a, b] = self.take_both(frame, &test.sides)?;
        let truth = self.compare(test, &a, &b);
        a.discard();
        b.discard();
        truth
    }

    /// Tests one link of a chain, and leaves on the stack what the next instruction needs.
    #[inline(never)]
    pub(super) fn link(&mut self, frame: &Frame, test: &Test, keeps_sides: bool) -> Result<bool> {
        let [a, b] = self.take_both(frame, &test.sides)?;
        let truth = self.compare(test, &a, &b)?;
        if truth {
            a.discard();
            self.stack.push(b);
        } else if keeps_sides {
            self.stack.extend([a, b]);
        }
        Ok(truth)
    }

    #[inline(always)]
    fn compare(&self, test: &Test, a: &Object, b: &Object) -> Result<bool> {
        match a.word().zip(b.word()).and_then(|(a, b)| words::compare(test.comparison, a, b)) {
            Some(truth) => Ok(truth),
            None => compare::holds(self.engine, test.comparison, a, b).map_err(|error| error.at(test.span)),
        }
    }

    #[inline(always)]
    pub(super) fn bind(&mut self, frame: &mut Frame, pattern: &Pattern, value: Object) -> Result<()> {
        match pattern {
            Pattern::Name(place) => {
                frame.change(*place, &mut self.stack, |held| std::mem::replace(held, value).discard());
                Ok(())
            }
            Pattern::List(span, parts) => self.unpack(frame, parts, value, *span),
        }
    }

    #[inline(never)]
    fn unpack(&mut self, frame: &mut Frame, parts: &[Pattern], value: Object, span: Span) -> Result<()> {
        let items = value.to_list(self.engine).map_err(|error| error.at(span))?;
        if items.len() != parts.len() {
            let (wanted, given) = (parts.len(), value.brief(self.engine));
            return Err(Error::new(format!("this unpacks {wanted} elements, but {given} has {}", items.len())).at(span));
        }
        deeper(|| parts.iter().zip(items.iter()).try_for_each(|(part, item)| self.bind(frame, part, item.clone())))
    }
}
