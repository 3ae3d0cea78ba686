//! One expression, run over a session's variables with no effect on them.

use super::state::Session;
use crate::api::games::GameValue;
use crate::base::error::{Error, Result, Source};
use crate::io::encoding;
use crate::lang::object::{Object, explain_loopy};
use crate::lang::runtime::Machine;
use crate::lang::syntax::tree::{Statement, StatementKind};
use std::sync::Arc;

impl Session {
    /// The value of one expression over the session's variables, such as `G`, `ans` or `heap(5) + *`.
    ///
    /// This changes no variable, and cannot print, read or save. The value keeps the session's limits and interrupt,
    /// but does not keep the session alive.
    pub fn evaluate(&mut self, expression: &str) -> Result<GameValue> {
        self.with_result_of(expression, |Session { engine, context, .. }, object| {
            GameValue::of(engine, &object.to_game(engine)?, context)
        })
    }

    /// Runs one expression with no way to the outside, and makes something of its result.
    pub(super) fn with_result_of<T>(
        &mut self,
        expression: &str,
        make: impl FnOnce(&Self, &Object) -> Result<T>,
    ) -> Result<T> {
        self.renew_budget();
        let source = Arc::new(Source::new("input", encoding::with_plain_line_ends(expression.into())));
        let statements = self.parse(&source)?;
        let [statement @ Statement { kind: StatementKind::Expr(_), .. }] = &statements[..] else {
            return Err(Error::new("expected one expression").help("run any other statements first"));
        };
        self.recovering(|session| session.result_of(&source, statement).and_then(|object| make(session, &object)))
            .map_err(|error| self.with_advice(error.at(statement.span).within(&source)))
    }

    fn result_of(&mut self, source: &Arc<Source>, statement: &Statement) -> Result<Object> {
        self.engine.budget().check()?;
        self.compile(source, statement)
            .and_then(|closure| Machine::new(&self.engine, None).run(&mut self.globals, &closure))
            .map_err(|error| explain_loopy(&self.engine, error, "this", &[]))
    }
}
