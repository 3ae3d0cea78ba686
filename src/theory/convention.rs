//! Best play, under either rule for who wins.

use super::{choice, misere};
use crate::base::error::{Result, unless_loopy};
use crate::engine::Engine;
use crate::form::{Game, moves, questions};
use crate::value::Player;

/// What the last move decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// The last player to move wins.
    Normal,
    /// The last player to move loses.
    Misere,
}

impl Convention {
    /// `None` for a draw.
    pub(crate) fn winner(self, engine: &Engine, game: &Game, first: Player) -> Result<Option<Player>> {
        match self {
            Convention::Normal => choice::any_winner(engine, game, first),
            Convention::Misere => Ok(Some(first.winner_if(misere::wins_first(engine, game, first)?))),
        }
    }

    pub(crate) fn winning_moves(self, engine: &Engine, game: &Game, player: Player) -> Result<Vec<Game>> {
        match self {
            Convention::Normal => choice::any_winning_moves(engine, game, player),
            Convention::Misere => misere::winning_moves(engine, game, player),
        }
    }

    /// A move that wins, or failing that one that draws, and whether it wins.
    pub(crate) fn good_move(self, engine: &Engine, game: &Game, player: Player) -> Result<Option<(Game, bool)>> {
        let winning = match self {
            Convention::Misere => misere::winning_moves(engine, game, player)?.into_iter().next(),
            Convention::Normal => match unless_loopy(questions::winning_move(engine, game, player))? {
                Some(found) => found,
                None => choice::any_winning_moves(engine, game, player)?.into_iter().next(),
            },
        };
        if winning.is_none() && self.winner(engine, game, player)?.is_none() {
            for option in moves::options(engine, game, player)? {
                if self.winner(engine, &option, player.opponent())?.is_none() {
                    return Ok(Some((option, false)));
                }
            }
        }
        Ok(winning.map(|option| (option, true)))
    }
}
