//! What each method has spent on a statement, and how many of its questions each has answered.
//!
//! Methods call on each other. Work is put down to the innermost method that has a name, so nothing counts twice.
//! An answer counts only if its question was not asked by another method.

use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::restore::Restore;
use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub(crate) enum MethodName {
    Evaluation,
    OutcomeSearch,
    NumberSearch,
    ValueSearch,
    GrundySearch,
    Margin,
    MirrorStrategy,
    MisereSearch,
    MisereQuotient,
    MisereForms,
    LoopyAnalysis,
    LoopySummands,
    ScoreSearch,
    MilnorValues,
}

/// How each [`MethodName`] is written, in the same order.
const NAMES: [&str; 14] = [
    "evaluation",
    "outcome search",
    "number search",
    "value search",
    "Grundy search",
    "margin",
    "mirror strategy",
    "misère search",
    "misère quotient",
    "misère forms",
    "loopy analysis",
    "loopy summands",
    "score search",
    "Milnor values",
];

/// What one method did for a statement, on all threads.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MethodCost {
    /// Such as `"evaluation"` or `"outcome search"`.
    pub name: &'static str,
    /// How many of the statement's questions it was the first to answer.
    pub answers: u64,
    /// The positions that it evaluated or searched.
    pub positions: u64,
    /// Its work, in steps of some tens of nanoseconds. On one thread the count is the same on every run.
    pub steps: u64,
}

pub(crate) type MethodCosts = [MethodCost; NAMES.len()];

#[derive(Default)]
struct Totals {
    answers: AtomicU64,
    positions: AtomicU64,
    steps: AtomicU64,
}

/// One thread's hand in the totals of a statement.
#[derive(Clone, Default)]
pub(super) struct Ledger {
    totals: Arc<[Totals; NAMES.len()]>,
    running: Cell<Option<MethodName>>,
    /// The budget's positions and steps when the running method was last charged.
    charged_up_to: Cell<(u64, u64)>,
    is_in_a_question: Cell<bool>,
    last_to_answer: Cell<Option<MethodName>>,
}

impl Ledger {
    /// A ledger for another thread, with the same totals.
    pub fn fork(&self) -> Ledger {
        Ledger {
            totals: self.totals.clone(),
            running: Cell::default(),
            charged_up_to: Cell::default(),
            is_in_a_question: Cell::default(),
            last_to_answer: Cell::default(),
        }
    }

    /// Takes up the work where a clone of this ledger has left it.
    pub fn go_on_from(&self, clone: &Ledger) {
        self.charged_up_to.set(clone.charged_up_to.get());
        self.last_to_answer.set(clone.last_to_answer.get());
    }

    /// Runs a whole question, and gives the credit for its answer. A helper's answers are never used.
    pub fn question<T>(&self, is_helper: bool, ask: impl FnOnce() -> Result<T>) -> Result<T> {
        let is_inner = Restore::setting(&self.is_in_a_question, true);
        let answer = ask()?;
        if let Some(name) = self.last_to_answer.get().filter(|_| !is_inner.earlier && !is_helper) {
            self.totals[name as usize].answers.fetch_add(1, Relaxed);
        }
        Ok(answer)
    }

    /// Runs one slice of a method. One with no name only asks other methods, and they get the credit.
    pub fn slice<T>(
        &self,
        budget: &Budget,
        name: Option<MethodName>,
        work: impl FnOnce() -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        self.last_to_answer.set(None);
        if name.is_none() {
            return work();
        }
        self.charge(budget);
        let _outer = Restore::setting(&self.running, name);
        let result = work();
        self.charge(budget);
        self.last_to_answer.set(name.filter(|_| matches!(result, Ok(Some(_)))));
        result
    }

    fn charge(&self, budget: &Budget) {
        let (positions, steps) = (budget.visits(), budget.steps());
        let (earlier_positions, earlier_steps) = self.charged_up_to.replace((positions, steps));
        if let Some(name) = self.running.get() {
            let totals = &self.totals[name as usize];
            totals.positions.fetch_add(positions - earlier_positions, Relaxed);
            totals.steps.fetch_add(steps - earlier_steps, Relaxed);
        }
    }

    pub fn costs(&self) -> MethodCosts {
        std::array::from_fn(|index| {
            let Totals { answers, positions, steps } = &self.totals[index];
            let [answers, positions, steps] = [answers, positions, steps].map(|total| total.load(Relaxed));
            MethodCost { name: NAMES[index], answers, positions, steps }
        })
    }
}
