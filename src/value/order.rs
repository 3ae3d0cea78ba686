//! The partial order of games.
//!
//! By definition `G <= H` unless some `G^L >= H` or some `H^R <= G`. That recursion is the last resort. Before it come
//! equal ids, the bounds, the ladders, and a cache of earlier answers. Closed forms have three short cuts:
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
//! 1. The cache holds only finished answers. Its key is the pair of names, the lesser game's first.
//! 2. A draft's name is no value's id, and no other draft in the cache has it.
//! 3. No grid point fits a draft, so its bounds are true bounds.
//!
//! For example, `*` is not `<= ↑`, because `↑` has the Right option `*`. And `↑` is not `<= *`, which the floors alone
//! show: `0 <= ↑`, but not `0 <= *`.

use super::bounds::Bounds;
use super::ladder::Ladder;
use super::store::ValueNode;
use super::{ByPlayer, Player, Relation, Value, Values};
use crate::base::signal::Signal;
use crate::base::table::Lossy;
use smallvec::SmallVec;

/// A game that need not be canonical, given by canonical options.
pub(super) struct Draft<'a> {
    pub options: ByPlayer<&'a [Value]>,
    pub bounds: Bounds,
    pub ladder: Ladder,
    /// Stands for the game in the comparison cache. No value has this id.
    pub name: u32,
}

/// A comparison that took so many steps is kept for longer.
const DEAR_STEPS: u64 = 32;

/// Earlier answers. Most are quicker to find again than to fetch from memory, so only the dear ones get a large table.
pub(super) struct Comparisons {
    recent: Lossy<[u32; 2], bool>,
    dear: Lossy<[u32; 2], bool>,
}

impl Default for Comparisons {
    fn default() -> Self {
        Comparisons { recent: Lossy::new(1 << 14), dear: Lossy::new(1 << 18) }
    }
}

/// Whether `g <= h`, where their bounds or their ladders can tell.
#[inline(always)]
fn plainly_at_most(g: ValueNode, h: ValueNode) -> Option<bool> {
    let (lesser, greater) = (g.bounds(), h.bounds());
    if let Some(answer) = lesser.at_most(greater) {
        return Some(answer);
    }
    if lesser.is_hot() || greater.is_hot() { g.ladder().at_most(h.ladder()) } else { None }
}

type Pairs = SmallVec<[(Value, Value); 16]>;

/// Whether `g <= h` is plain. A pair for which neither that nor the opposite is plain joins `in_doubt`.
#[inline(always)]
fn is_plainly_at_most((g, g_node): (Value, ValueNode), (h, h_node): (Value, ValueNode), in_doubt: &mut Pairs) -> bool {
    let answer = if g == h { Some(true) } else { plainly_at_most(g_node, h_node) };
    if answer.is_none() {
        in_doubt.push((g, h));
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
        if g == h {
            return Ok(true);
        }
        let store = &self.shared.store;
        plainly_at_most(store.node(g), store.node(h)).map_or_else(|| self.at_most_in_doubt(g, h), Ok)
    }

    /// The same for two values that their bounds and ladders do not tell apart.
    #[inline(never)]
    fn at_most_in_doubt(&self, g: Value, h: Value) -> Result<bool, Signal> {
        self.remembered([g.id(), h.id()], || {
            self.recursions.at_most.solve(&(g, h), |&(g, h)| self.at_most_by_play(g, h))
        })
    }

    #[inline]
    fn remembered(&self, key: [u32; 2], decide: impl FnOnce() -> Result<bool, Signal>) -> Result<bool, Signal> {
        let look_up = |known: &Comparisons| known.recent.get(&key).or_else(|| known.dear.get(&key));
        if let Some(answer) = look_up(&self.comparisons.borrow()) {
            return Ok(answer);
        }
        self.budget.poll()?;
        let start = self.budget.steps();
        let answer = decide()?;
        let known = &mut *self.comparisons.borrow_mut();
        // The steps of a deep comparison were mostly taken before it was asked for the last time.
        let is_dear = self.budget.steps() - start >= DEAR_STEPS || self.recursions.at_most.is_deep();
        if is_dear { &mut known.dear } else { &mut known.recent }.insert(key, answer);
        Ok(answer)
    }

    /// `g <= h` unless some `g^L >= h` or some `h^R <= g`.
    #[inline(never)]
    fn at_most_by_play(&self, g: Value, h: Value) -> Result<bool, Signal> {
        let (g_node, h_node) = (self.shared.store.node(g), self.shared.store.node(h));
        match (g_node.closed_form(), h_node.closed_form()) {
            (Some(g), Some(h)) => Ok((g - h).sign().is_at_most()),
            (Some(_), None) => {
                self.closed_form_as_good(Player::Right, g, self.options(h)?, |player, x| self.as_good(player, x, h))
            }
            (None, Some(_)) => {
                self.closed_form_as_good(Player::Left, h, self.options(g)?, |player, x| self.as_good(player, x, g))
            }
            (None, None) => self.trees_in_order((g, g_node), (h, h_node)),
        }
    }

    /// One option may settle it, so each is compared by its bounds and its ladder before any is played out.
    #[inline(always)]
    fn trees_in_order(&self, (g, g_node): (Value, ValueNode), (h, h_node): (Value, ValueNode)) -> Result<bool, Signal> {
        let (store, mut in_doubt) = (&self.shared.store, Pairs::new());
        let with_node = |option: Value| (option, store.node(option));
        for option in g_node.tree_options().left {
            if is_plainly_at_most((h, h_node), with_node(option), &mut in_doubt) {
                return Ok(false);
            }
        }
        for option in h_node.tree_options().right {
            if is_plainly_at_most(with_node(option), (g, g_node), &mut in_doubt) {
                return Ok(false);
            }
        }
        for &(lesser, greater) in &in_doubt {
            if self.at_most_in_doubt(lesser, greater)? {
                return Ok(false);
            }
        }
        Ok(true)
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
        self.drafts.update(|count| (count + 1) % Value::ID_LIMIT);
        if self.drafts.get() == 0 {
            self.comparisons.take();
        }
        let ladder =
            if bounds.is_hot() { self.shared.store.ladder_of([options.left, options.right]) } else { Ladder::NONE };
        Draft { options, bounds, ladder, name: Value::ID_LIMIT + self.drafts.get() }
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
        debug_assert!(value.id() < Value::ID_LIMIT && draft.name >= Value::ID_LIMIT);
        let (own, drafts) = ((value.id(), self.bounds(value)), (draft.name, draft.bounds));
        let (lesser, greater) = player.pick((drafts, own), (own, drafts));
        let by_ladders = || {
            let own = self.shared.store.node(value).ladder();
            player.pick(draft.ladder, own).at_most(player.pick(own, draft.ladder))
        };
        if let Some(answer) = lesser.1.at_most(greater.1).or_else(by_ladders) {
            return Ok(answer);
        }
        if self.any_as_good(player, draft.options[player].iter().copied(), value)? {
            return Ok(false);
        }
        self.remembered([lesser.0, greater.0], || {
            self.recursions.as_good_as_draft.solve(&(player, value), |&(player, value)| {
                Ok(self.option_as_good_as_draft(player.opponent(), value, draft)?.is_none())
            })
        })
    }
}
