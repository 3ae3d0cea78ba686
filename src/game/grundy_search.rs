//! Grundy values by search, after Lemoine and Viennot: to show that a part is not `*n`, one option that is will do.

use super::{Engine, Parts, Rules, Solver, Worth};
use crate::budget::deeper;
use crate::error::Result;
use crate::memo::Table;
use smallvec::SmallVec;
use std::sync::Arc;

/// What is known of a part's Grundy value.
#[derive(Clone, Copy, Default)]
struct Knowledge {
    exact: Option<u16>,
    /// Bit `n` is set if the value is not `n`.
    excluded: u16,
    /// Whether some thread has been at work on it, so that it is best left for last.
    is_busy: bool,
}

fn flag(grundy: u32) -> u16 {
    1_u16.checked_shl(grundy).unwrap_or(0)
}

impl Knowledge {
    fn says(self, grundy: u32) -> Option<bool> {
        let is_excluded = self.excluded & flag(grundy) != 0;
        self.exact.map(|exact| u32::from(exact) == grundy).or(is_excluded.then_some(false))
    }
}

/// An option: large parts in standard form with the largest last, and the Grundy value of the small ones.
struct Sum<P> {
    large: SmallVec<[P; 2]>,
    small: u32,
    effort: i64,
}

struct Search<'a, R: Rules> {
    engine: &'a Engine,
    rules: &'a R,
    solver: Solver<'a, R>,
    known: Arc<Table<R::Position, Knowledge>>,
}

impl Engine {
    /// The worth of a position of an impartial ruleset.
    pub fn search_grundy<R: Rules>(&self, rules: &R, position: &R::Position) -> Result<Worth> {
        self.with_team(|engine| {
            let mut search = Search { engine, rules, solver: Solver::new(engine, rules), known: engine.memory(rules) };
            let sum = search.sum(position.clone())?;
            Ok(Worth::impartial(search.total(sum.small, &sum.large)?))
        })
    }
}

impl<R: Rules> Search<'_, R> {
    #[inline]
    fn sum(&mut self, position: R::Position) -> Result<Sum<R::Position>> {
        let mut parts = Parts::new();
        self.rules.split(position, &mut parts);
        let mut sum = Sum { large: SmallVec::new(), small: parts.star, effort: 0 };
        for part in &parts.open {
            if self.rules.is_small(part) {
                sum.small ^=
                    self.solver.part_worth(part)?.grundy().expect("an impartial ruleset has only Grundy values");
            } else {
                sum.large.push(self.rules.normalise(part).0);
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
            while !self.is_worth(part, grundy)? {
                grundy += 1;
            }
            total ^= grundy;
        }
        Ok(total)
    }

    /// Whether `part + *grundy` is a loss for the player to move.
    fn is_worth(&mut self, part: &R::Position, grundy: u32) -> Result<bool> {
        let knowledge = self.known.update(part, |entry| {
            let entry = entry.get_or_insert_default();
            entry.is_busy |= entry.says(grundy).is_none();
            *entry
        });
        if let Some(answer) = knowledge.says(grundy) {
            return Ok(answer);
        }
        self.engine.expanding()?;
        let mut excluded = 0;
        let answer = !deeper(|| self.has_winning_move(part, grundy, &mut excluded))?;
        self.known.update(part, |entry| {
            let entry = entry.get_or_insert_default();
            entry.is_busy = false;
            entry.exact = entry.exact.or(u16::try_from(grundy).ok().filter(|_| answer));
            entry.excluded |= excluded | if answer { 0 } else { flag(grundy) };
        });
        Ok(answer)
    }

    /// Notes in `excluded` the values of options that it comes across.
    fn has_winning_move(&mut self, part: &R::Position, grundy: u32, excluded: &mut u16) -> Result<bool> {
        let (rules, mut options, mut open) = (self.rules, SmallVec::<[_; 64]>::new(), Vec::with_capacity(32));
        rules.sensible_moves(part, crate::Player::Left, |option| {
            options.push(option);
            Ok(self.engine.budget().spend(rules.size(part))?)
        })?;
        for option in options {
            let mut sum = self.sum(option)?;
            let mut knowledge = Knowledge::default();
            sum.large.retain(|part| {
                let known = self.known.get(part).unwrap_or_default();
                match known.exact {
                    Some(exact) => sum.small ^= u32::from(exact),
                    None => knowledge = known,
                }
                known.exact.is_none()
            });
            let verdict = match sum.large.len() {
                0 => {
                    *excluded |= flag(sum.small);
                    Some(sum.small == grundy)
                }
                1 => knowledge.says(grundy ^ sum.small),
                _ => None,
            };
            sum.effort -= i64::from(knowledge.excluded.count_ones()) * crate::tune!("SEEN", 0);
            match verdict {
                Some(true) => return Ok(true),
                Some(false) => continue,
                None => {}
            }
            for part in &sum.large {
                sum.effort += rules.appraise(part, &mut self.solver)?.effort;
            }
            sum.effort += i64::from(grundy ^ sum.small) * crate::tune!("NIM", 2);
            open.push(sum);
        }
        open.sort_by_key(|sum| sum.effort);
        let mut deferred = Vec::new();
        for (index, sum) in open.iter().enumerate() {
            if index > 0
                && self.engine.is_in_team()
                && sum.large.last().and_then(|largest| self.known.get(largest)).is_some_and(|known| known.is_busy)
            {
                deferred.push(sum);
            } else if self.is_sum_worth(sum, grundy)? {
                return Ok(true);
            }
        }
        for sum in deferred {
            if self.is_sum_worth(sum, grundy)? {
                return Ok(true);
            }
        }
        for smaller in 0..grundy {
            if self.is_worth(part, smaller)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_sum_worth(&mut self, sum: &Sum<R::Position>, grundy: u32) -> Result<bool> {
        let (largest, others) = sum.large.split_last().expect("a sum of small parts is settled at once");
        let rest = self.total(sum.small, others)?;
        self.is_worth(largest, grundy ^ rest)
    }
}
