//! Where play in a form can go on for ever.

use super::graph::GraphBuilder;
use crate::base::error::{Result, unless_loopy};
use crate::base::table::Map;
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves};
use crate::value::Player;
use std::collections::VecDeque;

/// The graph of a game without its short summands, which neither make nor break a cycle.
fn loopy_part<'a>(engine: &'a Engine, game: &Game) -> Result<GraphBuilder<'a>> {
    let mut parts = Vec::new();
    moves::each_summand(engine, game, &mut |sign, part, count| {
        if unless_loopy(evaluate::prove_that_play_ends(engine, part))?.is_none() {
            parts.push(moves::signed(engine, sign, part)?.copies(count.clone()));
        }
        Ok(())
    })?;
    let mut builder = GraphBuilder::new(engine, Player::Left);
    builder.add(&Game::sum(parts))?;
    Ok(builder)
}

/// Two sides that differ stand for a cycle, even if each is short.
pub(crate) fn is_loopy(engine: &Engine, game: &Game) -> Result<bool> {
    let mut is_loopy = false;
    moves::each_summand(engine, game, &mut |_, part, _| {
        if !is_loopy {
            let GraphBuilder { graph, one_sided, .. } = &loopy_part(engine, part)?;
            is_loopy = *one_sided || graph.components(engine)?.iter().any(|members| graph.is_cycle(members));
        }
        Ok(())
    })?;
    Ok(is_loopy)
}

/// Whether no follower allows endless play in which the players alternate.
pub(crate) fn is_stopper(engine: &Engine, game: &Game) -> Result<bool> {
    let builder = loopy_part(engine, game)?;
    Ok(!builder.one_sided && builder.graph.holds_only_stoppers(engine)?)
}

/// A shortest cycle through the first follower that lies on one, with that follower at both ends.
pub(crate) fn cycle(engine: &Engine, game: &Game) -> Result<Vec<Game>> {
    let builder = loopy_part(engine, game)?;
    let graph = &builder.graph;
    let Some(start) = graph.components(engine)?.into_iter().filter(|members| graph.is_cycle(members)).flatten().min()
    else {
        return Ok(Vec::new());
    };
    let (mut came_from, mut queue) = (Map::default(), VecDeque::from([start]));
    while let Some(from) = queue.pop_front().filter(|_| !came_from.contains_key(&start)) {
        queue.extend(graph.successors(from).into_iter().filter(|&to| came_from.try_insert(to, from).is_ok()));
    }
    let mut path: Vec<usize> =
        std::iter::successors(Some(start), |node| Some(came_from[node]).filter(|&earlier| earlier != start))
            .chain([start])
            .collect();
    path.reverse();
    Ok(path.into_iter().map(|index| builder.game(index)).collect())
}
