//! Lists, and the clauses that spread one expression into many values.

use super::{Compiler, Role};
use crate::base::error::{Error, Result, Span};
use crate::engine::Mover;
use crate::lang::runtime::code::{Callee, Instruction, Label, Pattern, Place, Shortcut};
use crate::lang::syntax::tree::{Clause, Expr, ExprKind, Item};

/// A `for` clause whose body is being compiled.
struct OpenLoop {
    pattern: Pattern,
    body: Label,
    next: Label,
}

impl Compiler<'_> {
    /// Pushes the two ends of a range. It gives their spans, and whether the second is in the range.
    pub(super) fn ends(&mut self, range: &Expr) -> Result<([Span; 2], bool)> {
        let ExprKind::Range { start: Some(start), end: Some(end), inclusive } = &*range.kind else {
            return Err(Error::new("a range needs both its ends, unless it is an index").at(range.span));
        };
        self.expr(start)?;
        self.expr(end)?;
        Ok(([start.span, end.span], *inclusive))
    }

    /// Opens a cursor over something that a loop goes through.
    pub(super) fn open(&mut self, sequence: &Expr) -> Result<()> {
        if let ExprKind::Range { .. } = *sequence.kind {
            let (spans, inclusive) = self.ends(sequence)?;
            let ends = Box::new(self.code().operands());
            self.emit(Instruction::OpenRange { ends, spans, inclusive });
        } else {
            self.refuse(self.range_in_a_list(sequence))?;
            self.expr(sequence)?;
            self.emit_with_operand(|list| Instruction::Open(list, sequence.span));
        }
        Ok(())
    }

    /// Code that pushes each value of an item in turn, and runs the code from `consume` on it. It gives the variables
    /// that the clauses bind. For an option in the body of a `game`, `body` says who can move to it.
    pub(super) fn each(
        &mut self,
        item: &Item,
        body: Option<Mover>,
        consume: impl FnOnce(&mut Self),
    ) -> Result<Vec<(String, Place)>> {
        if item.clauses.is_empty() {
            self.expr_as(Role::of_option(body), &item.value)?;
            consume(self);
            return Ok(Vec::new());
        }
        let (done, mut loops, mut names) = (self.code().label(), Vec::<OpenLoop>::new(), Vec::new());
        let (shortcut_for, mut shortcut) = (body.filter(|_| item.clauses.len() == 1), None);
        for clause in &item.clauses {
            match clause {
                Clause::If(test) => self.jump_if(test, false, loops.last().map_or(done, |innermost| innermost.next))?,
                Clause::For(pattern, sequence) => {
                    self.open(sequence)?;
                    if let Some(mover) = shortcut_for {
                        shortcut = Some(self.code().position());
                        self.emit(Instruction::Shortcut(Box::new(Shortcut { mover, done, summed_calls: None })));
                    }
                    for name in pattern.names() {
                        self.declare(&name.text);
                        names.push(name);
                    }
                    let next = self.code().label();
                    self.emit(Instruction::Jump(next));
                    loops.push(OpenLoop { pattern: self.pattern(pattern), body: self.code().label_here(), next });
                }
            }
        }
        self.expr_as(Role::of_option(body), &item.value)?;
        consume(self);
        let may_scan = shortcut.is_some_and(|index| self.allow_scan(index, &loops[0].pattern, &item.value));
        for OpenLoop { pattern, body, next } in loops.into_iter().rev() {
            self.code().place(next);
            self.emit(Instruction::Next { pattern, body, may_scan });
        }
        self.code().place(done);
        let variables = names.iter().map(|name| (name.text.clone(), self.resolve(&name.text))).collect();
        names.iter().for_each(|name| self.undeclare(&name.text));
        Ok(variables)
    }

    /// Tells the shortcut at `index` which calls an option adds up, if it is one that can be scanned, and says whether it is.
    fn allow_scan(&mut self, index: usize, pattern: &Pattern, option: &Expr) -> bool {
        let (&Pattern::Name(Place::Local(slot)), Some(calls)) = (pattern, self.summed_calls(option)) else {
            return false;
        };
        match self.code().instruction(index) {
            Instruction::Shortcut(shortcut) if shortcut.mover == Mover::Either => {
                shortcut.summed_calls = Some((slot, calls));
                true
            }
            _ => false,
        }
    }

    pub(super) fn list(&mut self, items: &[Item]) -> Result<()> {
        if items.iter().any(|item| !item.clauses.is_empty()) {
            return self.gather(items, None);
        }
        items.iter().try_for_each(|item| self.expr(&item.value))?;
        self.code().compute(items.len(), |_, elements| Ok(elements.iter_mut().map(std::mem::take).collect()));
        Ok(())
    }

    /// Pushes the list of all the values of some items. If it is the argument of a call, that has the `callee`.
    pub(super) fn gather(&mut self, items: &[Item], callee: Option<Callee>) -> Result<()> {
        self.emit(Instruction::BeginList(callee.map(Box::new)));
        let settled = self.code().label();
        for item in items {
            let append = |element| Instruction::Append { element, span: item.value.span, settled };
            self.each(item, None, |compiler| compiler.emit_with_operand(append))?;
        }
        self.code().place(settled);
        self.emit(Instruction::EndList);
        Ok(())
    }
}
