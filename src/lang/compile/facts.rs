//! Proofs from the text of a definition, which spare a walk over all its positions.
//!
//! A function gives impartial games if each result is built from nimbers, braces with no bar, sums, and calls of such
//! functions. A board game ends if every move is a `rewrite`, and those are shown to end just as a ruleset's moves are.
//! If it has no conditions on them either, it is that ruleset, and can be solved as one.

use super::Compiler;
use super::rewrites::Rewrites;
use crate::base::stack::deeper;
use crate::lang::runtime::facts::{Facts, Premise};
use crate::lang::syntax::tree::{
    Clause, Expr, ExprKind, Function, FunctionKind, Item, Operator, Pattern, Statement, StatementKind, Unary,
};
use std::sync::Arc;

fn name_of(expr: &Expr) -> Option<&str> {
    if let ExprKind::Name(name) = &*expr.kind { Some(name) } else { None }
}

/// For a call such as `f(x, "a", "b")`: the name of the function, the first argument, and the strings.
fn call_with_literals<'a>(callee: &'a Expr, arguments: &'a [Item]) -> Option<(&'a str, &'a Expr, Vec<&'a str>)> {
    let (first, rest) = arguments.split_first().filter(|(first, _)| first.clauses.is_empty())?;
    let literal = |item: &'a Item| if let ExprKind::Text(text) = &*item.value.kind { Some(&text[..]) } else { None };
    Some((name_of(callee)?, &first.value, rest.iter().map(literal).collect::<Option<_>>()?))
}

impl Compiler<'_> {
    /// It is asked while the function's own unit is the last.
    pub(super) fn facts(&mut self, function: &Function) -> Facts {
        let mut premises = Vec::new();
        let is_impartial = self.gives_impartial(&function.body, true, &mut premises);
        let rewrites = self.rewrites(function).filter(Rewrites::end);
        Facts {
            is_impartial_if: is_impartial.then_some(premises),
            ruleset: rewrites.as_ref().and_then(Rewrites::as_ruleset).map(Arc::new),
            ends_if: rewrites.map(|rewrites| rewrites.premises),
        }
    }

    fn gives_impartial(&mut self, block: &[Statement], is_last: bool, premises: &mut Vec<Premise>) -> bool {
        block.iter().enumerate().all(|(index, statement)| {
            let is_last = is_last && index + 1 == block.len();
            deeper(|| match &statement.kind {
                StatementKind::Expr(result) if is_last => self.is_impartial(result, premises),
                StatementKind::Return(Some(result)) => self.is_impartial(result, premises),
                StatementKind::If(branches, otherwise) => {
                    let mut blocks = branches.iter().map(|(_, block)| block).chain([otherwise]);
                    blocks.all(|block| self.gives_impartial(block, is_last, premises))
                }
                StatementKind::While(_, body) | StatementKind::For(_, _, body) => {
                    self.gives_impartial(body, false, premises)
                }
                _ => true,
            })
        })
    }

    /// Whether an expression can only give an impartial game, or a list of them.
    fn is_impartial(&mut self, expr: &Expr, premises: &mut Vec<Premise>) -> bool {
        deeper(|| match &*expr.kind {
            ExprKind::Number(number) => number.as_integer().is_some_and(|integer| integer.is_zero()),
            ExprKind::Numeral(numeral) => numeral.as_nimber().is_some(),
            ExprKind::Unary(Unary::Nimber, _) => true,
            ExprKind::Unary(Unary::Negative, inner) => self.is_impartial(inner, premises),
            ExprKind::Impartial(items) | ExprKind::List(items) => self.are_impartial(items, premises),
            ExprKind::Chain(first, rest) => {
                rest.iter().all(|(operator, _)| matches!(operator, Operator::Add | Operator::Subtract))
                    && rest.iter().map(|(_, next)| next).chain([first]).all(|term| self.is_impartial(term, premises))
            }
            ExprKind::If(cases, otherwise) => {
                cases.iter().map(|(_, value)| value).chain([otherwise]).all(|value| self.is_impartial(value, premises))
            }
            ExprKind::Call(callee, arguments) => match name_of(callee) {
                Some("sum") => {
                    premises.push(Premise::IsBuiltin(self.resolve("sum"), "sum"));
                    self.are_impartial(arguments, premises)
                }
                Some(name) => {
                    premises.push(Premise::GivesImpartialGames(self.resolve(name)));
                    true
                }
                None => false,
            },
            _ => false,
        })
    }

    fn are_impartial(&mut self, items: &[Item], premises: &mut Vec<Premise>) -> bool {
        items.iter().all(|item| {
            let mut names = Vec::new();
            for clause in &item.clauses {
                if let Clause::For(pattern, _) = clause {
                    names.extend(pattern.names());
                }
            }
            names.iter().for_each(|name| _ = self.declare(&name.text));
            let is_impartial = self.is_impartial(&item.value, premises);
            names.iter().for_each(|name| self.undeclare(&name.text));
            is_impartial
        })
    }

    /// For a `game` of one board whose every move is a `rewrite` of that board.
    fn rewrites<'f>(&mut self, function: &'f Function) -> Option<Rewrites<'f>> {
        let ([board], [Statement { kind: StatementKind::Expr(body) | StatementKind::Return(Some(body)), .. }]) =
            (&function.parameters[..], &function.body[..])
        else {
            return None;
        };
        let sides = match &*body.kind {
            _ if function.kind != FunctionKind::Ruleset => return None,
            ExprKind::Options(sides) => vec![&sides.left[..], &sides.right[..]],
            ExprKind::Impartial(items) => vec![&items[..]],
            _ => return None,
        };
        let mut found = Rewrites::default();
        for items in sides {
            let rewrites = items.iter().map(|item| self.rewrite(item, &board.text, &mut found));
            let rewrites = rewrites.collect::<Option<_>>()?;
            found.sides.push(rewrites);
        }
        if let Some(splits) = &function.splits {
            found.regions = Some(self.literals_of(splits, "regions", &board.text, &mut found.premises)?);
        }
        Some(found)
    }

    /// The strings of an item such as `g(x) for x in rewrite(b, "xo", ".x") if …`.
    fn rewrite<'f>(&mut self, item: &'f Item, board: &str, found: &mut Rewrites) -> Option<Vec<&'f str>> {
        let (Clause::For(Pattern::Name(next), boards), conditions) = item.clauses.split_first()? else { return None };
        let ExprKind::Call(callee, arguments) = &*item.value.kind else { return None };
        let (game, argument, others) = call_with_literals(callee, arguments)?;
        let is_move = name_of(argument) == Some(&next.text) && others.is_empty() && game != next.text;
        if !is_move || !conditions.iter().all(|clause| matches!(clause, Clause::If(_))) {
            return None;
        }
        found.has_conditions |= !conditions.is_empty();
        found.premises.push(Premise::IsItself(self.resolve(game)));
        self.literals_of(boards, "rewrite", board, &mut found.premises)
    }

    /// The strings in a call of this built-in on the board.
    fn literals_of<'a>(
        &mut self,
        expr: &'a Expr,
        builtin: &'static str,
        board: &str,
        premises: &mut Vec<Premise>,
    ) -> Option<Vec<&'a str>> {
        let ExprKind::Call(callee, arguments) = &*expr.kind else { return None };
        let (name, first, literals) = call_with_literals(callee, arguments)?;
        premises.push(Premise::IsBuiltin(self.resolve(name), builtin));
        (name_of(first)? == board).then_some(literals)
    }
}
