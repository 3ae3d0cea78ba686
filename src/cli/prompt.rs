//! The loop that reads, evaluates and prints.

use super::colour::wants_colour;
use super::editor::Assistant;
use super::history::History;
use super::keyboard::Keyboard;
use super::panics;
use super::status::Status;
use super::streams::complain;
use super::terminal::Terminal;
use cgt_lang::Session;
use std::cell::RefCell;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::rc::Rc;

const COMMANDS: &str = "the commands are :definitions, :save FILE and :quit";

/// An output that has been redirected gets only results.
fn say(text: &str) {
    let _ =
        if io::stdout().is_terminal() { writeln!(io::stdout(), "{text}") } else { writeln!(io::stderr(), "{text}") };
}

pub fn run(session: &Rc<RefCell<Session>>, terminal: &mut Terminal) -> Status {
    terminal.is_prompt = true;
    converse(session, terminal).unwrap_or_else(|error| {
        complain(&format!("cgt: cannot use this terminal: {error}"));
        Status::Failed
    })
}

/// A command, or lines of code up to the end of a statement. `None` after Ctrl-D.
fn read_input(keyboard: &mut Keyboard) -> io::Result<Option<String>> {
    let mut input = String::new();
    loop {
        if let Some(assistant) = keyboard.editor.helper_mut() {
            assistant.earlier.clone_from(&input);
        }
        let Some(line) = keyboard.line(if input.is_empty() { "cgt> " } else { "...  " })? else {
            return Ok(Some(input).filter(|input| !input.is_empty()));
        };
        input += &line;
        // A paste goes line by line only if some of it may be no code: a command, or the answers to `play`.
        let is_code = |line: &String| !line.trim_start().starts_with(':') && !line.contains("play(");
        if is_code(&line) && keyboard.waiting.iter().all(is_code) {
            keyboard.waiting.drain(..).for_each(|line| input.extend(["\n", &line]));
        }
        // Two empty lines give up on a statement, which then gets its error.
        let is_given_up = input.ends_with("\n\n") && keyboard.waiting.is_empty();
        if input.trim_start().starts_with(':') || is_given_up || !Session::is_unfinished(&input) {
            return Ok(Some(input));
        }
        input.push('\n');
    }
}

fn remember(keyboard: &mut Keyboard, input: &str, history: Option<&History>) {
    if keyboard.editor.add_history_entry(input.trim_end()).is_ok_and(|is_new| is_new) {
        history.inspect(|history| drop(history.add(input.trim_end())));
    }
}

fn converse(session: &Rc<RefCell<Session>>, terminal: &mut Terminal) -> io::Result<Status> {
    let colour = wants_colour(io::stdout());
    let assistant = || Some(Assistant::new(session.clone(), colour));
    let editor = &mut terminal.keyboard()?.editor;
    editor.set_helper(assistant());
    // A history that cannot be read or written is no reason to stop, and one that cannot be read is not overwritten.
    let history = History::find().filter(|history| {
        let Ok(inputs) = history.load() else {
            complain(&format!("cgt: cannot read `{}`, so no history will be saved", history.path.display()));
            return false;
        };
        inputs.into_iter().for_each(|input| drop(editor.add_history_entry(input)));
        true
    });
    say(&format!("cgt {}. Try  <1|0> + *  or  * ? 0  or  help.  Ctrl-D leaves.", env!("CARGO_PKG_VERSION")));
    loop {
        let keyboard = terminal.keyboard()?;
        let Some(typed) = panics::guarded("Your variables are kept.", || read_input(keyboard)) else {
            // Without the assistant the same keys may work. If they failed even so, trying again would never end.
            if keyboard.editor.helper().is_none() {
                return Ok(Status::Internal);
            }
            keyboard.editor.set_helper(None);
            complain("Colours and completion are off for the next input.");
            continue;
        };
        if keyboard.editor.helper().is_none() {
            keyboard.editor.set_helper(assistant());
        }
        // A preview may have met a bug, which is not the one that the next report is about.
        panics::take_origin();
        let input = match typed {
            Ok(Some(input)) => input,
            Ok(None) => return Ok(Status::Fine),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        remember(keyboard, &input, history.as_ref());
        // Where there is no editor, a Ctrl-C that dropped a line arrives as a signal.
        terminal.forget_interrupt();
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
            // The rest of a paste does not run, but can be recalled.
            let keyboard = terminal.keyboard()?;
            let rest = Vec::from(std::mem::take(&mut keyboard.waiting)).join("\n");
            remember(keyboard, &rest, history.as_ref());
        }
        terminal.forget_interrupt();
    }
}

fn obey(session: &mut Session, command: &str, argument: &str) -> Result<(), cgt_lang::Error> {
    match (command, argument) {
        (":definitions" | ":defs", "") => match session.definitions() {
            lines if lines.is_empty() => say("You have defined nothing yet."),
            lines => say(&lines.join("\n")),
        },
        (":save" | ":save!", "") => complain("name a file, as in :save lesson.cgt"),
        (":save", path) if Path::new(path).exists() => {
            complain(&format!("{path} exists; to replace it, write :save! {path}"))
        }
        (":save" | ":save!", path) => {
            session.save_transcript(Path::new(path))?;
            say(&format!("Saved. `cgt test {path}` checks it."));
        }
        _ => complain(COMMANDS),
    }
    Ok(())
}
