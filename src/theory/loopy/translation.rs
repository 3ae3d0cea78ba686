//! Sums of a loopy game and a number too large to play out.
//!
//! The graph of `G + x` has a copy of `G` for each follower of `x`, so `over + 1000000` would have a million nodes. But
//! number translation holds for a canonical stopper that is no number: `G + x = {G^L + x | G^R + x}`. Applied at every
//! loopy node, it keeps the shape of the graph and adds `x` to each short option. So `over + x` is `{x|pass}`, with one
//! node.
//!
//! The number is gathered from the Left stops of the short summands. The rest is reduced to its two sides, and each is
//! translated.

use super::graph::{GraphBuilder, Node};
use super::sides::{side, with_sides};
use super::summands::OLDEST;
use crate::base::error::{Result, unless_loopy};
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves};
use crate::value::{ByPlayer, Player, Value};

/// An equal game in which no summand has a large number in it, if one has and the rest has stoppers for sides.
///
/// As for short games, a number may be carried into the options of a canonical stopper that is no number.
pub(super) fn without_large_number(engine: &Engine, game: &Game) -> Result<Option<Game>> {
    let (values, mut total, mut others) = (&engine.values, Value::ZERO, Vec::new());
    moves::each_summand(engine, game, &mut |sign, part, count| {
        let Some(short) = unless_loopy(evaluate::short_value(engine, part))? else {
            others.push(moves::signed(engine, sign, part)?.copies(count.clone()));
            return Ok(());
        };
        let short = values.multiple(count, values.signed(sign, short)?)?;
        let stop = values.number(values.summary(short)?.stops.left.clone())?;
        total = values.sum(total, stop)?;
        others.push(values.difference(short, stop)?.to_game(engine));
        Ok(())
    })?;
    if values.as_number(total).is_none_or(|number| number.birthday() <= OLDEST.into()) {
        return Ok(None);
    }
    let rest = Game::sum(others);
    let translated = |favoured: Player| {
        let Some(stopper) = side(engine, &rest, favoured)? else { return Ok(None) };
        let mut builder = GraphBuilder::new(engine, favoured);
        let mut root = builder.add(&stopper)?;
        let nodes =
            builder.graph.options.iter_mut().flat_map(|options| options.left.iter_mut().chain(&mut options.right));
        for node in nodes.chain([&mut root]) {
            if let Node::Short(value) = node {
                *value = values.sum(*value, total)?;
            }
        }
        builder.graph.form(engine, root).map(Some)
    };
    let ByPlayer { left: Some(left), right: Some(right) } = ByPlayer::try_new(translated)? else { return Ok(None) };
    Ok(Some(with_sides(ByPlayer { left, right })))
}
