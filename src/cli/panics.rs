//! Panics, told as our own fault and without the runtime's noise.

use super::streams::complain;
use parking_lot::Mutex;
use std::panic::{self, AssertUnwindSafe};

/// Where in our source the first panic since the last report began. Later ones only pass it on.
static ORIGIN: Mutex<Option<String>> = Mutex::new(None);

/// Leaves the telling to whoever catches a panic, unless `RUST_BACKTRACE` asks for the runtime's account too.
pub fn silence() {
    let runtime = panic::take_hook();
    let wants_backtrace = std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
    panic::set_hook(Box::new(move |panic| {
        ORIGIN.lock().get_or_insert_with(|| panic.location().map_or(String::new(), ToString::to_string));
        if wants_backtrace {
            runtime(panic);
        }
    }));
}

/// A line that says where the panic being reported began.
pub fn take_origin() -> Option<String> {
    ORIGIN.lock().take().map(|origin| format!("  in cgt {}, at {origin}", env!("CARGO_PKG_VERSION")))
}

/// Runs a part of the command that no session guards. After a panic it apologises, with `outcome`, and gives `None`.
pub fn guarded<T>(outcome: &str, work: impl FnOnce() -> T) -> Option<T> {
    let result = panic::catch_unwind(AssertUnwindSafe(work)).ok();
    if result.is_none() {
        complain(&format!("cgt: internal error. This is a bug in cgt, not your mistake; please report it. {outcome}"));
        take_origin().inspect(|origin| complain(origin));
    }
    result
}
