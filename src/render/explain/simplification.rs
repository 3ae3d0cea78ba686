//! The simplification of a game, in sentences.

use super::nim_sum;
use super::prose::{LISTED, math, words};
use crate::base::error::{Error, Result};
use crate::base::table::OrderedSet;
use crate::form::{Form, Game, Reduction, ReductionStep};
use crate::render::{Pen, Prose, Words};
use crate::value::{ByPlayer, Player, Value};

/// One for each game inside `G` that is worked out. The letters of the players and of the outcomes are left out.
const INNER_NAMES: [&str; 9] = ["H", "J", "K", "M", "Q", "S", "U", "V", "W"];
const STEPS_SHOWN: usize = 24;

type Options = ByPlayer<OrderedSet<Value>>;

pub(crate) fn simplification(pen: Pen, game: &Game) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    let (mut inner, parts) = (engine.subjects(game)?, nim_sum::parts(pen, game)?);
    inner.pop();
    if let (Some(value), None) = (game.as_value(), &parts) {
        return definition(pen, value);
    }
    let plan = if inner.is_empty() { "." } else { ". First simplify what is inside it." };
    prose.say(0, words!("Let ", math("G = "), pen.form(game)?, plan));
    let skipped = inner.len().saturating_sub(INNER_NAMES.len());
    if skipped > 0 {
        prose.say(1, format!("Of {} such games, the last {} are shown.", inner.len(), INNER_NAMES.len()));
    }
    for (subject, name) in inner[skipped..].iter().zip(INNER_NAMES) {
        prose.say(0, "");
        prose.say(0, words!("Let ", math(name), math(" = "), pen.form(subject)?, "."));
        reduction(pen, &engine.reduction(subject)?, &math(name), &mut prose)?;
    }
    if !inner.is_empty() {
        prose.say(0, "");
        prose.say(0, words!("Now return to ", math("G"), "."));
    }
    match parts {
        Some(parts) => nim_sum::explain(pen, game, &parts, &mut prose)?,
        None => reduction(pen, &engine.reduction(game)?, &math("G"), &mut prose)?,
    }
    Ok(prose)
}

/// A canonical form has no working, only a meaning.
fn definition(pen: Pen, value: Value) -> Result<Prose> {
    let (values, mut prose) = (&pen.engine.values, Prose::default());
    let sorted = values.sorted_options(value)?;
    let options: Options = ByPlayer::new(|player| sorted[player].iter().copied().collect());
    let (name, spelt) = (pen.value(value)?, braces(pen, &options)?);
    let opening =
        if is_named(&name) { words!("By definition, ", name, math(" = ")) } else { words!("Let ", math("G = ")) };
    prose.say(0, words!(opening, spelt, "."));
    if values.as_number(value).is_none() {
        prose.say(1, "No option is dominated or reversible, so this is the canonical form.");
        return Ok(prose);
    }
    match bounds(pen, &options)? {
        Some(bounds) => prose.say(1, words!("It is the simplest number ", bounds, ".")),
        None => prose.say(1, "Neither player has a move, so the second player wins."),
    }
    prose.say(0, "Plain numbers add by arithmetic. To see a sum played out, write its parts as games:");
    prose.align("  explain({0|1} + {0|1})".into());
    Ok(prose)
}

fn is_named(value: &Words) -> bool {
    !value.plain.starts_with(['{', '<'])
}

fn braces(pen: Pen, options: &Options) -> Result<Words> {
    pen.form(&Game::with_options(ByPlayer::new(|player| options[player].iter().map(|&option| option.into()).collect())))
}

/// Where a number lies, if its undominated options are numbers and it has any.
fn bounds(pen: Pen, options: &Options) -> Result<Option<Words>> {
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

fn reduction(pen: Pen, reduction: &Reduction, name: &Words, prose: &mut Prose) -> Result<()> {
    let (subject, mut options) = (&reduction.subject, reduction.start());
    let mut shown = pen.form(subject)?.plain;
    if let Some(sum) = &reduction.sum {
        let sum = pen.form(sum)?;
        let rewritten = if sum.plain == shown { Words::default() } else { words!("This is ", sum, ". ") };
        prose.say(1, words!(rewritten, "A move in a sum is a move in one part:"));
    } else if matches!(subject.form(), Form::Negative(_)) {
        prose.say(1, "In a negative, the players exchange their moves:");
    }
    if subject.written_options(Player::Left).is_none() {
        given(pen, reduction, prose)?;
    }
    let is_set = matches!(reduction.steps[..], [ReductionStep::Mex])
        && options.left == options.right
        && !matches!(subject.form(), Form::Options(_));
    let mut restate = |options: &Options, prose: &mut Prose| {
        let now = match is_set {
            true => pen.form(&Game::impartial(options.left.iter().map(|&option| option.into()).collect()))?,
            false => braces(pen, options)?,
        };
        if std::mem::replace(&mut shown, now.plain.clone()) != now.plain {
            prose.say(1, words!("So ", name, math(" = "), now, "."));
        }
        Ok::<_, Error>(())
    };
    let steps = &reduction.steps;
    for (index, step) in steps.iter().enumerate() {
        pen.engine.budget().spend(options.left.len() + options.right.len())?;
        let is_new_kind = index == 0 || std::mem::discriminant(step) != std::mem::discriminant(&steps[index - 1]);
        if index < STEPS_SHOWN || matches!(step, ReductionStep::Simplicity | ReductionStep::Mex) {
            if is_new_kind {
                restate(&options, prose)?;
            }
            prose.say(1, sentence(pen, name, step, &options, reduction.result)?);
        } else if index == STEPS_SHOWN {
            let count = |kind: fn(&&ReductionStep) -> bool| steps[index..].iter().filter(kind).count();
            let dominated = count(|step| matches!(step, ReductionStep::Dominated { .. }));
            let reversible = count(|step| matches!(step, ReductionStep::Reversible { .. }));
            prose.say(
                1,
                format!("In the same way, {dominated} more options are dominated and {reversible} are reversible."),
            );
        }
        step.apply(&mut options);
    }
    if matches!(steps.last(), Some(ReductionStep::Simplicity | ReductionStep::Mex)) {
        return Ok(());
    }
    restate(&options, prose)?;
    let (value, now) = (pen.value(reduction.result)?, if steps.is_empty() { "" } else { " now" });
    let naming = if is_named(&value) { words!(", which is written ", value) } else { Words::default() };
    prose.say(1, words!("No option is", now, " dominated or reversible, so this is the canonical form", naming, "."));
    Ok(())
}

fn given(pen: Pen, reduction: &Reduction, prose: &mut Prose) -> Result<()> {
    let shared = reduction.given.left == reduction.given.right;
    for player in Player::BOTH.into_iter().take(if shared { 1 } else { 2 }) {
        let (who, options) = (if shared { "Each player" } else { player.name() }, &reduction.given[player]);
        prose.say(1, format!("{who} {}", if options.is_empty() { "has no move." } else { "can move to" }));
        for (option, value) in options.iter().take(LISTED) {
            prose.say(2, pen.equation(option, &(*value).into())?);
        }
        if options.len() > LISTED {
            prose.say(2, format!("and {} more", options.len() - LISTED));
        }
    }
    Ok(())
}

fn sentence(pen: Pen, name: &Words, step: &ReductionStep, options: &Options, result: Value) -> Result<Words> {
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
        ReductionStep::Reversible { player, option, reply, ref replacements } => {
            let (own, other, reply) = (player.name(), player.opponent().name(), pen.value(reply)?);
            let outcome = match replacements.is_empty() {
                true => words!(own, " has no move from ", &reply, ", so the option goes."),
                false => words!(
                    "It is replaced by ",
                    own,
                    "'s options from ",
                    &reply,
                    ": ",
                    Words::list(", ", replacements.iter().map(|&option| pen.value(option)))?,
                    "."
                ),
            };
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
                ". ",
                outcome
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
