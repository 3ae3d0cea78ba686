//! The options and the summands of a form.

use super::{Again, Compound, Form, Game, Move};
use crate::base::budget::MAX_OPTIONS;
use crate::base::error::Result;
use crate::base::number::{Integer, Rational};
use crate::base::signal::{Signal, Stop};
use crate::base::stack::deeper;
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::value::{Player, Sign};
use std::ops::ControlFlow;

type VisitSummand<'a> = dyn FnMut(Sign, &Game, &Integer) -> Result<ControlFlow<()>> + 'a;

pub(crate) fn negative(engine: &Engine, game: &Game) -> Result<Game> {
    Ok(match game.form() {
        Form::Value(value) => engine.values.negative(*value)?.to_game(engine),
        Form::Negative(inner) => inner.clone(),
        _ => Game::new(Form::Negative(game.clone())),
    })
}

pub(crate) fn difference(engine: &Engine, g: &Game, h: &Game) -> Result<Game> {
    Ok(Game::sum([g.clone(), negative(engine, h)?]))
}

pub(crate) fn signed(engine: &Engine, sign: Sign, game: &Game) -> Result<Game> {
    if sign == Sign::Plus { Ok(game.clone()) } else { negative(engine, game) }
}

/// The form itself and every other that moves lead to, nearest first.
pub(crate) fn followers(engine: &Engine, game: &Game) -> Result<OrderedSet<Game>> {
    let (mut found, mut done) = (OrderedSet::from_iter([game.clone()]), 0);
    while let Some(next) = found.get_index(done).cloned() {
        engine.budget().visit()?;
        for player in Player::BOTH {
            found.extend(any_options(engine, &next, player)?);
        }
        done += 1;
    }
    Ok(found)
}

/// The parts of a sum, with sums, multiples and their negatives opened.
pub(crate) fn summands(engine: &Engine, game: &Game) -> Result<Vec<Game>> {
    let mut parts = Vec::new();
    each_summand(engine, game, &mut |sign, part, count| {
        let total = count.to_usize().and_then(|count| count.checked_add(parts.len())).unwrap_or(usize::MAX);
        engine.budget().reserve_list::<Game>(if total > parts.capacity() { total } else { 0 })?;
        parts.resize(total, signed(engine, sign, part)?);
        Ok(())
    })?;
    Ok(parts)
}

/// The same, unless there are more than `most`.
pub(crate) fn few_summands(engine: &Engine, game: &Game, most: usize) -> Result<Option<Vec<Game>>> {
    let mut count = 0_usize;
    each_summand(engine, game, &mut |_, _, copies| {
        count = count.saturating_add(copies.to_usize().unwrap_or(usize::MAX));
        Ok(())
    })?;
    (count <= most).then(|| summands(engine, game)).transpose()
}

/// Visits each part with its sign and its number of copies.
pub(crate) fn each_summand(
    engine: &Engine,
    game: &Game,
    visit: &mut dyn FnMut(Sign, &Game, &Integer) -> Result<()>,
) -> Result<()> {
    some_summands(engine, game, &mut |sign, part, count| visit(sign, part, count).map(ControlFlow::Continue)).map(drop)
}

/// Like [`each_summand`], until the visitor breaks off.
pub(super) fn some_summands(engine: &Engine, game: &Game, visit: &mut VisitSummand) -> Result<ControlFlow<()>> {
    let mut pending = vec![(Sign::Plus, game, Integer::ONE)];
    while let Some((sign, game, count)) = pending.pop() {
        engine.budget().poll()?;
        match game.form() {
            Form::Sum(parts) => pending.extend(parts.iter().rev().map(|part| (sign, part, count.clone()))),
            Form::Negative(inner) => pending.push((-sign, inner, count)),
            Form::Multiple(copies, inner) => pending.push((sign, inner, count.times(copies, engine.budget())?)),
            _ if visit(sign, game, &count)?.is_break() => return Ok(ControlFlow::Break(())),
            _ => {}
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// A game without the marks `again` on its summands, if it has any. Whoever has moved to it then moves again.
pub(crate) fn without_again(engine: &Engine, game: &Game) -> Result<Option<Game>> {
    engine.budget().poll()?;
    let inner = |part: &Game| deeper(|| without_again(engine, part));
    Ok(match game.form() {
        _ if !game.is_scoring() => None,
        _ if let Some(Again(inner)) = game.as_position() => Some(inner.clone()),
        Form::Negative(part) => inner(part)?.map(|part| negative(engine, &part)).transpose()?,
        Form::Multiple(count, part) => inner(part)?.map(|part| part.copies(count.clone())),
        Form::Sum(parts) => {
            let bare = parts.iter().map(inner).collect::<Result<Vec<_>>>()?;
            let either = |(bare, part): (&Option<Game>, &Game)| bare.as_ref().unwrap_or(part).clone();
            bare.iter().any(Option::is_some).then(|| Game::sum(bare.iter().zip(parts).map(either)))
        }
        _ => None,
    })
}

/// An option of a scoring game, taken apart.
pub(crate) struct Banked {
    /// What is left to play in, in its order.
    pub rest: Game,
    /// Those that are written in it as summands.
    pub points: Rational,
    pub keeps_turn: bool,
}

pub(crate) fn banked(engine: &Engine, game: &Game) -> Result<Banked> {
    let (unmarked, mut rest, mut total) = (without_again(engine, game)?, Vec::new(), Rational::from(0));
    if !game.is_scoring() {
        return Ok(Banked { rest: game.clone(), points: total, keeps_turn: false });
    }
    each_summand(engine, unmarked.as_ref().unwrap_or(game), &mut |sign, part, count| {
        match part.any_position().and_then(|position| position.state().points()) {
            Some(points) => {
                let copies = Rational::from(count * &Integer::from(sign.factor()));
                total = total.plus(&points.times(&copies, engine.budget())?, engine.budget())?;
            }
            None => rest.push(signed(engine, sign, part)?.copies(count.clone())),
        }
        Ok(())
    })?;
    Ok(Banked { rest: Game::sum(rest), points: total, keeps_turn: unmarked.is_some() })
}

/// The [`any_options`] of a game in which the last move decides. It refuses a scoring game, so no theory can mistake one.
pub(crate) fn options(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    game.refuse_scoring()?;
    let options = any_options(engine, game, player)?;
    options.iter().try_for_each(Game::refuse_scoring)?;
    // Points that the body of a `game` gives would show in no option, if it has none.
    if options.is_empty() && !game.always_ends() {
        each_summand(engine, game, &mut |_, part, _| refuse_hidden_points(engine, part))?;
    }
    Ok(options)
}

fn refuse_hidden_points(engine: &Engine, part: &Game) -> Result<()> {
    let defined = part.any_position().and_then(|position| position.state().definition());
    let Some(body) = defined.map(|defined| defined.body(engine)).transpose()?.flatten() else { return Ok(()) };
    body.refuse_scoring()?;
    deeper(|| each_summand(engine, body, &mut |_, part, _| refuse_hidden_points(engine, part)))
}

/// The forms that `player` can move to, in the order written. No form comes twice from one summand.
pub(crate) fn any_options(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    engine.budget().spend(engine.params.steps_per_form)?;
    let unmarked = if game.is_scoring() { without_again(engine, game)? } else { None };
    let game = unmarked.as_ref().unwrap_or(game);
    let distinct = |options: Vec<Game>| Vec::from_iter(OrderedSet::from_iter(options));
    deeper(|| match game.form() {
        Form::Value(value) => {
            Ok(engine.values.sorted_options(*value)?[player].iter().map(|&option| option.to_game(engine)).collect())
        }
        Form::Options(_) | Form::Impartial(_) => Ok(distinct(game.written_options(player).unwrap_or(&[]).to_vec())),
        Form::Negative(inner) => {
            any_options(engine, inner, player.opponent())?.iter().map(|option| negative(engine, option)).collect()
        }
        Form::Sum(_) | Form::Multiple(..) => {
            moves_in_sum(engine, &summands(engine, game)?, |part| any_options(engine, part, player))
        }
        Form::Compound(kind, [g, h]) => compound_options(engine, *kind, g, h, player).map(distinct),
        Form::Position(position) => position.options(engine, player).map(distinct),
    })
}

/// Every move of `player`, with its sites. They lead to the [`options`], in the same order, but several may lead to one.
pub(crate) fn legal_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Move>> {
    let unmarked = without_again(engine, game)?;
    let game = unmarked.as_ref().unwrap_or(game);
    deeper(|| match game.form() {
        Form::Position(position) => position.moves(engine, player),
        Form::Negative(inner) => {
            let negated = |inner: Move| Ok(Move { to: negative(engine, &inner.to)?, ..inner });
            legal_moves(engine, inner, player.opponent())?.into_iter().map(negated).collect()
        }
        Form::Sum(_) | Form::Multiple(..) => {
            let (parts, mut moves) = (summands(engine, game)?, Vec::new());
            for (summand, part) in parts.iter().enumerate() {
                for inner in legal_moves(engine, part, player)? {
                    moves.push(Move { summand, to: replacing(engine, &parts, summand, inner.to.clone())?, ..inner });
                }
                allow_options(engine, moves.len())?;
            }
            Ok(moves)
        }
        _ => Ok(any_options(engine, game, player)?.into_iter().map(Move::without_sites).collect()),
    })
}

/// Whether some summand has moves after which the same player moves again. Only [`legal_moves`] lists those.
pub(crate) fn may_keep_turn(engine: &Engine, game: &Game) -> Result<bool> {
    let may = |part: &Game| part.any_position().is_some_and(|position| position.state().may_keep_turn());
    let found = some_summands(engine, game, &mut |_, part, _| {
        Ok(if may(part) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    Ok(found?.is_break())
}

/// The sum of `parts`, with `option` in place of the one at `index`.
pub(crate) fn replacing(engine: &Engine, parts: &[Game], index: usize, option: Game) -> Result<Game> {
    engine.budget().reserve_list::<Game>(parts.len())?;
    let (before, after) = (&parts[..index], &parts[index + 1..]);
    Ok(Game::sum(before.iter().cloned().chain([option]).chain(after.iter().cloned())))
}

/// The whole sum after each of the moves that `choose` picks in each part.
pub(crate) fn moves_in_sum(
    engine: &Engine,
    parts: &[Game],
    mut choose: impl FnMut(&Game) -> Result<Vec<Game>>,
) -> Result<Vec<Game>> {
    let mut sums = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        for option in choose(part)? {
            sums.push(replacing(engine, parts, index, option)?);
        }
        allow_options(engine, sums.len())?;
    }
    Ok(sums)
}

/// Asks leave to list `count` options.
pub(crate) fn allow_options(engine: &Engine, count: usize) -> Result<(), Signal> {
    if count > MAX_OPTIONS { Err(Stop::TooManyOptions.into()) } else { engine.budget().poll() }
}

fn compound_options(engine: &Engine, kind: Compound, g: &Game, h: &Game, player: Player) -> Result<Vec<Game>> {
    let join = |g: &Game, h: &Game| Game::compound(kind, g, h);
    let mut found = Vec::new();
    match kind {
        // A move in the base removes the branch.
        Compound::Ordinal => {
            found.extend(options(engine, g, player)?);
            found.extend(options(engine, h, player)?.iter().map(|b| join(g, b)));
        }
        Compound::Conjunctive | Compound::Selective => {
            let (in_g, in_h) = (options(engine, g, player)?, options(engine, h, player)?);
            if kind == Compound::Selective {
                found.extend(in_g.iter().map(|a| join(a, h)));
                found.extend(in_h.iter().map(|b| join(g, b)));
            }
            found.extend(pairs(engine, &in_g, &in_h)?.map(|(a, b)| join(a, b)));
        }
        // Left's options come from two moves by the same player, and Right's from moves by different players.
        Compound::Product => {
            for (on_g, on_h) in [(Player::Left, player), (Player::Right, player.opponent())] {
                let (in_g, in_h) = (options(engine, g, on_g)?, options(engine, h, on_h)?);
                for (a, b) in pairs(engine, &in_g, &in_h)? {
                    found.push(Game::sum([join(a, h), join(g, b), negative(engine, &join(a, b))?]));
                }
            }
        }
    }
    Ok(found)
}

/// Each of the first options with each of the second, unless that makes too many.
fn pairs<'g>(
    engine: &Engine,
    firsts: &'g [Game],
    seconds: &'g [Game],
) -> Result<impl Iterator<Item = (&'g Game, &'g Game)>> {
    allow_options(engine, firsts.len() * seconds.len())?;
    Ok(firsts.iter().flat_map(move |a| seconds.iter().map(move |b| (a, b))))
}
