//! Who wins in misère play.

use super::atoms::{Answers, AtomSum, Atoms};
use super::quotient::QuotientSolver;
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::engine::Engine;
use crate::form::{Form, Game};
use crate::value::Player;

/// In steps of the budget.
const FIRST_TURN: u64 = 1 << 20;

type Wins = Answers<(AtomSum, Player), bool>;

fn search(atoms: &mut Atoms, known: &mut Wins, sum: AtomSum, mover: Player) -> Result<bool> {
    // Bouton: play as in normal Nim, unless no heap is above 1.
    if let Some((grundy, fickle)) = atoms.as_nim(&sum) {
        return Ok(grundy != i32::from(fickle).into());
    }
    let key = (sum, mover);
    known.get_or(atoms.engine, &key, |known| {
        let mut moves: Vec<_> =
            atoms.moves(&key.0, mover)?.into_iter().map(|after| (after, mover.opponent())).collect();
        if moves.is_empty() || moves.iter().any(|after| known.known(after) == Some(&false)) {
            return Ok(true);
        }
        moves.sort_by_key(|after| after.0.len());
        for (after, next) in moves {
            if !search(atoms, known, after, next)? {
                return Ok(true);
            }
        }
        Ok(false)
    })
}

/// Decides the followers of one game.
struct MisereSolver<'a> {
    atoms: Atoms<'a>,
    known: Wins,
    game: &'a Game,
    by_quotient: QuotientSolver<'a>,
}

impl<'a> MisereSolver<'a> {
    fn new(engine: &'a Engine, game: &'a Game) -> Self {
        MisereSolver {
            atoms: Atoms::new(engine),
            known: Wins::default(),
            game,
            by_quotient: QuotientSolver::new(engine.budget()),
        }
    }

    /// Search is quick for small games, and a quotient for heap games. Both are exact, so they take turns until one ends.
    fn wins_first(&mut self, game: &Game, first: Player) -> Result<bool> {
        let (engine, sum, mut turn) = (self.atoms.engine, self.atoms.sum(game)?, FIRST_TURN);
        let budget = engine.budget();
        loop {
            if let Some(wins) =
                budget.take_turn(turn, || search(&mut self.atoms, &mut self.known, sum.clone(), first))?
            {
                return Ok(wins);
            }
            let by_quotient = || {
                let is_impartial = engine.is_impartial(self.game)?;
                is_impartial.then(|| self.by_quotient.wins_first(&mut self.atoms, &sum)).transpose()
            };
            if let Some(wins) = budget.take_turn(turn / 2, by_quotient)?.flatten() {
                return Ok(wins);
            }
            turn = turn.saturating_mul(2);
        }
    }
}

pub(crate) fn wins_first(engine: &Engine, game: &Game, first: Player) -> Result<bool> {
    MisereSolver::new(engine, game).wins_first(game, first)
}

pub(crate) fn winning_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    let mut solver = MisereSolver::new(engine, game);
    let (sum, parts) = (solver.atoms.sum(game)?, engine.summands(game)?);
    let is_plain = |part: &Game| matches!(part.form(), Form::Value(_) | Form::Position(_));
    let candidates = match solver.atoms.as_nim(&sum).filter(|_| parts.iter().all(is_plain)) {
        // In Nim a winning move leaves a nim-sum of 0 or 1, so the other moves need not be listed.
        Some((grundy, _)) => engine.moves_in_sum(&parts, |part| {
            let to_zero = &grundy ^ &engine.grundy(part)?;
            Ok([
                engine.options_with_nim_value(part, player, &to_zero)?,
                engine.options_with_nim_value(part, player, &(&to_zero ^ &Integer::ONE))?,
            ]
            .concat())
        })?,
        None => engine.options(game, player)?,
    };
    let mut winning = Vec::new();
    for option in candidates {
        if !solver.wins_first(&option, player.opponent())? {
            winning.push(option);
        }
    }
    Ok(winning)
}
