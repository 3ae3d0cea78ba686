//! The Sprague–Grundy theory.

use super::heap_rulesets::{built_in_heaps, heap};
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::Integer;
use crate::base::table::Set;
use crate::engine::Engine;
use crate::form::Game;
use crate::lang::object::Object;
use crate::lang::runtime::Call;
use crate::theory::impartial::{Period, nim_product};
use crate::theory::loopy;
use crate::theory::loopy::Smith;

topic! { "Impartial games";
    /// The Grundy value of an impartial game: the size of the Nim heap that it equals. With cycles it is Smith's
    /// generalised value, and an infinite one is a string such as `"∞(0, 2)"` that lists the finite values among the options.
    "grundy(G)" ["grundy(kayles(5))", "grundy({*0, *1, *3})"] => |call| grundy(call.engine, &call.game(0)?).map_err(|error| error.in_argument(0));
    /// The least integer from 0 up that is not among `xs`.
    "mex(xs...)" ["mex([0, 1, 3])"] => |call| {
        let present: Set<Integer> = call.several(heap_size)?.into_iter().collect();
        Ok((0..present.len()).find(|&n| !present.contains(&Integer::from(n))).unwrap_or(present.len()).into())
    };
    /// The sum in binary without carries. The operator `⊕` does the same for two integers.
    "nim_sum(xs...)" ["nim_sum([3, 4, 5])"]
        => |call| Ok(call.several(heap_size)?.iter().fold(Integer::ZERO, |total, n| &total ^ n).into());
    /// The product in the field of nimbers.
    "nim_product(a, b)" ["nim_product(4, 4)"]
        => |call| Ok(nim_product(&call.natural(0)?, &call.natural(1)?, call.engine.budget())?.into());
    /// The Grundy values of the heaps from 0 to `n` in the ruleset `R`.
    "nim_sequence(R, n)" ["nim_sequence(kayles, 11)"] => sequence;
    /// The period of the nim-sequence of `R` that the heaps up to `limit` show, or `none`. `"preperiod"` is the first
    /// periodic heap, `"saltus"` the rise over one period, and `"proved"` says whether a theorem guarantees it for ever.
    "period(R, limit)" ["period(kayles, 1000)"] => period;
}

fn heap_size(object: &Object, engine: &Engine) -> Result<Integer> {
    object.to_natural(engine).map_err(|error| match object {
        Object::Game(_) | Object::Form(_) if error.stop().is_none() => {
            error.help("this takes Grundy values: write `2` for `*2`, or `grundy(G)` for a game")
        }
        _ => error,
    })
}

fn grundy(engine: &Engine, game: &Game) -> Result<Object> {
    if let Some(grundy) = unless_loopy(engine.grundy(game))? {
        return Ok(grundy.into());
    }
    match loopy::grundy(engine, game)? {
        Some(Smith::Finite(grundy)) => Ok(grundy.into()),
        Some(Smith::Infinite(exits)) if exits.is_empty() => Ok("∞".into()),
        Some(Smith::Infinite(exits)) => {
            Ok(format!("∞({})", exits.iter().map(Integer::to_string).collect::<Vec<_>>().join(", ")).into())
        }
        None => Err(Error::not_impartial("loopy game")),
    }
}

fn sequence(call: &mut Call) -> Result<Object> {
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

fn period(call: &mut Call) -> Result<Object> {
    let found = match built_in_heaps(call)? {
        Some(rules) => rules.period(call.engine, call.size(1)?)?,
        None => {
            let small = |value: &Object| match value {
                Object::Int(n) if let Ok(n) = u32::try_from(*n) => Ok(n),
                _ => Err(Error::new("a period is only sought among finite Grundy values below 2^32")),
            };
            let values = sequence(call)?.to_list(call.engine)?.iter().map(small).collect::<Result<Vec<_>>>()?;
            Period::find(&values, |_| false, call.engine.budget())?
        }
    };
    Ok(found.map_or(Object::None, |Period { period, preperiod, saltus, proved }| {
        Object::record([
            ("period", period.into()),
            ("preperiod", preperiod.into()),
            ("saltus", saltus.into()),
            ("proved", proved.into()),
        ])
    }))
}
