//! Equality and hashing behind a trait object.

use crate::base::table::hash_of;
use std::any::Any;
use std::hash::{Hash, Hasher};

/// Every type that has `Eq` and `Hash` has this too. Values of different types are never the same.
pub(crate) trait Identity: Any {
    fn same_as(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, state: &mut dyn Hasher);
}

impl<T: Any + Eq + Hash> Identity for T {
    fn same_as(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    /// It is hashed apart first, since each write to `state` is a dynamic call, and a board would make one for each cell.
    fn hash_into(&self, state: &mut dyn Hasher) {
        state.write_u64(hash_of(self));
    }
}

/// Gives `Eq` and `Hash` to a trait object whose trait extends [`Identity`].
macro_rules! compare_by_identity {
    ($object:ty) => {
        impl PartialEq for $object {
            fn eq(&self, other: &Self) -> bool {
                self.same_as(other)
            }
        }

        impl Eq for $object {}

        impl std::hash::Hash for $object {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.hash_into(state);
            }
        }
    };
}

pub(super) use compare_by_identity;

compare_by_identity!(dyn Identity + Send + Sync);
