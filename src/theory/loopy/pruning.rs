//! A small form for a side that is no stopper.
//!
//! Such a side has no canonical form, and the rules for stoppers are not safe there: a dominated move may be the only one
//! that makes progress. So each change is only a proposal, and is kept if the order of loopy games proves that the side
//! is what it was. The proposals are to drop an option, to fuse two nodes, and to bypass an option. Each must leave
//! fewer moves in the graph, so this ends.

use super::graph::{GameGraph, GraphBuilder, Node};
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::Game;
use crate::value::{ByPlayer, Player};

const ROOT: Node = Node::Loopy(0);

impl GameGraph {
    fn move_count(&self) -> usize {
        self.options.iter().map(|options| options.left.len() + options.right.len()).sum()
    }

    fn renamed(&self, rename: impl Fn(Node) -> Node) -> GameGraph {
        let renamed = |options: &ByPlayer<Vec<Node>>| {
            ByPlayer::new(|player| options[player].iter().copied().map(&rename).collect())
        };
        GameGraph { options: self.options.iter().map(renamed).collect() }
    }

    /// Whether the first nodes of the two graphs have the same side.
    fn has_side_of(&self, engine: &Engine, other: &GameGraph, side: Player) -> Result<bool> {
        let offset = self.options.len();
        let moved = other.renamed(|node| node.index().map_or(node, |index| Node::Loopy(offset + index)));
        let (both, twin) = (GameGraph { options: [&self.options[..], &moved.options].concat() }, Node::Loopy(offset));
        Ok(both.side_at_least(engine, side, ROOT, twin)? && both.side_at_least(engine, side, twin, ROOT)?)
    }

    /// The changes to try at one node.
    fn proposals(&self, engine: &Engine, index: usize) -> Result<Vec<GameGraph>> {
        engine.budget().spend(self.move_count() * self.options.len())?;
        let fused =
            |twin: usize| self.renamed(|node| if node == Node::Loopy(index) { Node::Loopy(twin) } else { node });
        let mut proposals = Vec::from_iter((0..index).map(fused));
        for player in Player::BOTH {
            for (place, &option) in self.options[index][player].iter().enumerate() {
                let replies = self.moves(engine, option, player.opponent())?;
                let bypasses = replies.into_iter().map(|reply| self.moves(engine, reply, player));
                for instead in [Ok(Vec::new())].into_iter().chain(bypasses) {
                    let mut changed = self.clone();
                    changed.options[index][player].splice(place..=place, instead?);
                    proposals.push(changed);
                }
            }
        }
        Ok(proposals)
    }

    fn prune(&mut self, engine: &Engine, side: Player) -> Result<()> {
        let (mut index, mut unchanged) = (0, 0);
        'nodes: while unchanged < self.options.len() {
            index %= self.options.len();
            for proposal in self.proposals(engine, index)? {
                let smaller = proposal.below(0);
                if smaller.move_count() < self.move_count() && smaller.has_side_of(engine, self, side)? {
                    (*self, unchanged) = (smaller, 0);
                    continue 'nodes;
                }
            }
            (index, unchanged) = (index + 1, unchanged + 1);
        }
        Ok(())
    }
}

/// A game with the same side as this one.
pub(super) fn pruned(engine: &Engine, game: &Game, side: Player) -> Result<Game> {
    let mut builder = GraphBuilder::new(engine, side);
    let root = builder.add(game)?;
    let Some(mut graph) = root.index().map(|root| builder.graph.below(root)) else { return Ok(game.clone()) };
    engine.budget().run_slice(engine.params.pruning_steps, || graph.prune(engine, side))?;
    graph.form(engine, ROOT)
}
