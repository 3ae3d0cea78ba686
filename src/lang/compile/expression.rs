//! Expressions.

use super::Compiler;
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::form::Game;
use crate::lang::object::{Deep, Entries, Object, apply, arithmetic, index};
use crate::lang::runtime::call::CallSite;
use crate::lang::runtime::code::{Clause, Code, Item, Place, Sequence};
use crate::lang::runtime::machine::CallFrame;
use crate::lang::runtime::options::Listed;
use crate::lang::runtime::position::Known;
use crate::lang::runtime::{Machine, options};
use crate::lang::syntax::tree;
use crate::lang::syntax::tree::{Expr, ExprKind, Link, Name, Operator, Unary};
use crate::theory::loopy;
use crate::theory::loopy::Vertex;
use crate::value::ByPlayer;

/// Running code makes sure of its stack once in this many levels of nesting.
const LEVELS_PER_CHECK: usize = 16;

/// `a op b`, where an operand may be an option that has been solved already.
#[inline(always)]
fn operate(engine: &Engine, operator: Operator, a: Object, b: Object, span: Span) -> Result<Object> {
    let quick = match (&a, &b) {
        (Object::Int(a), Object::Int(b)) => arithmetic::small(operator, *a, *b).map(Object::Int),
        (Object::Solved(a), Object::Solved(b)) if operator == Operator::Add => {
            Some(Object::Solved(engine.add(*a, *b)?))
        }
        _ => None,
    };
    match quick {
        Some(result) => {
            std::mem::forget((a, b));
            Ok(result)
        }
        None => operate_slowly(engine, operator, a, b).map_err(|error| error.at(span)),
    }
}

#[inline(never)]
fn operate_slowly(engine: &Engine, operator: Operator, a: Object, b: Object) -> Result<Object> {
    let as_form =
        |object| if let Object::Solved(worth) = object { Object::Game(Game::position(Known(worth))) } else { object };
    apply(engine, operator, as_form(a), &as_form(b))
}

impl Compiler<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Result<Code> {
        self.expr_as(false, expr)
    }

    /// If `is_option`, only the worth of the expression is needed when its `game` is being solved.
    pub(super) fn expr_as(&mut self, is_option: bool, expr: &Expr) -> Result<Code> {
        self.engine.budget().poll()?;
        self.depth += 1;
        let code = deeper(|| self.nested_expr(is_option, expr)).map_err(|error| error.at(expr.span));
        self.depth -= 1;
        Ok(match code? {
            Code::Run(run) if (self.depth + 1).is_multiple_of(LEVELS_PER_CHECK) => {
                // Dropping the code needs the same care.
                let run = Deep(vec![run]);
                Code::new(move |machine, frame| deeper(|| run[0](machine, frame)))
            }
            code => code,
        })
    }

    fn nested_expr(&mut self, is_option: bool, expr: &Expr) -> Result<Code> {
        let span = expr.span;
        let here = move |error: Error| error.at(span);
        Ok(match &*expr.kind {
            ExprKind::None => Code::constant(Object::None),
            ExprKind::Bool(truth) => Code::constant((*truth).into()),
            ExprKind::Number(number) => Code::constant(number.clone().into()),
            ExprKind::Numeral(numeral) => {
                Code::constant(Object::of_value(self.engine, self.engine.values.closed_form(numeral)?))
            }
            ExprKind::Text(text) => Code::constant(text.clone().into()),
            ExprKind::Name(name) => Code::Read(self.resolve(name), Box::new(Name { text: name.clone(), span })),
            ExprKind::Options(sides) => {
                self.unit().has_partizan_options |= is_option;
                let sides = ByPlayer::try_new(|player| self.listed(is_option, false, &sides[player]))?;
                Code::new(move |machine, frame| options::partizan(&sides, is_option, machine, frame))
            }
            ExprKind::Impartial(items) => {
                self.unit().has_set_of_options |= is_option;
                let listed = self.listed(is_option, true, items)?;
                Code::new(move |machine, frame| options::impartial(&listed, is_option, machine, frame))
            }
            ExprKind::Switch(items) => {
                let listed = self.listed(false, false, items)?;
                Code::new(move |machine, frame| options::switch(machine.engine, &listed.games(machine, frame)?))
            }
            ExprKind::Loop(brackets) => self.loopy(brackets)?,
            ExprKind::List(items) => {
                let list = self.list(items)?;
                Code::new(move |machine, frame| list(machine, frame).map(Object::from))
            }
            ExprKind::Map(items) => {
                let pairs = self.list(items)?;
                Code::new(move |machine, frame| {
                    let engine = machine.engine;
                    let entry = |pair: &Object| {
                        pair.to_list(engine).and_then(|pair| Ok((pair[0].to_key(engine)?, pair[1].clone())))
                    };
                    Ok(pairs(machine, frame)?.iter().map(entry).collect::<Result<Entries>>().map_err(here)?.into())
                })
            }
            ExprKind::Comparison(..) | ExprKind::Logic(..) | ExprKind::Unary(Unary::Not, _) => {
                let test = self.test(expr)?;
                Code::new(move |machine, frame| test.holds(machine, frame).map(Object::Bool))
            }
            ExprKind::Unary(Unary::Negative, inner) if let ExprKind::Number(number) = &*inner.kind => {
                Code::constant((-number).into())
            }
            ExprKind::Unary(operator, inner) => {
                let (operator, inner) = (*operator, self.expr(inner)?);
                Code::new(move |machine, frame| {
                    arithmetic::unary(machine.engine, operator, &inner.eval(machine, frame)?).map_err(here)
                })
            }
            ExprKind::Chain(first, rest) => self.operators(is_option, first, rest)?,
            ExprKind::Range { .. } => {
                let sequence = self.sequence(expr)?;
                Code::new(move |machine, frame| {
                    let (cursor, budget) = (sequence.open(machine, frame)?, machine.engine.budget());
                    let length = cursor.range().map(|range| (&range.end - &range.start).max(0.into()).to_usize());
                    budget
                        .reserve_list::<Object>(length.flatten().unwrap_or(usize::MAX))
                        .map_err(|stop| here(stop.into()))?;
                    Ok(cursor.map(|n| budget.poll().map(|()| n)).collect::<Result<_, _>>()?)
                })
            }
            ExprKind::If(cases, otherwise) => {
                let case = |(test, value): &(Expr, Expr)| Ok((self.test(test)?, self.expr_as(is_option, value)?));
                let cases = cases.iter().map(case).collect::<Result<Vec<_>>>()?;
                let otherwise = self.expr_as(is_option, otherwise)?;
                Code::new(move |machine, frame| {
                    for (test, value) in &cases {
                        if test.holds(machine, frame)? {
                            return value.eval(machine, frame);
                        }
                    }
                    otherwise.eval(machine, frame)
                })
            }
            ExprKind::Lambda(function) => self.function(None, function, span)?,
            ExprKind::Call(callee, arguments) => self.call(is_option, callee, arguments, span)?,
            ExprKind::Index(whole, index) => self.index(whole, index)?,
        })
    }

    fn operators(&mut self, is_option: bool, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Code> {
        let is_option =
            is_option && rest.iter().all(|(operator, _)| matches!(operator, Operator::Add | Operator::Subtract));
        let (start, first) = (first.span, self.expr_as(is_option, first)?);
        let operand =
            |(operator, next): &(Operator, Expr)| Ok((*operator, self.expr_as(is_option, next)?, start.to(next.span)));
        let rest = match <[_; 1]>::try_from(rest.iter().map(operand).collect::<Result<Vec<_>>>()?) {
            Err(rest) => rest,
            Ok([(operator, second, span)]) => {
                let leaves = first.leaf().zip(second.leaf());
                let run = Box::new(move |machine: &mut Machine, frame: &CallFrame| {
                    operate(machine.engine, operator, first.eval(machine, frame)?, second.eval(machine, frame)?, span)
                });
                return Ok(match leaves {
                    Some((a, b)) => Code::Quick(operator, [a, b], run),
                    None => Code::Run(run),
                });
            }
        };
        Ok(Code::new(move |machine, frame| {
            let mut total = first.eval(machine, frame)?;
            for (operator, next, span) in &rest {
                total = operate(machine.engine, *operator, total, next.eval(machine, frame)?, *span)?;
            }
            Ok(total)
        }))
    }

    fn call(&mut self, is_option: bool, callee: &Expr, arguments: &[tree::Item], span: Span) -> Result<Code> {
        let callee = self.expr(callee)?;
        let fallback = match &callee {
            Code::Read(Place::Local(_) | Place::Captured(_), name) => {
                (self.globals.builtin)(&name.text).map(|_| self.global(&name.text))
            }
            _ => None,
        };
        let (comprehension, plain) = match arguments {
            [sole] if !sole.clauses.is_empty() => (Some(self.item(false, sole)?), &[][..]),
            _ => (None, arguments),
        };
        let site = CallSite {
            callee,
            fallback,
            arguments: plain.iter().map(|argument| self.expr(&argument.value)).collect::<Result<_>>()?,
            comprehension,
            span,
            argument_spans: arguments.iter().map(|argument| argument.value.span).collect(),
            is_option,
        };
        Ok(match is_option && site.comprehension.is_none() {
            true => Code::new(move |machine, frame| site.run_as_option(machine, frame)),
            false => Code::new(move |machine, frame| site.run(machine, frame)),
        })
    }

    fn index(&mut self, whole: &Expr, index: &Expr) -> Result<Code> {
        let (span, whole) = (whole.span.to(index.span), self.expr(whole)?);
        let here = move |error: Error| error.at(span);
        if let ExprKind::Range { start, end, inclusive } = &*index.kind {
            let mut compile = |end: &Option<Expr>| end.as_ref().map(|end| self.expr(end)).transpose();
            let (start, end, inclusive) = (compile(start)?, compile(end)?, *inclusive);
            return Ok(Code::new(move |machine, frame| {
                let (engine, whole) = (machine.engine, whole.eval(machine, frame)?);
                let mut integer = |end: &Option<Code>| {
                    end.as_ref().map(|end| end.eval(machine, frame)?.to_integer(engine).map_err(here)).transpose()
                };
                index::slice(engine, &whole, [integer(&start)?, integer(&end)?], inclusive).map_err(here)
            }));
        }
        let (span, index) = (index.span, self.expr(index)?);
        Ok(Code::new(move |machine, frame| {
            let (engine, index) = (machine.engine, index.eval(machine, frame)?);
            match &whole {
                Code::Read(place, _)
                    if let Some(held @ (Object::List(_) | Object::Text(_))) = place.peek(machine, frame) =>
                {
                    index::element(engine, held, &index)
                }
                _ => index::element(engine, &whole.eval(machine, frame)?, &index),
            }
            .map_err(|error| error.at(span))
        }))
    }

    pub(super) fn sequence(&mut self, expr: &Expr) -> Result<Sequence> {
        let ExprKind::Range { start, end, inclusive } = &*expr.kind else {
            return Ok(Sequence::Other(self.expr(expr)?, expr.span));
        };
        let (Some(start), Some(end)) = (start, end) else {
            return Err(Error::new("a range needs both its ends, unless it is an index").at(expr.span));
        };
        Ok(Sequence::Range {
            ends: [(self.expr(start)?, start.span), (self.expr(end)?, end.span)],
            inclusive: *inclusive,
        })
    }

    fn item(&mut self, is_option: bool, item: &tree::Item) -> Result<Item> {
        let (mut clauses, mut names) = (Vec::new(), Vec::new());
        for clause in &item.clauses {
            clauses.push(match clause {
                tree::Clause::If(test) => Clause::If(self.test(test)?),
                tree::Clause::For(pattern, sequence) => {
                    let sequence = self.sequence(sequence)?;
                    names.extend(pattern.names().into_iter().inspect(|name| _ = self.declare(&name.text)));
                    Clause::For(self.pattern(pattern), sequence)
                }
            });
        }
        let value = self.expr_as(is_option, &item.value)?;
        let summed_calls = if is_option && clauses.len() == 1 { self.summed_calls(&item.value) } else { None };
        names.iter().for_each(|name| self.undeclare(&name.text));
        Ok(Item { value, span: item.value.span, clauses, summed_calls })
    }

    fn listed(&mut self, is_option: bool, is_set: bool, items: &[tree::Item]) -> Result<Listed> {
        Ok(Listed { items: items.iter().map(|item| self.item(is_option, item)).collect::<Result<_>>()?, is_set })
    }

    fn list(
        &mut self,
        items: &[tree::Item],
    ) -> Result<impl Fn(&mut Machine, &CallFrame) -> Result<Vec<Object>> + use<>> {
        let items = self.listed(false, false, items)?.items;
        Ok(move |machine: &mut Machine, frame: &CallFrame| {
            let mut list = Vec::with_capacity(items.len());
            items.iter().try_for_each(|item| item.collect(&mut list, None, machine, frame)).map(|()| list)
        })
    }

    fn loopy(&mut self, brackets: &[ByPlayer<Vec<Link>>]) -> Result<Code> {
        enum Written {
            Bracket(usize),
            Exits(Listed),
        }
        let mut written = |link: &Link| match link {
            Link::Bracket(index) => Ok(Written::Bracket(*index)),
            Link::Item(item) => self.listed(false, false, std::slice::from_ref(item)).map(Written::Exits),
        };
        let compile =
            |sides: &ByPlayer<Vec<Link>>| ByPlayer::try_new(|player| sides[player].iter().map(&mut written).collect());
        let brackets: Vec<ByPlayer<Vec<Written>>> = brackets.iter().map(compile).collect::<Result<_>>()?;
        Ok(Code::new(move |machine, frame| {
            let mut side = |written: &[Written]| {
                let mut links = Vec::new();
                for link in written {
                    match link {
                        Written::Bracket(index) => links.push(loopy::Link::Vertex(*index)),
                        Written::Exits(exits) => {
                            links.extend(exits.games(machine, frame)?.into_iter().map(loopy::Link::Exit))
                        }
                    }
                }
                Ok(links)
            };
            let vertices = brackets.iter().map(|sides| ByPlayer::try_new(|player| side(&sides[player])));
            Ok(Object::Game(Vertex::first_of(vertices.collect::<Result<_>>()?)))
        }))
    }
}
