//! The edges of a picture, and which of them hold up which.

use crate::base::budget::Budget;
use crate::base::signal::Signal;
use crate::base::table::Map;
use crate::value::Player;

/// The player who may cut an edge, or `None` if both may.
pub(crate) type Colour = Option<Player>;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ColouredEdge {
    pub ends: [usize; 2],
    pub colour: Colour,
}

/// A vertex on the path of a depth-first walk.
#[derive(Clone, Copy)]
struct Step {
    vertex: usize,
    /// The least depth that one edge reaches from here, or from any vertex that the walk has entered through here.
    lowest: usize,
    /// Where the edge that led here is among the open edges.
    first_edge: usize,
}

/// The blocks, or biconnected components, that are connected to `root`, by Hopcroft and Tarjan's algorithm.
/// Each is given by the vertex that it stands on and the indices of its edges, and comes before the block that holds it up.
pub(super) fn blocks(root: usize, edges: &[ColouredEdge], budget: &Budget) -> Result<Vec<(usize, Vec<usize>)>, Signal> {
    budget.reserve_list::<[usize; 24]>(edges.len())?;
    let mut unexplored = Map::<usize, Vec<usize>>::default();
    for (index, edge) in edges.iter().enumerate() {
        budget.spend(8)?;
        edge.ends.iter().for_each(|&end| unexplored.entry(end).or_default().push(index));
    }
    let mut path = vec![Step { vertex: root, lowest: 0, first_edge: 0 }];
    let mut depths = Map::from_iter([(root, 0)]);
    // The open edges are those that have been walked, and are in no block yet.
    let (mut walked, mut open, mut found) = (vec![false; edges.len()], Vec::new(), Vec::new());
    while let Some(&Step { vertex, lowest, first_edge }) = path.last() {
        budget.spend(4)?;
        let depth = path.len() - 1;
        let Some(index) = unexplored.get_mut(&vertex).and_then(Vec::pop) else {
            path.pop();
            if let Some(parent) = path.last_mut() {
                parent.lowest = parent.lowest.min(lowest);
                // If nothing from here reaches past the parent, then the parent alone holds these edges up.
                if lowest + 1 >= depth {
                    found.push((parent.vertex, open.split_off(first_edge)));
                }
            }
            continue;
        };
        if std::mem::replace(&mut walked[index], true) {
            continue;
        }
        let other = edges[index].ends[0] ^ edges[index].ends[1] ^ vertex;
        if other == vertex {
            found.push((vertex, vec![index]));
            continue;
        }
        match depths.get(&other) {
            Some(&seen) => path[depth].lowest = lowest.min(seen),
            None => {
                depths.insert(other, depth + 1);
                path.push(Step { vertex: other, lowest: depth + 1, first_edge: open.len() });
            }
        }
        open.push(index);
    }
    Ok(found)
}

/// The edges that are connected to the ground.
pub(crate) fn standing(edges: &[ColouredEdge], budget: &Budget) -> Result<Vec<ColouredEdge>, Signal> {
    let mut indices: Vec<usize> = blocks(0, edges, budget)?.into_iter().flat_map(|block| block.1).collect();
    indices.sort_unstable();
    Ok(indices.into_iter().map(|index| edges[index]).collect())
}
