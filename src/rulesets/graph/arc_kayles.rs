//! Arc Kayles on a graph with loops, which its rule cannot see. A move on a loop removes that one vertex.

use crate::base::error::Result;
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{Analysis, Diagram, Game, Impartiality, Moves, SearchClass, Site, Solvable, State, Term, evaluate};
use crate::rulesets::patterns::{PatternPosition, built_in_rules};
use crate::rulesets::support::graph::{Edge, Graph, Label};
use crate::value::{PackedValue, Player, Value};
use std::sync::Arc;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct LoopedArcKayles {
    pub graph: Arc<Graph>,
    /// For each vertex in order, whether it is still there.
    pub remains: Vec<bool>,
}

impl LoopedArcKayles {
    fn letters(&self) -> String {
        self.remains.iter().map(|&remains| if remains { '.' } else { '#' }).collect()
    }

    /// The same game tree with no loop: an edge to a new leaf, too, takes nothing from the others but its one vertex.
    fn with_leaves(&self, engine: &Engine) -> Result<PatternPosition> {
        let (mut letters, mut edges) = (self.letters(), Vec::new());
        for ([a, mut b], _) in self.graph.ranked_edges() {
            if a == b {
                b = letters.len();
                letters.push('.');
            }
            edges.push(Edge::new(a, b, Label::None));
        }
        // On a graph, a domino is an edge.
        let rules = built_in_rules(engine, "cram")?.expect("the library has it");
        let graph = Graph::new(letters.len(), edges);
        PatternPosition::on_graph(&rules, graph.into(), letters.chars().collect(), engine.budget())
    }
}

impl State for LoopedArcKayles {
    fn term(&self, _: &Engine) -> Result<Term> {
        let letters = self.remains.contains(&false).then(|| Term::Text(self.letters()));
        Ok(Term::call("arc_kayles", [self.graph.term()].into_iter().chain(letters)))
    }

    fn moves(&self, engine: &Engine, _: Player, moves: &mut Moves) -> Result<()> {
        for ([a, b], _) in self.graph.ranked_edges().filter(|&([a, b], _)| self.remains[a] && self.remains[b]) {
            engine.budget().reserve_list::<bool>(self.remains.len())?;
            let mut after = self.clone();
            (after.remains[a], after.remains[b]) = (false, false);
            let ends = [a].into_iter().chain((a != b).then_some(b));
            moves.add(after, ends.map(|rank| Site::Vertex(self.graph.vertices()[rank])))?;
        }
        Ok(())
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::Proved)
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(self.graph.diagram(|rank| (!self.remains[rank]).then_some('#'))))
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }

    fn analysis(&self, engine: &Engine) -> Result<Option<Box<dyn Analysis>>> {
        Ok(Some(Box::new(self.with_leaves(engine)?)))
    }
}

impl Solvable for LoopedArcKayles {
    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        evaluate::packed_value(engine, &Game::position(self.with_leaves(engine)?), proof)
    }

    fn search_class(&self) -> Option<SearchClass> {
        let key = crate::base::table::hash_of(&("arc_kayles", &self.graph));
        Some(SearchClass { size: self.remains.iter().filter(|&&remains| remains).count(), key })
    }

    fn wins_by_search(
        &self,
        engine: &Engine,
        parts: &[Oriented<Game>],
        rest: Value,
        first: Player,
    ) -> Result<Option<bool>> {
        let mut positions = Vec::new();
        for (part, sign) in parts {
            let Some(part) = part.as_position::<Self>() else { return Ok(None) };
            positions.push((part.with_leaves(engine)?, *sign));
        }
        PatternPosition::wins_first(engine, &positions, rest, first)
    }
}
