//! Colour refinement: the vertices of a graph are sorted into cells, until those of each cell have like neighbours.
//!
//! The cells stand in a row, and the *colour* of a vertex is the place at which its cell starts. Each *round* gives
//! every vertex a *signature*, which describes the colours of its neighbours, and then splits every cell into pieces of
//! equal signature, in ascending order. The rounds end when no cell splits. No step looks at the number of a vertex, so
//! isomorphic graphs get the same colours.
//!
//! A round need not look at every vertex. When a cell splits, call all but its largest piece *moved*. Two vertices of
//! one cell had like neighbours in the last round. If neither has a moved neighbour, they still do, so one such vertex
//! stands for all. A vertex is moved only into a cell of at most half the size, and so at most log n times. This is
//! Hopcroft's idea, and makes the work about m log n for m edges, as long as the degrees are bounded.
//!
//! For example, the first round on a path sets apart its two ends. The next looks only at their two neighbours.

use super::budget::Budget;
use super::signal::Signal;
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::ops::Range;

/// Small graphs are refined by the million, and then nothing is allocated.
type List<T> = SmallVec<[T; 10]>;

/// What refinement needs to know of a graph.
pub(crate) trait Refinable {
    type Signature: Ord;

    /// Describes a vertex by the colours of its neighbours. Its own colour need not be included.
    fn signature(&self, vertex: usize, partition: &Partition) -> Self::Signature;

    /// The vertices whose signatures read the colour of this one. In an undirected graph they are its neighbours.
    fn readers(&self, vertex: usize) -> impl Iterator<Item = usize>;
}

#[derive(Clone, Copy)]
struct Vertex {
    cell: usize,
    place: usize,
    /// Whether the present round has to find its signature.
    is_due: bool,
}

/// A vertex whose signature differs from that of the rest of its cell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Leaver<S> {
    cell: usize,
    signature: S,
    /// Whether it goes before the rest or after them.
    side: Ordering,
    vertex: usize,
}

/// An ordered partition of the vertices from 0 up.
#[derive(Clone)]
pub(crate) struct Partition {
    /// The vertices, cell after cell.
    row: List<usize>,
    vertices: List<Vertex>,
    /// The places of each cell in the row. A cell's number says nothing about where it stands.
    cells: List<Range<usize>>,
    /// The vertices that have moved since the last round.
    moved: List<usize>,
    has_had_a_round: bool,
    /// Before this place, each vertex is known to have a cell to itself.
    settled: usize,
}

impl Partition {
    /// All the vertices in one cell.
    pub fn new(order: usize) -> Partition {
        Partition {
            row: (0..order).collect(),
            vertices: (0..order).map(|place| Vertex { cell: 0, place, is_due: false }).collect(),
            cells: std::iter::once(0..order).collect(),
            moved: List::new(),
            has_had_a_round: false,
            settled: 0,
        }
    }

    /// Asks leave to make or copy a partition of so many vertices.
    pub fn reserve(order: usize, budget: &Budget) -> Result<(), Signal> {
        budget.reserve_list::<(usize, Vertex, Range<usize>)>(order)
    }

    #[inline]
    pub fn colour(&self, vertex: usize) -> usize {
        self.cells[self.vertices[vertex].cell].start
    }

    /// The vertices, cell after cell. The order within a cell means nothing.
    pub fn row(&self) -> &[usize] {
        &self.row
    }

    /// The vertices of the first cell that has more than one.
    pub fn first_shared_cell(&mut self) -> Option<&[usize]> {
        while let Some(&vertex) = self.row.get(self.settled) {
            let cell = &self.cells[self.vertices[vertex].cell];
            if cell.len() > 1 {
                return Some(&self.row[cell.clone()]);
            }
            self.settled += 1;
        }
        None
    }

    /// Gives a vertex a cell of its own, just before the rest of the cell that it was in.
    pub fn individualise(&mut self, vertex: usize) {
        let cell = self.vertices[vertex].cell;
        if self.cells[cell].len() > 1 {
            self.split(cell, &[Leaver { cell, signature: (), side: Ordering::Less, vertex }]);
        }
    }

    /// Does rounds until no cell splits. The graph must be the same each time that a partition is refined.
    pub fn refine(&mut self, graph: &impl Refinable, budget: &Budget) -> Result<(), Signal> {
        while !self.has_had_a_round || !self.moved.is_empty() {
            let due = self.take_due(graph, budget)?;
            // All the signatures of a round are found before any colour changes.
            let leavers = self.leavers(graph, &due, budget)?;
            for vertex in due {
                self.vertices[vertex].is_due = false;
            }
            for of_one_cell in leavers.chunk_by(|a, b| a.cell == b.cell) {
                self.split(of_one_cell[0].cell, of_one_cell);
            }
        }
        Ok(())
    }

    /// Marks the vertices that this round may set apart from their cells, and lists them cell by cell.
    fn take_due(&mut self, graph: &impl Refinable, budget: &Budget) -> Result<List<usize>, Signal> {
        let mut due = List::new();
        let mut mark = |vertex: usize| {
            let Vertex { cell, is_due, .. } = &mut self.vertices[vertex];
            if !*is_due && self.cells[*cell].len() > 1 {
                *is_due = true;
                due.push(vertex);
            }
        };
        if self.has_had_a_round {
            budget.spend(8 * self.moved.len())?;
            self.moved.iter().for_each(|&vertex| graph.readers(vertex).for_each(&mut mark));
        } else {
            self.row.iter().copied().for_each(mark);
        }
        self.moved.clear();
        self.has_had_a_round = true;
        due.sort_unstable_by_key(|&vertex| self.vertices[vertex].cell);
        Ok(due)
    }

    /// The due vertices that leave their cells, by cell and then by signature.
    fn leavers<G: Refinable>(
        &self,
        graph: &G,
        due: &[usize],
        budget: &Budget,
    ) -> Result<List<Leaver<G::Signature>>, Signal> {
        let mut leavers = List::new();
        for of_one_cell in due.chunk_by(|&a, &b| self.vertices[a].cell == self.vertices[b].cell) {
            let cell = self.vertices[of_one_cell[0]].cell;
            let members = &self.row[self.cells[cell].clone()];
            // If all are due, then any of them may be the one that stays.
            let stayer = *members.iter().find(|&&member| !self.vertices[member].is_due).unwrap_or(&members[0]);
            let usual = graph.signature(stayer, self);
            for &vertex in of_one_cell.iter().filter(|&&vertex| vertex != stayer) {
                budget.spend(8)?;
                let signature = graph.signature(vertex, self);
                let side = signature.cmp(&usual);
                if side.is_ne() {
                    leavers.push(Leaver { cell, signature, side, vertex });
                }
            }
        }
        leavers.sort_unstable();
        Ok(leavers)
    }

    /// Takes the leavers to the two ends of their cell, so that the time does not depend on how many stay.
    fn split<S: Eq>(&mut self, cell: usize, leavers: &[Leaver<S>]) {
        let (before, after) = leavers.split_at(leavers.partition_point(|leaver| leaver.side.is_lt()));
        let are_alike = |a: &Leaver<S>, b: &Leaver<S>| a.signature == b.signature;
        let first_new = self.cells.len();
        for piece in before.chunk_by(are_alike) {
            let start = self.cells[cell].start;
            self.cells[cell].start += piece.len();
            self.gather(piece, start);
        }
        for piece in after.chunk_by(are_alike).rev() {
            self.cells[cell].end -= piece.len();
            self.gather(piece, self.cells[cell].end);
        }
        // The largest piece keeps the cell's number, so its vertices need not be visited.
        for new in first_new..self.cells.len() {
            if self.cells[new].len() > self.cells[cell].len() {
                self.cells.swap(new, cell);
            }
            for &vertex in &self.row[self.cells[new].clone()] {
                self.vertices[vertex].cell = new;
                self.moved.push(vertex);
            }
        }
    }

    /// Puts some vertices side by side from `start` on, and adds a cell for those places.
    fn gather<S>(&mut self, piece: &[Leaver<S>], start: usize) {
        for (place, &Leaver { vertex, .. }) in (start..).zip(piece) {
            let (old_place, displaced) = (self.vertices[vertex].place, self.row[place]);
            self.row.swap(place, old_place);
            self.vertices[displaced].place = old_place;
            self.vertices[vertex].place = place;
        }
        self.cells.push(start..start + piece.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The arcs out of each vertex.
    struct Digraph(Vec<Vec<usize>>);

    impl Digraph {
        fn colours_seen(&self, vertex: usize, colour: impl Fn(usize) -> usize) -> Vec<usize> {
            let mut colours = Vec::from_iter(self.0[vertex].iter().map(|&next| colour(next)));
            colours.sort_unstable();
            colours
        }

        /// The definition: every round looks at every vertex, and n rounds are enough.
        fn refine_plainly(&self, colours: &mut Vec<usize>) {
            for _ in 0..self.0.len() {
                let key = |vertex: usize| (colours[vertex], self.colours_seen(vertex, |next| colours[next]));
                let keys = Vec::from_iter((0..self.0.len()).map(key));
                *colours = keys.iter().map(|own| keys.iter().filter(|&other| other < own).count()).collect();
            }
        }
    }

    impl Refinable for Digraph {
        type Signature = Vec<usize>;

        fn signature(&self, vertex: usize, partition: &Partition) -> Vec<usize> {
            self.colours_seen(vertex, |next| partition.colour(next))
        }

        fn readers(&self, vertex: usize) -> impl Iterator<Item = usize> {
            (0..self.0.len()).filter(move |&other| self.0[other].contains(&vertex))
        }
    }

    #[test]
    fn the_colours_are_those_of_rounds_that_look_at_every_vertex() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let order = random.usize(1..20);
            let arcs = |_| (0..random.usize(1..3)).map(|_| random.usize(0..order)).collect();
            let graph = Digraph((0..order).map(arcs).collect());
            let (mut partition, mut expected) = (Partition::new(order), vec![0; order]);
            loop {
                partition.refine(&graph, &Budget::default()).unwrap();
                graph.refine_plainly(&mut expected);
                assert_eq!(Vec::from_iter((0..order).map(|vertex| partition.colour(vertex))), expected);
                let Some(cell) = partition.first_shared_cell().map(<[usize]>::to_vec) else { break };
                partition.individualise(cell[0]);
                cell[1..].iter().for_each(|&other| expected[other] += 1);
            }
            assert!(partition.row().iter().map(|&vertex| expected[vertex]).eq(0..order));
        }
    }
}
