//! What differs between boards and graphs.

use super::on_board::OnBoard;
use super::on_graph::OnGraph;
use crate::rulesets::patterns::bitboards::planes::Planes;

pub(crate) enum Geometry<P: Planes> {
    Board(OnBoard<P::Bits>),
    Graph(OnGraph<P>),
}

impl<P: Planes> Geometry<P> {
    /// The sites among `open` that are linked with the first of them. No move can ever cover sites of two such regions.
    /// On a graph, the position's sites must have been sorted.
    #[inline(always)]
    pub fn first_region(&self, position: &P, sites: &[P::Bits], open: &P::Bits) -> P::Bits {
        match self {
            Geometry::Board(board) => board.first_region(open),
            Geometry::Graph(graph) => graph.first_region(position, sites, open),
        }
    }

    #[inline(always)]
    pub fn cut_out(&self, position: &P, region: &P::Bits) -> P {
        match self {
            Geometry::Board(board) => board.cut_out(position, region),
            Geometry::Graph(_) => position.within(region),
        }
    }
}
