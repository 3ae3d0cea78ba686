//! A session's variables and settings, and the limits under which it works.

use super::transcript::Transcript;
use crate::api::answers::{Answer, AnswerBuilder, Warned};
use crate::api::context::Context;
use crate::api::objects::{self, Caller};
use crate::api::panics::{self, contained, or_default, spoils_tables};
use crate::api::settings::Settings;
use crate::base::budget::Allowance;
use crate::base::error::{Error, Result};
use crate::base::stack::sparingly;
use crate::engine::Standby;
use crate::lang::builtins;
use crate::lang::object::Object;
use crate::lang::runtime::Globals;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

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
    pub(super) settings: Settings,
    /// It is one of the context's, and the session keeps it for life.
    pub(super) engine: Standby,
    pub(super) globals: Globals,
    pub(super) context: Context,
    pub(super) random: fastrand::Rng,
    /// The files being run, outermost first.
    pub(super) open_files: Vec<PathBuf>,
    /// How often `ans` has been set to a result. If it was set more often, the name is the user's.
    pub(super) answers: u64,
    pub(super) transcript: Transcript,
    pub(super) warned: Warned,
    /// Its positions hold this too.
    pub(super) identity: Arc<()>,
    /// What the running statement has said that its result means.
    pub(super) gloss: Option<&'static str>,
    /// The work whose limits it is under, if not its own.
    caller: Option<Caller>,
    pub(super) footprint: Footprint,
    /// The variables that the last typed statement had changed, if it then failed.
    pub(super) leftovers: Option<Vec<String>>,
}

/// The variables that some inputs have mentioned, and those that they have changed. `random` counts as one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Footprint {
    /// Every global name in their text, and in what they imported.
    pub used: BTreeSet<String>,
    /// Those that were given a value.
    pub set: BTreeSet<String>,
}

impl Session {
    /// A session with no variables yet.
    pub fn new(settings: Settings) -> Session {
        let context = Context::new(&settings);
        Session::over(context.take_engine().expect("a new context has lent no engine"), context, settings)
    }

    fn over(engine: Standby, context: Context, settings: Settings) -> Session {
        Session {
            settings,
            globals: engine.visit(Globals::new),
            engine,
            context,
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

    /// A session with no variables that shares this one's objects, and all that it learns about games.
    ///
    /// The two may work at once, on different threads. About 2,000 sessions and threads can share in this way.
    pub fn fork(&self, settings: Settings) -> Result<Session> {
        let crowded = || Error::new("there are too many sessions at once").help("drop those that you no longer need");
        let engine = self.engine.sibling().ok_or_else(crowded)?;
        Ok(Session::over(engine, self.context.with_settings(&settings), settings))
    }

    /// Changes the settings, and keeps the variables.
    pub fn configure(&mut self, settings: Settings) {
        self.context = self.context.with_settings(&settings);
        self.settings = settings;
    }

    /// Puts later work under the limits and the threads of a caller, or with `None`, under its own again.
    pub fn work_for(&mut self, caller: Option<Caller>) {
        self.caller = caller;
    }

    pub(super) fn renew_budget(&mut self) {
        if let Some(caller) = &self.caller {
            self.engine.allow_threads(Some(caller.threads));
            self.engine.go_on_with(caller.limits.clone().budget());
        } else {
            self.engine.allow_threads(self.settings.threads());
            self.engine.begin(self.settings.allowance());
        }
    }

    /// Does one piece of work under limits of its own.
    pub(super) fn guarded<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        self.renew_budget();
        self.recovering(|session| {
            if session.caller.is_some() {
                session.engine.budget().check()?;
            }
            work(session)
        })
    }

    /// Turns a panic into an error. After one, or after the memory limit, it forgets the tables.
    pub(super) fn recovering<T>(&mut self, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        let result = contained(|| work(self));
        if result.as_ref().is_err_and(spoils_tables) {
            or_default(|| self.forget());
        }
        self.engine.rest();
        result
    }

    /// Does work that the user did not ask for, with little time and little stack.
    pub(super) fn briefly<T>(&mut self, time: Duration, work: impl FnOnce(&mut Session) -> Result<T>) -> Result<T> {
        // The interrupt that ended the user's work may still stand.
        let (time, interrupt) = (Some(time), Default::default());
        self.engine.begin(Allowance { time, interrupt, observer: None, ..self.settings.allowance() });
        let result = contained(|| sparingly(|| work(self)));
        self.engine.rest();
        result
    }

    /// Frees everything that can be computed again.
    pub(super) fn forget(&self) {
        panics::forget(&self.engine);
    }

    /// The answer for the result of the statement that has just run, if it has one.
    pub(super) fn answer_of_statement(
        &self,
        result: &Object,
        line: usize,
        may_shorten: bool,
    ) -> Result<Option<Answer>> {
        if *result == Object::Nothing {
            return Ok(None);
        }
        let mut answer = self.build_answer(result, line, may_shorten)?;
        answer.gloss = answer.gloss.or(self.gloss);
        Ok(Some(answer))
    }

    /// The answer for any object, as the prompt would show it.
    pub(super) fn answer_of_object(&self, object: &Object) -> Result<Answer> {
        self.build_answer(object, 1, true)
    }

    fn build_answer(&self, object: &Object, line: usize, may_shorten: bool) -> Result<Answer> {
        let Session { engine, settings, context, globals, .. } = self;
        let mut answer = AnswerBuilder::new(engine, settings, context, line).build(object, may_shorten)?;
        if settings.rich && answer.is_shortened {
            answer.keep_whole(objects::Object::of(engine, globals.export(engine, object.clone())?));
        }
        Ok(answer)
    }
}
