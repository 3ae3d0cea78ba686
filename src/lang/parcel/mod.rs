//! Any object written out apart from its engine and its session: for journals, for pickles, and to take fingerprints.
//!
//! A parcel is a list of nodes, each after its parts, and the last is the object. A game keeps its form. A function is
//! its text, with the value of every variable that it can reach. For example, `[{1|0}, 1/2]` is
//!
//! ```json
//! [["closed", ["1", "0", "0"]], ["closed", ["0", "0", "0"]], ["value", 1, [0, 1]], ["game", null, [2]],
//!  ["number", "1/2"], ["list", null, [3, 4]]]
//! ```
//!
//! A *digest* hashes a node with the digests of its parts. So it depends neither on ids nor on what is shared.
//! Journals hold digests, so what is written for an object must never change within one [`VERSION`].

mod pack;
mod unpack;
mod uses;
mod version_1;

pub(crate) use unpack::Builtins;
pub(crate) use uses::{Shape, Uses};

use crate::base::budget::Budget;
use crate::base::error::{Error, Result};
use crate::lang::object::Foreign;
use crate::lang::syntax::{self, Token};
use serde_json::{Value as Json, json};
use sha2::{Digest as _, Sha256};
use std::sync::Arc;

pub(crate) const VERSION: u64 = 2;

/// The first half of a SHA-256.
pub(crate) type Digest = u128;

#[derive(Clone)]
struct Node {
    kind: String,
    data: Json,
    parts: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Parcel {
    nodes: Vec<Node>,
    /// What a node of the kind `foreign` counts among. The program that owns them must send them along.
    pub foreign: Vec<Arc<Foreign>>,
}

fn shortened(hash: &[u8]) -> Digest {
    hash[..16].iter().fold(0, |digest, &byte| digest << 8 | Digest::from(byte))
}

fn damaged() -> Error {
    Error::new("this stored object is damaged")
}

/// The code of a function, without its comments, indents and blank lines.
fn bare_code(text: &str) -> String {
    let (mut code, mut done) = (String::new(), 0);
    let mut add = |piece: &str, is_string: bool| {
        for letter in piece.chars() {
            if letter == '\n' && !is_string {
                code.truncate(code.trim_end().len());
            }
            if is_string || !letter.is_whitespace() || !code.ends_with('\n') {
                code.push(letter);
            }
        }
    };
    for (token, range) in syntax::tokens(text).filter(|(token, _)| matches!(token, Token::Comment | Token::String)) {
        add(&text[std::mem::replace(&mut done, range.end)..range.start], false);
        add(if token == Token::String { &text[range] } else { "" }, true);
    }
    add(&text[done..], false);
    code
}

impl Parcel {
    pub fn json(&self) -> Json {
        let node = |Node { kind, data, parts }: &Node| match parts[..] {
            [] => json!([kind, data]),
            _ => json!([kind, data, parts]),
        };
        self.nodes.iter().map(node).collect()
    }

    pub fn from_json(json: &Json) -> Result<Parcel> {
        let node = |(index, node): (usize, &Json)| {
            let earlier = |part: &Json| part.as_u64().filter(|&part| part < index as u64).map(|part| part as usize);
            let parts =
                node.get(2).map_or(Some(Vec::new()), |parts| parts.as_array()?.iter().map(earlier).collect())?;
            Some(Node { kind: node[0].as_str()?.into(), data: node.get(1)?.clone(), parts })
        };
        let nodes = json.as_array().filter(|nodes| !nodes.is_empty()).ok_or_else(damaged)?;
        Ok(Parcel {
            nodes: nodes.iter().enumerate().map(node).collect::<Option<_>>().ok_or_else(damaged)?,
            foreign: Vec::new(),
        })
    }

    /// It is the same for two objects only if no program could tell them apart.
    pub fn digest(&self, budget: &Budget) -> Result<Digest> {
        Ok(self.digests(budget)?[self.nodes.len() - 1])
    }

    fn digests(&self, budget: &Budget) -> Result<Vec<Digest>> {
        let mut digests: Vec<Digest> = Vec::with_capacity(self.nodes.len());
        for Node { kind, data, parts } in &self.nodes {
            let data = match &kind[..] {
                "function" => {
                    let code = bare_code(data["text"].as_str().unwrap_or_default());
                    json!([code, data["captured"], data["own_name"], data["origin"]]).to_string()
                }
                "foreign" => self.foreign_at(data)?.fingerprint()?,
                _ => data.to_string(),
            };
            budget.spend(64 + data.len() + 16 * parts.len())?;
            let mut hasher = Sha256::new().chain_update(format!("{kind} {} ", data.len())).chain_update(data);
            parts.iter().for_each(|&part| hasher.update(digests[part].to_be_bytes()));
            digests.push(shortened(&hasher.finalize()));
        }
        Ok(digests)
    }

    fn foreign_at(&self, index: &Json) -> Result<&Arc<Foreign>> {
        index.as_u64().and_then(|index| self.foreign.get(index as usize)).ok_or_else(damaged)
    }
}
