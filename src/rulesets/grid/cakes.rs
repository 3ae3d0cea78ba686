//! Cutcake and Maundy Cake. Left cuts between columns and Right between rows: anywhere, or into equal pieces.

use super::Layout;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::signal::Signal;
use crate::engine::Engine;
use crate::form::{Diagram, Game, Moves, State, Term, Theorems, moves};
use crate::value::{ByPlayer, PackedValue, Player};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Recipe {
    Cutcake,
    Maundy,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Cake {
    recipe: Recipe,
    /// The side that each player cuts across. Both are at least 1.
    sides: ByPlayer<Integer>,
}

pub(crate) fn position(recipe: Recipe, rows: Integer, columns: Integer) -> Game {
    Game::position(Cake { recipe, sides: ByPlayer { left: columns, right: rows } })
}

/// The prime factors, least first.
fn factors(number: &Integer, budget: &Budget) -> Result<Vec<Integer>, Signal> {
    let (mut rest, mut divisor, mut found) = (number.clone(), Integer::from(2), Vec::new());
    while &divisor * &divisor <= rest {
        budget.spend(rest.bits() as usize / 16 + 1)?;
        match rest.div_mod_floor(&divisor) {
            (quotient, remainder) if remainder.is_zero() => {
                found.push(divisor.clone());
                rest = quotient;
            }
            _ => divisor = &divisor + &Integer::ONE,
        }
    }
    found.extend((rest > Integer::ONE).then_some(rest));
    Ok(found)
}

impl Cake {
    fn piece(&self, player: Player, side: Integer) -> Game {
        let mut piece = self.clone();
        piece.sides[player] = side;
        Game::position(piece)
    }

    /// The spare moves that `player` has, by the solutions in chapter 2 of *Winning Ways*.
    fn lead(&self, player: Player, budget: &Budget) -> Result<Integer, Signal> {
        let (own, others) = (&self.sides[player], &self.sides[player.opponent()]);
        if self.recipe == Recipe::Cutcake {
            return Ok((&(own >> (others.bits() - 1)) - &Integer::ONE).max(Integer::ZERO));
        }
        let quotients = factors(own, budget)?.into_iter().scan(own.clone(), |rest, prime| {
            *rest = rest.div_mod_floor(&prime).0;
            Some(rest.clone())
        });
        Ok(quotients.skip(factors(others, budget)?.len()).fold(Integer::ZERO, |total, quotient| &total + &quotient))
    }
}

impl State for Cake {
    fn term(&self, _: &Engine) -> Result<Term> {
        let name = if self.recipe == Recipe::Cutcake { "cutcake" } else { "maundy_cake" };
        Ok(Layout::Empty(self.sides.right.clone(), self.sides.left.clone()).term(name))
    }

    /// A cut lies between cells, so it has no site.
    fn moves(&self, engine: &Engine, player: Player, moves: &mut Moves) -> Result<()> {
        let side = &self.sides[player];
        if self.recipe == Recipe::Cutcake {
            let cuts = (side >> 1).to_usize().unwrap_or(usize::MAX);
            moves::allow_options(engine, cuts)?;
            for cut in 1..=cuts {
                let pieces = [cut.into(), side - &cut.into()].map(|side| self.piece(player, side));
                moves.add_game(Game::sum(pieces), [])?;
            }
            return Ok(());
        }
        let mut divisors = std::collections::BTreeSet::from([Integer::ONE]);
        for prime in factors(side, engine.budget())? {
            divisors.extend(divisors.iter().map(|divisor| divisor * &prime).collect::<Vec<_>>());
            moves::allow_options(engine, divisors.len())?;
        }
        for count in divisors.into_iter().skip(1) {
            moves.add_game(self.piece(player, side.div_mod_floor(&count).0).copies(count), [])?;
        }
        Ok(())
    }

    fn always_ends(&self) -> bool {
        true
    }

    fn diagram(&self, engine: &Engine) -> Result<Option<Diagram>> {
        let layout = Layout::Empty(self.sides.right.clone(), self.sides.left.clone());
        Ok(Some(Diagram::Board(layout.board(engine.budget())?.row_letters().map(Vec::from).collect())))
    }

    fn theorems(&self) -> Option<&dyn Theorems> {
        Some(self)
    }
}

impl Theorems for Cake {
    fn value(&self, engine: &Engine) -> Result<Option<PackedValue>> {
        let leads = ByPlayer::try_new(|player| self.lead(player, engine.budget()))?;
        Ok(Some(engine.values.number(&leads.left - &leads.right)?.into()))
    }
}
