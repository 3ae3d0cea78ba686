//! SIGTERM, as a scheduler sends it. The running statement is interrupted, so that a survey writes what it has
//! finished, and then the process ends by that signal.

use signal_hook::consts::SIGTERM;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static IS_ASKED: AtomicBool = AtomicBool::new(false);

/// Ends the process if it has been asked to.
pub fn obey() {
    if IS_ASKED.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(SIGTERM);
    }
}

/// While `is_waiting` is raised, no statement is at work, and the process ends at once.
#[cfg(unix)]
pub fn watch(interrupt: Arc<AtomicBool>, is_waiting: Arc<AtomicBool>) {
    use std::time::Duration;

    /// For a statement that cannot heed the interrupt, as when it is blocked on a pipe.
    const GRACE: Duration = Duration::from_secs(2);
    let (is_ready, readiness) = std::sync::mpsc::channel::<()>();
    // The thread takes over the signal itself. So if it cannot start, the signal keeps its usual effect.
    let watch = move || {
        let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGTERM]) else { return };
        drop(is_ready);
        signals.forever().next();
        IS_ASKED.store(true, SeqCst);
        interrupt.store(true, SeqCst);
        if !is_waiting.load(SeqCst) {
            std::thread::sleep(GRACE);
        }
        obey();
    };
    drop(std::thread::Builder::new().stack_size(128 << 10).spawn(watch));
    let _ = readiness.recv();
}

#[cfg(not(unix))]
pub fn watch(_interrupt: Arc<AtomicBool>, _is_waiting: Arc<AtomicBool>) {}
