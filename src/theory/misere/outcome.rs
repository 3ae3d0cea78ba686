//! Who wins in misère play.

use super::atoms::{AtomSum, Atoms};
use super::quotient::QuotientSolver;
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::recursion::Memo;
use crate::engine::{Engine, MethodName, Pace, Race, method};
use crate::form::{Form, Game, impartiality, moves};
use crate::value::{ByPlayer, Outcome, Player};
use std::cell::Cell;

type Wins = Memo<(AtomSum, Player), bool>;

/// `next` says who moves after a player. In an impartial game it may as well be the same one.
fn search(atoms: &mut Atoms, known: &Wins, sum: AtomSum, mover: Player, next: fn(Player) -> Player) -> Result<bool> {
    // Bouton: play as in normal Nim, unless no heap is above 1.
    if let Some((grundy, fickle)) = atoms.as_nim(&sum) {
        return Ok(grundy != i32::from(fickle).into());
    }
    let key = (sum, mover);
    known.explore(atoms.engine.budget(), &key, |key| {
        let mut moves: Vec<_> = atoms.moves(&key.0, mover)?.into_iter().map(|after| (after, next(mover))).collect();
        if moves.is_empty() || moves.iter().any(|after| known.known(after) == Some(false)) {
            return Ok(true);
        }
        moves.sort_by_cached_key(|after| after.0.len());
        for (after, mover) in moves {
            if !search(atoms, known, after, mover, next)? {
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
    /// It is found out only once a search proves long.
    is_impartial: Cell<Option<bool>>,
    by_quotient: QuotientSolver<'a>,
    /// It goes on from one follower to the next, so that the method which decided one is the first to try another.
    race: Race<'a>,
}

impl<'a> MisereSolver<'a> {
    fn new(engine: &'a Engine, game: &'a Game) -> Self {
        MisereSolver {
            atoms: Atoms::new(engine),
            known: Wins::default(),
            game,
            is_impartial: Cell::new(None),
            by_quotient: QuotientSolver::new(engine.budget()),
            race: Race::with_slices(engine, engine.params.first_misere_slice, engine.params.slice_growth),
        }
    }

    /// Search is quick for small games, and a quotient for heap games. Both are exact, so they race.
    fn wins_first(&mut self, game: &Game, first: Player) -> Result<bool> {
        let (engine, sum) = (self.atoms.engine, self.atoms.sum(game)?);
        let by_search = &mut method(MethodName::MisereSearch, Pace::EVEN, |atoms| match self.is_impartial.get() {
            Some(true) => search(atoms, &self.known, sum.clone(), Player::Left, |same| same).map(Some),
            _ => search(atoms, &self.known, sum.clone(), first, Player::opponent).map(Some),
        });
        let by_quotient = &mut method(MethodName::MisereQuotient, Pace::Share(engine.params.quotient_share), |atoms| {
            if self.is_impartial.get().is_none() {
                self.is_impartial.set(Some(impartiality::is_impartial(engine, self.game)?));
            }
            (self.is_impartial.get() == Some(true)).then(|| self.by_quotient.wins_first(atoms, &sum)).transpose()
        });
        self.race.run(&mut self.atoms, &mut [by_search, by_quotient])
    }
}

pub(crate) fn wins_first(engine: &Engine, game: &Game, first: Player) -> Result<bool> {
    MisereSolver::new(engine, game).wins_first(game, first)
}

pub(crate) fn outcome(engine: &Engine, game: &Game) -> Result<Outcome> {
    let mut solver = MisereSolver::new(engine, game);
    ByPlayer::try_new(|first| solver.wins_first(game, first)).map(Outcome::from_first_wins)
}

pub(crate) fn winning_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    let mut solver = MisereSolver::new(engine, game);
    let (sum, parts) = (solver.atoms.sum(game)?, moves::summands(engine, game)?);
    let is_plain = |part: &Game| matches!(part.form(), Form::Value(_) | Form::Position(_));
    let candidates = match solver.atoms.as_nim(&sum).filter(|_| parts.iter().all(is_plain)) {
        // In Nim a winning move leaves a nim-sum of 0 or 1, so the other moves need not be listed.
        Some((grundy, _)) => moves::moves_in_sum(engine, &parts, |part| {
            let to_zero = &grundy ^ &impartiality::grundy(engine, part)?;
            Ok([
                impartiality::options_with_nim_value(engine, part, player, &to_zero)?,
                impartiality::options_with_nim_value(engine, part, player, &(&to_zero ^ &Integer::ONE))?,
            ]
            .concat())
        })?,
        None => moves::options(engine, game, player)?,
    };
    let mut winning = Vec::new();
    for option in candidates {
        if !solver.wins_first(&option, player.opponent())? {
            winning.push(option);
        }
    }
    Ok(winning)
}
