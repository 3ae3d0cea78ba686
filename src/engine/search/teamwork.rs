//! How threads share one search.
//!
//! A thread marks the sums that it is searching, and leaves for last those that another has marked (see
//! [`claim`](crate::engine::claim)). Now and then it looks up its own marked sums. If another thread has settled one, all
//! the work inside that is needless, and is cut off. Sums that are quick to search are neither marked nor watched.

use crate::base::signal::Signal;
use crate::base::table::Key;
use crate::engine::Engine;
use crate::engine::claim::OnBusy;

/// A sum that this thread has marked, and what would settle it.
struct Marked<Q> {
    key: Key,
    question: Q,
    /// Whether the mark is its own, and not that of a thread which it has joined.
    is_own: bool,
}

/// One thread's marks, the outermost first. `Q` is what is asked about a key, such as a number to add.
pub(super) struct Teamwork<Q> {
    marked: Vec<Marked<Q>>,
    /// The positions that it will have visited when it next looks.
    next_look: u64,
    /// While [`Signal::CutOff`] is passing: how many marks lie outside the sum that is settled.
    cut_to: usize,
}

impl<Q> Default for Teamwork<Q> {
    fn default() -> Self {
        Teamwork { marked: Vec::new(), next_look: 0, cut_to: 0 }
    }
}

impl<Q: Copy> Teamwork<Q> {
    /// Marks a sum, unless it defers to another thread. `hash` must cover the question as well as the key.
    pub fn enter(&mut self, engine: &Engine, key: &Key, question: Q, hash: u64, on_busy: OnBusy) -> bool {
        let is_own = engine.marks().set(hash);
        if is_own || on_busy == OnBusy::Join {
            self.marked.push(Marked { key: key.clone(), question, is_own });
        }
        is_own || on_busy == OnBusy::Join
    }

    /// Takes the last mark off. It says whether a cut-off that is passing ends here.
    pub fn leave(&mut self, engine: &Engine, hash: u64) -> bool {
        if self.marked.pop().is_some_and(|marked| marked.is_own) {
            engine.marks().clear(hash);
        }
        self.marked.len() == self.cut_to
    }

    /// Fails if it is time to look, and one of the marked sums has been settled.
    #[inline]
    pub fn look(&mut self, engine: &Engine, is_settled: impl Fn(&Key, Q) -> bool) -> Result<(), Signal> {
        let visits = engine.budget().visits();
        if visits < self.next_look {
            return Ok(());
        }
        self.next_look = visits + engine.params.positions_per_look;
        let Some(outside) = self.marked.iter().position(|it| is_settled(&it.key, it.question)) else { return Ok(()) };
        self.cut_to = outside;
        Err(Signal::CutOff)
    }
}
