//! Arc Kayles on a graph with loops, which its rule cannot see. A move on a loop removes that one vertex.

use crate::base::error::Result;
use crate::engine::{Engine, Oriented, Proof};
use crate::form::{Diagram, Game, Impartiality, Position, SearchClass, Term, evaluate};
use crate::rulesets::patterns::library;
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
    fn with_leaves(&self, engine: &Engine) -> Result<Game> {
        let (mut letters, mut edges) = (self.letters(), Vec::new());
        for ([a, mut b], _) in self.graph.ranked_edges() {
            if a == b {
                b = letters.len();
                letters.push('.');
            }
            edges.push(Edge::new(a, b, Label::None));
        }
        // On a graph, a domino is an edge.
        let rules = library::built_in_rules(engine, "cram")?.expect("the library has it");
        rules.on_graph(engine, Graph::new(letters.len(), edges).into(), Some(&letters))
    }
}

impl Position for LoopedArcKayles {
    fn term(&self, _: &Engine) -> Result<Term> {
        let letters = self.remains.contains(&false).then(|| Term::Text(self.letters()));
        Ok(Term::call("arc_kayles", [self.graph.term()].into_iter().chain(letters)))
    }

    fn options(&self, engine: &Engine, _: Player) -> Result<Vec<Game>> {
        let mut options = Vec::new();
        for ([a, b], _) in self.graph.ranked_edges().filter(|&([a, b], _)| self.remains[a] && self.remains[b]) {
            engine.budget().reserve_list::<bool>(self.remains.len())?;
            let mut after = self.clone();
            (after.remains[a], after.remains[b]) = (false, false);
            options.push(Game::position(after));
        }
        Ok(options)
    }

    fn value(&self, engine: &Engine, proof: Proof) -> Result<PackedValue> {
        evaluate::packed_value(engine, &self.with_leaves(engine)?, proof)
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::Proved)
    }

    fn by_rules(&self, engine: &Engine) -> Result<Option<Game>> {
        self.with_leaves(engine).map(Some)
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
        let mut games = Vec::new();
        for (part, sign) in parts {
            let Some(part) = part.as_position::<Self>() else { return Ok(None) };
            games.push((part.with_leaves(engine)?, *sign));
        }
        let position = games.first().and_then(|(game, _)| game.any_position());
        position.map_or(Ok(None), |position| position.wins_by_search(engine, &games, rest, first))
    }

    fn diagram(&self, _: &Engine) -> Result<Option<Diagram>> {
        Ok(Some(self.graph.diagram(|rank| (!self.remains[rank]).then_some('#'))))
    }
}
