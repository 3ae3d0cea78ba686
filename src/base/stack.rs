//! Recursion whose depth depends on the input.

/// Runs one level of a recursion whose depth depends on the input, growing the stack if need be.
#[inline]
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(160 << 10, 16 << 20, work)
}
