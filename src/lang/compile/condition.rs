//! Comparisons and logic, which are compiled to jumps.

use super::Compiler;
use crate::base::error::{Result, Span};
use crate::base::stack::deeper;
use crate::lang::object::Progression;
use crate::lang::runtime::code::{Instruction, Label, Test};
use crate::lang::syntax::tree::{Comparison, Expr, ExprKind, Unary};

impl Compiler<'_> {
    /// Code that jumps if the truth of a condition equals `when`, and otherwise goes on.
    pub(super) fn jump_if(&mut self, condition: &Expr, when: bool, to: Label) -> Result<()> {
        self.refuse_slips(condition)?;
        deeper(|| {
            match &*condition.kind {
                ExprKind::Comparison(member, rest)
                    if let [(comparison @ (Comparison::In | Comparison::NotIn), range)] = &rest[..]
                        && matches!(*range.kind, ExprKind::Range { .. }) =>
                {
                    self.in_range(member, range)?;
                    self.branch(condition.span, when == (*comparison == Comparison::In), to);
                }
                ExprKind::Comparison(first, rest) => self.jump_on_chain(first, rest, when, to)?,
                ExprKind::Logic(decisive, parts) => {
                    // A part that has the decisive value settles the whole. Failing that, the last part does.
                    let (last, others) = parts.split_last().expect("`and` and `or` have two parts or more");
                    let end = self.code().label();
                    for part in others {
                        self.jump_if(part, *decisive, if *decisive == when { to } else { end })?;
                    }
                    self.jump_if(last, when, to)?;
                    self.code().place(end);
                }
                ExprKind::Unary(Unary::Not, inner) => self.jump_if(inner, !when, to)?,
                _ => {
                    self.expr(condition)?;
                    self.branch(condition.span, when, to);
                }
            }
            Ok(())
        })
    }

    /// Code that runs only if a condition holds.
    pub(super) fn when(&mut self, condition: &Expr, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let end = self.code().label();
        self.jump_if(condition, false, end)?;
        body(self)?;
        self.code().place(end);
        Ok(())
    }

    /// Pushes the truth of a condition.
    pub(super) fn truth(&mut self, condition: &Expr) -> Result<()> {
        let end = self.code().label();
        self.when(condition, |compiler| {
            compiler.code().push_constant(true);
            compiler.emit(Instruction::Jump(end));
            Ok(())
        })?;
        self.code().push_constant(false);
        self.code().place(end);
        Ok(())
    }

    /// Jumps on the truth value on top of the stack.
    pub(super) fn branch(&mut self, span: Span, when: bool, to: Label) {
        self.emit_with_operand(|truth| Instruction::Branch { truth, span, when, to });
    }

    /// `x in a..b`, for which no list is made.
    fn in_range(&mut self, member: &Expr, range: &Expr) -> Result<()> {
        self.expr(member)?;
        let (spans, inclusive) = self.ends(range)?;
        self.code().compute(3, move |engine, objects| {
            let number = objects[0].as_rational(engine)?;
            let range = Progression::written(engine, &objects[1..], spans, inclusive)?;
            Ok(number.is_some_and(|x| x.as_integer().is_some_and(|n| range.contains(n))).into())
        });
        Ok(())
    }

    /// The test of the value on top of the stack, which was written at `before`, against the next in a chain.
    pub(super) fn test(&mut self, before: Span, (comparison, next): &(Comparison, Expr)) -> Result<Box<Test>> {
        self.expr(next)?;
        Ok(Box::new(Test { comparison: *comparison, sides: self.code().operands(), span: before.to(next.span) }))
    }

    /// A run of comparisons, such as `0 < G < 1`.
    fn jump_on_chain(&mut self, first: &Expr, rest: &[(Comparison, Expr)], when: bool, to: Label) -> Result<()> {
        let (last, others) = rest.split_last().expect("a comparison has two sides or more");
        let (end, mut before) = (self.code().label(), first.span);
        self.expr(first)?;
        for link in others {
            let test = self.test(before, link)?;
            self.emit(Instruction::Link { test, keeps_sides: false, fails: if when { end } else { to } });
            before = link.1.span;
        }
        let test = self.test(before, last)?;
        self.emit(Instruction::Compare { test, when, to });
        self.code().place(end);
        Ok(())
    }

    /// Compiles an inequality that is a whole statement, and says whether this is one. If it is false because the games
    /// are confused, the host hears so.
    pub(super) fn glossed(&mut self, whole: &Expr) -> Result<bool> {
        let ExprKind::Comparison(first, rest) = &*whole.kind else { return Ok(false) };
        let [link @ (Comparison::Less | Comparison::AtMost | Comparison::Greater | Comparison::AtLeast, _)] = &rest[..]
        else {
            return Ok(false);
        };
        self.expr(first)?;
        let (test, fails) = (self.test(first.span, link)?, self.code().label());
        self.emit(Instruction::Link { test, keeps_sides: true, fails });
        self.return_constant(true);
        self.code().place(fails);
        self.emit(Instruction::Gloss);
        self.return_constant(false);
        Ok(true)
    }
}
