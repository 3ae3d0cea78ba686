//! A graph as lists of neighbours, which is how colour refinement reads it.

use crate::base::refinement::{Partition, Refinable};

/// For each vertex its neighbours in order, each with a number for the label of the edge that leads there.
pub(super) struct Adjacency(pub Vec<Vec<(usize, usize)>>);

/// Spreads the bits of a colour and a label over a word.
///
/// The order of the signatures decides how `components` numbers a graph. Journals hold that, so this must not change.
fn scramble(colour: usize, label: usize) -> u64 {
    let stir = |word: u64| (word ^ word >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    stir(stir(stir((colour as u64 + 1) << 32 | label as u64)))
}

impl Refinable for Adjacency {
    /// A hash that does not depend on the order of the neighbours. A collision would only leave a cell unsplit.
    type Signature = u64;

    fn signature(&self, vertex: usize, partition: &Partition) -> u64 {
        let hashes = self.0[vertex].iter().map(|&(neighbour, label)| scramble(partition.colour(neighbour), label));
        hashes.fold(0, u64::wrapping_add)
    }

    fn readers(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.0[vertex].iter().map(|&(neighbour, _)| neighbour)
    }
}

impl Adjacency {
    /// Whether exchanging two vertices, and nothing else, keeps the graph.
    pub fn are_twins(&self, a: usize, b: usize) -> bool {
        let exchange = |vertex: usize| if vertex == a || vertex == b { a + b - vertex } else { vertex };
        let mut exchanged = Vec::from_iter(self.0[a].iter().map(|&(neighbour, label)| (exchange(neighbour), label)));
        exchanged.sort_unstable();
        exchanged == self.0[b]
    }
}
