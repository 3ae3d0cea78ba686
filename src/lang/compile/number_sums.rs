//! Where a sum of numbers keeps its parts: inside a question about form, and wherever it is written in numerals.
//!
//! Everywhere else it is added up at once, which is what arithmetic on counters and indices needs.

use super::{Compiler, Unit};
use crate::base::error::Result;
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::lang::object::{NumberSum, Object, apply};
use crate::lang::runtime::{Builtin, Closure, Machine};
use crate::lang::syntax::tree::{Expr, ExprKind, FunctionKind, Operator, Unary};
use crate::value::Player;

type Terms = [(Operator, Expr)];

/// What `sum` means inside a question about form.
static SUM_WITH_PARTS: Builtin = Builtin::new("sum(xs...)", "", &[], |call| {
    let terms = call.several(|term, _| Ok((Player::Left, term.clone())))?;
    add_up(call.engine, terms)
})
.by_form();

/// What is called for `sum` inside a question about form, given what that name holds.
pub(super) fn sum_that_keeps_parts(named: &Object) -> Object {
    match named {
        Object::Builtin(builtin) if builtin.name() == "sum" => Object::Builtin(&SUM_WITH_PARTS),
        users_own => users_own.clone(),
    }
}

pub(super) fn as_sum(expr: &Expr) -> Option<(&Expr, &Terms)> {
    let ExprKind::Chain(first, rest) = &*expr.kind else { return None };
    rest.iter().all(|(operator, _)| matches!(operator, Operator::Add | Operator::Subtract)).then_some((first, rest))
}

/// Whether this is written as a plain number, such as `-3/4`.
pub(super) fn is_number(expr: &Expr) -> bool {
    let is_digits = |expr: &Expr| matches!(*expr.kind, ExprKind::Number(_));
    let is_signed = |expr: &Expr| {
        is_digits(expr) || matches!(&*expr.kind, ExprKind::Unary(Unary::Negative, inner) if is_digits(inner))
    };
    match &*expr.kind {
        ExprKind::Chain(above, rest) if let [(Operator::Divide, below)] = &rest[..] => {
            is_signed(above) && is_signed(below)
        }
        _ => is_signed(expr),
    }
}

/// Whether this is a plain number, or is made of those by `+` and `-` alone.
pub(super) fn is_in_numerals(expr: &Expr) -> bool {
    deeper(|| match &*expr.kind {
        _ if is_number(expr) => true,
        ExprKind::Unary(Unary::Negative | Unary::Positive, inner) => is_in_numerals(inner),
        _ => as_sum(expr).is_some_and(|(first, rest)| numerals_at_start(first, rest) > rest.len()),
    })
}

/// How many terms of a sum are in numerals, before the first that is not.
pub(super) fn numerals_at_start(first: &Expr, rest: &Terms) -> usize {
    signed(first, rest).take_while(|(_, term)| is_in_numerals(term)).count()
}

/// Each term, with Left if it is added and Right if it is subtracted.
fn signed<'e>(first: &'e Expr, rest: &'e Terms) -> impl Iterator<Item = (Player, &'e Expr)> {
    let side = |operator: Operator| if operator == Operator::Add { Player::Left } else { Player::Right };
    std::iter::once((Player::Left, first)).chain(rest.iter().map(move |(operator, term)| (side(*operator), term)))
}

/// Adds up terms. Once a game has joined the sum, `+` keeps the parts anyway, so only the numbers before it need care.
fn add_up(engine: &Engine, terms: Vec<(Player, Object)>) -> Result<Object> {
    let numbers = terms.iter().take_while(|(_, term)| term.as_number().is_some()).count();
    let start = match &terms[..] {
        [(_, first), ..] if numbers < 2 => first.clone(),
        _ => NumberSum::of(engine, terms[..numbers].iter().map(|(side, term)| (*side, term)))?,
    };
    let add = |total, (side, term): (Player, Object)| {
        apply(engine, side.pick(Operator::Add, Operator::Subtract), total, &term)
    };
    terms.into_iter().skip(numbers.max(1)).try_fold(start, add)
}

/// `n * x` as so many copies of a fraction or of a sum of numbers. Copies of an integer have the tree of their product.
fn copies(engine: &Engine, count: &Object, term: &Object) -> Result<Option<Object>> {
    let has_parts = matches!(term, Object::NumberSum(_))
        || term.as_number().is_some_and(|x| x.as_integer().is_none() && x.to_dyadic().is_some());
    let Some(count) = count.word().filter(|_| has_parts) else { return Ok(None) };
    let (side, count) = (
        if count < 0 { Player::Right } else { Player::Left },
        usize::try_from(count.unsigned_abs()).unwrap_or(usize::MAX),
    );
    engine.budget().reserve_list::<[Object; 2]>(count)?;
    NumberSum::of(engine, std::iter::repeat_n((side, term), count)).map(Some)
}

impl Compiler<'_> {
    pub(super) fn keeping_sums<T>(&mut self, keeps_sums: bool, compile: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.keeps_sums, keeps_sums);
        let result = compile(self);
        self.keeps_sums = outer;
        result
    }

    pub(super) fn sum_with_parts(&mut self, first: &Expr, rest: &Terms) -> Result<()> {
        let span = rest.last().map_or(first.span, |(_, last)| first.span.to(last.span));
        let sides: Vec<Player> = signed(first, rest).map(|(side, _)| side).collect();
        signed(first, rest).try_for_each(|(_, term)| self.expr(term))?;
        self.code().compute(sides.len(), move |engine, terms| {
            let terms = sides.iter().copied().zip(terms.iter_mut().map(std::mem::take)).collect();
            add_up(engine, terms).map_err(|error| error.at(span))
        });
        Ok(())
    }

    pub(super) fn multiple_with_parts(&mut self, a: &Expr, b: &Expr) -> Result<()> {
        let span = a.span.to(b.span);
        self.expr(a)?;
        self.expr(b)?;
        self.code().compute(2, move |engine, factors| {
            let (a, b) = (std::mem::take(&mut factors[0]), &factors[1]);
            let kept = copies(engine, &a, b).transpose().or_else(|| copies(engine, b, &a).transpose());
            kept.unwrap_or_else(|| apply(engine, Operator::Multiply, a, b)).map_err(|error| error.at(span))
        });
        Ok(())
    }

    /// A sum in numerals is worked out once. If that fails, as for `1/0 + 1`, it does so only when it is reached.
    pub(super) fn constant_sum(&mut self, first: &Expr, rest: &Terms) -> Result<()> {
        self.units.push(Unit::default());
        self.sum_with_parts(first, rest)?;
        self.emit_return();
        let unit = self.units.pop().expect("it was pushed above");
        let statement = Closure::of(self.routine(unit, "", FunctionKind::Plain, &[]));
        match Machine::new(self.engine, None).run(self.globals, &statement) {
            Ok(sum) => self.code().push_constant(sum),
            Err(error) if error.is_about_the_program() => self.code().compute(0, move |_, _| Err(error.clone())),
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
