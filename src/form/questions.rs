//! What follows from who wins, and what can be said of a sum from its parts.

use super::{Form, Game, Impartiality};
use crate::base::error::Result;
use crate::base::number::{Dyadic, Integer};
use crate::base::table::OrderedMap;
use crate::engine::Engine;
use crate::value::{ByPlayer, Outcome, Player, Relation};
use std::ops::ControlFlow;

/// A sum with more parts than this is evaluated, which takes shared parts once, rather than taken apart.
const MAX_PARTS: usize = 4096;

impl Engine {
    /// Each distinct part of a sum with its number of copies. `None` for a huge sum.
    ///
    /// A part cancels its negative only if play in it is known to end: `on - on` is drawn. Impartial parts cancel in pairs.
    pub(super) fn tally(&self, game: &Game) -> Result<Option<Vec<(Game, Integer)>>> {
        let (mut tally, mut visited) = (OrderedMap::<(Game, Option<Player>), Integer>::default(), 0);
        let walked = self.some_summands(game, &mut |left, part, count| {
            let total = tally.entry((part.clone(), (!part.always_ends()).then_some(left))).or_default();
            *total = &*total + &(count * &left.sign().into());
            visited += 1;
            Ok(if visited > MAX_PARTS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        for ((part, _), count) in &mut tally {
            if count.abs() > Integer::ONE && self.is_own_negative(part)? {
                *count = i32::from(count.is_odd()).into();
            }
        }
        let parts = tally.into_iter().filter(|(_, count)| !count.is_zero());
        Ok(walked.is_continue().then(|| parts.map(|((part, _), count)| (part, count)).collect()))
    }

    pub fn outcome(&self, game: &Game) -> Result<Outcome> {
        Ok(Outcome::from_first_wins(ByPlayer::try_new(|first| self.wins_first(game, first))?))
    }

    pub fn relation(&self, g: &Game, h: &Game) -> Result<Relation> {
        Ok(Relation::new(self.at_most(g, h)?, self.at_most(h, g)?))
    }

    /// Whether some part of a sum is a position of more than this size that a search can decide without its value.
    pub fn has_part_larger_than(&self, game: &Game, size: usize) -> Result<bool> {
        let class = |(part, _): &(Game, Integer)| part.any_position()?.search_class();
        Ok(self.tally(game)?.unwrap_or_default().iter().filter_map(class).any(|class| class.size > size))
    }

    /// The mean of a sum is the sum of the means.
    pub fn mean(&self, game: &Game) -> Result<Dyadic> {
        let parts = self.tally(game)?.unwrap_or_else(|| vec![(game.clone(), Integer::ONE)]);
        parts.iter().try_fold(Dyadic::ZERO, |total, (part, count)| {
            Ok(&total + &self.values.mean(self.value(part)?)?.times(count))
        })
    }

    /// A sum is exactly as hot as its hottest part, if no other part is as hot.
    pub fn temperature(&self, game: &Game) -> Result<Dyadic> {
        let mut parts = Vec::new();
        for (part, count) in self.tally(game)?.unwrap_or_default() {
            let temperature = self.values.temperature(self.value(&part)?)?;
            parts.extend(std::iter::repeat_n(temperature, count.abs().to_usize().map_or(2, |count| count.min(2))));
        }
        parts.sort();
        match parts.pop() {
            Some(hottest) if hottest.sign().is_gt() && parts.last() != Some(&hottest) => Ok(hottest),
            _ => Ok(self.values.temperature(self.value(game)?)?),
        }
    }

    /// The options from which `player` wins with the opponent to move.
    pub fn winning_moves(&self, game: &Game, player: Player) -> Result<Vec<Game>> {
        self.some_winning_moves(game, player, usize::MAX)
    }

    pub fn first_winning_move(&self, game: &Game, player: Player) -> Result<Option<Game>> {
        Ok(self.some_winning_moves(game, player, 1)?.into_iter().next())
    }

    /// No more are searched for once there are `enough`.
    fn some_winning_moves(&self, game: &Game, player: Player, enough: usize) -> Result<Vec<Game>> {
        let is_searchable = match game.form() {
            Form::Position(position) if let Some(moves) = position.winning_moves_by_theorem(self)? => return Ok(moves),
            Form::Position(position) => position.is_defined() || position.search_class().is_some(),
            _ => false,
        };
        // In a loopy game, a move that keeps the win may still make no progress.
        self.prove_that_play_ends(game)?;
        if !is_searchable && self.impartiality(game)? == Impartiality::Proved {
            let (total, parts) = (self.grundy_of_impartial(game)?, self.summands(game)?);
            return self.moves_in_sum(&parts, |part| {
                self.options_with_nim_value(part, player, &(&total ^ &self.grundy_of_impartial(part)?))
            });
        }
        let mut winning = Vec::new();
        for option in self.options(game, player)? {
            if winning.len() < enough && !self.wins_first(&option, player.opponent())? {
                winning.push(option);
            }
        }
        Ok(winning)
    }
}
