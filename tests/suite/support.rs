//! Ways to run the product.

use cgt_lang::{Brackets, Error, Notation, Session, Settings};
use proptest::prelude::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::cell::RefCell;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

/// A session that answers with text.
pub struct Cgt(RefCell<Session>);

pub fn settings() -> Settings {
    let mut settings = Settings::default();
    // A test that hangs should fail instead.
    settings.time_limit = Some(Duration::from_secs(120));
    settings
}

/// The examples of the built-ins, but for those that write a file.
pub fn examples_without_files() -> impl Iterator<Item = &'static str> {
    let examples = cgt_lang::Builtin::all().flat_map(|builtin| builtin.examples).copied();
    examples.filter(|example| !example.contains('"') || !example.contains("save") && !example.contains("jsonl"))
}

/// Settings for every text format and bracket style.
pub fn all_styles() -> impl Iterator<Item = Settings> {
    [Notation::Unicode, Notation::Ascii, Notation::Latex].into_iter().flat_map(|notation| {
        [Brackets::Braces, Brackets::Angle, Brackets::Slashes].map(|brackets| {
            let mut settings = settings();
            (settings.style.notation, settings.style.brackets) = (notation, brackets);
            settings
        })
    })
}

impl Cgt {
    pub fn new() -> Cgt {
        Cgt::with(settings())
    }

    pub fn with(settings: Settings) -> Cgt {
        Cgt(Session::new(settings).into())
    }

    pub fn attempt(&self, text: &str) -> Result<String, Error> {
        let mut lines = Vec::new();
        self.0.borrow_mut().run("test", text, &mut lines).map(|()| lines.join("\n"))
    }

    #[track_caller]
    pub fn ask(&self, text: &str) -> String {
        self.attempt(text).unwrap_or_else(|error| panic!("{}", error.report(Default::default())))
    }

    #[track_caller]
    pub fn holds(&self, claim: &str) {
        assert_eq!(self.ask(claim), "true", "{claim}");
    }

    #[track_caller]
    pub fn refuses(&self, text: &str, reason: &str) {
        let report = self.attempt(text).expect_err(text).report(Default::default());
        assert!(report.contains(reason), "{report}");
    }
}

/// Tries a property on the same inputs in every run.
#[track_caller]
pub fn for_all<S: Strategy>(cases: u32, inputs: S, property: impl Fn(S::Value)) {
    let cases = cases * std::env::var("CGT_TEST_EFFORT").map_or(1, |effort| effort.parse().expect("an integer"));
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 200, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()));
    let test = |input| {
        property(input);
        Ok(())
    };
    runner.run(&inputs, test).unwrap_or_else(|failure| panic!("{failure}"));
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The files under a folder of the project that have a given ending.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(in_project(folder)).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.unwrap().into_path());
    let found: Vec<_> = paths.filter(|path| path.extension().is_some_and(|found| found == ending)).collect();
    assert!(!found.is_empty());
    found
}

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cgt"));
    command.current_dir(folder).env("CGT_HISTORY", folder.join("history")).env_remove("NO_COLOR");
    command
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// A temporary folder in which the command runs.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut command = command(self.path());
        let mut child = command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // The command may end without reading it all.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().expect("no signal"), out: text(output.stdout), err: text(output.stderr) }
    }

    /// What a text prints, which must run without an error.
    #[track_caller]
    pub fn eval(&self, text: &str) -> String {
        let run = self.run(&["-e", text]);
        assert_eq!(run.status, 0, "{}", run.err);
        run.out.trim_end().into()
    }
}
