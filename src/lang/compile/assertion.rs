//! `assert`, and what it shows when it fails.

use super::Compiler;
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::lang::object::{Object, relation, show};
use crate::lang::runtime::code::{Instruction, Label, Operand, Place};
use crate::lang::syntax::tree::{Comparison, Expr, ExprKind, Item, Unary};
use crate::render::Style;
use std::time::Duration;

/// How much of a value a failed assertion shows.
const SHOWN: usize = 200;

/// Makes an error of the objects that show how a claim failed.
type Describe = Box<dyn Fn(&Engine, &[Object]) -> Result<Error> + Send + Sync>;

/// One way in which a claim can fail.
struct Failure {
    /// Where the code then jumps to.
    label: Label,
    /// The objects that show the failure: so many that are on the stack by then, and those in these variables.
    on_stack: usize,
    variables: Vec<Place>,
    describe: Describe,
}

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
    pub(super) fn assertion(&mut self, claim: &Expr, message: Option<&Expr>) -> Result<()> {
        let (mut failures, fails, holds) = (Vec::new(), self.code().label(), self.code().label());
        self.check(claim, &mut failures)?;
        self.emit(Instruction::Jump(holds));

        // All failures share the code for the message. Each leaves a list of its objects, and its own number.
        let mut descriptions = Vec::new();
        for Failure { label, on_stack, variables, describe } in failures {
            self.code().place(label);
            variables.iter().for_each(|&place| self.emit(Instruction::Peek(place)));
            self.code().compute(on_stack + variables.len(), |_, shown| Ok(shown.to_vec().into()));
            self.code().push_constant(descriptions.len());
            self.emit(Instruction::Jump(fails));
            descriptions.push(describe);
        }
        self.code().place(fails);
        message.map_or(Ok(()), |message| self.expr(message))?;
        self.code().compute(2 + usize::from(message.is_some()), move |engine, objects| {
            let describe = &descriptions[objects[1].to_size(engine)?];
            let mut error = describe(engine, &objects[0].to_list(engine)?)?;
            if let Some(message) = objects.get(2) {
                error.0.message += &format!(": {}", message.text(engine, Style::default(), Some(SHOWN))?);
            }
            Err(error)
        });
        self.code().place(holds);
        Ok(())
    }

    /// Code that goes on if a claim holds, and otherwise jumps to one of the `failures`.
    fn check(&mut self, claim: &Expr, failures: &mut Vec<Failure>) -> Result<()> {
        let is_membership = |pair: &(Comparison, Expr)| matches!(pair.0, Comparison::In | Comparison::NotIn);
        match &*claim.kind {
            ExprKind::Comparison(first, rest) if !rest.iter().any(is_membership) => {
                self.refuse_slips(claim)?;
                self.check_comparison(first, rest, failures)?;
            }
            ExprKind::Logic(false, parts) => parts.iter().try_for_each(|part| deeper(|| self.check(part, failures)))?,
            ExprKind::Call(..) if let Some(item) = self.quantified("all", claim) => {
                failures.push(self.check_each(item, true)?);
            }
            ExprKind::Unary(Unary::Not, inner) if let Some(item) = self.quantified("any", inner) => {
                failures.push(self.check_each(item, false)?);
            }
            _ => {
                let (label, span) = (self.code().label(), claim.span);
                self.jump_if(claim, false, label)?;
                let describe: Describe = Box::new(move |_, _| Ok(failure().label(span, "this is false")));
                failures.push(Failure { label, on_stack: 0, variables: Vec::new(), describe });
            }
        }
        Ok(())
    }

    fn quantified<'e>(&mut self, quantifier: &str, expr: &'e Expr) -> Option<&'e Item> {
        let ExprKind::Call(callee, arguments) = &*expr.kind else { return None };
        comprehension(arguments).filter(|_| self.builtin_name(callee) == Some(quantifier))
    }

    fn check_comparison(
        &mut self,
        first: &Expr,
        rest: &[(Comparison, Expr)],
        failures: &mut Vec<Failure>,
    ) -> Result<()> {
        self.expr(first)?;
        let mut before = first.span;
        for link in rest {
            let (test, label, spans) = (self.test(before, link)?, self.code().label(), [before, link.1.span]);
            self.emit(Instruction::Link { test, keeps_sides: true, fails: label });
            let describe: Describe = Box::new(move |engine, sides| failed_comparison(engine, sides, spans));
            failures.push(Failure { label, on_stack: 2, variables: Vec::new(), describe });
            before = link.1.span;
        }
        self.emit(Instruction::Discard(Operand::Stack));
        Ok(())
    }

    /// Fails at the first value of a comprehension that is not `wanted`, and names the variables that gave it.
    fn check_each(&mut self, item: &Item, wanted: bool) -> Result<Failure> {
        let (label, span) = (self.code().label(), item.value.span);
        let variables = self.each(item, None, |compiler| compiler.branch(span, !wanted, label))?;
        let (names, variables): (Vec<String>, Vec<Place>) = variables.into_iter().unzip();
        let describe: Describe = Box::new(move |engine, values| {
            let binding = |(name, value): (&String, &Object)| {
                let text = value.term(engine, false).map_or("…".into(), |term| show::brief(engine, &term));
                format!("{name} = {text}")
            };
            let case = Vec::from_iter(names.iter().zip(values).map(binding)).join(", ");
            Ok(Error::new(format!("this assertion fails for {case}")).label(span, format!("this is {}", !wanted)))
        });
        Ok(Failure { label, on_stack: 0, variables, describe })
    }
}

fn failed_comparison(engine: &Engine, sides: &[Object], spans: [Span; 2]) -> Result<Error> {
    let (a, b) = (shown(engine, &sides[0]), shown(engine, &sides[1]));
    let error = failure().label(spans[0], format!("this is {a}")).label(spans[1], format!("this is {b}"));
    if !sides.iter().all(Object::is_game) {
        return Ok(error);
    }
    Ok(error.help(format!("in fact {a} {} {b}", relation(engine, &sides[0], &sides[1])?.symbol())))
}
