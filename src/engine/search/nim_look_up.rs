//! What the Grundy search can say of an impartial sum with no move made: from the tables, or else as a guess.

use super::best_first::Standing;
use super::nim_sum::{NimSum, Term};
use super::searcher::Searcher;
use crate::base::error::Result;
use crate::base::signal::Signal;
use crate::base::table::Key;
use crate::engine::search_table::{NimKnowledge, Question};
use crate::engine::{Part, Parts, ProofNumbers};
use crate::value::PackedValue;

impl<P: Part> Term<P> {
    #[inline(always)]
    pub fn new(searcher: &Searcher<P>, part: &P) -> Self {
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
    pub fn write_key(&self, searcher: &Searcher<P>, key: &mut Key) -> bool {
        NimKnowledge::begin_key(key, self.serial_number);
        self.serial_number.is_some() || searcher.rules.write_key(&self.part, key) && key.fits()
    }

    #[inline(always)]
    pub fn look_up(&self, searcher: &Searcher<P>) -> NimKnowledge {
        let room = &mut None;
        searcher.memory.table().nim_knowledge(self.hash, move || {
            let key = Option::insert(room, Key::default());
            self.write_key(searcher, key);
            key
        })
    }

    /// The numbers of this part beside `*size`, as they were last left, or else as a guess.
    #[inline]
    pub fn numbers(&self, searcher: &mut Searcher<P>, size: u32, known: NimKnowledge) -> Result<ProofNumbers> {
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
    pub fn of(searcher: &mut Searcher<P>, parts: &Parts<P>) -> Result<Self> {
        let mut sum = NimSum::zero();
        sum.add(searcher, parts)?;
        Ok(sum)
    }

    #[inline(always)]
    pub fn add(&mut self, searcher: &mut Searcher<P>, parts: &Parts<P>) -> Result<()> {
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
    pub fn settle(&mut self, index: usize, value: u32) {
        self.known ^= value;
        self.large.remove(index);
        self.least_of_first = 0;
    }

    /// Replaces the parts whose values are in the table. It says whether the player to move wins beside `*size`, if that is known.
    #[inline]
    pub fn look_up(&mut self, searcher: &Searcher<P>, size: u32) -> Option<bool> {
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
    pub fn numbers(&self, searcher: &mut Searcher<P>, size: u32) -> Result<ProofNumbers> {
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
pub(super) fn nimber_size<P: Part>(searcher: &Searcher<P>, value: PackedValue) -> Result<u32, Signal> {
    searcher.engine.values.nim_value(value).ok_or(Signal::Unsuited)
}
