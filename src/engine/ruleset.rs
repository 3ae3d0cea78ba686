//! What a Rust program implements to add a game of its own.

use super::Oriented;
use crate::base::signal::Signal;
use crate::value::{PackedValue, Player, Sign, Values};
use smallvec::SmallVec;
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

/// The independent parts of a position.
#[derive(Clone)]
pub struct Parts<P> {
    pub(crate) open: SmallVec<[Oriented<P>; 4]>,
    /// The parts whose value is plain to see add up to this value plus this integer.
    pub(crate) value: PackedValue,
    pub(crate) integer: i32,
}

impl<P> Parts<P> {
    #[inline]
    pub(crate) fn new() -> Self {
        Parts { open: SmallVec::new(), value: PackedValue::ZERO, integer: 0 }
    }

    /// Adds a part.
    #[inline]
    pub fn push(&mut self, part: P) {
        self.open.push((part, Sign::Plus));
    }

    /// Adds a nimber, where no other kind of value has been added.
    #[inline]
    pub(crate) fn add_nimber(&mut self, size: u32) {
        self.value = PackedValue::nimber(size ^ self.value.nim_value().expect("only nimbers have been added"));
    }

    /// Adds another sum, or its negative.
    pub(crate) fn add(&mut self, values: &Values, other: &Parts<P>, sign: Sign) -> Result<(), Signal>
    where
        P: Clone,
    {
        self.open.extend(other.open.iter().map(|(part, part_sign)| (part.clone(), *part_sign * sign)));
        self.value = values.add_packed(self.value, values.packed_signed(sign, other.settled(values)?)?)?;
        Ok(())
    }

    /// The parts that need no evaluation, added up.
    #[inline]
    pub(crate) fn settled(&self, values: &Values) -> Result<PackedValue, Signal> {
        match self.integer {
            0 => Ok(self.value),
            integer => values.add_packed(values.fraction(integer, 0)?.into(), self.value),
        }
    }
}
