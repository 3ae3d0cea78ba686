//! Text that the grammar accepts, but that a reader could take in two ways. It is refused, with a way to write each.
//!
//! No check may fire on ordinary input.

mod notation;

use super::Compiler;
use crate::base::error::{Error, Result, Span};
use crate::lang::runtime::code::Place;
use crate::lang::syntax::tree::{Comparison, Expr, ExprKind, Item, Operator, Unary};

/// The built-ins whose first argument is a flat collection, so that `[1..5]` there is meant for `1..5`.
const OF_COLLECTIONS: [&str; 15] = [
    "sum",
    "len",
    "max",
    "min",
    "count",
    "set",
    "tally",
    "unique",
    "sort",
    "reverse",
    "enumerate",
    "random",
    "subsets",
    "permutations",
    "join",
];

pub(super) fn power_for_nim_sum() -> Error {
    Error::new("`^` is a power, and not the nim-sum")
        .help("write `grundy(G) ⊕ grundy(H)`, or `nim_sum(a, b)`; for a power, give the values names first")
}

impl Compiler<'_> {
    pub(super) fn refuse(&self, slip: Option<Error>) -> Result<()> {
        slip.filter(|_| !self.is_stored).map_or(Ok(()), Err)
    }

    pub(super) fn refuse_slips(&mut self, expr: &Expr) -> Result<()> {
        let slip = match &*expr.kind {
            ExprKind::Numeral(numeral) => self.raised_star(expr, numeral),
            ExprKind::Unary(Unary::Negative, inner) => self.detached_sign(expr, inner),
            ExprKind::Impartial(items) => items.iter().find_map(|item| self.bar_in_disguise(expr, &item.value)),
            ExprKind::Chain(first, rest) => {
                let befores = std::iter::once(first).chain(rest.iter().map(|(_, operand)| operand));
                befores.zip(rest).find_map(|(before, (operator, after))| match operator {
                    Operator::Multiply => (self.multiple_of_up_star(before, after))
                        .or(self.trailing_star(before, after))
                        .or(self.nimber_as_factor(before, after))
                        .or(self.multiple_of_omega(before, after)),
                    Operator::Power if self.is_grundy(before) && self.is_grundy(after) => {
                        Some(power_for_nim_sum().at(before.span.to(after.span)))
                    }
                    _ => None,
                })
            }
            ExprKind::Comparison(first, rest) => match &rest[..] {
                [(Comparison::In | Comparison::NotIn, list)] => self.range_in_a_list(list),
                [(Comparison::Less, order), (Comparison::Greater, _), ..]
                    if let Some(slip) = self.order_of_up(first, order) =>
                {
                    Some(slip)
                }
                _ => rest.array_windows().find_map(|relations| self.confusion_for_or(relations)),
            },
            ExprKind::Call(callee, arguments) => match (self.builtin_name(callee), &arguments[..]) {
                (Some("max" | "min" | "sum"), [_, _, ..]) => None,
                (Some(name), [first, ..]) if OF_COLLECTIONS.contains(&name) && first.clauses.is_empty() => {
                    self.range_in_a_list(&first.value)
                }
                _ => None,
            },
            _ => None,
        };
        self.refuse(slip)
    }

    /// `[1..5]`, where a collection is expected.
    pub(super) fn range_in_a_list(&self, expr: &Expr) -> Option<Error> {
        let ExprKind::List(items) = &*expr.kind else { return None };
        let [Item { value, clauses }] = &items[..] else { return None };
        let ExprKind::Range { start: Some(start), .. } = &*value.kind else { return None };
        let is_in_parentheses = value.span.start < start.span.start;
        (clauses.is_empty() && !is_in_parentheses).then(|| {
            Error::new("this list has just one element, which is a range")
                .help(
                    "for the numbers themselves, leave out the brackets, as in `1..5`; for that list, write `[(1..5)]`",
                )
                .at(expr.span)
        })
    }

    fn text(&self, span: Span) -> &str {
        self.source.text.get(span.range()).unwrap_or_default()
    }

    fn between(&self, before: &Expr, after: &Expr) -> &str {
        self.text(Span { start: before.span.end, end: after.span.start })
    }

    /// The name of a built-in that no variable hides.
    pub(super) fn builtin_name<'e>(&mut self, expr: &'e Expr) -> Option<&'e str> {
        let ExprKind::Name(name) = &*expr.kind else { return None };
        (matches!(self.resolve(name), Place::Global(_)) && self.globals.version(name) == 0).then_some(name)
    }

    pub(super) fn is_grundy(&mut self, expr: &Expr) -> bool {
        matches!(&*expr.kind, ExprKind::Call(callee, _) if self.builtin_name(callee) == Some("grundy"))
    }

    /// `a > 0 || b > 0`, given three relations that follow each other, each with its right side.
    fn confusion_for_or(
        &self,
        [(first, before), (middle, after), (last, _)]: &[(Comparison, Expr); 3],
    ) -> Option<Error> {
        let confused = [first, middle, last].map(|relation| *relation == Comparison::Confused);
        (confused == [false, true, false] && self.between(before, after).trim() == "||").then(|| {
            Error::new("`||` asks whether the two games beside it are confused")
                .help("between conditions, write `or`; in a chain of relations, `‖`")
                .at(Span { start: before.span.end, end: after.span.start })
        })
    }
}
