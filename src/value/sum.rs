//! Negatives, disjunctive sums, multiples and ordinal sums.
//!
//! The negative is `-G = {-G^R | -G^L}`, which is canonical if `G` is. The sum is
//! `G + H = {G^L + H, G + H^L | G^R + H, G + H^R}`, simplified. Two closed forms add part by part instead. If `x` is a
//! number and `G` is not, the number translation theorem gives `G + x = {G^L + x | G^R + x}`. Adding `x` keeps every
//! comparison, so that form is canonical as it stands: `{2|0} + 1/2 = {5/2|1/2}`.
//!
//! The ordinal sum is `G : H = {G^L, G : H^L | G^R, G : H^R}`, so a move in the base wipes out the branch. It depends
//! on the form of `G`, but by the colon principle only on the value of `H`.
//!
//! Invariants:
//!
//! 1. Negatives are recorded in pairs, and have mirrored bounds.
//! 2. The bounds of a sum lie within the sums of the bounds.

use super::store::ValueNode;
use super::{ByPlayer, OptionList, Player, Sign, Value, Values};
use crate::base::number::Integer;
use crate::base::recursion::Memo;
use crate::base::signal::Signal;
use std::collections::BTreeSet;

impl Values {
    #[inline]
    pub fn negative(&self, value: Value) -> Result<Value, Signal> {
        match self.shared.store.node(value).negative() {
            Some(known) => Ok(known),
            None if value == Value::ZERO => Ok(value),
            None => self.recursions.negative.solve(&value, |&value| self.negative_afresh(value)),
        }
    }

    fn negative_afresh(&self, value: Value) -> Result<Value, Signal> {
        self.budget.poll()?;
        let node = self.shared.store.node(value);
        let negative = match node.closed_form() {
            Some(closed_form) => self.closed_form(&-closed_form)?,
            None => {
                let mut options = ByPlayer::<OptionList>::default();
                for player in Player::BOTH {
                    for option in node.tree_options()[player.opponent()] {
                        options[player].push(self.negative(option)?);
                    }
                }
                self.intern_image(&mut options, Some(-node.head()))?
            }
        };
        self.note_negatives(value, negative);
        Ok(negative)
    }

    pub(super) fn note_negatives(&self, g: Value, h: Value) {
        debug_assert_eq!(self.bounds(g).at_worst(Player::Left), self.bounds(h).at_worst(Player::Right));
        self.shared.store.node(g).set_negative(h);
        self.shared.store.node(h).set_negative(g);
    }

    /// `value` for Left, and its negative for Right.
    #[inline]
    pub fn in_favour_of(&self, player: Player, value: Value) -> Result<Value, Signal> {
        self.signed(Sign::favouring(player), value)
    }

    #[inline]
    pub fn signed(&self, sign: Sign, value: Value) -> Result<Value, Signal> {
        if sign == Sign::Plus { Ok(value) } else { self.negative(value) }
    }

    #[inline]
    pub fn sum(&self, g: Value, h: Value) -> Result<Value, Signal> {
        let key = (g.min(h), g.max(h));
        if key.0 == Value::ZERO {
            return Ok(key.1);
        }
        let recent = self.recent_sums.borrow().get(&key);
        recent.map_or_else(|| self.sum_not_recent(key), Ok)
    }

    pub fn difference(&self, g: Value, h: Value) -> Result<Value, Signal> {
        self.sum(g, self.negative(h)?)
    }

    #[inline(never)]
    fn sum_not_recent(&self, key @ (g, h): (Value, Value)) -> Result<Value, Signal> {
        let store = &self.shared.store;
        let sum = if let Some(g) = store.node(g).closed_form()
            && let Some(h) = store.node(h).closed_form()
        {
            self.closed_form(&(g + h))?
        } else if let Some(sum) = self.shared.sums.get(&key) {
            sum
        } else {
            self.budget.spend(8)?;
            let in_order = if self.works_backwards { (h, g) } else { (g, h) };
            let sum = self.recursions.sum.solve(&in_order, |&(g, h)| self.sum_afresh(g, h))?;
            self.shared.sums.insert(&key, sum);
            sum
        };
        debug_assert!(self.bounds(sum).allow_sum_of(self.bounds(g), self.bounds(h)));
        self.recent_sums.borrow_mut().insert(key, sum);
        Ok(sum)
    }

    fn sum_afresh(&self, g: Value, h: Value) -> Result<Value, Signal> {
        let (g_node, h_node) = (self.shared.store.node(g), self.shared.store.node(h));
        let is_number = |node: ValueNode| node.closed_form().is_some_and(|it| it.as_number().is_some());
        if is_number(h_node) {
            self.translate(g, h)
        } else if is_number(g_node) {
            self.translate(h, g)
        } else if g_node.negative() == Some(h) {
            Ok(Value::ZERO)
        } else {
            self.sum_by_play(g, h)
        }
    }

    /// The number translation theorem: no move in the number is needed, and the result is canonical.
    fn translate(&self, tree: Value, number: Value) -> Result<Value, Signal> {
        let mut options = ByPlayer::<OptionList>::default();
        self.add_to_options(tree, number, &mut options)?;
        self.intern_image(&mut options, self.shared.store.node(tree).head().translated(self.bounds(number)))
    }

    #[inline(never)]
    fn sum_by_play(&self, g: Value, h: Value) -> Result<Value, Signal> {
        let (mut options, mut others) = Default::default();
        self.add_to_options(g, h, &mut options)?;
        self.add_to_options(h, g, &mut others)?;
        for player in Player::BOTH {
            self.merge_antichains(player, &mut options[player], &others[player])?;
        }
        self.simplify_undominated(options)
    }

    /// Lists what the moves in one summand leave.
    #[inline(always)]
    fn add_to_options(&self, moving: Value, resting: Value, sums: &mut ByPlayer<OptionList>) -> Result<(), Signal> {
        let moves = self.options(moving)?;
        for player in if self.works_backwards { [Player::Right, Player::Left] } else { Player::BOTH } {
            for option in moves[player] {
                sums[player].push(self.sum(option, resting)?);
            }
        }
        Ok(())
    }

    /// The options of one summand stay confused when the other is added, so only those of different summands are compared.
    #[inline]
    fn merge_antichains(&self, player: Player, side: &mut OptionList, others: &[Value]) -> Result<(), Signal> {
        let mut own = side.len();
        'others: for &other in others {
            self.budget.spend(own + 1)?;
            for &rival in &side[..own] {
                if self.as_good(player, rival, other)? {
                    continue 'others;
                }
            }
            for index in (0..own).rev() {
                if self.as_good(player, other, side[index])? {
                    side.remove(index);
                    own -= 1;
                }
            }
            side.push(other);
        }
        side.sort_unstable();
        Ok(())
    }

    /// The sum of `count` copies, or of that many negatives if `count` is below zero.
    pub fn multiple(&self, count: &Integer, value: Value) -> Result<Value, Signal> {
        if let Some(closed_form) = self.as_number_up_star(value) {
            count.times(closed_form.number.numerator(), &self.budget)?;
            return self.closed_form(&closed_form.times(count));
        }
        let copies = count.abs();
        let total = (0..copies.bits()).rev().try_fold(Value::ZERO, |total, place| {
            let doubled = self.sum(total, total)?;
            if copies.bit(place) { self.sum(doubled, value) } else { Ok(doubled) }
        })?;
        if count.is_negative() { self.negative(total) } else { Ok(total) }
    }

    /// `G : branch`, where `base` holds the values of the options of the form `G`.
    /// By the colon principle only the value of the branch matters.
    pub fn ordinal_sum(&self, base: &ByPlayer<OptionList>, branch: Value) -> Result<Value, Signal> {
        // Over a base that is a set of nimbers, `*n` gives the nimber that is missing after `n` others.
        let sizes =
            |side: &OptionList| side.iter().map(|&option| self.as_nimber(option)).collect::<Option<BTreeSet<_>>>();
        if let Some((branch, options)) = self.as_nimber(branch).zip(sizes(&base.left))
            && sizes(&base.right).as_ref() == Some(&options)
        {
            let skip = |size: Integer, option: &Integer| if *option <= size { &size + &Integer::ONE } else { size };
            return self.nimber(options.into_iter().fold(branch.clone(), skip));
        }
        self.ordinal_sum_with(base, branch, &Memo::default())
    }

    fn ordinal_sum_with(
        &self,
        base: &ByPlayer<OptionList>,
        branch: Value,
        known: &Memo<Value, Value>,
    ) -> Result<Value, Signal> {
        known.solve(&branch, |&branch| {
            self.budget.poll()?;
            let mut options = base.clone();
            for player in Player::BOTH {
                for option in self.options(branch)?[player] {
                    options[player].push(self.ordinal_sum_with(base, option, known)?);
                }
            }
            self.simplify(options)
        })
    }

    /// `base : branch` for a canonical base, where the two just add: nimbers, or an integer and a number of its sign.
    pub fn ordinal_sum_in_closed_form(&self, base: Value, branch: Value) -> Result<Option<Value>, Signal> {
        if let Some((low, high)) = self.as_nimber(base).zip(self.as_nimber(branch)) {
            return self.nimber(low + high).map(Some);
        }
        let same_sign = self.as_integer(base).zip(self.as_number(branch)).is_some_and(|(n, x)| n.sign() == x.sign());
        (same_sign || base == Value::ZERO).then(|| self.sum(base, branch)).transpose()
    }
}
