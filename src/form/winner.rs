//! Who wins a form. Each kind of sum goes to the solver in the way that knows most about it.

use super::{FormRules, Game, SearchClass, evaluate, impartiality, mirror, moves, questions};
use crate::base::error::Result;
use crate::base::number::{Dyadic, Integer};
use crate::engine::{Engine, Proof};
use crate::value::{PackedValue, Player, Sign};

/// The steps in which most forms that people write are evaluated, so that no search need be set up.
pub(super) const QUICK_STEPS: u64 = 1 << 15;
/// More copies of a part than this are multiplied as a value rather than played.
pub(super) const MAX_COPIES: usize = 7;

/// A part of a sum and its number of copies, which is negative for copies of its negative.
pub(super) type Copies = (Game, Integer);

fn is_known(game: &Game) -> bool {
    game.as_value().is_some() || game.known_value().is_some()
}

pub(super) fn search_class((part, count): &Copies) -> Option<SearchClass> {
    let is_playable = !is_known(part) && count.abs() <= MAX_COPIES.into();
    part.any_position().filter(|_| is_playable)?.search_class()
}

/// Whether `first` wins by starting. If not, the opponent does: a game that may be drawn fails as loopy.
pub(crate) fn wins_first(engine: &Engine, game: &Game, first: Player) -> Result<bool> {
    let parts = if is_known(game) { None } else { questions::tally(engine, game)? };
    let parts = parts.unwrap_or_else(|| vec![(game.clone(), Integer::ONE)]);
    let is_native = |part: &Game| part.any_position().is_some_and(|position| !position.is_defined());
    let mut forms = parts.iter().map(|(part, _)| part).filter(|part| !is_known(part) && !is_native(part));
    if engine
        .budget()
        .take_turn(QUICK_STEPS, || forms.try_for_each(|form| evaluate::value(engine, form).map(drop)))?
        .is_none()
    {
        let term = |(part, count): &Copies| {
            let part =
                part.known_value().map_or(Ok(part.clone()), |value| engine.values.unpack(value).map(Game::from))?;
            moves::signed(engine, Sign::of(count), &part.copies(count.abs()))
        };
        return FormRules::wins_first(engine, &parts.iter().map(term).collect::<Result<Vec<_>>>()?, first);
    }
    let plainly = || match wins_natively(engine, &parts, first)? {
        Some(wins) => Ok(wins),
        None => Ok(engine.values.left_wins_first_in_sum(&values_of(engine, parts.iter(), Sign::favouring(first))?)?),
    };
    if parts.iter().any(|part| search_class(part).is_some()) {
        if let Some(wins) = engine.budget().take_turn(QUICK_STEPS, plainly)? {
            return Ok(wins);
        }
        if let Some(wins) = wins_by_margin(engine, &parts, first)? {
            return Ok(wins);
        }
        if let Some(wins) = mirror::wins_by_mirroring(engine, &parts, first)? {
            return Ok(wins);
        }
    }
    plainly()
}

/// Whether `first` wins, if the stop of the other parts is further from 0 than the boards and graphs could move it.
/// An impartial game moves no stop, and no game moves one by more than the length of its longest play.
fn wins_by_margin(engine: &Engine, parts: &[Copies], first: Player) -> Result<Option<bool>> {
    let (searched, others): (Vec<_>, Vec<_>) = parts.iter().partition(|part| search_class(part).is_some());
    let mut margin = Integer::ZERO;
    for (part, count) in searched {
        if !impartiality::is_own_negative(engine, part)? {
            let Some(moves) = part.analysis(engine)?.and_then(|analysis| analysis.most_moves()) else {
                return Ok(None);
            };
            margin = &margin + &(&count.abs() * &moves.into());
        }
    }
    let rest = engine.values.unpack(engine.values.total(&values_of(
        engine,
        others.into_iter(),
        Sign::favouring(first),
    )?)?)?;
    let (stop, margin) = (engine.values.summary(rest)?.stops.left, Dyadic::from(margin));
    Ok((stop > margin || stop < -&margin).then_some(stop > margin))
}

/// Searches the largest position together with those of its class, and takes the values of the other parts.
fn wins_natively(engine: &Engine, parts: &[Copies], first: Player) -> Result<Option<bool>> {
    let classes: Vec<_> = parts.iter().map(search_class).collect();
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

/// The values of some parts, each taken with this sign.
pub(super) fn values_of<'p>(
    engine: &Engine,
    parts: impl Iterator<Item = &'p Copies>,
    sign: Sign,
) -> Result<Vec<PackedValue>> {
    let value_of = |(part, count): &Copies| {
        let value = engine.values.unpack(evaluate::packed_value(engine, part, Proof::ValueOnly)?)?;
        Ok(engine.values.signed(sign, engine.values.multiple(count, value)?)?.into())
    };
    parts.map(value_of).collect()
}

/// Whether `g <= h`.
pub(crate) fn at_most(engine: &Engine, g: &Game, h: &Game) -> Result<bool> {
    let values = || Ok((evaluate::value(engine, g)?, evaluate::value(engine, h)?));
    match engine.budget().take_turn(QUICK_STEPS, values)? {
        Some((g, h)) => Ok(engine.values.at_most(g, h)?),
        None => Ok(!wins_first(engine, &moves::difference(engine, g, h)?, Player::Left)?),
    }
}
