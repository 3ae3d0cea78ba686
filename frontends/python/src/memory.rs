//! Counts the memory that this module holds, since the process's figure would count Python's too.

use cap::Cap;
use pyo3::pyfunction;
use std::alloc::System;

#[global_allocator]
static ALLOCATOR: Cap<System> = Cap::new(System, usize::MAX);

#[pyfunction(name = "memory_in_use")]
pub fn in_use() -> usize {
    ALLOCATOR.allocated()
}
