//! The Grundy search: questions about impartial sums, brought down to one kind. This is after Lemoine and Viennot.
//!
//! By the Sprague–Grundy theorem the player to move loses `G + *n` exactly when `G = *n`. So the Grundy value of `G` is
//! found by asking about 0, 1, 2, … in turn. The options of `G + *n` are those of `G` beside `*n`, and `G` beside each
//! smaller nimber. Where an option falls apart, all its parts but the largest first get their Grundy values, which join
//! `n` by exclusive or.
//!
//! The strategies that it finds serve either player, since it gives up on meeting a part in which the players' moves
//! differ. It does not matter what the followers are like that it never meets.

use super::best_first::{OpenOption, Opinion, Standing, work_on_options};
use super::descent::Descends;
use super::nim_sum::{NimSum, Term};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::Key;
use crate::engine::checkpoint::about_nim_sum;
use crate::engine::claim::OnBusy;
use crate::engine::search_table::{NimKnowledge, Question, excluding};
use crate::engine::{Method, MethodName, Pace, Part, Parts, ProofNumbers, Record, Wanted};
use crate::value::PackedValue;
use std::ops::ControlFlow;
use std::rc::Rc;

/// Finds the Grundy value of a part.
pub(in crate::engine) struct NimValue<'q, P> {
    pub part: &'q P,
    pub share: f32,
}

impl<P: Part> Method<Searcher<'_, P>, PackedValue> for NimValue<'_, P> {
    fn name(&self) -> Option<MethodName> {
        Some(MethodName::GrundySearch)
    }

    fn pace(&self, _: &Searcher<P>) -> Pace {
        Pace::Share(self.share)
    }

    fn work(&mut self, searcher: &mut Searcher<P>) -> Result<Option<PackedValue>> {
        let term = Term::new(searcher, self.part);
        searcher.search(searcher.engine.params.most_small_size, |searcher| {
            let mut size = 0;
            while work_on_term(searcher, &term, size, ProofNumbers::UNBOUNDED, OnBusy::Join)?
                != Some(ProofNumbers::LOST)
            {
                searcher.engine.budget().poll()?;
                size += 1;
            }
            searcher.note_value(&term.part, PackedValue::nimber(size));
            Ok(Some(PackedValue::nimber(size)))
        })
    }
}

/// Finds whether the player to move wins a sum, which is whether it is not 0.
pub(in crate::engine) struct NimWinner<'q, P> {
    pub sum: &'q Parts<P>,
    pub share: f32,
}

impl<P: Part> Method<Searcher<'_, P>, bool> for NimWinner<'_, P> {
    fn name(&self) -> Option<MethodName> {
        Some(MethodName::GrundySearch)
    }

    fn pace(&self, _: &Searcher<P>) -> Pace {
        Pace::Share(self.share)
    }

    fn work(&mut self, searcher: &mut Searcher<P>) -> Result<Option<bool>> {
        searcher.search(searcher.engine.params.most_small_size, |searcher| {
            let mut sum = NimSum::of(searcher, self.sum)?;
            let numbers = work_on_sum(searcher, &mut sum, 0, ProofNumbers::UNBOUNDED, OnBusy::Join)?;
            Ok(Some(numbers == Some(ProofNumbers::WON)))
        })
    }
}

/// Whether the player to move wins an impartial sum. Without `may_search` it says only what is at hand.
pub(super) fn opinion<P: Part>(searcher: &mut Searcher<P>, parts: &Parts<P>, may_search: bool) -> Result<Opinion> {
    let mut sum = NimSum::of(searcher, parts)?;
    let is_plain = sum.large.is_empty();
    let size = sum.large.last().map_or(Ok(0), |largest| searcher.rules.size(&largest.part))?;
    let mut opinion = Opinion { wins: sum.look_up(searcher, 0), is_plain, cost: size as f64 };
    if opinion.wins.is_none() && may_search {
        let numbers = work_on_sum(searcher, &mut sum, 0, ProofNumbers::UNBOUNDED, OnBusy::Join)?;
        opinion.wins = Some(numbers == Some(ProofNumbers::WON));
    } else if opinion.wins.is_none() {
        opinion.cost = sum.numbers(searcher, 0)?.loss;
    }
    Ok(opinion)
}

/// The Grundy value of a part, if this search has found it.
pub(super) fn searched_value<P: Part>(searcher: &Searcher<P>, part: &P) -> Option<PackedValue> {
    Term::new(searcher, part).look_up(searcher).value().map(PackedValue::nimber)
}

impl<P: Part> Term<P> {
    #[inline(always)]
    fn new(searcher: &Searcher<P>, part: &P) -> Self {
        let (table, mut key) = (searcher.memory.table(), Key::default());
        let mut term = Term { part: searcher.rules.normalise(part).0, serial_number: None, hash: 0 };
        if !term.write_key(searcher, &mut key) {
            term.serial_number = Some(table.serial_number_of_part(searcher.engine, &term.part));
            term.write_key(searcher, &mut key);
        }
        table.prefetch(&key);
        Term { hash: key.hash(), ..term }
    }

    #[inline(always)]
    fn write_key(&self, searcher: &Searcher<P>, key: &mut Key) -> bool {
        NimKnowledge::begin_key(key, self.serial_number);
        self.serial_number.is_some() || searcher.rules.write_key(&self.part, key) && key.fits()
    }

    #[inline(always)]
    fn look_up(&self, searcher: &Searcher<P>) -> NimKnowledge {
        let room = &mut None;
        searcher.memory.table().nim_knowledge(self.hash, move || {
            let key = Option::insert(room, Key::default());
            self.write_key(searcher, key);
            key
        })
    }

    /// The numbers of this part beside `*size`, as they were last left, or else as a guess.
    #[inline]
    fn numbers(&self, searcher: &mut Searcher<P>, size: u32, known: NimKnowledge) -> Result<ProofNumbers> {
        if let Some(wins) = known.says(size) {
            return Ok(Standing::known(wins).numbers());
        }
        if known.has_open_questions() {
            let mut key = Key::default();
            self.write_key(searcher, &mut key);
            if let Some(numbers) = searcher.memory.table().numbers(&key, Question::Nimber(size)) {
                return Ok(numbers);
            }
        }
        let params = &searcher.engine.params;
        let guess = match searcher.rules.proof_numbers(&self.part) {
            Some(guess) => guess,
            None => {
                // A part that is known not to be several nimbers has many of its options in the table already.
                let saved = i64::from(known.excluded().count_ones()) * params.effort_saved;
                let doublings =
                    (searcher.estimate_afresh(&self.part)?.effort - saved) as f64 * params.doublings_per_effort;
                ProofNumbers::from_logarithms(doublings, doublings + params.doublings_for_a_loss)
            }
        };
        Ok(guess.times(1.0 + f64::from(size) * params.work_per_nimber))
    }
}

impl<P: Part> NimSum<P> {
    fn of(searcher: &mut Searcher<P>, parts: &Parts<P>) -> Result<Self> {
        let mut sum = NimSum::zero();
        sum.add(searcher, parts)?;
        Ok(sum)
    }

    #[inline(always)]
    fn add(&mut self, searcher: &mut Searcher<P>, parts: &Parts<P>) -> Result<()> {
        let (engine, rules) = (searcher.engine, searcher.rules);
        self.known ^= nimber_size(searcher, parts.settled(&engine.values)?)?;
        engine.budget().spend(engine.params.steps_per_nim_option)?;
        for (part, _) in &parts.open {
            if let Some(value) = searcher.small_value(part)? {
                self.known ^= nimber_size(searcher, value)?;
                continue;
            }
            self.large.push(Term::new(searcher, part));
            if let [.., before, last] = &mut self.large[..]
                && rules.size(&before.part)? > rules.size(&last.part)?
            {
                std::mem::swap(before, last);
            }
        }
        Ok(())
    }

    #[inline]
    fn settle(&mut self, index: usize, value: u32) {
        self.known ^= value;
        self.large.remove(index);
        self.least_of_first = 0;
    }

    /// Replaces the parts whose values are in the table. It says whether the player to move wins beside `*size`, if that is known.
    #[inline]
    fn look_up(&mut self, searcher: &Searcher<P>, size: u32) -> Option<bool> {
        let mut index = 0;
        while let Some(term) = self.large.get(index) {
            let known = term.look_up(searcher);
            match known.value() {
                Some(value) => self.settle(index, value),
                None => (index, self.of_last) = (index + 1, known),
            }
        }
        match self.large.len() {
            0 => Some(self.known != size),
            1 => self.of_last.says(size ^ self.known),
            _ => None,
        }
    }

    /// The numbers of a sum that has been looked up, and is not settled.
    #[inline]
    fn numbers(&self, searcher: &mut Searcher<P>, size: u32) -> Result<ProofNumbers> {
        let (largest, others) = self.large.split_last().expect("it is not settled");
        if others.is_empty() {
            return largest.numbers(searcher, size ^ self.known, self.of_last);
        }
        let mut numbers = largest.numbers(searcher, 0, NimKnowledge::NONE)?;
        for term in others {
            let known = term.look_up(searcher);
            let its = term.numbers(searcher, known.excluded().trailing_ones(), known)?;
            let work = its.win.min(its.loss);
            numbers = ProofNumbers { win: numbers.win + work, loss: numbers.loss + work };
        }
        Ok(numbers)
    }
}

#[inline]
fn nimber_size<P: Part>(searcher: &Searcher<P>, value: PackedValue) -> Result<u32, Signal> {
    searcher.engine.values.nim_value(value).ok_or(Signal::Unsuited)
}

/// Searches a sum beside `*size` until it is settled or its numbers reach these limits.
fn work_on_sum<P: Part>(
    searcher: &mut Searcher<P>,
    sum: &mut NimSum<P>,
    size: u32,
    limits: ProofNumbers,
    on_busy: OnBusy,
) -> Result<Option<ProofNumbers>> {
    let most_work = limits.win.min(limits.loss);
    // Any answer about the first part is progress, so only the cheaper of its two numbers counts.
    let mut allowed = ProofNumbers { win: most_work, loss: most_work };
    while sum.large.len() > 1 {
        searcher.engine.budget().poll()?;
        let Some(numbers) = work_on_term(searcher, &sum.large[0], sum.least_of_first, allowed, on_busy)? else {
            return Ok(None);
        };
        match (numbers, numbers.win.min(numbers.loss)) {
            (ProofNumbers::LOST, _) => sum.settle(0, sum.least_of_first),
            (ProofNumbers::WON, _) => sum.least_of_first += 1,
            (_, work) if work >= most_work => return Ok(Some(ProofNumbers { win: work, loss: work })),
            _ => allowed = allowed.at_least(numbers.times(searcher.engine.params.patience)),
        }
    }
    match sum.large.first() {
        Some(term) => work_on_term(searcher, term, size ^ sum.known, limits, on_busy),
        None => Ok(Some(Standing::known(sum.known != size).numbers())),
    }
}

fn work_on_term<P: Part>(
    searcher: &mut Searcher<P>,
    term: &Term<P>,
    size: u32,
    limits: ProofNumbers,
    on_busy: OnBusy,
) -> Result<Option<ProofNumbers>> {
    let mut key = Key::default();
    term.write_key(searcher, &mut key);
    let rules = searcher.rules;
    let spell = || about_nim_sum(rules, &term.part, size);
    searcher.work_on(&key, Question::Nimber(size), on_busy, &spell, |searcher| {
        let mut excluded = 0;
        let standing = work_afresh(searcher, term, size, limits, &mut excluded)?;
        searcher.memory.table().exclude(searcher.engine, &key, excluded);
        Ok(standing)
    })
}

/// It notes in `excluded` the values of the options that it comes across.
#[inline]
fn work_afresh<P: Part>(
    searcher: &mut Searcher<P>,
    term: &Term<P>,
    size: u32,
    limits: ProofNumbers,
    excluded: &mut u64,
) -> Result<Standing> {
    let (engine, params) = (searcher.engine, &searcher.engine.params);
    // Evaluation seldom knows a large part. Where moves are cheap, asking it would cost more than it saves.
    if !searcher.is_cheap || !searcher.rules.always_ends(&term.part) {
        match searcher.table.get(&term.part) {
            Record::Known(value) => return Ok(Standing::known(nimber_size(searcher, value)? != size)),
            Record::Loopy => return Err(Signal::Unsuited.into()),
            Record::Open(_) => {}
        }
    }
    let (mut sums, mut open) = searcher.spare_sums.pop().unwrap_or_default();
    sums.clear();
    open.clear();
    let mut is_plainly_lost = |searcher: &Searcher<P>, sums: &mut Vec<NimSum<P>>, place: usize| {
        let wins = sums[place].look_up(searcher, size);
        if sums[place].large.is_empty() {
            *excluded |= excluding(sums[place].known);
        }
        if wins.is_none() {
            open.push(OpenOption::new(ProofNumbers::UNBOUNDED, place, place as u32));
        }
        wins == Some(false)
    };
    let (listing, mut seen, mut is_won) = (searcher.listings.get(&term.part), 0, false);
    match &listing {
        Some(listing) => sums.extend_from_slice(listing),
        // A known win usually turns up early, so options are listed only as far ahead as prefetching needs.
        None => searcher.rules.options(&term.part, Wanted::SharedMoves, &mut |_, option| {
            sums.push_mut(NimSum::zero()).add(searcher, option)?;
            if sums.len() > seen + params.look_ahead {
                is_won = is_plainly_lost(searcher, &mut sums, seen);
                seen += 1;
            }
            Ok(if is_won { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?,
    }
    if is_won || (seen..sums.len()).any(|place| is_plainly_lost(searcher, &mut sums, place)) {
        searcher.spare_sums.push((sums, open));
        return Ok(Standing::Wins(None));
    }
    engine.budget().spend(params.steps_per_proof_option * open.len())?;
    for option in &mut open {
        option.numbers = sums[option.place as usize].numbers(searcher, size)?;
    }
    // The moves in the nimber come after those in the part.
    let count = sums.len();
    if size > 0 {
        let known = term.look_up(searcher);
        for smaller in (0..size).filter(|&smaller| known.says(smaller) != Some(true)) {
            let numbers = term.numbers(searcher, smaller, known)?;
            open.push(OpenOption::new(numbers, count + smaller as usize, u32::MAX));
        }
    }
    let discount = if searcher.rules.proof_numbers(&term.part).is_some() { 1.0 } else { params.nim_discount };
    let standing =
        work_on_options(&mut open, limits, params, discount, |place, limits, on_busy| match sums.get_mut(place) {
            Some(sum) => work_on_sum(searcher, sum, size, limits, on_busy),
            None => work_on_term(searcher, term, (place - count) as u32, limits, on_busy),
        })?;
    if listing.is_none() && matches!(standing, Standing::Open(_)) && !engine.budget().is_short_of_memory() {
        searcher.listings.insert(term.part.clone(), Rc::from(&sums[..]));
    }
    searcher.spare_sums.push((sums, open));
    Ok(standing)
}
