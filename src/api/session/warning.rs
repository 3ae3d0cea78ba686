//! Likely slips that do not stop a program.

use crate::base::error::Error;
use crate::render::Style;

/// What a session does about a likely slip.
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

/// A likely slip, with its place and what to write instead.
#[derive(Clone, Debug)]
pub struct Warning(pub(super) Error);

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
