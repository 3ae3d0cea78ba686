//! Any object written out apart from its engine and its session: the one form in which objects are stored or sent.
//!
//! A parcel is a list of nodes, each after its parts, and the last is the object. A game keeps its form. A function is
//! its text, with the value of every variable that it can reach. For example, `[{1|0}, 1/2]` is
//!
//! ```json
//! [["closed", ["1", "0", "0"]], ["closed", ["0", "0", "0"]], ["value", 1, [0, 1]], ["game", null, [2]],
//!  ["number", "1/2"], ["list", null, [3, 4]]]
//! ```
//!
//! Journals, pickles, links and the browser's storage all hold parcels, and so does a `GameValue`. `node` is the format,
//! `pack` and `unpack` convert, and `digest` takes the fingerprints by which a journal knows its function and its items.

mod digest;
mod node;
mod pack;
mod unpack;
mod uses;
mod version_1;

pub(crate) use digest::Digest;
pub(crate) use node::Parcel;
pub(crate) use uses::{Shape, Uses};
