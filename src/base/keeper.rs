//! Where costly results are kept from one run to the next.

use super::error::Result;

/// Questions and answers are text that means the same in every run.
pub(crate) trait Keeper: Send + Sync {
    /// Whether it is worth asking for anything.
    fn has_answers(&self) -> bool;

    fn answer(&self, question: &str) -> Option<String>;

    /// An answer is one line. `may_wait` fails once there is no more time to wait for another program.
    fn keep(&self, question: &str, answer: &str, may_wait: &dyn Fn() -> Result<()>) -> Result<()>;
}
