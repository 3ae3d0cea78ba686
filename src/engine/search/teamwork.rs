//! How threads share one search.
//!
//! A thread marks the sums that it is searching, and leaves for last those that another has marked (see
//! [`claim`](crate::engine::claim)). Now and then it looks up its own marked sums. If another thread has settled one, all
//! the work inside that is needless, and is cut off. Sums that are quick to search are neither marked nor watched.

use crate::base::signal::Signal;
use crate::base::table::Key;
use crate::engine::Engine;
use crate::engine::claim::OnBusy;
use crate::engine::search_table::Question;

/// A sum that this thread has marked, and what would settle it.
struct Marked {
    key: Key,
    question: Question,
    /// Whether the mark is its own, and not that of a thread which it has joined.
    is_own: bool,
}

/// One thread's marks, the outermost first.
#[derive(Default)]
pub(super) struct Teamwork {
    marked: Vec<Marked>,
    /// The positions that it will have visited when it next looks.
    next_look: u64,
    /// While [`Signal::CutOff`] is passing: how many marks lie outside the sum that is settled.
    cut_to: usize,
}

impl Teamwork {
    /// Marks a sum, unless it defers to another thread.
    pub fn enter(&mut self, engine: &Engine, key: &Key, question: Question, on_busy: OnBusy) -> bool {
        let is_own = engine.marks().set(question.hash(key));
        if is_own || on_busy == OnBusy::Join {
            self.marked.push(Marked { key: key.clone(), question, is_own });
        }
        is_own || on_busy == OnBusy::Join
    }

    /// Takes the last mark off. It says whether a cut-off that is passing ends here.
    pub fn leave(&mut self, engine: &Engine) -> bool {
        if let Some(Marked { key, question, is_own: true }) = self.marked.pop() {
            engine.marks().clear(question.hash(&key));
        }
        self.marked.len() == self.cut_to
    }

    /// Fails if it is time to look, and one of the marked sums has been settled.
    #[inline]
    pub fn look(&mut self, engine: &Engine, is_settled: impl Fn(&Key, Question) -> bool) -> Result<(), Signal> {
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
