//! The value of a form, from the values of the games that it is written with.

use super::tally::{Copies, is_own_negative};
use super::{Compound, Form, FormRules, Game, Position, moves, product};
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::recursion::Recursion;
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::base::table::{Map, SharedMap};
use crate::engine::{Engine, MethodName, Pace, Proof, Race, method};
use crate::value::{ByPlayer, Mex, PackedValue, Player, Sign, Value};
use smallvec::SmallVec;

/// The recursion from a form into the forms that it is written with.
type Evaluation = Recursion<(Game, Proof), PackedValue>;

/// The sum without some part and its negative, which cancel if play in them is known to end.
fn without_a_pair(engine: &Engine, parts: &[Game]) -> Option<Game> {
    let pair = parts.iter().enumerate().filter(|_| parts.len() <= engine.params.most_cancelled_parts).find_map(
        |(index, part)| match part.form() {
            Form::Negative(inner) if inner.always_ends() => {
                Some([index, parts.iter().position(|other| other == inner)?])
            }
            _ => {
                let twin = parts[..index].iter().position(|other| other == part)?;
                matches!(is_own_negative(engine, part), Ok(true)).then_some([twin, index])
            }
        },
    )?;
    Some(Game::sum(parts.iter().enumerate().filter(|(index, _)| !pair.contains(index)).map(|(_, part)| part.clone())))
}

/// The short game that this one equals. It fails as loopy if it meets a cycle, but a search may not meet one that
/// is there. So where it matters whether play ends, ask [`short_value`].
pub(crate) fn value(engine: &Engine, game: &Game) -> Result<Value> {
    game.as_value().map_or_else(|| Ok(engine.values.unpack(packed_value(engine, game, Proof::ValueOnly)?)?), Ok)
}

/// It fails as loopy exactly if play can go on for ever.
pub(crate) fn short_value(engine: &Engine, game: &Game) -> Result<Value> {
    game.as_value().map_or_else(|| Ok(engine.values.unpack(packed_value(engine, game, Proof::PlayEnds)?)?), Ok)
}

/// Fails as loopy exactly if play can go on for ever. It evaluates only what is not known to end.
pub(crate) fn prove_that_play_ends(engine: &Engine, game: &Game) -> Result<()> {
    engine.budget().poll()?;
    match game.form() {
        _ if game.always_ends() => Ok(()),
        _ if game.is_known_loopy() => Err(Signal::Loopy.into()),
        Form::Position(_) => short_value(engine, game).map(drop),
        form => game.note_ending(deeper(|| form.inner().try_for_each(|part| prove_that_play_ends(engine, part)))),
    }
}

pub(crate) fn packed_value(engine: &Engine, game: &Game, proof: Proof) -> Result<PackedValue> {
    evaluate(engine, &Evaluation::default(), game, proof)
}

fn evaluate(engine: &Engine, recursion: &Evaluation, game: &Game, proof: Proof) -> Result<PackedValue> {
    if let Some(value) = game.known_value().filter(|_| proof == Proof::ValueOnly || game.always_ends()) {
        return Ok(value);
    }
    game.refuse_scoring()?;
    if game.is_known_loopy() {
        return Err(Signal::Loopy.into());
    }
    engine.budget().poll()?;
    let result = recursion.solve(&(game.clone(), proof), |(game, proof)| value_afresh(engine, recursion, game, *proof));
    let value = if proof == Proof::PlayEnds || result.is_err() { game.note_ending(result) } else { result }?;
    game.remember(engine, value);
    Ok(value)
}

fn value_afresh(engine: &Engine, recursion: &Evaluation, game: &Game, proof: Proof) -> Result<PackedValue> {
    let (values, value_of) = (&engine.values, |part: &Game| evaluate(engine, recursion, part, proof));
    Ok(match game.form() {
        Form::Value(value) => values.pack(*value),
        Form::Options(options) => {
            value_of_options(engine, recursion, ByPlayer::new(|player| &*options[player]), proof)?
        }
        Form::Impartial(options) => value_of_options(engine, recursion, ByPlayer::new(|_| &**options), proof)?,
        Form::Sum(parts) if let Some(rest) = without_a_pair(engine, parts) => value_of(&rest)?,
        Form::Sum(parts) => values.total(&parts.iter().map(value_of).collect::<Result<SmallVec<[_; 4]>>>()?)?,
        Form::Negative(inner) => values.packed_signed(Sign::Minus, value_of(inner)?)?,
        Form::Multiple(count, inner) => values.pack(values.multiple(count, values.unpack(value_of(inner)?)?)?),
        Form::Compound(Compound::Ordinal, [base, branch]) => {
            let find = || Ok(ordinal_sum(engine, base, short_value(engine, branch)?)?.into());
            if base.as_value().is_some() { find()? } else { remembered_by_form(engine, game, find)? }
        }
        Form::Compound(..) => remembered_by_form(engine, game, || value_of_compound(engine, recursion, game))?,
        Form::Position(position) => value_of_position(engine, position, proof)?,
    })
}

/// A large position that is not soon solved may be 0 because both players have a mirror strategy.
fn value_of_position(engine: &Engine, position: &Position, proof: Proof) -> Result<PackedValue> {
    let params = &engine.params;
    if position.search_class().is_none_or(|class| class.size < params.least_mirrored_size) {
        return solve(engine, position, proof);
    }
    let plainly = |pace| method(None, pace, |_| solve(engine, position, proof).map(Some));
    let mirror = &mut method(MethodName::MirrorStrategy, Pace::TO_THE_END, |_| {
        if let Some(analysis) = position.state().analysis(engine)?
            && analysis.has_mirror_strategy(engine, Player::Left)?
            && analysis.has_mirror_strategy(engine, Player::Right)?
        {
            return Ok(Some(PackedValue::ZERO));
        }
        Ok(None)
    });
    Race::new(engine)
        .run(&mut (), &mut [&mut plainly(Pace::Once(params.quick_steps)), mirror, &mut plainly(Pace::EVEN)])
}

/// The value of a position by a theorem, or else by its ruleset's solver, or else by playing out its moves.
fn solve(engine: &Engine, position: &Position, proof: Proof) -> Result<PackedValue> {
    if let Some(value) = position.theorems().value(engine)? {
        return Ok(value);
    }
    match position.state().solver() {
        Some(solver) => solver.value(engine, proof),
        None => engine.descend(|| FormRules::value_of_game(engine, &position.clone().into(), proof)),
    }
}

/// The values of some parts, each taken with this sign.
pub(super) fn values_of<'p>(
    engine: &Engine,
    parts: impl Iterator<Item = &'p Copies>,
    sign: Sign,
) -> Result<Vec<PackedValue>> {
    let value_of = |(part, count): &Copies| {
        let value = engine.values.unpack(packed_value(engine, part, Proof::ValueOnly)?)?;
        Ok(engine.values.signed(sign, engine.values.multiple(count, value)?)?.into())
    };
    parts.map(value_of).collect()
}

fn value_of_options(
    engine: &Engine,
    recursion: &Evaluation,
    options: ByPlayer<&[Game]>,
    proof: Proof,
) -> Result<PackedValue> {
    let packed = ByPlayer::try_new(|player| {
        let value_of = |option| evaluate(engine, recursion, option, proof);
        options[player].iter().map(value_of).collect::<Result<Vec<_>>>()
    })?;
    if packed.left == packed.right
        && let Some(mut nimbers) = packed.left.iter().map(|value| value.nim_value()).collect::<Option<Mex>>()
    {
        return Ok(PackedValue::nimber(nimbers.least_missing()));
    }
    let sides = ByPlayer::try_new(|player| packed[player].iter().map(|&value| engine.values.unpack(value)).collect())?;
    Ok(engine.values.value_from_options(sides)?.into())
}

/// The size of a Nim heap that is written as a nimber, or as an ordinal sum of such heaps.
fn heap_size(engine: &Engine, game: &Game, known: &mut Map<Game, Integer>) -> Result<Option<Integer>> {
    engine.budget().poll()?;
    let Form::Compound(Compound::Ordinal, [base, branch]) = game.form() else {
        return Ok(game.as_value().and_then(|value| engine.values.as_nimber(value)).cloned());
    };
    if !known.contains_key(game) {
        let Some(upper) = deeper(|| heap_size(engine, branch, known))? else { return Ok(None) };
        let Some(lower) = deeper(|| heap_size(engine, base, known))? else { return Ok(None) };
        known.insert(game.clone(), &lower + &upper);
    }
    Ok(Some(known[game].clone()))
}

fn ordinal_sum(engine: &Engine, base: &Game, branch: Value) -> Result<Value> {
    if let Some(upper) = engine.values.as_nimber(branch)
        && let Some(lower) = heap_size(engine, base, &mut Map::default())?
    {
        return Ok(engine.values.nimber(&lower + upper)?);
    }
    ordinal_sum_from_the_right(engine, base, branch)
}

fn ordinal_sum_from_the_right(engine: &Engine, mut base: &Game, mut branch: Value) -> Result<Value> {
    engine.budget().spend(engine.params.steps_per_form)?;
    // The sum is associative, and from the right it needs the options of no compound.
    while let Form::Compound(Compound::Ordinal, [lower, upper]) = base.form() {
        (base, branch) = (lower, deeper(|| ordinal_sum_from_the_right(engine, upper, branch))?);
    }
    if let Some(sum) =
        base.as_value().map(|base| engine.values.ordinal_sum_in_closed_form(base, branch)).transpose()?.flatten()
    {
        return Ok(sum);
    }
    let options = ByPlayer::try_new(|player| {
        moves::options(engine, base, player)?.iter().map(|option| short_value(engine, option)).collect()
    })?;
    Ok(engine.values.ordinal_sum(&options, branch)?)
}

/// A compound depends on the forms of its parts, and its options make the same ones again and again.
fn remembered_by_form(engine: &Engine, game: &Game, find: impl FnOnce() -> Result<PackedValue>) -> Result<PackedValue> {
    let known = engine.memory::<(), SharedMap<Game, PackedValue>>(&());
    known.get(game).map_or_else(|| find().inspect(|&value| known.insert(game, value)), Ok)
}

fn value_of_compound(engine: &Engine, recursion: &Evaluation, game: &Game) -> Result<PackedValue> {
    prove_that_play_ends(engine, game)?;
    engine.budget().visit()?;
    let value_of = |factor: &Game| Ok(engine.values.unpack(evaluate(engine, recursion, factor, Proof::PlayEnds)?)?);
    if let Some(value) = product::value_by_theorem(engine, game, value_of)? {
        return Ok(engine.values.pack(value));
    }
    let [left, right] = Player::BOTH.map(|player| moves::options(engine, game, player));
    value_of_options(engine, recursion, ByPlayer { left: &left?, right: &right? }, Proof::PlayEnds)
}
