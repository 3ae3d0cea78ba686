//! The solver: the two questions that it answers, and the methods that take turns at each.

use super::evaluation::Stack;
use super::search::{ProofTree, SmallParts};
use super::turns::Method;
use super::{Engine, Estimate, Oracle, Part, Parts, PositionTable, Rules, SearchMemory};
use crate::base::error::Result;
use crate::base::table::Lossy;
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign, Value};
use smallvec::SmallVec;
use std::sync::atomic::Ordering::Relaxed;

/// Small enough to stay in a core's own cache.
const RECENT_PARTS: usize = 1 << 12;
const RECENT_LOWER_BOUNDS: usize = 1 << 14;

/// What must be shown along with a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Proof {
    /// That play always ends. A search does not show this, since it leaves most followers unseen.
    PlayEnds,
    /// Nothing more. The game may be loopy, and equal to a short one.
    ValueOnly,
}

/// One thread's work on one ruleset.
pub(crate) struct Solver<'a, P: Part> {
    pub engine: &'a Engine,
    pub(super) rules: &'a dyn Rules<P>,
    pub(super) table: &'a dyn PositionTable<P>,
    pub(super) memory: &'a SearchMemory<P>,
    pub(super) stack: Stack<P>,
    /// The values of parts as they turn up, so that a hit needs neither symmetry nor a lock.
    pub(super) recent: Lossy<P, PackedValue>,
    pub(super) estimates: Lossy<P, Estimate>,
    lower_bounds: ByPlayer<Lossy<P, LowerBound>>,
    pub(super) small: SmallParts,
    pub(super) proof_tree: ProofTree<P>,
    /// How many moves deep the present search is.
    pub(super) plies: usize,
    /// Whether a search keeps only one large part of a sum, and finds the values of the others.
    pub(super) evaluates_parts: bool,
    /// What the tables were last told.
    pub(super) is_saving_memory: Option<bool>,
}

impl<'a, P: Part> Solver<'a, P> {
    pub fn new(engine: &'a Engine, rules: &'a dyn Rules<P>) -> Self {
        let at_most = |entries: usize| entries.min(engine.tuning.cache_limit);
        Solver {
            engine,
            rules,
            table: rules.table(),
            memory: rules.search_memory(),
            stack: Stack::default(),
            recent: Lossy::new(at_most(RECENT_PARTS)),
            estimates: Lossy::new(at_most(RECENT_PARTS)),
            lower_bounds: ByPlayer::new(|_| Lossy::new(at_most(RECENT_LOWER_BOUNDS))),
            small: SmallParts::default(),
            proof_tree: ProofTree::default(),
            plies: 0,
            evaluates_parts: false,
            is_saving_memory: None,
        }
    }

    /// The value of a sum.
    pub fn value(&mut self, sum: &Parts<P>, proof: Proof) -> Result<PackedValue> {
        let terms = self.terms(sum, |solver, part| solver.part_value(part, proof))?;
        Ok(self.engine.values.total(&terms)?)
    }

    /// Whether `first` wins by starting in a sum.
    pub fn wins_first(&mut self, sum: &Parts<P>, first: Player) -> Result<bool> {
        let (engine, rules) = (self.engine, self.rules);
        let share = sum.open.iter().map(|(part, _)| rules.shares(part).outcome).reduce(f32::min).unwrap_or(1.0);
        // Evaluation costs the sum of the parts' costs, and a search more like their product.
        let share = 2.0 * share / sum.open.len().clamp(1, 4).pow(2) as f32;
        let is_impartial = engine.values.nim_value(sum.settled(&engine.values)?).is_some()
            && sum.open.iter().all(|(part, _)| rules.looks_impartial(part));
        engine.dovetail(&|| share, &mut |method| match method {
            Method::Search if is_impartial => self.search_for_nonzero(sum),
            Method::Search => self.search_for_winner(sum, first),
            // The search for a Grundy value begins by asking who wins, so it would only repeat the other method's work.
            Method::Evaluation if is_impartial => self.wins_by_values(sum, first, &Self::evaluate_part),
            Method::Evaluation => {
                self.wins_by_values(sum, first, &|solver, part| solver.part_value(part, Proof::ValueOnly))
            }
        })
    }

    fn wins_by_values(
        &mut self,
        sum: &Parts<P>,
        first: Player,
        part_value: &dyn Fn(&mut Self, &P) -> Result<PackedValue>,
    ) -> Result<bool> {
        let (values, mut terms) = (&self.engine.values, self.terms(sum, part_value)?);
        for term in &mut terms {
            *term = values.packed_signed(Sign::favouring(first), *term)?;
        }
        Ok(values.left_wins_first_in_sum(&terms)?)
    }

    /// The values of the parts of a sum.
    pub(super) fn terms(
        &mut self,
        sum: &Parts<P>,
        part_value: impl Fn(&mut Self, &P) -> Result<PackedValue>,
    ) -> Result<SmallVec<[PackedValue; 4]>> {
        let (values, mut terms) = (&self.engine.values, SmallVec::new());
        for (part, sign) in &sum.open {
            terms.push(values.packed_signed(*sign, part_value(self, part)?)?);
        }
        terms.extend(Some(sum.settled(values)?).filter(|&settled| settled != PackedValue::ZERO));
        Ok(terms)
    }

    fn part_value(&mut self, part: &P, proof: Proof) -> Result<PackedValue> {
        let (engine, rules) = (self.engine, self.rules);
        if proof == Proof::PlayEnds && !rules.always_ends(part) {
            return self.evaluate_part(part);
        }
        let (shares, is_impartial) = (rules.shares(part), rules.looks_impartial(part));
        if !is_impartial {
            let number = engine.dovetail(&|| shares.number, &mut |method| match method {
                Method::Evaluation => self.evaluate_part(part).map(Some),
                Method::Search => self.search_for_number(part),
            })?;
            if let Some(value) = number {
                return Ok(value);
            }
        }
        let values_found = &self.memory.values_found;
        let before = values_found.load(Relaxed);
        engine.dovetail(&|| shares.of_value_after(values_found.load(Relaxed) - before), &mut |method| match method {
            Method::Evaluation => self.evaluate_part(part),
            Method::Search if is_impartial => self.search_for_nim_value(part),
            Method::Search => self.search_for_value(part),
        })
    }

    /// The value of a position that a theorem asks about.
    pub fn evaluate(&mut self, position: P) -> Result<Value> {
        let (values, sum) = (&self.engine.values, self.rules.split(position));
        let mut total = PackedValue::ZERO;
        for (part, sign) in &sum.open {
            total = values.add_packed(total, values.packed_signed(*sign, self.evaluate_part(part)?)?)?;
        }
        Ok(values.unpack(values.add_packed(total, sum.settled(values)?)?)?)
    }

    pub(super) fn with_oracle<T>(&mut self, ask: impl FnOnce(&mut Oracle<P>) -> T) -> T {
        let mut lower_bounds = std::mem::replace(&mut self.lower_bounds, ByPlayer::new(|_| Lossy::new(1)));
        let engine = self.engine;
        let answer = ask(&mut Oracle {
            engine,
            evaluate: &mut |position| self.evaluate(position),
            lower_bounds: &mut lower_bounds,
        });
        self.lower_bounds = lower_bounds;
        answer
    }
}
