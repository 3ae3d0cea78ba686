//! Who wins a form. Each kind of sum goes to the solver in the way that knows most about it.

use super::evaluate::values_of;
use super::tally::{Copies, is_known, is_own_negative, search_class, tally};
use super::{FormRules, Game, evaluate, mirror, moves};
use crate::base::error::Result;
use crate::base::number::{Dyadic, Integer};
use crate::engine::{Engine, Method, MethodName, Pace, Race, method};
use crate::value::{Player, Sign};

/// Whether `first` wins by starting. If not, the opponent does: a game that may be drawn fails as loopy.
pub(crate) fn wins_first(engine: &Engine, game: &Game, first: Player) -> Result<bool> {
    game.refuse_scoring()?;
    let parts = if is_known(game) { None } else { tally(engine, game)? };
    let parts = parts.unwrap_or_else(|| vec![(game.clone(), Integer::ONE)]);
    if !forms_are_quick(engine, &parts)? {
        return wins_by_playing_forms(engine, &parts, first);
    }
    if parts.iter().all(|part| search_class(engine, part).is_none()) {
        return wins_plainly(engine, &parts, first);
    }
    // The short cuts are worth a try only once the question has proved long.
    let plainly = |pace| method(None, pace, |_| wins_plainly(engine, &parts, first).map(Some));
    let plan: &mut [&mut dyn Method<_, _>] = &mut [
        &mut plainly(Pace::Once(engine.params.quick_steps)),
        &mut method(MethodName::Margin, Pace::TO_THE_END, |_| wins_by_margin(engine, &parts, first)),
        &mut method(MethodName::MirrorStrategy, Pace::TO_THE_END, |_| mirror::wins_by_mirroring(engine, &parts, first)),
        &mut plainly(Pace::EVEN),
    ];
    Race::new(engine).run(&mut (), plan)
}

/// Tries to evaluate the parts that no ruleset solves in its own way, and says whether that was soon done.
fn forms_are_quick(engine: &Engine, parts: &[Copies]) -> Result<bool> {
    let is_native = |part: &Game| {
        part.any_position().is_some_and(|position| !position.is_defined() || position.search_class().is_some())
    };
    let mut forms = parts.iter().map(|(part, _)| part).filter(|part| !is_known(part) && !is_native(part));
    let evaluate_all = || forms.try_for_each(|form| evaluate::value(engine, form).map(drop));
    Ok(engine.budget().run_slice(engine.params.quick_steps, evaluate_all)?.is_some())
}

fn wins_by_playing_forms(engine: &Engine, parts: &[Copies], first: Player) -> Result<bool> {
    let term = |(part, count): &Copies| {
        let part = part
            .known_value()
            .map_or(Ok(part.clone()), |value| engine.values.unpack(value).map(|value| value.to_game(engine)))?;
        moves::signed(engine, Sign::of(count), &part.copies(count.abs()))
    };
    FormRules::wins_first(engine, &parts.iter().map(term).collect::<Result<Vec<_>>>()?, first)
}

fn wins_plainly(engine: &Engine, parts: &[Copies], first: Player) -> Result<bool> {
    if let Some(wins) = wins_natively(engine, parts, first)? {
        return Ok(wins);
    }
    let terms = values_of(engine, parts.iter(), Sign::favouring(first))?;
    Ok(engine.values.left_wins_first_in_sum(&terms)?)
}

/// Whether `first` wins, if the stop of the other parts is further from 0 than the boards and graphs could move it.
/// An impartial game moves no stop, and no game moves one by more than the length of its longest play.
fn wins_by_margin(engine: &Engine, parts: &[Copies], first: Player) -> Result<Option<bool>> {
    let (searched, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| search_class(engine, part).is_some());
    let mut margin = Integer::ZERO;
    for (part, count) in searched {
        if !is_own_negative(engine, part)? {
            let Some(moves) = part.analysis(engine)?.and_then(|analysis| analysis.most_moves()) else {
                return Ok(None);
            };
            margin = &margin + &(&count.abs() * &moves.into());
        }
    }
    let terms = values_of(engine, others.into_iter(), Sign::favouring(first))?;
    let rest = engine.values.unpack(engine.values.total(&terms)?)?;
    let (stop, margin) = (engine.values.summary(rest)?.stops.left, Dyadic::from(margin));
    Ok((stop > margin || stop < -&margin).then_some(stop > margin))
}

/// Searches the largest position together with those of its class, and takes the values of the other parts.
fn wins_natively(engine: &Engine, parts: &[Copies], first: Player) -> Result<Option<bool>> {
    let classes: Vec<_> = parts.iter().map(|part| search_class(engine, part)).collect();
    let Some(largest) = classes.iter().flatten().max_by_key(|class| class.size) else { return Ok(None) };
    let (mut searched, mut others) = (Vec::new(), Vec::new());
    for (copies @ (part, count), class) in parts.iter().zip(&classes) {
        if class.is_some_and(|class| class.key == largest.key) {
            let sign = Sign::of(count);
            searched.extend(std::iter::repeat_n((part.clone(), sign), count.abs().to_usize().unwrap_or(0)));
        } else {
            others.push(copies);
        }
    }
    let rest = engine.values.unpack(engine.values.total(&values_of(engine, others.into_iter(), Sign::Plus)?)?)?;
    let solver = searched.first().and_then(|(part, _)| part.any_position()?.state().solver());
    solver.map_or(Ok(None), |solver| solver.wins_by_search(engine, &searched, rest, first))
}

/// Whether `g <= h`.
pub(crate) fn at_most(engine: &Engine, g: &Game, h: &Game) -> Result<bool> {
    let values = || Ok((evaluate::value(engine, g)?, evaluate::value(engine, h)?));
    match engine.budget().run_slice(engine.params.quick_steps, values)? {
        Some((g, h)) => Ok(engine.values.at_most(g, h)?),
        None => Ok(!wins_first(engine, &moves::difference(engine, g, h)?, Player::Left)?),
    }
}
