//! The stored form itself: the kinds of node, and how a list of nodes is written as JSON.

use crate::base::error::{Error, Result};
use crate::lang::object::Foreign;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// Version 1 had no kinds for sums of numbers or for symbols. Whatever it wrote is still read.
const VERSION: u64 = 2;

/// What a node is, with the data that it holds. Each comment also says what its parts are, if it has any.
///
/// The names and the fields are the format, and digests depend on them. A number of any size is a string.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    /// The content of a variable that has no value yet.
    Unset,
    /// `none`, a truth value, a small integer, a string, or a list of those.
    Data(Json),
    /// An integer or a fraction.
    Number(String),
    /// A sum of numbers that remembers its terms, which are the parts.
    Numbers,
    /// The coefficients above and below the line of a transfinite number. The parts are their exponents.
    Surreal([Vec<String>; 2]),
    /// The part is its transfinite size.
    Nimber,
    /// `None` is `Draw`.
    Player(Option<String>),
    Outcome(String),
    Relation(String),
    Genus(String),
    Smith(String),
    /// LaTeX for math mode.
    Math(String),
    /// LaTeX for text mode.
    Latex(String),
    /// What the built-in `tex` was given.
    Tex(String),
    Graph6(String),

    /// The parts are its elements.
    List,
    /// The first element, the step and the length.
    Range([String; 3]),
    /// The parts are its members.
    Set,
    /// The parts are each key and then its value.
    Map,

    /// A game that is shown by its value. The part is its form.
    Game,
    /// A game that is shown as it is written. The part is its form.
    Form,
    /// The part is its misère canonical form.
    Misere,
    /// The part is its game.
    Thermograph,

    /// A number plus so many ups plus a nimber.
    Closed([String; 3]),
    /// Any other canonical form. The parts are its options, of which so many are Left's.
    Value(usize),
    /// The same for a game as it was written.
    Options(usize),
    /// The parts are the options of both players.
    Impartial,
    // For these compounds, the parts are the operands.
    Sum,
    Negative,
    Multiple(String),
    Ordinal,
    Conjunctive,
    Selective,
    Product,
    /// The parts are an onside and an offside.
    Sides,
    /// The vertex at which play starts, and Left's and then Right's moves from each vertex of a loopy graph.
    /// A move is the number of a vertex, or `None` for the next of the parts.
    Loop(usize, Vec<Vec<Option<usize>>>),
    /// The parts are a user's `game` and its arguments.
    Position,
    /// A position under the name that a user gave its ruleset. The parts are that ruleset and the position.
    Renamed(String),

    Builtin(String),
    /// The parts are a built-in or a ruleset, and its arguments.
    Call,
    /// The name that a user gave a ruleset, which is the part.
    Named(String),
    /// The parts are what it has captured, and then the arguments of the call that made it.
    Function(Box<Function>),
    /// A variable that functions share. It has no name, and is known by the order in which it was met.
    Variable(usize),
    /// The global names that a function reads. The parts are the function, the value of each name, and then each
    /// shared variable with its value.
    Bound(Vec<String>),
    /// An index into [`Parcel::foreign`].
    Foreign(usize),
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Function {
    pub text: String,
    /// The names of the variables that it has taken from the functions round it.
    pub captured: Vec<String>,
    /// Whether it calls itself by its own name.
    pub own_name: bool,
    /// The name of the function that made it.
    pub origin: Option<String>,
    /// The file and the line, which only reports of errors use.
    pub source: String,
    pub line: u32,
}

impl Kind {
    /// The text of an outcome, a relation, a genus or a Smith value.
    pub fn symbol(&self) -> Option<&str> {
        match self {
            Kind::Outcome(text) | Kind::Relation(text) | Kind::Genus(text) | Kind::Smith(text) => Some(text),
            _ => None,
        }
    }

    /// Its name and its data, as they are written.
    pub fn written(&self) -> (String, Json) {
        match json!(self) {
            Json::String(name) => (name, Json::Null),
            Json::Object(fields) => fields.into_iter().next().expect("serde names the variant"),
            _ => unreachable!("serde writes a variant as its name, or as a map from its name"),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "WrittenNode", try_from = "WrittenNode")]
pub(super) struct Node {
    pub kind: Kind,
    /// The indices of earlier nodes.
    pub parts: Vec<usize>,
}

/// `[name, data]`, or `[name, data, parts]` if there are any parts.
#[derive(Serialize, Deserialize)]
struct WrittenNode(String, Json, #[serde(default, skip_serializing_if = "Vec::is_empty")] Vec<usize>);

impl From<Node> for WrittenNode {
    fn from(Node { kind, parts }: Node) -> WrittenNode {
        let (name, data) = kind.written();
        WrittenNode(name, data, parts)
    }
}

impl TryFrom<WrittenNode> for Node {
    type Error = serde_json::Error;

    fn try_from(WrittenNode(name, data, parts): WrittenNode) -> serde_json::Result<Node> {
        let tagged = Json::Object([(name, data)].into_iter().collect());
        Ok(Node { kind: serde_json::from_value(tagged)?, parts })
    }
}

/// A parcel that stands alone, as in a pickle, says which version it is of.
#[derive(Serialize, Deserialize)]
struct Versioned<Nodes> {
    version: u64,
    #[serde(default)]
    nodes: Nodes,
}

/// Two parcels are equal if they are written alike.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Parcel {
    pub(super) nodes: Vec<Node>,
    /// The things in it that belong to another language. The program that owns them must send them along.
    pub foreign: Vec<Arc<Foreign>>,
}

pub(super) fn damaged() -> Error {
    Error::new("this stored object is damaged")
}

impl Parcel {
    /// The bare list of nodes, as a journal holds it.
    pub fn json(&self) -> Json {
        json!(self.nodes)
    }

    pub fn from_json(json: &Json) -> Result<Parcel> {
        Parcel::checked(Vec::deserialize(json).map_err(|_| damaged())?)
    }

    /// JSON with the version of the format.
    pub fn text(&self) -> String {
        serde_json::to_string(&Versioned { version: VERSION, nodes: &self.nodes }).expect("every key is a string")
    }

    pub fn from_text(text: &str) -> Result<Parcel> {
        let Versioned { version, nodes: IgnoredAny } = serde_json::from_str(text).map_err(|_| damaged())?;
        if version > VERSION {
            let message = format!("this was stored in version {version} of the format, which is newer than this cgt");
            return Err(Error::new(message).help("update cgt"));
        }
        let Versioned { nodes, .. } = serde_json::from_str(text).map_err(|_| damaged())?;
        Parcel::checked(nodes)
    }

    fn checked(nodes: Vec<Node>) -> Result<Parcel> {
        let follows_its_parts = |(index, node): (usize, &Node)| node.parts.iter().all(|&part| part < index);
        if nodes.is_empty() || !nodes.iter().enumerate().all(follows_its_parts) {
            return Err(damaged());
        }
        Ok(Parcel { nodes, foreign: Vec::new() })
    }

    pub(super) fn foreign_at(&self, index: usize) -> Result<&Arc<Foreign>> {
        self.foreign.get(index).ok_or_else(damaged)
    }
}
