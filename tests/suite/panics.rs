//! A panic costs the user nothing but the statement.

use crate::support::settings;
use cgt_lang::{Answer, Console, Error, FileSystem, MemoryFiles, Session, Statistics, Stream, Style};
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Panics when it is shown the word "bug", or hears the cost of line 13.
#[derive(Default)]
struct BuggyConsole(Vec<String>);

impl Console for BuggyConsole {
    fn show(&mut self, answer: &Answer) -> io::Result<()> {
        assert!(answer.text != "bug", "the console broke");
        self.0.show(answer)
    }

    fn measured(&mut self, statistics: Statistics) {
        assert_ne!(statistics.line, 13);
    }
}

struct BuggyFiles;

impl FileSystem for BuggyFiles {
    fn read(&self, _: &Path, _: usize) -> io::Result<Vec<u8>> {
        std::panic::panic_any(7)
    }

    fn write(&self, path: &Path, _: &[u8]) -> io::Result<()> {
        panic!("cannot think about {}", path.display())
    }
}

fn session_over(files: Arc<dyn FileSystem>) -> Session {
    let mut settings = settings();
    (settings.files, settings.statistics) = (Some(files), true);
    Session::new(settings)
}

#[test]
fn a_panic_is_our_fault_and_the_variables_survive() -> Result<(), Error> {
    let files = Arc::new(MemoryFiles::default());
    let (mut session, mut console) = (session_over(files.clone()), BuggyConsole::default());
    session.enter("G = domineering(2, 2); G + G", &mut console)?;
    let error = session.enter("for k in 1..3; n = k; print(\"bug\"); end", &mut console).unwrap_err();
    assert!(error.is_internal() && error.stop().is_none());
    assert_eq!((error.message(), error.line()), ("internal error: the console broke", Some(1)));
    let report = error.report(Style::default());
    assert!(report.contains("a bug in cgt") && report.contains("your variables are kept"), "{report}");

    // `attempt` forgives only the program's own mistakes.
    assert!(session.enter("attempt(() -> print(\"bug\"))", &mut console).unwrap_err().is_internal());
    assert!(session.run("late", &format!("{}m = 5", "\n".repeat(12)), &mut console).unwrap_err().is_internal());
    assert!(!session.enter("1/0", &mut console).unwrap_err().is_internal());
    session.enter("[G, n, m, ans]", &mut console)?;
    assert_eq!(console.0, ["0", "[±1, 1, 5, 0]"]);
    session.save_transcript(Path::new("typed.cgt"))?;
    let script = String::from_utf8(files.get("typed.cgt").unwrap()).unwrap();
    assert!(script.contains("#   for k in 1..3") && !script.contains("attempt"), "{script}");
    Ok(())
}

#[test]
fn a_file_that_met_a_panic_can_be_run_again() -> Result<(), Error> {
    let files = Arc::new(MemoryFiles::default());
    files.insert("outer.cgt", "import \"inner.cgt\"");
    files.insert("inner.cgt", "print(\"bug\")");
    let (mut session, mut lines) = (session_over(files), Vec::new());
    assert!(session.run_file(Path::new("outer.cgt"), &mut BuggyConsole::default()).unwrap_err().is_internal());
    session.run_file(Path::new("outer.cgt"), &mut lines)?;
    assert_eq!(lines, ["bug"]);
    Ok(())
}

#[test]
fn no_door_lets_a_panic_out() {
    let (mut session, path) = (session_over(Arc::new(BuggyFiles)), Path::new("a.cgt"));
    let results = [
        session.run_file(path, &mut Vec::new()),
        session.test_file(path, true).map(drop),
        session.run("lesson", "read_csv(\"a.csv\")", &mut Vec::new()),
        session.save_transcript(path),
    ];
    let errors = results.map(Result::unwrap_err);
    assert!(errors.iter().all(Error::is_internal));
    assert_eq!(errors[0].message(), "internal error: the cause is not known");
    assert_eq!(errors[3].message(), "internal error: cannot think about a.cgt");
}

#[test]
fn a_stream_goes_on_after_a_panic() {
    let (mut session, mut stream) = (Session::new(settings()), Stream::new("pipe"));
    let (mut console, mut lines) = (BuggyConsole::default(), Vec::new());
    for line in [Some("x = 2"), Some("\"bug\""), Some("x + 1"), None] {
        stream.feed(&mut session, line, &mut console, &mut |error| {
            lines.push(error.line());
            error.is_internal()
        });
    }
    assert_eq!((lines, console.0), (vec![Some(2)], vec!["3".to_string()]));
}

#[test]
fn a_panic_in_the_middle_of_a_search_changes_no_later_answer() -> Result<(), Error> {
    let (is_armed, mut settings) = (Arc::new(AtomicBool::new(true)), settings());
    let trigger = is_armed.clone();
    settings.threads = std::num::NonZeroUsize::new(1);
    settings.observer = Some(Arc::new(move |progress| assert!(progress.positions == 0 || !trigger.load(Relaxed))));
    let (mut session, mut lines) = (Session::new(settings), Vec::new());
    session.run("setup", "G = domineering(5, 5)", &mut lines)?;
    assert!(session.run("first", "G; domineering(9, 9)", &mut Vec::new()).unwrap_err().is_internal());
    is_armed.store(false, Relaxed);
    session.run("second", "G", &mut lines)?;
    assert_eq!(lines, ["0"]);
    Ok(())
}
