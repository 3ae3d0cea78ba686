//! Undirected graphs whose edges may carry labels.

mod adjacency;
mod canonical;
pub(crate) mod certificate;
mod edge;
mod graph6;
pub(crate) mod pairing;

pub(crate) use edge::{Edge, Label};

use crate::base::budget::{Budget, MAX_GRAPH};
use crate::base::error::Error;
use crate::base::number::Integer;
use crate::base::signal::{Signal, Stop};
use crate::form::{Diagram, Term};
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

/// So few edges are quicker to look through than to index.
const FEW_EDGES: usize = 128;

#[derive(Clone)]
pub(crate) struct Graph {
    /// In order. Some numbers may be missing.
    vertices: Vec<usize>,
    /// In order. There may be loops and repeats.
    edges: Vec<Edge>,
    /// The ends of each edge, the greater first, in order. It is made when it is first needed.
    backward_edges: OnceLock<Box<[[usize; 2]]>>,
}

impl PartialEq for Graph {
    fn eq(&self, other: &Graph) -> bool {
        (&self.vertices, &self.edges) == (&other.vertices, &other.edges)
    }
}

impl Eq for Graph {}

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.vertices, &self.edges).hash(state);
    }
}

impl Graph {
    /// The graph on the vertices below `order`, which must hold every end.
    pub fn new(order: usize, mut edges: Vec<Edge>) -> Graph {
        edges.sort_unstable();
        Graph { vertices: (0..order).collect(), edges, backward_edges: OnceLock::new() }
    }

    /// Asks leave to build a graph with so many vertices or edges.
    pub fn reserve(size: usize, budget: &Budget) -> Result<(), Signal> {
        if size > MAX_GRAPH { Err(Stop::GraphTooLarge.into()) } else { budget.reserve_list::<Edge>(size) }
    }

    /// Like [`Self::new`], for up to `size` edges without labels.
    pub fn plain(
        order: usize,
        size: usize,
        ends: impl Iterator<Item = (usize, usize)>,
        budget: &Budget,
    ) -> Result<Graph, Signal> {
        Graph::reserve(size.max(order), budget)?;
        Ok(Graph::new(order, ends.map(|(a, b)| Edge::new(a, b, Label::None)).collect()))
    }

    /// Its vertices are numbered row by row.
    pub fn grid(rows: usize, columns: usize, budget: &Budget) -> Result<Graph, Signal> {
        let order = rows.saturating_mul(columns);
        let across = (1..order).filter(|vertex| vertex % columns > 0).map(|vertex| (vertex - 1, vertex));
        let down = (columns..order).map(|vertex| (vertex - columns, vertex));
        Graph::plain(order, order.saturating_mul(2), across.chain(down), budget)
    }

    pub fn vertices(&self) -> &[usize] {
        &self.vertices
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges
    }

    pub fn first_loop(&self) -> Option<usize> {
        self.edges.iter().find(|edge| edge.ends[0] == edge.ends[1]).map(|edge| edge.ends[0])
    }

    /// Refuses a graph with a loop, for a game that has no meaning for one.
    pub fn refuse_loops(&self, game: &str) -> Result<(), Error> {
        self.first_loop().map_or(Ok(()), |vertex| {
            Err(Error::new(format!("vertex {vertex} has a loop, which has no meaning in {game}"))
                .help(format!(
                    "leave out the edge `[{vertex}, {vertex}]`; a vertex that nobody may use is left out with its edges"
                ))
                .in_argument(0))
        })
    }

    /// Where a vertex comes among the vertices.
    pub fn rank(&self, vertex: usize) -> Option<usize> {
        self.vertices.binary_search(&vertex).ok()
    }

    /// Each edge's ends, by rank.
    pub fn ranked_edges(&self) -> impl Iterator<Item = ([usize; 2], &Label)> {
        self.edges
            .iter()
            .map(|edge| (edge.ends.map(|end| self.rank(end).expect("an edge joins vertices")), &edge.label))
    }

    /// For each end of an edge at `vertex`, the other end, in order. So a loop counts twice.
    pub fn far_ends(&self, vertex: usize) -> Vec<usize> {
        let (earlier, later) = self.edges.split_at(self.edges.partition_point(|edge| edge.ends[0] < vertex));
        let mut ends: Vec<usize> = if earlier.len() <= FEW_EDGES {
            earlier.iter().filter(|edge| edge.ends[1] == vertex).map(|edge| edge.ends[0]).collect()
        } else {
            let backward = self.backward_edges();
            let from_here = backward[backward.partition_point(|ends| ends[0] < vertex)..].iter();
            from_here.take_while(|&&ends| ends < [vertex, vertex]).map(|ends| ends[1]).collect()
        };
        for edge in later.iter().take_while(|edge| edge.ends[0] == vertex) {
            ends.extend(std::iter::repeat_n(edge.ends[1], if edge.ends[1] == vertex { 2 } else { 1 }));
        }
        ends
    }

    fn backward_edges(&self) -> &[[usize; 2]] {
        self.backward_edges.get_or_init(|| {
            let mut backward: Box<[_]> = self.edges.iter().map(|edge| [edge.ends[1], edge.ends[0]]).collect();
            backward.sort_unstable();
            backward
        })
    }

    pub fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let mut neighbours = self.far_ends(vertex);
        neighbours.dedup();
        neighbours
    }

    /// The graph on the vertices that pass `keep`, which keep their numbers.
    pub fn induced(&self, keep: impl Fn(usize) -> bool) -> Graph {
        Graph {
            vertices: self.vertices.iter().copied().filter(|&vertex| keep(vertex)).collect(),
            edges: self.edges.iter().filter(|edge| edge.ends.into_iter().all(&keep)).cloned().collect(),
            backward_edges: OnceLock::new(),
        }
    }

    /// For each vertex by rank, its connected part and its number in that part; and how many parts there are.
    pub fn component_numbers(&self, budget: &Budget) -> Result<(Vec<(usize, usize)>, usize), Signal> {
        // Each vertex has a list of links, a place that may be missing, and that place in the result.
        budget.reserve_list::<[usize; 8]>(self.vertices.len())?;
        let mut links = vec![Vec::new(); self.vertices.len()];
        for ([a, b], _) in self.ranked_edges() {
            budget.spend(4)?;
            links[a].push(b);
            links[b].push(a);
        }
        let (mut places, mut count) = (vec![None; links.len()], 0);
        for seed in 0..links.len() {
            let (mut pending, mut order) = (vec![seed], 0);
            while let Some(vertex) = pending.pop() {
                budget.poll()?;
                if places[vertex].is_none() {
                    places[vertex] = Some((count, order));
                    order += 1;
                    pending.extend(&links[vertex]);
                }
            }
            count += usize::from(order > 0);
        }
        Ok((places.into_iter().flatten().collect(), count))
    }

    /// The connected parts, each renumbered so that isomorphic ones are equal.
    pub fn components(&self, budget: &Budget) -> Result<Vec<Graph>, Signal> {
        let (places, count) = self.component_numbers(budget)?;
        let per_part = size_of::<(usize, Vec<Edge>)>() + size_of::<Graph>();
        budget.reserve(count * per_part + self.edges.len() * size_of::<Edge>())?;
        let mut parts = vec![(0, Vec::new()); count];
        places.iter().for_each(|&(part, _)| parts[part].0 += 1);
        for (ends, label) in self.ranked_edges() {
            let [(part, a), (_, b)] = ends.map(|end| places[end]);
            parts[part].1.push(Edge::new(a, b, label.clone()));
        }
        parts
            .into_iter()
            .map(|(order, edges)| Ok(Graph::new(order, canonical::renumber(order, &edges, budget)?)))
            .collect()
    }

    pub fn term(&self) -> Term {
        let mut order = self.vertices.last().map_or(0, |last| last + 1);
        // With a spare vertex, these edges read back as edges.
        if self.edges.len() == order
            && let Some(rows) = self.edges.iter().map(Edge::numbers).collect::<Option<Vec<_>>>()
            && is_adjacency_matrix(&rows)
        {
            order += 1;
        }
        let whole = Term::call("graph", [Term::number(order), Term::List(self.edges.iter().map(Edge::term).collect())]);
        let missing: Vec<_> = (0..order).filter(|&vertex| self.rank(vertex).is_none()).map(Term::number).collect();
        if missing.is_empty() { whole } else { Term::call("without", [whole, Term::List(missing)]) }
    }

    /// `letter` takes a vertex's rank.
    pub fn diagram(&self, letter: impl Fn(usize) -> Option<char>) -> Diagram {
        let text = |label: &Label| match label {
            Label::None => String::new(),
            Label::Number(number) => number.to_string(),
            Label::Text(text) => text.to_string(),
        };
        Diagram::Graph {
            vertices: self.vertices.iter().enumerate().map(|(rank, &vertex)| (vertex, letter(rank))).collect(),
            edges: self.edges.iter().map(|edge| (edge.ends[0], edge.ends[1], text(&edge.label))).collect(),
            grounded: false,
        }
    }
}

/// Whether a list of edges, one for each vertex, is at least as likely to be meant as a matrix.
///
/// A matrix is square, and most are symmetric, have zeros on the diagonal and hold only 0 and 1. Two rows are ordinary
/// edges unless all three signs are there. For more rows, two signs are enough.
pub(crate) fn is_adjacency_matrix(rows: &[Vec<Integer>]) -> bool {
    let order = rows.len();
    if order == 0 || rows.iter().any(|row| row.len() != order) {
        return false;
    }
    let signs = [
        (0..order).all(|a| (0..a).all(|b| rows[a][b] == rows[b][a])),
        (0..order).all(|a| rows[a][a].is_zero()),
        rows.iter().flatten().all(|entry| entry.is_zero() || *entry == Integer::ONE),
    ];
    signs.into_iter().filter(|&is_there| is_there).count() >= if order == 2 { 3 } else { 2 }
}
