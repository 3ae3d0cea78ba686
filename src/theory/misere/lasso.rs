//! Sets of sums of generators, as decision diagrams in which each generator's count runs round a lasso.
//!
//! A node asks how many copies of one generator a sum has, and the answer picks a *slice*: a set of sums of earlier
//! generators. The slices are eventually periodic, so a node lists a way in and one turn of a loop. The sets that can
//! be written so are just those that a finite monoid recognises. A union walks two lassos in step until both places
//! repeat. A residual moves one lasso on by a step.
//!
//! Invariants:
//!
//! 1. The slices of a node depend only on earlier generators.
//! 2. The loop and the way into it are as short as they can be, and no node has just one slice.
//! 3. Nodes are interned. With the above, equal sets have equal ids, as in a reduced ordered binary decision diagram.
//!
//! For example, the sums with an odd number of copies of a generator have the slices `NOTHING` and `EVERYTHING`, and
//! the loop starts at the first.

use crate::base::budget::Budget;
use crate::base::recursion::Memo;
use crate::base::signal::Signal;
use crate::base::table::OrderedSet;
use smallvec::SmallVec;
use std::rc::Rc;

pub(super) type SetId = u32;
pub(super) const NOTHING: SetId = 0;
pub(super) const EVERYTHING: SetId = 1;

pub(super) type Slices = SmallVec<[SetId; 6]>;

/// `slices[n]` is what goes with `n` copies of the generator: a set of sums of earlier generators.
/// After the last slice comes `slices[loop_start]` again.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Lasso {
    pub generator: u32,
    pub loop_start: u32,
    pub slices: Slices,
}

impl Lasso {
    pub fn after(&self, place: usize) -> usize {
        if place + 1 == self.slices.len() { self.loop_start as usize } else { place + 1 }
    }

    /// Makes the loop and the way into it as short as they can be.
    fn tighten(&mut self) {
        let start = self.loop_start as usize;
        let round = &self.slices[start..];
        let period = (1..round.len())
            .find(|&period| round.len().is_multiple_of(period) && round[period..] == round[..round.len() - period]);
        self.slices.truncate(start + period.unwrap_or(round.len()));
        while self.loop_start > 0 && self.slices.last() == Some(&self.slices[self.loop_start as usize - 1]) {
            self.slices.pop();
            self.loop_start -= 1;
        }
    }
}

pub(super) struct Sets<'a> {
    budget: &'a Budget,
    /// The set with id `n + 2`.
    lassos: OrderedSet<Lasso>,
    unions: Rc<Memo<(SetId, SetId), SetId>>,
    residuals: Rc<Memo<(SetId, u32), SetId>>,
}

impl<'a> Sets<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Sets { budget, lassos: OrderedSet::default(), unions: Rc::default(), residuals: Rc::default() }
    }

    pub fn intern(&mut self, mut lasso: Lasso) -> SetId {
        debug_assert!((lasso.loop_start as usize) < lasso.slices.len());
        debug_assert!(
            lasso.slices.iter().filter_map(|&slice| self.lasso(slice)).all(|slice| slice.generator < lasso.generator)
        );
        lasso.tighten();
        if let [only] = lasso.slices[..] { only } else { self.lassos.insert_full(lasso).0 as SetId + 2 }
    }

    fn lasso(&self, set: SetId) -> Option<&Lasso> {
        self.lassos.get_index(set.checked_sub(2)? as usize)
    }

    /// A set by its counts of `generator`, which no generator that it depends on comes after.
    pub fn by_counts_of(&self, generator: u32, set: SetId) -> Lasso {
        self.lasso(set).filter(|lasso| lasso.generator == generator).cloned().unwrap_or_else(|| Lasso {
            generator,
            loop_start: 0,
            slices: Slices::from_slice(&[set]),
        })
    }

    pub fn holds_zero(&self, mut set: SetId) -> bool {
        while let Some(lasso) = self.lasso(set) {
            set = lasso.slices[0];
        }
        set == EVERYTHING
    }

    pub fn union(&mut self, a: SetId, b: SetId) -> Result<SetId, Signal> {
        let key = (a.min(b), a.max(b));
        if a == b || self.lasso(key.0).is_none() {
            return Ok(if key.0 == EVERYTHING { EVERYTHING } else { key.1 });
        }
        Rc::clone(&self.unions).solve(&key, |&(a, b)| self.union_of_lassos(a, b))
    }

    fn union_of_lassos(&mut self, a: SetId, b: SetId) -> Result<SetId, Signal> {
        let last_generator = |set| self.lasso(set).map_or(0, |lasso| lasso.generator);
        let generator = last_generator(a).max(last_generator(b));
        self.budget.spend(8)?;
        let (a, b) = (self.by_counts_of(generator, a), self.by_counts_of(generator, b));
        let loop_start = a.loop_start.max(b.loop_start);
        let (mut slices, mut places, mut looped_from) = (Slices::new(), (0, 0), None);
        while looped_from != Some(places) {
            if slices.len() == loop_start as usize {
                looped_from = Some(places);
            }
            slices.push(self.union(a.slices[places.0], b.slices[places.1])?);
            places = (a.after(places.0), b.after(places.1));
        }
        Ok(self.intern(Lasso { generator, loop_start, slices }))
    }

    /// The sums that are in `set` once `generator` is added.
    pub fn residual(&mut self, set: SetId, generator: u32) -> Result<SetId, Signal> {
        if self.lasso(set).is_none_or(|lasso| lasso.generator < generator) {
            return Ok(set);
        }
        Rc::clone(&self.residuals).solve(&(set, generator), |&(set, generator)| self.residual_of_lasso(set, generator))
    }

    fn residual_of_lasso(&mut self, set: SetId, generator: u32) -> Result<SetId, Signal> {
        self.budget.spend(8)?;
        let mut lasso = self.lasso(set).expect("the two sets that are no lassos are their own residuals").clone();
        if lasso.generator == generator {
            lasso.slices = (0..lasso.slices.len()).map(|place| lasso.slices[lasso.after(place)]).collect();
        } else {
            for slice in &mut lasso.slices {
                *slice = self.residual(*slice, generator)?;
            }
        }
        Ok(self.intern(lasso))
    }

    pub fn residual_by_sum(&mut self, set: SetId, sum: &[u32]) -> Result<SetId, Signal> {
        sum.iter().try_fold(set, |set, &generator| self.residual(set, generator))
    }
}
