//! The values of short games in normal play.
//!
//! Every short game equals exactly one game with no dominated and no reversible options, its canonical form. A `Value`
//! is the id of such a form, so two games are equal exactly when their ids are. A value of the shape number + ups +
//! nimber is kept as a *closed form*, and any other as a *tree*: a list of options for each player.
//!
//! A good order to read in: `store` holds the values, `bounds`, `ladder`, `origin` and `order` compare them, `simplify` makes
//! them, and `sum` adds them. `hot` and `small` are temperature theory and the theory of infinitesimals. `fixed_point` and
//! `lower_bound` serve the searches.
//!
//! The store forgets a value only as `reclaim` describes. Every other table here is a cache of finished results, and may
//! be emptied at any time.

mod arena;
mod bounds;
mod copy;
mod fixed_point;
mod head;
mod hot;
mod ladder;
mod lower_bound;
mod number_up_star;
mod order;
mod origin;
mod packed;
mod player;
mod reclaim;
mod sign;
mod simplify;
mod small;
mod store;
mod structure;
mod sum;
mod text;

pub(crate) use fixed_point::{FixedPoint, Summand};
pub(crate) use hot::{Thermograph, Wall};
pub(crate) use lower_bound::{LowerBound, ShortBound};
pub(crate) use number_up_star::NumberUpStar;
pub(crate) use packed::{Mex, PackedValue, RunningTotal};
pub(crate) use player::ByPlayer;
pub use player::{Outcome, Player, Relation};
pub(crate) use sign::Sign;
pub(crate) use small::Uptimal;
pub(crate) use store::{CanonicalOptions, Hold, OptionList, Value};

use crate::base::budget::{Budget, MAX_OPTIONS};
use crate::base::number::{Dyadic, Integer};
use crate::base::recursion::Recursion;
use crate::base::signal::{Signal, Stop};
use crate::base::table::{Lossy, Shards, SharedMap};
use arena::Chunk;
use std::cell::{Cell, RefCell};
use std::sync::Arc;
use store::Store;

/// What all threads share: the values, and the results that are dear to compute again.
struct Shared {
    store: Store,
    holds: Shards<(Value, Hold)>,
    sums: SharedMap<(Value, Value), Value>,
    thermographs: SharedMap<Value, Arc<Thermograph>>,
    sorted_options: SharedMap<Value, Arc<ByPlayer<OptionList>>>,
    summaries: SharedMap<Value, structure::Summary>,
}

/// The recursions over canonical forms, which may be of any depth.
#[derive(Default)]
struct Recursions {
    negative: Recursion<Value, Value>,
    sum: Recursion<(Value, Value), Value>,
    at_most: Recursion<(Value, FixedPoint, Value), bool>,
    as_good_as_draft: Recursion<(Player, Value), bool>,
    summary: Recursion<Value, structure::Summary>,
    sorted_options: Recursion<Value, Arc<ByPlayer<OptionList>>>,
    thermograph: Recursion<Value, Arc<Thermograph>>,
}

/// One thread's calculator for canonical forms.
pub(crate) struct Values {
    shared: Arc<Shared>,
    pub budget: Budget,
    /// Whether it works through a sum from the other end, so that two threads in one sum meet in the middle.
    works_backwards: bool,
    chunk: Chunk,
    recursions: Recursions,
    comparisons: RefCell<order::Comparisons>,
    recent_sums: RefCell<Lossy<(Value, Value), Value>>,
    recent_numbers: RefCell<Lossy<i32, Value>>,
    recent_summands: RefCell<Lossy<Value, (Summand, FixedPoint)>>,
    recent_lower_bounds: RefCell<Lossy<Value, ByPlayer<LowerBound>>>,
    small_nimbers: RefCell<Vec<Value>>,
    /// How many unfinished games have been given a name in `comparisons`.
    drafts: Cell<u32>,
}

impl Values {
    pub fn new() -> Values {
        let shared = Shared {
            store: Store::new(),
            holds: Shards::default(),
            sums: SharedMap::bounded(1 << 26),
            thermographs: SharedMap::bounded(1 << 23),
            sorted_options: SharedMap::bounded(1 << 23),
            summaries: SharedMap::bounded(1 << 25),
        };
        let values = Values::over(Arc::new(shared), Budget::default(), false);
        let first = [0, 1].map(|star| values.nimber(star));
        debug_assert_eq!(first, [Ok(Value::ZERO), Ok(Value::STAR)]);
        values
    }

    fn over(shared: Arc<Shared>, budget: Budget, works_backwards: bool) -> Values {
        Values {
            shared,
            budget,
            works_backwards,
            chunk: Chunk::default(),
            recursions: Recursions::default(),
            comparisons: RefCell::default(),
            recent_sums: RefCell::new(Lossy::new(1 << 16)),
            recent_numbers: RefCell::new(Lossy::new(1 << 10)),
            recent_summands: RefCell::new(Lossy::new(1 << 12)),
            recent_lower_bounds: RefCell::new(Lossy::new(1 << 14)),
            small_nimbers: RefCell::default(),
            drafts: Cell::new(0),
        }
    }

    /// A calculator for another thread, over the same values.
    pub fn fork(&self, budget: Budget, works_backwards: bool) -> Values {
        Values::over(self.shared.clone(), budget, works_backwards)
    }

    /// Frees everything that can be computed again.
    pub fn forget(&self) {
        self.relief()();
        self.comparisons.take();
    }

    /// Something that any thread can run to empty the shared caches.
    pub fn relief(&self) -> impl Fn() + Send + Sync + use<> {
        let shared = self.shared.clone();
        move || {
            shared.sums.clear();
            shared.thermographs.clear();
            shared.sorted_options.clear();
            shared.summaries.clear();
        }
    }

    /// How many values exist.
    pub fn count(&self) -> usize {
        self.shared.store.len()
    }

    pub fn closed_form(&self, closed_form: &NumberUpStar) -> Result<Value, Signal> {
        self.shared.store.intern_closed_form(closed_form, &self.chunk)
    }

    pub fn number(&self, number: impl Into<Dyadic>) -> Result<Value, Signal> {
        self.closed_form(&number.into().into())
    }

    pub fn nimber(&self, size: impl Into<Integer>) -> Result<Value, Signal> {
        self.closed_form(&NumberUpStar { star: size.into(), ..NumberUpStar::default() })
    }

    /// The number `count / 2^exponent`, for a small count and exponent. It is quicker than [`Self::number`].
    #[inline]
    pub fn fraction(&self, count: i32, exponent: u32) -> Result<Value, Signal> {
        match bounds::grid_point(count, exponent) {
            Some(point) => self.grid_number(point),
            None => self.number(Dyadic::new(count.into(), exponent.into())),
        }
    }

    #[inline]
    fn grid_number(&self, point: i32) -> Result<Value, Signal> {
        if let Some(value) = self.recent_numbers.borrow().get(&point) {
            return Ok(value);
        }
        let value = self.number(bounds::number_at(point))?;
        self.recent_numbers.borrow_mut().insert(point, value);
        Ok(value)
    }

    #[inline]
    pub fn as_number_up_star(&self, value: Value) -> Option<&NumberUpStar> {
        self.shared.store.node(value).closed_form()
    }

    pub fn as_number(&self, value: Value) -> Option<&Dyadic> {
        self.as_number_up_star(value)?.as_number()
    }

    pub fn as_integer(&self, value: Value) -> Option<&Integer> {
        self.as_number(value)?.as_integer()
    }

    pub fn as_nimber(&self, value: Value) -> Option<&Integer> {
        self.as_number_up_star(value)?.as_nimber()
    }

    /// A rough measure of how much a value adds to a sum: 0 for a number, 1 for any other closed form, else its options.
    #[inline]
    pub fn breadth(&self, value: Value) -> usize {
        let node = self.shared.store.node(value);
        match node.closed_form() {
            Some(closed_form) => usize::from(closed_form.as_number().is_none()),
            None => node.options().map_or(0, |options| options.left.len() + options.right.len()),
        }
    }

    /// The canonical options, in an order that depends on timing. Use `sorted_options` for output.
    #[inline]
    pub fn options(&self, value: Value) -> Result<ByPlayer<CanonicalOptions<'_>>, Signal> {
        match self.shared.store.node(value).options() {
            Some(options) => Ok(options),
            None => self.spell_out(value),
        }
    }

    /// Lists a closed form's options the first time that anything needs them.
    #[cold]
    fn spell_out(&self, value: Value) -> Result<ByPlayer<CanonicalOptions<'_>>, Signal> {
        let closed_form = self.as_number_up_star(value).expect("only a closed form lacks its options");
        if closed_form.ups.is_zero() && closed_form.star > MAX_OPTIONS.into() {
            return Err(Stop::TooManyOptions.into());
        }
        let options = ByPlayer::try_new(|player| {
            closed_form
                .options(player)
                .map(|option| self.budget.poll().and_then(|()| self.closed_form(&option)))
                .collect()
        })?;
        self.shared.store.attach_options(value, &options, &self.chunk)
    }
}
