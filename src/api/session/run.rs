//! Runs programs, a statement at a time, and shows their results.

use super::console::{self, Console, Outside, Statistics};
use super::state::Session;
use crate::api::answers::Answer;
use crate::api::panics::contained;
use crate::base::error::{Error, Result, Source};
use crate::base::signal::Stop;
use crate::io::{encoding, files};
use crate::lang::builtins;
use crate::lang::object::{Object, explain_loopy};
use crate::lang::runtime::{Machine, Registry};
use crate::lang::syntax::tree::{Statement, StatementKind};
use std::path::Path;
use std::sync::Arc;

/// How a statement's result is treated.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Script,
    /// It becomes `ans`.
    Piped,
    /// It also joins the transcript, and is shortened if huge.
    Typed,
}

impl Session {
    /// Runs a program as far as its first error. Reports call it `name`.
    ///
    /// It does not start if it has a fault that shows without running it, such as a name that is defined nowhere.
    pub fn run(&mut self, name: &str, text: &str, console: &mut dyn Console) -> Result<()> {
        self.run_source(Source::new(name, encoding::with_plain_line_ends(text.into())), Manner::Script, console)
    }

    /// The same for a script in a file.
    pub fn run_file(&mut self, path: &Path, console: &mut dyn Console) -> Result<()> {
        self.within_file(path, |session, source| session.run_source(source, Manner::Script, console))
    }

    /// Runs what a user typed at a prompt. A result becomes `ans`, and a huge one is shortened.
    pub fn enter(&mut self, text: &str, console: &mut dyn Console) -> Result<()> {
        self.leftovers = None;
        self.run_source(Source::new("input", encoding::with_plain_line_ends(text.into())), Manner::Typed, console)
    }

    /// The page that describes every built-in, in Markdown.
    pub fn reference(&mut self) -> Result<String> {
        self.renew_budget();
        contained(|| builtins::reference(&self.engine))
    }

    /// Writes the inputs to [`Self::enter`] that worked as a script, with their results as snapshots.
    pub fn save_transcript(&self, path: &Path) -> Result<()> {
        contained(|| files::write(self.settings.file_system(), path, self.transcript.script().as_bytes()))
    }

    fn run_source(&mut self, source: Source, manner: Manner, console: &mut dyn Console) -> Result<()> {
        self.renew_budget();
        let source = Arc::new(source);
        let mut lines = source.lines();
        let statements = if manner == Manner::Script { self.parse_and_check(&source)? } else { self.parse(&source)? };
        let result = statements.iter().try_for_each(|statement| {
            self.answer(&source, statement, lines.line_of(statement.span.start as usize), manner, console)
        });
        self.engine.rest();
        result
    }

    /// Runs a top-level statement under limits of its own, and shows its result.
    pub(super) fn answer(
        &mut self,
        source: &Arc<Source>,
        statement: &Statement,
        line: usize,
        manner: Manner,
        console: &mut dyn Console,
    ) -> Result<()> {
        let mark = (manner == Manner::Typed).then(|| self.mark());
        let result = self.step(source, statement, line, console, |session, object, console| {
            let answer = session.answer_of_statement(&object, line, manner == Manner::Typed);
            let answer = answer
                .map_err(|error| explain_loopy(&session.engine, error, "printing", std::slice::from_ref(&object)))?;
            answer.iter().try_for_each(|answer| console.show(answer)).map_err(console::output_failure)?;
            session.remember(source, statement, object, answer, manner);
            Ok(())
        });
        let Some(mark) = mark else {
            self.transcript.record_other_program(&source.name, statement);
            return result;
        };
        let has_changed = self.note_changes(&mark, result.is_err());
        match result {
            Ok(()) => self.transcript.record_draws([mark.seed, self.random.get_seed()], &self.globals),
            Err(_) if has_changed => self.record_failure(&source.text[statement.span.range()], &mark),
            Err(_) => {}
        }
        result
    }

    /// Runs a top-level statement under limits of its own, which hold for what `finish` does with its result too.
    pub(super) fn step(
        &mut self,
        source: &Arc<Source>,
        statement: &Statement,
        line: usize,
        console: &mut dyn Console,
        finish: impl FnOnce(&mut Self, Object, &mut dyn Console) -> Result<()>,
    ) -> Result<()> {
        self.renew_budget();
        let result = contained(|| {
            let object = self.execute(source, statement, line, console)?;
            finish(self, object, console)
        });
        let result = contained(|| self.conclude(result, line, console))
            .map_err(|error| self.with_advice(error.at(statement.span).within(source).in_statement(line)));
        self.engine.rest();
        result
    }

    /// Says what a statement cost, and frees what it leaves behind.
    fn conclude(&mut self, result: Result<()>, line: usize, console: &mut dyn Console) -> Result<()> {
        if result.as_ref().is_err_and(Error::is_internal) {
            self.forget();
        }
        if self.settings.statistics {
            self.engine.budget().has_room_for(0);
            console.measured(Statistics {
                line,
                progress: self.engine.budget().progress(),
                values: self.engine.value_count(),
                methods: self.engine.method_costs(),
            });
        }
        Registry::of(&self.engine).tidy(&self.globals);
        result.map_err(|error| {
            if error.stop() != Some(Stop::MemoryLimit) {
                return error;
            }
            self.forget();
            if !self.engine.budget().began_crowded() {
                return error;
            }
            error.help("raise `--memory-limit`; over half was in use before this statement, partly by any variables")
        })
    }

    fn execute(
        &mut self,
        source: &Arc<Source>,
        statement: &Statement,
        line: usize,
        console: &mut dyn Console,
    ) -> Result<Object> {
        self.engine.budget().check()?;
        if let StatementKind::Import(name) = &statement.kind {
            return self.within_file(&source.beside(name), |session, source| {
                let source = Arc::new(source);
                for statement in session.parse(&source)? {
                    session
                        .execute(&source, &statement, line, console)
                        .map_err(|error| error.at(statement.span).within(&source))?;
                }
                Ok(Object::Nothing)
            });
        }
        let closure = self.compile(source, statement)?;
        let Session { settings, random, warned, gloss, identity, .. } = self;
        *gloss = None;
        let mut outside = Outside { console, line, settings, random, warned, gloss, identity };
        Machine::new(&self.engine, Some(&mut outside))
            .outermost()
            .run(&mut self.globals, &closure)
            .map_err(|error| explain_loopy(&self.engine, error, "this", &[]))
    }

    pub(super) fn remember(
        &mut self,
        source: &Source,
        statement: &Statement,
        result: Object,
        answer: Option<Answer>,
        manner: Manner,
    ) {
        let becomes_ans = manner != Manner::Script && answer.is_some() && self.globals.version("ans") == self.answers;
        if becomes_ans {
            self.globals.set("ans", result);
            self.answers += 1;
        }
        if manner == Manner::Typed {
            self.transcript.record(
                &source.text[statement.span.range()],
                statement,
                &self.globals,
                answer.as_ref(),
                becomes_ans,
            );
        }
    }
}
