//! Expressions. The code for each leaves its value on the stack.

use super::number_sums::{as_sum, is_in_numerals, numerals_at_start};
use super::{Compiler, Role};
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::lang::object::{Entries, Object, Progression, arithmetic, index};
use crate::lang::runtime::code::{Instruction, Operand, Operation};
use crate::lang::syntax::tree::{Expr, ExprKind, Name, Operator, Unary};

impl Compiler<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Result<()> {
        self.expr_as(Role::Other, expr)
    }

    pub(super) fn expr_as(&mut self, role: Role, expr: &Expr) -> Result<()> {
        self.engine.budget().poll()?;
        self.refuse_slips(expr)?;
        deeper(|| self.nested_expr(role, expr)).map_err(|error| error.at(expr.span))
    }

    fn nested_expr(&mut self, role: Role, expr: &Expr) -> Result<()> {
        let span = expr.span;
        let here = move |error: Error| error.at(span);
        match &*expr.kind {
            ExprKind::None => self.code().push_constant(Object::None),
            ExprKind::Bool(truth) => self.code().push_constant(*truth),
            ExprKind::Number(number) => self.code().push_constant(number.clone()),
            ExprKind::Numeral(numeral) => {
                let value = Object::of_value(self.engine, self.engine.values.closed_form(numeral)?);
                self.code().push_constant(value);
            }
            ExprKind::Text(text) => self.code().push_constant(text.clone()),
            ExprKind::Name(name) => {
                let place = self.resolve(name);
                self.code().push(Operand::Variable(place, Box::new(Name { text: name.clone(), span })));
            }
            ExprKind::HasValue(name) => {
                let place = self.resolve(name);
                self.emit(Instruction::Peek(place));
                self.code().compute(1, |_, held| Ok((held[0] != Object::Unset).into()));
            }
            ExprKind::Options(sides) => self.partizan(role, sides)?,
            ExprKind::Impartial(items) => self.impartial(role, items)?,
            ExprKind::Switch(items) => self.switch(items)?,
            ExprKind::Loop(brackets) => self.loopy(brackets)?,
            ExprKind::List(items) => self.list(items)?,
            ExprKind::Map(items) => {
                self.list(items)?;
                self.code().compute(1, move |engine, pairs| {
                    let entry = |pair: &Object| {
                        let pair = pair.to_list(engine)?;
                        Ok((pair[0].to_key(engine)?, pair[1].clone()))
                    };
                    Ok(pairs[0].to_list(engine)?.iter().map(entry).collect::<Result<Entries>>().map_err(here)?.into())
                });
            }
            ExprKind::Comparison(..) | ExprKind::Logic(..) | ExprKind::Unary(Unary::Not, _) => self.truth(expr)?,
            ExprKind::Unary(Unary::Negative, inner) if let ExprKind::Number(number) = &*inner.kind => {
                self.code().push_constant(-number);
            }
            &ExprKind::Unary(operator, ref inner) => {
                self.expr(inner)?;
                self.code()
                    .compute(1, move |engine, inner| arithmetic::unary(engine, operator, &inner[0]).map_err(here));
            }
            ExprKind::Chain(onside, rest)
                if let [(Operator::Sides, offside)] = &rest[..]
                    && is_in_numerals(onside)
                    && is_in_numerals(offside) =>
            {
                self.expr(onside)?;
                self.expr(offside)?;
                self.code()
                    .compute(2, move |engine, sides| arithmetic::sides(engine, &sides[0], &sides[1]).map_err(here));
            }
            ExprKind::Chain(first, rest) if self.keeps_sums && as_sum(expr).is_some() => {
                self.sum_with_parts(first, rest)?;
            }
            ExprKind::Chain(a, rest) if let (true, [(Operator::Multiply, b)]) = (self.keeps_sums, &rest[..]) => {
                self.multiple_with_parts(a, b)?;
            }
            ExprKind::Chain(first, rest) if matches!(rest[0].0, Operator::Ordinal) => {
                self.keeping_sums(true, |compiler| compiler.operators(role, first, rest))?;
            }
            ExprKind::Chain(first, rest) => self.operators(role, first, rest)?,
            ExprKind::Range { .. } => {
                let (spans, inclusive) = self.ends(expr)?;
                self.code().compute(2, move |engine, ends| {
                    Ok(Progression::written(engine, ends, spans, inclusive)?.into_object())
                });
            }
            ExprKind::If(cases, otherwise) => {
                let end = self.code().label();
                for (test, value) in cases {
                    self.when(test, |compiler| {
                        compiler.expr_as(role, value)?;
                        compiler.emit(Instruction::Jump(end));
                        Ok(())
                    })?;
                }
                self.expr_as(role, otherwise)?;
                self.code().place(end);
            }
            ExprKind::Lambda(function) => {
                let (routine, captured) =
                    self.keeping_sums(false, |compiler| compiler.function(None, function, span))?;
                self.emit(Instruction::Function(routine, captured));
            }
            ExprKind::Call(callee, arguments) => self.call(role, callee, arguments, span)?,
            ExprKind::Index(whole, index) if let ExprKind::Range { start, end, inclusive } = &*index.kind => {
                self.slice(whole, [start, end], *inclusive, whole.span.to(index.span))?;
            }
            ExprKind::Index(whole, index) => self.index(whole, index)?,
        }
        Ok(())
    }

    fn operators(&mut self, role: Role, first: &Expr, rest: &[(Operator, Expr)]) -> Result<()> {
        let is_sum = rest.iter().all(|(operator, _)| matches!(operator, Operator::Add | Operator::Subtract));
        let role = if is_sum && role != Role::Other { Role::Summand } else { Role::Other };
        let numerals = if is_sum { numerals_at_start(first, rest) } else { 0 };
        let (constant, rest) = rest.split_at(numerals.saturating_sub(1));
        if constant.is_empty() {
            self.expr_as(role, first)?;
        } else {
            self.constant_sum(first, constant)?;
        }
        self.further_operands(role, first.span, rest)
    }

    /// Applies each operator in turn to the value on the stack, whose text begins at `start`.
    pub(super) fn further_operands(&mut self, role: Role, start: Span, rest: &[(Operator, Expr)]) -> Result<()> {
        for (operator, next) in rest {
            self.expr_as(role, next)?;
            let operands = self.code().operands();
            let operation = Operation { operator: *operator, operands, span: start.to(next.span) };
            self.code().push(Operand::Operation(Box::new(operation)));
        }
        Ok(())
    }

    fn index(&mut self, whole: &Expr, index: &Expr) -> Result<()> {
        self.expr(whole)?;
        // A variable is read after the index, so that its list need not be put on the stack.
        let whole = if let ExprKind::Name(_) = *whole.kind { self.code().operand() } else { Operand::Stack };
        self.expr(index)?;
        let operands = [whole, self.code().operand()];
        self.emit(Instruction::Index(Box::new(operands), index.span));
        Ok(())
    }

    /// `whole[start..end]`, where either end may be missing.
    fn slice(&mut self, whole: &Expr, ends: [&Option<Expr>; 2], inclusive: bool, span: Span) -> Result<()> {
        self.expr(whole)?;
        for end in ends {
            match end {
                Some(end) => self.expr(end)?,
                None => self.code().push_constant(Object::Unset),
            }
        }
        self.code().compute(3, move |engine, objects| {
            let integer = |end: &Object| (*end != Object::Unset).then(|| end.to_integer(engine)).transpose();
            let slice = || index::slice(engine, &objects[0], [integer(&objects[1])?, integer(&objects[2])?], inclusive);
            slice().map_err(|error| error.at(span))
        });
        Ok(())
    }
}
