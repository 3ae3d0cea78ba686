//! Proofs that a separate program can check. `docs/proof-format.md` describes what is written.
//!
//! A proof is drawn out after the search, from its warm tables. The prover trusts the solver only to say which claims
//! are true, so that it never has to take a line back. Whatever the solver settled by a theorem, it plays out.
//!
//! | File | Its job |
//! |---|---|
//! | `sum`, `leaves`, `heaps` | what a claim is about, and the positions that the games are written with |
//! | `placements`, `pieces` | the moves on a board or a graph, its parts and bands, and their standard images |
//! | `games` | every game that the proof names: its moves, its value and its line |
//! | `oracle` | which claims are true |
//! | `prover`, `bounds` | the claims, and the short cuts to them |

mod bounds;
mod games;
mod heaps;
mod leaves;
mod oracle;
mod pieces;
mod placements;
mod prover;
mod sum;
mod writer;

use crate::base::error::{Error, Result, unless_loopy};
use crate::engine::Engine;
use crate::form::{Game, evaluate, moves, questions, winner};
use crate::value::{Player, Relation, Sign, Value};
use games::Games;
use leaves::{Leaf, Leaves};
use prover::Prover;
use sum::Start;
pub(crate) use writer::Size;
use writer::{Describe, Sink, Writer};

/// What has been found of two games.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Finding {
    Relation(Relation),
    /// Whether this player wins their difference by starting.
    Start(Player, bool),
}

/// A true statement about two short games, which can be proved.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Theorem {
    pub g: Game,
    pub h: Game,
    pub finding: Finding,
}

impl Finding {
    /// Its sign in a proof, and the claims that it needs: the sign of `G - H` in each, and how Left starts there.
    fn goals(self) -> (&'static str, &'static [(Sign, Start)]) {
        use {Sign::*, Start::*};
        match self {
            Finding::Start(Player::Right, false) => (">=", &[(Plus, Second)]),
            Finding::Start(Player::Left, true) => ("|>", &[(Plus, First)]),
            Finding::Start(Player::Left, false) => ("<=", &[(Minus, Second)]),
            Finding::Start(Player::Right, true) => ("<|", &[(Minus, First)]),
            Finding::Relation(Relation::Equal) => ("=", &[(Plus, Second), (Minus, Second)]),
            Finding::Relation(Relation::Greater) => (">", &[(Plus, Second), (Plus, First)]),
            Finding::Relation(Relation::Less) => ("<", &[(Minus, Second), (Minus, First)]),
            Finding::Relation(Relation::Confused) => ("||", &[(Plus, First), (Minus, First)]),
        }
    }
}

impl Theorem {
    /// Finds the relation between two games, or with `first`, who wins their difference when that player starts.
    /// A mistake in `g` is blamed on argument 0, and one in `h` on argument 1.
    pub fn find(engine: &Engine, g: Game, h: Game, first: Option<Player>) -> Result<Theorem> {
        engine.without_scratch(|| {
            for (argument, game) in [&g, &h].into_iter().enumerate() {
                let check = || {
                    let endless =
                        || Error::new("there are proofs only for short games, and play in this one can go on for ever");
                    unless_loopy(evaluate::prove_that_play_ends(engine, game))?.ok_or_else(endless)?;
                    Leaves::of(engine, [game])
                };
                check().map_err(|error| error.in_argument(argument))?;
            }
            let finding = match first {
                None => Finding::Relation(questions::relation(engine, &g, &h)?),
                Some(first) if h.as_value() == Some(Value::ZERO) => {
                    Finding::Start(first, winner::wins_first(engine, &g, first)?)
                }
                Some(first) => {
                    Finding::Start(first, winner::wins_first(engine, &moves::difference(engine, &g, &h)?, first)?)
                }
            };
            Ok(Theorem { g, h, finding })
        })
    }

    /// Hands its proof to `sink`, a few lines at a time.
    pub fn write<'s>(&self, engine: &Engine, sink: Sink<'s>, describe: Describe<'s>) -> Result<Size> {
        engine.without_scratch(|| {
            let leaves = Leaves::of(engine, [&self.g, &self.h])?;
            let courts: Vec<_> = leaves.layouts.iter().map(|layout| layout.court(engine)).collect::<Result<_>>()?;
            let judges = courts.iter().map(|court| court.judge()).collect();
            let mut prover = Prover::new(Games::new(engine, &leaves, judges, Writer::new(sink, describe))?);
            prover.games.writer.line("cgt proof 1")?;
            let (g, h) = (prover.games.written(&self.g)?, prover.games.written(&self.h)?);
            let (relation, goals) = self.finding.goals();
            let mut conclusion = format!("so {} {relation} {}", g.text, h.text);
            for &(sign, start) in goals {
                let mut difference = prover.games.signed(sign, &g.sum);
                prover.games.add(&mut difference, -sign, &h.sum)?;
                conclusion += " /";
                prover.establish(difference, start, &mut conclusion)?;
            }
            prover.games.writer.line(&conclusion)?;
            let lists_moves = leaves.of.values().any(|leaf| matches!(leaf, Leaf::Trusted));
            Ok(Size { lists_moves, ..prover.games.writer.finish()? })
        })
    }
}
