//! Games that are played on graphs.

pub(crate) mod arc_kayles;
pub(crate) mod colouring;
pub(crate) mod hackenbush;
pub(crate) mod sprouts;
