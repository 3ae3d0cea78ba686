//! Finding the expressions that can be run on machine words alone.

use super::Compiler;
use super::number_sums::{is_in_numerals, is_number};
use crate::lang::runtime::code::IntCall;
use crate::lang::runtime::code::int_fast_path::{IntExpr, MAX_HEIGHT, MAX_PARAMETERS};
use crate::lang::syntax::tree::{Expr, ExprKind, Operator, Statement, StatementKind, Unary};

fn choice(test: IntExpr, yes: IntExpr, no: IntExpr) -> IntExpr {
    IntExpr::If(Box::new([test, yes, no]))
}

impl Compiler<'_> {
    /// The result of a body that only chooses between integer expressions.
    pub(super) fn int_body(&mut self, block: &[Statement], height: usize) -> Option<IntExpr> {
        let ((first, rest), height) = (block.split_first()?, height.checked_sub(1)?);
        match &first.kind {
            StatementKind::Return(Some(result)) => self.int_result(result, height),
            StatementKind::Expr(result) if rest.is_empty() => self.int_result(result, height),
            StatementKind::If(branches, otherwise) => {
                let returns = |body: &[Statement]| matches!(body, [Statement { kind: StatementKind::Return(_), .. }]);
                let is_guard = otherwise.is_empty() && branches.iter().all(|(_, body)| returns(body));
                let height = height.checked_sub(branches.len()).filter(|_| is_guard || rest.is_empty())?;
                let last = self.int_body(if is_guard { rest } else { otherwise }, height)?;
                branches.iter().rev().try_fold(last, |no, (test, body)| {
                    Some(choice(self.condition(test, height)?, self.int_body(body, height)?, no))
                })
            }
            _ => None,
        }
    }

    /// For a value that is passed on whole. A sum in numerals is none, since a word cannot hold its parts.
    fn int_result(&mut self, expr: &Expr, height: usize) -> Option<IntExpr> {
        self.int_expr(expr, height).filter(|_| is_number(expr) || !is_in_numerals(expr))
    }

    fn int_expr(&mut self, expr: &Expr, height: usize) -> Option<IntExpr> {
        let height = height.checked_sub(1)?;
        match &*expr.kind {
            ExprKind::Number(number) => number.as_integer()?.to_i64().map(IntExpr::Int),
            ExprKind::Name(name) => Some(IntExpr::Read(self.resolve(name))),
            ExprKind::Unary(Unary::Negative, inner) => {
                Some(IntExpr::Operation(Operator::Subtract, Box::new([IntExpr::Int(0), self.int_expr(inner, height)?])))
            }
            ExprKind::Chain(first, rest) => {
                let height = (height + 1).checked_sub(rest.len())?;
                rest.iter().try_fold(self.int_expr(first, height)?, |total, (operator, next)| {
                    Some(IntExpr::Operation(*operator, Box::new([total, self.int_expr(next, height)?])))
                })
            }
            ExprKind::If(cases, otherwise) => {
                let height = (height + 1).checked_sub(cases.len())?;
                cases.iter().rev().try_fold(self.int_result(otherwise, height)?, |no, (test, yes)| {
                    Some(choice(self.condition(test, height)?, self.int_result(yes, height)?, no))
                })
            }
            ExprKind::Call(callee, arguments) if arguments.len() <= MAX_PARAMETERS => {
                let ExprKind::Name(name) = &*callee.kind else { return None };
                let arguments = arguments
                    .iter()
                    .map(|item| self.int_result(&item.value, height).filter(|_| item.clauses.is_empty()));
                let arguments = arguments.collect::<Option<_>>()?;
                Some(IntExpr::Call(self.resolve(name), arguments))
            }
            _ => None,
        }
    }

    fn condition(&mut self, expr: &Expr, height: usize) -> Option<IntExpr> {
        let height = height.checked_sub(1)?;
        match &*expr.kind {
            ExprKind::Comparison(first, rest) if let [(comparison, second)] = &rest[..] => Some(IntExpr::Comparison(
                *comparison,
                Box::new([self.int_expr(first, height)?, self.int_expr(second, height)?]),
            )),
            ExprKind::Unary(Unary::Not, inner) => {
                Some(choice(self.condition(inner, height)?, IntExpr::Int(0), IntExpr::Int(1)))
            }
            ExprKind::Logic(decisive, parts) if let [first, second] = &parts[..] => {
                let (first, second) = (self.condition(first, height)?, self.condition(second, height)?);
                Some(if *decisive {
                    choice(first, IntExpr::Int(1), second)
                } else {
                    choice(first, second, IntExpr::Int(0))
                })
            }
            _ => None,
        }
    }

    /// The calls that an option adds up, if it is nothing else, each with its arguments.
    pub(super) fn summed_calls(&mut self, option: &Expr) -> Option<Vec<IntCall>> {
        let summands = match &*option.kind {
            ExprKind::Chain(first, rest) if let [(Operator::Add, second)] = &rest[..] => vec![first, second],
            _ => vec![option],
        };
        let call = |summand| match self.int_expr(summand, MAX_HEIGHT)? {
            IntExpr::Call(callee, arguments) => Some((callee, arguments)),
            _ => None,
        };
        summands.into_iter().map(call).collect()
    }
}
