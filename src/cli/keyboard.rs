//! Lines that a person types. The prompt and `play` share one editor, so that nothing typed ahead is lost between them.

use super::editor::Assistant;
use super::history;
use super::streams::complain;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{Behavior, CompletionType, Config, Editor};
use std::collections::VecDeque;
use std::io::{self, IsTerminal, Write};

pub struct Keyboard {
    pub editor: Editor<Assistant, MemHistory>,
    /// The later lines of a text that was pasted or recalled.
    pub waiting: VecDeque<String>,
    /// Whether the editor would write into an output that has been redirected.
    must_bypass_editor: bool,
}

impl Keyboard {
    pub fn new() -> io::Result<Keyboard> {
        let is_redirected = !io::stdout().is_terminal();
        let is_dumb = std::env::var("TERM").is_ok_and(|name| matches!(&name[..], "dumb" | "emacs" | "cons25"));
        let has_no_tty = || cfg!(unix) && std::fs::File::open("/dev/tty").is_err();
        let config = Config::builder()
            .max_history_size(history::LENGTH)
            .map_err(io::Error::other)?
            .completion_type(CompletionType::List)
            .behavior(if is_redirected { Behavior::PreferTerm } else { Behavior::Stdio });
        #[cfg(unix)]
        restore_terminal_when_killed()?;
        Ok(Keyboard {
            editor: Editor::with_config(config.build()).map_err(io::Error::other)?,
            waiting: VecDeque::new(),
            must_bypass_editor: is_redirected && (is_dumb || has_no_tty()),
        })
    }

    /// `None` after Ctrl-D. Ctrl-C is an error of the kind `Interrupted`.
    pub fn line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        while self.waiting.is_empty() {
            match self.read(prompt) {
                Ok(text) => self.waiting = text.split('\n').map(String::from).collect(),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => return Err(io::ErrorKind::Interrupted.into()),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => complain(
                    "cgt: a key was not in UTF-8, so that line is dropped. Set the terminal to UTF-8, or write ^ for up and +- for ±.",
                ),
                Err(error) => return Err(io::Error::other(error)),
            }
        }
        Ok(self.waiting.pop_front())
    }

    fn read(&mut self, prompt: &str) -> rustyline::Result<String> {
        if !self.must_bypass_editor {
            return self.editor.readline(prompt);
        }
        write!(io::stderr(), "{prompt}")?;
        Ok(io::stdin().lines().next().ok_or(ReadlineError::Eof)??)
    }
}

/// The editor leaves the terminal raw, and marking pastes, if a signal ends the program while it waits.
#[cfg(unix)]
fn restore_terminal_when_killed() -> io::Result<()> {
    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    const PLAIN_PASTES: &str = "\x1b[?2004l";
    let modes = tcgetattr(io::stdin())?;
    let mut signals = signal_hook::iterator::Signals::new([SIGTERM, SIGHUP, SIGQUIT])?;
    let restore = move || {
        let Some(signal) = signals.forever().next() else { return };
        let is_raw = tcgetattr(rustix::stdio::stdin()).is_ok_and(|now| now.local_modes != modes.local_modes);
        if is_raw && tcsetattr(rustix::stdio::stdin(), OptionalActions::Now, &modes).is_ok() {
            let _ = std::fs::write("/dev/tty", [PLAIN_PASTES, "\n"].concat());
        }
        // A statement that is at work gets the time that `termination` allows it.
        if is_raw || signal != SIGTERM {
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(restore).map(drop)
}
