//! Questions about impartial sums, brought down to one kind: is this part equal to `*n`? This is after Lemoine and Viennot.
//!
//! By the Sprague–Grundy theorem the player to move loses `G + *n` exactly when `G = *n`. So the Grundy value of `G` is
//! found by asking about 0, 1, 2, … in turn. In a sum, all parts but the largest get their Grundy values, which join `n`
//! by exclusive or. Two searches answer such questions: `grundy` goes depth first, and `proof_numbers` best first.
//!
//! The strategies that they find serve either player, since they give up on meeting a part in which the players' moves
//! differ. It does not matter what the followers are like that they never meet.

use super::searcher::Searcher;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::engine::claim::OnBusy;
use crate::engine::{Method, MethodName, Pace, Part, Parts, Record};
use crate::value::PackedValue;
use smallvec::SmallVec;

pub(in crate::engine) trait NimSearch<P: Part> {
    const NAME: MethodName;

    /// Whether a part in standard form equals `*size`. `None` if it defers to another thread, or withdraws.
    fn equals(&mut self, searcher: &mut Searcher<P>, part: &P, size: u32, on_busy: OnBusy) -> Result<Option<bool>>;

    /// The Grundy value of a part in standard form. `None` if it withdraws.
    fn nim_value(&mut self, searcher: &mut Searcher<P>, part: &P) -> Result<Option<u32>> {
        let mut size = 0;
        loop {
            match self.equals(searcher, part, size, OnBusy::Join)? {
                Some(false) => size += 1,
                verdict => return Ok(verdict.map(|_| size)),
            }
            searcher.engine.budget().poll()?;
        }
    }

    fn sum_equals(
        &mut self,
        searcher: &mut Searcher<P>,
        sum: &NimSum<P>,
        size: u32,
        on_busy: OnBusy,
    ) -> Result<Option<bool>> {
        let Some((largest, others)) = sum.large.split_last() else { return Ok(Some(sum.known == size)) };
        let mut rest = sum.known;
        for part in others {
            let Some(value) = self.nim_value(searcher, part)? else { return Ok(None) };
            rest ^= value;
        }
        self.equals(searcher, largest, size ^ rest, on_busy)
    }
}

/// Finds the Grundy value of a part.
pub(in crate::engine) struct NimValue<'q, P, S> {
    pub search: S,
    pub part: &'q P,
    pub share: f32,
}

impl<P: Part, S: NimSearch<P>> Method<Searcher<'_, P>, PackedValue> for NimValue<'_, P, S> {
    fn name(&self) -> Option<MethodName> {
        Some(S::NAME)
    }

    fn pace(&self, _: &Searcher<P>) -> Pace {
        Pace::Share(self.share)
    }

    fn work(&mut self, searcher: &mut Searcher<P>) -> Result<Option<PackedValue>> {
        let (standard, _) = searcher.rules.normalise(self.part);
        searcher.search(searcher.engine.params.most_small_size, |searcher| {
            Ok(self.search.nim_value(searcher, &standard)?.map(PackedValue::nimber))
        })
    }
}

/// Finds whether the player to move wins a sum, which is whether it is not 0.
pub(in crate::engine) struct NimWinner<'q, P, S> {
    pub search: S,
    pub sum: &'q Parts<P>,
    pub share: f32,
}

impl<P: Part, S: NimSearch<P>> Method<Searcher<'_, P>, bool> for NimWinner<'_, P, S> {
    fn name(&self) -> Option<MethodName> {
        Some(S::NAME)
    }

    fn pace(&self, _: &Searcher<P>) -> Pace {
        Pace::Share(self.share)
    }

    fn work(&mut self, searcher: &mut Searcher<P>) -> Result<Option<bool>> {
        searcher.search(searcher.engine.params.most_small_size, |searcher| {
            let sum = NimSum::of(searcher, self.sum)?;
            Ok(self.search.sum_equals(searcher, &sum, 0, OnBusy::Join)?.map(|is_zero| !is_zero))
        })
    }
}

/// An impartial sum: its large parts in standard form with the largest last, and the Grundy value of the others.
pub(in crate::engine) struct NimSum<P> {
    pub large: SmallVec<[P; 2]>,
    pub known: u32,
}

impl<P: Part> NimSum<P> {
    #[inline(always)]
    pub fn of(searcher: &mut Searcher<P>, parts: &Parts<P>) -> Result<Self> {
        let (engine, rules) = (searcher.engine, searcher.rules);
        let known = nimber_size(searcher, parts.settled(&engine.values)?)?;
        let mut sum = NimSum { large: SmallVec::new(), known };
        engine.budget().spend(engine.params.steps_per_nim_option)?;
        for (part, _) in &parts.open {
            if let Some(value) = searcher.small_value(part)? {
                sum.known ^= nimber_size(searcher, value)?;
                continue;
            }
            let (standard, _) = rules.normalise(part);
            searcher.table.prefetch(&standard);
            sum.large.push(standard);
            if let [.., before, last] = &mut sum.large[..]
                && rules.size(before)? > rules.size(last)?
            {
                std::mem::swap(before, last);
            }
        }
        Ok(sum)
    }
}

#[inline]
fn nimber_size<P: Part>(searcher: &Searcher<P>, value: PackedValue) -> Result<u32, Signal> {
    searcher.engine.values.nim_value(value).ok_or(Signal::Unsuited)
}

/// What the tables say about the Grundy value of a part.
pub(super) enum Knowledge {
    Exactly(u32),
    /// Bit `n` is set if the part is known not to be `*n`.
    Excluded(u16),
}

impl Knowledge {
    #[inline]
    pub fn of<P: Part>(searcher: &Searcher<P>, part: &P, record: Record) -> Result<Knowledge, Signal> {
        match (searcher.found_value(part, record), record) {
            (Some(value), _) => nimber_size(searcher, value).map(Knowledge::Exactly),
            (None, Record::Open(open)) => Ok(Knowledge::Excluded(open.excluded)),
            (None, _) => Err(Signal::Unsuited),
        }
    }
}
