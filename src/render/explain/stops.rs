//! Stops and cooling, each by its definition.

use crate::base::error::Result;
use crate::base::number::Dyadic;
use crate::form::{Game, evaluate};
use crate::render::words::{LISTED, math, words};
use crate::render::{Pen, Prose, Words};
use crate::value::{ByPlayer, Player, Value};

/// Below this depth, or once there are this many lines, results are only quoted.
const DEEPEST: usize = 4;
const LONGEST: usize = 40;

pub(super) fn has_room(prose: &Prose, depth: usize) -> bool {
    depth < DEEPEST && prose.0.len() < LONGEST
}

/// The first line, and the canonical form that the rest is about.
pub(super) fn opening(pen: Pen, game: &Game) -> Result<(Prose, Value)> {
    let (mut prose, value) = (Prose::default(), evaluate::short_value(pen.engine, game)?);
    prose.say(0, words!("Let ", math("G = "), pen.equation(game, &value.to_game(pen.engine))?, "."));
    Ok((prose, value))
}

pub(super) fn each_listed(
    options: &[Value],
    depth: usize,
    prose: &mut Prose,
    mut say: impl FnMut(Value, &mut Prose) -> Result<()>,
) -> Result<()> {
    options.iter().take(LISTED).try_for_each(|&option| say(option, prose))?;
    if options.len() > LISTED {
        prose.say(depth, format!("And so on, for {} more.", options.len() - LISTED));
    }
    Ok(())
}

pub(crate) fn stop(pen: Pen, game: &Game, player: Player) -> Result<Prose> {
    let (mut prose, value) = opening(pen, game)?;
    stop_within(pen, value, player, 1, &mut prose)?;
    let stop = pen.number(&pen.engine.values.summary(value)?.stops[player])?;
    prose.say(0, words!(format!("So the {player} stop of "), math("G"), " is ", stop, "."));
    Ok(prose)
}

fn stop_within(pen: Pen, value: Value, player: Player, depth: usize, prose: &mut Prose) -> Result<()> {
    let (values, other) = (&pen.engine.values, player.opponent());
    if values.as_number(value).is_some() {
        prose.say(depth, words!(pen.value(value)?, " is a number, so play stops there."));
        return Ok(());
    }
    let claim = words!(
        format!("The {player} stop of "),
        pen.value(value)?,
        " is ",
        pen.number(&values.summary(value)?.stops[player])?
    );
    if !has_room(prose, depth) {
        prose.say(depth, words!(claim, "."));
        return Ok(());
    }
    prose.say(
        depth,
        words!(claim, format!(", the {} {other} stop of {player}'s options:", player.pick("greatest", "least"))),
    );
    let options = values.sorted_options(value)?;
    each_listed(&options[player], depth + 1, prose, |option, prose| stop_within(pen, option, other, depth + 1, prose))
}

pub(crate) fn cooling(pen: Pen, game: &Game, tax: &Dyadic) -> Result<Prose> {
    let ((mut prose, value), t) = (opening(pen, game)?, pen.number(tax)?);
    let rule = words!(
        "Cool each option, and make whoever moves pay ",
        &t,
        ". A game whose temperature is below ",
        &t,
        " freezes to its mean."
    );
    prose.say(0, rule);
    cool_within(pen, value, tax, 1, &mut prose)?;
    prose.say(0, words!("So ", cooled(pen, math("G"), tax, pen.value(pen.engine.values.cool(value, tax)?)?)?, "."));
    Ok(prose)
}

fn cooled(pen: Pen, subject: Words, tax: &Dyadic, result: Words) -> Result<Words> {
    Ok(words!(subject, " cooled by ", pen.number(tax)?, " is ", result))
}

fn cool_within(pen: Pen, value: Value, tax: &Dyadic, depth: usize, prose: &mut Prose) -> Result<()> {
    let values = &pen.engine.values;
    let (temperature, result) = (values.temperature(value)?, values.cool(value, tax)?);
    let claim = cooled(pen, pen.value(value)?, tax, pen.value(result)?)?;
    if *tax > temperature {
        let reason = if result == value {
            ", as it is a number.".into()
        } else {
            words!(", as its temperature is only ", pen.number(&temperature)?, ".")
        };
        prose.say(depth, words!(claim, reason));
    } else if !has_room(prose, depth) {
        prose.say(depth, words!(claim, "."));
    } else {
        let options = values.sorted_options(value)?;
        prose.say(
            depth,
            words!(pen.value(value)?, " has temperature ", pen.number(&temperature)?, ", so it does not freeze:"),
        );
        for player in Player::BOTH {
            each_listed(&options[player], depth + 1, prose, |option, prose| {
                cool_within(pen, option, tax, depth + 1, prose)
            })?;
        }
        let taxed = ByPlayer::try_new(|player| {
            let toll = values.in_favour_of(player.opponent(), values.number(tax.clone())?)?.to_game(pen.engine);
            options[player]
                .iter()
                .map(|&option| Ok(Game::sum([values.cool(option, tax)?.to_game(pen.engine), toll.clone()])))
                .collect::<Result<Vec<_>>>()
        })?;
        let equation = pen.equation(&Game::with_options(taxed), &result.to_game(pen.engine))?;
        prose.say(depth + 1, words!("With the tax, that gives ", equation, "."));
    }
    Ok(())
}
