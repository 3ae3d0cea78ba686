//! Simple graphs, by McKay's canonical augmentation.
//!
//! Give each vertex of a graph a *rank* that depends only on how it lies in the graph, and that is the same for two
//! vertices only if a symmetry carries one to the other. Deleting a vertex of the highest rank then leaves a *parent*
//! that is well defined up to isomorphism. So every graph arises from just one smaller graph, by adding a vertex that
//! turns out to have the highest rank. Only the children of one parent can coincide, and their ranks show which do.
//!
//! A rank is first a matter of degrees, which rules out most children at once, and then the greatest adjacency matrix
//! that individualisation and refinement reach from that vertex.

use super::{Visit, allow};
use crate::base::budget::Budget;
use crate::base::refinement::{Partition, Refinable};
use crate::base::signal::Signal;
use crate::base::table::Set;

const LARGEST: usize = 10;

/// A bit for each vertex.
type Vertices = u16;

fn members(mut set: Vertices) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

#[derive(Clone, Copy, Default)]
struct SmallGraph {
    order: usize,
    neighbours: [Vertices; LARGEST],
}

/// It gives the edges of each.
pub(crate) fn graphs(order: usize, budget: &Budget, visit: Visit<[(usize, usize)]>) -> Result<(), Signal> {
    allow(order, LARGEST)?;
    SmallGraph::default().descendants(order, budget, &mut |graph| visit(&graph.edges()))
}

/// Most graphs are connected, so to leave out the others wastes little.
pub(crate) fn connected_graphs(order: usize, budget: &Budget, visit: Visit<[(usize, usize)]>) -> Result<(), Signal> {
    allow(order, LARGEST)?;
    let mut if_connected = |graph: &SmallGraph| if graph.is_connected() { visit(&graph.edges()) } else { Ok(()) };
    SmallGraph::default().descendants(order, budget, &mut if_connected)
}

impl SmallGraph {
    fn all(&self) -> Vertices {
        (1 << self.order) - 1
    }

    fn degree(&self, vertex: usize) -> u32 {
        self.neighbours[vertex].count_ones()
    }

    fn edges(&self) -> Vec<(usize, usize)> {
        (0..self.order).flat_map(|a| members(self.neighbours[a] >> a << a).map(move |b| (a, b))).collect()
    }

    fn is_connected(&self) -> bool {
        let widen = |set: Vertices, _| members(set).fold(set, |set, vertex| set | self.neighbours[vertex]);
        (0..self.order).fold(1, widen) == self.all()
    }

    fn with_vertex(mut self, neighbours: Vertices) -> SmallGraph {
        members(neighbours).for_each(|near| self.neighbours[near] |= 1 << self.order);
        self.neighbours[self.order] = neighbours;
        self.order += 1;
        self
    }

    fn descendants(&self, order: usize, budget: &Budget, visit: Visit<SmallGraph>) -> Result<(), Signal> {
        if self.order == order {
            return visit(self);
        }
        let least_degree = (0..self.order).map(|vertex| self.degree(vertex)).min().unwrap_or(0);
        let (twins, may_have_other_symmetries) = self.symmetries(budget)?;
        // Of the sets that differ only by exchanging twins, the least stands for all.
        let is_least = |set: Vertices| twins.iter().all(|&(a, b)| set >> a & 1 >= set >> b & 1);
        let mut seen = Set::default();
        for neighbours in (0..=self.all()).filter(|&set| set.count_ones() <= least_degree + 1 && is_least(set)) {
            budget.spend(64)?;
            let child = self.with_vertex(neighbours);
            let Some(rivals) = child.rivals_of_last() else { continue };
            // Two children coincide only through a symmetry of their parent.
            if rivals != 0 || may_have_other_symmetries {
                let Some(code) = child.code_if_last_is_highest(rivals, budget)? else { continue };
                if !seen.insert(code) {
                    continue;
                }
            }
            child.descendants(order, budget, visit)?;
        }
        Ok(())
    }

    /// The pairs of twins, and whether any other two vertices have the same colour, as they must for another symmetry.
    fn symmetries(&self, budget: &Budget) -> Result<(Vec<(usize, usize)>, bool), Signal> {
        let mut partition = Partition::new(self.order);
        partition.refine(self, budget)?;
        let pairs = (0..self.order).flat_map(|b| (0..b).map(move |a| (a, b)));
        let alike = pairs.filter(|&(a, b)| partition.colour(a) == partition.colour(b));
        let (twins, others): (Vec<_>, Vec<_>) = alike.partition(|&(a, b)| self.are_twins(a, b));
        Ok((twins, !others.is_empty()))
    }

    /// The vertices that rank with the last by their degrees, apart from its twins. `None` if one ranks above it.
    fn rivals_of_last(&self) -> Option<Vertices> {
        let degrees = |vertex: usize| {
            let round_it = members(self.neighbours[vertex]).map(|near| self.degree(near).pow(2)).sum::<u32>();
            (std::cmp::Reverse(self.degree(vertex)), round_it)
        };
        let (last, mut rivals) = (self.order - 1, 0);
        let own = degrees(last);
        for vertex in 0..last {
            match degrees(vertex).cmp(&own) {
                std::cmp::Ordering::Greater => return None,
                std::cmp::Ordering::Equal if !self.are_twins(vertex, last) => rivals |= 1 << vertex,
                _ => {}
            }
        }
        Some(rivals)
    }

    fn code_if_last_is_highest(&self, rivals: Vertices, budget: &Budget) -> Result<Option<u64>, Signal> {
        let code_from = |vertex| self.code(Partition::new(self.order), vertex, budget);
        let code = code_from(self.order - 1)?;
        for rival in members(rivals) {
            if code_from(rival)? > code {
                return Ok(None);
            }
        }
        Ok(Some(code))
    }

    /// Whether exchanging two vertices, and nothing else, keeps the graph.
    fn are_twins(&self, a: usize, b: usize) -> bool {
        (self.neighbours[a] ^ self.neighbours[b]) & !(1 << a | 1 << b) == 0
    }

    /// The greatest adjacency matrix among the numberings that are reached by individualising this vertex next.
    fn code(&self, mut partition: Partition, vertex: usize, budget: &Budget) -> Result<u64, Signal> {
        partition.individualise(vertex);
        partition.refine(self, budget)?;
        let Some(cell) = partition.first_shared_cell() else { return Ok(self.matrix(partition.row())) };
        let cell = cell.iter().fold(0, |set, member| set | 1 << member);
        // Twins lead to the same matrices, so only the first of them is tried.
        let is_first_twin = |&next: &usize| members(cell).find(|&other| self.are_twins(next, other)) == Some(next);
        let mut greatest = 0;
        for next in members(cell).filter(is_first_twin) {
            greatest = greatest.max(self.code(partition.clone(), next, budget)?);
        }
        Ok(greatest)
    }

    /// The bits below the diagonal of the adjacency matrix, with the vertices in this order.
    fn matrix(&self, row: &[usize]) -> u64 {
        let mut bits = 0;
        for (place, &vertex) in row.iter().enumerate() {
            for &earlier in &row[..place] {
                bits = bits << 1 | u64::from(self.neighbours[vertex] >> earlier & 1);
            }
        }
        bits
    }
}

impl Refinable for SmallGraph {
    /// A hexadecimal digit for each colour, which counts the neighbours of that colour. The first colour leads.
    ///
    /// This order decides which numbering of each graph is listed. Journals hold that, so it must not change.
    type Signature = u64;

    fn signature(&self, vertex: usize, partition: &Partition) -> u64 {
        members(self.neighbours[vertex]).map(|neighbour| 1 << (4 * (LARGEST - partition.colour(neighbour)))).sum()
    }

    fn readers(&self, vertex: usize) -> impl Iterator<Item = usize> {
        members(self.neighbours[vertex])
    }
}
