//! The exit status.

use cgt_lang::{Error, Stop};

/// How the program ends. A later kind outranks an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    Failed = 1,
    Usage = 2,
    Limit = 3,
    /// `EX_SOFTWARE` of sysexits.h.
    Internal = 70,
    Interrupted = 130,
}

impl Status {
    pub fn of(error: &Error) -> Status {
        match error.stop() {
            Some(Stop::Interrupted) => Status::Interrupted,
            Some(Stop::TimeLimit | Stop::MemoryLimit) => Status::Limit,
            _ if error.is_closed_output() || error.is_end_of_shard() => Status::Fine,
            _ if error.is_internal() => Status::Internal,
            _ => Status::Failed,
        }
    }
}
