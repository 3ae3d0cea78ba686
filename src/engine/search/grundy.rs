//! The Grundy search, depth first.
//!
//! The Grundy value of `G` is the least nimber that is no option. So to show that `G` is not `*n`, it is enough to find
//! one option that is `*n`, or a smaller `m` with `G = *m`. The options are tried in the order of their estimates.

use super::nim_sums::{Knowledge, NimSearch, NimSum};
use super::searcher::Searcher;
use crate::base::error::{Error, Result};
use crate::base::signal::Signal;
use crate::engine::claim::{Claim, OnBusy, any_shared};
use crate::engine::{Change, MethodName, Part, Record, Wanted};
use crate::value::PackedValue;
use smallvec::SmallVec;
use std::ops::ControlFlow;

/// It has no state of its own: all that it learns goes into the table of positions, where other threads see it.
pub(in crate::engine) struct DepthFirst;

/// The bit that says that a part is not `*size`. Only small nimbers have one.
fn excluding(size: u32) -> u16 {
    1_u16.checked_shl(size).unwrap_or(0)
}

impl<P: Part> NimSearch<P> for DepthFirst {
    const NAME: MethodName = MethodName::GrundySearch;

    fn equals(&mut self, searcher: &mut Searcher<P>, part: &P, size: u32, on_busy: OnBusy) -> Result<Option<bool>> {
        let (table, worker) = (searcher.table, searcher.engine.worker);
        let record = table.change(part, Change::Claim(worker, on_busy));
        if let Record::Open(mut open) = record {
            match open.owner.claim(worker, on_busy) {
                Claim::Own => return Err(Signal::Unsuited.into()),
                Claim::Busy => return Ok(None),
                Claim::Granted => {}
            }
        }
        let mut excluded = scopeguard::guard(0, |excluded| {
            if let Record::Open(_) = record {
                table.change(part, Change::Release(worker, excluded));
            }
        });
        match Knowledge::of(searcher, part, record)? {
            Knowledge::Exactly(exact) => return Ok(Some(exact == size)),
            Knowledge::Excluded(earlier) => *excluded = earlier,
        }
        let mut is_option = |size: u32| {
            let is_option = *excluded & excluding(size) != 0
                || searcher.one_move_deeper(|searcher| has_option(searcher, part, size, &mut excluded))?;
            *excluded |= if is_option { excluding(size) } else { 0 };
            Ok::<bool, Error>(is_option)
        };
        if is_option(size)? {
            return Ok(Some(false));
        }
        let mut least_missing = 0;
        while least_missing < size && is_option(least_missing)? {
            least_missing += 1;
        }
        searcher.note_value(part, PackedValue::nimber(least_missing));
        Ok(Some(least_missing == size))
    }
}

/// Whether some option of a part is `*size`. It notes in `excluded` the values of the options that it comes across.
fn has_option<P: Part>(searcher: &mut Searcher<P>, part: &P, size: u32, excluded: &mut u16) -> Result<bool> {
    // The options that the tables do not settle, each as its effort and its place among `options`.
    let (mut options, mut open) = (Vec::with_capacity(32), SmallVec::<[(i64, usize); 32]>::new());
    let mut is_plainly_it = |searcher: &Searcher<P>, options: &mut Vec<NimSum<P>>, index: usize| {
        let sum = &mut options[index];
        let sum_excluded = replace_known_parts(searcher, sum)?;
        match sum.large.len() {
            0 if sum.known == size => return Ok::<bool, Signal>(true),
            0 => *excluded |= excluding(sum.known),
            1 if sum_excluded & excluding(size ^ sum.known) != 0 => {}
            // A part that is known not to be several nimbers has many of its options in the table already.
            _ => open.push((-i64::from(sum_excluded.count_ones()) * searcher.engine.params.effort_saved, index)),
        }
        Ok(false)
    };
    // A known win usually turns up early, so options are listed only as far ahead as prefetching needs.
    let (look_ahead, mut is_found) = (searcher.engine.params.look_ahead, false);
    searcher.rules.options(part, Wanted::SharedMoves, &mut |_, option| {
        options.push(NimSum::of(searcher, option)?);
        if let Some(index) = options.len().checked_sub(look_ahead + 1) {
            is_found = is_plainly_it(searcher, &mut options, index)?;
        }
        Ok(if is_found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    for index in options.len().saturating_sub(look_ahead)..options.len() {
        is_found = is_found || is_plainly_it(searcher, &mut options, index)?;
    }
    if is_found {
        return Ok(true);
    }
    for (effort, index) in &mut open {
        for part in &options[*index].large {
            *effort += searcher.estimate_afresh(part)?.effort;
        }
    }
    open.sort_unstable();
    any_shared(&open, |&(_, index), on_busy| DepthFirst.sum_equals(searcher, &options[index], size, on_busy))
}

/// Replaces the parts whose values have been found, and gives the nimbers that the last of the others is known not to be.
#[inline]
fn replace_known_parts<P: Part>(searcher: &Searcher<P>, sum: &mut NimSum<P>) -> Result<u16, Signal> {
    let (mut index, mut excluded) = (0, 0);
    while let Some(part) = sum.large.get(index) {
        match Knowledge::of(searcher, part, searcher.table.get(part))? {
            Knowledge::Exactly(exact) => {
                sum.known ^= exact;
                sum.large.remove(index);
            }
            Knowledge::Excluded(bits) => (index, excluded) = (index + 1, bits),
        }
    }
    Ok(excluded)
}
