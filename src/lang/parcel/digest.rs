//! Fingerprints of parcels.
//!
//! A *digest* hashes a node with the digests of its parts. So it depends neither on ids nor on what is shared.
//! Journals hold digests, so what is hashed for an object must never change within one version of the format.

use super::node::{Function, Kind, Node, Parcel};
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::table::OrderedMap;
use crate::lang::syntax::{self, Token};
use serde_json::json;
use sha2::{Digest as _, Sha256};

/// The first half of a SHA-256.
pub(crate) type Digest = u128;

fn shortened(hash: &[u8]) -> Digest {
    hash[..16].iter().fold(0, |digest, &byte| digest << 8 | Digest::from(byte))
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
    /// It is the same for two objects only if no program could tell them apart.
    pub fn digest(&self, budget: &Budget) -> Result<Digest> {
        Ok(self.digests(budget)?[self.nodes.len() - 1])
    }

    /// The digest of each node.
    pub(super) fn digests(&self, budget: &Budget) -> Result<Vec<Digest>> {
        let mut digests: Vec<Digest> = Vec::with_capacity(self.nodes.len());
        for Node { kind, parts } in &self.nodes {
            let (name, data) = kind.written();
            let data = match kind {
                // A function stays the same when it moves to another line, or gets a comment.
                Kind::Function(function) => {
                    let Function { text, captured, own_name, origin, .. } = &**function;
                    json!([bare_code(text), captured, own_name, origin]).to_string()
                }
                Kind::Foreign(index) => self.foreign_at(*index)?.fingerprint()?,
                _ => data.to_string(),
            };
            budget.spend(64 + data.len() + 16 * parts.len())?;
            let mut hasher = Sha256::new().chain_update(format!("{name} {} ", data.len())).chain_update(data);
            parts.iter().for_each(|&part| hasher.update(digests[part].to_be_bytes()));
            digests.push(shortened(&hasher.finalize()));
        }
        Ok(digests)
    }

    /// The index of the function that the whole parcel is, apart from its variables.
    pub(super) fn outermost(&self) -> usize {
        let last = self.nodes.len() - 1;
        if let Kind::Bound(_) = self.nodes[last].kind { self.nodes[last].parts[0] } else { last }
    }

    /// The digest of a function's own text, if it is written in cgt.
    pub fn code_digest(&self, budget: &Budget) -> Result<Option<Digest>> {
        let kind @ Kind::Function(_) = &self.nodes[self.outermost()].kind else { return Ok(None) };
        let alone = Node { kind: kind.clone(), parts: Vec::new() };
        Parcel { nodes: vec![alone], foreign: Vec::new() }.digest(budget).map(Some)
    }

    /// The digest of each variable that a function reads, by its name. A helper's is of its own text, and not of
    /// what it reads in turn, so a change shows in just one.
    pub fn variables(&self, budget: &Budget) -> Result<OrderedMap<String, Digest>> {
        let (whole, function) = (&self.nodes[self.nodes.len() - 1], &self.nodes[self.outermost()]);
        if let Kind::Foreign(index) = whole.kind {
            let reads = self.foreign_at(index)?.0.reads()?.into_iter();
            return Ok(reads.map(|(name, fingerprint)| (name, shortened(&Sha256::digest(fingerprint)))).collect());
        }
        let (Kind::Bound(global_names), Kind::Function(code)) = (&whole.kind, &function.kind) else {
            return Ok(OrderedMap::default());
        };
        let digests = self.digests(budget)?;
        let (globals, shared) = whole.parts[1..].split_at(global_names.len());
        // A shared variable counts as the value that it holds.
        let digest = |part: usize| {
            let held = shared.as_chunks().0.iter().find(|&&[variable, _]| digests[variable] == digests[part]);
            digests[held.map_or(part, |&[_, value]| value)]
        };
        let named = global_names.iter().zip(globals).chain(code.captured.iter().zip(&function.parts));
        Ok(named.map(|(name, &part)| (name.clone(), digest(part))).collect())
    }
}
