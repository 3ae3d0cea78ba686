//! A survey whose items are done elsewhere, as on a cluster.

use crate::api::objects::Object;
use crate::api::session::console::Console;
use crate::api::session::state::Session;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::lang::builtins::new_survey;
use crate::lang::survey;
use std::path::Path;

/// The results of a survey so far, and its journal. Use it with the session that began it, or a fork of that.
///
/// Send batches of the [pending](Self::pending) items to [`Session::survey_batch`] anywhere, and hand its lines to
/// [`Session::record_batch`].
pub struct Survey {
    inner: survey::Survey,
    /// It ties the results to their session.
    items: Object,
}

impl Survey {
    /// The places of the items that have no result yet.
    pub fn pending(&self) -> Vec<usize> {
        self.inner.pending().collect()
    }
}

fn keyed(engine: &Engine, items: &Object, function: &Object, seconds: &Object) -> Result<survey::Survey> {
    new_survey(engine, items.within(engine)?, function.within(engine)?, seconds.within(engine)?)?.with_keys(engine)
}

impl Session {
    /// Like the built-in `survey`, but it only reads the journal and checks a few of its results. `seconds` may be `none`.
    pub fn begin_survey(
        &mut self,
        [items, function, seconds]: [&Object; 3],
        journal: Option<&Path>,
        console: &mut dyn Console,
    ) -> Result<Survey> {
        self.guarded(|session| {
            let (engine, files) = (&session.engine, session.settings.file_system());
            let mut inner = keyed(engine, items, function, seconds)?;
            inner.is_done_elsewhere = true;
            let warning = journal.map(|path| inner.resume(engine, files, path, None)).transpose()?;
            if let Some(warning) = warning.flatten()
                && let Some(warning) = session.warned.admit(warning, session.settings.warnings)?
            {
                console.warn(&warning);
            }
            let items = Object::of(engine, items.within(engine)?.clone());
            Ok(Survey { inner, items })
        })
    }

    /// `[item, result]` for each item of a journal, from its newest record. An item that is not plain data is a text.
    pub fn read_journal(&mut self, path: &Path) -> Result<Object> {
        self.guarded(|Session { engine, settings, .. }| {
            Ok(Object::of(engine, survey::rows(engine, settings.file_system(), path)?))
        })
    }

    /// Does some items on every core, and adds a line of a journal to `lines` for each, even if another fails.
    pub fn survey_batch(&mut self, [items, function, seconds]: [&Object; 3], lines: &mut String) -> Result<()> {
        self.guarded(|Session { engine, .. }| {
            let mut survey = keyed(engine, items, function, seconds)?;
            survey.is_at_safe_point = true;
            survey.write_lines(engine, lines)
        })
    }

    /// Takes the results in such lines, and adds them to the journal if there is one.
    pub fn record_batch(&mut self, survey: &mut Survey, lines: &str) -> Result<()> {
        self.guarded(|Session { engine, settings, .. }| {
            survey.items.within(engine)?;
            survey.inner.take_lines(engine, settings.file_system(), lines)
        })
    }

    /// The list of results, with `none` for an item that has not been done.
    pub fn survey_results(&mut self, survey: &Survey) -> Result<Object> {
        self.guarded(|Session { engine, .. }| {
            survey.items.within(engine)?;
            Ok(Object::of(engine, survey.inner.results(engine)?))
        })
    }
}
