//! The mean, the temperature and the thermograph of any game that has them.

use super::choice::unless_scoring;
use super::refusal::{Refusal, unless_refused};
use super::scoring::Scorer;
use super::thermograph::{Thermograph, Trajectory};
use super::{choice, endgame, kos};
use crate::base::error::{ErrorKind, Result, unless_loopy};
use crate::base::number::{Dyadic, Integer, Rational};
use crate::base::signal::Signal;
use crate::base::table::{OrderedMap, SharedMap};
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves, questions};
use crate::value::{ByPlayer, Value};
use std::sync::Arc;

/// A thermograph, with the game to name it by: the value if nothing else matters, and otherwise the form.
pub(crate) fn thermograph(engine: &Engine, game: &Game) -> Result<(Game, Arc<Thermograph>), Refusal> {
    let of_value = |value: Value| Ok((value.to_game(engine), Arc::new((&*engine.values.thermograph(value)?).into())));
    match evaluate::value(engine, game) {
        Ok(value) => of_value(value),
        Err(error) if error.kind() == ErrorKind::Infinite => of_value(choice::any_value(engine, game)?),
        Err(error) if error.kind() == ErrorKind::Scoring => Ok((game.clone(), Arc::new(of_scoring(engine, game)?))),
        Err(error) if error.is(Signal::Loopy) => match with_kos(engine, game) {
            Ok(thermograph) => Ok((game.clone(), thermograph)),
            Err(Refusal::Failed(error)) if !error.is(Signal::Loopy) => Err(error.into()),
            Err(refusal @ (Refusal::Interlocking(_) | Refusal::Growing(_))) => Err(refusal),
            // Its cycles may make no difference to its value.
            Err(refusal) => unless_loopy(choice::any_value(engine, game))?.map_or(Err(refusal), of_value),
        },
        Err(error) => Err(error.into()),
    }
}

fn milnor_sum(engine: &Engine, game: &Game) -> Result<(Game, Integer), Refusal> {
    Scorer::new(engine).milnor_sum(game)?.map_err(|(position, fault)| Refusal::NotMilnors(position, fault))
}

/// Nobody is ever paid to move in a scoring game, so its thermograph starts at 0.
fn of_scoring(engine: &Engine, game: &Game) -> Result<Thermograph, Refusal> {
    let (sum, units) = milnor_sum(engine, game)?;
    let (whole, budget) = (thermograph(engine, &sum)?.1, engine.budget());
    let walls = ByPlayer::try_new(|player| whole.walls[player].above(&0.into(), budget)?.in_points(&units, budget))?;
    Ok(Thermograph::from_walls(walls))
}

/// The mean or the temperature of a scoring game, which can often be had without adding up its parts.
fn in_points(engine: &Engine, game: &Game, ask: fn(&Engine, &Game) -> Result<Dyadic>) -> Result<Rational, Refusal> {
    let (sum, units) = milnor_sum(engine, game)?;
    Ok(Rational::from(&ask(engine, &sum)?).over(&units, engine.budget())?)
}

fn with_kos(engine: &Engine, game: &Game) -> Result<Arc<Thermograph>, Refusal> {
    let known = engine.memory::<(), SharedMap<Game, Arc<Thermograph>>>(&());
    if let Some(thermograph) = known.get(game) {
        return Ok(thermograph);
    }
    let thermograph = Arc::new(kos::thermograph(engine, game)?);
    known.insert(game, thermograph.clone());
    Ok(thermograph)
}

pub(crate) fn temperature(engine: &Engine, game: &Game) -> Result<Rational, Refusal> {
    match unless_scoring(unless_loopy(questions::temperature(engine, game)))? {
        Some(Some(short)) => Ok((&short).into()),
        Some(None) => Ok(thermograph(engine, game)?.1.temperature.clone()),
        None => Ok(in_points(engine, game, questions::temperature)?.max(0.into())),
    }
}

pub(crate) fn mean(engine: &Engine, game: &Game) -> Result<Rational, Refusal> {
    match unless_scoring(unless_loopy(questions::mean(engine, game)))? {
        Some(Some(short)) => Ok((&short).into()),
        Some(None) if let Some(total) = sum_of_means(engine, game)? => Ok(total),
        Some(None) => Ok(thermograph(engine, game)?.1.mean.clone()),
        None => in_points(engine, game, questions::mean),
    }
}

/// Means add, unless that of some ko depends on the threats that the other parts may hold.
fn sum_of_means(engine: &Engine, game: &Game) -> Result<Option<Rational>> {
    let (budget, mut parts) = (engine.budget(), OrderedMap::<Game, Integer>::default());
    moves::each_summand(engine, &endgame::spelt_out(engine, game)?, &mut |sign, part, count| {
        let copies = parts.entry(moves::signed(engine, sign, part)?).or_default();
        *copies = &*copies + count;
        Ok(())
    })?;
    let mut total = Rational::from(0);
    for (part, copies) in parts {
        let mean = match unless_loopy(questions::mean(engine, &part))? {
            Some(short) => Rational::from(&short),
            None => match komaster_means(engine, &part)? {
                Some(means) if means.left == means.right => means.left,
                _ => return Ok(None),
            },
        };
        total = total.plus(&mean.times(&copies.into(), budget)?, budget)?;
    }
    Ok(Some(total))
}

/// The mean of a game with kos if each player in turn has the threats to win them, where that is known.
pub(crate) fn komaster_means(engine: &Engine, game: &Game) -> Result<Option<ByPlayer<Rational>>> {
    Ok(unless_refused(kos::komaster_means(engine, game))?.flatten())
}

/// What each player gets by moving first and paying the tax, in a game as [`thermograph`] names it. An integer has no
/// scaffolds, and nor has a player who cannot move.
pub(crate) fn scaffolds(engine: &Engine, game: &Game) -> Result<ByPlayer<Option<Trajectory>>, Refusal> {
    match game.as_value() {
        Some(value) if engine.values.as_integer(value).is_some() => Ok(ByPlayer::default()),
        Some(value) => Ok(engine.values.scaffolds(value)?.map(|scaffold| Some((&scaffold).into()))),
        None => {
            let options = walls_of_options(engine, game)?;
            let walls = options.map(|options| Vec::from_iter(options.into_iter().map(|(_, wall)| wall)));
            Ok(ByPlayer::try_new(|player| Trajectory::scaffold(player, &walls[player], engine.budget()))?)
        }
    }
}

/// For a game with kos or a score: each player's options, with what they give when the opponent replies.
pub(crate) fn walls_of_options(engine: &Engine, game: &Game) -> Result<ByPlayer<Vec<(Game, Trajectory)>>, Refusal> {
    if thermograph(engine, game)?.1.has_kos {
        return kos::walls_of_options(engine, game);
    }
    ByPlayer::try_new(|player| {
        let with_wall =
            |option| thermograph(engine, &option).map(|(_, graph)| (option, graph.walls[player.opponent()].clone()));
        moves::any_options(engine, game, player)?.into_iter().map(with_wall).collect()
    })
}
