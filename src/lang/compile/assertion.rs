//! `assert`, and what it shows when it fails.

use super::Compiler;
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::lang::object::{Object, relation, show};
use crate::lang::runtime::code::{Code, Run};
use crate::lang::runtime::listing::Role;
use crate::lang::syntax::tree::{Comparison, Expr, ExprKind, Item, Unary};
use crate::render::Style;
use std::ops::ControlFlow;
use std::time::Duration;

/// How much of a value a failed assertion shows.
const SHOWN: usize = 200;

/// How a claim fails, as the labels and the advice of an error. `None` if it holds.
type Check = Run<Option<Error>>;

fn failure() -> Error {
    Error::new("this assertion fails")
}

/// A position that was only searched may be far too large to evaluate.
fn shown(engine: &Engine, object: &Object) -> String {
    let text = || object.text(engine, Style::default(), Some(SHOWN)).unwrap_or_else(|_| object.brief(engine));
    engine.budget().within(Duration::from_secs(2), text)
}

/// The sole argument of a call, if it is a comprehension with or without brackets of its own.
fn comprehension(arguments: &[Item]) -> Option<&Item> {
    match arguments {
        [only] if !only.clauses.is_empty() => Some(only),
        [only] if let ExprKind::List(items) = &*only.value.kind => {
            items.first().filter(|item| !item.clauses.is_empty())
        }
        _ => None,
    }
}

impl Compiler<'_> {
    pub(super) fn assertion(&mut self, claim: &Expr, message: Option<&Expr>) -> Result<Code> {
        let (check, message) = (self.check(claim)?, message.map(|message| self.expr(message)).transpose()?);
        Ok(Code::new(move |machine, frame| {
            let Some(mut error) = check(machine, frame)? else { return Ok(Object::Nothing) };
            if let Some(message) = &message {
                let text = message.eval(machine, frame)?.text(machine.engine, Style::default(), Some(SHOWN))?;
                error.0.message += &format!(": {text}");
            }
            Err(error)
        }))
    }

    fn check(&mut self, claim: &Expr) -> Result<Check> {
        let is_membership = |pair: &(Comparison, Expr)| matches!(pair.0, Comparison::In | Comparison::NotIn);
        match &*claim.kind {
            ExprKind::Comparison(first, rest) if !rest.iter().any(is_membership) => {
                self.refuse_slips(claim)?;
                return self.check_comparison(first, rest);
            }
            ExprKind::Logic(false, parts) => {
                let parts = parts.iter().map(|part| deeper(|| self.check(part))).collect::<Result<Vec<_>>>()?;
                return Ok(Box::new(move |machine, frame| {
                    parts.iter().find_map(|part| deeper(|| part(machine, frame)).transpose()).transpose()
                }));
            }
            ExprKind::Call(..) if let Some(item) = self.quantified("all", claim) => return self.check_each(item, true),
            ExprKind::Unary(Unary::Not, inner) if let Some(item) = self.quantified("any", inner) => {
                return self.check_each(item, false);
            }
            _ => {}
        }
        let (test, span) = (self.test(claim)?, claim.span);
        Ok(Box::new(move |machine, frame| {
            Ok((!test.holds(machine, frame)?).then(|| failure().label(span, "this is false")))
        }))
    }

    fn quantified<'e>(&mut self, quantifier: &str, expr: &'e Expr) -> Option<&'e Item> {
        let ExprKind::Call(callee, arguments) = &*expr.kind else { return None };
        comprehension(arguments).filter(|_| self.builtin_name(callee) == Some(quantifier))
    }

    fn check_comparison(&mut self, first: &Expr, rest: &[(Comparison, Expr)]) -> Result<Check> {
        let chain = self.chain(first, rest)?;
        let describe = |engine: &Engine, sides: [(Object, Span); 2]| {
            let [a, b] = sides.each_ref().map(|(side, _)| shown(engine, side));
            let error = failure().label(sides[0].1, format!("this is {a}")).label(sides[1].1, format!("this is {b}"));
            if !sides.iter().all(|side| side.0.is_game()) {
                return Ok(error);
            }
            Ok(error.help(format!("in fact {a} {} {b}", relation(engine, &sides[0].0, &sides[1].0)?.symbol())))
        };
        Ok(Box::new(move |machine, frame| {
            chain.failure(machine, frame, |sides| sides)?.map(|sides| describe(machine.engine, sides)).transpose()
        }))
    }

    /// Fails at the first value of a comprehension that is not `wanted`, and names the variables that gave it.
    fn check_each(&mut self, item: &Item, wanted: bool) -> Result<Check> {
        let (item, variables) = self.item_with_variables(Role::Other, item)?;
        Ok(Box::new(move |machine, frame| {
            let mut holds = true;
            item.each(machine, frame, &mut |_, value| {
                holds = value.to_bool()? == wanted;
                Ok(if holds { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
            })?;
            let values = variables.iter().map(|(name, place)| {
                let term = place.load(machine, frame).term(machine.engine, false);
                format!("{name} = {}", term.map_or("…".into(), |term| show::brief(machine.engine, &term)))
            });
            Ok((!holds).then(|| {
                let case = Vec::from_iter(values).join(", ");
                Error::new(format!("this assertion fails for {case}")).label(item.span, format!("this is {}", !wanted))
            }))
        }))
    }
}
