//! The digest that a journal of version 1 has for an object. A sum of numbers was then its total, and an outcome, a
//! relation, a genus or a Smith value was a string.

use super::{Builtins, Digest, Node, Parcel};
use crate::base::error::Result;
use crate::engine::Engine;
use serde_json::Value as Json;

/// The kinds of node that hold what was a string.
pub(super) const SYMBOLS: [&str; 4] = ["outcome", "relation", "genus", "smith"];

impl Parcel {
    pub fn digest_in_version_1(&self, engine: &Engine, builtins: Builtins) -> Result<Digest> {
        let (mut nodes, mut is_changed) = (Vec::<Node>::new(), Vec::new());
        for node in &self.nodes {
            engine.budget().poll()?;
            let atom = |&part: &usize| {
                let Node { kind, data, .. } = &nodes[part];
                (kind == "data" && !data.is_array()).then(|| data.clone())
            };
            let plain = |data: Json| Some(Node { kind: "data".into(), data, parts: Vec::new() });
            let older = match &node.kind[..] {
                kind if SYMBOLS.contains(&kind) => plain(node.data.clone()),
                "numbers" => {
                    let sum = Node { parts: (0..node.parts.len()).collect(), ..node.clone() };
                    let nodes = node.parts.iter().map(|&part| nodes[part].clone()).chain([sum]).collect();
                    let total = Parcel { nodes, foreign: Vec::new() }.open(engine, builtins)?.to_number(engine)?;
                    Parcel::of(engine, &total.into())?.nodes.pop()
                }
                // A list of plain data is one node.
                "list" if node.parts.iter().any(|&part| is_changed[part]) => {
                    node.parts.iter().map(atom).collect::<Option<Json>>().and_then(plain)
                }
                _ => None,
            };
            is_changed.push(older.is_some());
            nodes.push(older.unwrap_or_else(|| node.clone()));
        }
        Parcel { nodes, foreign: self.foreign.clone() }.digest(engine.budget())
    }
}
