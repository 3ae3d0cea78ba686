//! Sorting with a comparison that may fail.

use std::cmp::Ordering;

/// A stable merge sort; the library's cannot be stopped halfway.
pub(crate) fn try_sort<T: Clone, E>(
    items: &mut [T],
    order: &mut impl FnMut(&T, &T) -> Result<Ordering, E>,
) -> Result<(), E> {
    if items.len() < 2 {
        return Ok(());
    }
    let middle = items.len() / 2;
    try_sort(&mut items[..middle], order)?;
    try_sort(&mut items[middle..], order)?;
    let (mut written, mut second) = (0, middle);
    for item in Vec::from(&items[..middle]) {
        while second < items.len() && order(&item, &items[second])?.is_gt() {
            items.swap(written, second);
            (written, second) = (written + 1, second + 1);
        }
        items[written] = item;
        written += 1;
    }
    Ok(())
}
