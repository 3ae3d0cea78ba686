//! Smith's generalised Grundy values, for impartial games with cycles.
//!
//! A position gets the finite value `m` if `m` is the mex of its options' values so far, and each option that has no
//! value yet can move to one of value `m`. It then equals `*m`, because a move to such an option can be reversed. A
//! position that never gets a value is infinite, and is written `∞` with the set of its options' finite values.
//!
//! A finite value is a P-position if it is 0, and an N-position if not. `∞(A)` is an N-position if 0 is in `A`, and a
//! draw if not. In a sum, finite values add as in Nim, `∞(A) + m = ∞(A ⊕ m)`, and two infinite values make `∞` with the
//! empty set. So a sum never needs the graph of the whole.
//!
//! The values 0, 1, 2, … are given out in rounds, each a retrograde analysis in linear time. In the round for `m`, call
//! a position *settled* if it has a value, or an option of value `m`. The invariants are:
//!
//! 1. The candidates are the positions with no value that have options of every value below `m`.
//! 2. `unsettled_options` counts the options of a position that are not settled. A candidate that is not settled gets
//!    the value `m` when its count is 0.
//!
//! The values of all the positions are remembered, and a later graph ends where it meets one. Such a position starts
//! with its finite value, or with the set of its infinite one, and is no candidate.
//!
//! For example, let `A` move to `B` or 0, and let `B` move only to `A`. Then `B` gets 0, since its option `A` can move
//! to 0, and `A` gets 1. But a position that can move to itself or to 0 is `∞(0)`.

use super::graph::{GameGraph, GraphBuilder, Node};
use crate::base::error::{Result, unless_loopy};
use crate::base::number::Integer;
use crate::base::table::{Map, SharedMap};
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves};
use crate::value::{ByPlayer, Outcome, Player};
use std::collections::BTreeSet;
use std::fmt;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Smith {
    Finite(Integer),
    /// With the finite values among the options.
    Infinite(BTreeSet<Integer>),
}

impl fmt::Display for Smith {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Smith::Finite(size) => write!(out, "{size}"),
            Smith::Infinite(exits) if exits.is_empty() => write!(out, "∞"),
            Smith::Infinite(exits) => {
                write!(out, "∞({})", Vec::from_iter(exits.iter().map(Integer::to_string)).join(", "))
            }
        }
    }
}

impl Smith {
    /// An infinite value, from its text.
    pub fn read(text: &str) -> Option<Smith> {
        let list = text.strip_prefix('∞').or_else(|| text.strip_prefix("inf"))?;
        let inside = if list.is_empty() { list } else { list.strip_prefix('(')?.strip_suffix(')')? };
        let exits = inside.split_terminator(',').map(|exit| Integer::read(exit.trim())).collect::<Option<_>>()?;
        Some(Smith::Infinite(exits))
    }

    pub fn plus(self, other: Smith) -> Smith {
        match (self, other) {
            (Smith::Finite(a), Smith::Finite(b)) => Smith::Finite(&a ^ &b),
            (Smith::Finite(a), Smith::Infinite(option_values)) | (Smith::Infinite(option_values), Smith::Finite(a)) => {
                Smith::Infinite(option_values.iter().map(|value| value ^ &a).collect())
            }
            (Smith::Infinite(_), Smith::Infinite(_)) => Smith::Infinite(BTreeSet::new()),
        }
    }
}

/// The value of a sum, part by part, or `None` if some part is not impartial.
pub(crate) fn grundy(engine: &Engine, game: &Game) -> Result<Option<Smith>> {
    of_sum(engine, game, Sameness::Bisimilar)
}

/// The same in linear time, but only if the players' options are the very same nodes.
pub(super) fn plain_grundy(engine: &Engine, game: &Game) -> Result<Option<Smith>> {
    of_sum(engine, game, Sameness::OneNode)
}

/// When an option of Left's counts as one of Right's.
#[derive(Clone, Copy, PartialEq)]
enum Sameness {
    OneNode,
    /// They unfold to one tree, like the two inner brackets of `a{0, {a|a} | 0, {a|a}}`. This is dearer to find out.
    Bisimilar,
}

fn of_sum(engine: &Engine, game: &Game, sameness: Sameness) -> Result<Option<Smith>> {
    let mut total = Some(Smith::Finite(Integer::ZERO));
    moves::each_summand(engine, game, &mut |_, part, count| {
        // Two more copies change nothing.
        for _ in 0..count.to_i64().filter(|&count| count == 1).unwrap_or(2 + i64::from(count.is_odd())) {
            let Some(so_far) = total.take() else { break };
            total = of_part(engine, part, sameness)?.map(|value| so_far.plus(value));
        }
        Ok(())
    })?;
    Ok(total)
}

/// Whether the players have the same options at every node, if all loopy nodes are taken as one.
fn may_be_impartial(graph: &GameGraph) -> bool {
    let blurred = |side: &[Node]| BTreeSet::from_iter(side.iter().map(|node| node.index().is_none().then_some(*node)));
    graph.options.iter().all(|options| blurred(&options.left) == blurred(&options.right))
}

fn of_part(engine: &Engine, game: &Game, sameness: Sameness) -> Result<Option<Smith>> {
    if let Some(value) = unless_loopy(evaluate::short_value(engine, game))? {
        return Ok(engine.values.as_nimber(value).cloned().map(Smith::Finite));
    }
    let remembered = engine.memory::<(), SharedMap<Game, Smith>>(&());
    let (mut builder, mut known) = (GraphBuilder::new(engine, Player::Left), Map::default());
    let is_known = |index, key: &Game| remembered.get(key).map(|value| known.insert(index, value)).is_some();
    let (Node::Loopy(root), false) = (builder.add_until(game, is_known)?, builder.one_sided) else { return Ok(None) };
    let size = builder.graph.options.len();
    // For each position, the finite values known among its options, and the positions that lead to it.
    let (mut option_values, mut sources) = (vec![BTreeSet::new(); size], vec![Vec::new(); size]);
    for (from, options) in builder.graph.options.iter().enumerate() {
        engine.budget().spend(options.left.len() + 1)?;
        if BTreeSet::from_iter(&options.left) != BTreeSet::from_iter(&options.right) {
            if sameness == Sameness::Bisimilar && may_be_impartial(&builder.graph) {
                let mut whole = GraphBuilder::new(engine, Player::Left);
                let root = whole.add(game)?;
                return of_part(engine, &whole.graph.form(engine, root)?, Sameness::OneNode);
            }
            return Ok(None);
        }
        for &option in &options.left {
            match option {
                Node::Loopy(to) => sources[to].push(from),
                Node::Short(value) if let Some(size) = engine.values.as_nimber(value) => {
                    option_values[from].extend([size.clone()])
                }
                Node::Short(_) => return Ok(None),
            }
        }
    }
    let mut candidates: Vec<usize> = (0..size).filter(|position| !known.contains_key(position)).collect();
    let mut labels = vec![None; size];
    for (position, value) in known {
        match value {
            Smith::Infinite(values) => option_values[position] = values,
            Smith::Finite(label) => {
                sources[position].iter().for_each(|&source| option_values[source].extend([label.clone()]));
                labels[position] = Some(label);
            }
        }
    }
    // A position gets this label if it is the mex of its options' labels, and each unlabelled option can move to the label.
    for label in (0..).map(|label: usize| Integer::from(label)) {
        let mut settled: Vec<bool> =
            (0..size).map(|position| labels[position].is_some() || option_values[position].contains(&label)).collect();
        let mut unsettled_options = vec![0; size];
        (0..size)
            .filter(|&position| !settled[position])
            .flat_map(|position| &sources[position])
            .for_each(|&source| unsettled_options[source] += 1);
        let mut is_candidate = vec![false; size];
        candidates.iter().for_each(|&position| is_candidate[position] = true);
        let mut ready: Vec<usize> =
            candidates.iter().copied().filter(|&position| unsettled_options[position] == 0).collect();
        engine.budget().spend(4 * size)?;
        while let Some(position) = ready.pop() {
            if std::mem::replace(&mut settled[position], true) {
                continue;
            }
            debug_assert!(
                !option_values[position].contains(&label)
                    && label == option_values[position].range(..&label).count().into(),
                "the label is the mex"
            );
            debug_assert!(
                builder.graph.options[position].left.iter().filter_map(|node| node.index()).all(|to| settled[to])
            );
            labels[position] = Some(label.clone());
            sources[position].iter().for_each(|&source| option_values[source].extend([label.clone()]));
            let reverters: Vec<usize> = sources[position]
                .iter()
                .copied()
                .filter(|&source| !std::mem::replace(&mut settled[source], true))
                .collect();
            for &source in reverters.iter().chain([&position]).flat_map(|&newly| &sources[newly]) {
                engine.budget().poll()?;
                unsettled_options[source] -= 1;
                ready.extend((unsettled_options[source] == 0 && is_candidate[source]).then_some(source));
            }
        }
        candidates.retain(|&position| labels[position].is_none() && option_values[position].contains(&label));
        if candidates.is_empty() {
            break;
        }
    }
    let value = |position: usize| {
        labels[position].clone().map_or_else(|| Smith::Infinite(option_values[position].clone()), Smith::Finite)
    };
    (0..size).for_each(|position| _ = builder.key(position).inspect(|key| remembered.insert(key, value(position))));
    Ok(Some(value(root)))
}

/// The outcome of a sum of several impartial parts, without the graph of the whole.
pub(super) fn outcome_of_sum(engine: &Engine, game: &Game) -> Result<Option<Outcome>> {
    use crate::form::Form;
    if !matches!(game.form(), Form::Sum(_) | Form::Multiple(..)) {
        return Ok(None);
    }
    Ok(plain_grundy(engine, game)?.map(|value| match value {
        Smith::Finite(value) => Outcome::from_first_wins(ByPlayer::new(|_| !value.is_zero())),
        Smith::Infinite(option_values) => {
            Outcome::new(ByPlayer::new(|first| option_values.contains(&Integer::ZERO).then_some(first)))
        }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::theory::loopy::{Link, Vertex};

    #[test]
    fn options_that_are_written_twice_are_one_option() {
        let (engine, zero) = (Engine::new(Some(1)), || Link::Exit(Game::zero()));
        let root = ByPlayer { left: vec![zero(), Link::Vertex(1)], right: vec![zero(), Link::Vertex(2)] };
        let moving_to = |vertex| ByPlayer::new(|_| vec![Link::Vertex(vertex)]);
        let value = |last| grundy(&engine, &Vertex::first_of(vec![root.clone(), moving_to(0), moving_to(last)]));
        assert!(matches!(value(0), Ok(Some(Smith::Finite(value))) if value == Integer::ONE));
        assert!(matches!(value(2), Ok(None)));
    }
}
