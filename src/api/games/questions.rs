//! What both a game as written and a value can be asked, with the errors that the prompt would give.

use super::dyadic::DyadicRational;
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::{Dyadic, Integer};
use crate::engine::Engine;
use crate::form::{Game, evaluate, impartiality, moves, questions};
use crate::lang::object::{Object, explain_loopy};
use crate::theory::choice;
use crate::theory::loopy::{self, Smith};
use crate::value::{Player, Relation};
use num_bigint::BigInt;

pub(super) fn multiple(engine: &Engine, game: &Game, count: BigInt) -> Result<Game> {
    let count = Integer::from(count);
    let copies = game.copies(count.abs());
    if count.is_negative() { moves::negative(engine, &copies) } else { Ok(copies) }
}

pub(super) fn compare(engine: &Engine, g: &Game, h: &Game) -> Result<Relation> {
    Ok(Relation::new(choice::any_at_most(engine, g, h)?, choice::any_at_most(engine, h, g)?))
}

pub(super) fn stop(engine: &Engine, game: &Game, first: Player) -> Result<DyadicRational> {
    of_short(engine, game, "`stop`", || Ok(engine.values.summary(evaluate::value(engine, game)?)?.stops[first].clone()))
}

pub(super) fn mean(engine: &Engine, game: &Game) -> Result<DyadicRational> {
    of_short(engine, game, "`mean`", || questions::mean(engine, game))
}

pub(super) fn temperature(engine: &Engine, game: &Game) -> Result<DyadicRational> {
    of_short(engine, game, "`temperature`", || questions::temperature(engine, game))
}

fn of_short(engine: &Engine, game: &Game, asker: &str, ask: impl FnOnce() -> Result<Dyadic>) -> Result<DyadicRational> {
    ask().map(DyadicRational).map_err(|error| explain_loopy(engine, error, asker, &[Object::Game(game.clone())]))
}

pub(super) fn grundy(engine: &Engine, game: &Game) -> Result<BigInt> {
    if let Some(grundy) = unless_loopy(impartiality::grundy(engine, game))? {
        return Ok(grundy.to_big());
    }
    match loopy::grundy(engine, game)? {
        Some(Smith::Finite(grundy)) => Ok(grundy.to_big()),
        Some(Smith::Infinite(_)) => Err(Error::new("this loopy game equals no Nim heap: its Grundy value is infinite")),
        None => Err(Error::not_impartial("loopy game")),
    }
}
