//! The Grundy search: questions about impartial sums, brought down to one kind. This is after Lemoine and Viennot.
//!
//! By the Sprague–Grundy theorem the player to move loses `G + *n` exactly when `G = *n`. So the Grundy value of `G` is
//! found by asking about 0, 1, 2, … in turn. The options of `G + *n` are those of `G` beside `*n`, and `G` beside each
//! smaller nimber. Where an option falls apart, all its parts but the largest first get their Grundy values, which join
//! `n` by exclusive or.
//!
//! A move in the part wins if some option is `*n`, and a move in the nimber wins if `G` is less. The part's moves usually go
//! first. But in most games the values from some power of two up are rare, and to look for an option with such a value is to
//! ask the same hopeless question of every follower. So where `*n` has proved rare, the moves in the nimber go first.
//!
//! The strategies that it finds serve either player, since it gives up on meeting a part in which the players' moves
//! differ. It does not matter what the followers are like that it never meets.

use super::best_first::{OpenOption, Opinion, Standing, work_on_options};
use super::descent::Descends;
use super::nim_look_up::nimber_size;
use super::nim_sum::{NimSum, Term};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::Key;
use crate::engine::checkpoint::about_nim_sum;
use crate::engine::claim::OnBusy;
use crate::engine::search_table::{Question, excluding};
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
            while work_on_term(searcher, (&term, None), size, ProofNumbers::UNBOUNDED, OnBusy::Join)?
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
        let Some(numbers) = work_on_term(searcher, (&sum.large[0], None), sum.least_of_first, allowed, on_busy)? else {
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
        Some(term) => work_on_term(searcher, (term, None), size ^ sum.known, limits, on_busy),
        None => Ok(Some(Standing::known(sum.known != size).numbers())),
    }
}

/// The same for one part. `listed` has all its options, if the caller has those.
fn work_on_term<P: Part>(
    searcher: &mut Searcher<P>,
    (term, mut listed): (&Term<P>, Option<&mut [NimSum<P>]>),
    size: u32,
    limits: ProofNumbers,
    on_busy: OnBusy,
) -> Result<Option<ProofNumbers>> {
    let mut key = Key::default();
    term.write_key(searcher, &mut key);
    let rules = searcher.rules;
    let spell = || about_nim_sum(rules, &term.part, size);
    searcher.work_on(&key, Question::Nimber(size), on_busy, &spell, |searcher| {
        let mut visit = Visit { term, size, limits, open: searcher.spare_open.pop().unwrap_or_default(), excluded: 0 };
        visit.open.clear();
        let standing = match listed.as_deref_mut() {
            Some(options) => {
                searcher.engine.budget().spend(options.len())?;
                visit.work_on_listed(searcher, options, 0)?
            }
            None => visit.work_afresh(searcher)?,
        };
        searcher.memory.table().exclude(searcher.engine, &key, visit.excluded);
        searcher.spare_open.push(visit.open);
        Ok(standing)
    })
}

/// One visit to a part beside `*size`.
struct Visit<'t, P> {
    term: &'t Term<P>,
    size: u32,
    limits: ProofNumbers,
    /// The moves that need a search. Those in the nimber have the places after those in the part.
    open: Vec<OpenOption>,
    /// The values of the options that it has come across.
    excluded: u64,
}

impl<P: Part> Visit<'_, P> {
    #[inline]
    fn work_afresh(&mut self, searcher: &mut Searcher<P>) -> Result<Standing> {
        let (engine, part) = (searcher.engine, &self.term.part);
        // Evaluation seldom knows a large part. Where moves are cheap, asking it would cost more than it saves.
        if !searcher.is_cheap || !searcher.rules.always_ends(part) {
            match searcher.table.get(part) {
                Record::Known(value) => return Ok(Standing::known(nimber_size(searcher, value)? != self.size)),
                Record::Loopy => return Err(Signal::Unsuited.into()),
                Record::Open(_) => {}
            }
        }
        let mut options = searcher.spare_sums.pop().unwrap_or_default();
        options.clear();
        let (listing, mut seen, mut is_won) = (searcher.listings.get(part), 0, false);
        match &listing {
            Some(listing) => options.extend_from_slice(listing),
            // A known win usually turns up early, so options are listed only as far ahead as prefetching needs.
            None => searcher.rules.options(part, Wanted::SharedMoves, &mut |_, option| {
                options.push_mut(NimSum::zero()).add(searcher, option)?;
                if options.len() > seen + engine.params.look_ahead {
                    is_won = self.plainly_wins(searcher, &mut options, seen);
                    seen += 1;
                }
                Ok(if is_won { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            })?,
        }
        let standing = if is_won { Standing::Wins(None) } else { self.work_on_listed(searcher, &mut options, seen)? };
        let will_return = matches!(standing, Standing::Open(_));
        if will_return && listing.is_none() && !searcher.is_cheap && !engine.budget().is_short_of_memory() {
            searcher.listings.insert(part.clone(), Rc::from(&options[..]));
        }
        searcher.spare_sums.push(options);
        Ok(standing)
    }

    /// Looks up the option at a place, which joins the open ones if the table does not settle it.
    #[inline(always)]
    fn plainly_wins(&mut self, searcher: &mut Searcher<P>, options: &mut [NimSum<P>], place: usize) -> bool {
        let option = &mut options[place];
        let opponent_wins = option.look_up(searcher, self.size);
        if option.large.is_empty() {
            self.excluded |= excluding(option.known);
            searcher.census.count(option.known);
        }
        if opponent_wins.is_none() {
            self.open.push(OpenOption::new(ProofNumbers::UNBOUNDED, place, place as u32));
        }
        opponent_wins == Some(false)
    }

    /// The first `seen` options have been looked up.
    fn work_on_listed(
        &mut self,
        searcher: &mut Searcher<P>,
        options: &mut [NimSum<P>],
        seen: usize,
    ) -> Result<Standing> {
        // A mex is at most the number of options.
        let is_beyond_any_mex = self.size as usize > options.len() && searcher.rules.always_ends(&self.term.part);
        if is_beyond_any_mex || (seen..options.len()).any(|place| self.plainly_wins(searcher, options, place)) {
            return Ok(Standing::Wins(None));
        }
        let mut in_the_part = self.open.len();
        self.add_smaller_nimbers(searcher, options.len())?;
        if self.open.len() > in_the_part && searcher.census.is_rare(self.size, searcher.engine.params.rarity) {
            self.open.drain(..in_the_part);
            let standing = self.work_on_open(searcher, options)?;
            if !matches!(standing, Standing::Loses) {
                return Ok(standing);
            }
            if (0..options.len()).any(|place| self.plainly_wins(searcher, options, place)) {
                return Ok(Standing::Wins(None));
            }
            in_the_part = self.open.len();
        }
        searcher.engine.budget().spend(searcher.engine.params.steps_per_proof_option * in_the_part)?;
        for option in &mut self.open[..in_the_part] {
            option.numbers = options[option.place as usize].numbers(searcher, self.size)?;
        }
        self.work_on_open(searcher, options)
    }

    /// Adds the moves in the nimber that are not known to lose, for a part with so many options.
    ///
    /// No move beyond `*options` is needed, even if play may not end. To show that all the moves up to there lose would
    /// take a different option for each, and there are too few. So leaving the others out never makes the sum seem lost.
    #[inline]
    fn add_smaller_nimbers(&mut self, searcher: &mut Searcher<P>, options: usize) -> Result<()> {
        let end = self.size.min(options as u32 + 1);
        if end > 0 {
            let known = self.term.look_up(searcher).with_excluded(self.excluded);
            for smaller in (0..end).filter(|&smaller| known.says(smaller) != Some(true)) {
                searcher.engine.budget().spend(searcher.engine.params.steps_per_proof_option)?;
                let numbers = self.term.numbers(searcher, smaller, known)?;
                self.open.push(OpenOption::new(numbers, options + smaller as usize, u32::MAX));
            }
        }
        Ok(())
    }

    fn work_on_open(&mut self, searcher: &mut Searcher<P>, options: &mut [NimSum<P>]) -> Result<Standing> {
        let (params, term, size) = (&searcher.engine.params, self.term, self.size);
        let discount = if searcher.rules.proof_numbers(&term.part).is_some() { 1.0 } else { params.nim_discount };
        work_on_options(&mut self.open, self.limits, params, discount, |place, limits, on_busy| {
            match place.checked_sub(options.len()) {
                None => work_on_sum(searcher, &mut options[place], size, limits, on_busy),
                Some(smaller) => work_on_term(searcher, (term, Some(options)), smaller as u32, limits, on_busy),
            }
        })
    }
}
