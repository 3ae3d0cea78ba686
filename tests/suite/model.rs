//! Games straight from the definitions, with no cleverness at all.

use proptest::prelude::*;
use std::fmt;

#[derive(Clone, Default, PartialEq)]
pub struct Tree {
    pub left: Vec<Tree>,
    pub right: Vec<Tree>,
}

impl Tree {
    pub fn options(&self, for_left: bool) -> &[Tree] {
        if for_left { &self.left } else { &self.right }
    }

    pub fn at_most(&self, other: &Tree) -> bool {
        !self.left.iter().any(|option| other.at_most(option)) && !other.right.iter().any(|option| option.at_most(self))
    }

    pub fn relation(&self, other: &Tree) -> &'static str {
        [["‖", ">"], ["<", "="]][usize::from(self.at_most(other))][usize::from(other.at_most(self))]
    }

    pub fn negative(&self) -> Tree {
        Tree {
            left: self.right.iter().map(Tree::negative).collect(),
            right: self.left.iter().map(Tree::negative).collect(),
        }
    }

    pub fn plus(&self, other: &Tree) -> Tree {
        let side = |for_left| {
            let in_first = self.options(for_left).iter().map(|option| option.plus(other));
            in_first.chain(other.options(for_left).iter().map(|option| self.plus(option))).collect()
        };
        Tree { left: side(true), right: side(false) }
    }

    /// A move in the base wipes out the branch.
    pub fn ordinal_sum(&self, branch: &Tree) -> Tree {
        let side = |for_left| {
            let in_branch = branch.options(for_left).iter().map(|option| self.ordinal_sum(option));
            self.options(for_left).iter().cloned().chain(in_branch).collect()
        };
        Tree { left: side(true), right: side(false) }
    }

    pub fn wins_first(&self, for_left: bool, misere: bool) -> bool {
        let options = self.options(for_left);
        options.is_empty() && misere || options.iter().any(|option| !option.wins_first(!for_left, misere))
    }

    pub fn outcome(&self, misere: bool) -> &'static str {
        outcome_class(self.wins_first(true, misere), self.wins_first(false, misere))
    }

    pub fn birthday(&self) -> usize {
        self.left.iter().chain(&self.right).map(|option| option.birthday() + 1).max().unwrap_or(0)
    }

    pub fn canonical(&self) -> Tree {
        let right = self.negative().best_for_left();
        Tree { left: self.best_for_left(), right: right.iter().map(Tree::negative).collect() }
    }

    fn best_for_left(&self) -> Vec<Tree> {
        let (mut pending, mut kept): (Vec<Tree>, Vec<Tree>) =
            (self.left.iter().map(Tree::canonical).collect(), Vec::new());
        while let Some(option) = pending.pop() {
            if let Some(reply) = option.right.iter().find(|reply| reply.at_most(self)) {
                pending.extend(reply.left.clone());
            } else if !kept.iter().any(|rival| option.at_most(rival)) {
                kept.retain(|rival| !rival.at_most(&option));
                kept.push(option);
            }
        }
        kept
    }
}

pub fn outcome_class(left_wins_first: bool, right_wins_first: bool) -> &'static str {
    [["P", "R"], ["L", "N"]][usize::from(left_wins_first)][usize::from(right_wins_first)]
}

impl fmt::Debug for Tree {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let side = |options: &[Tree]| options.iter().map(|option| format!("{option:?}")).collect::<Vec<_>>().join(",");
        write!(out, "{{{}|{}}}", side(&self.left), side(&self.right))
    }
}

/// A form of at most `depth` moves, with up to `width` options a side.
pub fn tree(depth: u32, width: usize) -> BoxedStrategy<Tree> {
    let Some(below) = depth.checked_sub(1) else { return Just(Tree::default()).boxed() };
    let option = prop_oneof![1 => Just(Tree::default()), 3 => tree(below, width)];
    let side = prop::collection::vec(option, 0..=width);
    (side.clone(), side).prop_map(|(left, right)| Tree { left, right }).boxed()
}

pub fn impartial_tree(depth: u32) -> BoxedStrategy<Tree> {
    let Some(below) = depth.checked_sub(1) else { return Just(Tree::default()).boxed() };
    prop::collection::vec(impartial_tree(below), 0..=2).prop_map(|left| Tree { right: left.clone(), left }).boxed()
}

fn nested(leaves: &'static [&'static str], fewest_options: usize) -> BoxedStrategy<String> {
    let leaf = prop::sample::select(leaves).prop_map(String::from);
    let brackets = move |option: BoxedStrategy<String>| {
        let side = prop::collection::vec(option, fewest_options..=2);
        (side.clone(), side).prop_map(|(left, right)| format!("{{{}|{}}}", left.join(","), right.join(",")))
    };
    leaf.prop_recursive(3, 16, 3, brackets).prop_map(|text| format!("({text})")).boxed()
}

/// The text of a game with numbers and infinitesimals for leaves.
pub fn game_text() -> BoxedStrategy<String> {
    nested(
        &[
            "0", "1", "-1", "2", "-3", "5", "1/2", "-3/4", "*", "*2", "↑", "↓*", "1*", "-1↑", "⇑∗3", "±1", "tiny(2)",
            "1/8192",
        ],
        0,
    )
}

pub fn all_small_text() -> BoxedStrategy<String> {
    nested(&["0", "*", "*2", "↑", "↓", "↑*", "⇓", "↑3*"], 1)
}
