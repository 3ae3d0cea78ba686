//! Where a thermograph comes from, and what a loopy game is, in sentences.

use crate::base::error::Result;
use crate::form::Game;
use crate::render::words::{LISTED, math, words};
use crate::render::{Pen, Prose, Words};
use crate::theory::thermograph::Trajectory;
use crate::theory::{choice, loopy};
use crate::value::{Player, Value};

/// A wall as formulas in `t`.
pub(super) fn formulas(pen: Pen, wall: &Trajectory) -> Result<Words> {
    let mut words = Words::default();
    for (index, segment) in wall.segments().iter().enumerate() {
        let intercept = segment.at(&0.into(), pen.engine.budget())?;
        let taxes = if segment.slope.abs() == 1 { "t".into() } else { format!("{}t", segment.slope.abs()) };
        let line = match (Player::favoured_by(segment.slope.cmp(&0)), intercept == 0.into()) {
            (None, _) => pen.fraction(&intercept)?,
            (Some(side), true) => math(&[side.pick("", "-"), &taxes].concat()),
            (Some(side), false) => words!(pen.fraction(&intercept)?, math(&[side.pick(" + ", " - "), &taxes].concat())),
        };
        words.push(words!(if index > 0 { ", then " } else { "" }, line));
        if let Some(next) = wall.segments().get(index + 1) {
            words.push(words!(" up to ", math("t = "), pen.fraction(&next.from)?));
        }
    }
    Ok(words)
}

pub(crate) fn scaffolds(pen: Pen, game: &Game, value: Value) -> Result<Prose> {
    let (values, mut prose) = (&pen.engine.values, Prose::default());
    let tax = words!(", and tax each move by ", math("t"), ", from ", math("t = -1"), " up.");
    prose.say(0, words!("Let ", math("G = "), pen.equation(game, &value.to_game(pen.engine))?, tax));
    if values.as_integer(value).is_some() {
        prose.say(
            1,
            words!(
                "It is an integer, so its thermograph is a bare mast, its mean is itself, and its temperature is ",
                math("-1"),
                "."
            ),
        );
        return Ok(prose);
    }
    let (scaffolds, options, thermograph) =
        (values.scaffolds(value)?, values.sorted_options(value)?, values.thermograph(value)?);
    for player in Player::BOTH {
        let facing = player.pick("right", "left");
        prose.say(
            1,
            format!("After {player}'s move {} starts, so take the {facing} wall of each option:", player.opponent()),
        );
        for &option in options[player].iter().take(LISTED) {
            let wall = &values.thermograph(option)?.walls[player.opponent()];
            prose.say(2, words!("for ", pen.value(option)?, " it is ", formulas(pen, &wall.into())?));
        }
        if options[player].len() > LISTED {
            prose.say(2, format!("and {} more", options[player].len() - LISTED));
        }
        let rule = words!(player.pick("the greatest of these, minus ", "the least of these, plus "), math("t"), ": ");
        prose.say(1, words!(player.name(), "'s scaffold is ", rule, formulas(pen, &(&scaffolds[player]).into())?, "."));
    }
    let (temperature, mean) = (pen.number(&thermograph.temperature)?, pen.number(&thermograph.mean)?);
    prose.say(
        1,
        words!(
            "The scaffolds meet at ",
            math("t = "),
            &temperature,
            ", at the value ",
            &mean,
            ". Below that they are the walls, and above it is the mast."
        ),
    );
    if let ([left], [right]) = (&options.left[..], &options.right[..])
        && [left, right].iter().all(|&&option| values.as_number(option).is_some())
        && values.as_number(value).is_none()
    {
        prose.say(1, "As in any switch, that is half the gap between the options, at the number midway between them.");
    }
    prose.say(0, words!("So the temperature is ", temperature, " and the mean is ", mean, "."));
    Ok(prose)
}

pub(crate) fn summary_of_loopy(pen: Pen, game: &Game) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    prose.say(0, words!("Let ", math("G = "), pen.form(game)?, ". It is loopy."));
    let cycle = loopy::cycle(engine, game)?;
    if !cycle.is_empty() {
        prose.say(
            1,
            words!("Play can go round for ever: ", Words::list(" → ", cycle.iter().map(|game| pen.form(game)))?, "."),
        );
    }
    for first in Player::BOTH {
        let result = choice::any_winner(engine, game, first)?
            .map_or("neither can force a win".into(), |winner| format!("{winner} wins"));
        prose.say(1, format!("If {first} starts, {result}."));
    }
    for side in Player::BOTH {
        let stopper = loopy::side(engine, game, side)?
            .map_or(Ok("no stopper that sidling finds".into()), |side| pen.form(&side))?;
        prose.say(
            1,
            words!(
                format!("If {side} wins all endless play, "),
                math("G"),
                " is its ",
                side.pick("onside: ", "offside: "),
                stopper,
                "."
            ),
        );
    }
    prose.say(0, words!("So ", math("G = "), pen.form(&choice::best_form(engine, game)?.0)?, "."));
    Ok(prose)
}
