//! A bug must not cost the user their work, so a panic stops at the library's door and becomes an error.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::signal::Stop;
use crate::engine::Engine;
use crate::lang::runtime::Registry;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`, and turns a panic into an internal error.
///
/// What a panic can leave behind is safe to use: a variable holds a whole object at every moment, and the caller
/// forgets the tables that were being filled.
pub(super) fn contained<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| Err(internal_error(&*payload)))
}

/// The same outside a session, where there are no variables and the rules may be the caller's own code.
pub(super) fn contained_for_library<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let help = "this is a bug in cgt, unless it was your `Ruleset` or observer that panicked";
    contained(work).map_err(|error| if error.is_internal() { error.help(help) } else { error })
}

/// Whether what is remembered should go after this error, since it may be half made or fills the memory.
pub(super) fn spoils_tables(error: &Error) -> bool {
    error.is_internal() || error.stop() == Some(Stop::MemoryLimit)
}

/// Frees everything that can be computed again.
pub(super) fn forget(engine: &Engine) {
    Registry::of(engine).forget();
    engine.forget();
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
