//! What differs between boards and graphs.

use super::on_board::OnBoard;
use super::on_graph::OnGraph;
use crate::rulesets::patterns::bitboards::planes::Planes;

pub(crate) enum Geometry<P: Planes> {
    Board(OnBoard<P::Bits>),
    Graph(OnGraph<P>),
}

impl<P: Planes> Geometry<P> {
    #[inline(always)]
    pub fn cut_out(&self, position: &P, region: &P::Bits) -> P {
        match self {
            Geometry::Board(board) => board.cut_out(position, region),
            Geometry::Graph(_) => position.within(region),
        }
    }
}
