//! Recursion whose depth depends on the input.
//!
//! A native stack grows as needed. A browser's cannot, and to overflow it ends the program. So there the levels are
//! counted, and the budget refuses to go on past a depth that every browser has room for. The library's unit tests count
//! levels in the same way, which shows what a browser can do without building for one.
//!
//! Work that must go deeper keeps its state on the heap, as with [`Recursion`](super::recursion::Recursion).

/// Runs one level of a recursion whose depth depends on the input.
#[inline]
pub(crate) fn deeper<T>(work: impl FnOnce() -> T) -> T {
    with_room(160 << 10, 16 << 20, work)
}

#[cfg(not(any(test, target_arch = "wasm32")))]
mod machine {
    /// Runs `work` with `needed` bytes of stack, on a new stretch of `growth` bytes if there are fewer.
    #[inline]
    pub(crate) fn with_room<T>(needed: usize, growth: usize, work: impl FnOnce() -> T) -> T {
        stacker::maybe_grow(needed, growth, work)
    }

    /// Drops the inside of a thing that may be nested a million deep.
    #[inline]
    pub(crate) fn dispose<T: 'static>(inside: T) {
        super::deeper(|| drop(inside));
    }

    #[inline(always)]
    pub(crate) fn is_full() -> bool {
        false
    }

    pub(crate) fn sparingly<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}

#[cfg(any(test, target_arch = "wasm32"))]
mod machine {
    use std::any::Any;
    use std::cell::{Cell, RefCell};

    const MAX_LEVELS: u32 = 600;
    const MAX_DROP_LEVELS: u32 = 16;

    thread_local! {
        static LEVELS: Cell<u32> = const { Cell::new(0) };
        static DROP_LEVELS: Cell<u32> = const { Cell::new(0) };
        static PUT_OFF: RefCell<Vec<Box<dyn Any>>> = const { RefCell::new(Vec::new()) };
    }

    #[inline]
    pub(crate) fn with_room<T>(_needed: usize, _growth: usize, work: impl FnOnce() -> T) -> T {
        LEVELS.set(LEVELS.get() + 1);
        let result = work();
        LEVELS.set(LEVELS.get() - 1);
        result
    }

    /// A drop cannot be refused. So what lies too deep is put off, and the outermost drop sees to it.
    pub(crate) fn dispose<T: 'static>(inside: T) {
        let levels = DROP_LEVELS.get();
        if levels == MAX_DROP_LEVELS {
            return PUT_OFF.with_borrow_mut(|put_off| put_off.push(Box::new(inside)));
        }
        DROP_LEVELS.set(levels + 1);
        drop(inside);
        while levels == 0
            && let Some(next) = PUT_OFF.with_borrow_mut(Vec::pop)
        {
            drop(next);
        }
        DROP_LEVELS.set(levels);
    }

    #[inline(always)]
    pub(crate) fn is_full() -> bool {
        LEVELS.get() > MAX_LEVELS
    }

    /// Allows `work` only a tenth of the levels, so that it is far from any browser's limit.
    pub(crate) fn sparingly<T>(work: impl FnOnce() -> T) -> T {
        let outer = LEVELS.replace(LEVELS.get() + MAX_LEVELS / 10 * 9);
        let result = work();
        LEVELS.set(outer);
        result
    }
}

pub(crate) use machine::{dispose, is_full, sparingly, with_room};
