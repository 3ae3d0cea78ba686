//! What a Rust program implements to add a game of its own.

use super::Parts;
use crate::value::Player;
use std::hash::Hash;

/// The rules of a game, for use with [`Calculator::position`](crate::Calculator::position).
///
/// Rulesets that are equal share what is remembered about their positions.
pub trait Ruleset: Clone + Eq + Hash + Send + Sync + 'static {
    /// A state of play.
    type Position: Clone + Eq + Hash + Send + Sync + 'static;

    /// Whether both players always have the same moves, which lets the Sprague–Grundy theory do the work.
    const IMPARTIAL: bool = false;

    /// The positions that `player` can move to.
    fn moves(&self, position: &Self::Position, player: Player) -> Vec<Self::Position>;

    /// How a position is written.
    fn describe(&self, position: &Self::Position) -> String;

    /// Breaks a position into independent parts whose sum has its value. Each is then evaluated only once.
    fn split(&self, position: Self::Position, parts: &mut Parts<Self::Position>) {
        parts.push(position);
    }
}
