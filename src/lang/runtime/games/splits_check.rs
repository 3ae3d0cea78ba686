//! Checks the promise of `splits` against plain play, while the solver relies on it.
//!
//! The promise is that a position equals the sum of its parts. Both sides are found by plain play, which trusts no
//! `splits`, so a true promise is never refused. Plain play is far slower than the solver, and so only some positions are
//! checked: those that the solver splits wait in a queue, smallest first, and are checked with all their followers. If a
//! position is too large to finish, the endgames that were reached from it are still checked. So the position of the
//! question itself goes first: a false promise may cut it up so that nothing else turns up.
//!
//! The check pays its way in steps. It starts with a grant, and earns a share of the steps that the solver spends in
//! the body. It runs now and then during a question, and before any answer is given.

use super::splits_queue::{MAX_REMEMBERED, written_size};
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::signal::Signal;
use crate::engine::Engine;
use crate::form::{Game, PlainPlay, PlayedForms};
use crate::lang::object::Object;
use crate::lang::runtime::UserPosition;
use crate::lang::runtime::instance::{Arguments, Instance, Registry};
use crate::theory::choice;
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

/// About two milliseconds. The nth instance of a `game` gets an nth of each grant, since a family may be large.
const OPENING_GRANT: i64 = 100_000;
const LEAST_GRANT: i64 = 1 << 14;
/// If the first answer took fewer steps than this, the check gets the rest. Nobody notices so short a wait.
const UNNOTICED: i64 = 1 << 20;
/// The check earns one step for so many in the body. Its steps take longer, and the queue costs a little too.
const SHARE: u64 = 20;
/// With less credit than this, it is not worth starting.
const LEAST_SLICE: i64 = 1 << 12;

/// All checks share what plain play has found. It is no part of an instance, since its forms hold instances.
struct Memory(Arc<PlayedForms>);

impl Default for Memory {
    fn default() -> Memory {
        Memory(Arc::new(PlayedForms::bounded(MAX_REMEMBERED)))
    }
}

impl Instance {
    fn pay_for_checks(&self, engine: &Engine, is_answered: bool) {
        let check = &self.splits_check;
        let rank = *check.rank.get_or_init(|| {
            let rank = engine.memory::<_, AtomicI64>(&self.closure.routine).fetch_add(1, Relaxed) + 1;
            check.credit.fetch_add(LEAST_GRANT.max(OPENING_GRANT / rank), Relaxed);
            rank
        });
        let work = check.work.swap(0, Relaxed);
        let all_work = check.counted_work.fetch_add(work, Relaxed) + work;
        check.credit.fetch_add((work / SHARE) as i64, Relaxed);
        if is_answered && !check.has_answered.swap(true, Relaxed) {
            check.credit.fetch_add((UNNOTICED - all_work as i64).max(0) / rank, Relaxed);
        }
    }

    /// Checks the waiting positions while the credit lasts. Until the question has its answer, half is kept back.
    pub(super) fn check_splits(self: &Arc<Self>, engine: &Engine, is_answered: bool) -> Result<()> {
        let check = &self.splits_check;
        check.verdict()?;
        self.pay_for_checks(engine, is_answered);
        let kept = if is_answered { 0 } else { check.credit.load(Relaxed).max(0) / 2 };
        let spare = || Some(check.credit.load(Relaxed) - kept).filter(|&spare| spare >= LEAST_SLICE);
        if spare().is_none() || check.queue.lock().waiting.is_empty() {
            return Ok(());
        }
        // A body may ask questions of its own. On this engine, they would take the solver's open positions for a cycle.
        let Some(helper) = engine.fork(engine.budget().for_helper(Arc::default()), 1) else { return Ok(()) };
        let memory = engine.memory::<(), Memory>(&());
        while let Some(spare) = spare()
            && let Some(((size, hash), arguments)) = check.smallest()
        {
            let (start, slice) = (helper.budget().steps(), LEAST_SLICE.max(spare / 4) as u64);
            let finding = self.examine(&helper, &memory.0, &arguments, slice)?;
            check.credit.fetch_sub((helper.budget().steps() - start) as i64, Relaxed);
            match finding {
                Finding::Nothing => {}
                Finding::TooLong => {
                    let later = size.max(written_size(&arguments[0])).saturating_add(1).saturating_mul(2);
                    check.enqueue(&mut check.queue.lock(), (later, hash), arguments);
                }
                Finding::False(error) => {
                    check.failure.get_or_init(|| error);
                    Registry::of(engine).forget_results();
                    engine.forget();
                    break;
                }
            }
        }
        check.verdict()
    }

    /// Plays a position for a slice of time, and takes another to check those of its followers that were played out.
    fn examine(
        self: &Arc<Self>,
        engine: &Engine,
        played: &Arc<PlayedForms>,
        arguments: &Arguments,
        slice: u64,
    ) -> Result<Finding> {
        let (position, mut play) = (
            UserPosition::game(self.clone(), arguments.clone()),
            PlainPlay::new(engine, played).shuffled(engine.budget().steps() ^ slice),
        );
        let is_played = engine.budget().run_slice(slice, || unless_unplayable(play.play(&position)))?.is_some();
        let mut followers = std::mem::take(&mut play.finished);
        followers.retain(|follower| *follower != position);
        followers.extend(is_played.then_some(position));
        let finding = engine.budget().run_slice(slice, || {
            for follower in &followers {
                if let Some(Some(error)) = unless_unplayable(self.refutation(engine, &mut play, follower))? {
                    return Ok(Finding::False(error));
                }
            }
            Ok(if is_played { Finding::Nothing } else { Finding::TooLong })
        })?;
        Ok(finding.unwrap_or(Finding::TooLong))
    }

    /// The error to report, if this is a position of this instance that does not equal its parts.
    fn refutation(&self, engine: &Engine, play: &mut PlainPlay, game: &Game) -> Result<Option<Error>> {
        let Some(position) = game.as_position::<UserPosition>().filter(|position| *position.instance == *self) else {
            return Ok(None);
        };
        let parts = position.parts(engine)?;
        let sum = Game::sum(parts.iter().cloned());
        let values = [unless_loopy(play.play(game))?, unless_loopy(play.play(&sum))?];
        let written = |game: &Game| Object::Form(game.clone()).brief(engine);
        let [whole, total] = match values {
            [Some(whole), Some(total)] if whole.value == total.value => return Ok(None),
            [Some(whole), Some(total)] => [whole, total].map(|played| played.value.to_game(engine)),
            _ => {
                let (whole, total) = (play.without_promises(game)?, play.without_promises(&sum)?);
                if choice::any_at_most(engine, &whole, &total)? && choice::any_at_most(engine, &total, &whole)? {
                    return Ok(None);
                }
                [choice::best_form(engine, &whole)?.0, choice::best_form(engine, &total)?.0]
            }
        };
        let promised = match parts.is_empty() {
            true => "no parts, which is 0".into(),
            false => format!("{}, which is {}", written(&sum), written(&total)),
        };
        let error = Error::new(format!("{} is {}, but `splits` gives {promised}", written(game), written(&whole)))
            .help("the parts after `splits` must add up to the position; check the walls and the symmetry, or leave `splits` out");
        let routine = self.closure.routine();
        Ok(Some(error.at(routine.span).within(&routine.source)))
    }
}

enum Finding {
    Nothing,
    /// The slice ended first.
    TooLong,
    False(Error),
}

/// Plain play meets positions that the solver never does. If it cannot go on there, that says nothing about the promise.
fn unless_unplayable<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_about_the_program() || error.is(Signal::Dismissed) => Ok(None),
        other => other.map(Some),
    }
}
