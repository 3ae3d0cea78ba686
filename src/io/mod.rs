//! Files, and the encodings of text.

mod checkpoint;
pub(crate) mod encoding;
pub(crate) mod files;
mod memory;
#[cfg(feature = "system")]
mod system;

pub use checkpoint::Checkpoint;
pub use files::{Contents, Extension, FileSystem, NoFiles};
pub use memory::MemoryFiles;
#[cfg(feature = "system")]
pub use system::SystemFiles;

/// What a session uses unless it is given a file system.
#[cfg(feature = "system")]
pub(crate) const DEFAULT_FILES: &dyn FileSystem = &SystemFiles;
#[cfg(not(feature = "system"))]
pub(crate) const DEFAULT_FILES: &dyn FileSystem = &NoFiles;
