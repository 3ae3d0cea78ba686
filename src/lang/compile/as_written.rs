//! The argument of `explain`, in which a question stays a question.

use super::Compiler;
use crate::base::error::{Result, Span};
use crate::lang::object::Object;
use crate::lang::runtime::call::CallSite;
use crate::lang::runtime::code::Code;
use crate::lang::syntax::tree::{Comparison, Expr, ExprKind, Item, Operator};

/// `explain(f(G))` is compiled as `explain(f, G)` for these.
pub(crate) const WORKED: [&str; 11] = [
    "outcome",
    "left_stop",
    "right_stop",
    "mean",
    "temperature",
    "cool",
    "atomic_weight",
    "reduced",
    "grundy",
    "compare",
    "misere_compare",
];

/// And `explain(G > H)` as `explain(">", G, H)`.
pub(crate) const RELATIONS: [(Comparison, &str); 11] = [
    (Comparison::Equal, "="),
    (Comparison::NotEqual, "≠"),
    (Comparison::Less, "<"),
    (Comparison::AtMost, "≤"),
    (Comparison::Greater, ">"),
    (Comparison::AtLeast, "≥"),
    (Comparison::NotLess, "≮"),
    (Comparison::NotGreater, "≯"),
    (Comparison::Confused, "‖"),
    (Comparison::LessOrConfused, "⧏"),
    (Comparison::GreaterOrConfused, "⧐"),
];

enum Argument<'e> {
    Function(&'e Expr),
    Sign(&'static str, Span),
    Operand(&'e Expr),
}

fn plain(arguments: &[Item]) -> Option<Vec<&Expr>> {
    arguments.iter().map(|argument| argument.clauses.is_empty().then_some(&argument.value)).collect()
}

impl Compiler<'_> {
    fn question<'e>(&mut self, expr: &'e Expr) -> Option<Vec<Argument<'e>>> {
        Some(match &*expr.kind {
            ExprKind::Call(function, arguments) => {
                self.builtin_name(function).filter(|name| WORKED.contains(name))?;
                let operands = plain(arguments).filter(|operands| !operands.is_empty())?;
                [Argument::Function(function)].into_iter().chain(operands.into_iter().map(Argument::Operand)).collect()
            }
            ExprKind::Comparison(g, rest) if let [(relation, h)] = &rest[..] => {
                let sign = RELATIONS.iter().find(|known| known.0 == *relation)?.1;
                vec![Argument::Sign(sign, expr.span), Argument::Operand(g), Argument::Operand(h)]
            }
            ExprKind::Chain(g, rest) if let [(Operator::Relation, h)] = &rest[..] => {
                vec![Argument::Operand(g), Argument::Operand(h)]
            }
            _ => return None,
        })
    }

    /// A call of `explain`, if it has such an argument. `ordinary` serves if a name comes to mean something else.
    pub(super) fn call_as_written(&mut self, callee: &Expr, arguments: &[Item], ordinary: CallSite) -> Result<Code> {
        let question = match plain(arguments).as_deref() {
            Some(&[sole]) if self.builtin_name(callee) == Some("explain") => self.question(sole),
            _ => None,
        };
        let Some(arguments) = question else {
            return Ok(Code::new(move |machine, frame| ordinary.run(machine, frame)));
        };
        let (mut names, mut codes, mut argument_spans) = (vec![self.expr(callee)?], Vec::new(), Vec::new());
        for argument in arguments {
            if let Argument::Function(function) = argument {
                names.push(self.expr(function)?);
            }
            let (code, span) = match argument {
                Argument::Sign(sign, span) => (Code::constant(sign.into()), span),
                Argument::Function(expr) | Argument::Operand(expr) => {
                    (self.keeping_sums(true, |compiler| compiler.expr(expr))?, expr.span)
                }
            };
            codes.push(code);
            argument_spans.push(span);
        }
        let (callee, span) = (self.expr(callee)?, ordinary.span);
        let as_written = CallSite {
            callee,
            fallback: None,
            arguments: codes,
            arguments_as_forms: None,
            comprehension: None,
            span,
            argument_spans,
            is_option: false,
        };
        Ok(Code::new(move |machine, frame| {
            let are_built_in = names.iter().all(|name| matches!(name.eval(machine, frame), Ok(Object::Builtin(_))));
            if are_built_in { as_written.run(machine, frame) } else { ordinary.run(machine, frame) }
        }))
    }
}
