//! The steps by which a book would take a game to its canonical form.

use super::{Form, Game, evaluate, moves};
use crate::base::error::{Error, Result};
use crate::base::table::{OrderedSet, Set};
use crate::engine::Engine;
use crate::value::{ByPlayer, OptionList, Player, Value};

pub(crate) enum ReductionStep {
    /// Moves in a number may be ignored while the rest is no number. These options remain.
    Translation {
        number: Value,
        rest: Value,
        options: ByPlayer<Vec<Value>>,
    },
    Dominated {
        player: Player,
        option: Value,
        by: Value,
    },
    Reversible {
        player: Player,
        option: Value,
        reply: Value,
        replacements: Vec<Value>,
    },
    /// The game is the simplest number that fits.
    Simplicity,
    /// The game is the least nimber that is no option.
    Mex,
}

impl ReductionStep {
    pub fn apply(&self, options: &mut ByPlayer<OrderedSet<Value>>) {
        match self {
            ReductionStep::Translation { options: kept, .. } => *options = kept.clone().map(OrderedSet::from_iter),
            ReductionStep::Dominated { player, option, .. } => _ = options[*player].shift_remove(option),
            ReductionStep::Reversible { player, option, replacements, .. } => {
                options[*player].shift_remove(option);
                options[*player].extend(replacements);
            }
            ReductionStep::Simplicity | ReductionStep::Mex => {}
        }
    }
}

/// How one game is simplified, once the values of its options are known.
pub(crate) struct Reduction {
    pub subject: Game,
    /// For a sum, the same sum of canonical forms. Its options are the ones given.
    pub sum: Option<Game>,
    pub given: ByPlayer<Vec<(Game, Value)>>,
    pub steps: Vec<ReductionStep>,
    pub result: Value,
}

impl Reduction {
    pub fn start(&self) -> ByPlayer<OrderedSet<Value>> {
        ByPlayer::new(|player| self.given[player].iter().map(|option| option.1).collect())
    }
}

/// The written games inside `game` that are not in canonical form, innermost first, and then `game` itself.
pub(crate) fn subjects(engine: &Engine, game: &Game) -> Result<Vec<Game>> {
    let mut found = Vec::new();
    find_subjects(engine, game, &mut Set::default(), &mut found)?;
    found.pop_if(|last| last == game);
    found.push(game.clone());
    Ok(found)
}

fn find_subjects(engine: &Engine, game: &Game, seen: &mut Set<Game>, found: &mut Vec<Game>) -> Result<()> {
    if matches!(game.form(), Form::Value(_) | Form::Position(_)) || !seen.insert(game.clone()) {
        return Ok(());
    }
    game.form().inner().try_for_each(|part| engine.descend(|| find_subjects(engine, part, seen, found)))?;
    let value = evaluate::value(engine, game)?;
    let is_canonical = |player| {
        let Some(written) = game.written_options(player) else {
            return Ok(matches!(game.form(), Form::Negative(_)));
        };
        Ok::<_, Error>(
            engine.values.as_number_up_star(value).is_none() && {
                let written: Set<Value> =
                    written.iter().map(|option| evaluate::value(engine, option)).collect::<Result<_>>()?;
                written == engine.values.options(value)?[player].collect()
            },
        )
    };
    found.extend((!is_canonical(Player::Left)? || !is_canonical(Player::Right)?).then(|| game.clone()));
    Ok(())
}

pub(crate) fn reduction(engine: &Engine, subject: &Game) -> Result<Reduction> {
    let (result, mut steps) = (evaluate::value(engine, subject)?, Vec::new());
    let parts = match subject.form() {
        Form::Sum(_) | Form::Multiple(..) => {
            moves::summands(engine, subject)?.iter().map(|part| evaluate::value(engine, part)).collect::<Result<_>>()?
        }
        _ => Vec::new(),
    };
    let sum_of = |parts: &[Value]| Game::sum(parts.iter().map(|&part| part.to_game(engine)));
    let sum = (!parts.is_empty()).then(|| sum_of(&parts));
    let valued = |game: &Game, player| {
        moves::options(engine, game, player)?
            .into_iter()
            .map(|option| Ok((option.clone(), evaluate::value(engine, &option)?)))
            .collect::<Result<Vec<_>>>()
    };
    let given = ByPlayer::try_new(|player| valued(sum.as_ref().unwrap_or(subject), player))?;
    let (numbers, others): (Vec<Value>, Vec<Value>) =
        parts.iter().partition(|&&part| engine.values.as_number(part).is_some());
    if numbers.iter().any(|&number| number != Value::ZERO) && engine.values.as_number(result).is_none() {
        let (number, rest) = (evaluate::value(engine, &sum_of(&numbers))?, sum_of(&others));
        let shifted = |player| {
            valued(&rest, player)?.iter().map(|option| Ok(engine.values.sum(option.1, number)?)).collect::<Result<_>>()
        };
        steps.push(ReductionStep::Translation {
            number,
            rest: evaluate::value(engine, &rest)?,
            options: ByPlayer::try_new(shifted)?,
        });
    }
    let mut reduction = Reduction { subject: subject.clone(), sum, given, steps, result };
    reduce(engine, &mut reduction).map(|()| reduction)
}

fn reduce(engine: &Engine, reduction: &mut Reduction) -> Result<()> {
    let (values, result, mut options) = (&engine.values, reduction.result, reduction.start());
    reduction.steps.iter().for_each(|step| step.apply(&mut options));
    let mexes = ByPlayer::new(|player| values.mex_of_nimbers(&Vec::from_iter(options[player].iter().copied())));
    if mexes.left.is_some() && mexes.left == mexes.right && !options.left.is_empty() && !options.right.is_empty() {
        reduction.steps.push(ReductionStep::Mex);
        return Ok(());
    }
    loop {
        for player in Player::BOTH {
            let mut kept = OptionList::from_iter(options[player].iter().copied());
            values.drop_dominated(player, &mut kept)?;
            let (kept, dropped): (OrderedSet<Value>, OrderedSet<Value>) =
                options[player].iter().partition(|option| kept.binary_search(option).is_ok());
            for option in dropped {
                let by = first_as_good(engine, player, kept.iter().copied(), option)?.expect("something dominates it");
                reduction.steps.push(ReductionStep::Dominated { player, option, by });
            }
            options[player] = kept;
        }
        if values.as_number(result).is_some() {
            reduction.steps.push(ReductionStep::Simplicity);
            return Ok(());
        }
        let before = reduction.steps.len();
        for player in Player::BOTH {
            for option in options[player].clone() {
                let replies = values.sorted_options(option)?;
                let replies = replies[player.opponent()].iter().copied();
                if let Some(reply) = first_as_good(engine, player.opponent(), replies, result)? {
                    let replacements = values.sorted_options(reply)?[player].to_vec();
                    let step = ReductionStep::Reversible { player, option, reply, replacements };
                    step.apply(&mut options);
                    reduction.steps.push(step);
                }
            }
        }
        if reduction.steps.len() == before {
            return Ok(());
        }
    }
}

pub(crate) fn first_as_good(
    engine: &Engine,
    player: Player,
    candidates: impl Iterator<Item = Value>,
    target: Value,
) -> Result<Option<Value>> {
    for candidate in candidates {
        engine.budget().poll()?;
        if engine.values.as_good(player, candidate, target)? {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn random_form(engine: &Engine, random: &mut fastrand::Rng, depth: usize) -> Game {
        let leaf = |random: &mut fastrand::Rng| match random.u8(0..3) {
            0 => engine.values.nimber(random.i32(0..4)),
            _ => engine.values.fraction(random.i32(-4..5), random.u32(0..2)),
        };
        match random.u8(0..8) {
            kind if kind == 0 || depth == 0 => leaf(random).unwrap().to_game(engine),
            1 | 2 => Game::sum([(); 2].map(|()| random_form(engine, random, depth - 1))),
            _ => Game::with_options(ByPlayer::new(|_| {
                (0..random.usize(0..4)).map(|_| random_form(engine, random, depth - 1)).collect()
            })),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(6), cases: 400, ..ProptestConfig::default() })]

        #[test]
        fn every_step_keeps_the_value_and_the_last_leaves_the_canonical_form(seed: u64) {
            let engine = Engine::new(Some(1));
            let game = random_form(&engine, &mut fastrand::Rng::with_seed(seed), 3);
            for subject in subjects(&engine, &game).unwrap() {
                let reduction = reduction(&engine, &subject).unwrap();
                let mut options = reduction.start();
                for step in &reduction.steps {
                    step.apply(&mut options);
                    let value = engine.values.simplify(options.clone().map(OptionList::from_iter)).unwrap();
                    prop_assert_eq!(value, reduction.result);
                }
                match reduction.steps.last() {
                    Some(ReductionStep::Simplicity) => prop_assert!(engine.values.as_number(reduction.result).is_some()),
                    Some(ReductionStep::Mex) => prop_assert!(engine.values.as_nimber(reduction.result).is_some()),
                    _ => prop_assert_eq!(options, engine.values.options(reduction.result).unwrap().map(OrderedSet::from_iter)),
                }
            }
        }
    }
}
