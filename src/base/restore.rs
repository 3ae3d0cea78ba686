//! Settings that last for a scope, however it ends.

use std::cell::Cell;

/// Puts back what a cell held, when dropped.
#[must_use]
pub(crate) struct Restore<'a, T: Copy> {
    cell: &'a Cell<T>,
    pub earlier: T,
}

impl<'a, T: Copy> Restore<'a, T> {
    #[inline]
    pub fn setting(cell: &'a Cell<T>, value: T) -> Self {
        Restore { cell, earlier: cell.replace(value) }
    }
}

impl<T: Copy> Drop for Restore<'_, T> {
    #[inline]
    fn drop(&mut self) {
        self.cell.set(self.earlier);
    }
}
