//! Arithmetic.

use crate::base::error::Error;
use crate::base::number::Integer;
use crate::lang::object::{Object, Progression};

topic! { "Numbers";
    /// The size of a number, without its sign.
    "abs(x)" ["abs(-3/4)"] => |call| {
        let number = call.read(0, Object::to_number)?;
        Ok(if number.numerator().is_negative() { -&number } else { number }.into())
    };
    /// The greatest integer that is at most `x`.
    "floor(x)" ["floor(-1/2)"] => |call| Ok(call.read(0, Object::to_number)?.floor().into());
    /// The least integer that is at least `x`.
    "ceil(x)" ["ceil(1/3)"] => |call| Ok((-&(-&call.read(0, Object::to_number)?).floor()).into());
    /// The numerator of `x` in lowest terms.
    "numerator(x)" ["numerator(6/8)"] => |call| Ok(call.read(0, Object::to_number)?.numerator().clone().into());
    /// The denominator of `x` in lowest terms.
    "denominator(x)" ["denominator(6/8)"] => |call| Ok(call.read(0, Object::to_number)?.denominator().clone().into());
    /// The greatest common divisor of integers.
    "gcd(xs...)" ["gcd(12, 18)"] => |call| {
        let divisor = |divisor: Integer, n: &Integer| divisor.gcd(n, call.engine.budget());
        Ok(call.several(Object::to_integer)?.iter().try_fold(Integer::ZERO, divisor)?.into())
    };
    /// The binary digits of an integer, as a string.
    "binary(n)" ["binary(6)"] => |call| Ok(format!("{:b}", call.integer(0)?.to_big()).into());
    /// The numbers from `a` up to `b`, without `b`, in steps of `step` or 1. `range(b)` starts from 0.
    "range(a, b?, step?)" ["range(0, 10, 3)", "range(1, 0, -1/4)"] => |call| {
        let (budget, number) = (call.engine.budget(), |index| call.read(index, Object::to_number));
        let (mut next, end) = if call.has(1) { (number(0)?, number(1)?) } else { (0.into(), number(0)?) };
        let step = if call.has(2) { number(2)? } else { 1.into() };
        if step.numerator().is_zero() {
            return Err(Error::new("a range cannot have a step of 0").in_argument(2));
        }
        let count = -&next.plus(&-&end, budget)?.times(&step.reciprocal().expect("it is not zero"), budget)?.floor();
        if let Some((first, step)) = next.as_integer().cloned().zip(step.as_integer().cloned()) {
            return Ok(Progression { first, step, length: count.max(Integer::ZERO) }.into_object());
        }
        let count = if count.is_negative() { 0 } else { count.to_usize().unwrap_or(usize::MAX) };
        budget.reserve_list::<Object>(count)?;
        let mut items = Vec::with_capacity(count);
        for _ in 0..count {
            budget.spend(4)?;
            items.push(next.clone().into());
            next = next.plus(&step, budget)?;
        }
        Ok(items.into())
    };
}
