//! A set that keeps its members in the order in which they came, and can lose any one of them in constant time.
//!
//! A member that goes leaves a gap. The gaps are closed once they outnumber the members, so the removals pay for that.

use super::hash_of;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use std::hash::Hash;

#[derive(Clone)]
pub(crate) struct ShrinkableSet<T> {
    slots: Vec<Option<T>>,
    /// The hash of each member, and its slot.
    places: HashTable<(u64, usize)>,
}

impl<T> Default for ShrinkableSet<T> {
    fn default() -> Self {
        ShrinkableSet { slots: Vec::new(), places: HashTable::new() }
    }
}

impl<T: Eq + Hash> ShrinkableSet<T> {
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// How many members it can hold before it has to grow.
    pub fn capacity(&self) -> usize {
        self.places.capacity()
    }

    pub fn iter(&self) -> <&Self as IntoIterator>::IntoIter {
        self.into_iter()
    }

    pub fn contains(&self, member: &T) -> bool {
        let hash = hash_of(member);
        self.places.find(hash, holding(&self.slots, hash, member)).is_some()
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.len() <= other.len() && self.iter().all(|member| other.contains(member))
    }

    /// Says whether the member is new.
    pub fn insert(&mut self, member: T) -> bool {
        let hash = hash_of(&member);
        let Entry::Vacant(vacancy) = self.places.entry(hash, holding(&self.slots, hash, &member), |place| place.0)
        else {
            return false;
        };
        vacancy.insert((hash, self.slots.len()));
        self.slots.push(Some(member));
        true
    }

    /// It takes time in proportion to the smaller of the two sets.
    pub fn remove_all(&mut self, gone: &Self) {
        if self.len() <= gone.len() {
            *self = std::mem::take(&mut self.slots).into_iter().flatten().filter(|kept| !gone.contains(kept)).collect();
            return;
        }
        for member in gone {
            let hash = hash_of(member);
            if let Ok(entry) = self.places.find_entry(hash, holding(&self.slots, hash, member)) {
                let ((_, slot), _) = entry.remove();
                self.slots[slot] = None;
            }
        }
        if self.slots.len() > 2 * self.len() {
            *self = std::mem::take(&mut self.slots).into_iter().flatten().collect();
        }
    }
}

/// Tells whether a place is that of this member.
fn holding<T: Eq>(slots: &[Option<T>], hash: u64, member: &T) -> impl Fn(&(u64, usize)) -> bool {
    move |&(its_hash, slot)| its_hash == hash && slots[slot].as_ref() == Some(member)
}

/// The order does not count.
impl<T: Eq + Hash> PartialEq for ShrinkableSet<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.is_subset(other)
    }
}

impl<T: Eq + Hash> Extend<T> for ShrinkableSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, members: I) {
        members.into_iter().for_each(|member| _ = self.insert(member));
    }
}

impl<T: Eq + Hash> FromIterator<T> for ShrinkableSet<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::default();
        set.extend(members);
        set
    }
}

impl<'a, T> IntoIterator for &'a ShrinkableSet<T> {
    type Item = &'a T;
    type IntoIter = std::iter::Flatten<std::slice::Iter<'a, Option<T>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.slots.iter().flatten()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_acts_as_a_list_without_repeats_and_keeps_few_gaps() {
        let (mut random, mut set, mut model) = (fastrand::Rng::with_seed(1), ShrinkableSet::default(), Vec::new());
        for _ in 0..5000 {
            let some = Vec::from_iter((0..random.usize(0..8)).map(|_| random.u8(0..20)));
            if random.bool() {
                set.remove_all(&some.iter().copied().collect());
                model.retain(|member| !some.contains(member));
            } else {
                for member in some {
                    let is_new = !model.contains(&member);
                    assert_eq!(set.insert(member), is_new);
                    model.extend(is_new.then_some(member));
                }
            }
            assert!(set.iter().eq(&model) && set.len() == model.len() && set.slots.len() <= 2 * model.len());
            assert!((0..20).all(|member| set.contains(&member) == model.contains(&member)));
        }
    }
}
