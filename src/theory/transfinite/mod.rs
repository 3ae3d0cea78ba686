//! Numbers and Nim heaps beyond the short games. Their arithmetic is in `base::number`.

mod birthday;
mod heaps;
mod nim_field;

pub(crate) use birthday::birthday;
pub(crate) use heaps::{InfiniteHeaps, InfiniteSum, grundy, infinite_value, nim, nimber, winning_moves};
pub(crate) use nim_field::{nim_inverse, nim_power, nim_product};
