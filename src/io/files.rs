//! The trait through which every file is read and written.

use crate::base::error::{Error, Result};
use std::io;
use std::path::{Component, Path, PathBuf};

/// Where a [`Session`](crate::Session) finds scripts and data, and where it saves. See [`Settings::files`](crate::Settings::files).
pub trait FileSystem: Send + Sync {
    /// The contents of a file. Bytes after the first `limit` may be left out.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Makes or replaces a file. A failure must leave the old one whole.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// One name for all the paths that lead to a file, by which a cycle of imports is recognised.
    ///
    /// By default it is the path with `.` and `..` worked out.
    fn canonicalize(&self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for component in path.components() {
            match component {
                Component::CurDir => {}
                Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
                Component::ParentDir if plain.has_root() => {}
                _ => plain.push(component),
            }
        }
        plain
    }
}

/// Refuses to read or write anything.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoFiles;

fn refusal() -> io::Error {
    io::Error::new(io::ErrorKind::Unsupported, "there is no file system here")
}

impl FileSystem for NoFiles {
    fn read(&self, _: &Path, _: usize) -> io::Result<Vec<u8>> {
        Err(refusal())
    }

    fn write(&self, _: &Path, _: &[u8]) -> io::Result<()> {
        Err(refusal())
    }
}

pub(crate) fn failure(act: &str, path: &Path, error: &io::Error) -> Error {
    let cause = error.to_string().to_lowercase();
    Error::new(format!("cannot {act} `{}`: {}", path.display(), cause.split(" (os error").next().unwrap_or(&cause)))
}

/// Reads a file of at most `limit` bytes.
pub(crate) fn read(files: &dyn FileSystem, path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = files.read(path, limit + 1).map_err(|error| failure("read", path, &error))?;
    if bytes.len() > limit {
        return Err(Error::new(format!("`{}` is too large: the limit is {} MiB", path.display(), limit >> 20)));
    }
    Ok(bytes)
}

pub(crate) fn write(files: &dyn FileSystem, path: &Path, contents: &[u8]) -> Result<()> {
    files.write(path, contents).map_err(|error| failure("write", path, &error).help("nothing was changed"))
}
