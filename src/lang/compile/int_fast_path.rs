//! Finding the expressions that can be run on machine words alone.

use super::Compiler;
use crate::lang::runtime::code::Place;
use crate::lang::runtime::int_fast_path::{Formula, MAX_HEIGHT, MAX_PARAMETERS};
use crate::lang::syntax::tree::{Expr, ExprKind, Operator, Statement, StatementKind, Unary};

fn choice(test: Formula, yes: Formula, no: Formula) -> Formula {
    Formula::If(Box::new([test, yes, no]))
}

impl Compiler<'_> {
    /// The result of a body that only chooses between formulas.
    pub(super) fn block_formula(&mut self, block: &[Statement], height: usize) -> Option<Formula> {
        let ((first, rest), height) = (block.split_first()?, height.checked_sub(1)?);
        match &first.kind {
            StatementKind::Return(Some(result)) => self.formula(result, height),
            StatementKind::Expr(result) if rest.is_empty() => self.formula(result, height),
            StatementKind::If(branches, otherwise) => {
                let returns = |body: &[Statement]| matches!(body, [Statement { kind: StatementKind::Return(_), .. }]);
                let is_guard = otherwise.is_empty() && branches.iter().all(|(_, body)| returns(body));
                let height = height.checked_sub(branches.len()).filter(|_| is_guard || rest.is_empty())?;
                let last = self.block_formula(if is_guard { rest } else { otherwise }, height)?;
                branches.iter().rev().try_fold(last, |no, (test, body)| {
                    Some(choice(self.condition(test, height)?, self.block_formula(body, height)?, no))
                })
            }
            _ => None,
        }
    }

    fn formula(&mut self, expr: &Expr, height: usize) -> Option<Formula> {
        let height = height.checked_sub(1)?;
        match &*expr.kind {
            ExprKind::Number(number) => number.as_integer()?.to_i64().map(Formula::Int),
            ExprKind::Name(name) => Some(Formula::Read(self.resolve(name))),
            ExprKind::Unary(Unary::Negative, inner) => {
                Some(Formula::Operation(Operator::Subtract, Box::new([Formula::Int(0), self.formula(inner, height)?])))
            }
            ExprKind::Chain(first, rest) => {
                let height = (height + 1).checked_sub(rest.len())?;
                rest.iter().try_fold(self.formula(first, height)?, |total, (operator, next)| {
                    Some(Formula::Operation(*operator, Box::new([total, self.formula(next, height)?])))
                })
            }
            ExprKind::If(cases, otherwise) => {
                let height = (height + 1).checked_sub(cases.len())?;
                cases.iter().rev().try_fold(self.formula(otherwise, height)?, |no, (test, yes)| {
                    Some(choice(self.condition(test, height)?, self.formula(yes, height)?, no))
                })
            }
            ExprKind::Call(callee, arguments) if arguments.len() <= MAX_PARAMETERS => {
                let ExprKind::Name(name) = &*callee.kind else { return None };
                let arguments =
                    arguments.iter().map(|item| self.formula(&item.value, height).filter(|_| item.clauses.is_empty()));
                let arguments = arguments.collect::<Option<_>>()?;
                Some(Formula::Call(self.resolve(name), arguments))
            }
            _ => None,
        }
    }

    fn condition(&mut self, expr: &Expr, height: usize) -> Option<Formula> {
        let height = height.checked_sub(1)?;
        match &*expr.kind {
            ExprKind::Comparison(first, rest) if let [(comparison, second)] = &rest[..] => Some(Formula::Comparison(
                *comparison,
                Box::new([self.formula(first, height)?, self.formula(second, height)?]),
            )),
            ExprKind::Unary(Unary::Not, inner) => {
                Some(choice(self.condition(inner, height)?, Formula::Int(0), Formula::Int(1)))
            }
            ExprKind::Logic(decisive, parts) if let [first, second] = &parts[..] => {
                let (first, second) = (self.condition(first, height)?, self.condition(second, height)?);
                Some(if *decisive {
                    choice(first, Formula::Int(1), second)
                } else {
                    choice(first, second, Formula::Int(0))
                })
            }
            _ => None,
        }
    }

    /// The calls that an option adds up, if it is nothing else, each with its arguments.
    pub(super) fn summed_calls(&mut self, option: &Expr) -> Option<Vec<(Place, Vec<Formula>)>> {
        let summands = match &*option.kind {
            ExprKind::Chain(first, rest) if let [(Operator::Add, second)] = &rest[..] => vec![first, second],
            _ => vec![option],
        };
        let call = |summand| match self.formula(summand, MAX_HEIGHT)? {
            Formula::Call(callee, arguments) => Some((callee, arguments)),
            _ => None,
        };
        summands.into_iter().map(call).collect()
    }
}
