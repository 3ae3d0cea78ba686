//! A sum as a list of its distinct parts, each with its number of copies.

use super::{Game, Impartiality, SearchClass, moves};
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::table::OrderedMap;
use crate::engine::Engine;
use crate::value::Sign;
use std::ops::ControlFlow;

/// A part of a sum and its number of copies, which is negative for copies of its negative.
pub(super) type Copies = (Game, Integer);

pub(super) fn is_known(game: &Game) -> bool {
    game.as_value().is_some() || game.known_value().is_some()
}

pub(super) fn search_class(engine: &Engine, (part, count): &Copies) -> Option<SearchClass> {
    let is_playable = !is_known(part) && count.abs() <= engine.params.most_played_copies.into();
    part.any_position().filter(|_| is_playable)?.search_class()
}

/// Whether this is a short position of a built-in ruleset or of rules, which is impartial at a glance.
pub(super) fn is_own_negative(engine: &Engine, game: &Game) -> Result<bool> {
    let position = game.any_position().filter(|position| position.state().always_ends() && !position.is_defined());
    position.map_or(Ok(false), |position| Ok(position.state().impartiality(engine)? == Impartiality::Proved))
}

/// Each distinct part of a sum with its number of copies. `None` for a huge sum.
///
/// A part cancels its negative only if play in it is known to end: `on - on` is drawn. Impartial parts cancel in pairs.
pub(super) fn tally(engine: &Engine, game: &Game) -> Result<Option<Vec<Copies>>> {
    let (mut tally, mut visited) = (OrderedMap::<(Game, Option<Sign>), Integer>::default(), 0);
    let walked = moves::some_summands(engine, game, &mut |sign, part, count| {
        let total = tally.entry((part.clone(), (!part.always_ends()).then_some(sign))).or_default();
        *total = &*total + &(count * &sign.factor().into());
        visited += 1;
        Ok(if visited > engine.params.most_tallied_parts { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    for ((part, _), count) in &mut tally {
        if count.abs() > Integer::ONE && is_own_negative(engine, part)? {
            *count = i32::from(count.is_odd()).into();
        }
    }
    let parts = tally.into_iter().filter(|(_, count)| !count.is_zero());
    Ok(walked.is_continue().then(|| parts.map(|((part, _), count)| (part, count)).collect()))
}
