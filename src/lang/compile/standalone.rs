//! A function compiled apart from the program that it was written in.

use super::Compiler;
use crate::base::error::{Result, Source, Span};
use crate::engine::Engine;
use crate::lang::object::{Deep, Object};
use crate::lang::runtime::Globals;
use crate::lang::runtime::code::Place;
use crate::lang::runtime::environment::Closure;
use crate::lang::syntax;
use crate::lang::syntax::tree::{ExprKind, Statement, StatementKind};
use std::sync::Arc;

/// The function that a text defines, where the local variables round it have these values. `None` if it defines none.
pub(crate) fn closure_from_text(
    engine: &Engine,
    globals: &mut Globals,
    source: Source,
    captures: Vec<(&str, Object)>,
    has_own_name: bool,
) -> Result<Option<Closure>> {
    // The parser must know the local variables too, since `v` is otherwise a game. A lambda may run over lines.
    let (names, values): (Vec<&str>, Vec<Object>) = captures.into_iter().unzip();
    let is_definition = matches!(source.text.split_whitespace().next(), Some("def" | "memo" | "game"));
    let [open, close] = if is_definition { ["", ""] } else { ["(", ")"] };
    let text = format!("def outer({})\n{open}{}{close}\nend", names.join(", "), source.text);
    let source = Arc::new(Source { text, lines_before: source.lines_before.wrapping_sub(1), ..source });
    let statements = syntax::parse_all(&source.text, engine.budget())?;
    let [Statement { kind: StatementKind::Define(_, outer), .. }] = &statements[..] else { return Ok(None) };
    let mut compiler = Compiler { is_stored: true, ..Compiler::new(engine, globals, &source) };
    outer.parameters.iter().for_each(|parameter| _ = compiler.declare(&parameter.text));
    if has_own_name {
        compiler.declare_assigned(&outer.body);
    }
    let (routine, captured) = match &outer.body[..] {
        _ if outer.parameters.len() != values.len() => return Ok(None),
        [Statement { kind: StatementKind::Define(name, function), span, .. }] => {
            compiler.function(Some(name), function, *span)?
        }
        [Statement { kind: StatementKind::Expr(expr), span, .. }] if let ExprKind::Lambda(function) = &*expr.kind => {
            compiler.function(None, function, Span { start: span.start + 1, end: span.end - 1 })?
        }
        _ => return Ok(None),
    };
    let value = |place: &Place| match *place {
        Place::Local(slot) => values.get(slot).cloned().unwrap_or_default(),
        _ => Object::Unset,
    };
    Ok(Some(Closure { routine, captures: Deep(captured.iter().map(value).collect()), origin: None }))
}
