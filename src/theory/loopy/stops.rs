//! The stops of a stopper, and its variety.
//!
//! Play in a stopper stops at a number, or at something that behaves like one: `on`, `off`, or a number plus `over` or
//! `under`. These are totally ordered. As for short games, the Left stop of any other canonical form is the greatest
//! Right stop of Left's options. That recursion has the players alternate, so in a stopper it ends.
//!
//! For example, `{5over|-5over}` has the stops `5over` and `-5over`, and `upon` has 0 for both.

use super::{Sided, constant, side};
use crate::base::error::{Error, Result};
use crate::base::number::Dyadic;
use crate::base::table::{Map, OrderedSet};
use crate::engine::Engine;
use crate::form::{Game, moves};
use crate::theory::choice;
use crate::value::{Player, Sign};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Pseudonumber {
    Off,
    /// With 1 for `over`, -1 for `under`, or 0.
    Near(Dyadic, i32),
    On,
}

fn number(engine: &Engine, game: &Game) -> Option<Dyadic> {
    engine.values.as_number(game.as_value()?).cloned()
}

fn stop_of(
    engine: &Engine,
    game: &Game,
    first: Player,
    known: &mut Map<(Game, Player), Pseudonumber>,
) -> Result<Pseudonumber> {
    if let Some(value) = game.as_value() {
        return Ok(Pseudonumber::Near(engine.values.summary(value)?.stops[first].clone(), 0));
    }
    if let Some(stop) = known.get(&(game.clone(), first)) {
        return Ok(stop.clone());
    }
    for player in Player::BOTH {
        match (&moves::options(engine, game, player)?[..], &moves::options(engine, game, player.opponent())?[..]) {
            ([_], []) => return Ok(player.pick(Pseudonumber::On, Pseudonumber::Off)),
            ([own], [pass]) if let Some(number) = number(engine, own).filter(|_| pass == game) => {
                return Ok(Pseudonumber::Near(number, player.sign()));
            }
            _ => {}
        }
    }
    let mut best = first.pick(Pseudonumber::Off, Pseudonumber::On);
    for option in moves::options(engine, game, first)? {
        best = first.best(best, engine.descend(|| stop_of(engine, &option, first.opponent(), known))?);
    }
    known.insert((game.clone(), first), best.clone());
    Ok(best)
}

/// The canonical form of a game that equals a stopper.
fn stopper(engine: &Engine, game: &Game) -> Result<Game> {
    match choice::best_form(engine, game)? {
        (form, true) if form.as_position::<Sided>().is_none() && form != constant("dud") => Ok(form),
        _ => Err(Error::new("this loopy game equals no stopper").help("ask about `onside(G)` or `offside(G)`")),
    }
}

pub(crate) fn stop(engine: &Engine, game: &Game, first: Player) -> Result<Game> {
    Ok(match stop_of(engine, &stopper(engine, game)?, first, &mut Map::default())? {
        Pseudonumber::Off => constant("off"),
        Pseudonumber::On => constant("on"),
        Pseudonumber::Near(number, 0) => engine.values.number(number)?.to_game(engine),
        Pseudonumber::Near(number, tilt) => {
            let tilt = constant(if tilt > 0 { "over" } else { "under" });
            choice::best_form(engine, &Game::sum([engine.values.number(number)?.to_game(engine), tilt]))?.0
        }
    })
}

/// The number that a game is infinitesimally close to: both its sides lie between that plus `under` and that plus `over`.
pub(crate) fn nearby_number(engine: &Engine, game: &Game) -> Result<Option<Dyadic>> {
    let mut numbers = OrderedSet::default();
    for favoured in Player::BOTH {
        let stopper = stopper_side(engine, game, favoured)?;
        for first in Player::BOTH {
            let Pseudonumber::Near(number, _) = stop_of(engine, &stopper, first, &mut Map::default())? else {
                return Ok(None);
            };
            numbers.insert(number);
        }
    }
    Ok(numbers.pop().filter(|_| numbers.is_empty()))
}

/// The canonical form and every value under it, nearest first.
pub(crate) fn followers(engine: &Engine, game: &Game) -> Result<Vec<Game>> {
    let (mut found, mut next) = (OrderedSet::from_iter([stopper(engine, game)?]), 0);
    while let Some(follower) = found.get_index(next).cloned() {
        for player in Player::BOTH {
            found.extend(moves::options(engine, &follower, player)?);
        }
        next += 1;
    }
    Ok(found.into_iter().collect())
}

/// A side of a game, which must equal a stopper.
pub(crate) fn stopper_side(engine: &Engine, game: &Game, favoured: Player) -> Result<Game> {
    side(engine, game, favoured)?.ok_or_else(|| {
        Error::new(format!(
            "sidling finds no stopper that equals the {} of this game",
            favoured.pick("onside", "offside")
        ))
        .help("`outcome` and comparisons still work")
    })
}

/// What is left of `G - G` once its degree `D` has swallowed what it can. For Right it is the downsum of `G` with the
/// upsum of `-G` and `D`. For Left it is the upsum of `G` with the downsum of `-G` and `-D`. They agree if `G` is *stable*.
pub(crate) fn variety(engine: &Engine, game: &Game, favoured: Player) -> Result<Game> {
    let game = stopper(engine, game)?;
    let degree = stopper_side(engine, &moves::difference(engine, &game, &game)?, Player::Left)?;
    let inverse =
        moves::difference(engine, &moves::signed(engine, Sign::favouring(favoured.opponent()), &degree)?, &game)?;
    stopper_side(engine, &Game::sum([game, stopper_side(engine, &inverse, favoured.opponent())?]), favoured)
}
