//! The questions that every game answers. The short theory is tried first, and hands over if it meets a cycle or an
//! infinite heap.

use crate::base::error::{ErrorKind, Result};
use crate::base::signal::Signal;
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves, questions, winner};
use crate::theory::loopy;
use crate::theory::transfinite::{self, InfiniteSum};
use crate::value::{Outcome, Player, Value};

fn choose<T>(short: Result<T>, loopy: impl FnOnce() -> Result<T>, infinite: impl FnOnce() -> Result<T>) -> Result<T> {
    match short {
        Err(error) if error.is(Signal::Loopy) => loopy(),
        Err(error) if error.kind() == ErrorKind::Infinite => infinite(),
        answer => answer,
    }
}

/// A form for the value of a game, and whether it is canonical.
pub(crate) fn best_form(engine: &Engine, game: &Game) -> Result<(Game, bool)> {
    let infinite = || Ok((InfiniteSum::of(engine, game)?.canonical(engine)?, true));
    choose(
        evaluate::value(engine, game).map(|value| (value.to_game(engine), true)),
        || loopy::canonical(engine, game),
        infinite,
    )
}

/// What a game prints as: its [`best_form`], or a scoring game as it is written.
pub(crate) fn shown_form(engine: &Engine, game: &Game) -> Result<Game> {
    Ok(unless_scoring(best_form(engine, game))?.map_or_else(|| game.clone(), |(form, _)| form))
}

/// `None` for a question of normal play that has met a scoring game.
pub(crate) fn unless_scoring<T>(answer: Result<T>) -> Result<Option<T>> {
    match answer {
        Err(error) if error.kind() == ErrorKind::Scoring => Ok(None),
        answer => answer.map(Some),
    }
}

/// The short game that a game equals, even if play in it can go on for ever. If there is none, it fails as loopy,
/// or as infinite.
pub(crate) fn any_value(engine: &Engine, game: &Game) -> Result<Value> {
    let loopy = || loopy::canonical(engine, game)?.0.as_value().ok_or_else(|| Signal::Loopy.into());
    choose(evaluate::value(engine, game), loopy, || {
        evaluate::value(engine, &InfiniteSum::of(engine, game)?.canonical(engine)?)
    })
}

/// The game itself, or if it has infinite heaps, a short one with its outcome and its stops.
pub(crate) fn without_infinite_heaps(engine: &Engine, game: &Game) -> Result<Game> {
    choose(
        evaluate::value(engine, game).map(|value| value.to_game(engine)),
        || Ok(game.clone()),
        || stand_in(engine, game),
    )
}

fn stand_in(engine: &Engine, game: &Game) -> Result<Game> {
    Ok(InfiniteSum::of(engine, game)?.stand_in(engine)?.to_game(engine))
}

pub(crate) fn any_at_most(engine: &Engine, g: &Game, h: &Game) -> Result<bool> {
    let infinite =
        || Ok(!winner::wins_first(engine, &stand_in(engine, &moves::difference(engine, g, h)?)?, Player::Left)?);
    choose(winner::at_most(engine, g, h), || loopy::at_most(engine, g, h), infinite)
}

pub(crate) fn any_outcome(engine: &Engine, game: &Game) -> Result<Outcome> {
    choose(
        questions::outcome(engine, game),
        || loopy::outcome(engine, game),
        || questions::outcome(engine, &stand_in(engine, game)?),
    )
}

/// `None` for a draw.
pub(crate) fn any_winner(engine: &Engine, game: &Game, first: Player) -> Result<Option<Player>> {
    let short = |game: &Game| winner::wins_first(engine, game, first).map(|wins| Some(first.winner_if(wins)));
    choose(short(game), || Ok(loopy::outcome(engine, game)?.winner(first)), || short(&stand_in(engine, game)?))
}

pub(crate) fn any_winning_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    // A loopy game may have only short options for this player, and then the short theory is right about them.
    choose(
        questions::winning_moves(engine, game, player),
        || loopy::winning_moves(engine, game, player),
        || transfinite::winning_moves(engine, game, player),
    )
}

/// The moves that are at least as good for `player` as some option of the canonical form.
pub(crate) fn sensible_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    let (canonical, mut sensible) = (moves::options(engine, &best_form(engine, game)?.0, player)?, Vec::new());
    for option in moves::options(engine, game, player)? {
        for standard in &canonical {
            if any_at_most(engine, player.pick(standard, &option), player.pick(&option, standard))? {
                sensible.push(option);
                break;
            }
        }
    }
    Ok(sensible)
}
