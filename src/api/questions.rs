//! What both a game as written and a value can be asked, with the errors that the prompt would give.

use super::dyadic::DyadicRational;
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::{Dyadic, Integer};
use crate::engine::Engine;
use crate::form::Game;
use crate::lang::object::{Object, explain_loopy};
use crate::theory::loopy::{self, Smith};
use crate::value::{Player, Relation};
use num_bigint::BigInt;

pub(super) fn multiple(engine: &Engine, game: &Game, count: BigInt) -> Result<Game> {
    let count = Integer::from(count);
    let copies = game.copies(count.abs());
    if count.is_negative() { engine.negative(&copies) } else { Ok(copies) }
}

pub(super) fn compare(engine: &Engine, g: &Game, h: &Game) -> Result<Relation> {
    Ok(Relation::new(engine.any_at_most(g, h)?, engine.any_at_most(h, g)?))
}

pub(super) fn stop(engine: &Engine, game: &Game, first: Player) -> Result<DyadicRational> {
    of_short(engine, game, "`stop`", || Ok(engine.values.summary(engine.value(game)?)?.stops[first].clone()))
}

pub(super) fn mean(engine: &Engine, game: &Game) -> Result<DyadicRational> {
    of_short(engine, game, "`mean`", || engine.mean(game))
}

pub(super) fn temperature(engine: &Engine, game: &Game) -> Result<DyadicRational> {
    of_short(engine, game, "`temperature`", || engine.temperature(game))
}

fn of_short(engine: &Engine, game: &Game, asker: &str, ask: impl FnOnce() -> Result<Dyadic>) -> Result<DyadicRational> {
    ask().map(DyadicRational).map_err(|error| explain_loopy(engine, error, asker, &[Object::Game(game.clone())]))
}

pub(super) fn grundy(engine: &Engine, game: &Game) -> Result<BigInt> {
    if let Some(grundy) = unless_loopy(engine.grundy(game))? {
        return Ok(grundy.to_big());
    }
    match loopy::grundy(engine, game)? {
        Some(Smith::Finite(grundy)) => Ok(grundy.to_big()),
        Some(Smith::Infinite(_)) => Err(Error::new("this loopy game equals no Nim heap: its Grundy value is infinite")),
        None => Err(Error::not_impartial("loopy game")),
    }
}
