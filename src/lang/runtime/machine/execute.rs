//! The loop over the instructions of one call.

use super::{Gathering, Machine, Progress, Step};
use crate::base::budget::MAX_LIST;
use crate::base::error::{Result, Span};
use crate::lang::object::{CONFUSED_GLOSS, Cursor, Deep, Object, index, relation, words};
use crate::lang::runtime::code::{Instruction, Operand, Pattern, Update};
use crate::lang::runtime::environment::Closure;
use crate::lang::runtime::frame::Frame;
use crate::value::Relation;
use std::sync::Arc;

/// A gloss is not worth more work than this.
const GLOSS_STEPS: u64 = 1 << 18;

impl Machine<'_> {
    /// Runs a call until it returns, or must wait for another. In that case it notes the instruction that waits, and is
    /// run again once the other call has `returned`.
    #[inline(always)]
    pub(super) fn execute(
        &mut self,
        frame: &mut Frame,
        progress: &Progress,
        returned: Option<Result<Step>>,
    ) -> Result<Step> {
        let code = &frame.closure.routine().code[..];
        let mut next = progress.at.get();
        if let Some(returned) = returned {
            let Instruction::Call(site) = &code[next] else { unreachable!("only a call waits") };
            if self.continue_call(frame, site, progress.sequels, returned)? == Step::Enter {
                return Ok(Step::Enter);
            }
            next = site.next.0;
        }
        loop {
            let instruction = &code[next];
            next += 1;
            match instruction {
                Instruction::Push(operand) => {
                    let object = self.take(frame, operand)?;
                    self.stack.push(object);
                }
                Instruction::Peek(place) => self.stack.push(frame.load(*place, &self.stack)),
                Instruction::Discard(operand) => self.take_slowly(frame, operand)?.discard(),
                Instruction::Store(Pattern::Name(place), Operand::Operation(operation)) => {
                    self.store_result(frame, *place, operation)?
                }
                Instruction::Store(pattern, operand) => {
                    let object = self.take(frame, operand)?;
                    self.bind(frame, pattern, object)?;
                }
                Instruction::Update(update) => self.update(frame, update)?,
                Instruction::Index(operands, span) => {
                    let element = self.element(frame, operands, *span)?;
                    self.stack.push(element);
                }
                Instruction::Compute(count, compute) => {
                    let start = self.stack.len() - count;
                    let result = compute(self.engine, &mut self.stack[start..])?;
                    self.pop_to(start);
                    self.stack.push(result);
                }
                Instruction::Function(routine, places) => {
                    let captures = Deep(places.iter().map(|&place| frame.capture(place, &self.stack)).collect());
                    let closure = Closure { routine: routine.clone(), captures, origin: None };
                    self.stack.push(Object::Function(Arc::new(closure)));
                }

                Instruction::Jump(to) => next = to.0,
                Instruction::Repeat(start) => {
                    self.turn_loop()?;
                    next = start.0;
                }
                Instruction::Branch { truth, span, when, to } => {
                    let truth = self.take_slowly(frame, truth)?;
                    if truth.to_bool().map_err(|error| error.at(*span))? == *when {
                        next = to.0;
                    }
                    truth.discard();
                }
                Instruction::Compare { test, when, to } => {
                    if self.holds(frame, test)? == *when {
                        next = to.0;
                    }
                }
                Instruction::Link { test, keeps_sides, fails } => {
                    if !self.link(frame, test, *keeps_sides)? {
                        next = fails.0;
                    }
                }
                Instruction::Gloss => self.gloss(),

                Instruction::Open(list, span) => {
                    let list = self.take_slowly(frame, list)?;
                    self.cursors.push(Cursor::over(&list, self.engine).map_err(|error| error.at(*span))?);
                }
                Instruction::OpenRange { ends, spans, inclusive } => {
                    let ends = self.take_both(frame, ends)?;
                    self.cursors.push(Cursor::between(self.engine, &ends, *spans, *inclusive)?);
                }
                Instruction::Next { pattern, body, may_scan } => {
                    if *may_scan && self.notes.scan.is_some() {
                        self.skip_known_options(frame);
                    }
                    match self.cursors.last_mut().and_then(Cursor::next) {
                        Some(element) => {
                            self.bind(frame, pattern, element)?;
                            self.turn_loop()?;
                            next = body.0;
                        }
                        None => drop(self.cursors.pop()),
                    }
                }
                Instruction::Close => drop(self.cursors.pop()),

                Instruction::BeginList(callee) => {
                    let builtin = match callee {
                        Some(callee) => self.builtin_called(frame, callee)?,
                        None => None,
                    };
                    let settled_by = builtin.and_then(|builtin| builtin.settled_by);
                    self.lists.push(Gathering { items: Vec::new(), settled_by, cursors: self.cursors.len() });
                }
                Instruction::Append { element, span, settled } => {
                    let element = self.take(frame, element)?;
                    if self.append(element).map_err(|error| error.at(*span))? {
                        next = settled.0;
                    }
                }
                Instruction::EndList => {
                    let items = self.end_list();
                    self.stack.push(items.into());
                }

                Instruction::BeginOptions { body, skip } => {
                    if !self.begin_options(frame, *body)? {
                        next = skip.0;
                    }
                }
                Instruction::Shortcut(shortcut) => {
                    if frame.is_noting && self.take_shortcut(frame, shortcut)? {
                        next = shortcut.done.0;
                    }
                }
                Instruction::Option(site) => {
                    let option = self.take(frame, &site.value)?;
                    self.add_option(frame, site, option).map_err(|error| error.at(site.span))?;
                }
                Instruction::Brackets { is_body, has_bar } => {
                    let game = if *is_body && frame.is_noting { Object::Nothing } else { self.brackets(*has_bar)? };
                    self.stack.push(game);
                }

                Instruction::CheckCallee { callee, as_forms } => {
                    let goes_by_form = self.goes_by_form(frame, callee)?;
                    if let (true, Some(as_forms)) = (goes_by_form, as_forms) {
                        next = as_forms.0;
                    }
                }
                Instruction::Call(site) => {
                    if let Some(value) = self.known_option(frame, site) {
                        self.stack.push(Object::Noted(value, 0));
                        next = site.next.0;
                    } else if let Some(as_forms) = site.as_forms
                        && self.goes_by_form(frame, &site.callee)?
                    {
                        next = as_forms.0;
                    } else if self.call_at(frame, site, progress.sequels)? == Step::Enter {
                        progress.at.set(next - 1);
                        return Ok(Step::Enter);
                    } else {
                        next = site.next.0;
                    }
                }
                Instruction::Return(result) => {
                    let result = self.take(frame, result)?;
                    return self.finish(frame.base, result);
                }
            }
        }
    }

    #[inline(always)]
    fn turn_loop(&self) -> Result<()> {
        if self.is_outermost {
            self.engine.safe_point();
        }
        Ok(self.engine.budget().poll()?)
    }

    #[inline]
    fn update(&mut self, frame: &mut Frame, update: &Update) -> Result<()> {
        let (engine, value) = (self.engine, self.take(frame, &update.value)?);
        // Counting is common enough to have a way of its own.
        if let (0, Some(operator), &Object::Int(b)) = (update.indices, update.operator, &value)
            && let Some(&Object::Int(a)) = frame.peek(update.place, &self.stack)
            && let Some(result) = words::operate(operator, a, b)
        {
            frame.change(update.place, &mut self.stack, |held| std::mem::replace(held, Object::Int(result)).discard());
            value.discard();
            return Ok(());
        }
        let start = self.stack.len() - update.indices;
        let (variables, indices) = self.stack.split_at_mut(start);
        frame.change(update.place, variables, |held| match held {
            Object::Unset => Err(update.place.unset(&update.name)),
            _ => index::assign(engine, held, indices, update.operator, value).map_err(|error| error.at(update.span)),
        })?;
        self.pop_to(start);
        Ok(())
    }

    #[inline(never)]
    fn element(&mut self, frame: &Frame, [whole, index]: &[Operand; 2], span: Span) -> Result<Object> {
        let index = self.take(frame, index)?;
        // A list in a variable is borrowed, which spares counting a reference to it.
        let element = match whole {
            Operand::Variable(place, _)
                if let Some(held @ (Object::List(_) | Object::Text(_))) = frame.peek(*place, &self.stack) =>
            {
                index::element(self.engine, held, &index)
            }
            _ => index::element(self.engine, &self.take_slowly(frame, whole)?, &index),
        };
        index.discard();
        element.map_err(|error| error.at(span))
    }

    /// Says whether the element settles the list.
    #[inline(always)]
    fn append(&mut self, element: Object) -> Result<bool> {
        let Gathering { items, settled_by, .. } = self.lists.last_mut().expect("a list was begun");
        if items.len() == items.capacity() || items.len() >= MAX_LIST {
            self.engine.budget().reserve_list::<Object>(items.len() + 1)?;
        }
        if let (Some(settling), &Object::Bool(truth)) = (*settled_by, &element)
            && truth != settling
        {
            return Ok(false);
        }
        items.push(element);
        Ok(settled_by.is_some())
    }

    /// Ends the innermost list, and any of its loops that were cut short.
    pub(super) fn end_list(&mut self) -> Vec<Object> {
        let list = self.lists.pop().expect("a list was begun");
        self.cursors.truncate(list.cursors);
        list.items
    }

    #[cold]
    fn gloss(&mut self) {
        let (engine, b, a) = (self.engine, self.pop(), self.pop());
        if let Some(host) = self.host.as_mut().filter(|_| a.is_game() && b.is_game())
            && let Ok(Some(Relation::Confused)) = engine.budget().run_slice(GLOSS_STEPS, || relation(engine, &a, &b))
        {
            host.gloss(CONFUSED_GLOSS);
        }
    }
}
