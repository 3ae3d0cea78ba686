//! The Sprague–Grundy theory.

use super::nim_values::{grundy, sequence};
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::engine::Engine;
use crate::lang::object::{Object, apply, to_ordinal};
use crate::lang::syntax::tree::Operator;

topic! { "Impartial games";
    /// The Grundy value of an impartial game: the size of the Nim heap that it equals. With cycles it is Smith's
    /// generalised value, and an infinite one, such as `∞(0, 2)`, lists the finite values among the options.
    "grundy(G)" ["grundy(kayles(5))", "grundy({*0, *1, *3})"] => |call| grundy(call.engine, &call.game(0)?).map_err(|error| error.in_argument(0));
    /// The least integer from 0 up that is not among `xs`.
    "mex(xs...)" ["mex([0, 1, 3])"] => |call| {
        let sizes = call.several(finite_size)?;
        let mut is_present = vec![false; sizes.len()];
        for size in sizes.iter().flatten().filter_map(Integer::to_usize).filter(|&size| size < sizes.len()) {
            is_present[size] = true;
        }
        Ok(is_present.iter().take_while(|&&is_present| is_present).count().into())
    };
    /// The sum in binary without carries. The operator `⊕` does the same for two. Both take ordinals and Smith's values too.
    "nim_sum(xs...)" ["nim_sum([3, 4, 5])", "nim_sum(ω + 1, ω * 3)"] => |call| {
        let size = |size: &Object, engine: &Engine| match size.theory() {
            Some(_) => Ok(size.clone()),
            None => heap_size(size, engine).map(Object::from),
        };
        call.several(size)?.iter().try_fold(Object::Int(0), |total, size| apply(call.engine, Operator::NimSum, total, size))
    };
    /// The Grundy values of the heaps from 0 to `n` in the ruleset `R`.
    "nim_sequence(R, n)" ["nim_sequence(kayles, 11)"] => sequence;
    /// The period of the nim-sequence of `R` that the heaps up to `limit` show, or `none`. `"preperiod"` is the first
    /// periodic heap, `"saltus"` the rise over one period, and `"proved"` says whether a theorem guarantees it for ever.
    /// For a partizan ruleset it is the period of the values, and the saltus is a game. With no limit, `R` is any list.
    "period(R, limit?)" ["period(kayles, 1000)", "period(subtraction([1, 3], [2, 3]), 50)", "period([7, 1, 3, 5, 7, 9])"]
        => super::periods::period;
}

fn heap_size(object: &Object, engine: &Engine) -> Result<Integer> {
    object.to_natural(engine).map_err(|error| match object {
        Object::Game(_) | Object::Form(_) if error.stop().is_none() => {
            error.help("this takes Grundy values: write `2` for `*2`, or `grundy(G)` for a game")
        }
        _ => error,
    })
}

fn finite_size(object: &Object, engine: &Engine) -> Result<Option<Integer>> {
    match object {
        Object::Theory(_) => Ok(to_ordinal(object, engine)?.as_finite()),
        _ => heap_size(object, engine).map(Some),
    }
}
