//! Graphs, for users' own rulesets and the built-in ones.

use crate::base::error::{Error, Result, unless_mistaken};
use crate::base::table::Set;
use crate::engine::Engine;
use crate::lang::object::Object;
use crate::lang::runtime::Call;
use crate::rulesets::support::graph::{Edge, Graph, Label, is_adjacency_matrix};
use std::sync::Arc;

const MAX_EDGES_OFFERED: usize = 12;

topic! { "Graphs";
    /// The graph with vertices from 0 to `n - 1` and the given edges. An edge is `[a, b]`, or `[a, b, label]`.
    "graph(n, edges)" ["graph(3, [[0, 1], [1, 2, \"B\"]])"] => make;
    /// A path of `n` vertices.
    "path_graph(n)" ["path_graph(3)"] => |call| {
        let order = call.size(0)?;
        plain(call, order, order, (1..order).map(|vertex| (vertex - 1, vertex)))
    };
    /// A cycle of `n` vertices, for `n` from 3.
    "cycle_graph(n)" ["cycle_graph(3)"] => |call| match call.size(0)? {
        0..3 => Err(Error::new("a cycle has at least 3 vertices").in_argument(0)),
        order => plain(call, order, order, (0..order).map(|vertex| (vertex, (vertex + 1) % order))),
    };
    /// `n` vertices with an edge between every two.
    "complete_graph(n)" ["len(edges(complete_graph(5)))"] => |call| {
        let order = call.size(0)?;
        plain(call, order, order.saturating_mul(order) / 2, (0..order).flat_map(|a| (a + 1..order).map(move |b| (a, b))))
    };
    /// Vertex 0 joined to each of the `leaves`.
    "star_graph(leaves)" ["star_graph(3)"] => |call| {
        let leaves = call.size(0)?;
        plain(call, leaves + 1, leaves, (1..=leaves).map(|leaf| (0, leaf)))
    };
    /// A grid, with its vertices numbered row by row.
    "grid_graph(rows, columns)" ["grid_graph(2, 2)"] => |call| Ok(Graph::grid(call.size(0)?, call.size(1)?, call.engine.budget())?.into());
    /// The graph that a line in the graph6 or sparse6 format stands for, or the graph6 text of a simple graph.
    "graph6(x)" ["graph6(\"Bw\")", "graph6(path_graph(3))"] => |call| Ok(match &call.arguments[0] {
        Object::Graph(graph) if graph.is_simple() => graph.to_graph6(call.engine.budget())?.into(),
        Object::Graph(_) => {
            let error = Error::new("graph6 cannot hold a loop, a repeated edge or a label");
            return Err(error.help("`str` writes any graph, and `parse` reads that").in_argument(0));
        }
        _ => Graph::from_graph6(&call.text(0)?, call.engine.budget())?.into(),
    });
    /// The numbers of the vertices.
    "vertices(g)" ["vertices(path_graph(3))"] => |call| Ok(graph(call)?.vertices().iter().copied().collect());
    /// The edges, each as `[a, b]` or `[a, b, label]`.
    "edges(g)" ["edges(path_graph(3))"] => |call| edges(call.engine, &*graph(call)?);
    /// The vertices that share an edge with `u`.
    "neighbors(g, u)" ["neighbors(cycle_graph(4), 0)"] => |call| {
        let graph = graph(call)?;
        Ok(graph.neighbours(call.read(1, |u, engine| vertex(&graph, u, engine))?).into_iter().collect())
    };
    /// How many ends of edges there are at `u`. With no `u`, the greatest degree in the graph.
    "degree(g, u?)" ["degree(star_graph(3), 1)", "degree(star_graph(3))"] => |call| {
        let graph = graph(call)?;
        if call.has(1) {
            let degree = graph.far_ends(call.read(1, |u, engine| vertex(&graph, u, engine))?).len();
            call.engine.budget().spend(degree)?;
            return Ok(degree.into());
        }
        call.engine.budget().spend(graph.edges().len())?;
        let mut degrees = vec![0_usize; graph.vertices().len()];
        graph.ranked_edges().flat_map(|(ends, _)| ends).for_each(|end| degrees[end] += 1);
        Ok(degrees.into_iter().max().unwrap_or(0).into())
    };
    /// The graph without the vertices `us` and their edges. The others keep their numbers.
    "without(g, us)" ["vertices(without(path_graph(4), [1]))"] => |call| {
        let graph = graph(call)?;
        let gone: Set<usize> = call.each(1, |u, engine| vertex(&graph, u, engine))?.into_iter().collect();
        call.engine.budget().reserve_list::<Edge>(graph.edges().len())?;
        Ok(graph.induced(|vertex| !gone.contains(&vertex)).into())
    };
    /// The connected parts, each renumbered so that isomorphic ones coincide.
    "components(g)" ["components(without(path_graph(5), [2]))"]
        => |call| Ok(graph(call)?.components(call.engine.budget())?.into_iter().collect());
}

/// The first argument as a graph.
pub(super) fn graph(call: &Call) -> Result<Arc<Graph>> {
    match &call.arguments[0] {
        Object::Graph(graph) => Ok(graph.clone()),
        other => Err(other.is_not("a graph").help("make one with `graph(n, edges)` or `path_graph(n)`").in_argument(0)),
    }
}

pub(super) fn vertex(graph: &Graph, object: &Object, engine: &Engine) -> Result<usize> {
    let missing = || Error::new(format!("this graph has no vertex {}", object.brief(engine)));
    Some(object.to_size(engine)?).filter(|&vertex| graph.rank(vertex).is_some()).ok_or_else(missing)
}

fn plain(call: &Call, order: usize, size: usize, ends: impl Iterator<Item = (usize, usize)>) -> Result<Object> {
    Ok(Graph::plain(order, size, ends, call.engine.budget())?.into())
}

pub(super) fn edges(engine: &Engine, graph: &Graph) -> Result<Object> {
    let edge = |edge: &Edge| {
        let label = match &edge.label {
            Label::None => None,
            Label::Number(number) => Some(Object::from(number.clone())),
            Label::Text(text) => Some(Object::from(&text[..])),
        };
        edge.ends.into_iter().map(Object::from).chain(label).collect::<Object>()
    };
    Ok(engine.budget().collect(graph.edges().iter().map(edge))?.into())
}

/// The ends of an edge, and its label.
pub(super) fn edge_parts(object: &Object, engine: &Engine) -> Result<([usize; 2], Option<Object>)> {
    let end = |end: &Object| {
        let number = unless_mistaken(end.to_integer(engine))?.and_then(|number| number.to_usize());
        number.ok_or_else(|| {
            Error::new(format!("the edge {} has a vertex that is no integer from 0 up", object.brief(engine)))
        })
    };
    match object {
        Object::List(parts)
            if let [a, b, label @ ..] = &parts[..]
                && label.len() <= 1 =>
        {
            Ok(([end(a)?, end(b)?], label.first().cloned()))
        }
        _ => Err(Error::new(format!("{} is not an edge", object.brief(engine)))
            .help("write `[a, b]`, or with a label, `[a, b, \"B\"]`")),
    }
}

fn refuse_a_matrix(order: usize, edges: &Object) -> Result<()> {
    let numbers = |row: &Object| match row {
        Object::List(row) if row.len() == order => {
            row.iter().map(|entry| entry.as_number()?.as_integer().cloned()).collect::<Option<Vec<_>>>()
        }
        _ => None,
    };
    match edges {
        Object::List(rows)
            if rows.len() == order
                && let Some(rows) = rows.iter().map(numbers).collect::<Option<Vec<_>>>()
                && is_adjacency_matrix(&rows) =>
        {
            let edges = (0..order).flat_map(|a| (a..order).map(move |b| (a, b)));
            let edges = edges.filter(|&(a, b)| !rows[a][b].is_zero() || !rows[b][a].is_zero());
            let listed = Vec::from_iter(edges.take(MAX_EDGES_OFFERED + 1).map(|(a, b)| format!("[{a}, {b}]")));
            let help = match order {
                _ if listed.len() > MAX_EDGES_OFFERED => {
                    "list each edge as its two ends, as in `[[0, 1], [1, 2]]`".into()
                }
                2 | 3 => format!(
                    "for that graph, write `[{}]`; if the rows are edges, give one vertex more, and remove it with `without`",
                    listed.join(", ")
                ),
                _ => format!("for that graph, write `[{}]`", listed.join(", ")),
            };
            Err(Error::new("this looks like an adjacency matrix, but a graph takes a list of edges").help(help))
        }
        _ => Ok(()),
    }
}

fn make(call: &mut Call) -> Result<Object> {
    let order = call.size(0)?;
    Graph::reserve(order, call.engine.budget())?;
    call.read(1, |edges, _| refuse_a_matrix(order, edges))?;
    let edges = call.each(1, |object, engine| {
        let ([a, b], label) = edge_parts(object, engine)?;
        if a.max(b) >= order {
            return Err(Error::new(format!(
                "the edge {} needs vertex {}, which this graph lacks",
                object.brief(engine),
                a.max(b)
            ))
            .help(format!("its {order} vertices are numbered from 0")));
        }
        let label = match label {
            None => Label::None,
            Some(Object::Text(text)) => Label::Text(text[..].into()),
            Some(other) => Label::Number(
                other.to_integer(engine).map_err(|error| error.help("a label is a string or an integer"))?,
            ),
        };
        Ok(Edge::new(a, b, label))
    })?;
    Ok(Graph::new(order, edges).into())
}
