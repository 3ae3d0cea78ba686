//! Calls.

use super::number_sums::{as_sum, sum_that_keeps_parts};
use super::{Compiler, Role};
use crate::base::error::{Result, Span};
use crate::lang::runtime::code::{CallSite, Callee, Instruction, Label, Operand, Place};
use crate::lang::syntax::tree::{Expr, ExprKind, Item};

impl Compiler<'_> {
    pub(super) fn call(&mut self, role: Role, callee: &Expr, arguments: &[Item], span: Span) -> Result<()> {
        if role == Role::Other && self.call_as_written(callee, arguments, span)? {
            return Ok(());
        }
        self.ordinary_call(role, callee, arguments, span)
    }

    pub(super) fn ordinary_call(&mut self, role: Role, callee: &Expr, arguments: &[Item], span: Span) -> Result<()> {
        let name = self.builtin_name(callee);
        let builtin = name.and_then(self.globals.builtin);
        let is_sum_with_parts = self.keeps_sums && name == Some("sum");
        let keeps_sums = is_sum_with_parts || builtin.map_or(self.keeps_sums, |builtin| builtin.goes_by_form);
        let target = if is_sum_with_parts {
            self.expr(callee)?;
            self.code().compute(1, |_, named| Ok(sum_that_keeps_parts(&named[0])));
            Callee { variable: None, fallback: None }
        } else {
            self.keeping_sums(keeps_sums, |compiler| compiler.callee(callee))?
        };
        let spans = Vec::from_iter(arguments.iter().map(|argument| argument.value.span));
        let end = self.code().label();
        let mut site = site(target.clone(), span, spans.clone(), end);
        site.is_option = role != Role::Other;

        if matches!(arguments, [sole] if !sole.clauses.is_empty()) {
            self.keeping_sums(keeps_sums, |compiler| compiler.gather(arguments, Some(target)))?;
            self.emit_call(site, None);
            self.code().place(end);
            return Ok(());
        }

        // In `question(a + b)`, only the run shows whether `question` is a built-in that goes by form. So there is a
        // second copy of the call, with its sums kept. Making such copies within a copy would take exponential time.
        let has_sum = arguments.iter().any(|argument| as_sum(&argument.value).is_some());
        let needs_copy = has_sum && builtin.is_none() && !keeps_sums && !self.is_second_copy;
        let as_forms = needs_copy.then(|| self.code().label());
        let may_be_unset = builtin.is_none() && target.variable.is_some();
        let check = (needs_copy || may_be_unset).then(|| self.code().position());
        if check.is_some() {
            self.emit(Instruction::CheckCallee { callee: Box::new(target.clone()), as_forms });
        }
        self.keeping_sums(keeps_sums, |compiler| {
            arguments.iter().try_for_each(|argument| compiler.argument(&argument.value, name == Some("help")))
        })?;
        self.emit_call(site, check);
        if let Some(as_forms) = as_forms {
            self.code().place(as_forms);
            self.is_second_copy = true;
            let copied = self.keeping_sums(true, |compiler| {
                arguments.iter().try_for_each(|argument| compiler.expr(&argument.value))
            });
            self.is_second_copy = false;
            copied?;
            self.emit_call(self::site(target, span, spans, end), None);
        }
        self.code().place(end);
        Ok(())
    }

    /// A name is left for the call to look up. Anything else is pushed.
    pub(super) fn callee(&mut self, callee: &Expr) -> Result<Callee> {
        self.expr(callee)?;
        let is_variable = |last: &Instruction| matches!(last, Instruction::Push(Operand::Variable(..)));
        let Some(Instruction::Push(Operand::Variable(place, name))) = self.code().take_back(is_variable) else {
            return Ok(Callee { variable: None, fallback: None });
        };
        let hides_builtin =
            matches!(place, Place::Local(_) | Place::Captured(_)) && (self.globals.builtin)(&name.text).is_some();
        Ok(Callee { fallback: hides_builtin.then(|| self.global(&name.text)), variable: Some((place, *name)) })
    }

    fn argument(&mut self, value: &Expr, is_for_help: bool) -> Result<()> {
        match &*value.kind {
            // In `help(dominated)`, a name with no value is the word itself.
            ExprKind::Name(word)
                if is_for_help && self.builtin_name(value).is_some() && (self.globals.builtin)(word).is_none() =>
            {
                self.code().push_constant(&word[..]);
                Ok(())
            }
            _ => self.expr(value),
        }
    }

    /// Makes a call whose arguments have been pushed. Those that are simple are written into it. `check` is the index
    /// of the instruction that checks its callee, if there is one.
    pub(super) fn emit_call(&mut self, mut site: CallSite, check: Option<usize>) {
        while site.operands.len() < site.count {
            match self.code().operand() {
                Operand::Stack => break,
                simple => site.operands.push(simple),
            }
        }
        site.operands.reverse();
        // If no instruction is left between the check and the call, the call can make the check itself.
        if check.is_some_and(|index| index + 1 == self.code().position())
            && let Some(Instruction::CheckCallee { as_forms, .. }) = self.code().take_back(|_| true)
        {
            site.as_forms = as_forms;
        }
        self.emit(Instruction::Call(Box::new(site)));
    }
}

/// A call with nothing special about it, which goes on at `next`.
pub(super) fn site(callee: Callee, span: Span, argument_spans: Vec<Span>, next: Label) -> CallSite {
    CallSite {
        callee,
        count: argument_spans.len(),
        operands: Vec::new(),
        as_forms: None,
        next,
        span,
        argument_spans,
        is_option: false,
    }
}
