//! Hot games: thermographs, cooling and heating.

mod cooling;
mod thermograph;

pub(crate) use thermograph::{Thermograph, Wall};
