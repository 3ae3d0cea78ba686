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
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::base::table::{Map, OrderedSet};
use smallvec::SmallVec;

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
    unions: Map<(SetId, SetId), SetId>,
    residuals: Map<(SetId, u32), SetId>,
}

impl<'a> Sets<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Sets { budget, lassos: OrderedSet::default(), unions: Map::default(), residuals: Map::default() }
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
        let Some(generator) =
            self.lasso(key.0).zip(self.lasso(key.1)).filter(|_| a != b).map(|(a, b)| a.generator.max(b.generator))
        else {
            return Ok(if key.0 == EVERYTHING { EVERYTHING } else { key.1 });
        };
        if let Some(&known) = self.unions.get(&key) {
            return Ok(known);
        }
        self.budget.spend(8)?;
        let (a, b) = (self.by_counts_of(generator, a), self.by_counts_of(generator, b));
        let loop_start = a.loop_start.max(b.loop_start);
        let (mut slices, mut places, mut looped_from) = (Slices::new(), (0, 0), None);
        while looped_from != Some(places) {
            if slices.len() == loop_start as usize {
                looped_from = Some(places);
            }
            slices.push(deeper(|| self.union(a.slices[places.0], b.slices[places.1]))?);
            places = (a.after(places.0), b.after(places.1));
        }
        let union = self.intern(Lasso { generator, loop_start, slices });
        self.unions.insert(key, union);
        Ok(union)
    }

    /// The sums that are in `set` once `generator` is added.
    pub fn residual(&mut self, set: SetId, generator: u32) -> Result<SetId, Signal> {
        let Some(lasso) = self.lasso(set).filter(|lasso| lasso.generator >= generator) else { return Ok(set) };
        if let Some(&known) = self.residuals.get(&(set, generator)) {
            return Ok(known);
        }
        self.budget.spend(8)?;
        let mut lasso = lasso.clone();
        if lasso.generator == generator {
            lasso.slices = (0..lasso.slices.len()).map(|place| lasso.slices[lasso.after(place)]).collect();
        } else {
            for slice in &mut lasso.slices {
                *slice = deeper(|| self.residual(*slice, generator))?;
            }
        }
        let residual = self.intern(lasso);
        self.residuals.insert((set, generator), residual);
        Ok(residual)
    }

    pub fn residual_by_sum(&mut self, set: SetId, sum: &[u32]) -> Result<SetId, Signal> {
        sum.iter().try_fold(set, |set, &generator| self.residual(set, generator))
    }
}
