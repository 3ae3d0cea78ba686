//! Game brackets at run time: as a form, or, in the body of a `game`, as notes for the solver.

use super::Machine;
use super::code::Item;
use super::listing::Role;
use super::machine::CallFrame;
use crate::base::error::{Error, Result};
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::engine::{Engine, Mover, Wanted};
use crate::form::{Game, evaluate, moves};
use crate::lang::object::Object;
use crate::lang::syntax::offer;
use crate::value::{ByPlayer, Player, Sign};
use std::ops::ControlFlow;

/// What stands on one side of a bar, or in brackets with no bar.
pub(crate) struct Listed {
    pub items: Vec<Item>,
    /// With no bar, a number other than 0 is more likely meant for a list.
    pub is_set: bool,
}

impl Listed {
    fn spread(
        &self,
        machine: &mut Machine,
        frame: &CallFrame,
        object: &Object,
        take: &mut dyn FnMut(&mut Machine, Object) -> Result<()>,
    ) -> Result<()> {
        machine.engine.budget().poll()?;
        match object {
            Object::List(_) | Object::Range(_) | Object::Set(_) => object
                .to_list(machine.engine)?
                .iter()
                .try_for_each(|item| deeper(|| self.spread(machine, frame, item, take))),
            Object::Int(..=-1 | 1..) | Object::Number(_) | Object::NumberSum(_) if self.is_set => {
                Err(self.number_in_set(frame))
            }
            _ if object.is_game() => take(machine, object.clone()),
            _ => Err(Error::new(format!("an option must be a game, but this is {}", object.kind()))),
        }
    }

    #[cold]
    fn number_in_set(&self, frame: &CallFrame) -> Error {
        let source = &frame.closure.routine().source.text;
        let literal = |item: &Item| {
            let text = &source[item.span.range()];
            (item.clauses.is_empty() && text.len() < 20 && text.bytes().all(|byte| byte.is_ascii_digit()))
                .then_some(text)
        };
        let numbers = self.items.iter().take(12).map(literal).collect::<Option<Vec<_>>>().unwrap_or(vec!["1", "2"]);
        let (listed, heaps) = (numbers.join(", "), numbers.join(", *"));
        let help = match &self.items[..] {
            [only] if let Some((left, right)) = source[only.span.range()].split_once('/') => {
                format!("to split the options, write `{}`", offer(format!("{{{left}|{right}}}"), "{0|1}"))
            }
            _ => format!("for a list, write `[{listed}]`; for Nim heaps, write `{{*{heaps}}}`"),
        };
        Error::new("braces with no bar hold the options of an impartial game, and this option is a number").help(help)
    }

    pub fn games(&self, machine: &mut Machine, frame: &CallFrame) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        let mut take = |machine: &mut Machine, object: Object| {
            games.push(object.to_game(machine.engine)?);
            Ok(moves::allow_options(machine.engine, games.len())?)
        };
        for item in &self.items {
            item.each(machine, frame, &mut |machine, object| {
                self.spread(machine, frame, &object, &mut take).map(ControlFlow::Continue)
            })?;
        }
        Ok(games)
    }

    /// Notes the options, or only counts them.
    fn note(&self, mover: Mover, machine: &mut Machine, frame: &CallFrame) -> Result<()> {
        let is_counting = machine.notes.wanted.is_none();
        for item in &self.items {
            if is_counting {
                let count = item.count(machine, frame)?;
                for player in Player::BOTH.into_iter().filter(|player| mover != Mover::Only(player.opponent())) {
                    machine.notes.counts[player] = machine.notes.counts[player].saturating_add(count);
                }
                continue;
            }
            let take = |machine: &mut Machine, object: Object| match object {
                Object::Noted(value, count) => {
                    object.discard();
                    machine.notes.add_option(mover, (value, count), item.span);
                    Ok(())
                }
                _ => self.spread(machine, frame, &object, &mut |machine, option| {
                    let sum = machine.noted(&option)?;
                    machine.notes.add_option(mover, sum, item.span);
                    Ok(())
                }),
            };
            if mover != Mover::Either || !item.scan(machine, frame, take)? {
                item.each(machine, frame, &mut |machine, object| take(machine, object).map(ControlFlow::Continue))?;
            }
        }
        machine.notes.has_brackets = true;
        Ok(())
    }
}

pub(crate) fn impartial(listed: &Listed, role: Role, machine: &mut Machine, frame: &CallFrame) -> Result<Object> {
    if role == Role::Body && frame.is_noting {
        return listed.note(Mover::Either, machine, frame).map(|()| Object::Nothing);
    }
    Ok(Object::Game(Game::impartial(listed.games(machine, frame)?)))
}

pub(crate) fn partizan(
    sides: &ByPlayer<Listed>,
    role: Role,
    machine: &mut Machine,
    frame: &CallFrame,
) -> Result<Object> {
    if role != Role::Body || !frame.is_noting {
        return Ok(Object::Game(Game::with_options(ByPlayer::try_new(|player| sides[player].games(machine, frame))?)));
    }
    for player in Player::BOTH {
        match machine.notes.wanted {
            Some(Wanted::SharedMoves) => return Err(Signal::Unsuited.into()),
            Some(Wanted::MovesOf(wanted)) if wanted != player => {}
            _ => sides[player].note(Mover::Only(player), machine, frame)?,
        }
    }
    Ok(Object::Nothing)
}

pub(crate) fn switch(engine: &Engine, options: &[Game]) -> Result<Object> {
    let side =
        |player: Player| options.iter().map(|option| moves::signed(engine, Sign::favouring(player), option)).collect();
    let game = Game::with_options(ByPlayer::try_new(side)?);
    // For a positive number this is its own canonical form, and that prints with the `±` as written.
    let is_positive =
        |sole: &Game| sole.as_value().and_then(|x| engine.values.as_number(x)).is_some_and(|x| x.sign().is_gt());
    Ok(Object::Game(if matches!(options, [sole] if is_positive(sole)) {
        evaluate::value(engine, &game)?.into()
    } else {
        game
    }))
}
