//! Finding the period of a nim-sequence.
//!
//! A sequence has `G(n + p) = G(n) + saltus` from some heap on exactly when its differences have period `p` from there.
//! Read the differences backwards from the last. For each shift `p`, the Z-algorithm gives the length for which they
//! match themselves, and so the earliest heap from which `p` holds. All the shifts together take linear time.
//!
//! Invariant: `window` is the match found so far that reaches furthest. It repeats the start of the differences, so a
//! shift inside it begins with what is known of an earlier shift.
//!
//! For example, 5, 0, 1, 2, 3, 4, 5 has period 1 and saltus 1 from heap 1.

use crate::base::budget::Budget;
use crate::base::signal::Signal;

/// From heap `preperiod` on, `G(n + period) = G(n) + saltus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub period: usize,
    pub preperiod: usize,
    pub saltus: i64,
    pub proved: bool,
}

impl Period {
    /// The least period that `proves` accepts. Failing that, the one that starts soonest,
    /// if it is seen three times over and covers half of the values.
    pub fn find(values: &[u32], proves: impl Fn(&Period) -> bool, budget: &Budget) -> Result<Option<Period>, Signal> {
        let steps = values.len().saturating_sub(1);
        budget.reserve(4 * steps)?;
        // The Z-function of the differences, read backwards: how far back each shift of them matches.
        let step = |back: usize| values[steps - back].wrapping_sub(values[steps - back - 1]);
        let (mut matches, mut window) = (vec![0_u32; steps], 0..0);
        let mut apparent: Option<Period> = None;
        for period in 1..steps {
            budget.poll()?;
            let mut length = if window.contains(&period) {
                (matches[period - window.start] as usize).min(window.end - period)
            } else {
                0
            };
            while period + length < steps && step(length) == step(period + length) {
                length += 1;
            }
            matches[period] = length as u32;
            if period + length > window.end {
                window = period..period + length;
            }
            let saltus = i64::from(values[steps]) - i64::from(values[steps - period]);
            let seen = Period { period, preperiod: steps - period - length, saltus, proved: false };
            debug_assert_eq!(values[seen.preperiod + period].wrapping_sub(values[seen.preperiod]), saltus as u32);
            if proves(&seen) {
                return Ok(Some(Period { proved: true, ..seen }));
            }
            let convincing = saltus >= 0 && length + 1 >= 2 * period && 2 * seen.preperiod <= steps;
            if convincing && apparent.is_none_or(|best| seen.preperiod < best.preperiod) {
                apparent = Some(seen);
            }
        }
        Ok(apparent)
    }
}
