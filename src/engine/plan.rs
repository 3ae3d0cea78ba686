//! Which methods race for each question about parts.
//!
//! Evaluation always leads, since it gives the answer in the end. A search may give it far sooner, or far later. A
//! ruleset chooses no method outright, but its [`Shares`](super::Shares) say how much time each search gets, and its
//! proof numbers let the Grundy search go best first.

use super::search::{DepthFirst, NimValue, NimWinner, NumberSearch, OutcomeSearch, ProofTree, Searcher, ValueSearch};
use super::{MethodName, Pace, Part, Parts, Plan, Race, method};
use crate::base::error::Result;
use crate::value::{PackedValue, Player, Sign};

/// What must be shown along with a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Proof {
    /// That play always ends. A search does not show this, since it leaves most followers unseen.
    PlayEnds,
    /// Nothing more. The game may be loopy, and equal to a short one.
    ValueOnly,
}

pub(super) fn value<P: Part>(searcher: &mut Searcher<P>, part: &P, proof: Proof) -> Result<PackedValue> {
    let plan = plan_for_value(searcher, part, proof);
    Race::new(searcher.engine).run(searcher, plan)
}

pub(super) fn wins_first<P: Part>(searcher: &mut Searcher<P>, sum: &Parts<P>, first: Player) -> Result<bool> {
    let plan = plan_for_winner(searcher, sum, first)?;
    Race::new(searcher.engine).run(searcher, plan)
}

fn plan_for_value<'q, 'a, P: Part>(
    searcher: &Searcher<'a, P>,
    part: &'q P,
    proof: Proof,
) -> Plan<'q, Searcher<'a, P>, PackedValue> {
    let rules = searcher.rules;
    let evaluation = method(MethodName::Evaluation, Pace::EVEN, |searcher: &mut Searcher<P>| {
        searcher.evaluator.value(part).map(Some)
    });
    if proof == Proof::PlayEnds && !rules.always_ends(part) {
        return vec![evaluation];
    }
    let shares = rules.shares(part);
    if !rules.looks_impartial(part) {
        return vec![evaluation, Box::new(NumberSearch { part, shares }), Box::new(ValueSearch::new(part, shares))];
    }
    let share = shares.value;
    let depth_first = Box::new(NimValue { search: DepthFirst, part, share });
    match rules.proof_numbers(part) {
        Some(_) => vec![evaluation, Box::new(NimValue { search: ProofTree::default(), part, share }), depth_first],
        None => vec![evaluation, depth_first],
    }
}

fn plan_for_winner<'q, 'a, P: Part>(
    searcher: &Searcher<'a, P>,
    sum: &'q Parts<P>,
    first: Player,
) -> Result<Plan<'q, Searcher<'a, P>, bool>> {
    let (rules, values, params) = (searcher.rules, &searcher.engine.values, &searcher.engine.params);
    let parts = || sum.open.iter().map(|(part, _)| part);
    let least_share = parts().map(|part| rules.shares(part).outcome).reduce(f32::min).unwrap_or(1.0);
    // Evaluation costs the sum of the parts' costs, and a search more like their product.
    let share = params.outcome_share * least_share / parts().len().clamp(1, params.most_counted_parts).pow(2) as f32;

    let is_impartial =
        values.nim_value(sum.settled(values)?).is_some() && parts().all(|part| rules.looks_impartial(part));
    if !is_impartial {
        let by_values = method(None, Pace::EVEN, move |searcher| {
            wins_by_values(searcher, sum, first, |searcher, part| value(searcher, part, Proof::ValueOnly))
        });
        return Ok(vec![by_values, Box::new(OutcomeSearch { sum, first, share })]);
    }
    // The search for a Grundy value begins by asking who wins. So here the values come from evaluation alone, or the
    // leader would only repeat the work of its rival.
    let evaluation = method(MethodName::Evaluation, Pace::EVEN, move |searcher| {
        wins_by_values(searcher, sum, first, |searcher, part| searcher.evaluator.value(part))
    });
    let depth_first = Box::new(NimWinner { search: DepthFirst, sum, share });
    Ok(match parts().all(|part| rules.proof_numbers(part).is_some()) {
        true => vec![evaluation, Box::new(NimWinner { search: ProofTree::default(), sum, share }), depth_first],
        false => vec![evaluation, depth_first],
    })
}

/// Finds the value of each part, and compares their sum with 0.
fn wins_by_values<P: Part>(
    searcher: &mut Searcher<P>,
    sum: &Parts<P>,
    first: Player,
    value_of: fn(&mut Searcher<P>, &P) -> Result<PackedValue>,
) -> Result<Option<bool>> {
    let values = &searcher.engine.values;
    let mut terms = sum.terms(values, |part| value_of(searcher, part))?;
    for term in &mut terms {
        *term = values.packed_signed(Sign::favouring(first), *term)?;
    }
    Ok(Some(values.left_wins_first_in_sum(&terms)?))
}
