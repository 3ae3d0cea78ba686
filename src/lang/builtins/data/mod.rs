//! Numbers, collections and strings, and the files that hold them.

pub(super) mod choices;
pub(super) mod collections;
pub(super) mod data_files;
pub(super) mod numbers;
pub(super) mod strings;
