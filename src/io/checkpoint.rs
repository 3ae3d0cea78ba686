//! The file of a checkpoint.
//!
//! After a heading, each line is the digest of a question, its answer, and a checksum of both. A line thus stands by itself, in any
//! file and at any place. So files can be joined end to end, and a line that is torn or damaged is just passed over. Lines are
//! only ever added, each as soon as it is found.

use super::{FileSystem, files};
use crate::base::error::{Error, Result};
use crate::base::keeper::Keeper;
use crate::base::table::Map;
use parking_lot::Mutex;
use sha2::{Digest, Sha256};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use web_time::Instant;

const OPENING: &str = "cgt checkpoint ";
const HEADING: &str = "cgt checkpoint 1";
const WAIT_FOR_LOCK: Duration = Duration::from_millis(1);
/// A power cut loses no more than this, and a killed process nothing.
const TIME_BETWEEN_SYNCS: Duration = Duration::from_secs(20);

/// A file in which costly results are kept as they are found, so that a later run need not find them again.
///
/// Give it to [`Settings::checkpoint`](crate::Settings::checkpoint). Its clones share the file, and so may other programs.
#[derive(Clone)]
pub struct Checkpoint(pub(crate) Arc<dyn Keeper>);

struct File {
    files: Arc<dyn FileSystem>,
    path: PathBuf,
    has_answers: AtomicBool,
    state: Mutex<State>,
}

struct State {
    answers: Map<u128, Box<str>>,
    /// How many bytes of whole lines have been read or written.
    length: u64,
    last_sync: Instant,
}

fn digest(text: &str) -> u128 {
    Sha256::digest(text)[..16].iter().fold(0, |digest, &byte| digest << 8 | u128::from(byte))
}

fn checksum(record: &str) -> String {
    format!("{:016x}", digest(&format!("{HEADING}\n{record}")) >> 64)
}

impl State {
    /// Reads the whole lines that follow those that are known, and says whether part of another is left.
    fn take_in(&mut self, bytes: &[u8]) -> bool {
        let record = |line: &[u8]| {
            let (record, sum) = std::str::from_utf8(line).ok()?.trim_end().rsplit_once(' ')?;
            let (question, answer) = record.split_once(' ').filter(|_| sum == checksum(record))?;
            Some((u128::from_str_radix(question, 16).ok()?, answer.into()))
        };
        self.answers.extend(bytes.split(|&byte| byte == b'\n').filter_map(record));
        let whole = memchr::memrchr(b'\n', bytes).map_or(0, |last| last + 1);
        self.length += whole as u64;
        whole < bytes.len()
    }
}

/// Refuses a file that does not start as a checkpoint of this version does, or as a crash can leave one.
fn check_heading(bytes: &[u8], path: &Path) -> Result<()> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let first = text.split(|byte| b"\r\n\0".contains(byte)).next().unwrap_or_default();
    let is_blank = first.is_empty()
        && text.iter().any(|&byte| byte != 0)
        && !text.windows(HEADING.len()).any(|it| it == HEADING.as_bytes());
    if HEADING.as_bytes().starts_with(first) && !is_blank
        || first.starts_with(OPENING.as_bytes()) && first.ends_with(HEADING.as_bytes())
    {
        return Ok(());
    }
    Err(match first.starts_with(OPENING.as_bytes()) {
        true => Error::new(format!("`{}` is a checkpoint of a later version of cgt", path.display()))
            .help("use that version, or another file"),
        false => Error::new(format!("`{}` is not a checkpoint", path.display()))
            .help("it has not been changed; name another file"),
    })
}

impl Checkpoint {
    /// Reads the results in a file, which is made if it is not there. A file of another kind is refused, and left as it is.
    pub fn open(files: Arc<dyn FileSystem>, path: impl Into<PathBuf>) -> Result<Checkpoint> {
        let path = path.into();
        let bytes = match files.read(&path, usize::MAX) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(|error| files::failure("read", &path, &error))?,
        };
        check_heading(&bytes, &path)?;
        let mut state = State { answers: Map::default(), length: 0, last_sync: Instant::now() };
        state.take_in(&bytes);
        let file = File { files, path, has_answers: (!state.answers.is_empty()).into(), state: state.into() };
        // A file that cannot be written should be known now, and not after the first costly result.
        let deadline = Instant::now() + TIME_BETWEEN_SYNCS;
        let busy = || Error::new(format!("another program keeps `{}` locked", file.path.display()));
        file.append(&mut file.state.lock(), "", &|| if Instant::now() < deadline { Ok(()) } else { Err(busy()) })?;
        Ok(Checkpoint(Arc::new(file)))
    }
}

impl File {
    fn append(&self, state: &mut State, line: &str, may_wait: &dyn Fn() -> Result<()>) -> Result<()> {
        let failure = |error| {
            files::failure("write", &self.path, &error)
                .help("what the checkpoint holds is kept: put this right, and run again")
        };
        loop {
            let mut length = state.length;
            let written = self.files.append(&self.path, length, &mut |unread| {
                let (start, is_torn) = (state.length, state.take_in(unread));
                let heading = if state.length == 0 { [HEADING, "\n"].concat() } else { String::new() };
                let more = [if is_torn { "\n" } else { "" }, &heading, line].concat();
                length = start + (unread.len() + more.len()) as u64;
                (unread.len(), more.into())
            });
            match written {
                Err(error) if error.kind() == ErrorKind::WouldBlock => may_wait()?,
                Err(error) => return Err(failure(error)),
                Ok(()) => break state.length = length,
            }
            std::thread::sleep(WAIT_FOR_LOCK);
        }
        if state.last_sync.elapsed() > TIME_BETWEEN_SYNCS {
            self.files.sync(&self.path).map_err(failure)?;
            state.last_sync = Instant::now();
        }
        Ok(())
    }
}

impl Keeper for File {
    fn has_answers(&self) -> bool {
        self.has_answers.load(Relaxed)
    }

    fn answer(&self, question: &str) -> Option<String> {
        let question = digest(question);
        self.state.lock().answers.get(&question).map(|answer| answer.to_string())
    }

    fn keep(&self, question: &str, answer: &str, may_wait: &dyn Fn() -> Result<()>) -> Result<()> {
        let (question, mut state) = (digest(question), self.state.lock());
        if !state.answers.contains_key(&question) {
            let record = format!("{question:032x} {answer}");
            self.append(&mut state, &format!("{record} {}\n", checksum(&record)), may_wait)?;
            state.answers.insert(question, answer.into());
            self.has_answers.store(true, Relaxed);
        }
        Ok(())
    }
}
