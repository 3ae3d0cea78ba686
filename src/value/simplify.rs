//! From the values of a game's options to its canonical form.
//!
//! Two changes keep the value of `G`. They are stated for Left.
//!
//! - An option is *dominated* if another is at least as great. It may be dropped.
//! - An option `G^L` is *reversible* if some `G^LR <= G`. It may be bypassed: the Left options of `G^LR` take its
//!   place.
//!
//! By the simplest form theorem, a game in which neither applies is the one canonical form of its value. Dominated
//! options go first, since that is cheaper, and what remains is often a tree that the store knows. Then reversible
//! options are bypassed until none is left. That ends, because a replacement is born earlier than what it replaces.
//! Last, options that the replacements dominate are dropped, which makes nothing reversible. A number on the grid skips
//! all this: the bounds find it by the simplicity theorem.
//!
//! Invariants:
//!
//! 1. The options are canonical, and the game that they make always equals the given one. So every test of
//!    reversibility may use one fixed draft, and share its cached comparisons.
//! 2. The result has the bounds that were computed from the given options.
//!
//! For example, take `G = {↑|↑}`. Left's `↑` reverses through `* <= G`, and gives way to `0`. Right's `↑` stays, since
//! `0 >= G` is false. That leaves `{0|↑}`, which is the closed form `⇑*`.

use super::bounds::Bounds;
use super::head::Head;
use super::{ByPlayer, NumberUpStar, OptionList, Player, Value, Values};
use crate::base::signal::Signal;
use smallvec::SmallVec;

impl Values {
    /// The value of the game with these options.
    pub fn simplify(&self, mut options: ByPlayer<OptionList>) -> Result<Value, Signal> {
        let guarantees = self.guarantees(&options);
        let bounds = Bounds::from_guarantees(guarantees);
        if let Some(point) = bounds.simplest_fit() {
            return self.grid_number(point);
        }
        for player in Player::BOTH {
            // The bounds alone show most options to be worse than the one with the best guarantee.
            let best = guarantees[player];
            self.keep_best(player, &mut options[player], |it| {
                it.at_best(player) > best || it.at_worst(player) == best
            })?;
        }
        self.bypass_reversible(options, bounds)
    }

    /// Like [`Self::simplify`], if no option is dominated, and each side is sorted by id.
    pub(super) fn simplify_undominated(&self, options: ByPlayer<OptionList>) -> Result<Value, Signal> {
        let bounds = Bounds::from_guarantees(self.guarantees(&options));
        bounds.simplest_fit().map_or_else(|| self.bypass_reversible(options, bounds), |point| self.grid_number(point))
    }

    #[inline]
    fn bypass_reversible(&self, mut options: ByPlayer<OptionList>, bounds: Bounds) -> Result<Value, Signal> {
        if let Some(value) = self.shared.store.find_tree(&options) {
            debug_assert_eq!(self.bounds(value), bounds);
            return Ok(value);
        }
        let given = options.clone();
        let draft = self.draft(ByPlayer { left: &given.left, right: &given.right }, bounds);
        for player in Player::BOTH {
            let side = &mut options[player];
            let (mut index, mut changed) = (0, false);
            while let Some(&option) = side.get(index) {
                match self.option_as_good_as_draft(player.opponent(), option, &draft)? {
                    Some(reply) => {
                        side.swap_remove(index);
                        for replacement in self.options(reply)?[player] {
                            if !side.contains(&replacement) {
                                side.push(replacement);
                            }
                        }
                        self.budget.spend(side.len() + 1)?;
                        changed = true;
                    }
                    None => index += 1,
                }
            }
            if changed {
                self.drop_dominated(player, side)?;
            }
        }
        debug_assert_eq!(Bounds::from_guarantees(self.guarantees(&options)), bounds, "simplifying keeps the value");
        self.intern_canonical(&options, bounds)
    }

    #[inline]
    fn guarantees(&self, options: &ByPlayer<OptionList>) -> ByPlayer<i32> {
        ByPlayer::new(|player| {
            Bounds::best_guarantee(player, options[player].iter().map(|&option| self.bounds(option)))
        })
    }

    /// Keeps the options that are maximal for `player`, sorted by id.
    pub fn drop_dominated(&self, player: Player, side: &mut OptionList) -> Result<(), Signal> {
        self.keep_best(player, side, |_| true)
    }

    /// The same, where only options whose bounds pass a test can be maximal.
    #[inline]
    fn keep_best(
        &self,
        player: Player,
        side: &mut OptionList,
        may_stay: impl Fn(Bounds) -> bool,
    ) -> Result<(), Signal> {
        if side.len() < 2 {
            return Ok(());
        }
        // The likeliest to dominate go first, so that few pairs of dominated options are compared.
        let mut ranked = SmallVec::<[(i32, Value); 32]>::new();
        for &option in side.iter() {
            let node = self.shared.store.node(option);
            if may_stay(node.bounds()) {
                ranked.push((-player.sign() * node.ladder().height(), option));
            }
        }
        ranked.sort_unstable();
        side.clear();
        'candidates: for copies in ranked.chunk_by(PartialEq::eq) {
            let (_, candidate) = copies[0];
            self.budget.spend(side.len() + 1)?;
            for &rival in side.iter() {
                if self.as_good(player, rival, candidate)? {
                    continue 'candidates;
                }
            }
            for index in (0..side.len()).rev() {
                if self.as_good(player, candidate, side[index])? {
                    side.remove(index);
                }
            }
            side.push(candidate);
        }
        side.sort_unstable();
        Ok(())
    }

    /// The value of an impartial game with these options, or of any game whose two sides are the same nimbers.
    pub fn mex_of_nimbers(&self, options: &[Value]) -> Option<usize> {
        let mut seen = vec![false; options.len() + 1];
        for &option in options {
            if let Some(slot) = self.as_nimber(option)?.to_usize().and_then(|size| seen.get_mut(size)) {
                *slot = true;
            }
        }
        seen.iter().position(|seen| !seen)
    }

    /// Interns a form that is known to be canonical and no closed form, as the image of another. Its head may be known too.
    #[inline]
    pub(super) fn intern_image(&self, options: &mut ByPlayer<OptionList>, head: Option<Head>) -> Result<Value, Signal> {
        options.left.sort_unstable();
        options.right.sort_unstable();
        let afresh = || self.head_of(options, Bounds::from_guarantees(self.guarantees(options)));
        debug_assert!(head.is_none_or(|head| head.bounds == afresh().bounds));
        self.shared.store.intern_tree(options, &self.chunk, || head.unwrap_or_else(afresh))
    }

    #[inline]
    fn head_of(&self, ByPlayer { left, right }: &ByPlayer<OptionList>, bounds: Bounds) -> Head {
        Head { bounds, ladder: self.shared.store.ladder_of(ByPlayer { left, right }), origin: None }
    }

    fn intern_canonical(&self, options: &ByPlayer<OptionList>, bounds: Bounds) -> Result<Value, Signal> {
        // A closed form's stops are equal, so its bounds are at most a step either side of one point.
        let closed_forms = |side: &OptionList| {
            side.iter().map(|&option| self.as_number_up_star(option)).collect::<Option<SmallVec<[_; 4]>>>()
        };
        if bounds.ceiling.abs_diff(bounds.floor) <= 2
            && let Some((left, right)) = closed_forms(&options.left).zip(closed_forms(&options.right))
            && let Some(closed_form) = NumberUpStar::recognise(ByPlayer { left: &left, right: &right })
        {
            debug_assert_eq!(Bounds::of_closed_form(&closed_form), bounds);
            debug_assert!(
                Player::BOTH.into_iter().all(|player| closed_form.options(player).count() == options[player].len())
            );
            return self.closed_form(&closed_form);
        }
        self.shared.store.intern_tree(options, &self.chunk, || self.head_of(options, bounds))
    }
}
