//! The partial order of games.
//!
//! By definition `G <= H` unless some `G^L >= H` or some `H^R <= G`. That recursion is the last resort. Before it come
//! equal ids, the ladders, the bounds, and a cache of earlier answers. Closed forms have three short cuts:
//!
//! - Two closed forms are compared by the sign of their difference.
//! - Against a game that is no number, a move in a number need not be tried. This is the number avoidance theorem.
//! - The options `x + *k` of a large nimber are confused with each other, so the scan of them ends at the first that is
//!   comparable with the other game. They are not all listed.
//!
//! Simplification must compare values with a game that has no id yet, a *draft*. The definition holds for any form, so
//! the same recursion serves. Number avoidance is not used there, since a draft may turn out to be a number.
//!
//! Invariants:
//!
//! 1. The cache holds only finished answers. It knows values by their [origins](super::origin), and drafts by their names.
//! 2. No two drafts in the cache have the same name.
//! 3. No grid point fits a draft, so its bounds are true bounds.
//!
//! For example, `*` is not `<= ↑`, because `↑` has the Right option `*`. And `↑` is not `<= *`, which the floors alone
//! show: `0 <= ↑`, but not `0 <= *`.

use super::bounds::Bounds;
use super::ladder::Ladder;
use super::origin::ComparisonKey;
use super::store::ValueNode;
use super::{ByPlayer, FixedPoint, Player, Relation, Value, Values};
use crate::base::signal::Signal;
use crate::base::table::Lossy;
use smallvec::SmallVec;

/// A game that need not be canonical, given by canonical options.
pub(super) struct Draft<'a> {
    pub options: ByPlayer<&'a [Value]>,
    pub bounds: Bounds,
    pub ladder: Ladder,
    /// Stands for the game in the comparison cache.
    pub name: u32,
}

/// A comparison that took so many steps is kept for longer.
const DEAR_STEPS: u64 = 32;

/// Earlier answers. Most are quicker to find again than to fetch from memory, so only the dear ones get a large table.
pub(super) struct Comparisons {
    recent: Lossy<ComparisonKey, bool>,
    dear: Lossy<ComparisonKey, bool>,
}

impl Comparisons {
    #[inline(always)]
    fn get(&self, key: ComparisonKey) -> Option<bool> {
        self.recent.get(&key).or_else(|| self.dear.get(&key))
    }
}

impl Default for Comparisons {
    fn default() -> Self {
        Comparisons { recent: Lossy::new(1 << 14), dear: Lossy::new(1 << 18) }
    }
}

/// What is known of a game with no look at its options.
#[derive(Clone, Copy)]
struct Measures {
    bounds: Option<Bounds>,
    ladder: Ladder,
}

impl Measures {
    #[inline(always)]
    fn of(node: ValueNode) -> Measures {
        Measures { bounds: Some(node.bounds()), ladder: node.ladder() }
    }

    #[inline(always)]
    fn shifted(self, FixedPoint(shift): FixedPoint) -> Measures {
        if shift == 0 {
            return self;
        }
        Measures { bounds: self.bounds.and_then(|bounds| bounds.shifted(shift)), ladder: self.ladder.shifted(shift) }
    }

    /// Whether `self <= other`, where the measures can tell.
    #[inline(always)]
    fn at_most(self, other: Measures) -> Option<bool> {
        match self.ladder.at_most(other.ladder) {
            None => self.bounds?.at_most(other.bounds?),
            answer => answer,
        }
    }
}

/// Two values that their measures do not tell apart.
#[derive(Clone, Copy)]
struct Doubt {
    lesser: Value,
    greater: Value,
    /// How far the ladder of the greater is above that of the lesser.
    margin: i32,
}

type Doubts = SmallVec<[Doubt; 16]>;

/// Whether one value is plainly at most another. If neither that nor the opposite is plain, the pair joins `doubts`.
#[inline(always)]
fn is_plainly_at_most(
    (lesser, low): (Value, Measures),
    shift: FixedPoint,
    (greater, high): (Value, Measures),
    doubts: &mut Doubts,
) -> bool {
    let answer = if lesser == greater { Some(shift <= FixedPoint::ZERO) } else { low.at_most(high) };
    if answer.is_none() {
        doubts.push(Doubt { lesser, greater, margin: high.ladder.height() - low.ladder.height() });
    }
    answer == Some(true)
}

impl Values {
    #[inline]
    pub(super) fn bounds(&self, value: Value) -> Bounds {
        self.shared.store.node(value).bounds()
    }

    pub fn relation(&self, g: Value, h: Value) -> Result<Relation, Signal> {
        Ok(Relation::new(self.at_most(g, h)?, self.at_most(h, g)?))
    }

    /// Whether `player` wins by moving first.
    #[inline]
    pub fn wins_first(&self, player: Player, value: Value) -> bool {
        self.bounds(value).at_best(player) > 0
    }

    /// Whether `g` is at least as good as `h` for `player`.
    #[inline]
    pub fn as_good(&self, player: Player, g: Value, h: Value) -> Result<bool, Signal> {
        let (lesser, greater) = player.pick((h, g), (g, h));
        self.at_most(lesser, greater)
    }

    /// Whether `g <= h`.
    #[inline]
    pub fn at_most(&self, g: Value, h: Value) -> Result<bool, Signal> {
        self.at_most_after_adding(g, FixedPoint::ZERO, h)
    }

    /// Whether `g + shift <= h`. By number translation the sum's options are `g`'s plus the number, so it need not be built.
    #[inline(always)]
    pub(super) fn at_most_after_adding(&self, g: Value, shift: FixedPoint, h: Value) -> Result<bool, Signal> {
        if g == h {
            return Ok(shift <= FixedPoint::ZERO);
        }
        let (low, high) = (Measures::of(self.shared.store.node(g)), Measures::of(self.shared.store.node(h)));
        low.shifted(shift).at_most(high).map_or_else(|| self.at_most_in_doubt(g, shift, h), Ok)
    }

    /// The same for two values that their measures do not tell apart.
    #[inline(never)]
    fn at_most_in_doubt(&self, g: Value, shift: FixedPoint, h: Value) -> Result<bool, Signal> {
        let key = self.comparison_key(g, shift, h);
        if let Some(answer) = key.between_translates().or_else(|| self.comparisons.borrow().recent.get(&key)) {
            return Ok(answer);
        }
        self.comparisons.borrow().dear.prefetch(&key);
        self.recursions.at_most.solve(&(g, shift, h), |&(g, shift, h)| self.at_most_by_play(g, shift, h))
    }

    #[inline(always)]
    fn comparison_key(&self, g: Value, shift: FixedPoint, h: Value) -> ComparisonKey {
        let (g, h) = (self.shared.store.node(g), self.shared.store.node(h));
        ComparisonKey::new((g.origin(), g.bounds()), shift.0, (h.origin(), h.bounds()))
    }

    /// `g + shift <= h` unless some `g^L + shift >= h` or some `h^R <= g + shift`.
    ///
    /// One option may settle it. So each is compared by its measures before any is played out, and then the likeliest goes first.
    #[inline(never)]
    fn at_most_by_play(&self, g: Value, shift: FixedPoint, h: Value) -> Result<bool, Signal> {
        let (store, mut doubts) = (&self.shared.store, Doubts::new());
        let (g_node, h_node) = (store.node(g), store.node(h));
        let key = self.comparison_key(g, shift, h);
        self.budget.poll()?;
        if g_node.is_closed_form() || h_node.is_closed_form() {
            return self.remembered(key, || self.at_most_with_closed_form(g, shift, h));
        }
        let is_refuted = self.is_plainly_refuted((g, g_node), shift, (h, h_node), &mut doubts);
        if is_refuted || doubts.is_empty() {
            self.comparisons.borrow_mut().recent.insert(key, !is_refuted);
            return Ok(!is_refuted);
        }
        self.remembered(key, || {
            if g_node.bounds().is_hot() || h_node.bounds().is_hot() {
                doubts.sort_unstable_by_key(|doubt| -doubt.margin);
            }
            for &Doubt { lesser, greater, .. } in &doubts {
                if self.at_most_in_doubt(lesser, -shift, greater)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// Whether the measures of some option of two trees refute `g + shift <= h`. The options that might refute it join `doubts`.
    #[inline(always)]
    fn is_plainly_refuted(
        &self,
        (g, g_node): (Value, ValueNode),
        shift: FixedPoint,
        (h, h_node): (Value, ValueNode),
        doubts: &mut Doubts,
    ) -> bool {
        let (store, moved) = (&self.shared.store, (h, Measures::of(h_node).shifted(-shift)));
        for option in g_node.tree_options().left {
            if is_plainly_at_most(moved, -shift, (option, Measures::of(store.node(option))), doubts) {
                return true;
            }
        }
        let moved = (g, Measures::of(g_node).shifted(shift));
        for option in h_node.tree_options().right {
            if is_plainly_at_most((option, Measures::of(store.node(option))), -shift, moved, doubts) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn remembered(&self, key: ComparisonKey, decide: impl FnOnce() -> Result<bool, Signal>) -> Result<bool, Signal> {
        if let Some(answer) = self.comparisons.borrow().get(key) {
            return Ok(answer);
        }
        let start = self.budget.steps();
        let answer = decide()?;
        let known = &mut *self.comparisons.borrow_mut();
        // The steps of a deep comparison were mostly taken before it was asked for the last time.
        let is_dear = self.budget.steps() - start >= DEAR_STEPS || self.recursions.at_most.is_deep();
        if is_dear { &mut known.dear } else { &mut known.recent }.insert(key, answer);
        Ok(answer)
    }

    #[inline(never)]
    fn at_most_with_closed_form(&self, g: Value, shift: FixedPoint, h: Value) -> Result<bool, Signal> {
        match (self.as_number_up_star(g), self.as_number_up_star(h)) {
            (Some(_), _) if shift != FixedPoint::ZERO => self.at_most(self.sum(g, self.number_at(shift)?)?, h),
            _ if shift != FixedPoint::ZERO => self.at_most(g, self.sum(h, self.number_at(-shift)?)?),
            (Some(g), Some(h)) => Ok((g - h).sign().is_at_most()),
            (Some(_), None) => {
                self.closed_form_as_good(Player::Right, g, self.options(h)?, |player, x| self.as_good(player, x, h))
            }
            (None, _) => {
                self.closed_form_as_good(Player::Left, h, self.options(g)?, |player, x| self.as_good(player, x, g))
            }
        }
    }

    #[inline]
    fn any_as_good(&self, player: Player, options: impl Iterator<Item = Value>, target: Value) -> Result<bool, Signal> {
        for option in options {
            if self.as_good(player, option, target)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a closed form is at least as good for `player` as a game that is no number.
    /// `versus(p, x)` tells whether `x` is at least as good as that game for `p`.
    fn closed_form_as_good<I: Iterator<Item = Value> + Clone>(
        &self,
        player: Player,
        closed_form: Value,
        other: ByPlayer<I>,
        versus: impl Fn(Player, Value) -> Result<bool, Signal>,
    ) -> Result<bool, Signal> {
        if self.any_as_good(player, other[player].clone(), closed_form)? {
            return Ok(false);
        }
        // Number avoidance: moves in a number need not be tried.
        Ok(self.as_number(closed_form).is_some()
            || self.first_option_as_good(player.opponent(), closed_form, other, versus)?.is_none())
    }

    /// An option of `value` for `player` that is at least as good for them as the game `other`.
    #[inline]
    fn first_option_as_good<I: Iterator<Item = Value> + Clone>(
        &self,
        player: Player,
        value: Value,
        other: ByPlayer<I>,
        versus: impl Fn(Player, Value) -> Result<bool, Signal>,
    ) -> Result<Option<Value>, Signal> {
        if let Some(closed_form) =
            self.as_number_up_star(value).filter(|closed_form| closed_form.ups.is_zero() && closed_form.star > 8.into())
        {
            // Nimbers are confused with each other, so only the first that is comparable with `other` can serve.
            for option in closed_form.options(player) {
                self.budget.poll()?;
                let option = self.closed_form(&option)?;
                if !self.any_as_good(player, other[player].clone(), option)? {
                    return Ok(versus(player, option)?.then_some(option));
                }
                if !self.any_as_good(player.opponent(), other[player.opponent()].clone(), option)? {
                    break;
                }
            }
            return Ok(None);
        }
        for option in self.options(value)?[player] {
            if versus(player, option)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    pub(super) fn draft<'a>(&self, options: ByPlayer<&'a [Value]>, bounds: Bounds) -> Draft<'a> {
        debug_assert!(bounds.floor < bounds.ceiling, "no grid point fits a draft");
        self.drafts.update(|count| count.wrapping_add(1));
        if self.drafts.get() == 0 {
            self.comparisons.take();
        }
        let ladder = if bounds.is_hot() { self.shared.store.ladder_of(options) } else { Ladder::NONE };
        Draft { options, bounds, ladder, name: self.drafts.get() }
    }

    /// An option of `value` for `player` that is at least as good for them as the draft.
    #[inline]
    pub(super) fn option_as_good_as_draft(
        &self,
        player: Player,
        value: Value,
        draft: &Draft,
    ) -> Result<Option<Value>, Signal> {
        let options = draft.options.map(|side| side.iter().copied());
        self.first_option_as_good(player, value, options, |player, option| self.as_good_as_draft(player, option, draft))
    }

    fn as_good_as_draft(&self, player: Player, value: Value, draft: &Draft) -> Result<bool, Signal> {
        let own = Measures::of(self.shared.store.node(value));
        let drafts = Measures { bounds: Some(draft.bounds), ladder: draft.ladder };
        if let Some(answer) = player.pick(drafts, own).at_most(player.pick(own, drafts)) {
            return Ok(answer);
        }
        if self.any_as_good(player, draft.options[player].iter().copied(), value)? {
            return Ok(false);
        }
        let key = ComparisonKey::with_draft(draft.name, value.id(), player == Player::Right);
        self.remembered(key, || {
            self.budget.poll()?;
            self.recursions.as_good_as_draft.solve(&(player, value), |&(player, value)| {
                Ok(self.option_as_good_as_draft(player.opponent(), value, draft)?.is_none())
            })
        })
    }
}
