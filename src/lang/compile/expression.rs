//! Expressions.

use super::Compiler;
use super::number_sums::{as_sum, is_in_numerals, numerals_at_start};
use crate::base::error::{Error, Result, Span};
use crate::base::stack::deeper;
use crate::lang::object::{Deep, Entries, Object, arithmetic, index};
use crate::lang::runtime::call::CallSite;
use crate::lang::runtime::code::{Clause, Code, Item, Place, Sequence};
use crate::lang::runtime::listing::Role;
use crate::lang::runtime::machine::CallFrame;
use crate::lang::runtime::options::Listed;
use crate::lang::runtime::{Machine, options};
use crate::lang::syntax::tree;
use crate::lang::syntax::tree::{Expr, ExprKind, Link, Name, Operator, Unary};
use crate::theory::loopy;
use crate::theory::loopy::Vertex;
use crate::value::ByPlayer;

/// Running code makes sure of its stack once in this many levels of nesting.
const LEVELS_PER_CHECK: usize = 16;

#[inline(always)]
fn operate(machine: &mut Machine, operator: Operator, a: Object, b: Object, span: Span) -> Result<Object> {
    let quick = match (&a, &b) {
        (Object::Int(a), Object::Int(b)) => arithmetic::small(operator, *a, *b).map(Object::Int),
        (Object::Noted(a, m), Object::Noted(b, n)) if operator == Operator::Add => {
            Some(Object::Noted(machine.engine.values.add_packed(*a, *b)?, m + n))
        }
        _ => None,
    };
    match quick {
        Some(result) => {
            std::mem::forget((a, b));
            Ok(result)
        }
        None => machine.operate(operator, a, b).map_err(|error| error.at(span)),
    }
}

impl Compiler<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Result<Code> {
        self.expr_as(Role::Other, expr)
    }

    pub(super) fn expr_as(&mut self, role: Role, expr: &Expr) -> Result<Code> {
        self.engine.budget().poll()?;
        self.refuse_slips(expr)?;
        self.depth += 1;
        let code = deeper(|| self.nested_expr(role, expr)).map_err(|error| error.at(expr.span));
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

    fn nested_expr(&mut self, role: Role, expr: &Expr) -> Result<Code> {
        let span = expr.span;
        let here = move |error: Error| error.at(span);
        let role_of_options = if role == Role::Body { Role::Summand } else { Role::Other };
        Ok(match &*expr.kind {
            ExprKind::None => Code::constant(Object::None),
            ExprKind::Bool(truth) => Code::constant((*truth).into()),
            ExprKind::Number(number) => Code::constant(number.clone().into()),
            ExprKind::Numeral(numeral) => {
                Code::constant(Object::of_value(self.engine, self.engine.values.closed_form(numeral)?))
            }
            ExprKind::Text(text) => Code::constant(text.clone().into()),
            ExprKind::Name(name) => Code::Read(self.resolve(name), Box::new(Name { text: name.clone(), span })),
            ExprKind::HasValue(name) => {
                let place = self.resolve(name);
                Code::new(move |machine, frame| Ok((place.load(machine, frame) != Object::Unset).into()))
            }
            ExprKind::Options(sides) => {
                self.unit().has_partizan_options |= role != Role::Other;
                let sides = ByPlayer::try_new(|player| self.listed(role_of_options, false, &sides[player]))?;
                Code::new(move |machine, frame| options::partizan(&sides, role, machine, frame))
            }
            ExprKind::Impartial(items) => {
                self.unit().has_set_of_options |= role != Role::Other;
                let listed = self.listed(role_of_options, true, items)?;
                Code::new(move |machine, frame| options::impartial(&listed, role, machine, frame))
            }
            ExprKind::Switch(items) => {
                let listed = self.listed(Role::Other, false, items)?;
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
            ExprKind::Chain(onside, rest)
                if let [(Operator::Sides, offside)] = &rest[..]
                    && is_in_numerals(onside)
                    && is_in_numerals(offside) =>
            {
                let (onside, offside) = (self.expr(onside)?, self.expr(offside)?);
                Code::new(move |machine, frame| {
                    let (onside, offside) = (onside.eval(machine, frame)?, offside.eval(machine, frame)?);
                    arithmetic::sides(machine.engine, &onside, &offside).map_err(here)
                })
            }
            ExprKind::Chain(first, rest) if self.keeps_sums && as_sum(expr).is_some() => {
                self.sum_with_parts(first, rest)?
            }
            ExprKind::Chain(a, rest) if let (true, [(Operator::Multiply, b)]) = (self.keeps_sums, &rest[..]) => {
                self.multiple_with_parts(a, b)?
            }
            ExprKind::Chain(first, rest) if matches!(rest[0].0, Operator::Ordinal) => {
                self.keeping_sums(true, |compiler| compiler.operators(role, first, rest))?
            }
            ExprKind::Chain(first, rest) => self.operators(role, first, rest)?,
            ExprKind::Range { .. } => {
                let sequence = self.sequence(expr)?;
                Code::new(move |machine, frame| {
                    Ok(sequence.open(machine, frame)?.range().expect("it is a range").into_object())
                })
            }
            ExprKind::If(cases, otherwise) => {
                let case = |(test, value): &(Expr, Expr)| Ok((self.test(test)?, self.expr_as(role, value)?));
                let cases = cases.iter().map(case).collect::<Result<Vec<_>>>()?;
                let otherwise = self.expr_as(role, otherwise)?;
                Code::new(move |machine, frame| {
                    for (test, value) in &cases {
                        if test.holds(machine, frame)? {
                            return value.eval(machine, frame);
                        }
                    }
                    otherwise.eval(machine, frame)
                })
            }
            ExprKind::Lambda(function) => {
                self.keeping_sums(false, |compiler| compiler.function(None, function, span))?
            }
            ExprKind::Call(callee, arguments) if self.keeps_sums && self.builtin_name(callee) == Some("sum") => {
                self.call_of_sum(callee, arguments, span)?
            }
            ExprKind::Call(callee, arguments) => match self.call(role, callee, arguments, span)? {
                site @ CallSite { is_option: true, comprehension: None, .. } => {
                    Code::new(move |machine, frame| site.run_as_option(machine, frame))
                }
                site => self.call_as_written(callee, arguments, site)?,
            },
            ExprKind::Index(whole, index) => self.index(whole, index)?,
        })
    }

    fn operators(&mut self, role: Role, first: &Expr, rest: &[(Operator, Expr)]) -> Result<Code> {
        let is_sum = rest.iter().all(|(operator, _)| matches!(operator, Operator::Add | Operator::Subtract));
        let role = if is_sum && role != Role::Other { Role::Summand } else { Role::Other };
        let start = first.span;
        let (first, rest) = match if is_sum { numerals_at_start(first, rest) } else { 0 } {
            0 | 1 => (self.expr_as(role, first)?, rest),
            count => (self.constant_sum(first, &rest[..count - 1])?, &rest[count - 1..]),
        };
        let operand =
            |(operator, next): &(Operator, Expr)| Ok((*operator, self.expr_as(role, next)?, start.to(next.span)));
        let rest = match <[_; 1]>::try_from(rest.iter().map(operand).collect::<Result<Vec<_>>>()?) {
            Err(rest) => rest,
            Ok([(operator, second, span)]) => {
                let leaves = first.leaf().zip(second.leaf());
                let run = Box::new(move |machine: &mut Machine, frame: &CallFrame| {
                    let (a, b) = (first.eval(machine, frame)?, second.eval(machine, frame)?);
                    operate(machine, operator, a, b, span)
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
                let next = next.eval(machine, frame)?;
                total = operate(machine, *operator, total, next, *span)?;
            }
            Ok(total)
        }))
    }

    pub(super) fn call(&mut self, role: Role, callee: &Expr, arguments: &[tree::Item], span: Span) -> Result<CallSite> {
        let builtin = self.builtin_name(callee).and_then(self.globals.builtin);
        let keeps_sums = builtin.map_or(self.keeps_sums, |builtin| builtin.goes_by_form);
        let mut site = self.keeping_sums(keeps_sums, |compiler| compiler.call_site(role, callee, arguments, span))?;
        // In `question(a + b)`, only the run shows whether `question` is such a built-in.
        if builtin.is_none() && !keeps_sums && site.comprehension.is_none() {
            site.arguments_as_forms = self.arguments_as_forms(arguments)?;
        }
        Ok(site)
    }

    pub(super) fn call_site(
        &mut self,
        role: Role,
        callee: &Expr,
        arguments: &[tree::Item],
        span: Span,
    ) -> Result<CallSite> {
        let is_help = self.builtin_name(callee) == Some("help");
        let callee = self.expr(callee)?;
        let fallback = match &callee {
            Code::Read(Place::Local(_) | Place::Captured(_), name) => {
                (self.globals.builtin)(&name.text).map(|_| self.global(&name.text))
            }
            _ => None,
        };
        let (comprehension, plain) = match arguments {
            [sole] if !sole.clauses.is_empty() => (Some(self.item(Role::Other, sole)?), &[][..]),
            _ => (None, arguments),
        };
        let mut argument = |tree::Item { value, .. }: &tree::Item| match &*value.kind {
            // In `help(dominated)`, a name with no value is the word itself.
            ExprKind::Name(word)
                if is_help && self.builtin_name(value).is_some() && (self.globals.builtin)(word).is_none() =>
            {
                Ok(Code::constant(word[..].into()))
            }
            _ => self.expr(value),
        };
        Ok(CallSite {
            callee,
            fallback,
            arguments: plain.iter().map(&mut argument).collect::<Result<_>>()?,
            arguments_as_forms: None,
            comprehension,
            span,
            argument_spans: arguments.iter().map(|argument| argument.value.span).collect(),
            is_option: role != Role::Other,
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
        let (start, end, inclusive) = match &*expr.kind {
            ExprKind::Range { start, end, inclusive } => (start, end, inclusive),
            _ => {
                self.refuse(self.range_in_a_list(expr))?;
                return Ok(Sequence::Other(self.expr(expr)?, expr.span));
            }
        };
        let (Some(start), Some(end)) = (start, end) else {
            return Err(Error::new("a range needs both its ends, unless it is an index").at(expr.span));
        };
        Ok(Sequence::Range {
            ends: [(self.expr(start)?, start.span), (self.expr(end)?, end.span)],
            inclusive: *inclusive,
        })
    }

    fn item(&mut self, role: Role, item: &tree::Item) -> Result<Item> {
        self.item_with_variables(role, item).map(|(item, _)| item)
    }

    pub(super) fn item_with_variables(
        &mut self,
        role: Role,
        item: &tree::Item,
    ) -> Result<(Item, Vec<(String, Place)>)> {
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
        let value = self.expr_as(role, &item.value)?;
        let summed_calls =
            if role == Role::Summand && clauses.len() == 1 { self.summed_calls(&item.value) } else { None };
        let variables = names.iter().map(|name| (name.text.clone(), self.resolve(&name.text))).collect();
        names.iter().for_each(|name| self.undeclare(&name.text));
        Ok((Item { value, span: item.value.span, clauses, summed_calls }, variables))
    }

    fn listed(&mut self, role: Role, is_set: bool, items: &[tree::Item]) -> Result<Listed> {
        Ok(Listed { items: items.iter().map(|item| self.item(role, item)).collect::<Result<_>>()?, is_set })
    }

    fn list(
        &mut self,
        items: &[tree::Item],
    ) -> Result<impl Fn(&mut Machine, &CallFrame) -> Result<Vec<Object>> + use<>> {
        let items = self.listed(Role::Other, false, items)?.items;
        Ok(move |machine: &mut Machine, frame: &CallFrame| {
            let mut list = Vec::with_capacity(items.len());
            items.iter().try_for_each(|item| item.collect(&mut list, None, machine, frame)).map(|()| list)
        })
    }

    fn loopy(&mut self, brackets: &[tree::Bracket]) -> Result<Code> {
        enum Written {
            Bracket(usize),
            Exits(Listed),
        }
        let mut written = |link: &Link| match link {
            Link::Bracket(index) => Ok(Written::Bracket(*index)),
            Link::Item(item) => self.listed(Role::Other, false, std::slice::from_ref(item)).map(Written::Exits),
        };
        let mut side = |links: &Vec<Link>| links.iter().map(&mut written).collect::<Result<Vec<_>>>();
        let compile = |tree::Bracket { left, right }: &_| Ok((side(left)?, right.as_ref().map(&mut side).transpose()?));
        let brackets = brackets.iter().map(compile).collect::<Result<Vec<_>>>()?;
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
                Ok::<_, Error>(links)
            };
            let vertices = brackets.iter().map(|(left, right)| {
                let left = side(left)?;
                Ok(ByPlayer { right: right.as_ref().map_or_else(|| Ok(left.clone()), |right| side(right))?, left })
            });
            Ok(Object::Game(Vertex::first_of(vertices.collect::<Result<_>>()?)))
        }))
    }
}
