//! The front end's side of a session.

use super::position::Match;
use crate::api::answers::{Answer, Warned, Warning};
use crate::api::objects::AnswerKind;
use crate::api::settings::Settings;
use crate::base::budget::{MAX_TEXT, Progress};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::signal::Stop;
use crate::engine::{MethodCost, MethodCosts};
use crate::form::Game;
use crate::io::{FileSystem, files};
use crate::lang::runtime::{Host, Shard};
use crate::render::Style;
use crate::theory::convention::Convention;
use crate::value::Player;
use std::io;
use std::path::Path;
use std::sync::Arc;

/// Where a session's results go, and where its input comes from.
pub trait Console {
    /// Takes a result, or a line from `print`.
    fn show(&mut self, answer: &Answer) -> io::Result<()>;

    /// Hears a warning, which does not stop the program.
    fn warn(&mut self, _warning: &Warning) {}

    /// A line from the user, or `None` at the end of the input.
    fn ask(&mut self, _prompt: &str) -> io::Result<Option<String>> {
        Ok(None)
    }

    /// Says whether the front end will play this game with the user in a way of its own. If not, it goes by [`Self::ask`].
    fn play(&mut self, _game: Match) -> bool {
        false
    }

    /// Whether it is a person who answers [`Self::ask`], rather than a pipe or a file.
    fn is_attended(&self) -> bool {
        false
    }

    /// What is left of the standard input, but no more than `limit` bytes.
    fn read_input(&mut self, _limit: usize) -> io::Result<Vec<u8>> {
        Ok(Vec::new())
    }

    /// Hears what a statement cost, if the settings ask for that.
    fn measured(&mut self, _statistics: Statistics) {}
}

/// Collects the text of each answer.
impl Console for Vec<String> {
    fn show(&mut self, answer: &Answer) -> io::Result<()> {
        self.push(answer.text.clone());
        Ok(())
    }
}

/// What a statement cost.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// The line on which it starts.
    pub line: usize,
    /// Its time, positions and peak memory.
    pub progress: Progress,
    /// How many values the session holds after it.
    pub values: usize,
    pub(super) methods: MethodCosts,
}

impl Statistics {
    /// The methods that worked on it, with what each spent and how many of its questions each answered.
    pub fn methods(&self) -> impl Iterator<Item = MethodCost> + use<> {
        self.methods.into_iter().filter(|cost| cost.answers > 0 || cost.steps > 0)
    }
}

pub(super) fn output_failure(error: io::Error) -> Error {
    let failure = files::failure("write to", Path::new("stdout"), &error);
    if error.kind() == io::ErrorKind::BrokenPipe { failure.of_kind(ErrorKind::OutputClosed) } else { failure }
}

fn input_failure(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::Interrupted => Stop::Interrupted.into(),
        io::ErrorKind::BrokenPipe => output_failure(error),
        _ => files::failure("read", Path::new("stdin"), &error),
    }
}

/// The world as one statement sees it.
pub(super) struct Outside<'a> {
    pub console: &'a mut dyn Console,
    pub line: usize,
    pub settings: &'a Settings,
    pub random: &'a mut fastrand::Rng,
    pub warned: &'a mut Warned,
    pub gloss: &'a mut Option<&'static str>,
    pub identity: &'a Arc<()>,
}

impl Host for Outside<'_> {
    fn style(&self) -> Style {
        self.settings.style
    }

    fn print(&mut self, text: &str) -> Result<()> {
        self.console.show(&Answer::plain(self.line, AnswerKind::Printed, text.into())).map_err(output_failure)
    }

    fn warn(&mut self, warning: Error) -> Result<()> {
        if let Some(warning) = self.warned.admit(warning, self.settings.warnings)? {
            self.console.warn(&warning);
        }
        Ok(())
    }

    fn reflows_prose(&self) -> bool {
        self.settings.rich
    }

    fn gloss(&mut self, gloss: &'static str) {
        *self.gloss = Some(gloss);
    }

    fn hand_over(&mut self, game: &Game, first: Player, user: Player, convention: Convention) -> bool {
        self.console.play(Match::new(game, self.identity, [first, user], convention))
    }

    fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        self.console.ask(prompt).map_err(input_failure)
    }

    fn is_attended(&self) -> bool {
        self.console.is_attended()
    }

    fn read_file(&mut self, path: &str) -> Result<Vec<u8>> {
        if path != "-" {
            return files::read(self.settings.file_system(), Path::new(path), MAX_TEXT);
        }
        Ok(Some(self.console.read_input(MAX_TEXT + 1).map_err(input_failure)?)
            .filter(|bytes| bytes.len() <= MAX_TEXT)
            .ok_or(Stop::TextTooLong)?)
    }

    fn files(&self) -> &dyn FileSystem {
        self.settings.file_system()
    }

    fn shard(&self) -> Option<Shard> {
        self.settings.shard
    }

    fn arguments(&self) -> &[String] {
        &self.settings.arguments
    }

    fn random(&mut self) -> &mut fastrand::Rng {
        self.random
    }
}
