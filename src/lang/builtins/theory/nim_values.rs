//! The Grundy value of any impartial game, and those of the heaps of a ruleset.

use crate::base::error::{Error, ErrorKind, Result, unless_loopy};
use crate::engine::Engine;
use crate::form::{Game, impartiality};
use crate::lang::builtins::games::heap_rulesets::{built_in_heaps, heap};
use crate::lang::object::Object;
use crate::lang::runtime::Call;
use crate::theory::{loopy, transfinite};

pub(super) fn grundy(engine: &Engine, game: &Game) -> Result<Object> {
    match unless_loopy(impartiality::grundy(engine, game)) {
        Ok(Some(grundy)) => Ok(grundy.into()),
        Ok(None) => loopy::grundy(engine, game)?.map(Object::from).ok_or_else(|| Error::not_impartial("loopy game")),
        Err(error) if error.kind() == ErrorKind::Infinite => Ok(transfinite::grundy(engine, game)?.into()),
        Err(error) => Err(error),
    }
}

pub(super) fn sequence(call: &mut Call) -> Result<Object> {
    let (engine, last) = (call.engine, call.size(1)?);
    engine.budget().reserve_list::<Object>(last + 1)?;
    if let Some(rules) = built_in_heaps(call)? {
        return Ok(rules.sequence(engine, last)?.into_iter().collect());
    }
    let value = |size| {
        engine.budget().poll()?;
        engine.budget().report_steps(size, last);
        grundy(engine, &heap(call, size)?).map_err(|error| error.in_argument(0))
    };
    (0..=last).map(value).collect()
}
