//! A loopy game that is written by its sides.

use super::{Sided, at_most};
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::form::{Game, moves};
use crate::theory::choice;
use crate::value::{ByPlayer, Player};

/// The game `onside & offside`, once it is checked that there is one.
pub(crate) fn join_sides(engine: &Engine, onside: Game, offside: Game) -> Result<Game> {
    // Only the onside of the one and the offside of the other count, so all endless play in their difference is Left's.
    if !at_most(engine, &offside, &onside)?
        && choice::any_winner(engine, &moves::difference(engine, &onside, &offside)?, Player::Right)?
            == Some(Player::Right)
    {
        return Err(Error::new("the onside of a game is at least its offside, and this one is not")
            .help("the greater game goes before the `&`"));
    }
    Ok(if onside == offside { onside } else { Game::position(Sided(ByPlayer { left: onside, right: offside })) })
}
