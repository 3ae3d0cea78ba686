//! The digest that a journal of version 1 has for an object. A sum of numbers was then its total, and an outcome, a
//! relation, a genus or a Smith value was a string.

use super::digest::Digest;
use super::node::{Kind, Node, Parcel};
use crate::base::error::Result;
use crate::engine::Engine;
use serde_json::Value as Json;

fn plain(data: Json) -> Node {
    Node { kind: Kind::Data(data), parts: Vec::new() }
}

impl Parcel {
    pub fn digest_in_version_1(&self, engine: &Engine) -> Result<Digest> {
        let (mut nodes, mut is_changed) = (Vec::<Node>::new(), Vec::new());
        for node in &self.nodes {
            engine.budget().poll()?;
            let atom = |&part: &usize| match &nodes[part].kind {
                Kind::Data(data) if !data.is_array() => Some(data.clone()),
                _ => None,
            };
            let older = match &node.kind {
                kind if let Some(text) = kind.symbol() => Some(plain(text.into())),
                Kind::Numbers => {
                    let sum = Node { kind: Kind::Numbers, parts: (0..node.parts.len()).collect() };
                    let nodes = node.parts.iter().map(|&part| nodes[part].clone()).chain([sum]).collect();
                    let total = Parcel { nodes, foreign: Vec::new() }.open(engine)?.to_number(engine)?;
                    Parcel::of(engine, &total.into())?.nodes.pop()
                }
                // A list of plain data is one node.
                Kind::List if node.parts.iter().any(|&part| is_changed[part]) => {
                    node.parts.iter().map(atom).collect::<Option<Json>>().map(plain)
                }
                _ => None,
            };
            is_changed.push(older.is_some());
            nodes.push(older.unwrap_or_else(|| node.clone()));
        }
        Parcel { nodes, foreign: self.foreign.clone() }.digest(engine.budget())
    }
}
