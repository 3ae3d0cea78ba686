//! Which methods race for each question about parts.
//!
//! Evaluation always leads, since it gives the answer in the end. A search may give it far sooner, or far later. A
//! ruleset chooses no method outright, but its [`Shares`](super::Shares) say how much time each search gets.

use super::search::{NimValue, NimWinner, NumberSearch, OutcomeSearch, Searcher, ValueSearch};
use super::{Engine, MethodName, Pace, Part, Parts, Race, checkpoint, method};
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
    let (engine, rules) = (searcher.engine, searcher.rules);
    if engine.budget().keeper().is_none() || proof == Proof::PlayEnds && !rules.always_ends(part) {
        return race_for_value(searcher, part, proof);
    }
    let (standard, sign) = rules.normalise(part);
    let value = checkpoint::value(engine, rules, &standard, || race_for_value(searcher, &standard, proof).map(Some))?;
    let value = value.expect("a race gives an answer");
    searcher.note_value(&standard, value);
    Ok(engine.values.packed_signed(sign, value)?)
}

fn race_for_value<P: Part>(searcher: &mut Searcher<P>, part: &P, proof: Proof) -> Result<PackedValue> {
    let (rules, mut race) = (searcher.rules, Race::new(searcher.engine));
    let evaluation = &mut method(MethodName::Evaluation, Pace::EVEN, |searcher: &mut Searcher<P>| {
        searcher.evaluator.value(part).map(Some)
    });
    if proof == Proof::PlayEnds && !rules.always_ends(part) {
        return race.run(searcher, &mut [evaluation]);
    }
    let shares = rules.shares(part);
    if !rules.looks_impartial(part) {
        let (number_search, value_search) = (&mut NumberSearch { part, shares }, &mut ValueSearch::new(part, shares));
        return race.run(searcher, &mut [evaluation, number_search, value_search]);
    }
    race.run(searcher, &mut [evaluation, &mut NimValue { part, share: shares.value }])
}

pub(super) fn wins_first<P: Part>(searcher: &mut Searcher<P>, sum: &Parts<P>, first: Player) -> Result<bool> {
    let (rules, values, mut race) = (searcher.rules, &searcher.engine.values, Race::new(searcher.engine));
    let share = share_for_winner(searcher, sum);
    let is_impartial = values.nim_value(sum.settled(values)?).is_some()
        && sum.open.iter().all(|(part, _)| rules.looks_impartial(part));
    if !is_impartial {
        let by_values = &mut method(None, Pace::EVEN, |searcher| {
            wins_by_values(searcher, sum, first, |searcher, part| value(searcher, part, Proof::ValueOnly))
        });
        return race.run(searcher, &mut [by_values, &mut OutcomeSearch { sum, first, share }]);
    }
    // The search for a Grundy value begins by asking who wins. So here the values come from evaluation alone, or the
    // leader would only repeat the work of its rival.
    let evaluation = &mut method(MethodName::Evaluation, Pace::EVEN, |searcher| {
        wins_by_values(searcher, sum, first, |searcher, part| searcher.evaluator.value(part))
    });
    race.run(searcher, &mut [evaluation, &mut NimWinner { sum, share }])
}

/// Evaluation costs the sum of the parts' costs, and a search more like their product. So more parts mean a lesser share.
/// A value with many options counts as a part, since the search must play that out too.
fn share_for_winner<P: Part>(searcher: &Searcher<P>, sum: &Parts<P>) -> f32 {
    let Engine { params, values, .. } = searcher.engine;
    let is_broad = sum.value.id().is_some_and(|value| values.breadth(value) > params.uncounted_breadth);
    let parts = sum.open.len() + usize::from(is_broad);
    let least = sum.open.iter().map(|(part, _)| searcher.rules.shares(part).outcome).reduce(f32::min).unwrap_or(1.0);
    params.outcome_share * least / parts.clamp(1, params.most_counted_parts).pow(2) as f32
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
