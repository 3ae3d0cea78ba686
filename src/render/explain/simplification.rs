//! The simplification of a game, in sentences.

use super::division::division;
use super::steps::{self, Options, bounds, braces};
use super::symmetry::{mirroring, once_each, ways};
use super::{hackenbush, nim_sum};
use crate::base::error::{Error, Result};
use crate::base::table::OrderedSet;
use crate::form::{Form, Game, Reduction, ReductionStep, evaluate, impartiality, reduction};
use crate::render::words::{LISTED, math, words};
use crate::render::{Pen, Prose, Words};
use crate::value::{ByPlayer, Player, Value};

/// One for each game inside `G` that is worked out. The letters of the players and of the outcomes are left out.
const INNER_NAMES: [&str; 9] = ["H", "J", "K", "M", "Q", "S", "U", "V", "W"];
const STEPS_SHOWN: usize = 24;

/// The difference game is shown for so many reversible options of one game.
const PROOFS_SHOWN: usize = 4;

pub(crate) fn simplification(pen: Pen, game: &Game) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    if let Some(strategy) = mirroring(pen, game)? {
        prose.say(0, words!("Let ", math("G = "), pen.form(game)?, "."));
        prose.say(1, strategy);
        prose.say(1, words!("So ", math("G = 0"), "."));
        return Ok(prose);
    }
    let (mut inner, heaps) = (reduction::subjects(engine, game)?, nim_sum::parts(pen, game)?);
    inner.pop();
    if let (Some(value), None) = (game.as_value(), &heaps) {
        return definition(pen, value);
    }
    let division = if heaps.is_none() { division(pen, game)? } else { None };
    let mut plan = words!(if inner.is_empty() { "." } else { ". First simplify what is inside it." });
    if let Some((reason, parts)) = &division {
        plan = words!(". ", *reason, ", so ", math("G = "), pen.form(&Game::sum(parts.clone()))?, ".");
        inner.extend(OrderedSet::from_iter(parts.iter().cloned()));
    }
    prose.say(0, words!("Let ", math("G = "), pen.form(game)?, plan));
    let skipped = inner.len().saturating_sub(INNER_NAMES.len());
    if skipped > 0 {
        prose.say(1, format!("Of {} such games, the last {} are shown.", inner.len(), INNER_NAMES.len()));
    }
    for (subject, name) in inner[skipped..].iter().zip(INNER_NAMES) {
        prose.say(0, "");
        prose.say(0, words!("Let ", math(name), math(" = "), pen.form(subject)?, "."));
        reduction(pen, &reduction::reduction(engine, subject)?, &math(name), &mut prose)?;
    }
    if !inner.is_empty() {
        prose.say(0, "");
        prose.say(0, words!("Now return to ", math("G"), "."));
    }
    if let Some(heaps) = heaps {
        nim_sum::explain(pen, game, &heaps, &mut prose)?;
    } else if let Some((_, parts)) = division {
        let values = parts
            .iter()
            .map(|part| Ok(evaluate::value(engine, part)?.to_game(engine)))
            .collect::<Result<Vec<Game>>>()?;
        let total = pen.equation(&Game::sum(values), &evaluate::value(engine, game)?.to_game(engine))?;
        prose.say(1, words!("Add the values of its parts: ", math("G = "), total, "."));
    } else if hackenbush::applies(pen, game)? {
        hackenbush::explain(pen, game, &math("G"), &mut prose)?;
    } else {
        reduction(pen, &reduction::reduction(engine, game)?, &math("G"), &mut prose)?;
    }
    Ok(prose)
}

pub(crate) fn grundy(pen: Pen, game: &Game) -> Result<Prose> {
    let (mut prose, grundy) = (simplification(pen, game)?, impartiality::grundy(pen.engine, game)?);
    prose.say(0, words!("So the Grundy value is ", pen.number(&grundy.into())?, "."));
    Ok(prose)
}

/// A canonical form has no working, only a meaning.
fn definition(pen: Pen, value: Value) -> Result<Prose> {
    let (values, mut prose) = (&pen.engine.values, Prose::default());
    let sorted = values.sorted_options(value)?;
    let options: Options = ByPlayer::new(|player| sorted[player].iter().copied().collect());
    let (name, in_braces) = (pen.value(value)?, braces(pen, &options)?);
    let opening =
        if is_named(&name) { words!("By definition, ", name, math(" = ")) } else { words!("Let ", math("G = ")) };
    prose.say(0, words!(opening, in_braces, "."));
    if values.as_number(value).is_none() {
        prose.say(1, "No option is dominated or reversible, so this is the canonical form.");
        return Ok(prose);
    }
    match bounds(pen, &options)? {
        Some(bounds) => prose.say(1, words!("It is the simplest number ", bounds, ".")),
        None => prose.say(1, "Neither player has a move, so the second player wins."),
    }
    Ok(prose)
}

fn is_named(value: &Words) -> bool {
    !value.plain.starts_with(['{', '<'])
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
            true => {
                pen.form(&Game::impartial(options.left.iter().map(|&option| option.to_game(pen.engine)).collect()))?
            }
            false => braces(pen, options)?,
        };
        if std::mem::replace(&mut shown, now.plain.clone()) != now.plain {
            prose.say(1, words!("So ", name, math(" = "), now, "."));
        }
        Ok::<_, Error>(())
    };
    let (steps, mut proofs) = (&reduction.steps, 0);
    for (index, step) in steps.iter().enumerate() {
        pen.engine.budget().spend(options.left.len() + options.right.len())?;
        let is_new_kind = index == 0 || std::mem::discriminant(step) != std::mem::discriminant(&steps[index - 1]);
        if index < STEPS_SHOWN || matches!(step, ReductionStep::Simplicity | ReductionStep::Mex) {
            if is_new_kind || matches!(step, ReductionStep::Reversible { .. }) {
                restate(&options, prose)?;
            }
            prose.say(1, steps::sentence(pen, name, step, &options, reduction.result)?);
            match *step {
                ReductionStep::Simplicity => steps::simplicity(pen, &options, reduction.result, prose)?,
                ReductionStep::Reversible { player, reply, ref replacements, .. } => {
                    proofs += 1;
                    if proofs <= PROOFS_SHOWN {
                        steps::reversal(pen, name, &options, player, reply, prose)?;
                    }
                    prose.say(2, steps::bypass(pen, player, reply, replacements)?);
                }
                _ => {}
            }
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
        let who = if shared { "Each player" } else { player.name() };
        let options = once_each(pen.engine, &reduction.given[player], |option| &option.0)?;
        prose.say(1, format!("{who} {}", if options.is_empty() { "has no move." } else { "can move to" }));
        for &((option, value), count) in options.iter().take(LISTED) {
            prose.say(2, words!(pen.equation(option, &value.to_game(pen.engine))?, ways(count)));
        }
        if options.len() > LISTED {
            prose.say(2, format!("and {} more", options.len() - LISTED));
        }
    }
    Ok(())
}
