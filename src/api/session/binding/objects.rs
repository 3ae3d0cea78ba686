//! Objects in and out of a session, for a binding to another language.

use crate::api::answers::Answer;
use crate::api::objects::{Object, Packed};
use crate::api::session::console::{Console, Outside};
use crate::api::session::run::Manner;
use crate::api::session::state::Session;
use crate::base::error::{Error, Result, Source};
use crate::io::encoding;
use crate::lang::object::{Object as Inner, explain_loopy};
use crate::lang::runtime::Machine;
use crate::lang::syntax;
use crate::lang::syntax::tree::{ExprKind, Statement, StatementKind};
use crate::render::Style;
use std::sync::Arc;

impl Session {
    pub(super) fn with_object<T>(
        &mut self,
        object: &Object,
        ask: impl FnOnce(&Session, &Inner) -> Result<T>,
    ) -> Result<T> {
        self.guarded(|session| {
            let object = object.within(&session.engine)?;
            ask(session, object)
                .map_err(|error| explain_loopy(&session.engine, error, "this", std::slice::from_ref(object)))
        })
    }

    /// Runs a program like [`Self::run`], but gives the result of its last statement instead of showing it.
    pub fn run_for_result(&mut self, name: &str, text: &str, console: &mut dyn Console) -> Result<Object> {
        self.renew_budget();
        let source = Arc::new(Source::new(name, encoding::with_plain_line_ends(text.into())));
        let (statements, mut lines) = (self.parse_and_check(&source)?, source.lines());
        let Some((last, earlier)) = statements.split_last() else { return Ok(Object::none()) };
        let mut line_of = |statement: &Statement| lines.line_of(statement.span.start as usize);
        for statement in earlier {
            self.answer(&source, statement, line_of(statement), Manner::Script, console)?;
        }
        let (line, mut result) = (line_of(last), Inner::None);
        self.step(&source, last, line, console, |session, object, _| {
            result = session.globals.export(&session.engine, object)?;
            Ok(())
        })?;
        Ok(self.engine.visit(|engine| Object::of(engine, result)))
    }

    /// The names of the variables that have been given a value.
    pub fn variables(&self) -> Vec<String> {
        self.globals.defined().map(|(name, _)| name.into()).collect()
    }

    /// Gives a variable a value.
    pub fn set(&mut self, name: &str, object: &Object) -> Result<()> {
        self.guarded(|session| match &syntax::parse_all(name, session.engine.budget()).unwrap_or_default()[..] {
            [Statement { kind: StatementKind::Expr(expr), .. }] if matches!(&*expr.kind, ExprKind::Name(read) if read == name) => {
                session.globals.set(name, object.within(&session.engine)?.clone());
                Ok(())
            }
            _ => Err(Error::new(format!("`{name}` cannot be the name of a variable"))
                .help("a name is letters, digits and `_`, and is no keyword and no game such as `v`")),
        })
    }

    /// Calls a function, such as a [built-in](crate::Builtin) or a ruleset. The console gets what it prints.
    pub fn call(&mut self, function: &Object, arguments: &[Object], console: &mut dyn Console) -> Result<Object> {
        self.guarded(|session| {
            let Session { engine, settings, random, warned, gloss, identity, .. } = session;
            let arguments =
                arguments.iter().map(|argument| argument.within(engine).cloned()).collect::<Result<Vec<_>>>()?;
            let mut outside = Outside { console, line: 1, settings, random, warned, gloss, identity };
            let result =
                Machine::new(engine, Some(&mut outside)).outermost().apply(function.within(engine)?, &arguments);
            Ok(Object::of(engine, result.map_err(|error| explain_loopy(engine, error, "this", &[]))?))
        })
    }

    /// The object as a set would hold it, with each game in canonical form. Equal values have equal keys.
    pub fn key(&mut self, object: &Object) -> Result<Object> {
        self.with_object(object, |Session { engine, .. }, object| Ok(Object::of(engine, object.to_key(engine)?.0)))
    }

    /// The whole text of an object, in any style.
    pub fn text(&mut self, object: &Object, style: Style) -> Result<String> {
        self.with_object(object, |session, object| object.text(&session.engine, style, None))
    }

    /// An object as the prompt would show it.
    pub fn show(&mut self, object: &Object) -> Result<Answer> {
        self.with_object(object, Session::answer_of_object)
    }

    /// Writes an object out. It is an error for a figure.
    pub fn pack(&mut self, object: &Object) -> Result<Packed> {
        self.with_object(object, |Session { engine, .. }, object| Packed::of(engine, object))
    }

    /// Reads back what any session has packed, in this release or an earlier one.
    pub fn unpack(&mut self, packed: &Packed) -> Result<Object> {
        self.guarded(|Session { engine, .. }| Ok(Object::of(engine, packed.open(engine)?)))
    }
}
