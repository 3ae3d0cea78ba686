//! Canonical numbering of a graph, by individualisation and refinement with pruning by automorphisms.

use super::Edge;
use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::base::stack::deeper;

/// For each vertex, the first place of its cell in an ordered partition.
type Partition = Vec<usize>;

struct Numbering {
    /// The vertices that were singled out on the way here.
    path: Vec<usize>,
    numbers: Partition,
    edges: Vec<Edge>,
}

struct Labelling<'a> {
    edges: &'a [Edge],
    /// Each vertex's neighbours, with the rank of the label that leads there, in order.
    links: Vec<Vec<(usize, usize)>>,
    first: Option<Numbering>,
    best: Option<Numbering>,
    automorphisms: Vec<Vec<usize>>,
    budget: &'a Budget,
}

/// The edges of a connected graph, under a numbering that depends only on its isomorphism class.
pub(super) fn renumber(order: usize, edges: &[Edge], budget: &Budget) -> Result<Vec<Edge>, Signal> {
    // Each edge has a label, and a link at both ends.
    budget.reserve_list::<[usize; 5]>(edges.len())?;
    let mut labels: Vec<_> = edges.iter().map(|edge| &edge.label).collect();
    labels.sort_unstable();
    let mut links = vec![Vec::new(); order];
    for Edge { ends: [a, b], label } in edges {
        let rank = labels.partition_point(|other| *other < label);
        links[*a].push((*b, rank));
        links[*b].push((*a, rank));
    }
    links.iter_mut().for_each(|links| links.sort_unstable());
    let mut search = Labelling { edges, links, first: None, best: None, automorphisms: Vec::new(), budget };
    search.explore(vec![0; order], &mut Vec::new())?;
    Ok(search.best.map_or_else(Vec::new, |leaf| leaf.edges))
}

impl Labelling<'_> {
    /// Splits cells by what their members are joined to, until nothing changes. Returns the vertices in order.
    fn refine(&self, partition: &mut Partition) -> Result<Vec<usize>, Signal> {
        loop {
            self.budget.spend(partition.len() + self.edges.len())?;
            // The mixing is fixed, so a collision merely splits less, and does so alike in isomorphic graphs.
            let mix = |&(near, label): &(usize, usize)| {
                let stir = |word: u64| (word ^ word >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9);
                stir(stir(stir((partition[near] as u64 + 1) << 32 | label as u64)))
            };
            let signature = |vertex: usize| self.links[vertex].iter().map(mix).fold(0, u64::wrapping_add);
            let mut keyed: Vec<_> =
                (0..partition.len()).map(|vertex| (partition[vertex], signature(vertex), vertex)).collect();
            keyed.sort_unstable();
            let (mut place, mut changed) = (0, false);
            for cell in keyed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
                changed |= cell[0].0 != place;
                cell.iter().for_each(|member| partition[member.2] = place);
                place += cell.len();
            }
            if !changed {
                return Ok(keyed.into_iter().map(|member| member.2).collect());
            }
        }
    }

    /// Whether exchanging two vertices, and nothing else, keeps the graph.
    fn are_twins(&self, a: usize, b: usize) -> bool {
        let mut exchanged: Vec<_> = self.links[a]
            .iter()
            .map(|&(near, label)| (if near == a || near == b { a ^ b ^ near } else { near }, label))
            .collect();
        exchanged.sort_unstable();
        exchanged == self.links[b]
    }

    /// Returns the depth to go back to when a leaf shows that the rest of a subtree repeats an earlier one.
    fn explore(&mut self, mut partition: Partition, path: &mut Vec<usize>) -> Result<Option<usize>, Signal> {
        let cell = loop {
            let order = self.refine(&mut partition)?;
            let Some(cell) = order.chunk_by(|&a, &b| partition[a] == partition[b]).find(|cell| cell.len() > 1) else {
                return Ok(self.reach_leaf(partition, path));
            };
            if cell[1..].iter().all(|&other| self.are_twins(cell[0], other)) {
                cell.iter().enumerate().for_each(|(offset, &twin)| partition[twin] += offset);
            } else if self.edges.len() < partition.len() {
                // In a tree the cells are the orbits, so it does not matter which vertex is singled out.
                cell[1..].iter().for_each(|&other| partition[other] += 1);
            } else {
                break cell.to_vec();
            }
        };
        let mut covered = vec![false; partition.len()];
        for &vertex in &cell {
            if covered[vertex] {
                continue;
            }
            let mut singled = partition.clone();
            cell.iter().filter(|&&other| other != vertex).for_each(|&other| singled[other] += 1);
            path.push(vertex);
            let back_to = deeper(|| self.explore(singled, path))?;
            path.pop();
            if back_to.is_some_and(|depth| depth < path.len()) {
                return Ok(back_to);
            }
            covered[vertex] = true;
            self.cover_orbits(&mut covered, &partition);
        }
        Ok(None)
    }

    /// Adds the images of the covered vertices under the known automorphisms that respect the partition.
    fn cover_orbits(&self, covered: &mut [bool], partition: &Partition) {
        let respects = |map: &&Vec<usize>| map.iter().zip(partition).all(|(&image, &cell)| partition[image] == cell);
        let maps: Vec<_> = self.automorphisms.iter().filter(respects).collect();
        let mut pending: Vec<usize> = (0..covered.len()).filter(|&vertex| covered[vertex]).collect();
        while let Some(vertex) = pending.pop() {
            pending.extend(
                maps.iter().map(|map| map[vertex]).filter(|&image| !std::mem::replace(&mut covered[image], true)),
            );
        }
    }

    fn reach_leaf(&mut self, numbers: Partition, path: &[usize]) -> Option<usize> {
        let mut edges: Vec<_> = self
            .edges
            .iter()
            .map(|edge| Edge::new(numbers[edge.ends[0]], numbers[edge.ends[1]], edge.label.clone()))
            .collect();
        edges.sort_unstable();
        if let Some(twin) = self.first.iter().chain(&self.best).find(|leaf| leaf.edges == edges) {
            let mut numbered = vec![0; numbers.len()];
            numbers.iter().enumerate().for_each(|(vertex, &number)| numbered[number] = vertex);
            self.automorphisms.push(twin.numbers.iter().map(|&number| numbered[number]).collect());
            return Some(twin.path.iter().zip(path).take_while(|(a, b)| a == b).count());
        }
        if self.best.as_ref().is_none_or(|best| edges < best.edges) {
            let replaced = self.best.replace(Numbering { path: path.to_vec(), numbers, edges });
            self.first = self.first.take().or(replaced);
        }
        None
    }
}
