//! Games that are played on graphs.

pub(crate) mod colouring;
pub(crate) mod hackenbush;
