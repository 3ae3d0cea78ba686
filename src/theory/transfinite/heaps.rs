//! Sums with infinite Nim heaps in them.
//!
//! The Sprague–Grundy theorem holds for ordinals, with the nim-sum taken for each power of ω. An infinite heap has no
//! short value, and asking for one fails as [`ErrorKind::Infinite`]. The question then comes here, which adds up the
//! infinite heaps apart from the other summands.
//!
//! Beside a short game, all the nimbers that are none of its followers give the same outcome. So for who wins, a finite
//! remote star stands in for the infinite part. For example, `↑ + *ω > 0`, since `↑ + *2 > 0`.

use crate::base::error::{Error, ErrorKind, Result, unless_loopy};
use crate::base::number::{Integer, Ordinal, Surreal};
use crate::engine::{Engine, Proof};
use crate::form::{Form, Game, Impartiality, Moves, Solvable, State, Term, evaluate, impartiality, moves};
use crate::value::{PackedValue, Player, Value};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) fn infinite_value() -> Error {
    Error::new("this needs a short game, but it has an infinite Nim heap")
        .help("such heaps add to other games, and then have `outcome`, `grundy`, `winning_moves` and `explain`")
        .of_kind(ErrorKind::Infinite)
}

/// Nim heaps of which at least one is infinite: a position of `nim`, or a nimber such as `*ω`.
pub(crate) struct InfiniteHeaps {
    pub heaps: Vec<Ordinal>,
    /// Makes the position of `nim` that is left once every heap is finite. A nimber has none.
    finite_nim: Option<fn(Vec<Integer>) -> Game>,
}

impl InfiniteHeaps {
    fn identity(&self) -> (&[Ordinal], bool) {
        (&self.heaps, self.finite_nim.is_some())
    }

    fn with_heap(&self, engine: &Engine, index: usize, size: Ordinal) -> Result<Game> {
        let Some(finite_nim) = self.finite_nim else { return nimber(engine, size) };
        let mut heaps = self.heaps.clone();
        heaps[index] = size;
        Ok(nim(heaps, finite_nim))
    }
}

impl PartialEq for InfiniteHeaps {
    fn eq(&self, other: &InfiniteHeaps) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for InfiniteHeaps {}

impl Hash for InfiniteHeaps {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Nim with heaps of any size. `finite_nim` makes its positions in which every heap is finite.
pub(crate) fn nim(heaps: Vec<Ordinal>, finite_nim: fn(Vec<Integer>) -> Game) -> Game {
    match heaps.iter().map(Ordinal::as_finite).collect() {
        Some(finite) => finite_nim(finite),
        None => Game::position(InfiniteHeaps { heaps, finite_nim: Some(finite_nim) }),
    }
}

pub(crate) fn nimber(engine: &Engine, size: Ordinal) -> Result<Game> {
    Ok(match size.as_finite() {
        Some(size) => engine.values.nimber(size)?.to_game(engine),
        None => Game::position(InfiniteHeaps { heaps: vec![size], finite_nim: None }),
    })
}

impl State for InfiniteHeaps {
    fn term(&self, _: &Engine) -> Result<Term> {
        Ok(match self.finite_nim {
            Some(_) => Term::call("nim", self.heaps.iter().map(|heap| Term::surreal(heap.into()))),
            None => Term::Nimber(Arc::new(Surreal::from(&self.heaps[0]))),
        })
    }

    fn moves(&self, _: &Engine, _: Player, _: &mut Moves) -> Result<()> {
        Err(Error::new("an infinite heap has infinitely many options, so they cannot be listed")
            .help("`winning_moves` finds those that win in normal play")
            .of_kind(ErrorKind::Infinite))
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn impartiality(&self, _: &Engine) -> Result<Impartiality> {
        Ok(Impartiality::Proved)
    }

    fn is_of_a_ruleset(&self) -> bool {
        self.finite_nim.is_some()
    }

    fn solver(&self) -> Option<&dyn Solvable> {
        Some(self)
    }
}

impl Solvable for InfiniteHeaps {
    fn value(&self, _: &Engine, _: Proof) -> Result<PackedValue> {
        Err(infinite_value())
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
            match part.as_position() {
                Some(InfiniteHeaps { heaps, .. }) => {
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
        others.push(engine.values.nimber(finite.clone())?.to_game(engine));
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
            None if self.infinite.is_zero() => Ok(self.short.to_game(engine)),
            None => Ok(Game::sum([self.short.to_game(engine), nimber(engine, self.infinite.clone())?])),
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
        let Some(position @ InfiniteHeaps { heaps, .. }) = unsigned.as_position() else {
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
            moves.push(position.with_heap(engine, index, heap.nim_sum(&total))?);
        }
        Ok(moves)
    })
}
