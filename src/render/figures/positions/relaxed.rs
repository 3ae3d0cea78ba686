//! Where the vertices of a graph go, when nothing holds it to the ground.

use super::graph::{DrawnGraph, EDGE_LENGTH, RADIUS};
use crate::base::table::Set;
use crate::render::backend::scene::{Label, Point, label_width};

const ROUNDS: usize = 150;

/// Stress majorisation: distances on the page come to match distances in the graph.
pub(super) fn relaxed(graph: &DrawnGraph) -> Vec<Point> {
    let count = graph.vertices.len();
    let paths: Vec<_> = (0..count).map(|root| graph.paths(root)).collect();
    let apart = paths.iter().flatten().flatten().map(|path| path.0).max().unwrap_or(0) as f64 * 0.7 + 1.5;
    let wanted = |a: usize, b: usize| paths[a][b].map_or(apart, |path| path.0 as f64);
    let farthest = |from: &dyn Fn(usize) -> f64| (0..count).max_by(|&a, &b| from(a).total_cmp(&from(b))).unwrap_or(0);
    // Differences of distances to far corners give a start that is not folded.
    let first = farthest(&|vertex| wanted(0, vertex));
    let second = farthest(&|vertex| wanted(first, vertex));
    let third = farthest(&|vertex| wanted(first, vertex).min(wanted(second, vertex)));
    let fourth = farthest(&|vertex| wanted(third, vertex));
    let start = |v: usize| {
        let (sin, cos) = (2.4 * v as f64).sin_cos();
        (wanted(first, v) - wanted(second, v) + 0.1 * cos, wanted(third, v) - wanted(fourth, v) + 0.1 * sin)
    };
    let mut places: Vec<Point> = (0..count).map(start).collect();
    for vertex in (0..ROUNDS * count).map(|turn| turn % count).filter(|_| count > 1) {
        let (mut sum, mut weights) = ((0.0, 0.0), 0.0);
        for other in (0..count).filter(|&other| other != vertex) {
            let (from, length) = (places[other], wanted(vertex, other));
            let (dx, dy) = (places[vertex].0 - from.0, places[vertex].1 - from.1);
            let (stretch, weight) = (length / dx.hypot(dy).max(1e-6), length.powi(-2));
            sum = (sum.0 + weight * (from.0 + stretch * dx), sum.1 + weight * (from.1 + stretch * dy));
            weights += weight;
        }
        places[vertex] = (sum.0 / weights, sum.1 / weights);
    }
    let widest = graph.edges.iter().map(|edge| label_width(&Label::from(edge.2).typeset)).fold(0.0, f64::max);
    let length = (widest + 2.0 * RADIUS + 6.0).clamp(EDGE_LENGTH, 5.0 * EDGE_LENGTH);
    straightened(graph, places).iter().map(|&(x, y)| (length * x, length * y)).collect()
}

/// Turns the first edge level. If the edges are nearly square to each other, as in a path or a grid, makes them so.
fn straightened(graph: &DrawnGraph, places: Vec<Point>) -> Vec<Point> {
    let links = || graph.edges.iter().filter(|edge| edge.0 != edge.1);
    let step =
        |places: &[Point], &(a, b, _): &(usize, usize, &str)| (places[b].0 - places[a].0, places[b].1 - places[a].1);
    let slopes: Vec<f64> = links().map(|edge| step(&places, edge)).map(|(dx, dy)| dy.atan2(dx)).collect();
    let (Some(&first), count) = (slopes.first(), slopes.len() as f64) else { return places };
    // Four times the angle is the same for all edges that are square to each other.
    let mean = |wave: fn(f64) -> f64| slopes.iter().map(|slope| wave(4.0 * (slope - first))).sum::<f64>() / count;
    let is_square = mean(f64::sin).hypot(mean(f64::cos)) > 0.6;
    let (sin, cos) = (first + if is_square { mean(f64::sin).atan2(mean(f64::cos)) / 4.0 } else { 0.0 }).sin_cos();
    let turned: Vec<Point> = places.iter().map(|&(x, y)| (x * cos + y * sin, y * cos - x * sin)).collect();
    let unit = links().map(|edge| step(&turned, edge)).map(|(dx, dy)| dx.hypot(dy)).sum::<f64>() / count;
    let snap = |&(x, y): &Point| (((x - turned[0].0) / unit).round(), ((y - turned[0].1) / unit).round());
    let snapped: Vec<Point> = turned.iter().map(snap).collect();
    let distinct: Set<_> = snapped.iter().map(|&(x, y)| (x as i64, y as i64)).collect();
    let fits = distinct.len() == snapped.len()
        && links().map(|edge| step(&snapped, edge)).all(|(dx, dy)| dx.abs() + dy.abs() == 1.0);
    if is_square && fits { snapped } else { turned }
}
