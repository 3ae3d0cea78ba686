//! Labelled nodes at known places, joined by straight lines: as a scene and as DOT.

use crate::render::Words;
use crate::render::backend::escape;
use crate::render::backend::scene::{Anchor, Ink, Point, Scene, Stroke};

/// How far a line stays from the middle of a label, up or down.
const CLEARANCE: f64 = 8.0;

#[derive(Default)]
pub(crate) struct Network {
    pub nodes: Vec<(Point, Words)>,
    /// From the upper node to the lower.
    pub links: Vec<(usize, usize, Ink, Stroke)>,
}

impl Network {
    pub fn scene(&self) -> Scene {
        let mut scene = Scene::default();
        for &(upper, lower, ink, stroke) in &self.links {
            let (from, to) = (self.nodes[upper].0, self.nodes[lower].0);
            let lean = ((to.0 - from.0) * 0.12).clamp(-5.0, 5.0);
            scene.line([(from.0 + lean, from.1 + CLEARANCE), (to.0 - lean, to.1 - CLEARANCE)], ink, stroke, 0.8);
        }
        self.nodes.iter().for_each(|(at, words)| scene.label(*at, Anchor::Centre, words));
        scene
    }

    pub fn dot(&self) -> String {
        let node = |(index, (_, words)): (usize, &(Point, Words))| {
            format!("  {index} [label=\"{}\"];\n", escape::dot(&words.plain))
        };
        let link = |&(upper, lower, ink, stroke): &(usize, usize, Ink, Stroke)| {
            format!("  {upper} -> {lower} [color=\"{}\", style={}];\n", ink.hex(), stroke.name())
        };
        let body: String = self.nodes.iter().enumerate().map(node).chain(self.links.iter().map(link)).collect();
        format!("digraph {{\n  ordering=out;\n  node [shape=plaintext];\n  edge [arrowhead=none];\n{body}}}")
    }
}
