//! The questions that short and loopy games both answer: the short theory is tried first.

use crate::base::error::{Result, unless_loopy};
use crate::base::signal::Signal;
use crate::engine::Engine;
use crate::form::Game;
use crate::theory::loopy;
use crate::value::{Outcome, Player, Value};

fn or_loopy<T>(short: Result<T>, loopy: impl FnOnce() -> Result<T>) -> Result<T> {
    unless_loopy(short)?.map_or_else(loopy, Ok)
}

impl Engine {
    /// A form for the value of a game, and whether it is canonical.
    pub fn best_form(&self, game: &Game) -> Result<(Game, bool)> {
        or_loopy(self.value(game).map(|value| (value.into(), true)), || loopy::canonical(self, game))
    }

    /// The short game that a game equals, even if play in it can go on for ever. If there is none, it fails as loopy.
    pub fn any_value(&self, game: &Game) -> Result<Value> {
        or_loopy(self.value(game), || {
            let (form, _) = loopy::canonical(self, game)?;
            form.as_value().ok_or_else(|| Signal::Loopy.into())
        })
    }

    pub fn any_at_most(&self, g: &Game, h: &Game) -> Result<bool> {
        or_loopy(self.at_most(g, h), || loopy::at_most(self, g, h))
    }

    pub fn any_outcome(&self, game: &Game) -> Result<Outcome> {
        or_loopy(self.outcome(game), || loopy::outcome(self, game))
    }

    /// `None` for a draw.
    pub fn any_winner(&self, game: &Game, first: Player) -> Result<Option<Player>> {
        let short = self.wins_first(game, first).map(|wins| Some(first.winner_if(wins)));
        or_loopy(short, || Ok(loopy::outcome(self, game)?.winner(first)))
    }

    pub fn any_winning_moves(&self, game: &Game, player: Player) -> Result<Vec<Game>> {
        // A loopy game may have only short options for this player, and then the short theory is right about them.
        or_loopy(self.winning_moves(game, player), || loopy::winning_moves(self, game, player))
    }
}
