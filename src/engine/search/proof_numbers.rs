//! The Grundy search, best first: depth-first proof-number search (Nagai) on the questions "who wins `G + *n`?".
//!
//! Where the cost of options differs wildly, going through them in a fixed order spends nearly all its time on bad guesses.
//! So each open question keeps two numbers: how much work a proof of a win seems to need, and how much a proof of a loss.
//! A win needs the cheapest loss among the options, and a loss needs a win after each. The search always works on the
//! cheapest option, until that has grown somewhat dearer than the next. The numbers only steer: a question is settled when
//! one of them is 0, and that happens just as in the plain search.
//!
//! The options of `G + *n` are those of `G` beside `*n`, and `G` beside each smaller nimber. Where an option falls apart,
//! all its parts but the largest first get their Grundy values, by the questions for 0, 1, 2, … in turn.

use super::nim_sums::{Knowledge, NimSearch, NimSum};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::OrderedMap;
use crate::engine::claim::OnBusy;
use crate::engine::{MethodName, Part, ProofNumbers, Wanted};
use crate::value::PackedValue;
use smallvec::SmallVec;
use std::ops::ControlFlow;

impl ProofNumbers {
    const UNBOUNDED: ProofNumbers = ProofNumbers { win: f32::INFINITY, loss: f32::INFINITY };
    const WON: ProofNumbers = ProofNumbers { win: 0.0, loss: f32::INFINITY };
    const LOST: ProofNumbers = ProofNumbers { win: f32::INFINITY, loss: 0.0 };

    fn times(self, factor: f32) -> ProofNumbers {
        ProofNumbers { win: self.win * factor, loss: self.loss * factor }
    }

    fn is_settled(self) -> bool {
        self.win == 0.0 || self.loss == 0.0
    }
}

/// Parts by their places in the tree, with the largest last, and the size of a nimber.
type Sum = (SmallVec<[u32; 2]>, u32);

struct Node {
    value: Option<u32>,
    guess: ProofNumbers,
    /// Beside each nimber that has been asked about, and the smaller ones.
    numbers: SmallVec<[ProofNumbers; 2]>,
    options: Option<Box<[Sum]>>,
}

impl Node {
    fn numbers(&self, size: u32) -> ProofNumbers {
        match self.value {
            Some(value) if value == size => ProofNumbers::LOST,
            Some(_) => ProofNumbers::WON,
            None => self.numbers.get(size as usize).copied().unwrap_or(self.guess.times(1.0 + size as f32 / 2.0)),
        }
    }

    fn set(&mut self, size: u32, numbers: ProofNumbers) {
        while self.numbers.len() <= size as usize {
            self.numbers.push(self.numbers(self.numbers.len() as u32));
        }
        self.numbers[size as usize] = numbers;
    }

    fn least_possible_value(&self) -> u32 {
        self.numbers.iter().take_while(|&&numbers| numbers == ProofNumbers::WON).count() as u32
    }
}

/// Who wins a part plus a nimber.
#[derive(Clone, Copy)]
struct Question {
    part: u32,
    size: u32,
}

/// How a sum stands, and what to ask next.
#[derive(Clone, Copy)]
struct Lead {
    numbers: ProofNumbers,
    next: Option<Question>,
    /// Whether that question is the sum itself, and not one about a smaller part of it.
    is_whole: bool,
}

/// One thread's parts. Their values also go into the shared table.
pub(in crate::engine) struct ProofTree<P>(OrderedMap<P, Node>);

impl<P> Default for ProofTree<P> {
    fn default() -> Self {
        ProofTree(OrderedMap::default())
    }
}

impl<P> ProofTree<P> {
    fn node(&self, part: u32) -> &Node {
        &self.0[part as usize]
    }

    fn lead(&self, parts: &[u32], mut size: u32) -> Lead {
        let mut open = SmallVec::<[u32; 4]>::new();
        for &part in parts {
            match self.node(part).value {
                Some(value) => size ^= value,
                None => open.push(part),
            }
        }
        match open[..] {
            [] => Lead {
                numbers: if size == 0 { ProofNumbers::LOST } else { ProofNumbers::WON },
                next: None,
                is_whole: true,
            },
            [part] => {
                Lead { numbers: self.node(part).numbers(size), next: Some(Question { part, size }), is_whole: true }
            }
            [ref smaller @ .., _] => {
                let numbers =
                    smaller.iter().map(|&part| self.node(part).numbers(self.node(part).least_possible_value()));
                let work = numbers.map(|numbers| numbers.win.min(numbers.loss)).sum();
                let next = Question { part: smaller[0], size: self.node(smaller[0]).least_possible_value() };
                Lead { numbers: ProofNumbers { win: work, loss: work }, next: Some(next), is_whole: false }
            }
        }
    }

    /// The numbers of a question whose options are listed, its most promising option, and the work to win by the next best.
    fn review(&self, Question { part, size }: Question) -> (ProofNumbers, Lead, f32) {
        let options = self.node(part).options.iter().flatten().map(|(parts, known)| self.lead(parts, known ^ size));
        let mut best = Lead { numbers: ProofNumbers::UNBOUNDED, next: None, is_whole: true };
        let (mut loss, mut runner_up) = (0.0, f32::INFINITY);
        for lead in options.chain((0..size).map(|smaller| self.lead(&[part], smaller))) {
            loss += lead.numbers.win;
            runner_up = runner_up.min(lead.numbers.loss.max(best.numbers.loss));
            best = if lead.numbers.loss < best.numbers.loss { lead } else { best };
        }
        (ProofNumbers { win: best.numbers.loss, loss }, best, runner_up)
    }
}

impl<P: Part> NimSearch<P> for ProofTree<P> {
    const NAME: MethodName = MethodName::ProofNumberSearch;

    /// The tree cannot forget, so it withdraws when memory is short.
    fn equals(&mut self, searcher: &mut Searcher<P>, part: &P, size: u32, _: OnBusy) -> Result<Option<bool>> {
        // The numbers are not shared, so a second thread would only repeat the work of the first.
        if searcher.engine.is_helper() {
            return Err(Signal::Dismissed.into());
        }
        let question = Question { part: self.place_of(searcher, part)?, size };
        while !self.node(question.part).numbers(size).is_settled() {
            if searcher.engine.budget().is_short_of_memory() {
                return Ok(None);
            }
            self.work_on(searcher, question, ProofNumbers::UNBOUNDED)?;
        }
        Ok(Some(self.node(question.part).numbers(size) == ProofNumbers::LOST))
    }
}

impl<P: Part> ProofTree<P> {
    /// The place of a part in the tree, which it joins if it is new.
    fn place_of(&mut self, searcher: &Searcher<P>, part: &P) -> Result<u32> {
        if let Some(place) = self.0.get_index_of(part) {
            return Ok(place as u32);
        }
        let value = match Knowledge::of(searcher, part, searcher.table.get(part))? {
            Knowledge::Exactly(value) => Some(value),
            Knowledge::Excluded(_) => None,
        };
        let guess = searcher.rules.proof_numbers(part).unwrap_or(ProofNumbers { win: 1.0, loss: 1.0 });
        let node = Node { value, guess, numbers: SmallVec::new(), options: None };
        Ok(self.0.insert_full(part.clone(), node).0 as u32)
    }

    fn list_options(&mut self, searcher: &mut Searcher<P>, place: usize) -> Result<()> {
        let part = self.0.get_index(place).expect("it has a place").0.clone();
        let mut options = Vec::<Sum>::new();
        searcher.rules.options(&part, Wanted::SharedMoves, &mut |_, option| {
            let sum = NimSum::of(searcher, option)?;
            let places = sum.large.iter().map(|part| self.place_of(searcher, part)).collect::<Result<_>>()?;
            options.push((places, sum.known));
            Ok(ControlFlow::Continue(()))
        })?;
        options.sort_unstable();
        options.dedup();
        self.0[place].options = Some(options.into());
        Ok(())
    }

    /// Works until the question is settled, or one of its numbers reaches its limit, or memory is short.
    fn work_on(&mut self, searcher: &mut Searcher<P>, question: Question, limits: ProofNumbers) -> Result<()> {
        let (budget, params, place) = (searcher.engine.budget(), &searcher.engine.params, question.part as usize);
        if self.0[place].options.is_none() {
            self.list_options(searcher, place)?;
        }
        while self.0[place].value.is_none() {
            let (numbers, best, runner_up) = self.review(question);
            let (part, node) = self.0.get_index_mut(place).expect("it has a place");
            budget.spend(params.steps_per_proof_option * node.options.as_ref().map_or(0, |options| options.len()))?;
            node.set(question.size, numbers);
            if numbers.loss == 0.0 {
                (node.value, node.options) = (Some(question.size), None);
                searcher.note_value(part, PackedValue::nimber(question.size));
            }
            let is_over = numbers.win >= limits.win || numbers.loss >= limits.loss || budget.is_short_of_memory();
            let Some(next) = best.next.filter(|_| !is_over) else { break };
            let own = self.node(next.part).numbers(next.size);
            let inner = match best.is_whole {
                true => ProofNumbers {
                    win: limits.loss - numbers.loss + own.win,
                    loss: limits.win.min(runner_up * params.proof_patience),
                },
                false => own.times(params.proof_patience_for_parts),
            };
            // Rounding must not leave it with no room.
            let least = own.times(1.01);
            let inner = ProofNumbers { win: inner.win.max(least.win), loss: inner.loss.max(least.loss) };
            searcher.one_move_deeper(|searcher| self.work_on(searcher, next, inner))?;
        }
        Ok(())
    }
}
