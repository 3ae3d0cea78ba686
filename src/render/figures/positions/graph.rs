//! A graph as it is drawn, and the walks through it that its layouts need.

use super::view::ink_of;
use crate::render::backend::scene::{Ink, Stroke};
use std::collections::VecDeque;

pub(super) const EDGE_LENGTH: f64 = 36.0;
pub(super) const RADIUS: f64 = 8.5;

/// Each vertex has a name and perhaps a letter. The ends of an edge are the ranks of its vertices.
pub(super) struct DrawnGraph<'a> {
    pub vertices: &'a [(usize, Option<char>)],
    pub edges: Vec<(usize, usize, &'a str)>,
}

/// How an edge with this label is drawn.
pub(super) fn look(label: &str) -> (Ink, Stroke) {
    match label.parse().map_or(Ink::Black, ink_of) {
        Ink::Red => (Ink::Red, Stroke::Dashed),
        Ink::Green => (Ink::Green, Stroke::Dotted),
        ink => (ink, Stroke::Solid),
    }
}

impl DrawnGraph<'_> {
    /// The far end and the label of each edge at a vertex.
    pub fn around(&self, vertex: usize) -> impl Iterator<Item = (usize, &str)> {
        self.edges
            .iter()
            .filter(move |edge| edge.0 == vertex || edge.1 == vertex)
            .map(move |edge| (edge.0 + edge.1 - vertex, edge.2))
    }

    /// For each vertex that `root` reaches, its distance and the vertex before it.
    pub fn paths(&self, root: usize) -> Vec<Option<(usize, usize)>> {
        let (mut found, mut queue) = (vec![None; self.vertices.len()], VecDeque::from([(root, 0, root)]));
        while let Some((vertex, distance, before)) = queue.pop_front() {
            if found[vertex].is_none() {
                found[vertex] = Some((distance, before));
                queue.extend(self.around(vertex).map(|(next, _)| (next, distance + 1, vertex)));
            }
        }
        found
    }
}
