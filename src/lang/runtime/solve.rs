//! The worth of a user's position. The body hands each option straight to the walk, so no form is built.

use super::environment::Closure;
use super::instance::{Arguments, Instance};
use super::machine::CallFrame;
use super::{Machine, UserPosition};
use crate::base::error::{Error, Result};
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::engine::{Claim, OnBusy};
use crate::form::{Form, Game};
use crate::lang::object::Object;
use crate::value::{ByPlayer, Mex, OptionList, PackedValue};
use std::sync::Arc;

/// Bodies run inside each other only this deep. Past it they are set aside, and run again when their turn comes,
/// so that a game millions of moves deep takes a few words a move.
const MAX_NESTING: usize = 300;
/// When so many options are with other threads, the game is more a chain than a tree, and waiting gains nothing.
const MAX_DEFERRED: usize = 8;

fn integers(arguments: &[Object]) -> impl ExactSizeIterator<Item = Option<i64>> {
    arguments.iter().map(|argument| if let Object::Int(n) = argument { Some(*n) } else { None })
}

/// One side's options, as far as their worths go.
#[derive(Default)]
pub(crate) struct Side {
    pub nimbers: Mex,
    values: OptionList,
    /// Those that another thread was working on.
    deferred: Vec<Game>,
}

impl Side {
    pub fn take(&mut self, machine: &mut Machine, option: &Object) -> Result<()> {
        let on_busy = if self.deferred.len() < MAX_DEFERRED { OnBusy::Defer } else { OnBusy::Join };
        self.take_game(machine, &option.to_game(machine.engine)?, on_busy)
    }

    #[inline(always)]
    pub fn add(&mut self, machine: &Machine, worth: PackedValue) -> Result<()> {
        match worth.grundy() {
            Some(grundy) => self.nimbers.insert(grundy),
            None => self.values.push(machine.engine.value_of(worth)?),
        }
        Ok(())
    }

    fn take_game(&mut self, machine: &mut Machine, game: &Game, on_busy: OnBusy) -> Result<()> {
        match machine.game_worth(game, on_busy)? {
            Some(worth) => self.add(machine, worth)?,
            None => self.deferred.push(game.clone()),
        }
        Ok(())
    }

    fn of(games: &[Game], machine: &mut Machine) -> Result<Side> {
        let mut side = Side::default();
        games.iter().try_for_each(|game| side.take_game(machine, game, OnBusy::Defer)).map(|()| side)
    }

    fn finish(&mut self, machine: &mut Machine) -> Result<()> {
        std::mem::take(&mut self.deferred).iter().try_for_each(|game| self.take_game(machine, game, OnBusy::Join))
    }

    fn all_values(&mut self, machine: &mut Machine) -> Result<OptionList> {
        self.finish(machine)?;
        for grundy in self.nimbers.members() {
            self.values.push(machine.engine.value_of(PackedValue::impartial(grundy))?);
        }
        Ok(std::mem::take(&mut self.values))
    }

    pub fn impartial_worth(mut self, machine: &mut Machine) -> Result<PackedValue> {
        self.finish(machine)?;
        if self.values.is_empty() {
            return Ok(PackedValue::impartial(self.nimbers.least_missing()));
        }
        let values = self.all_values(machine)?;
        Ok(machine.engine.value_from_options(ByPlayer::new(|_| values.clone()))?.into())
    }

    pub fn partizan_worth(mut sides: ByPlayer<Side>, machine: &mut Machine) -> Result<PackedValue> {
        let options = ByPlayer::try_new(|player| sides[player].all_values(machine))?;
        Ok(machine.engine.value_from_options(options)?.into())
    }
}

impl Machine<'_> {
    /// The worth of a position, however deep it is.
    pub fn solve(&mut self, instance: &Arc<Instance>, arguments: &Arguments) -> Result<PackedValue> {
        // Each of these is claimed, and follows from the one before it.
        let mut waiting: Vec<(Arc<Instance>, Arguments)> = Vec::new();
        let (engine, mut depth) = (self.engine, 0);
        let result = loop {
            let attempt = match waiting.pop() {
                Some((instance, arguments)) => self.claimed_worth(&instance, &arguments).map(|_| None),
                None => self.worth(instance, arguments, OnBusy::Join),
            };
            let was_postponed = !self.postponed.is_empty();
            waiting.extend(self.postponed.drain(..).rev());
            match attempt {
                Ok(Some(worth)) => break Ok(worth),
                Err(error) if !was_postponed => break Err(error),
                _ => {}
            }
            engine.go_up(std::mem::take(&mut depth));
            match (engine.go_down(waiting.len()), waiting.last()) {
                (Err(stop), Some((instance, arguments))) => {
                    break Err(UserPosition::blame(engine, instance, arguments, stop.into()));
                }
                _ => depth = waiting.len(),
            }
        };
        engine.go_up(depth);
        waiting.iter().for_each(|(instance, arguments)| instance.ledger.release(arguments, engine));
        result
    }

    /// A call of a ruleset among the options of a position that is being solved.
    pub fn option(
        &mut self,
        frame: &CallFrame,
        closure: &Arc<Closure>,
        base: usize,
        on_busy: OnBusy,
    ) -> Result<Object> {
        self.check_arity(closure, base)?;
        let other;
        let instance = match frame.within {
            Some(instance) if Arc::ptr_eq(&instance.closure, closure) => instance,
            _ => {
                other = self.instance(frame, closure)?;
                &other
            }
        };
        if let Some(worth) = instance.small.get(integers(&self.stack[base..])) {
            return Ok(Object::Solved(worth));
        }
        let arguments = self.take_arguments(frame, base)?;
        Ok(match self.worth(instance, &arguments, on_busy)? {
            Some(worth) => Object::Solved(worth),
            None => Object::Game(UserPosition::game(instance.clone(), arguments)),
        })
    }

    /// `None` if it has been left to another thread for now.
    fn game_worth(&mut self, game: &Game, on_busy: OnBusy) -> Result<Option<PackedValue>> {
        let engine = self.engine;
        if let Some(worth) = game.known_value() {
            return Ok(Some(worth));
        }
        engine.budget().poll()?;
        let worth = deeper(|| match game.form() {
            Form::Position(_) if let Some(position) = game.as_position::<UserPosition>() => {
                self.worth(&position.instance, &position.arguments, on_busy)
            }
            Form::Sum(parts) => self.total(parts, |machine, part| machine.game_worth(part, on_busy)),
            Form::Negative(inner) => {
                Ok(self.game_worth(inner, on_busy)?.map(|worth| engine.negate(worth)).transpose()?)
            }
            Form::Impartial(options) => Side::of(options, self)?.impartial_worth(self).map(Some),
            Form::Options(options) => {
                Side::partizan_worth(ByPlayer::try_new(|player| Side::of(&options[player], self))?, self).map(Some)
            }
            _ => engine.worth(game).map(Some),
        })?;
        Ok(worth.inspect(|&worth| game.remember(worth)))
    }

    fn total<T>(
        &mut self,
        parts: &[T],
        worth: impl Fn(&mut Self, &T) -> Result<Option<PackedValue>>,
    ) -> Result<Option<PackedValue>> {
        let mut total = PackedValue::NIL;
        for part in parts {
            let Some(worth) = worth(self, part)? else { return Ok(None) };
            total = self.engine.add(total, worth)?;
        }
        Ok(Some(total))
    }

    fn worth(
        &mut self,
        instance: &Arc<Instance>,
        arguments: &Arguments,
        on_busy: OnBusy,
    ) -> Result<Option<PackedValue>> {
        if let Some(worth) = instance.small.get(integers(arguments)) {
            return Ok(Some(worth));
        }
        let worth = match &instance.closure.routine().splits {
            None => self.body_worth(instance, arguments, on_busy)?,
            Some(_) if let Some(worth) = instance.wholes.get(arguments) => Some(worth),
            Some(splits) => {
                let parts = self.with_arguments(instance, arguments, false, |machine, frame| {
                    let parts = machine.enter_with(frame, |machine| splits.eval(machine, frame))?;
                    Ok(super::instance::bound(machine.engine, &parts, frame.environment)?.unwrap_or(parts))
                })?;
                let Object::List(parts) = parts else {
                    return Err(UserPosition::blame(
                        self.engine,
                        instance,
                        arguments,
                        parts.is_not("a list after `splits`"),
                    ));
                };
                let part_value_packed = |machine: &mut Self, part: &Object| {
                    machine.body_worth(instance, &Arguments::from_iter([part.clone()]), on_busy)
                };
                self.total(&parts, part_value_packed)?.inspect(|&worth| instance.wholes.insert(arguments, worth))
            }
        };
        Ok(worth.inspect(|&worth| instance.small.offer(integers(arguments), worth)))
    }

    fn body_worth(
        &mut self,
        instance: &Arc<Instance>,
        arguments: &Arguments,
        on_busy: OnBusy,
    ) -> Result<Option<PackedValue>> {
        match instance.ledger.claim(arguments, self.engine, on_busy) {
            Claim::Known(worth) => Ok(Some(worth)),
            Claim::Taken => Ok(None),
            Claim::Cycle => Err(Signal::Loopy.into()),
            Claim::Granted if self.nesting < MAX_NESTING => self.claimed_worth(instance, arguments).map(Some),
            Claim::Granted => {
                self.postponed.push((instance.clone(), arguments.clone()));
                Err(Stop::TooDeep.into())
            }
        }
    }

    /// Runs the body of a claimed position, and then settles it, postpones it, or gives it up.
    fn claimed_worth(&mut self, instance: &Arc<Instance>, arguments: &Arguments) -> Result<PackedValue> {
        self.nesting += 1;
        let result = self.engine.expanding().map_err(Error::from).and_then(|()| {
            match self.with_arguments(instance, arguments, true, Machine::enter)? {
                Object::Solved(worth) => Ok(worth),
                other => {
                    let game = UserPosition::as_body(self.engine, instance, arguments, &other)?;
                    Ok(self.game_worth(&game, OnBusy::Join)?.expect("insisting always gives an answer"))
                }
            }
        });
        self.nesting -= 1;
        match result {
            Ok(worth) => instance.ledger.settle(arguments, worth),
            Err(_) if self.postponed.is_empty() => instance.ledger.release(arguments, self.engine),
            Err(_) => self.postponed.push((instance.clone(), arguments.clone())),
        }
        result
    }

    pub fn with_arguments(
        &mut self,
        instance: &Arc<Instance>,
        arguments: &Arguments,
        solving: bool,
        run: impl FnOnce(&mut Self, &CallFrame) -> Result<Object>,
    ) -> Result<Object> {
        let base = self.stack.len();
        self.stack.extend(arguments.iter().cloned());
        let result = run(self, &CallFrame::of(instance, base, solving));
        self.pop_to(base);
        result
    }
}
