//! The file of past inputs, in the format of the line editor: one input a line, with `\n` and `\\` for those letters.
//!
//! The editor's own way to keep it needs locks, which the home folders of many clusters lack. Here each input is one
//! write at the end of the file, so prompts that are open together need none.

use cgt_lang::{FileSystem, SystemFiles};
use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

pub const LENGTH: usize = 10_000;
const FIRST_LINE: &str = "#V2";

pub struct History {
    pub path: PathBuf,
}

fn line_for(input: &str) -> String {
    input.replace('\\', r"\\").replace('\n', r"\n") + "\n"
}

fn input_in(line: &str) -> String {
    Vec::from_iter(line.split(r"\\").map(|piece| piece.replace(r"\n", "\n"))).join("\\")
}

impl History {
    /// `CGT_HISTORY` names another file, or none if it is empty.
    pub fn find() -> Option<History> {
        let usual = || Some(dirs::data_dir()?.join("cgt/history"));
        let path = std::env::var_os("CGT_HISTORY").map(PathBuf::from).or_else(usual)?;
        std::fs::create_dir_all(path.parent()?).ok()?;
        Some(History { path })
    }

    /// The latest inputs, oldest first. A file that has grown well past those is cut down to them.
    pub fn load(&self) -> io::Result<Vec<String>> {
        let text = match std::fs::read_to_string(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            text => text?,
        };
        let lines = Vec::from_iter(text.lines().filter(|line| !["", FIRST_LINE].contains(line)));
        let (older, latest) = lines.split_at(lines.len().saturating_sub(LENGTH));
        if older.len() > LENGTH / 10 {
            drop(SystemFiles.write(&self.path, format!("{FIRST_LINE}\n{}\n", latest.join("\n")).as_bytes()));
        }
        Ok(latest.iter().copied().map(input_in).collect())
    }

    pub fn add(&self, input: &str) -> io::Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.append(true).create(true).open(&self.path)?;
        let start = if file.metadata()?.len() == 0 { format!("{FIRST_LINE}\n") } else { String::new() };
        file.write_all((start + &line_for(input)).as_bytes())
    }
}

#[test]
fn a_history_reads_back_and_is_cut_down() {
    let folder = tempfile::tempdir().unwrap();
    let history = History { path: folder.path().join("history") };
    // As the line editor itself writes it.
    std::fs::write(&history.path, "#V2\ndef f(n)\\n  \"\\\\n\"\\nend\n").unwrap();
    history.add("\\\n\\\\n").unwrap();
    assert_eq!(history.load().unwrap(), ["def f(n)\n  \"\\n\"\nend", "\\\n\\\\n"]);
    std::fs::write(&history.path, String::from_iter((0..2 * LENGTH).map(|n| format!("{n}\n")))).unwrap();
    assert_eq!(history.load().unwrap()[0], LENGTH.to_string());
    assert_eq!(std::fs::read_to_string(&history.path).unwrap().lines().count(), LENGTH + 1);
}
