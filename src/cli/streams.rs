//! Writing to the standard output and the standard error.

use super::status::Status;
use std::io::{self, Write};

/// Writes a line to stderr. If that fails, there is nobody left to tell.
pub fn complain(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Writes to the standard output. A reader that has gone away is no failure.
pub fn write_out(bytes: &[u8]) -> Status {
    match io::stdout().write_all(bytes) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            complain(&format!("cgt: cannot write the output: {}", error.kind()));
            Status::Failed
        }
        _ => Status::Fine,
    }
}
