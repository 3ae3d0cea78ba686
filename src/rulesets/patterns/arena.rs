//! A ruleset on one board or graph, with every letter in its place.

use super::derived::Derived;
use super::field::Field;
use super::moves::Topology;
use super::play::{Play, Walker};
use super::rule::Reading;
use super::ruleset::PatternRuleset;
use super::surface::Surface;
use crate::base::error::{Error, Result};
use crate::base::table::hash_of;
use crate::engine::Engine;
use crate::rulesets::support::fit::MAX_CELLS;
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

/// Takes the letters that a move leaves, and the places among them that its walks have covered, in order.
type VisitLetters<'a> = dyn FnMut(Vec<char>, &mut dyn Iterator<Item = usize>) -> Result<()> + 'a;

/// What a position shares with all its followers.
pub(crate) struct Arena {
    pub(super) ruleset: Arc<PatternRuleset>,
    pub(super) shape: Shape,
    pub(super) derived: Arc<Derived>,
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
    for link in ruleset.all().flat_map(|rule| &rule.0) {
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

fn margin_cells(derived: &Derived, rows: usize, columns: usize) -> usize {
    (rows + 2 * derived.margin[0]).saturating_mul(columns + 2 * derived.margin[1]) - rows * columns
}

impl Arena {
    pub fn new(engine: &Engine, ruleset: &Arc<PatternRuleset>, shape: Shape) -> Result<Arc<Arena>> {
        let is_on_graph = matches!(shape, Shape::Graph(_));
        if let Shape::Graph(graph) = &shape {
            check_for_graphs(ruleset)?;
            graph.refuse_loops("rules, which never cover a vertex twice")?;
        }
        let derived = ruleset.derived(is_on_graph, engine.budget())?.clone();
        match &shape {
            Shape::Graph(graph) if graph.vertices().len() > MAX_VERTICES => {
                return Err(Error::new("this graph is too large to play on: the limit is 16,384 vertices"));
            }
            &Shape::Board { rows, columns }
                if margin_cells(&derived, rows, columns) > 4 * MAX_CELLS + rows * columns =>
            {
                return Err(Error::new("these rules reach too far beyond the edge of the board")
                    .help("keep `#` out of the cells that are far from the rest, with `[^#]`"));
            }
            _ => {}
        }
        let hash = hash_of(&(&derived, &shape));
        Ok(Arc::new(Arena { ruleset: ruleset.clone(), shape, derived, walker: OnceLock::new(), hash }))
    }

    pub(super) fn field(&self, letters: &[char]) -> Field {
        match self.shape {
            Shape::Board { rows, columns } => Field::new(&self.derived, rows, columns, letters),
            Shape::Graph(_) => {
                let codes = letters.iter().map(|&letter| self.derived.alphabet.code(letter)).collect();
                Field { rows: 1, columns: letters.len(), cells: codes }
            }
        }
    }

    /// Visits the letters after each of a player's moves. The same may come twice.
    pub fn each_move(&self, engine: &Engine, letters: &[char], player: Player, visit: &mut VisitLetters) -> Result<()> {
        let (Field { rows, columns, cells: codes }, derived, budget) =
            (self.field(letters), &*self.derived, engine.budget());
        let walker = match self.walker.get() {
            Some(walker) => walker,
            None => {
                let surface = match &self.shape {
                    Shape::Board { .. } => {
                        Surface::Grid { rows, columns, stride: columns, wraps: derived.moves.topology.wraps() }
                    }
                    Shape::Graph(graph) => Surface::Graph(graph.clone()),
                };
                let walker = Walker::new(&derived.as_written, &surface, budget)?;
                self.walker.get_or_init(|| walker)
            }
        };
        let site = |cell| {
            if let Shape::Board { columns, .. } = self.shape { Field::site(derived, columns, cell) } else { cell }
        };
        let (start, sites): (_, Vec<usize>) = (codes, (0..letters.len()).map(site).collect());
        let mut spell = |after: &Vec<_>, covered: &[u32]| {
            budget.reserve_list::<[char; 2]>(after.len())?;
            let letter = |(&site, &old): (&usize, &char)| derived.alphabet.letter(after[site]).unwrap_or(old);
            // The sites of a margin have no letters, and drop out here.
            let mut places = covered.iter().filter_map(|&site| sites.binary_search(&(site as usize)).ok());
            visit(sites.iter().zip(letters).map(letter).collect(), &mut places)
        };
        let mut play = Play::new(walker, &start, budget, &mut spell);
        for site in 0..start.len() {
            for whole in &walker.of[player] {
                budget.poll()?;
                whole.stages[0].walks.iter().try_for_each(|walk| play.begin(whole, walk, site))?;
            }
        }
        Ok(())
    }
}
