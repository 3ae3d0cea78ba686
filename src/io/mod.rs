//! Files, and the encodings of text.

pub(crate) mod files;
