//! Warnings. They tell only of what changes no result, such as a torn line in a journal.

use crate::base::error::{Error, ErrorKind, Result, Source};
use crate::base::table::Set;
use crate::lang::object::Identified;
use crate::render::Style;
use std::ops::Range;
use std::path::PathBuf;

/// What a session does about a warning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warnings {
    /// It tells [`Console::warn`](crate::Console::warn), once for each place in the source.
    #[default]
    Shown,
    /// It says nothing.
    Hidden,
    /// It fails with an error.
    Denied,
}

/// Something that changes no result but is worth knowing, with its place and what to do about it.
#[derive(Clone, Debug)]
pub struct Warning(Error);

impl Warning {
    /// The message, the advice and the place, as an error would give them.
    pub fn details(&self) -> &Error {
        &self.0
    }

    /// A report like an error's, which starts with the word `warning`.
    pub fn report(&self, style: Style) -> String {
        let report = self.0.report(style);
        let place = report.split_once('\n').map_or("", |(_, place)| place);
        format!("warning: {}\n{place}", super::report::tame(self.0.message()))
    }
}

#[derive(PartialEq, Eq, Hash)]
enum Place {
    /// A file is one source, however often it is imported. In notes, each fence is one, and is known by its line.
    InFile(PathBuf, usize, Option<Range<usize>>),
    InText(Option<Identified<Source>>, Option<Range<usize>>),
}

fn place(warning: &Error) -> Place {
    match warning.0.source.as_ref().and_then(|source| source.path.clone().map(|path| (path, source.lines_before))) {
        Some((path, line)) => Place::InFile(path, line, warning.span()),
        None => Place::InText(warning.0.source.clone().map(Identified), warning.span()),
    }
}

/// The places that have had their warning.
#[derive(Default)]
pub(crate) struct Warned(Set<Place>);

impl Warned {
    /// The warning to show, if the policy shows any and this place has had none.
    pub fn admit(&mut self, warning: Error, policy: Warnings) -> Result<Option<Warning>> {
        if policy == Warnings::Denied {
            return Err(warning.of_kind(ErrorKind::Denied));
        }
        let is_new = warning.span().is_none() || self.0.insert(place(&warning));
        Ok((is_new && policy == Warnings::Shown).then_some(Warning(warning)))
    }
}
