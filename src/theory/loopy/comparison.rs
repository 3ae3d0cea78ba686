//! Comparing loopy games, by the `order` of their sides.

use super::graph::GraphBuilder;
use super::summands::by_values;
use crate::base::error::{Result, unless_loopy};
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves};
use crate::value::Player;

/// Whether `g <= h`, which must hold for both sides.
pub(crate) fn at_most(engine: &Engine, g: &Game, h: &Game) -> Result<bool> {
    // A short game may change sides, which brings the numbers together.
    let zero = Game::zero();
    let (g, h) =
        match (unless_loopy(evaluate::short_value(engine, g))?, unless_loopy(evaluate::short_value(engine, h))?) {
            (_, Some(short)) => (moves::difference(engine, g, &short.to_game(engine))?, zero),
            (Some(short), _) => (zero, moves::difference(engine, h, &short.to_game(engine))?),
            _ => (g.clone(), h.clone()),
        };
    by_values(engine, [g, h], |games| {
        for side in Player::BOTH {
            let mut builder = GraphBuilder::new(engine, side);
            let (g, h) = (builder.add(&games[0])?, builder.add(&games[1])?);
            if !builder.graph.side_at_least(engine, side, h, g)? {
                return Ok(false);
            }
        }
        Ok(true)
    })
}
