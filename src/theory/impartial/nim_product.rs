//! Multiplication of nimbers.

use crate::base::budget::Budget;
use crate::base::number::Integer;
use crate::base::signal::Signal;

/// The nim-product of two integers that are not negative.
pub(crate) fn nim_product(a: &Integer, b: &Integer, budget: &Budget) -> Result<Integer, Signal> {
    if a.bits().min(b.bits()) <= 1 {
        return Ok(a * b);
    }
    budget.spend(4)?;
    // With F a Fermat power of two above both halves, F·F = F + F/2, and F times a half is the ordinary product.
    let half = a.bits().max(b.bits()).next_power_of_two() / 2;
    let halves = |n: &Integer| (n >> half, n ^ &(&(n >> half) << half));
    let ((a_high, a_low), (b_high, b_low)) = (halves(a), halves(b));
    let low = nim_product(&a_low, &b_low, budget)?;
    let crossed = nim_product(&(&a_high ^ &a_low), &(&b_high ^ &b_low), budget)?;
    let high = nim_product(&nim_product(&a_high, &b_high, budget)?, &(&Integer::ONE << (half - 1)), budget)?;
    Ok(&(&(&crossed ^ &low) << half) ^ &(&low ^ &high))
}
