//! One step towards a canonical form, with its proof.

use crate::base::error::{Error, Result};
use crate::base::table::OrderedSet;
use crate::form::{Game, ReductionStep, reduction};
use crate::render::words::{LISTED, math, words};
use crate::render::{Pen, Prose, Words};
use crate::value::{ByPlayer, Player, Value};

/// A difference game is followed for no more rounds than this.
const ROUNDS: usize = 3;

pub(super) type Options = ByPlayer<OrderedSet<Value>>;

pub(super) fn braces(pen: Pen, options: &Options) -> Result<Words> {
    pen.form(&Game::with_options(ByPlayer::new(|player| {
        options[player].iter().map(|&option| option.to_game(pen.engine)).collect()
    })))
}

/// Where a number lies, if its undominated options are numbers and it has any.
pub(super) fn bounds(pen: Pen, options: &Options) -> Result<Option<Words>> {
    if options.both().into_iter().flatten().any(|&option| pen.engine.values.as_number(option).is_none()) {
        return Ok(None);
    }
    let best = |player| options[player].first().map(|&option| pen.value(option)).transpose();
    Ok(match (best(Player::Left)?, best(Player::Right)?) {
        (Some(low), Some(high)) => Some(words!("strictly between ", low, " and ", high)),
        (Some(low), None) => Some(words!("greater than ", low)),
        (None, Some(high)) => Some(words!("less than ", high)),
        (None, None) => None,
    })
}

pub(super) fn sentence(
    pen: Pen,
    name: &Words,
    step: &ReductionStep,
    options: &Options,
    result: Value,
) -> Result<Words> {
    let conclusion = || Ok::<_, Error>(words!(name, math(" = "), pen.value(result)?, "."));
    Ok(match *step {
        ReductionStep::Translation { number, rest, .. } => words!(
            "Number translation: ",
            pen.value(number)?,
            " is a number and ",
            pen.value(rest)?,
            " is not, so the moves in the number can be left out."
        ),
        ReductionStep::Dominated { player, option, by } => {
            let (option, by) = (pen.value(option)?, pen.value(by)?);
            words!(
                player.name(),
                "'s option ",
                &option,
                " is dominated by ",
                &by,
                ", since ",
                by,
                math(player.pick(" > ", " < ")),
                option,
                "."
            )
        }
        ReductionStep::Reversible { player, option, reply, .. } => {
            let (own, other, reply) = (player.name(), player.opponent().name(), pen.value(reply)?);
            words!(
                own,
                "'s option ",
                pen.value(option)?,
                " is reversible through ",
                other,
                "'s reply ",
                &reply,
                ", since ",
                reply,
                math(player.pick(" ≤ ", " ≥ ")),
                name,
                "."
            )
        }
        ReductionStep::Simplicity if options.left.is_empty() && options.right.is_empty() => {
            words!("Neither player has a move, so by definition ", conclusion()?)
        }
        ReductionStep::Simplicity => {
            let unbounded =
                || words!(math("x"), " with no Left option ", math("≥ x"), " and no Right option ", math("≤ x"));
            let bounds = bounds(pen, options)?.unwrap_or_else(unbounded);
            words!("Simplicity rule: ", name, " is the simplest number ", bounds, ". So ", conclusion()?)
        }
        ReductionStep::Mex => words!(
            "Mex rule: the options are nimbers, and the least one that each player lacks is ",
            pen.value(result)?,
            ". So ",
            conclusion()?
        ),
    })
}

fn related(pen: Pen, g: Value, h: Value) -> Result<Words> {
    Ok(words!(pen.value(g)?, math(&format!(" {} ", pen.engine.values.relation(g, h)?.symbol())), pen.value(h)?))
}

/// That `number` fits between the options, and that its own options do not. Every simpler number lies beyond one of those.
pub(super) fn simplicity(pen: Pen, options: &Options, number: Value, prose: &mut Prose) -> Result<()> {
    let values = &pen.engine.values;
    let sides =
        options.left.iter().map(|&option| [option, number]).chain(options.right.iter().map(|&option| [number, option]));
    let checks = Vec::from_iter(sides);
    if checks.is_empty() {
        return Ok(());
    }
    let checks = Words::list(" and ", checks.into_iter().map(|[low, high]| related(pen, low, high)))?;
    if number == Value::ZERO {
        prose.say(2, words!("It fits, since ", checks, ", and no number is simpler."));
        return Ok(());
    }
    prose.say(2, words!("It fits, since ", checks, "."));
    for player in Player::BOTH {
        let Some(&simpler) = values.sorted_options(number)?[player].first() else { continue };
        let option = reduction::first_as_good(pen.engine, player, options[player].iter().copied(), simpler)?
            .expect("nothing simpler fits");
        let which = player.pick("below it fits: those are at most ", "above it fits: those are at least ");
        let reason = words!(format!(", and {player} can move to "), pen.value(option)?, ".");
        prose.say(2, words!("No simpler number ", which, pen.value(simpler)?, reason));
    }
    Ok(())
}

fn minus(pen: Pen, first: &Words, second: Value) -> Result<Words> {
    let second = pen.value(second)?;
    let is_compound =
        second.plain.starts_with(['-', '+', '±']) || second.plain.contains(" + ") || second.plain.contains(" - ");
    Ok(if is_compound { words!(first, math(" - ("), second, math(")")) } else { words!(first, math(" - "), second) })
}

/// That `player` wins, going second, the game with these options minus `reply`. It uses nothing but those options.
pub(super) fn reversal(
    pen: Pen,
    name: &Words,
    options: &Options,
    player: Player,
    reply: Value,
    prose: &mut Prose,
) -> Result<()> {
    let has_move =
        !options[player.opponent()].is_empty() || !pen.engine.values.sorted_options(reply)?[player].is_empty();
    let ending = if has_move {
        " going second:".into()
    } else {
        format!(" going second, since {} has no move.", player.opponent())
    };
    prose.say(2, words!("That is so because ", player.name(), " wins ", minus(pen, name, reply)?, ending));
    exchanges(pen, name, options, player, (reply, 1), prose)
}

fn exchanges(
    pen: Pen,
    name: &Words,
    options: &Options,
    player: Player,
    (second, round): (Value, usize),
    prose: &mut Prose,
) -> Result<()> {
    let (engine, values, other) = (pen.engine, &pen.engine.values, player.opponent());
    let of_second = values.sorted_options(second)?;
    let say = |opening: Words, reply: Words, ending: Words, prose: &mut Prose| {
        prose.say(
            2 + round,
            words!(format!("If {other} moves to "), opening, format!(", {player} replies with "), reply, ending),
        );
    };
    let won =
        |g: Value, h: Value| Ok::<_, Error>(words!(minus(pen, &pen.value(g)?, h)?, math(player.pick(" ≥ 0", " ≤ 0"))));
    for &option in options[other].iter().take(LISTED) {
        let reply = match reduction::first_as_good(
            engine,
            player,
            values.sorted_options(option)?[player].iter().copied(),
            second,
        )? {
            Some(answer) => won(answer, second)?,
            None => won(
                option,
                reduction::first_as_good(engine, other, of_second[other].iter().copied(), option)?
                    .expect("the second player wins"),
            )?,
        };
        say(minus(pen, &pen.value(option)?, second)?, reply, ".".into(), prose);
    }
    for &rest in of_second[player].iter().take(LISTED) {
        if let Some(answer) = reduction::first_as_good(engine, player, options[player].iter().copied(), rest)? {
            say(minus(pen, name, rest)?, won(answer, rest)?, ".".into(), prose);
            continue;
        }
        let whole = values.simplify(options.clone().map(FromIterator::from_iter))?;
        let answer =
            reduction::first_as_good(engine, other, values.sorted_options(rest)?[other].iter().copied(), whole)?
                .expect("the second player wins");
        let goes_on =
            round < ROUNDS && !(options[other].is_empty() && values.sorted_options(answer)?[player].is_empty());
        say(
            minus(pen, name, rest)?,
            minus(pen, name, answer)?,
            if goes_on { ", and then:" } else { ", and wins." }.into(),
            prose,
        );
        if goes_on {
            exchanges(pen, name, options, player, (answer, round + 1), prose)?;
        }
    }
    if options[other].len().max(of_second[player].len()) > LISTED {
        prose.say(2 + round, "And so on, for the other moves.");
    }
    Ok(())
}

pub(super) fn bypass(pen: Pen, player: Player, reply: Value, replacements: &[Value]) -> Result<Words> {
    let (own, reply) = (player.name(), pen.value(reply)?);
    Ok(match replacements {
        [] => words!(own, " has no move from ", reply, ", so the option goes."),
        _ => {
            let replacements = Words::list(", ", replacements.iter().map(|&option| pen.value(option)))?;
            words!("So the option is replaced by ", own, "'s options from ", reply, ": ", replacements, ".")
        }
    })
}
