//! A bug must not cost the user their work, so a panic stops at the session's door and becomes an error.

use crate::base::error::{Error, ErrorKind, Result};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`, and turns a panic into an internal error.
///
/// What a panic can leave behind is safe to use: a variable holds a whole object at every moment, and the caller
/// forgets the tables that were being filled.
pub(super) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| Err(internal_error(&*payload)))
}

/// For the editor's helpers, which can do without an answer.
pub(super) fn or_default<T: Default>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_default()
}

fn internal_error(payload: &dyn Any) -> Error {
    let cause = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    Error::new(format!("internal error: {}", cause.unwrap_or("the cause is not known")))
        .help("this is a bug in cgt, not your mistake, and your variables are kept; please report it with this input")
        .of_kind(ErrorKind::Internal)
}
