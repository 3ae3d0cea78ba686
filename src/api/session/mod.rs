//! Text in, results or diagnostics out: the one door that the prompt, scripts and tests all use.

mod answer;
mod arguments;
mod carrying;
mod console;
mod editing;
mod kind;
mod names;
#[cfg(feature = "notes")]
mod notes;
mod objects;
mod operation;
mod position;
mod remarks;
mod report;
mod rich;
mod settings;
mod snapshot;
mod strain;
mod stream;
mod survey;
mod transcript;
mod values;
mod warning;

pub use answer::Answer;
pub use carrying::Footprint;
pub use console::{Console, Statistics};
pub use editing::Highlight;
pub use kind::AnswerKind;
pub use objects::Packed;
pub use operation::Operation;
pub use position::{Drawing, Match, Move, Position, Site};
pub use rich::{AnswerParts, ProseLine, Run, TableCell};
pub use settings::Settings;
pub use snapshot::{Mismatch, TestReport};
pub use stream::Stream;
pub use survey::Survey;
pub use warning::{Warning, Warnings};

use super::foreign::Caller;
use super::panics::{self, contained};
use super::pool::EnginePool;
use crate::base::error::{Error, Result, Source};
use crate::base::signal::Stop;
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::io::{encoding, files};
use crate::lang::compile::compile;
use crate::lang::object::{Object, explain_loopy};
use crate::lang::runtime::{Closure, Globals, Machine, Registry};
use crate::lang::syntax::tree::{Statement, StatementKind};
use crate::lang::syntax::{MAX_SOURCE, Parsed};
use crate::lang::{builtins, syntax};
use console::Outside;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use transcript::Transcript;
use warning::Warned;

/// The variables and the memory of one user.
///
/// A panic in any of its methods, even one from your [`Console`] or [`FileSystem`](crate::FileSystem), is caught and
/// becomes an [internal error](Error::is_internal). The session keeps its variables and can go on.
///
/// ```
/// use cgt_lang::{Session, Settings};
///
/// let (mut session, mut lines) = (Session::new(Settings::default()), Vec::new());
/// session.run("lesson", "G = <1|0>\nG + *", &mut lines)?;
/// assert_eq!(lines, ["{1*|*}"]);
/// # Ok::<(), cgt_lang::Error>(())
/// ```
pub struct Session {
    settings: Settings,
    engine: Engine,
    /// For the values that are handed out.
    pool: EnginePool,
    globals: Globals,
    random: fastrand::Rng,
    /// The files being run, outermost first.
    open_files: Vec<PathBuf>,
    /// How often `ans` has been set to a result. If it was set more often, the name is the user's.
    answers: u64,
    transcript: Transcript,
    warned: Warned,
    /// Its positions hold this too.
    identity: Arc<()>,
    /// What the running statement has said that its result means.
    gloss: Option<&'static str>,
    /// The work whose limits it is under, if not its own.
    caller: Option<Caller>,
    footprint: Footprint,
    /// The variables that the last typed statement had changed, if it then failed.
    leftovers: Option<Vec<String>>,
}

/// How a statement's result is treated.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Script,
    /// It becomes `ans`.
    Piped,
    /// It also joins the transcript, and is shortened if huge.
    Typed,
}

impl Session {
    /// A session with no variables yet.
    pub fn new(settings: Settings) -> Session {
        Session::over(Engine::new(None), settings)
    }

    fn over(engine: Engine, settings: Settings) -> Session {
        Session {
            engine,
            pool: EnginePool::new(&settings),
            settings,
            globals: Globals::new(builtins::named),
            random: fastrand::Rng::with_seed(builtins::FIRST_SEED),
            open_files: Vec::new(),
            answers: 0,
            transcript: Transcript::default(),
            warned: Warned::default(),
            identity: Arc::default(),
            gloss: None,
            caller: None,
            footprint: Footprint::default(),
            leftovers: None,
        }
    }

    /// Runs a program as far as its first error. Reports call it `name`.
    pub fn run(&mut self, name: &str, text: &str, console: &mut dyn Console) -> Result<()> {
        self.run_source(Source::new(name, encoding::with_plain_line_ends(text.into())), Manner::Script, console)
    }

    /// Runs a script as far as its first error.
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

    fn renew_budget(&mut self) {
        let own = self.settings.threads.map(usize::from);
        self.engine.allow_threads(self.caller.as_ref().map_or(own, |caller| Some(caller.threads)));
        match &self.caller {
            Some(caller) => self.engine.go_on_with(caller.limits.clone().budget()),
            None => self.engine.begin(self.settings.allowance()),
        }
    }

    fn within_file<T>(&mut self, path: &Path, run: impl FnOnce(&mut Self, Source) -> Result<T>) -> Result<T> {
        let identity = contained(|| Ok(self.settings.file_system().canonicalize(path)))?;
        if let Some(start) = self.open_files.iter().position(|open| *open == identity) {
            let names = self.open_files[start..]
                .iter()
                .chain([&identity])
                .map(|file| file.file_name().unwrap_or_default().to_string_lossy());
            return Err(Error::new(format!("these imports form a cycle: {}", names.collect::<Vec<_>>().join(" → ")))
                .help("move what the files share into one that imports neither"));
        }
        let text = contained(|| {
            encoding::decode_file(path, &files::read(self.settings.file_system(), path, 2 * MAX_SOURCE)?)
        })?;
        let source = Source {
            path: Some(path.into()),
            ..Source::new(path.display().to_string(), encoding::with_plain_line_ends(text))
        };
        self.open_files.push(identity);
        let result = deeper(|| contained(|| run(self, source)));
        self.open_files.pop();
        result
    }

    fn parse(&self, source: &Arc<Source>) -> Result<Vec<Statement>> {
        let read =
            |Parsed { statement, start, .. }| statement.map_err(|error| error.in_statement(source.line_of(start)));
        contained(|| syntax::parse(&source.text, self.engine.budget()))
            .and_then(|parsed| parsed.into_iter().map(read).collect())
            .map_err(|error| self.with_advice(error.within(source)))
    }

    fn run_source(&mut self, source: Source, manner: Manner, console: &mut dyn Console) -> Result<()> {
        self.renew_budget();
        let source = Arc::new(source);
        let mut lines = source.lines();
        self.parse(&source)?.iter().try_for_each(|statement| {
            self.answer(&source, statement, lines.line_of(statement.span.start as usize), manner, console)
        })
    }

    /// Runs a top-level statement under limits of its own, and shows its result.
    fn answer(
        &mut self,
        source: &Arc<Source>,
        statement: &Statement,
        line: usize,
        manner: Manner,
        console: &mut dyn Console,
    ) -> Result<()> {
        let mark = (manner == Manner::Typed).then(|| self.mark());
        let result = self.step(source, statement, line, console, |session, object, console| {
            let answer = Answer::of(session, &object, line, manner == Manner::Typed);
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
    fn step(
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
        contained(|| self.conclude(result, line, console))
            .map_err(|error| self.with_advice(error.at(statement.span).within(source).in_statement(line)))
    }

    fn with_advice(&self, error: Error) -> Error {
        contained(|| Ok(names::with_suggestion(error.clone(), self))).unwrap_or(error)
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
                values: self.engine.values.count(),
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

    /// Frees everything that can be computed again.
    fn forget(&self) {
        panics::forget(&self.engine);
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
            let path = source.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(name);
            return self.within_file(&path, |session, source| {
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
            .run(&mut self.globals, &closure)
            .map_err(|error| explain_loopy(&self.engine, error, "this", &[]))
    }

    fn compile(&mut self, source: &Arc<Source>, statement: &Statement) -> Result<Arc<Closure>> {
        let closure = compile(&self.engine, &mut self.globals, source, statement)?;
        self.footprint.used.extend(closure.routine().globals.iter().map(|(_, name)| name.to_string()));
        Ok(closure)
    }

    fn remember(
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
            self.transcript.record(&source.text[statement.span.range()], statement, &self.globals, answer, becomes_ans);
        }
    }
}
