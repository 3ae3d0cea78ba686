//! The simplification of a game, in sentences.

use super::prose::{LISTED, words};
use super::{Pen, Prose, Words};
use crate::error::Result;
use crate::game::{Form, Game, Reduction, Step};
use crate::memo::OrderedSet;
use crate::number::Integer;
use crate::value::{ByPlayer, Player, Value};

const SUBJECTS_SHOWN: usize = 10;
const STEPS_SHOWN: usize = 24;
/// A sum of Nim heaps with more moves than this is explained by its columns alone.
const FEW_MOVES: usize = 8;
const WIDEST_COLUMNS: u64 = 128;

pub(crate) fn simplification(pen: Pen, game: &Game) -> Result<Prose> {
    let (engine, mut prose) = (pen.engine, Prose::default());
    let subjects = engine.subjects(game)?;
    let skipped = subjects.len().saturating_sub(SUBJECTS_SHOWN);
    if skipped > 0 {
        prose.say(0, format!("First {skipped} smaller games inside are simplified in the same way."));
    }
    for subject in &subjects[skipped..subjects.len() - 1] {
        reduction(pen, &engine.reduction(subject)?, false, &mut prose)?;
        prose.say(0, "");
    }
    let heaps = heaps(pen, game)?;
    let moves = heaps.iter().fold(Integer::ZERO, |moves, heap| &moves + &heap.1);
    let is_nim = matches!(game.form(), Form::Position(_)) && !heaps.is_empty();
    if heaps.is_empty() || !is_nim && moves <= FEW_MOVES.into() {
        reduction(pen, &engine.reduction(game)?, true, &mut prose)?;
    }
    if !heaps.is_empty() {
        columns(pen, game, &heaps, &mut prose)?;
    }
    Ok(prose)
}

/// The heaps of a position of Nim, or the parts of an impartial sum, with their Grundy values.
fn heaps(Pen { engine, .. }: Pen, game: &Game) -> Result<Vec<(Game, Integer)>> {
    let parts = match game.form() {
        Form::Position(position) => position.same_tree_as(engine)?.unwrap_or_default(),
        Form::Sum(_) | Form::Multiple(..) => engine.summands(game)?,
        Form::Value(value) if engine.values.as_nimber(*value).is_some_and(|size| *size > LISTED.into()) => {
            vec![game.clone()]
        }
        _ => Vec::new(),
    };
    if parts.is_empty() || !engine.is_impartial(game)? {
        return Ok(Vec::new());
    }
    parts.into_iter().map(|part| Ok((part.clone(), engine.grundy(&part)?))).collect()
}

fn columns(pen: Pen, game: &Game, heaps: &[(Game, Integer)], prose: &mut Prose) -> Result<()> {
    let (engine, total) = (pen.engine, pen.engine.grundy(game)?);
    prose.say(0, words!("By the Sprague-Grundy theory, ", pen.form(game)?, " is worth the nim-sum of its parts."));
    let digits = heaps.iter().map(|heap| heap.1.bits()).max().unwrap_or(0).max(1);
    if digits <= WIDEST_COLUMNS && heaps.len() <= 2 * LISTED {
        prose.say(1, "Write each in binary, and add each column without carrying:");
        let name = |(part, grundy): &(Game, Integer)| {
            Ok(if part.as_value().is_some() {
                grundy.to_string()
            } else {
                format!("{} = *{grundy}", pen.form(part)?.plain)
            })
        };
        let names = heaps.iter().map(name).collect::<Result<Vec<_>>>()?;
        let width = names.iter().chain([&total.to_string()]).map(|name| name.chars().count()).max().unwrap_or(0);
        let row = |name: &str, number: &Integer| {
            let bits: String = (0..digits).rev().map(|place| if number.bit(place) { " 1" } else { " 0" }).collect();
            format!("    {name:>width$}  {bits}")
        };
        names.iter().zip(heaps).for_each(|(name, heap)| prose.align(row(name, &heap.1)));
        prose.align(format!("    {}", "-".repeat(width + 2 + 2 * digits as usize)));
        prose.align(row(&total.to_string(), &total));
    }
    let value = pen.value(engine.value(game)?)?;
    let Some(top) = total.bits().checked_sub(1) else {
        prose.say(1, "Every column is even, so the value is 0: each move spoils a column, and the second player wins.");
        return Ok(());
    };
    prose.say(1, words!("The nim-sum is not 0, so the value is ", value, " and the first player wins."));
    prose.say(
        1,
        "To make every column even, take a part with a 1 in the leftmost odd column, and flip its odd columns:",
    );
    for (_, grundy) in heaps.iter().filter(|heap| heap.1.bit(top)).take(LISTED) {
        prose.say(2, format!("{grundy} becomes {}", grundy ^ &total));
    }
    let moves = engine.winning_moves(game, Player::Left)?;
    prose.say(1, words!("The winning moves are to ", Words::list(moves.iter().map(|option| pen.form(option)))?, "."));
    Ok(())
}

fn braces(pen: Pen, options: &ByPlayer<OrderedSet<Value>>) -> Result<Words> {
    pen.form(&Game::with_options(ByPlayer::new(|player| options[player].iter().map(|&option| option.into()).collect())))
}

fn reduction(pen: Pen, reduction: &Reduction, is_last: bool, prose: &mut Prose) -> Result<()> {
    let (name, subject) = (if is_last { "G" } else { "H" }, pen.form(&reduction.subject)?);
    prose.say(0, words!(if is_last { "Let G = " } else { "Inside it, let H = " }, &subject, "."));
    let mut shown = subject.plain.clone();
    if let Some(sum) = &reduction.sum {
        let sum = pen.form(sum)?;
        let rewritten = if sum.plain == shown { Words::default() } else { words!("This is ", sum, ". ") };
        prose.say(1, words!(rewritten, "A move in a sum is a move in one part:"));
    }
    if reduction.subject.written_options(Player::Left).is_none() && reduction.subject.as_value().is_none() {
        given(pen, reduction, prose)?;
    }
    let mut options = reduction.start();
    let mut restate = |options: &ByPlayer<OrderedSet<Value>>, prose: &mut Prose| {
        let now = braces(pen, options)?;
        if std::mem::replace(&mut shown, now.plain.clone()) != now.plain {
            prose.say(1, words!("So ", name, " = ", now, "."));
        }
        Ok::<_, crate::Error>(())
    };
    let steps = &reduction.steps;
    for (index, step) in steps.iter().enumerate() {
        pen.engine.budget().spend(options.left.len() + options.right.len())?;
        let is_new_kind = index == 0 || std::mem::discriminant(step) != std::mem::discriminant(&steps[index - 1]);
        if index < STEPS_SHOWN || matches!(step, Step::Simplicity | Step::Mex) {
            if is_new_kind {
                restate(&options, prose)?;
            }
            prose.say(1, sentence(pen, name, step, reduction.result)?);
        } else if index == STEPS_SHOWN {
            let count = |kind: fn(&&Step) -> bool| steps[index..].iter().filter(kind).count();
            let dominated = count(|step| matches!(step, Step::Dominated { .. }));
            let reversible = count(|step| matches!(step, Step::Reversible { .. }));
            prose.say(
                1,
                format!("In the same way, {dominated} more options are dominated and {reversible} are reversible."),
            );
        }
        step.apply(&mut options);
    }
    if matches!(steps.last(), Some(Step::Simplicity | Step::Mex)) {
        return Ok(());
    }
    let (canonical, value) = (braces(pen, &options)?, pen.value(reduction.result)?);
    let is_named = !value.plain.starts_with(['{', '<']);
    let naming = if is_named { words!(", which is written ", value) } else { Words::default() };
    let now = if steps.is_empty() { "No option is" } else { "No option is now" };
    prose.say(1, words!(now, " dominated or reversible, so the canonical form is ", canonical, naming, "."));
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

fn sentence(pen: Pen, name: &str, step: &Step, result: Value) -> Result<Words> {
    Ok(match *step {
        Step::Translation { number, rest, .. } => words!(
            "Number translation: ",
            pen.value(number)?,
            " is a number and ",
            pen.value(rest)?,
            " is not, so the moves in the number can be left out."
        ),
        Step::Dominated { player, option, by } => {
            let (option, by) = (pen.value(option)?, pen.value(by)?);
            words!(
                player.name(),
                "'s option ",
                &option,
                " is dominated by ",
                &by,
                ", since ",
                by,
                player.pick(" > ", " < "),
                option,
                "."
            )
        }
        Step::Reversible { player, option, reply, ref replacements } => {
            let (own, other, reply) = (player.name(), player.opponent().name(), pen.value(reply)?);
            let outcome = match replacements.is_empty() {
                true => words!(own, " has no move from ", &reply, ", so the option goes."),
                false => words!(
                    "It is replaced by ",
                    own,
                    "'s options from ",
                    &reply,
                    ": ",
                    Words::list(replacements.iter().map(|&option| pen.value(option)))?,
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
                player.pick(" ≤ ", " ≥ "),
                name,
                ". ",
                outcome
            )
        }
        Step::Simplicity => words!(
            "Simplicity rule: ",
            name,
            " is the simplest number x with no Left option ≥ x and no Right option ≤ x. So ",
            name,
            " = ",
            pen.value(result)?,
            "."
        ),
        Step::Mex => words!(
            "Mex rule: the options are nimbers, and the least one that each player lacks is ",
            pen.value(result)?,
            ". So ",
            name,
            " = ",
            pen.value(result)?,
            "."
        ),
    })
}
