//! How values leave a session.

use super::Session;
use crate::api::game_value::GameValue;
use crate::api::panics::{contained, or_default, spoils_tables};
use crate::base::error::{Error, Result, Source, unless_mistaken};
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
        self.with_result_of(expression, Self::value_of_object)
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
        contained(|| self.result_of(&source, statement).and_then(|object| make(self, &object))).map_err(|error| {
            if spoils_tables(&error) {
                or_default(|| self.forget());
            }
            self.with_advice(error.at(statement.span).within(&source))
        })
    }

    fn result_of(&mut self, source: &Arc<Source>, statement: &Statement) -> Result<Object> {
        self.engine.budget().check()?;
        self.compile(source, statement)
            .and_then(|closure| Machine::new(&self.engine, None).run(&mut self.globals, &closure))
            .map_err(|error| explain_loopy(&self.engine, error, "this", &[]))
    }

    fn value_of_object(&self, object: &Object) -> Result<GameValue> {
        GameValue::of(&self.engine, &object.to_game(&self.engine)?, &self.pool)
    }

    /// The value that an answer carries. A game that is shown as written may be far too large to evaluate.
    pub(super) fn value_shown(&self, object: &Object) -> Result<Option<GameValue>> {
        let is_wanted = self.settings.values && object.is_game() && !matches!(object, Object::Form(_));
        if is_wanted { unless_mistaken(self.value_of_object(object)) } else { Ok(None) }
    }
}
