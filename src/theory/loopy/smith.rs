//! Smith's generalised Grundy values, for impartial games with cycles.

use super::graph::{GraphBuilder, Node};
use crate::base::error::{Result, unless_loopy};
use crate::base::number::Integer;
use crate::engine::Engine;
use crate::form::Game;
use crate::value::{ByPlayer, Outcome, Player};
use std::collections::BTreeSet;

pub(crate) enum Smith {
    Finite(Integer),
    /// With the finite values among the options.
    Infinite(BTreeSet<Integer>),
}

impl Smith {
    fn plus(self, other: Smith) -> Smith {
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
    let mut total = Some(Smith::Finite(Integer::ZERO));
    engine.each_summand(game, &mut |_, part, count| {
        // Two more copies change nothing.
        for _ in 0..count.to_i64().filter(|&count| count == 1).unwrap_or(2 + i64::from(count.is_odd())) {
            let Some(so_far) = total.take() else { break };
            total = of_part(engine, part)?.map(|value| so_far.plus(value));
        }
        Ok(())
    })?;
    Ok(total)
}

fn of_part(engine: &Engine, game: &Game) -> Result<Option<Smith>> {
    if let Some(value) = unless_loopy(engine.value(game))? {
        return Ok(engine.values.as_nimber(value).cloned().map(Smith::Finite));
    }
    let mut builder = GraphBuilder::new(engine, Player::Left);
    let (Node::Loopy(root), false) = (builder.add(game)?, builder.one_sided) else { return Ok(None) };
    let size = builder.graph.options.len();
    // For each position, the finite values known among its options, and the positions that lead to it.
    let (mut option_values, mut sources) = (vec![BTreeSet::new(); size], vec![Vec::new(); size]);
    for (from, options) in builder.graph.options.iter().enumerate() {
        engine.budget().spend(options.left.len() + 1)?;
        if BTreeSet::from_iter(&options.left) != BTreeSet::from_iter(&options.right) {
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
    let mut candidates: Vec<usize> = (0..size).collect();
    let mut labelled = vec![false; size];
    // A position gets this label if it is the mex of its options' labels, and each unlabelled option can move to the label.
    for label in (0..).map(|label: usize| Integer::from(label)) {
        let mut settled: Vec<bool> =
            (0..size).map(|position| labelled[position] || option_values[position].contains(&label)).collect();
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
            if position == root {
                return Ok(Some(Smith::Finite(label)));
            }
            labelled[position] = true;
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
        candidates.retain(|&position| !labelled[position] && option_values[position].contains(&label));
        if candidates.is_empty() {
            break;
        }
    }
    Ok(Some(Smith::Infinite(option_values.swap_remove(root))))
}

/// The outcome of a sum of several impartial parts, without the graph of the whole.
pub(super) fn outcome_of_sum(engine: &Engine, game: &Game) -> Result<Option<Outcome>> {
    use crate::form::Form;
    if !matches!(game.form(), Form::Sum(_) | Form::Multiple(..)) {
        return Ok(None);
    }
    Ok(grundy(engine, game)?.map(|value| match value {
        Smith::Finite(value) => Outcome::from_first_wins(ByPlayer::new(|_| !value.is_zero())),
        Smith::Infinite(option_values) => {
            Outcome::new(ByPlayer::new(|first| option_values.contains(&Integer::ZERO).then_some(first)))
        }
    }))
}
