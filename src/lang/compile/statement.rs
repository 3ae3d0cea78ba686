//! Statements.

use super::Compiler;
use super::slips::power_for_nim_sum;
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::lang::object::Object;
use crate::lang::runtime::code::Code;
use crate::lang::runtime::listing::Role;
use crate::lang::runtime::step::{Pattern, Step, Update};
use crate::lang::syntax::tree;
use crate::lang::syntax::tree::{Expr, ExprKind, Function, FunctionKind, Operator, Statement, StatementKind};

fn is_made_of_rules(function: &Function) -> bool {
    let [Statement { kind: StatementKind::Expr(body) | StatementKind::Return(Some(body)), .. }] = &function.body[..]
    else {
        return false;
    };
    let makes_rulesets = |name: &str| matches!(name, "ruleset" | "torus" | "cylinder");
    function.kind == FunctionKind::Position
        && matches!(&*body.kind, ExprKind::Call(callee, _) if matches!(&*callee.kind, ExprKind::Name(name) if makes_rulesets(name)))
}

impl Compiler<'_> {
    /// Makes local every name that a function's own statements assign to.
    pub(super) fn declare_assigned(&mut self, block: &[Statement]) {
        for statement in block {
            let (names, blocks) = match &statement.kind {
                StatementKind::Assign { name, .. } | StatementKind::Define(name, _) => (vec![name], Vec::new()),
                StatementKind::Unpack(pattern, _) => (pattern.names(), Vec::new()),
                StatementKind::For(pattern, _, body) => (pattern.names(), vec![body]),
                StatementKind::While(_, body) => (Vec::new(), vec![body]),
                StatementKind::If(branches, otherwise) => {
                    (Vec::new(), branches.iter().map(|branch| &branch.1).chain([otherwise]).collect())
                }
                _ => continue,
            };
            for name in names {
                let known = self.unit().locals.get(&name.text).and_then(|slots| slots.last().copied());
                let slot = known.unwrap_or_else(|| self.declare(&name.text));
                *self.unit().assignments.entry(slot).or_default() += 1;
            }
            blocks.into_iter().for_each(|block| deeper(|| self.declare_assigned(block)));
        }
    }

    /// If `is_last`, nothing follows the block, so its last expression is the result.
    pub(super) fn block(&mut self, block: &[Statement], is_last: bool) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        for (index, statement) in block.iter().enumerate() {
            deeper(|| {
                self.statement(&statement.kind, statement.span, is_last && index + 1 == block.len(), &mut steps)
            })?;
        }
        Ok(steps)
    }

    fn loop_body(&mut self, body: &[Statement]) -> Result<Vec<Step>> {
        self.unit().loops += 1;
        let steps = self.block(body, false);
        self.unit().loops -= 1;
        steps
    }

    fn returning(&mut self, value: &Expr) -> Result<Step> {
        let role = if self.unit().is_ruleset { Role::Body } else { Role::Other };
        self.expr_as(role, value).map(Step::Return)
    }

    pub(super) fn pattern(&mut self, pattern: &tree::Pattern) -> Pattern {
        match pattern {
            tree::Pattern::Name(name) => Pattern::Name(self.resolve(&name.text)),
            tree::Pattern::List(span, parts) => {
                Pattern::List(*span, parts.iter().map(|part| deeper(|| self.pattern(part))).collect())
            }
        }
    }

    pub(super) fn statement(
        &mut self,
        kind: &StatementKind,
        span: Span,
        is_last: bool,
        steps: &mut Vec<Step>,
    ) -> Result<()> {
        let misplaced = |message: &str| Err(Error::new(message).at(span));
        let step = match kind {
            StatementKind::Expr(value) if is_last && self.units.len() == 1 => match self.glossed(value)? {
                Some(comparison) => Step::Return(comparison),
                None => self.returning(value)?,
            },
            StatementKind::Expr(value) if is_last => self.returning(value)?,
            StatementKind::Expr(value) => Step::Run(self.expr(value)?),
            StatementKind::Unpack(pattern, value) => Step::Assign(self.pattern(pattern), self.expr(value)?),
            StatementKind::Assign { name, indices, operator: None, value } if indices.is_empty() => {
                Step::Assign(Pattern::Name(self.resolve(&name.text)), self.expr(value)?)
            }
            StatementKind::Assign { operator: Some(Operator::Power), value, .. } if self.is_grundy(value) => {
                return Err(power_for_nim_sum().at(span));
            }
            StatementKind::Assign { name, indices, operator, value } => Step::Update(Box::new(Update {
                place: self.resolve(&name.text),
                name: name.clone(),
                indices: indices.iter().map(|index| self.expr(index)).collect::<Result<_>>()?,
                operator: *operator,
                value: self.expr(value)?,
                span,
            })),
            StatementKind::Define(name, function) => {
                let place = self.resolve(&name.text);
                let definition = Step::Assign(Pattern::Name(place), self.function(Some(name), function, span)?);
                if !is_made_of_rules(function) {
                    definition
                } else {
                    // Reading the name reports a bad rule at once.
                    steps.push(definition);
                    Step::Run(Code::Read(place, Box::new(name.clone())))
                }
            }
            StatementKind::If(branches, otherwise) => Step::If(
                branches
                    .iter()
                    .map(|(test, body)| Ok((self.test(test)?, self.block(body, is_last)?)))
                    .collect::<Result<_>>()?,
                self.block(otherwise, is_last)?,
            ),
            StatementKind::While(test, body) => Step::While(self.test(test)?, self.loop_body(body)?),
            StatementKind::For(pattern, sequence, body) => {
                Step::For(self.pattern(pattern), Box::new(self.sequence(sequence)?), self.loop_body(body)?)
            }
            StatementKind::Return(_) if self.units.len() == 1 => return misplaced("`return` belongs in a function"),
            StatementKind::Return(Some(value)) => self.returning(value)?,
            StatementKind::Return(None) => Step::Return(Code::constant(Object::Nothing)),
            StatementKind::Break | StatementKind::Continue if self.unit().loops == 0 => {
                return misplaced("this belongs in a `for` or a `while` loop");
            }
            StatementKind::Break => Step::Break,
            StatementKind::Continue => Step::Continue,
            StatementKind::Import(_) => {
                return misplaced("`import` belongs at the top level of a script, outside any block");
            }
            StatementKind::Assert(claim, message) => Step::Run(self.assertion(claim, message.as_ref())?),
        };
        steps.push(step);
        Ok(())
    }
}
