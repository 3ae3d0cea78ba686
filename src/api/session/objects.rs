//! Objects in and out of a session, for a binding to another language.

use super::console::Outside;
use super::{Answer, Console, Manner, Session, Settings};
use crate::api::foreign::{Caller, Foreign};
use crate::api::object::{Data, Object};
use crate::api::panics::{contained, spoils_tables};
use crate::api::pool::EnginePool;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result, Source};
use crate::engine::Engine;
use crate::io::encoding;
use crate::lang::builtins;
use crate::lang::object::{Object as Inner, explain_loopy};
use crate::lang::parcel::Parcel;
use crate::lang::runtime::Machine;
use crate::lang::syntax;
use crate::lang::syntax::tree::{ExprKind, Statement, StatementKind};
use crate::render::Style;
use std::sync::Arc;

/// An object written out, for another process or a later release.
#[derive(Clone)]
pub struct Packed {
    /// JSON, with a format version. It has the forms of games, and the text and the variables of functions.
    pub text: String,
    /// The things of your own that were in it, which you must send along.
    pub foreign: Vec<Arc<dyn Foreign>>,
}

impl Session {
    /// A session with no variables that shares this one's objects, and all that it learns about games.
    ///
    /// The two may work at once, on different threads. About 2,000 sessions and threads can share in this way.
    pub fn fork(&self, settings: Settings) -> Result<Session> {
        let crowded = || Error::new("there are too many sessions at once").help("drop those that you no longer need");
        Ok(Session::over(self.engine.fork(Budget::default(), 0).ok_or_else(crowded)?, settings))
    }

    /// Changes the settings, and keeps the variables.
    pub fn configure(&mut self, settings: Settings) {
        (self.pool, self.settings) = (EnginePool::new(&settings), settings);
    }

    /// Puts later work under the limits and the threads of a caller, or with `None`, under its own again.
    pub fn work_for(&mut self, caller: Option<Caller>) {
        self.caller = caller;
    }

    /// Does one piece of work under limits of its own.
    pub(super) fn guarded<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        self.renew_budget();
        let result = contained(|| {
            if self.caller.is_some() {
                self.engine.budget().check()?;
            }
            work(self)
        });
        if result.as_ref().is_err_and(spoils_tables) {
            self.forget();
        }
        result
    }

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
        let (statements, mut lines) = (self.parse(&source)?, source.lines());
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
        Ok(Object::of(&self.engine, result))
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
            let result = Machine::new(engine, Some(&mut outside)).apply(function.within(engine)?, &arguments);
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
        self.with_object(object, Answer::of_object)
    }

    /// Writes an object out. It is an error for a figure.
    pub fn pack(&mut self, object: &Object) -> Result<Packed> {
        self.with_object(object, |Session { engine, .. }, object| pack(engine, object))
    }

    /// Reads back what any session has packed, in this release or an earlier one.
    pub fn unpack(&mut self, packed: &Packed) -> Result<Object> {
        self.guarded(|Session { engine, .. }| Ok(Object::of(engine, unpack(engine, packed)?)))
    }
}

pub(super) fn pack(engine: &Engine, object: &Inner) -> Result<Packed> {
    let parcel = Parcel::of(engine, object)?;
    let thing = |foreign| match Object::of(engine, Inner::Foreign(Arc::clone(foreign))).data() {
        Data::Foreign(thing) => Some(thing.clone()),
        _ => None,
    };
    Ok(Packed { text: parcel.text(), foreign: parcel.foreign.iter().filter_map(thing).collect() })
}

pub(super) fn unpack(engine: &Engine, Packed { text, foreign }: &Packed) -> Result<Inner> {
    engine.budget().reserve(text.len().saturating_mul(16))?;
    let mut parcel = Parcel::from_text(text)?;
    for thing in foreign {
        if let Inner::Foreign(foreign) = Object::foreign(thing.clone()).within(engine)? {
            parcel.foreign.push(foreign.clone());
        }
    }
    parcel.open(engine, builtins::named)
}
