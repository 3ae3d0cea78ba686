//! An impartial sum, explained by its columns in binary.

use super::division::division;
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::form::{Form, Game, evaluate, impartiality, moves, questions};
use crate::render::words::{LISTED, math, words};
use crate::render::{Pen, Prose, Setting, Words};
use crate::rulesets::graph::hackenbush::Hackenbush;
use crate::rulesets::graph::hackenbush::anatomy::Anatomy;
use crate::value::Player;

/// A sum of written games with no more moves than this is better explained by the mex rule.
const FEW_MOVES: usize = 8;
const WIDEST_COLUMNS: u64 = 128;

pub(crate) struct Part {
    game: Game,
    grundy: Integer,
}

/// The heaps of a position of Nim, or the parts of an impartial sum, if columns are the way to explain it.
pub(crate) fn parts(pen: Pen, game: &Game) -> Result<Option<Vec<Part>>> {
    let engine = pen.engine;
    let parts = match game.form() {
        _ if let Some((_, parts)) = reason(pen, game)? => parts,
        Form::Position(position) => position.theorems().same_tree_as(engine)?.unwrap_or_default(),
        Form::Sum(_) | Form::Multiple(..) => moves::summands(engine, game)?,
        Form::Value(value) if engine.values.as_nimber(*value).is_some_and(|size| *size > LISTED.into()) => {
            vec![game.clone()]
        }
        _ => Vec::new(),
    };
    if parts.is_empty() || !impartiality::is_impartial(engine, game)? {
        return Ok(None);
    }
    let has_position = parts.iter().chain([game]).any(|part| matches!(part.form(), Form::Position(_)));
    let parts: Vec<Part> = parts
        .into_iter()
        .map(|game| Ok(Part { grundy: impartiality::grundy(engine, &game)?, game }))
        .collect::<Result<_>>()?;
    let moves = parts.iter().fold(Integer::ZERO, |moves, part| &moves + &part.grundy);
    Ok((has_position || moves > FEW_MOVES.into()).then_some(parts))
}

/// The parts of a position that is a sum for a reason that needs saying.
fn reason(pen: Pen, game: &Game) -> Result<Option<(&'static str, Vec<Game>)>> {
    match game.as_position() {
        Some(picture @ Hackenbush::Stalks(stalks)) if (2..=2 * LISTED).contains(&stalks.len()) => {
            match picture.anatomy(pen.engine.budget())? {
                Anatomy::Sum(parts) => Ok(Some(("A green stalk is a Nim heap, with a counter for each edge", parts))),
                _ => Ok(None),
            }
        }
        _ => division(pen, game),
    }
}

pub(crate) fn explain(pen: Pen, game: &Game, parts: &[Part], prose: &mut Prose) -> Result<()> {
    let (engine, total) = (pen.engine, impartiality::grundy(pen.engine, game)?);
    if let Some((reason, _)) = reason(pen, game)? {
        prose.say(1, words!(reason, "."));
    }
    let dash = Words::of(pen.style.pick("–", "-", "–"), Setting::Text("--".into()));
    prose.say(1, words!("By the Sprague", dash, "Grundy theorem, ", math("G"), " is worth the nim-sum of its parts."));
    columns(pen, parts, &total, prose)?;
    let value = words!(math("G = "), pen.value(evaluate::value(engine, game)?)?);
    if total.is_zero() {
        prose.say(
            1,
            words!("Every column is even, so ", value, ": each move spoils a column, and the second player wins."),
        );
        return Ok(());
    }
    prose.say(1, words!("The nim-sum is not 0, so ", value, " and the first player wins."));
    prose.say(1, "To win, make every column even, by flipping the odd columns in one part:");
    for change in parts.iter().filter_map(|part| change(pen, part, &total).transpose()).take(LISTED) {
        prose.say(2, change?);
    }
    let moves = questions::winning_moves(engine, game, Player::Left)?;
    let opening = if moves.len() == 1 { "The only winning move is to " } else { "The winning moves are to " };
    prose.say(1, words!(opening, Words::list(", ", moves.iter().map(|option| pen.form(option)))?, "."));
    Ok(())
}

fn columns(pen: Pen, parts: &[Part], total: &Integer, prose: &mut Prose) -> Result<()> {
    let digits = parts.iter().map(|part| part.grundy.bits()).max().unwrap_or(0).max(1);
    if digits > WIDEST_COLUMNS || parts.len() > 2 * LISTED {
        return Ok(());
    }
    prose.say(1, "Write each Grundy value in binary, and add each column without carrying:");
    let name = |Part { game, grundy }: &Part| match game.as_value() {
        Some(_) => Ok(grundy.to_string()),
        None => Ok(format!("{}: {grundy}", pen.form(game)?.plain)),
    };
    let names = parts.iter().map(name).collect::<Result<Vec<_>>>()?;
    let width = names.iter().chain([&total.to_string()]).map(|name| name.chars().count()).max().unwrap_or(0);
    let row = |name: &str, number: &Integer| {
        let bits: String = (0..digits).rev().map(|place| if number.bit(place) { " 1" } else { " 0" }).collect();
        format!("    {name:>width$}  {bits}")
    };
    names.iter().zip(parts).for_each(|(name, part)| prose.align(row(name, &part.grundy)));
    prose.align(format!("    {}", "-".repeat(width + 2 + 2 * digits as usize)));
    prose.align(row(&total.to_string(), total));
    Ok(())
}

/// How a move in this part makes the nim-sum 0, if one does. Outside Nim, it may raise the Grundy value.
fn change(pen: Pen, Part { game, grundy }: &Part, total: &Integer) -> Result<Option<Words>> {
    let wanted = grundy ^ total;
    let options = impartiality::options_with_nim_value(pen.engine, game, Player::Left, &wanted)?;
    if options.is_empty() {
        return Ok(None);
    }
    let mut words = words!(format!("{grundy} becomes {wanted}"));
    if game.as_value().is_none() {
        let options = Words::list(" or to ", options.iter().map(|option| pen.form(option)))?;
        words.push(words!(", by moving from ", pen.form(game)?, " to ", options));
    }
    Ok(Some(words))
}
