//! Hackenbush by its principles, from the top of a picture down.

use crate::base::error::Result;
use crate::base::number::Dyadic;
use crate::base::table::Set;
use crate::form::{Compound, Game, evaluate, impartiality};
use crate::render::words::{math, words};
use crate::render::{Line, Pen, Prose, Words};
use crate::rulesets::graph::hackenbush::anatomy::Anatomy;
use crate::rulesets::graph::hackenbush::{Colour, Hackenbush};
use crate::value::Value;

const MAX_EDGES: usize = 60;
/// A blue and red picture no larger than this is played out, since that is where its rules come from.
const PLAYED_OUT: usize = 3;

fn anatomy(pen: Pen, game: &Game) -> Result<(usize, Anatomy)> {
    let picture = game.as_position::<Hackenbush>().expect("the parts of a picture are pictures");
    Ok((picture.size(pen.engine.budget())?, picture.anatomy(pen.engine.budget())?))
}

/// Whether the principles are the way to explain a game.
pub(super) fn applies(pen: Pen, game: &Game) -> Result<bool> {
    let Some(picture) = game.as_position::<Hackenbush>() else { return Ok(false) };
    let size = picture.size(pen.engine.budget())?;
    Ok((1..=MAX_EDGES).contains(&size)
        && match picture.anatomy(pen.engine.budget())? {
            Anatomy::Sum(_) => true,
            Anatomy::Edge(..) => size > PLAYED_OUT || impartiality::is_impartial(pen.engine, game)?,
            Anatomy::GreenCycles(..) => impartiality::is_impartial(pen.engine, game)?,
            Anatomy::Tangle => false,
        })
}

/// The colours from the ground up, if it has no branches.
fn stalk(pen: Pen, game: &Game) -> Result<Option<Vec<Colour>>> {
    let (mut colours, mut rest) = (Vec::new(), game.clone());
    loop {
        match anatomy(pen, &rest)? {
            (0, _) => return Ok(Some(colours)),
            (_, Anatomy::Edge(colour, branch)) => {
                colours.push(colour);
                rest = branch;
            }
            _ => return Ok(None),
        }
    }
}

fn edge(pen: Pen, colour: Colour) -> Result<Value> {
    Ok(colour.map_or(Ok(Value::STAR), |player| pen.engine.values.number(player.sign()))?)
}

/// Each edge counts 1 up to the first change of colour, and from there, half of what the one below it does.
fn halvings(pen: Pen, colours: &[Colour]) -> Result<Vec<Game>> {
    let run = colours.iter().take_while(|&&colour| colour == colours[0]).count();
    let term = |(height, colour): (usize, &Colour)| {
        let sign = colour.map_or(0, |player| player.sign());
        Ok(pen
            .engine
            .values
            .number(Dyadic::new(sign.into(), (height + 1).saturating_sub(run) as u64))?
            .to_game(pen.engine))
    };
    colours.iter().enumerate().map(term).collect()
}

pub(super) fn explain(pen: Pen, game: &Game, name: &Words, prose: &mut Prose) -> Result<()> {
    let start = prose.0.len();
    part(pen, game, Some(name), &mut Set::default(), prose)?;
    if prose.0.len() > start + 1 {
        let words = "Work from the top down, with each branch set on the ground by itself.".into();
        prose.0.insert(start, Line::Sentence { indent: 1, words });
    }
    Ok(())
}

fn part(pen: Pen, game: &Game, name: Option<&Words>, done: &mut Set<Game>, prose: &mut Prose) -> Result<()> {
    let (engine, (size, anatomy)) = (pen.engine, anatomy(pen, game)?);
    if size == 0 || size == 1 && name.is_none() || !done.insert(game.clone()) {
        return Ok(());
    }
    let mut values = |parts: &[Game]| {
        let standing = parts.iter().filter(|part| self::anatomy(pen, part).is_ok_and(|(size, _)| size > 0));
        let value = |each: &Game| {
            part(pen, each, None, done, prose).and_then(|()| Ok(evaluate::value(engine, each)?.to_game(engine)))
        };
        standing.map(value).collect::<Result<Vec<Game>>>()
    };
    let value = evaluate::value(engine, game)?.to_game(engine);
    let (reason, formula): (String, Game) = match (stalk(pen, game)?, anatomy) {
        (Some(colours), _) if colours.iter().all(Option::is_none) => {
            ("A green stalk is a Nim heap".into(), value.clone())
        }
        (Some(colours), _) if colours.iter().all(Option::is_some) => {
            let rule =
                "In a stalk, each edge counts 1 until the colour changes, and then half as much as the one below";
            (rule.into(), Game::sum(halvings(pen, &colours)?))
        }
        (_, Anatomy::Sum(parts)) => ("Parts that meet only at the ground are a sum".into(), Game::sum(values(&parts)?)),
        (_, Anatomy::Edge(colour, branch)) => {
            let formula =
                Game::compound(Compound::Ordinal, &edge(pen, colour)?.to_game(engine), &Game::sum(values(&[branch])?));
            ("By the colon principle, only the value of what stands on an edge matters".into(), formula)
        }
        (_, Anatomy::GreenCycles(count, branches)) if impartiality::is_impartial(engine, game)? => {
            let loops = vec![Game::star(); count];
            let rule = "By the fusion principle, green cycles shrink to a point, where each of their edges is a loop";
            (rule.into(), Game::sum([loops, values(&branches)?].concat()))
        }
        _ => ("Cycles that are not all green must be played out".into(), value.clone()),
    };
    let subject = name.map_or_else(|| pen.form(game), |name| Ok(name.clone()))?;
    prose.say(1, words!(reason, ": ", subject, math(" = "), pen.equation(&formula, &value)?, "."));
    Ok(())
}
