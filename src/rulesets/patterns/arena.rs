//! A ruleset on one board or graph, with every letter in its place.

use super::derived::Derived;
use super::moves::Topology;
use super::play::Walker;
use super::rule::Reading;
use super::ruleset::PatternRuleset;
use super::surface::Surface;
use super::written::VisitBoard;
use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::base::table::hash_of;
use crate::engine::Engine;
use crate::rulesets::support::board::Board;
use crate::rulesets::support::graph::Graph;
use crate::value::Player;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

/// Rows of bits for more vertices than this would not fit in memory.
const MAX_VERTICES: usize = 1 << 14;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Board { rows: usize, columns: usize },
    Graph(Arc<Graph>),
}

/// What a position shares with all its followers.
pub(crate) struct Arena {
    pub(super) ruleset: Arc<PatternRuleset>,
    pub(super) shape: Shape,
    pub(super) derived: Arc<Derived>,
    /// With the margin round a board.
    pub(super) surface: Surface,
    walker: OnceLock<Walker>,
    hash: u64,
}

impl PartialEq for Arena {
    fn eq(&self, other: &Arena) -> bool {
        (&self.ruleset, &self.shape) == (&other.ruleset, &other.shape)
    }
}

impl Eq for Arena {}

impl Hash for Arena {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

fn check_for_graphs(ruleset: &PatternRuleset) -> Result<()> {
    if ruleset.topology != Topology::Plane {
        return Err(Error::new("a graph has no edges to join, as `torus` and `cylinder` do")
            .help("give the ruleset without them a graph that wraps round, such as a `cycle_graph`"));
    }
    for link in ruleset.sides.all().flat_map(|rule| &rule.0) {
        let (old, new) = (&link.pattern.old, &link.pattern.new);
        if link.pattern.has_rows() {
            return Err(Error::new(format!("the rule for {old:?} has several rows, which a graph does not"))
                .help("on a graph, a rule of one row is read along any path"));
        }
        if link.reading != Reading::Default {
            return Err(Error::new(format!("the rule for {old:?} has directions, which a graph does not"))
                .help(format!("write `rule({old:?}, {new:?})`, which is read along any path")));
        }
    }
    Ok(())
}

impl Arena {
    pub fn new(engine: &Engine, ruleset: &Arc<PatternRuleset>, shape: Shape) -> Result<Arc<Arena>> {
        let is_on_graph = matches!(shape, Shape::Graph(_));
        if let Shape::Graph(graph) = &shape {
            check_for_graphs(ruleset)?;
            graph.refuse_loops("rules, which never cover a vertex twice")?;
        }
        let derived = ruleset.derived(is_on_graph, engine.budget())?.clone();
        let surface = match &shape {
            Shape::Graph(graph) if graph.vertices().len() > MAX_VERTICES => {
                return Err(Error::new("this graph is too large to play on: the limit is 16,384 vertices"));
            }
            Shape::Graph(graph) => Surface::Graph(graph.clone()),
            &Shape::Board { rows, columns } => derived.written.surface(rows, columns)?,
        };
        let hash = hash_of(&(&derived, &shape));
        Ok(Arc::new(Arena { ruleset: ruleset.clone(), shape, derived, surface, walker: OnceLock::new(), hash }))
    }

    /// Visits the letters after each of a player's moves. The same may come twice.
    pub(super) fn each_move(
        &self,
        board: &Board,
        player: Player,
        budget: &Budget,
        visit: &mut VisitBoard,
    ) -> Result<()> {
        let written = &self.derived.written;
        let walker = match self.walker.get() {
            Some(walker) => walker,
            None => {
                let walker = Walker::new(&written.moves, &self.surface, budget)?;
                self.walker.get_or_init(|| walker)
            }
        };
        written.each_move(walker, board, player, budget, visit)
    }
}
