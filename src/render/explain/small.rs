//! Atomic weights, and reduced forms.

use super::steps::{Options, braces};
use super::stops::{each_listed, has_room, opening};
use crate::base::error::{Error, Result};
use crate::base::table::OrderedSet;
use crate::form::{Game, evaluate, moves};
use crate::render::words::{math, words};
use crate::render::{Pen, Prose, Words};
use crate::value::{ByPlayer, Player, Relation, Value, Values};

pub(crate) fn atomic_weight(pen: Pen, game: &Game) -> Result<Prose> {
    let (mut prose, value) = opening(pen, game)?;
    let weight = pen.value(pen.engine.values.atomic_weight_if_any(value)?.expect("the function has given one"))?;
    if pen.engine.values.summary(value)?.all_small {
        weigh(pen, value, 1, &mut prose)?;
    } else {
        prose.say(1, "It is not all-small, so the calculus only suggests a weight, which has to be checked.");
        let rest = words!(math("G"), " minus ", &weight, " times ", math("↑"));
        prose.say(1, words!("Beside a remote star, ", rest, " lies between ", math("↓"), " and ", math("↑"), "."));
    }
    prose.say(0, words!("So ", math("G"), " has atomic weight ", weight, "."));
    Ok(prose)
}

fn weigh(pen: Pen, value: Value, depth: usize, prose: &mut Prose) -> Result<()> {
    let values = &pen.engine.values;
    let weight = values.atomic_weight(value)?;
    let claim = words!(pen.value(value)?, " has atomic weight ", pen.value(weight)?);
    let reason = match values.as_number_up_star(value) {
        _ if values.as_nimber(value).is_some() => Some(", like every nimber."),
        Some(_) if depth > 1 => Some(", its count of ups."),
        _ => (!has_room(prose, depth)).then_some("."),
    };
    if let Some(reason) = reason {
        prose.say(depth, words!(claim, reason));
        return Ok(());
    }
    let options = values.sorted_options(value)?;
    prose.say(depth, words!("Weigh the options of ", pen.value(value)?, ":"));
    let all = Vec::from_iter(OrderedSet::from_iter(options.both().into_iter().flatten().copied()));
    each_listed(&all, depth + 1, prose, |option, prose| weigh(pen, option, depth + 1, prose))?;
    let shifted = ByPlayer::try_new(|player| {
        let toll = values.number(-2 * player.sign())?.to_game(pen.engine);
        options[player]
            .iter()
            .map(|&option| Ok(Game::sum([values.atomic_weight(option)?.to_game(pen.engine), toll.clone()])))
            .collect::<Result<Vec<_>>>()
    })?;
    let (form, limits) = (Game::with_options(shifted.clone()), shifted);
    let guess = evaluate::value(pen.engine, &form)?;
    let rule = words!(
        "Take 2 from each of Left's weights, and add 2 to each of Right's: ",
        pen.equation(&form, &guess.to_game(pen.engine))?,
        "."
    );
    prose.say(depth + 1, rule);
    if values.as_integer(guess).is_none() {
        prose.say(depth + 1, words!("That is no integer, so ", claim, "."));
        return Ok(());
    }
    let star = values.nimber(values.summary(value)?.remote_star)?;
    let relation = values.relation(value, star)?;
    let test = words!(pen.value(value)?, math(&format!(" {} ", relation.symbol())), pen.value(star)?);
    prose.say(depth + 1, words!("That is an integer, so compare with a remote star: ", test, "."));
    let extreme = |words: &str, player: Player| -> Result<_> {
        let limits = limits[player].iter().map(|limit| pen.value(evaluate::value(pen.engine, limit)?));
        Ok(words!("Take the ", words, " than or confused with ", Words::list(" and ", limits)?, ". Then "))
    };
    let choice = match relation {
        Relation::Greater => extreme("greatest integer that is less", Player::Right)?,
        Relation::Less => extreme("least integer that is greater", Player::Left)?,
        _ => words!("They are confused, so "),
    };
    prose.say(depth + 1, words!(choice, claim, "."));
    Ok(())
}

/// Whether `g` is as good as `h` for a player, but for an infinitesimal: it is when the opponent's stop of the difference is.
fn nearly_as_good(values: &Values, player: Player, g: Value, h: Value) -> Result<bool> {
    let stop = &values.summary(values.difference(g, h)?)?.stops[player.opponent()];
    Ok(Player::favoured_by(stop.sign()) != Some(player.opponent()))
}

pub(crate) fn reduced(pen: Pen, game: &Game) -> Result<Prose> {
    let (mut prose, value) = opening(pen, game)?;
    reduce(pen, value, 1, &mut prose)?;
    prose.say(0, words!("So ", math("G"), " reduces to ", pen.value(pen.engine.values.reduced(value)?)?, "."));
    Ok(prose)
}

/// Grossman and Siegel: in a hot game, options are dominated and reversed as usual, with infinitesimals ignored.
fn reduce(pen: Pen, value: Value, depth: usize, prose: &mut Prose) -> Result<()> {
    let values = &pen.engine.values;
    let result = values.reduced(value)?;
    let claim = words!(pen.value(value)?, " reduces to ", pen.value(result)?);
    if values.as_number(result).is_some() || depth > 1 && !has_room(prose, depth + 1) {
        let reason = if values.as_number(result).is_some() { ", since both its stops are that number." } else { "." };
        prose.say(depth, words!(claim, reason));
        return Ok(());
    }
    let given = values.sorted_options(value)?;
    let all = OrderedSet::from_iter(given.both().into_iter().flatten().copied());
    let changing =
        Vec::from_iter(all.into_iter().filter(|&option| values.reduced(option).is_ok_and(|reduced| reduced != option)));
    let plan = if changing.is_empty() { "Its options are reduced already." } else { "First reduce its options:" };
    prose.say(depth, words!("The stops of ", pen.value(value)?, " differ. ", plan));
    each_listed(&changing, depth + 1, prose, |option, prose| reduce(pen, option, depth + 1, prose))?;
    let mut options: Options =
        ByPlayer::try_new(|player| given[player].iter().map(|&option| values.reduced(option)).collect())?;
    while let Some(sentence) = near_step(pen, value, &mut options)? {
        if has_room(prose, 0) {
            prose.say(depth + 1, sentence);
        }
    }
    prose.say(
        depth + 1,
        words!(
            "No option of ",
            braces(pen, &options)?,
            " is dominated or reversible, even with infinitesimals ignored."
        ),
    );
    if depth > 1 {
        prose.say(depth + 1, words!("So ", claim, "."));
    }
    Ok(())
}

/// Removes or bypasses one option of a form that is infinitesimally close to `value`.
fn near_step(pen: Pen, value: Value, options: &mut Options) -> Result<Option<Words>> {
    let values = &pen.engine.values;
    let stop = |player: Player, g: Value, h: Value| -> Result<_> {
        let (difference, other) =
            (moves::difference(pen.engine, &g.to_game(pen.engine), &h.to_game(pen.engine))?, player.opponent());
        let stop = pen.number(&values.summary(values.difference(g, h)?)?.stops[other])?;
        Ok(words!(format!("the {other} stop of "), pen.form(&difference)?, " is ", stop))
    };
    for player in Player::BOTH {
        for option in options[player].clone() {
            pen.engine.budget().spend(options[player].len())?;
            let subject = || {
                Ok::<_, Error>(words!("But for an infinitesimal, ", player.name(), "'s option ", pen.value(option)?))
            };
            for by in options[player].clone().into_iter().filter(|&by| by != option) {
                if nearly_as_good(values, player, by, option)? {
                    options[player].shift_remove(&option);
                    return Ok(Some(words!(
                        subject()?,
                        " is dominated by ",
                        pen.value(by)?,
                        ": ",
                        stop(player, by, option)?,
                        "."
                    )));
                }
            }
            let replies = values.sorted_options(option)?;
            for &reply in replies[player.opponent()].iter().filter(|_| values.as_number(option).is_none()) {
                if nearly_as_good(values, player, value, reply)? {
                    options[player].shift_remove(&option);
                    options[player].extend(values.sorted_options(reply)?[player].iter().copied());
                    return Ok(Some(words!(
                        subject()?,
                        " is reversible through ",
                        pen.value(reply)?,
                        ": ",
                        stop(player, value, reply)?,
                        "."
                    )));
                }
            }
        }
    }
    Ok(None)
}
