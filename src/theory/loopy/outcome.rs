//! Who wins a loopy game, by retrograde analysis in time linear in its graph.
//!
//! A state is a position and the player to move. It is won by a player who can force the play to end with the opponent
//! stuck, and drawn if neither can. A short position is decided by its value.
//!
//! A move to a won state need not help: with `A = {0, B|}` and `B = {|A}`, Left could move to `B` for ever. So a
//! winning move must also shorten the distance to the end, or leave its strongly connected component. A component can
//! be left only once, so any sequence of such moves ends in a win.
//!
//! One analysis decides every position in its graph. Those outcomes are remembered, and a later graph ends where it
//! meets one. So it costs no more to ask about every position of a game than about one that reaches them all.

use super::components::membership;
use super::graph::{GameGraph, GraphBuilder, Node};
use super::retrograde::{Turn, TurnGraph};
use super::smith;
use super::summands::by_values;
use crate::base::error::Result;
use crate::base::table::{Map, SharedMap};
use crate::engine::Engine;
use crate::form::{Game, moves};
use crate::value::{ByPlayer, Outcome, Player};

/// For each start, a node and the player to move, in how many moves `player` can force the end that wins for them.
/// Play stops at the nodes whose outcomes are `known`.
fn distances(
    engine: &Engine,
    graph: &GameGraph,
    known: &Map<usize, Outcome>,
    player: Player,
    starts: &[(Node, Player)],
) -> Result<Vec<Option<u32>>> {
    let turns = TurnGraph::explore(starts.iter().copied(), engine.budget(), |&(node, mover)| {
        Ok(match node {
            Node::Short(value) => Turn::WonBy(mover.winner_if(engine.values.wins_first(mover, value))),
            // A draw is no win for `player`.
            Node::Loopy(index) if let Some(outcome) = known.get(&index) => {
                Turn::WonBy(outcome.winner(mover).unwrap_or(player.opponent()))
            }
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
    let remembered = engine.memory::<(), SharedMap<Game, Outcome>>(&());
    let explore = |side| -> Result<_> {
        let (mut builder, mut known) = (GraphBuilder::new(engine, side), Map::default());
        let is_known = |index, key: &Game| remembered.get(key).map(|outcome| known.insert(index, outcome)).is_some();
        let root = builder.add_until(game, is_known)?;
        Ok((builder, known, root))
    };
    // A player really wins only by winning the side that favours the other.
    let (builder, known, root) = explore(Player::Right)?;
    if builder.one_sided {
        let (other, known_there, root_there) = explore(Player::Left)?;
        let left = distances(engine, &builder.graph, &known, Player::Left, &starts_at([root]))?;
        let right = distances(engine, &other.graph, &known_there, Player::Right, &starts_at([root_there]))?;
        return Ok(outcome_from(&left, &right));
    }
    let keys = Vec::from_iter((0..builder.graph.options.len()).filter_map(|index| Some((index, builder.key(index)?))));
    let starts = starts_at([root].into_iter().chain(keys.iter().map(|&(index, _)| Node::Loopy(index))));
    let wins = ByPlayer::try_new(|player| distances(engine, &builder.graph, &known, player, &starts))?;
    let outcome = |place: usize| outcome_from(&wins.left[2 * place..], &wins.right[2 * place..]);
    keys.iter().zip(1..).for_each(|((_, key), place)| remembered.insert(key, outcome(place)));
    Ok(outcome(0))
}

/// Each node with Left to move, and then with Right.
fn starts_at(nodes: impl IntoIterator<Item = Node>) -> Vec<(Node, Player)> {
    nodes.into_iter().flat_map(|node| Player::BOTH.map(|first| (node, first))).collect()
}

/// The outcome of a node, from each player's distances for its two starts.
fn outcome_from(left: &[Option<u32>], right: &[Option<u32>]) -> Outcome {
    let winner = |start: usize| left[start].map(|_| Player::Left).or(right[start].map(|_| Player::Right));
    Outcome::new(ByPlayer::new(|first| winner(first.pick(0, 1))))
}

/// The moves that win and make progress: each brings the end nearer, or can never be undone.
pub(crate) fn winning_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    let (options, mut builder) = (moves::options(engine, game, player)?, GraphBuilder::new(engine, player.opponent()));
    let mut starts = vec![(builder.add(game)?, player)];
    for option in &options {
        starts.push((builder.add(option)?, player.opponent()));
    }
    let distances = distances(engine, &builder.graph, &Map::default(), player, &starts)?;
    let membership = membership(&builder.graph.components(engine)?);
    let component = |start: usize| starts[start].0.index().map(|index| membership[index]);
    let progresses = |start: usize| {
        distances[start].is_some()
            && (distances[start] < distances[0] || component(start).is_none() || component(start) != component(0))
    };
    Ok(options.into_iter().enumerate().filter(|(index, _)| progresses(index + 1)).map(|(_, option)| option).collect())
}
