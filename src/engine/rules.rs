//! The traits through which a ruleset gives its moves, and what it knows, to the generic walks.

use super::Solver;
use crate::base::error::Result;
use crate::value::{ByPlayer, LowerBound, PackedValue, Player};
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
pub struct Parts<P> {
    pub(crate) open: SmallVec<[P; 4]>,
    /// The parts whose value is plain to see add up to this integer and this nimber.
    pub(crate) integer: i32,
    pub(crate) star: u32,
}

impl<P> Parts<P> {
    #[inline]
    pub(crate) fn new() -> Self {
        Parts { open: SmallVec::new(), integer: 0, star: 0 }
    }

    /// Adds a part.
    #[inline]
    pub fn push(&mut self, part: P) {
        self.open.push(part);
    }
}

/// Takes each move in turn. An error ends the listing.
pub(crate) trait Visit<P>: FnMut(P) -> Result<()> {}
impl<P, F: FnMut(P) -> Result<()>> Visit<P> for F {}

/// A part in standard form, and the player who has Left's moves in it.
pub(crate) type Oriented<P> = (P, Player);

/// What a search knows and guesses about a large part. Guesses only decide which move is tried first.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub lower_bounds: ByPlayer<LowerBound>,
    /// A guess at the value, in the steps of [`LowerBound::MOVE`].
    pub advantage: i64,
    /// How much advantage is worth giving up to avoid searching this part.
    pub effort: i64,
}

impl Estimate {
    pub fn guess(advantage: i64, effort: i64) -> Estimate {
        Estimate { lower_bounds: ByPlayer::new(|_| LowerBound::NONE), advantage, effort }
    }

    /// A guess at how long it takes to show that Left loses by starting.
    #[inline]
    pub fn cost(self) -> i64 {
        self.advantage + self.effort
    }

    /// Adds that of another part, in which `left` has Left's moves.
    #[inline]
    pub fn add(&mut self, other: Estimate, left: Player) {
        self.lower_bounds =
            ByPlayer::new(|player| self.lower_bounds[player] + other.lower_bounds[player.relative_to(left)]);
        self.advantage += other.advantage * i64::from(left.sign());
        self.effort += other.effort;
    }
}

/// A ruleset with all that the walks can use. Everything but `moves` may assume normal play.
pub(crate) trait Rules: Clone + Eq + Hash + Send + Sync + 'static {
    type Position: Clone + Eq + Hash + Send + Sync + 'static;
    const IMPARTIAL: bool = false;
    /// Whether large parts are searched, for their values as well as their outcomes.
    const IS_SEARCHED: bool = false;
    /// Whether canonical forms are far smaller than the game trees, so that searching for any of them pays.
    const HAS_SIMPLE_VALUES: bool = false;

    /// Every legal move. An impartial ruleset is only asked for Left's.
    fn moves(&self, position: &Self::Position, player: Player, visit: impl Visit<Self::Position>) -> Result<()>;

    /// The moves that matter: those that a theorem shows to be dominated may be left out.
    #[inline]
    fn sensible_moves(&self, part: &Self::Position, player: Player, visit: impl Visit<Self::Position>) -> Result<()> {
        self.moves(part, player, visit)
    }

    /// Drops what can no longer matter, and separates what can no longer interact.
    #[inline]
    fn split(&self, position: Self::Position, parts: &mut Parts<Self::Position>) {
        parts.push(position);
    }

    /// One representative for all the images of a part under the game's symmetries, which may exchange the players.
    #[inline]
    fn normalise(&self, part: &Self::Position) -> Oriented<Self::Position> {
        (part.clone(), Player::Left)
    }

    /// The worth of a part by a theorem about smaller parts, where one applies.
    #[inline]
    fn shortcut(&self, _part: &Self::Position, _solver: &mut Solver<Self>) -> Result<Option<PackedValue>> {
        Ok(None)
    }

    /// Whether a search should replace this part by its value.
    #[inline]
    fn is_small(&self, _part: &Self::Position) -> bool {
        true
    }

    fn estimate(&self, _part: &Self::Position, _solver: &mut Solver<Self>) -> Result<Estimate> {
        Ok(Estimate::guess(0, 0))
    }

    /// Roughly how many cells, stones or vertices are in play.
    #[inline]
    fn size(&self, _part: &Self::Position) -> usize {
        0
    }

    /// What to charge the budget for splitting one option of this part.
    #[inline]
    fn steps_per_move(&self, part: &Self::Position) -> usize {
        self.size(part).pow(2) / 1024 + 1
    }
}
