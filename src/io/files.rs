//! The trait through which every file is read and written.

use crate::base::error::{Error, Result};
use std::io;
use std::path::{Component, Path, PathBuf};

/// Sees the last bytes of a file, and gives how many of them stay and what is to follow those.
pub type Extension<'e> = &'e mut dyn FnMut(&[u8]) -> (usize, Vec<u8>);

/// Writes all that is to be in a file.
pub type Contents<'c> = &'c mut dyn FnMut(&mut dyn io::Write) -> io::Result<()>;

/// Where a [`Session`](crate::Session) finds scripts and data, and where it saves. See [`Settings::files`](crate::Settings::files).
pub trait FileSystem: Send + Sync {
    /// The contents of a file. Bytes after the first `limit` may be left out.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// Makes or replaces a file. A failure must leave the old one whole.
    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()>;

    /// The same for contents that may be too large to hold. By default they are gathered, and then written whole.
    fn write_as_it_comes(&self, path: &Path, contents: Contents) -> io::Result<()> {
        let mut whole = Vec::new();
        contents(&mut whole)?;
        self.write(path, &whole)
    }

    /// Adds to a journal, which it makes if need be. `extend` sees the bytes from `start` on.
    ///
    /// If others may be adding to the file too, they must be kept out meanwhile: fail with
    /// [`WouldBlock`](io::ErrorKind::WouldBlock) to be called again. By default the file is read and written whole.
    fn append(&self, path: &Path, start: u64, extend: Extension) -> io::Result<()> {
        let mut contents = match self.read(path, usize::MAX) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            contents => contents?,
        };
        let (kept, more) = extend(contents.get(start as usize..).ok_or_else(replaced)?);
        contents.splice(start as usize + kept.., more);
        self.write(path, &contents)
    }

    /// Waits until what has been [appended](Self::append) would outlast a power cut. By default it does nothing.
    fn sync(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The names of the files in a folder, among which a survey looks for the journals of its shares. By default, none.
    fn list(&self, _folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(Vec::new())
    }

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

pub(crate) fn replaced() -> io::Error {
    io::Error::other("something else has deleted or replaced it")
}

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

/// Writes the text that `produce` hands over piece by piece. If it fails, the old file stays whole.
pub(crate) fn write_as_it_comes<T>(
    files: &dyn FileSystem,
    path: &Path,
    mut produce: impl FnMut(&mut dyn FnMut(&str) -> Result<()>) -> Result<T>,
) -> Result<T> {
    let (failed, mut produced) = (|error| failure("write", path, &error).help("nothing was changed"), None);
    let written = files.write_as_it_comes(path, &mut |file| {
        let result = produced.insert(produce(&mut |text| file.write_all(text.as_bytes()).map_err(failed)));
        if result.is_ok() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
    });
    match (written, produced) {
        (Ok(()), Some(result)) | (_, Some(result @ Err(_))) => result,
        (written, _) => Err(failed(written.err().unwrap_or(io::ErrorKind::Other.into()))),
    }
}
