//! The loop that reads, evaluates and prints.

use super::Status;
use super::editor::Assistant;
use super::panics;
use super::terminal::{self, Terminal};
use cgt_lang::Session;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Editor};
use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const HISTORY_LENGTH: usize = 10_000;
const COMMANDS: &str = "the commands are :definitions, :save FILE and :quit";

/// `CGT_HISTORY` names another file, or none if it is empty.
fn history_file() -> Option<PathBuf> {
    let path =
        std::env::var_os("CGT_HISTORY").map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("cgt/history")))?;
    std::fs::create_dir_all(path.parent()?).ok()?;
    Some(path)
}

fn say(text: &str) {
    let _ = writeln!(io::stdout(), "{text}");
}

pub fn run(session: &mut Session, terminal: &mut Terminal) -> Status {
    terminal.is_prompt = true;
    converse(&RefCell::new(session), terminal).unwrap_or_else(|error| {
        terminal::complain(&format!("cgt: cannot use this terminal: {error}"));
        Status::Failed
    })
}

fn converse(session: &RefCell<&mut Session>, terminal: &mut Terminal) -> rustyline::Result<Status> {
    let config = Config::builder().max_history_size(HISTORY_LENGTH)?.completion_type(CompletionType::List).build();
    let mut editor = Editor::<Assistant, FileHistory>::with_config(config)?;
    editor.set_helper(Some(Assistant::new(session, terminal.colour)));
    // A history that cannot be read or written is no reason to stop, and one that cannot be read is not overwritten.
    let history = history_file().filter(|path| {
        let is_usable = !path.exists() || editor.load_history(path).is_ok();
        if !is_usable {
            terminal::complain(&format!("cgt: cannot read `{}`, so no history will be saved", path.display()));
        }
        is_usable
    });
    say(&format!("cgt {}. Try  <1|0> + *  or  * ? 0  or  help.  Ctrl-D leaves.", env!("CARGO_PKG_VERSION")));
    loop {
        terminal.forget_interrupt();
        let Some(typed) = panics::guarded("Your variables are kept.", || editor.readline("cgt> ")) else {
            // Without the assistant the same keys may work. If they failed even so, trying again would never end.
            if editor.helper().is_none() {
                return Ok(Status::Internal);
            }
            editor.set_helper(None);
            terminal::complain("Colours, completion and inputs of several lines are off for the next input.");
            continue;
        };
        if editor.helper().is_none() {
            editor.set_helper(Some(Assistant::new(session, terminal.colour)));
        }
        // A preview may have met a bug, which is not the one that the next report is about.
        panics::take_origin();
        let input = match typed {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(ReadlineError::Eof) => return Ok(Status::Fine),
            other => other?,
        };
        if editor.add_history_entry(input.trim_end())?
            && let Some(path) = &history
        {
            let _ = editor.append_history(path);
        }
        let (mut session, reporter) = (session.borrow_mut(), terminal.reporter());
        let (word, rest) = input.trim().split_once(' ').unwrap_or((input.trim(), ""));
        let result = match (word, rest.trim().trim_matches('"')) {
            (":quit" | ":q" | ":exit", "") => return Ok(Status::Fine),
            ("quit" | "exit" | "quit()" | "exit()", "") if !session.completions(word).contains(&word.into()) => {
                return Ok(Status::Fine);
            }
            (":help", "") => session.enter("help", terminal),
            _ if !word.starts_with(':') => session.enter(&input, terminal),
            (command, argument) => obey(&mut session, command, argument),
        };
        reporter.meter.clear();
        if let Err(error) = result {
            reporter.fail(&error);
        }
    }
}

fn obey(session: &mut Session, command: &str, argument: &str) -> Result<(), cgt_lang::Error> {
    match (command, argument) {
        (":definitions" | ":defs", "") => match session.definitions() {
            lines if lines.is_empty() => say("You have defined nothing yet."),
            lines => say(&lines.join("\n")),
        },
        (":save" | ":save!", "") => terminal::complain("name a file, as in :save lesson.cgt"),
        (":save", path) if Path::new(path).exists() => {
            terminal::complain(&format!("{path} exists; to replace it, write :save! {path}"))
        }
        (":save" | ":save!", path) => {
            session.save_transcript(Path::new(path))?;
            say(&format!("Saved. `cgt test {path}` checks it."));
        }
        _ => terminal::complain(COMMANDS),
    }
    Ok(())
}
