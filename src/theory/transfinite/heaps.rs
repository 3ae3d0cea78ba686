//! Sums with infinite Nim heaps in them.
//!
//! The Sprague–Grundy theorem holds for ordinals, with the nim-sum taken for each power of ω. An infinite heap has no
//! short value, and asking for one fails as [`ErrorKind::Infinite`]. The question then comes here, which adds up the
//! infinite heaps apart from the other summands.
//!
//! Beside a short game, all the nimbers that are none of its followers give the same outcome. So for who wins, a finite
//! remote star stands in for the infinite part. For example, `↑ + *ω > 0`, since `↑ + *2 > 0`.

use crate::base::error::{Error, ErrorKind, Result, unless_loopy};
use crate::base::number::{Ordinal, Surreal};
use crate::engine::{Engine, Proof};
use crate::form::{Form, Game, Impartiality, Position, Term, evaluate, impartiality, moves};
use crate::value::{PackedValue, Player, Value};
use std::sync::Arc;

pub(crate) fn infinite_value() -> Error {
    Error::new("this needs a short game, but it has an infinite Nim heap")
        .help("such heaps add to other games, and then have `outcome`, `grundy`, `winning_moves` and `explain`")
        .of_kind(ErrorKind::Infinite)
}

pub(crate) fn infinite_options() -> Error {
    Error::new("an infinite heap has infinitely many options, so they cannot be listed")
        .help("`winning_moves` finds those that win in normal play")
        .of_kind(ErrorKind::Infinite)
}

#[derive(PartialEq, Eq, Hash)]
struct InfiniteNimber(Ordinal);

pub(crate) fn nimber(engine: &Engine, size: Ordinal) -> Result<Game> {
    Ok(match size.as_finite() {
        Some(size) => engine.values.nimber(size)?.into(),
        None => Game::position(InfiniteNimber(size)),
    })
}

impl Position for InfiniteNimber {
    fn is_of_a_ruleset(&self) -> bool {
        false
    }

    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(Term::Nimber(Arc::new(Surreal::from(&self.0))))
    }

    fn options(&self, _: &Engine, _: Player) -> Result<Vec<Game>> {
        Err(infinite_options())
    }

    fn value(&self, _: &Engine, _: Proof) -> Result<PackedValue> {
        Err(infinite_value())
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::Proved)
    }

    fn infinite_heaps(&self) -> Option<&[Ordinal]> {
        Some(std::slice::from_ref(&self.0))
    }

    fn with_heap(&self, engine: &Engine, _: usize, size: Ordinal) -> Result<Option<Game>> {
        nimber(engine, size).map(Some)
    }
}

/// The value of a sum.
pub(crate) struct InfiniteSum {
    /// The nim-sum of the heaps, without its finite term.
    pub infinite: Ordinal,
    pub short: Value,
}

impl InfiniteSum {
    pub fn of(engine: &Engine, game: &Game) -> Result<InfiniteSum> {
        let (mut total, mut others) = (Ordinal::default(), Vec::new());
        moves::each_summand(engine, game, &mut |sign, part, count| {
            match part.any_position().and_then(Position::infinite_heaps) {
                Some(heaps) => {
                    for heap in heaps.iter().filter(|_| count.is_odd()) {
                        engine.budget().spend(32 * (total.size() + heap.size()))?;
                        total = total.nim_sum(heap);
                    }
                }
                None => others.push(moves::signed(engine, sign, part)?.copies(count.clone())),
            }
            Ok(())
        })?;
        let finite = total.coefficient(&Ordinal::default());
        others.push(engine.values.nimber(finite.clone())?.into());
        let short = unless_loopy(evaluate::value(engine, &Game::sum(others)))?;
        let short = short.ok_or_else(|| Error::new("an infinite heap cannot be added to a loopy game"))?;
        Ok(InfiniteSum { infinite: total.nim_sum(&Ordinal::finite(finite)), short })
    }

    pub fn as_nimber(&self, engine: &Engine) -> Option<Ordinal> {
        Some(self.infinite.natural_sum(&Ordinal::finite(engine.values.as_nimber(self.short)?.clone())))
    }

    /// Equal sums give the same form.
    pub fn canonical(&self, engine: &Engine) -> Result<Game> {
        match self.as_nimber(engine) {
            Some(size) => nimber(engine, size),
            None if self.infinite.is_zero() => Ok(self.short.into()),
            None => Ok(Game::sum([self.short.into(), nimber(engine, self.infinite.clone())?])),
        }
    }

    /// A short game with the same outcome and the same stops.
    pub fn stand_in(&self, engine: &Engine) -> Result<Value> {
        let values = &engine.values;
        if self.infinite.is_zero() {
            return Ok(self.short);
        }
        Ok(values.sum(self.short, values.nimber(values.summary(self.short)?.remote_star)?)?)
    }
}

pub(crate) fn grundy(engine: &Engine, game: &Game) -> Result<Ordinal> {
    let size = InfiniteSum::of(engine, game)?.as_nimber(engine);
    size.filter(|_| matches!(impartiality::is_impartial(engine, game), Ok(true)))
        .ok_or_else(|| Error::not_impartial("game"))
}

/// The moves that make the nim-sum 0. In a sum with a partizan game there may be infinitely many.
pub(crate) fn winning_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    if !impartiality::is_impartial(engine, game)? {
        return Err(Error::new("beside a partizan game, an infinite heap may have infinitely many winning moves")
            .help("`outcome` says who wins"));
    }
    let total = grundy(engine, game)?;
    moves::moves_in_sum(engine, &moves::summands(engine, game)?, |part| {
        let unsigned = if let Form::Negative(inner) = part.form() { inner } else { part };
        let Some((position, heaps)) = unsigned.any_position().and_then(|own| Some((own, own.infinite_heaps()?))) else {
            let wanted = total
                .as_finite()
                .map(|change| Ok::<_, Error>(&change ^ &impartiality::grundy(engine, part)?))
                .transpose()?;
            return wanted
                .map_or(Ok(Vec::new()), |wanted| impartiality::options_with_nim_value(engine, part, player, &wanted));
        };
        let mut moves = Vec::new();
        for (index, heap) in heaps.iter().enumerate().filter(|(_, heap)| heap.nim_sum(&total) < **heap) {
            engine.budget().spend(32 * heaps.len())?;
            moves.extend(position.with_heap(engine, index, heap.nim_sum(&total))?);
        }
        Ok(moves)
    })
}
