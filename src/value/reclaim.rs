//! Reclaiming the values that nothing holds, by mark and sweep.
//!
//! A [`Value`] is a bare id, so the store cannot see who has one. Whatever keeps an id from one question to the next must
//! therefore keep a [`Hold`] with it, or else be a table that is forgotten before each sweep. Forms hold their values, so
//! the usual way to keep a value is as a form. Closed forms are never reclaimed, and need no hold.

use super::{Hold, Value, Values};
use crate::base::table::hash_of;

impl Values {
    /// `None` if the value needs no hold.
    #[inline]
    pub fn hold(&self, value: Value) -> Option<Hold> {
        self.as_number_up_star(value).is_none().then(|| self.hold_tree(value))
    }

    fn hold_tree(&self, value: Value) -> Hold {
        let (hash, mut shard) = (hash_of(&value), self.shared.holds.lock(hash_of(&value)));
        let entry = shard.entry(hash, |entry| entry.0 == value, |entry| hash_of(&entry.0));
        entry.or_insert_with(|| (value, Hold::default())).get().1.clone()
    }

    /// The bytes that values have taken since [`Self::restart_growth`].
    #[inline]
    pub fn growth(&self) -> usize {
        self.shared.store.arena.growth()
    }

    pub fn restart_growth(&self) {
        self.shared.store.arena.restart_growth();
    }

    /// Something that any thread can run to learn how many of the store's bytes are back with the system.
    pub fn given_back(&self) -> impl Fn() -> usize + Send + Sync + use<> {
        let shared = self.shared.clone();
        move || shared.store.arena.given_back()
    }

    /// Frees the values that are not held. No other thread may be at work on the store, and each must
    /// [catch up](Self::catch_up) before it goes on.
    pub fn sweep(&self) {
        self.forget();
        let mut held = Vec::new();
        self.shared.holds.each(|shard| {
            shard.retain(|(_, hold)| hold.is_shared());
            shard.shrink_to_fit(|entry| hash_of(&entry.0));
            held.extend(shard.iter().map(|entry| entry.0));
        });
        self.shared.store.sweep(held);
        self.catch_up();
    }

    /// Forgets what this thread knew of the store before a sweep.
    pub fn catch_up(&self) {
        // Every field is named, so that a new one cannot be overlooked.
        let Values {
            chunk,
            comparisons,
            recent_sums,
            recent_summands,
            recent_lower_bounds,
            recent_numbers: _,
            small_nimbers: _,
            shared: _,
            budget: _,
            works_backwards: _,
            recursions: _,
            drafts: _,
        } = self;
        chunk.give_up();
        comparisons.take();
        recent_sums.borrow_mut().clear();
        recent_summands.borrow_mut().clear();
        recent_lower_bounds.borrow_mut().clear();
    }
}
