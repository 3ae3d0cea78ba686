//! Who wins a loopy game, by retrograde analysis in time linear in its graph.
//!
//! A state is a position and the player to move. It is won by a player who can force the play to end with the opponent
//! stuck, and drawn if neither can. A short position is decided by its value.
//!
//! A move to a won state need not help: with `A = {0, B|}` and `B = {|A}`, Left could move to `B` for ever. So a
//! winning move must also shorten the distance to the end, or leave its strongly connected component. A component can
//! be left only once, so any sequence of such moves ends in a win.

use super::components::membership;
use super::graph::{GameGraph, GraphBuilder, Node};
use super::retrograde::{Turn, TurnGraph};
use super::smith;
use super::summands::by_values;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Game, moves};
use crate::value::{ByPlayer, Outcome, Player};

/// For each start, a node and the player to move, in how many moves `player` can force the end that wins for them.
fn distances(
    engine: &Engine,
    graph: &GameGraph,
    player: Player,
    starts: &[(Node, Player)],
) -> Result<Vec<Option<u32>>> {
    let turns = TurnGraph::explore(starts.iter().copied(), engine.budget(), |&(node, mover)| {
        Ok(match node {
            Node::Short(value) => Turn::WonBy(mover.winner_if(engine.values.wins_first(mover, value))),
            Node::Loopy(index) => Turn::Moves(
                mover,
                graph.options[index][mover].iter().map(|&option| ((option, mover.opponent()), false)).collect(),
            ),
        })
    })?;
    let wins = turns.wins(player, engine.budget())?;
    Ok(starts.iter().map(|start| wins[turns.states.get_index_of(start)?]).collect())
}

pub(crate) fn outcome(engine: &Engine, game: &Game) -> Result<Outcome> {
    if let Some(outcome) = smith::outcome_of_sum(engine, game)? {
        return Ok(outcome);
    }
    by_values(engine, [game.clone()], |games| outcome_by_graph(engine, &games[0]))
}

fn outcome_by_graph(engine: &Engine, game: &Game) -> Result<Outcome> {
    let mut winners = ByPlayer::default();
    // A player really wins only by winning the side that favours the other.
    let mut builder = GraphBuilder::new(engine, Player::Right);
    for player in Player::BOTH {
        if builder.one_sided {
            builder = GraphBuilder::new(engine, player.opponent());
        }
        let node = builder.add(game)?;
        for (first, distance) in Player::BOTH.into_iter().zip(distances(
            engine,
            &builder.graph,
            player,
            &Player::BOTH.map(|first| (node, first)),
        )?) {
            winners[first] = distance.map(|_| player).or(winners[first]);
        }
    }
    Ok(Outcome::new(winners))
}

/// The moves that win and make progress: each brings the end nearer, or can never be undone.
pub(crate) fn winning_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    let (options, mut builder) = (moves::options(engine, game, player)?, GraphBuilder::new(engine, player.opponent()));
    let mut starts = vec![(builder.add(game)?, player)];
    for option in &options {
        starts.push((builder.add(option)?, player.opponent()));
    }
    let distances = distances(engine, &builder.graph, player, &starts)?;
    let membership = membership(&builder.graph.components(engine)?);
    let component = |start: usize| starts[start].0.index().map(|index| membership[index]);
    let progresses = |start: usize| {
        distances[start].is_some()
            && (distances[start] < distances[0] || component(start).is_none() || component(start) != component(0))
    };
    Ok(options.into_iter().enumerate().filter(|(index, _)| progresses(index + 1)).map(|(_, option)| option).collect())
}
