//! The file in which a survey keeps its results.
//!
//! 1. Whole lines are only ever added, under a lock, and never changed. So a reader needs no lock.
//! 2. A writer that dies can leave only an unfinished last line. Readers ignore it, and the next writer removes it.
//! 3. A writer first reads what others have added, so no record comes twice.
//! 4. A record counts only below a heading of this function. A writer stops if its heading or its last line has gone.

use super::heading::{Cover, Heading, OPENING};
use super::record::{Record, Tried};
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::table::Map;
use crate::io::{FileSystem, files};
use crate::lang::parcel::Digest;
use serde_json::Value as Json;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

const WAIT_FOR_LOCK: Duration = Duration::from_millis(1);

pub(super) struct Journal {
    pub path: PathBuf,
    heading: Heading,
    /// How many bytes, and how many whole lines, have been read or written.
    length: u64,
    lines: usize,
    /// The first and the last of those lines, by which the file is recognised.
    first_line: Vec<u8>,
    last_line: Vec<u8>,
    /// That of the latest heading.
    cover: Cover,
    /// By the item's key and the number of mends.
    held: Map<(Digest, u64), Tried>,
    /// The first line that could not be read, counted from 1.
    pub damaged_line: Option<usize>,
}

/// Takes a record, and says whether it could be read.
pub(super) type Accept<'a> = &'a mut dyn FnMut(Record) -> Result<bool>;

/// Whether this is what a crash or a power cut can leave of a first line. A block that never reached the disk is zeros.
fn is_lost_heading(line: &[u8]) -> bool {
    let written = line.split(|&byte| byte == 0).next().unwrap_or_default();
    let is_cut = written.len() < line.len() || !line.ends_with(b"\n");
    let is_begun = OPENING.starts_with(written) || written.starts_with(OPENING);
    let is_ended = !written.is_empty() || [&b"\0"[..], b"}"].iter().any(|end| line.trim_ascii_end().ends_with(end));
    is_cut && is_begun && is_ended
}

impl Journal {
    /// Reads a journal, which need not be there yet.
    pub fn open(
        files: &dyn FileSystem,
        path: PathBuf,
        heading: &Heading,
        budget: &Budget,
        accept: Accept,
    ) -> Result<Journal> {
        let bytes = match files.read(&path, usize::MAX) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes.map_err(|error| files::failure("read", &path, &error))?,
        };
        let mut journal = Journal {
            path,
            heading: heading.clone(),
            length: 0,
            lines: 0,
            first_line: Vec::new(),
            last_line: Vec::new(),
            cover: Cover::None,
            held: Map::default(),
            damaged_line: None,
        };
        journal.take_in(&bytes, budget, accept)?;
        Ok(journal)
    }

    /// Reads the next line, and says whether it is sound.
    fn take_line(&mut self, line: &[u8], accept: Accept) -> Result<bool> {
        if let Some(record) = Record::read(line).filter(|_| self.lines > 0) {
            let (key, tried) = ((record.key, record.mends), record.tried);
            if self.cover == Cover::All || self.cover == Cover::Version1 && record.mends == 0 {
                if !accept(record)? {
                    return Ok(false);
                }
                self.note(key, tried);
            }
            return Ok(true);
        }
        // Where files have been joined, a heading follows the last line of the one before, which may be torn.
        let start = memchr::memmem::rfind(line, OPENING).unwrap_or(0);
        let (torn, rest) = line.split_at(start);
        let is_heading = serde_json::from_slice::<Json>(rest).is_ok_and(|fields| fields.get("format").is_some());
        if self.lines == 0 && !is_heading && is_lost_heading(line) {
            return Ok(false);
        }
        if self.lines == 0 && !torn.is_empty() && !is_lost_heading(torn) {
            self.heading.covers(torn, &self.path, None)?;
        }
        if is_heading || self.lines == 0 {
            self.cover = self.heading.covers(rest, &self.path, (self.lines > 0).then_some(self.lines + 1))?;
            return Ok(torn.is_empty());
        }
        // What stands below a heading that cannot be read may be any function's.
        if rest.starts_with(OPENING) && line.ends_with(b"\n") {
            self.cover = Cover::None;
        }
        Ok(line.trim_ascii().is_empty())
    }

    /// Reads what follows the lines that are known. It says how many of those bytes are worth keeping.
    fn take_in(&mut self, bytes: &[u8], budget: &Budget, accept: Accept) -> Result<usize> {
        let mut kept = 0;
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            // Nothing may stop the few lines that come before a write, or an interrupt would lose what it is to write.
            if kept > 1 << 20 {
                budget.spend(line.len())?;
            }
            let cover = self.cover;
            let (is_sound, is_whole) = (self.take_line(line, accept)?, line.ends_with(b"\n"));
            if !is_sound && (is_whole || line.contains(&0)) {
                self.damaged_line.get_or_insert(self.lines + 1);
            }
            if !is_sound && !is_whole {
                // It will be removed, and with it any heading that it ends in.
                self.cover = cover;
                break;
            }
            kept += line.len();
            if is_whole {
                self.pass(line);
            }
        }
        Ok(kept)
    }

    fn pass(&mut self, whole_line: &[u8]) {
        if self.lines == 0 {
            self.first_line = whole_line.into();
        }
        whole_line.clone_into(&mut self.last_line);
        (self.length, self.lines) = (self.length + whole_line.len() as u64, self.lines + 1);
    }

    /// Says whether this is more than the journal held.
    fn note(&mut self, key: (Digest, u64), tried: Tried) -> bool {
        let held = self.held.entry(key).or_insert(f64::NEG_INFINITY);
        let is_news = tried > *held;
        *held = held.max(tried);
        is_news
    }

    pub fn lacks(&self, record: &Record) -> bool {
        self.held.get(&(record.key, record.mends)).is_none_or(|&held| held < record.tried)
    }

    /// Given the file from the last known line on: how many of those bytes stay, and what goes after them.
    fn extension(&mut self, end: &[u8], records: &[Record], budget: &Budget) -> Result<(usize, Vec<u8>)> {
        let unread = end.strip_prefix(&self.last_line[..]).ok_or_else(|| self.failure(&files::replaced()))?;
        let (known, start) = (self.last_line.len(), self.length);
        let kept = self.take_in(unread, budget, &mut |_| Ok(true))?;
        let (unended, mut lines) = (&unread[(self.length - start) as usize..kept], Vec::new());
        if !unended.is_empty() {
            self.pass(&[unended, b"\n"].concat());
            lines.push(b'\n');
        }
        let heading = (std::mem::replace(&mut self.cover, Cover::All) != Cover::All).then(|| self.heading.line());
        let news = Vec::from_iter(records.iter().filter(|record| self.note((record.key, record.mends), record.tried)));
        for line in heading.into_iter().chain(news.iter().map(|record| format!("{}\n", record.line))) {
            self.pass(line.as_bytes());
            lines.extend(line.as_bytes());
        }
        Ok((known + kept, lines))
    }

    fn failure(&self, error: &io::Error) -> Error {
        let help = "what the journal holds is kept: put this right and run again, and the survey goes on from there";
        files::failure("write", &self.path, error).help(help)
    }

    fn check_first_line(&self, files: &dyn FileSystem) -> io::Result<()> {
        match files.read(&self.path, self.first_line.len()) {
            _ if self.lines == 0 => Ok(()),
            Ok(start) if start.starts_with(&self.first_line) => Ok(()),
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
            _ => Err(files::replaced()),
        }
    }

    /// Adds the records that it lacks. After a failure it must be opened again.
    pub fn append(&mut self, files: &dyn FileSystem, records: &[Record], budget: &Budget) -> Result<()> {
        let (path, mut refusal) = (self.path.clone(), Ok(()));
        loop {
            let written = self.check_first_line(files).and_then(|()| {
                files.append(&path, self.length - self.last_line.len() as u64, &mut |end| {
                    let extension = self.extension(end, records, budget);
                    extension.map_err(|error| refusal = Err(error)).unwrap_or((end.len(), Vec::new()))
                })
            });
            match written {
                Err(error) if error.kind() == ErrorKind::WouldBlock => budget.check()?,
                Err(error) => return Err(self.failure(&error)),
                Ok(()) => return refusal,
            }
            std::thread::sleep(WAIT_FOR_LOCK);
        }
    }
}

/// Waits until what has been added to a journal would outlast a power cut.
pub(super) fn sync(files: &dyn FileSystem, path: &Path) -> Result<()> {
    files.sync(path).map_err(|error| files::failure("write", path, &error))
}
