//! Why a relation holds, where a thermograph comes from, and what a loopy game is, in sentences.

use super::prose::{LISTED, words};
use super::{Pen, Prose, Words};
use crate::error::{Result, unless_loopy};
use crate::game::Game;
use crate::loopy;
use crate::number::Dyadic;
use crate::value::{Player, Relation, Wall};

pub(crate) fn comparison(pen: Pen, g: &Game, h: &Game) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    let difference = engine.difference(g, h)?;
    let short = unless_loopy(engine.relation(g, h))?;
    let relation = short.map_or_else(
        || Ok::<_, crate::Error>(Relation::new(engine.any_at_most(g, h)?, engine.any_at_most(h, g)?)),
        Ok,
    )?;
    let verdict = words!(pen.form(g)?, " ", relation.symbol(), " ", pen.form(h)?);
    if short.is_none() {
        prose.say(0, words!(verdict, ". These games are loopy, so each side is compared by itself:"));
        for side in Player::BOTH {
            let name = side.pick("onsides", "offsides");
            let Some((g, h)) = loopy::side(engine, g, side)?.zip(loopy::side(engine, h, side)?) else {
                prose.say(1, format!("The {name} are not both stoppers, so they are compared on their graphs."));
                continue;
            };
            let relation = Relation::new(engine.any_at_most(&g, &h)?, engine.any_at_most(&h, &g)?);
            prose
                .say(1, words!("For the ", name, ", ", pen.form(&g)?, " ", relation.symbol(), " ", pen.form(&h)?, "."));
        }
        prose.say(0, "One stopper is at least another when Left, going second, can survive in their difference.");
        return Ok(prose);
    }
    prose.say(0, words!("To compare the two, play their difference: ", pen.form(&difference)?, "."));
    let valued = |game: &Game| match engine.has_searchable_part(game)? {
        true => pen.form(game),
        false => pen.equation(game, &engine.value(game)?.into()),
    };
    for player in Player::BOTH {
        let other = player.opponent();
        if let Some(best) = engine.first_winning_move(&difference, player)? {
            prose.say(
                1,
                words!(
                    format!("{player} wins going first, by moving to "),
                    valued(&best)?,
                    format!(", where {other} must move and loses.")
                ),
            );
            continue;
        }
        let openings = engine.options(&difference, player)?;
        let reason = if openings.is_empty() {
            "there is no move.".into()
        } else {
            format!("{other} has a winning reply to each move.")
        };
        prose.say(1, format!("{player} loses going first: {reason}"));
        for opening in openings.iter().take(LISTED) {
            let reply = engine.first_winning_move(opening, other)?.expect("a losing move has a winning reply");
            prose.say(2, words!("After ", pen.form(opening)?, format!(", {other} moves to "), valued(&reply)?, "."));
        }
        if openings.len() > LISTED {
            prose.say(2, format!("And so on, for {} more moves.", openings.len() - LISTED));
        }
    }
    let winner = match relation {
        Relation::Less => "Right wins the difference whoever starts",
        Relation::Equal => "The second player wins the difference",
        Relation::Greater => "Left wins the difference whoever starts",
        Relation::Confused => "The first player wins the difference",
    };
    prose.say(0, words!(winner, ", so ", verdict, "."));
    Ok(prose)
}

/// A wall as formulas in `t`.
fn formulas(pen: Pen, wall: &Wall) -> Result<Words> {
    let (corners, mut words) = (Vec::from_iter(wall.corners()), Words::default());
    for (index, (from, value)) in corners.iter().enumerate() {
        let until = corners.get(index + 1).map(|corner| corner.0);
        let slope = wall.at(&until.cloned().unwrap_or(*from + &Dyadic::from(1))).cmp(value);
        let intercept = value - &from.times(&(slope as i32).into());
        let line = match (Player::favoured_by(slope), intercept.is_zero()) {
            (None, _) => pen.number(&intercept)?,
            (Some(side), true) => side.pick("t", "-t").into(),
            (Some(side), false) => words!(pen.number(&intercept)?, side.pick(" + t", " - t")),
        };
        let reach = until
            .map(|until| pen.number(until))
            .transpose()?
            .map_or(Words::default(), |until| words!(" up to t = ", until));
        words.push(words!(if index > 0 { ", then " } else { "" }, line, reach));
    }
    Ok(words)
}

pub(crate) fn scaffolds(pen: Pen, game: &Game) -> Result<Prose> {
    let (values, value, mut prose) = (&pen.engine.values, pen.engine.value(game)?, Prose::default());
    prose.say(0, words!("Let G = ", pen.equation(game, &value.into())?, ", and tax each move by t, from t = -1 up."));
    if values.as_integer(value).is_some() {
        prose.say(1, "G is an integer, so its thermograph is a bare mast, and its temperature is -1.");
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
            prose.say(2, words!("for ", pen.value(option)?, " it is ", formulas(pen, wall)?));
        }
        if options[player].len() > LISTED {
            prose.say(2, format!("and {} more", options[player].len() - LISTED));
        }
        let rule = player.pick("the greatest of these, minus t: ", "the least of these, plus t: ");
        prose.say(1, words!(player.name(), "'s scaffold is ", rule, formulas(pen, &scaffolds[player])?, "."));
    }
    let (temperature, mean) = (pen.number(&thermograph.temperature)?, pen.number(&thermograph.mean)?);
    prose.say(
        1,
        words!(
            "The scaffolds meet at t = ",
            &temperature,
            ", at the value ",
            &mean,
            ". Below that they are the walls, and above it is the mast."
        ),
    );
    prose.say(0, words!("So the temperature is ", temperature, " and the mean is ", mean, "."));
    Ok(prose)
}

pub(crate) fn summary_of_loopy(pen: Pen, game: &Game) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    prose.say(0, words!("Let G = ", pen.form(game)?, ". It is loopy."));
    let cycle = loopy::cycle(engine, game)?;
    if !cycle.is_empty() {
        prose.say(
            1,
            words!("Play can go round for ever, through ", Words::list(cycle.iter().map(|game| pen.form(game)))?, "."),
        );
    }
    for first in Player::BOTH {
        let result =
            engine.any_winner(game, first)?.map_or("neither can force a win".into(), |winner| format!("{winner} wins"));
        prose.say(1, format!("If {first} starts, {result}."));
    }
    for side in Player::BOTH {
        let stopper = loopy::side(engine, game, side)?
            .map_or(Ok("no stopper that sidling finds".into()), |side| pen.form(&side))?;
        prose.say(
            1,
            words!(
                format!("If {side} wins all endless play, G is its "),
                side.pick("onside: ", "offside: "),
                stopper,
                "."
            ),
        );
    }
    prose.say(0, words!("So G = ", pen.form(&engine.best_form(game)?.0)?, "."));
    Ok(prose)
}
