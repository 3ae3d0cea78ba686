//! Grundy values by search, after Lemoine and Viennot: to show that a part is not `*n`, one option that is will do.

use crate::base::error::Result;
use crate::base::stack::deeper;
use crate::base::table::{WordTable, hash_of};
use crate::engine::{Engine, Parts, Rules, Solver};
use crate::value::{PackedValue, Player};
use smallvec::SmallVec;
use std::sync::Arc;

/// A known win usually turns up early, so options are split only as far ahead as prefetching needs.
const LOOK_AHEAD: usize = 3;

/// What is known of a part's Grundy value. Bit `n` of the low half is set if it is not `n`.
#[derive(Clone, Copy, Default)]
struct Knowledge(u32);

impl Knowledge {
    const EXCLUDED: u32 = (1 << 16) - 1;
    /// Some thread has been at work on it, so it is best left for last.
    const BUSY: u32 = 1 << 16;
    /// From this bit up is the value plus one, or 0.
    const EXACT: u32 = 17;

    fn excluding(grundy: u32) -> u32 {
        1_u32.checked_shl(grundy).unwrap_or(0) & Self::EXCLUDED
    }

    fn exactly(grundy: u32) -> u32 {
        if grundy < 1 << 14 { (grundy + 1) << Self::EXACT } else { 0 }
    }

    fn exact(self) -> Option<u32> {
        (self.0 >> Self::EXACT).checked_sub(1)
    }

    fn says(self, grundy: u32) -> Option<bool> {
        self.exact().map(|exact| exact == grundy).or((self.0 & Self::excluding(grundy) != 0).then_some(false))
    }
}

/// An option: large parts in standard form with the largest last, and the Grundy value of the others.
struct Sum<P> {
    large: SmallVec<[P; 2]>,
    known: u32,
    effort: i64,
}

struct Search<'a, R: Rules> {
    engine: &'a Engine,
    rules: &'a R,
    solver: Solver<'a, R>,
    table: Arc<WordTable<R::Position>>,
}

impl Engine {
    /// The worth of a position of an impartial ruleset.
    pub fn search_grundy<R: Rules>(&self, rules: &R, position: &R::Position) -> Result<PackedValue> {
        self.in_parallel(|engine| {
            let mut search = Search { engine, rules, solver: Solver::new(engine, rules), table: engine.memory(rules) };
            let sum = search.sum(position.clone())?;
            Ok(PackedValue::impartial(search.total(sum.known, &sum.large)?))
        })
    }
}

impl<R: Rules> Search<'_, R> {
    #[inline]
    fn knowledge(&self, part: &R::Position) -> Knowledge {
        self.table.update(hash_of(part), part, |word| Knowledge(*word))
    }

    #[inline]
    fn sum(&mut self, position: R::Position) -> Result<Sum<R::Position>> {
        let mut parts = Parts::new();
        self.rules.split(position, &mut parts);
        let mut sum = Sum { large: SmallVec::new(), known: parts.star, effort: 0 };
        for part in &parts.open {
            if self.rules.is_small(part) {
                sum.known ^=
                    self.solver.part_value_packed(part)?.grundy().expect("an impartial ruleset has only Grundy values");
            } else {
                let (standard, _) = self.rules.normalise(part);
                self.table.prefetch(hash_of(&standard));
                sum.large.push(standard);
            }
        }
        if sum.large.len() > 1 {
            sum.large.sort_by_key(|part| self.rules.size(part));
        }
        Ok(sum)
    }

    fn total(&mut self, mut total: u32, parts: &[R::Position]) -> Result<u32> {
        for part in parts {
            let mut grundy = 0;
            while !self.has_nim_value(part, grundy)? {
                grundy += 1;
            }
            total ^= grundy;
        }
        Ok(total)
    }

    /// Whether `part + *grundy` is a loss for the player to move.
    fn has_nim_value(&mut self, part: &R::Position, grundy: u32) -> Result<bool> {
        let hash = hash_of(part);
        let known = self.table.update(hash, part, |word| {
            let known = Knowledge(*word).says(grundy);
            *word |= if known.is_none() { Knowledge::BUSY } else { 0 };
            known
        });
        if let Some(answer) = known {
            return Ok(answer);
        }
        self.engine.expanding()?;
        let mut learnt = 0;
        let answer = !deeper(|| self.has_winning_move(part, grundy, &mut learnt))?;
        learnt |= if answer { Knowledge::exactly(grundy) } else { Knowledge::excluding(grundy) };
        self.table.update(hash, part, |word| *word = *word & !Knowledge::BUSY | learnt);
        Ok(answer)
    }

    /// Notes in `excluded` the values of options that it comes across.
    fn has_winning_move(&mut self, part: &R::Position, grundy: u32, excluded: &mut u32) -> Result<bool> {
        let (engine, rules) = (self.engine, self.rules);
        let mut positions = self.solver.options(part, Player::Left)?.into_iter();
        let (mut options, mut open) = (Vec::with_capacity(positions.len()), SmallVec::<[usize; 32]>::new());
        let effort = rules.steps_per_move(part);
        for index in 0..positions.len() {
            for position in positions.by_ref().take(index + LOOK_AHEAD - options.len()) {
                engine.budget().spend(effort)?;
                options.push(self.sum(position)?);
            }
            let sum = &mut options[index];
            match self.at_a_glance(sum, grundy) {
                Some(true) => return Ok(true),
                Some(false) if sum.large.is_empty() => *excluded |= Knowledge::excluding(sum.known),
                Some(false) => {}
                None => open.push(index),
            }
        }
        for &index in &open {
            let sum = &mut options[index];
            for part in &sum.large {
                sum.effort += rules.estimate(part, &mut self.solver)?.effort;
            }
        }
        open.sort_by_key(|&index| options[index].effort);
        let listed = open.len();
        for turn in 0.. {
            let Some(&index) = open.get(turn) else { break };
            let (largest, others) = options[index].large.split_last().expect("other sums are settled at a glance");
            if (1..listed).contains(&turn)
                && engine.is_in_parallel()
                && self.knowledge(largest).0 & Knowledge::BUSY != 0
            {
                open.push(index);
                continue;
            }
            let rest = self.total(options[index].known, others)?;
            if self.has_nim_value(largest, grundy ^ rest)? {
                return Ok(true);
            }
        }
        for smaller in 0..grundy {
            if self.has_nim_value(part, smaller)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Replaces the parts whose values have been found, and says whether the sum is `*grundy` if that is known.
    #[inline]
    fn at_a_glance(&self, sum: &mut Sum<R::Position>, grundy: u32) -> Option<bool> {
        let mut last = Knowledge::default();
        sum.large.retain(|part| {
            let knowledge = self.knowledge(part);
            match knowledge.exact() {
                Some(exact) => sum.known ^= exact,
                None => last = knowledge,
            }
            knowledge.exact().is_none()
        });
        // A part that has been searched before has many of its options in the table.
        sum.effort = -i64::from((last.0 & Knowledge::EXCLUDED).count_ones()) * 16;
        match sum.large.len() {
            0 => Some(sum.known == grundy),
            1 => last.says(grundy ^ sum.known),
            _ => None,
        }
    }
}
