//! Ordinals, and the field of nimbers.

use crate::base::error::{Result, unless_mistaken};
use crate::base::number::Ordinal;
use crate::lang::object::{Object, to_ordinal};
use crate::lang::runtime::Call;
use crate::theory::transfinite::{nim_inverse, nim_power, nim_product};

topic! { "Transfinite numbers and nimbers";
    /// The least infinite ordinal, also written `ω`. With the fractions it generates a field of surreal numbers, in which
    /// `1 + ω == ω + 1`. `ω ^ x` takes any ordinal, `a : b` is the ordinary sum of ordinals, and `*ω` is a Nim heap.
    "omega" ["(omega + 1) ^ 2", "1 : omega", "*omega + *3"] => omega;
    /// The same as `omega`.
    "ω" ["1 / ω < 1 / 1000"] => omega;
    /// Whether `x` equals an ordinal: an integer from 0 up, or a sum of powers of `ω`.
    "is_ordinal(x)" ["is_ordinal(ω ^ 2 + 3)", "is_ordinal(ω - 1)"] => |call| {
        if call.arguments[0].as_theory::<crate::base::number::Surreal>().is_none() && !call.arguments[0].is_game() {
            return Err(call.arguments[0].is_not("a number or a game").in_argument(0));
        }
        Ok(unless_mistaken(call.read(0, to_ordinal))?.is_some().into())
    };
    /// The product in the field of nimbers, of integers or of ordinals below `ω ^ ω ^ ω`.
    "nim_product(a, b)" ["nim_product(4, 4)", "nim_product(ω, ω ^ 2)"]
        => |call| Ok(nim_product(call.engine, &call.read(0, to_ordinal)?, &call.read(1, to_ordinal)?)?.into());
    /// The nim-product of `n` copies of `a`. A negative `n` takes the inverse.
    "nim_power(a, n)" ["nim_power(2, 3)", "nim_power(ω ^ ω, 5)"]
        => |call| Ok(nim_power(call.engine, &call.read(0, to_ordinal)?, &call.integer(1)?)?.into());
    /// What `a` has a nim-product of 1 with.
    "nim_inverse(a)" ["nim_inverse(4)"]
        => |call| Ok(call.read(0, |a, engine| nim_inverse(engine, &to_ordinal(a, engine)?))?.into());
}

fn omega(_: &mut Call) -> Result<Object> {
    Ok(Ordinal::omega_to(Ordinal::finite(1)).into())
}
