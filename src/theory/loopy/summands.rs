//! Sums of loopy games, one summand at a time.
//!
//! The graph of a sum is the product of the graphs of its parts. But a side of a sum is that side of the sum of the parts'
//! sides, and those are mostly tiny. Two more facts keep a large short summand out of the graph. Every short game lies
//! between two integers, so a game with `G + 1 = G` absorbs them all, as `on` does. Every short infinitesimal lies between
//! two multiples of `↑`, so a game with `G + ↑ = G` absorbs all of those, as `over` does.

use super::sides::{sidled, with_sides};
use super::translation::without_large_number;
use crate::base::error::{Error, Result, unless_loopy};
use crate::base::number::Integer;
use crate::base::signal::Stop;
use crate::engine::{Engine, MethodName, Pace, Race, method};
use crate::form::{Game, evaluate, moves};
use crate::value::{ByPlayer, NumberUpStar, Player, Value};
use std::ops::ControlFlow;

/// A short game with a later birthday than this is worth trying to keep out of a graph.
pub(super) const OLDEST: i64 = 40;

/// A sum, taken apart.
pub(super) struct Summands {
    /// Each with its number of copies.
    pub loopy: Vec<(Game, Integer)>,
    pub short: Value,
}

impl Summands {
    pub fn of(engine: &Engine, game: &Game) -> Result<Summands> {
        let (values, mut summands) = (&engine.values, Summands { loopy: Vec::new(), short: Value::ZERO });
        moves::each_summand(engine, game, &mut |sign, part, count| {
            match unless_loopy(evaluate::short_value(engine, part))? {
                Some(short) => {
                    summands.short = values.sum(summands.short, values.multiple(count, values.signed(sign, short)?)?)?
                }
                None => summands.loopy.push((moves::signed(engine, sign, part)?, count.clone())),
            }
            Ok(())
        })?;
        Ok(summands)
    }

    pub fn has_old_short_part(&self, engine: &Engine) -> Result<bool> {
        Ok(engine.values.summary(self.short)?.birthday > OLDEST.into())
    }

    pub fn has_several_loopy_parts(&self) -> bool {
        !matches!(&self.loopy[..], [] | [(_, Integer::Small(1))])
    }

    /// The side of the loopy parts together. Where sidling finds no stopper, it is a game with that side, and `false`.
    pub fn loopy_side(&self, engine: &Engine, side: Player) -> Result<(Game, bool)> {
        let sidle = |game: Game| Ok(sidled(engine, &game, side)?.map_or((game, false), |stopper| (stopper, true)));
        let add = |g: (Game, bool), h: (Game, bool)| -> Result<(Game, bool)> {
            if g.0.as_value() == Some(Value::ZERO) { Ok(h) } else { sidle(Game::sum([g.0, h.0])) }
        };
        let mut total = (Game::zero(), true);
        for (part, count) in &self.loopy {
            let (one, mut multiple) = (sidle(part.clone())?, (Game::zero(), true));
            for place in (0..count.bits()).rev() {
                multiple = add(multiple.clone(), multiple)?;
                multiple = if count.bit(place) { add(multiple, one.clone())? } else { multiple };
            }
            total = add(total, multiple)?;
        }
        Ok(total)
    }

    /// The sum of a canonical stopper with as much of the short part as it does not absorb.
    pub fn beside(&self, engine: &Engine, stopper: Game, side: Player) -> Result<Game> {
        let values = &engine.values;
        let absorbs = |value: Value| {
            Ok::<_, Error>(
                sidled(engine, &Game::sum([stopper.clone(), value.to_game(engine)]), side)?.as_ref() == Some(&stopper),
            )
        };
        let up = values.closed_form(&NumberUpStar { ups: Integer::ONE, ..NumberUpStar::default() })?;
        let short = match self.has_old_short_part(engine)? && absorbs(up)? {
            true if absorbs(values.number(1)?)? => Value::ZERO,
            true => values.reduced(self.short)?,
            false => self.short,
        };
        Ok(Game::sum([stopper, short.to_game(engine)]))
    }
}

/// An equal game whose summands are as simple as sidling makes them.
fn simplified(engine: &Engine, game: &Game) -> Result<Game> {
    let summands = Summands::of(engine, game)?;
    let sides = ByPlayer::try_new(|side| match summands.loopy_side(engine, side)? {
        (stopper, true) => summands.beside(engine, stopper, side),
        (other, false) => Ok(Game::sum([other, summands.short.to_game(engine)])),
    })?;
    ByPlayer::try_new(|side| translated(engine, &sides[side])).map(with_sides)
}

fn translated(engine: &Engine, game: &Game) -> Result<Game> {
    Ok(without_large_number(engine, game)?.unwrap_or_else(|| game.clone()))
}

/// Answers a question that depends only on the values of some games. Asking it at once races with simplifying them.
pub(super) fn by_values<T, const N: usize>(
    engine: &Engine,
    games: [Game; N],
    question: impl Fn(&[Game]) -> Result<T>,
) -> Result<T> {
    let as_given = games.iter().map(|game| translated(engine, game)).collect::<Result<Vec<_>>>()?;
    let ask_at_once = &mut method(MethodName::LoopyAnalysis, Pace::EVEN, |_| match question(&as_given) {
        // There are too many copies or options to play out.
        Err(error) if matches!(error.stop(), Some(Stop::ListTooLong | Stop::TooManyOptions)) => Ok(None),
        answer => answer.map(|answer| Some(ControlFlow::Break(answer))),
    });
    let simplify = &mut method(MethodName::LoopySummands, Pace::EVEN, |_| {
        let simpler = games.iter().map(|game| simplified(engine, game)).collect::<Result<Vec<_>>>()?;
        Ok(Some(ControlFlow::Continue(simpler)))
    });
    let mut race = Race::with_slices(engine, engine.params.first_loopy_slice, engine.params.restart_growth);
    match race.run(&mut (), &mut [ask_at_once, simplify])? {
        ControlFlow::Break(answer) => Ok(answer),
        ControlFlow::Continue(simpler) => question(&simpler),
    }
}
