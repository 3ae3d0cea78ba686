//! Why a position is worth the sum of its parts.

use crate::base::error::Result;
use crate::form::{Division, Game};
use crate::render::Pen;

/// The reason in words, and the parts, if there are two or more.
pub(super) fn division(pen: Pen, game: &Game) -> Result<Option<(&'static str, Vec<Game>)>> {
    let Some(position) = game.any_position() else { return Ok(None) };
    let reason = |division| match division {
        Division::Regions => "The board falls apart into regions that do not affect each other",
        Division::Components => "The graph falls apart into components that do not affect each other",
        Division::Heads => "A row of coins is worth the sum of its heads, each taken alone",
    };
    Ok(position
        .division(pen.engine)?
        .filter(|(_, parts)| parts.len() > 1)
        .map(|(division, parts)| (reason(division), parts)))
}
