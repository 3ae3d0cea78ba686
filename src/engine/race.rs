//! Methods race for an answer, so that nobody has to know beforehand which of them is quicker.
//!
//! A plan is a list of methods. The first leads, the second is its rival, and the others wait until one of those
//! withdraws. The two run on one thread, in alternate *slices* that are counted in steps and not in seconds.
//!
//! If the rival gets `s` steps for each step of the leader, a question costs about `1 + s` times as much as the leader
//! alone or `1 + 1/s` times as much as the rival alone, whichever is less. Most methods keep what they have finished in
//! a table, so a slice takes up the work about where the last one left it. Slices grow geometrically, so even work that
//! cannot be kept is finished within a constant factor.

use super::context::Engine;
use super::ledger::MethodName;
use crate::base::error::Result;
use crate::base::signal::Signal;

/// How much time a method asks for.
#[derive(Clone, Copy)]
pub(crate) enum Pace {
    /// So many steps for each step of the leader, while it is the rival.
    Share(f32),
    /// One slice of so many steps, with no rival, after which it withdraws. Such methods come first in a plan.
    Once(u64),
}

impl Pace {
    pub const EVEN: Pace = Pace::Share(1.0);
    /// For a short cut that soon finds out whether it applies.
    pub const TO_THE_END: Pace = Pace::Once(u64::MAX);
}

/// A way to find an answer of type `T`. All the methods of a plan work on one `C`, which holds what they have in common.
pub(crate) trait Method<C, T> {
    /// The name under which its work is reported. A method that only asks other methods has none.
    fn name(&self) -> Option<MethodName>;

    fn pace(&self, common: &C) -> Pace;

    /// Works until it has the answer, or withdraws with `None`. The last method of a plan must not withdraw.
    ///
    /// The budget ends a slice with [`Signal::SliceOver`], and the method is then called again later. A rival that
    /// fails with [`Signal::Unsuited`] leaves the whole question to the leader.
    fn work(&mut self, common: &mut C) -> Result<Option<T>>;
}

/// Makes a method of a closure.
pub(crate) fn method<C, T>(
    name: impl Into<Option<MethodName>>,
    pace: Pace,
    work: impl FnMut(&mut C) -> Result<Option<T>>,
) -> impl Method<C, T> {
    Closure { name: name.into(), pace, work }
}

struct Closure<F> {
    name: Option<MethodName>,
    pace: Pace,
    work: F,
}

impl<C, T, F: FnMut(&mut C) -> Result<Option<T>>> Method<C, T> for Closure<F> {
    fn name(&self) -> Option<MethodName> {
        self.name
    }

    fn pace(&self, _: &C) -> Pace {
        self.pace
    }

    fn work(&mut self, common: &mut C) -> Result<Option<T>> {
        (self.work)(common)
    }
}

/// How a contest between a leader and a rival ends.
enum Finish<T> {
    Answer(T),
    LeaderWithdrew,
    RivalWithdrew,
    RivalUnsuited,
}

/// The state of a race. It may be kept for related questions, so that the method which answered one starts the next.
pub(crate) struct Race<'e> {
    engine: &'e Engine,
    first_slice: u64,
    growth: f64,
    /// The length of the leader's next slice.
    slice: u64,
    /// The steps in the slices that gave no answer.
    leader_spent: u64,
    rival_spent: u64,
}

impl<'e> Race<'e> {
    pub fn new(engine: &'e Engine) -> Self {
        Race::with_slices(engine, engine.params.first_slice, engine.params.slice_growth)
    }

    pub fn with_slices(engine: &'e Engine, first_slice: u64, growth: f64) -> Self {
        Race { engine, first_slice, growth, slice: first_slice, leader_spent: 0, rival_spent: 0 }
    }

    /// The first answer that any method of the plan finds.
    pub fn run<C, T>(&mut self, common: &mut C, mut plan: &mut [&mut dyn Method<C, T>]) -> Result<T> {
        let engine = self.engine;
        engine.ledger.question(engine.is_helper(), move || {
            while let [leader, rival, ..] = &mut plan[..] {
                match self.contest(common, &mut **leader, &mut **rival)? {
                    Finish::Answer(answer) => return Ok(answer),
                    Finish::LeaderWithdrew => plan = &mut plan[1..],
                    Finish::RivalWithdrew => {
                        plan.swap(0, 1);
                        plan = &mut plan[1..];
                    }
                    Finish::RivalUnsuited => plan = &mut plan[..1],
                }
                *self = Race::with_slices(engine, self.first_slice, self.growth);
            }
            let last = &mut plan[0];
            let answer = engine.ledger.slice(engine.budget(), last.name(), || last.work(common))?;
            Ok(answer.expect("the last method of a plan does not withdraw"))
        })
    }

    fn contest<C, T>(
        &mut self,
        common: &mut C,
        leader: &mut dyn Method<C, T>,
        rival: &mut dyn Method<C, T>,
    ) -> Result<Finish<T>> {
        if let Pace::Once(steps) = leader.pace(common) {
            let answer = self.run_slice(common, leader, steps)?.flatten();
            return Ok(answer.map_or(Finish::LeaderWithdrew, Finish::Answer));
        }
        let budget = self.engine.budget();
        loop {
            let (start, owed) = (budget.steps(), self.owed(rival.pace(common)));
            if owed >= self.first_slice {
                match self.run_slice(common, rival, owed) {
                    Ok(Some(answer)) => return Ok(answer.map_or(Finish::RivalWithdrew, Finish::Answer)),
                    Ok(None) => self.rival_spent += budget.steps() - start,
                    Err(error) if error.is(Signal::Unsuited) => return Ok(Finish::RivalUnsuited),
                    Err(error) => return Err(error),
                }
            }
            let (start, visits) = (budget.steps(), budget.visits());
            if let Some(answer) = self.run_slice(common, leader, self.slice)? {
                return Ok(answer.map_or(Finish::LeaderWithdrew, Finish::Answer));
            }
            self.leader_spent += budget.steps() - start;
            // A slice that ended within its first position has kept nothing.
            let growth = if budget.visits() == visits + 1 { self.engine.params.restart_growth } else { self.growth };
            self.slice = (self.slice as f64 * growth + 1.0) as u64;
        }
    }

    /// The steps by which the rival has fallen behind its share.
    fn owed(&self, pace: Pace) -> u64 {
        let Pace::Share(share) = pace else { unreachable!("methods that run once come first in a plan") };
        ((self.leader_spent as f64 * f64::from(share)) as u64).saturating_sub(self.rival_spent)
    }

    /// What the method gives, or `None` if the slice ends first.
    fn run_slice<C, T>(&self, common: &mut C, method: &mut dyn Method<C, T>, steps: u64) -> Result<Option<Option<T>>> {
        let (budget, ledger) = (self.engine.budget(), &self.engine.ledger);
        budget.run_slice(steps, || ledger.slice(budget, method.name(), || method.work(common)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Error;
    use MethodName::{Evaluation, OutcomeSearch, ValueSearch};

    /// A method that needs so many steps in all, and then ends in this way.
    fn needing(
        engine: &Engine,
        name: MethodName,
        pace: Pace,
        mut steps: u64,
        end: Option<&'static str>,
    ) -> impl Method<(), &'static str> {
        method(name, pace, move |_| {
            while steps > 0 {
                steps -= 1;
                engine.budget().poll()?;
            }
            Ok(end)
        })
    }

    fn cost(engine: &Engine, name: MethodName) -> (u64, u64) {
        let cost = engine.method_costs()[name as usize];
        (cost.answers, cost.steps)
    }

    #[test]
    fn a_race_costs_a_fixed_multiple_of_its_quicker_method() {
        const QUICK: u64 = 200_000;
        for share in [0.25, 1.0, 8.0] {
            for (leader, rival, winner) in [(QUICK, u64::MAX, "leader"), (u64::MAX, QUICK, "rival")] {
                let engine = &Engine::new(Some(1));
                let plan: &mut [&mut dyn Method<_, _>] = &mut [
                    &mut needing(engine, Evaluation, Pace::EVEN, leader, Some("leader")),
                    &mut needing(engine, OutcomeSearch, Pace::Share(share), rival, Some("rival")),
                ];
                assert_eq!(Race::new(engine).run(&mut (), plan).unwrap(), winner);
                let factor = 1.0 + if winner == "leader" { share } else { 1.0 / share };
                assert!((engine.budget().steps() as f32) < 1.3 * factor * QUICK as f32);
                let [leader, rival] = [Evaluation, OutcomeSearch].map(|name| cost(engine, name));
                assert_eq!(if winner == "leader" { leader } else { rival }, (1, QUICK));
                assert_eq!((leader.0 + rival.0, leader.1 + rival.1), (1, engine.budget().steps()));
            }
        }
    }

    #[test]
    fn the_next_method_takes_the_place_of_one_that_withdraws() {
        let engine = &Engine::new(Some(1));
        let plan: &mut [&mut dyn Method<_, _>] = &mut [
            &mut needing(engine, MethodName::Margin, Pace::Once(10_000), u64::MAX, Some("once")),
            &mut needing(engine, Evaluation, Pace::EVEN, u64::MAX, Some("leader")),
            &mut needing(engine, OutcomeSearch, Pace::EVEN, 50_000, None),
            &mut needing(engine, ValueSearch, Pace::EVEN, 50_000, Some("third")),
        ];
        assert_eq!(Race::new(engine).run(&mut (), plan).unwrap(), "third");
        assert_eq!([OutcomeSearch, ValueSearch].map(|name| cost(engine, name)), [(0, 50_000), (1, 50_000)]);
        assert!(cost(engine, MethodName::Margin).1 < 12_000);
    }

    #[test]
    fn an_unsuited_rival_leaves_the_question_to_the_leader_and_a_mistaken_one_ends_it() {
        let engine = &Engine::new(Some(1));
        let race = |error: Error| {
            let plan: &mut [&mut dyn Method<_, _>] = &mut [
                &mut needing(engine, Evaluation, Pace::EVEN, 100_000, Some("leader")),
                &mut method(OutcomeSearch, Pace::EVEN, move |_| Err(error.clone())),
                &mut needing(engine, ValueSearch, Pace::EVEN, 0, Some("third")),
            ];
            Race::new(engine).run(&mut (), plan).ok()
        };
        assert_eq!([race(Signal::Unsuited.into()), race(Error::new("a mistake"))], [Some("leader"), None]);
    }

    #[test]
    fn the_work_of_an_inner_question_counts_once_and_its_answer_not_at_all() {
        let engine = &Engine::new(Some(1));
        let inner =
            || Race::new(engine).run(&mut (), &mut [&mut needing(engine, Evaluation, Pace::EVEN, 70, Some("inner"))]);
        let mut outer =
            method(OutcomeSearch, Pace::EVEN, |_| engine.budget().spend(5).map(|()| inner().ok()).map_err(Error::from));
        Race::new(engine).run(&mut (), &mut [&mut outer]).unwrap();
        assert_eq!([Evaluation, OutcomeSearch].map(|name| cost(engine, name)), [(0, 70), (1, 5)]);
    }
}
