//! The sites of moves in a `game`, whose body says only where each move leads. They are told from the diagrams before
//! and after the move.

use super::{Change, Diagram, Move, Position, Site};
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::table::{Map, Set};
use crate::engine::Engine;
use crate::form::Game;

/// The ways in which one option can be reached, each as a list of sites.
type Ways = Vec<Vec<Site>>;
type Vertices = [(usize, Option<char>)];

/// At least one move for each option, in the same order.
pub(super) fn moves(engine: &Engine, from: &Position, options: Vec<Game>) -> Result<Vec<Move>> {
    let Some(before) = from.state().diagram(engine)? else {
        return Ok(options.into_iter().map(Move::without_sites).collect());
    };
    let mut diagrams = Vec::new();
    for option in &options {
        engine.budget().visit()?;
        diagrams.push(option.any_position().map_or(Ok(None), |position| position.state().diagram(engine))?);
    }
    let ways_to = |after: &Option<Diagram>| match (&before, after) {
        (Diagram::Board(old), Some(Diagram::Board(new))) => on_board(old, new),
        (Diagram::Heaps(old), Some(Diagram::Heaps(new))) => Vec::from_iter(on_heaps(old, new)),
        _ => Vec::new(),
    };
    let ways = match &before {
        Diagram::Graph { vertices, edges, .. } => on_graph(vertices, edges, &diagrams),
        _ => diagrams.iter().map(ways_to).collect(),
    };
    let mut moves = Vec::new();
    for (to, ways) in options.into_iter().zip(ways) {
        if ways.is_empty() {
            moves.push(Move::without_sites(to.clone()));
        }
        moves.extend(ways.into_iter().map(|sites| Move { summand: 0, sites, to: to.clone() }));
    }
    Ok(moves)
}

/// The cells that change. A board that has shrunk is taken to have lost empty cells, as a row of coins loses its tails.
fn on_board(before: &[Vec<char>], after: &[Vec<char>]) -> Ways {
    if let ([old], [new]) = (before, after)
        && new.len() < old.len()
        && !old.contains(&'H')
    {
        return fallen_ends(old, new);
    }
    let mut changes = Vec::new();
    for (row, letters) in before.iter().enumerate() {
        for (column, &old) in letters.iter().enumerate() {
            let new = after.get(row).and_then(|letters| letters.get(column)).copied().unwrap_or('.');
            if old != new {
                changes.push(Change { site: Site::Cell(row, column), old, new });
            }
        }
    }
    vec![Change::sites(changes)]
}

/// For a row of which one end has gone: the piece that is pushed, and then the far end.
fn fallen_ends(old: &[char], new: &[char]) -> Ways {
    let mut ways = Vec::new();
    if old.starts_with(new) {
        ways.push(Site::ends_of_run(new.len(), old.len() - 1).collect());
    }
    if old.ends_with(new) {
        ways.push(Site::ends_of_run(old.len() - new.len() - 1, 0).collect());
    }
    ways
}

/// The first counter to go from each heap that shrinks.
fn on_heaps(old: &[Integer], new: &[Integer]) -> Option<Vec<Site>> {
    if old.len() != new.len() {
        return None;
    }
    let shrunk = (0..old.len()).filter(|&heap| new[heap] < old[heap]);
    shrunk.map(|heap| Some(Site::Counter(heap, new[heap].to_usize()?))).collect()
}

/// What one move does to the vertices of a graph.
#[derive(Default)]
struct GraphChange {
    vertices: Vec<usize>,
    removes_some: bool,
}

impl GraphChange {
    fn new(before: &Vertices, after: &Option<Diagram>) -> GraphChange {
        let Some(Diagram::Graph { vertices: after, .. }) = after else { return GraphChange::default() };
        let changed = before.iter().filter(|vertex| after.binary_search(vertex).is_err());
        GraphChange { vertices: changed.map(|vertex| vertex.0).collect(), removes_some: after.len() < before.len() }
    }

    /// Whether it could have spread from a vertex that has this neighbourhood, in which the vertex itself counts.
    fn fits(&self, neighbourhood: &Set<usize>) -> bool {
        let is_inside = self.vertices.iter().all(|vertex| neighbourhood.contains(vertex));
        is_inside && (!self.removes_some || neighbourhood.len() == self.vertices.len())
    }
}

/// The vertices that change. But if some moves change more vertices than others, or remove them, then a move is taken
/// to spread from one vertex to its neighbours, and that vertex is its only site.
fn on_graph(vertices: &Vertices, edges: &[(usize, usize, String)], diagrams: &[Option<Diagram>]) -> Vec<Ways> {
    let mut neighbourhoods = Map::<usize, Set<usize>>::default();
    for &(a, b, _) in edges {
        neighbourhoods.entry(a).or_default().extend([a, b]);
        neighbourhoods.entry(b).or_default().extend([a, b]);
    }
    let changes = Vec::from_iter(diagrams.iter().map(|after| GraphChange::new(vertices, after)));
    let spreads =
        changes.iter().any(|change| change.removes_some || change.vertices.len() != changes[0].vertices.len());
    let ways = |change: &GraphChange| {
        let is_centre = |vertex: &usize| spreads && neighbourhoods.get(vertex).is_some_and(|near| change.fits(near));
        let changed = || change.vertices.iter().copied();
        let centres = Vec::from_iter(changed().filter(is_centre).map(|centre| vec![Site::Vertex(centre)]));
        if centres.is_empty() { vec![changed().map(Site::Vertex).collect()] } else { centres }
    };
    changes.iter().map(ways).collect()
}
