//! From a graph back to a form, with as few vertices as its graph allows.
//!
//! Nodes that lead to no cycle become their values. The others are fused if they are bisimilar: for each player, their
//! options fall into the same classes. Such nodes unfold to the same tree, so fusing them changes no play. The classes
//! are found by colour refinement, in which a node's signature is the set of classes that each player can move to.
//!
//! The classes are put in order by their signatures, and short values rank in the order of output. So the form does not
//! depend on how the nodes were numbered, and bisimilar graphs give the same one.
//!
//! For example, the cycle `A = {B|}`, `B = {A|}` is fused to `{pass|}`, which is `on`.

use super::graph::{GameGraph, Node};
use super::{Link, Vertex};
use crate::base::error::Result;
use crate::base::refinement::{Partition, Refinable};
use crate::base::table::OrderedSet;
use crate::engine::Engine;
use crate::form::Game;
use crate::value::{ByPlayer, Player, Value};
use std::collections::BTreeSet;

/// A graph in which every node leads to a cycle, as colour refinement reads it.
struct Bisimulation<'g> {
    graph: &'g GameGraph,
    /// The short values that are options, in the order of output.
    exits: OrderedSet<Value>,
    predecessors: Vec<Vec<usize>>,
}

impl<'g> Bisimulation<'g> {
    fn new(engine: &Engine, graph: &'g GameGraph) -> Result<Bisimulation<'g>> {
        let mut exits = OrderedSet::default();
        let mut predecessors = vec![Vec::new(); graph.options.len()];
        for (index, options) in graph.options.iter().enumerate() {
            for option in options.both().into_iter().flatten() {
                match *option {
                    Node::Short(value) => _ = exits.insert(value),
                    Node::Loopy(next) => predecessors[next].push(index),
                }
            }
        }
        let mut exits = Vec::from_iter(exits);
        engine.values.sort(&mut exits)?;
        Ok(Bisimulation { graph, exits: exits.into_iter().collect(), predecessors })
    }

    /// The options of a node, with each class named by its colour and listed once.
    fn fused_options(&self, index: usize, classes: &Partition) -> ByPlayer<Vec<Node>> {
        let node = |rank: usize| match rank.checked_sub(self.exits.len()) {
            Some(colour) => Node::Loopy(colour),
            None => Node::Short(self.exits[rank]),
        };
        self.signature(index, classes).map(|ranks| ranks.into_iter().map(node).collect())
    }
}

impl Refinable for Bisimulation<'_> {
    /// The ranks of each player's options. The exits rank first, and then the classes.
    type Signature = ByPlayer<BTreeSet<usize>>;

    fn signature(&self, index: usize, classes: &Partition) -> Self::Signature {
        let rank = |node: &Node| match node {
            Node::Short(value) => self.exits.get_index_of(value).expect("every exit is listed"),
            Node::Loopy(next) => self.exits.len() + classes.colour(*next),
        };
        ByPlayer::new(|player| self.graph.options[index][player].iter().map(rank).collect())
    }

    fn readers(&self, index: usize) -> impl Iterator<Item = usize> {
        self.predecessors[index].iter().copied()
    }
}

impl GameGraph {
    /// The part that `root` leads to, with `root` first.
    pub fn below(&self, root: usize) -> GameGraph {
        let (mut found, mut below) = (OrderedSet::from_iter([root]), GameGraph::default());
        while let Some(&index) = found.get_index(below.options.len()) {
            let mut renumber =
                |node: &Node| node.index().map_or(*node, |index| Node::Loopy(found.insert_full(index).0));
            below.options.push(ByPlayer::new(|player| self.options[index][player].iter().map(&mut renumber).collect()));
        }
        below
    }

    /// Replaces the options that lead to no cycle by their values, and gives the first node's value if it is one of them.
    fn collapse(&mut self, engine: &Engine) -> Result<Option<Value>> {
        let mut shorts: Vec<Option<Value>> = vec![None; self.options.len()];
        for index in self.components(engine)?.into_iter().flatten() {
            let value =
                |node: &Node| if let Node::Short(value) = node { Some(*value) } else { shorts[node.index()?] };
            for player in Player::BOTH {
                self.options[index][player].iter_mut().for_each(|node| *node = value(node).map_or(*node, Node::Short));
            }
            let values = ByPlayer::try_new(|player| {
                self.options[index][player].iter().map(value).collect::<Option<_>>().ok_or(())
            });
            shorts[index] = values.ok().map(|values| engine.values.simplify(values)).transpose()?;
        }
        Ok(shorts[0])
    }

    /// A node as a form, in which nodes with the same future are fused and the order depends on nothing but the graph.
    pub fn form(&self, engine: &Engine, root: Node) -> Result<Game> {
        let mut graph = match root {
            Node::Short(value) => return Ok(value.to_game(engine)),
            Node::Loopy(root) => self.below(root),
        };
        if let Some(value) = graph.collapse(engine)? {
            return Ok(value.to_game(engine));
        }
        let graph = graph.below(0);
        let bisimulation = Bisimulation::new(engine, &graph)?;
        let mut classes = Partition::new(graph.options.len());
        classes.refine(&bisimulation, engine.budget())?;
        // A colour is the place of a member in the row, so this graph can be indexed by colours.
        let options = classes.row().iter().map(|&index| bisimulation.fused_options(index, &classes));
        let fused = GameGraph { options: engine.budget().collect(options)? }.below(classes.colour(0));
        let link = |node: Node| match node {
            Node::Short(value) => Link::Exit(value.to_game(engine)),
            Node::Loopy(index) => Link::Vertex(index),
        };
        let links = |options: ByPlayer<Vec<Node>>| options.map(|side| side.into_iter().map(link).collect());
        Ok(Vertex::first_of(fused.options.into_iter().map(links).collect()))
    }
}
