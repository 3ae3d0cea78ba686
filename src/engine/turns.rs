//! Methods that take turns, so that nobody has to know beforehand which of them is quicker.
//!
//! Evaluation always gives the answer in the end. A search may give it far sooner, or far later. Each keeps what it
//! has finished in a table, so a turn takes up the work about where the last one left it. If the search gets `s` steps
//! for each step of evaluation, a question costs about `1 + s` times as much as evaluation alone or `1 + 1/s` times as
//! much as the search alone, whichever is less. Turns grow geometrically, so that even a single step that cannot be
//! kept in a table is reached within a constant factor.

use super::Engine;
use crate::base::error::Result;
use crate::base::signal::Signal;

/// A ruleset's hint on how to share the turns: the steps that each search gets for one step of evaluation.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    /// The search for who wins.
    pub outcome: f32,
    /// The search that tries only numbers and numbers plus star.
    pub number: f32,
    /// The search for any value, or for the Grundy value.
    pub value: f32,
    /// Once that search has had to find so many values, the answer is likely to be intricate, and its share falls away.
    pub patience: f32,
}

impl Shares {
    pub const EVEN: Shares = Shares::all(1.0);
    /// For games whose canonical forms are far smaller than their trees.
    pub const SIMPLE_VALUES: Shares = Shares::all(16.0);
    /// For games in which a search for a canonical form ends up needing the values of most followers.
    pub const INTRICATE_VALUES: Shares = Shares { value: 1.0 / 16.0, ..Shares::all(8.0) };
    /// For games with few positions but many lines of play, which a search would go over again and again.
    pub const FEW_POSITIONS: Shares = Shares::all(1.0 / 32.0);

    pub const fn all(share: f32) -> Shares {
        Shares { outcome: share, number: share, value: share, patience: f32::INFINITY }
    }

    pub(super) fn of_value_after(self, values_found: usize) -> f32 {
        let faded = self.value / (1.0 + (values_found as f32 / self.patience).powi(3));
        faded.max(self.value.min(Shares::INTRICATE_VALUES.value))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Evaluation,
    Search,
}

impl Engine {
    /// Runs the two methods by turns until one has the answer.
    ///
    /// A search that finds itself unsuited leaves the rest to evaluation. So does one that meets a mistake or a cycle,
    /// so that it is always evaluation that reports those.
    pub(super) fn dovetail<T>(&self, share: &dyn Fn() -> f32, run: &mut dyn FnMut(Method) -> Result<T>) -> Result<T> {
        let (budget, mut turn) = (self.budget(), self.tuning.first_turn);
        let (mut evaluated, mut searched) = (0.0, 0.0);
        loop {
            let start = budget.steps();
            if let Some(answer) = budget.take_turn(turn, || run(Method::Evaluation))? {
                return Ok(answer);
            }
            evaluated += (budget.steps() - start) as f64;
            let (start, owed) = (budget.steps(), (evaluated * f64::from(share()) - searched) as u64);
            if owed >= self.tuning.first_turn {
                match budget.take_turn(owed, || run(Method::Search)) {
                    Ok(Some(answer)) => return Ok(answer),
                    Ok(None) => searched += (budget.steps() - start) as f64,
                    Err(error) if error.is(Signal::Unsuited) || error.is_about_the_program() => {
                        return run(Method::Evaluation);
                    }
                    Err(error) => return Err(error),
                }
            }
            turn += turn / 4 + 1;
        }
    }
}
