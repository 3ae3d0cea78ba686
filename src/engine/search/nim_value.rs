//! The Grundy search, after Lemoine and Viennot: it asks who wins `G + *n`, for a part `G`.
//!
//! By the Sprague–Grundy theorem the player to move loses that sum exactly when `G = *n`. So to show that `G` is not
//! `*n` it is enough to find one option that is, or a smaller `m` with `G = *m`. Where an option falls apart, all its
//! parts but the largest get their Grundy values, which join `n` by exclusive or. So each question is about one part.
//!
//! The strategies that it finds serve either player, since it gives up on meeting a part in which their moves differ.
//! It does not matter what the followers are like that it never meets.
//!
//! It takes the options in the order of their estimates. With a ruleset's guesses, `proof_numbers` goes best first instead.

use crate::base::error::{Error, Result};
use crate::base::signal::Signal;
use crate::engine::claim::{Claim, OnBusy, any_shared};
use crate::engine::{Change, Part, Parts, Record, Solver, Wanted};
use crate::value::PackedValue;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// A known win usually turns up early, so options are listed only as far ahead as prefetching needs.
const LOOK_AHEAD: usize = 2;
/// What it costs to look at an option, beyond listing the move.
const STEPS_PER_OPTION: usize = 2;
/// The effort that each nimber saves which a part is known not to be: many of its options are then in the table.
const EFFORT_SAVED: i64 = 16;

/// The bit that says that a part is not `*size`. Only small nimbers have one.
fn excluding(size: u32) -> u16 {
    1_u16.checked_shl(size).unwrap_or(0)
}

pub(super) enum Knowledge {
    Exactly(u32),
    Excluded(u16),
}

/// An option: large parts in standard form with the largest last, and the Grundy value of the others.
pub(super) struct Sum<P> {
    pub large: SmallVec<[P; 2]>,
    pub known: u32,
    effort: i64,
}

impl<P: Part> Solver<'_, P> {
    pub(in crate::engine) fn search_for_nim_value(&mut self, part: &P) -> Result<PackedValue> {
        let (standard, _) = self.rules.normalise(part);
        self.searching(|solver| solver.nim_sum(0, &[standard]).map(PackedValue::nimber))
    }

    /// Whether the player to move wins.
    pub(in crate::engine) fn search_for_nonzero(&mut self, sum: &Parts<P>) -> Result<bool> {
        self.searching(|solver| {
            let sum = solver.sort_out(sum)?;
            Ok(solver.sum_has_nim_value(&sum, 0, OnBusy::Join)? == Some(false))
        })
    }

    #[inline]
    fn nimber_size(&self, value: PackedValue) -> Result<u32, Signal> {
        self.engine.values.nim_value(value).ok_or(Signal::Unsuited)
    }

    #[inline]
    pub(super) fn knowledge(&self, part: &P, record: Record) -> Result<Knowledge, Signal> {
        match (self.found_value(part, record), record) {
            (Some(value), _) => self.nimber_size(value).map(Knowledge::Exactly),
            (None, Record::Open(open)) => Ok(Knowledge::Excluded(open.excluded)),
            (None, _) => Err(Signal::Unsuited),
        }
    }

    #[inline(always)]
    pub(super) fn sort_out(&mut self, parts: &Parts<P>) -> Result<Sum<P>> {
        let known = self.nimber_size(parts.settled(&self.engine.values)?)?;
        let mut sum = Sum { large: SmallVec::new(), known, effort: 0 };
        self.engine.budget().spend(STEPS_PER_OPTION)?;
        for (part, _) in &parts.open {
            if let Some(value) = self.small_value(part)? {
                sum.known ^= self.nimber_size(value)?;
                continue;
            }
            let (standard, _) = self.rules.normalise(part);
            self.table.prefetch(&standard);
            sum.large.push(standard);
            if let [.., before, last] = &mut sum.large[..]
                && self.rules.size(before)? > self.rules.size(last)?
            {
                std::mem::swap(before, last);
            }
        }
        Ok(sum)
    }

    fn nim_sum(&mut self, mut total: u32, parts: &[P]) -> Result<u32> {
        for part in parts {
            let mut size = 0;
            while self.has_nim_value(part, size, OnBusy::Join)? == Some(false) {
                self.engine.budget().poll()?;
                size += 1;
            }
            total ^= size;
        }
        Ok(total)
    }

    fn sum_has_nim_value(&mut self, sum: &Sum<P>, size: u32, on_busy: OnBusy) -> Result<Option<bool>> {
        let Some((largest, others)) = sum.large.split_last() else { return Ok(Some(sum.known == size)) };
        let rest = self.nim_sum(sum.known, others)?;
        self.has_nim_value(largest, size ^ rest, on_busy)
    }

    /// Whether `part + *size` is a loss for the player to move. `None` if it is left to another thread for now.
    fn has_nim_value(&mut self, part: &P, size: u32, on_busy: OnBusy) -> Result<Option<bool>> {
        if self.plies == 0
            && let Some(verdict) = self.has_nim_value_best_first(part, size)?
        {
            return Ok(Some(verdict));
        }
        let (table, worker) = (self.table, self.engine.worker);
        let record = table.change(part, Change::Claim(worker, on_busy));
        let mut excluded = match record {
            Record::Open(mut open) => match open.owner.claim(worker, on_busy) {
                Claim::Own => return Err(Signal::Unsuited.into()),
                Claim::Busy => return Ok(None),
                Claim::Granted => scopeguard::guard(0, |found| _ = table.change(part, Change::Release(worker, found))),
            },
            _ => return Ok(Some(self.nimber_size(record.value().ok_or(Signal::Unsuited)?)? == size)),
        };
        let earlier = match self.knowledge(part, record)? {
            Knowledge::Exactly(exact) => return Ok(Some(exact == size)),
            Knowledge::Excluded(earlier) => earlier,
        };
        let is_option = |solver: &mut Self, size: u32, excluded: &mut u16| {
            let is_option = (earlier | *excluded) & excluding(size) != 0
                || solver.search_deeper(|solver| solver.has_option_with_nim_value(part, size, excluded))?;
            *excluded |= if is_option { excluding(size) } else { 0 };
            Ok::<bool, Error>(is_option)
        };
        if is_option(self, size, &mut excluded)? {
            return Ok(Some(false));
        }
        // The Grundy value is the least nimber that is no option.
        let mut least = 0;
        while least < size && is_option(self, least, &mut excluded)? {
            least += 1;
        }
        self.note_searched_value(part, PackedValue::nimber(least));
        Ok(Some(least == size))
    }

    /// Notes in `excluded` the values of the options that it comes across.
    fn has_option_with_nim_value(&mut self, part: &P, size: u32, excluded: &mut u16) -> Result<bool> {
        let (mut options, mut open) = (Vec::with_capacity(32), SmallVec::<[(i64, usize); 32]>::new());
        let mut glance = |solver: &Self, options: &mut Vec<Sum<P>>, index: usize| {
            let sum = &mut options[index];
            let verdict = solver.glance_at_sum(sum, size)?;
            match verdict {
                Some(false) if sum.large.is_empty() => *excluded |= excluding(sum.known),
                None => open.push((sum.effort, index)),
                _ => {}
            }
            Ok::<bool, Signal>(verdict == Some(true))
        };
        let mut is_found = false;
        self.rules.options(part, Wanted::SharedMoves, &mut |_, option| {
            options.push(self.sort_out(option)?);
            if let Some(index) = options.len().checked_sub(LOOK_AHEAD + 1) {
                is_found = glance(self, &mut options, index)?;
            }
            Ok(if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        for index in options.len().saturating_sub(LOOK_AHEAD)..options.len() {
            is_found = is_found || glance(self, &mut options, index)?;
        }
        if is_found {
            return Ok(true);
        }
        for (effort, index) in &mut open {
            for part in &options[*index].large {
                let rules = self.rules;
                *effort += self.with_oracle(|oracle| rules.estimate(part, oracle))?.effort;
            }
        }
        open.sort_unstable();
        any_shared(&open, |&(_, index), on_busy| self.sum_has_nim_value(&options[index], size, on_busy))
    }

    /// Replaces the parts whose values have been found, and says whether the sum is `*size` if that is known.
    #[inline]
    fn glance_at_sum(&self, sum: &mut Sum<P>, size: u32) -> Result<Option<bool>, Signal> {
        let (mut index, mut excluded) = (0, 0);
        while let Some(part) = sum.large.get(index) {
            match self.knowledge(part, self.table.get(part))? {
                Knowledge::Exactly(exact) => {
                    sum.known ^= exact;
                    sum.large.remove(index);
                }
                Knowledge::Excluded(bits) => (index, excluded) = (index + 1, bits),
            }
        }
        sum.effort = -i64::from(excluded.count_ones()) * EFFORT_SAVED;
        Ok(match sum.large.len() {
            0 => Some(sum.known == size),
            1 if excluded & excluding(size ^ sum.known) != 0 => Some(false),
            _ => None,
        })
    }
}
