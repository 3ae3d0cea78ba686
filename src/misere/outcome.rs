//! Who wins in misère play, by search.

use super::atoms::{Answers, Atoms, Sum};
use crate::error::Result;
use crate::game::{Engine, Form, Game};
use crate::number::Integer;
use crate::value::Player;

type Wins = Answers<(Sum, Player), bool>;

fn search(atoms: &mut Atoms, known: &mut Wins, sum: Sum, mover: Player) -> Result<bool> {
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

pub(crate) fn wins_first(engine: &Engine, game: &Game, first: Player) -> Result<bool> {
    let mut atoms = Atoms::new(engine);
    let sum = atoms.sum(game)?;
    search(&mut atoms, &mut Wins::default(), sum, first)
}

pub(crate) fn winning_moves(engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
    let (mut atoms, mut known) = (Atoms::new(engine), Wins::default());
    let (sum, parts) = (atoms.sum(game)?, engine.summands(game)?);
    let is_plain = |part: &Game| matches!(part.form(), Form::Value(_) | Form::Position(_));
    let candidates = match atoms.as_nim(&sum).filter(|_| parts.iter().all(is_plain)) {
        // In Nim a winning move leaves a nim-sum of 0 or 1, so the other moves need not be listed.
        Some((grundy, _)) => engine.moves_in_sum(&parts, |part| {
            let to_zero = &grundy ^ &engine.grundy(part)?;
            Ok([
                engine.options_worth(part, player, &to_zero)?,
                engine.options_worth(part, player, &(&to_zero ^ &Integer::ONE))?,
            ]
            .concat())
        })?,
        None => engine.options(game, player)?,
    };
    let mut winning = Vec::new();
    for option in candidates {
        let after = atoms.sum(&option)?;
        if !search(&mut atoms, &mut known, after, player.opponent())? {
            winning.push(option);
        }
    }
    Ok(winning)
}
