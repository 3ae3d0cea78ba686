//! The machine's own files.

use super::{Contents, Extension, FileSystem};
use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

/// The machine's own files, with relative paths taken from the working directory. It needs the feature `system`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SystemFiles;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// The file at the end of any links, whether or not it is there yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    let follow = |link: &PathBuf| Some(link.parent()?.join(link.read_link().ok()?));
    let last = std::iter::successors(Some(path.to_path_buf()), follow).take(MAX_LINKS).last();
    last.filter(|path| !path.is_symlink()).ok_or_else(|| io::Error::other("its links go round in a circle"))
}

impl FileSystem for SystemFiles {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn write(&self, path: &Path, contents: &[u8]) -> io::Result<()> {
        self.write_as_it_comes(path, &mut |file| file.write_all(contents))
    }

    /// A finished draft takes the file's place in one step.
    fn write_as_it_comes(&self, path: &Path, contents: Contents) -> io::Result<()> {
        // A link stays a link.
        let path = target(path)?;
        let old = path.metadata().ok();
        match &old {
            Some(old) if old.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            Some(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
            _ => {}
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        contents(draft.as_file_mut())?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    }

    fn append(&self, path: &Path, start: u64, extend: Extension) -> io::Result<()> {
        let mut file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Many clusters have no locks, and each says so by another error. A shard has its journal to itself.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        if file.metadata()?.len() < start {
            return Err(super::files::replaced());
        }
        let mut unread = Vec::new();
        file.seek(SeekFrom::Start(start))?;
        file.read_to_end(&mut unread)?;
        let (kept, more) = extend(&unread);
        let end = file.seek(SeekFrom::Start(start + kept as u64))?;
        if kept < unread.len() {
            file.set_len(end)?;
        }
        file.write_all(&more).inspect_err(|_| drop(file.set_len(end)))
    }

    fn sync(&self, path: &Path) -> io::Result<()> {
        match File::options().write(true).open(path)?.sync_data() {
            // Some file systems cannot be asked.
            Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
            synced => synced,
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        folder.read_dir()?.map(|entry| Ok(entry?.file_name().into())).collect()
    }

    fn canonicalize(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or(path.into())
    }
}
