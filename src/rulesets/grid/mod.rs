//! Games on rectangular grids: from a board of letters to bitboards and back.

pub(crate) mod amazons;
pub(crate) mod cakes;
pub(crate) mod chomp;
pub(crate) mod clobber;
pub(crate) mod cram;
pub(crate) mod domineering;
pub(crate) mod konane;
pub(crate) mod nogo;
mod position;
pub(crate) mod toads_and_frogs;
pub(crate) mod toppling_dominoes;

use crate::rulesets::support::frame::{Frame, union};
pub(crate) use position::{Layout, position};

use crate::base::error::Result;
use crate::base::number::Integer;
use crate::engine::{Estimate, Oriented, Parts, Rules, Solver, Visit};
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::{Direction, SIDES};
use crate::value::{ByPlayer, LowerBound, PackedValue, Player};
use std::hash::Hash;

/// The letters of games with stones and room to move. Each player's plane holds their stones and the empty cells.
pub(crate) const STONES_AND_ROOM: &[(char, [bool; 2])] =
    &[('x', [true, false]), ('o', [false, true]), ('.', [true, true]), ('#', [false, false])];
/// The letters of games in which cells are only free or gone.
pub(crate) const FREE_CELLS: &[(char, [bool; 1])] = &[('.', [true]), ('#', [false])];

/// Two planes seen as stones and empty cells.
pub(crate) struct Stones<B> {
    pub of: ByPlayer<B>,
    pub empty: B,
}

impl<B: Bits> Stones<B> {
    #[inline]
    pub fn new([left, right]: &[B; 2]) -> Self {
        Stones { of: ByPlayer { left: left.without(right), right: right.without(left) }, empty: left.and(right) }
    }

    /// The planes for `player`'s stones, the opponent's, and the empty cells.
    #[inline]
    pub fn planes(player: Player, own: B, others: &B, empty: &B) -> [B; 2] {
        planes_of(player, own | empty, others.or(empty))
    }
}

#[inline]
pub(crate) fn planes_of<B>(player: Player, own: B, others: B) -> [B; 2] {
    if player == Player::Left { [own, others] } else { [others, own] }
}

/// A ruleset whose position is `N` bitboards. The methods are those of [`Rules`], for any width.
pub(crate) trait GridGame<const N: usize>: Copy + Default + Eq + Hash + Send + Sync + 'static {
    const NAME: &str;
    /// The letters that users may write.
    const ALPHABET: &str;
    /// The planes that each letter is in. A letter that is in none is a wall.
    const LETTERS: &[(char, [bool; N])];
    const IMPARTIAL: bool = false;
    /// The player who has Left's moves once the board is transposed.
    const TRANSPOSED_LEFT: Player = Player::Left;
    /// Cells that these steps do not connect never affect each other.
    const REACH: &[Direction] = &SIDES;
    /// Parts with more cells than this are searched, not evaluated.
    const SEARCH_ABOVE: Option<usize> = None;
    const HAS_SIMPLE_VALUES: bool = false;
    /// Whether the winner of a sum is found by searching it, rather than from the values of its parts.
    const SUMS_ARE_SEARCHED: bool = Self::SEARCH_ABOVE.is_some() && !Self::IMPARTIAL;

    fn moves<B: Bits>(frame: &Frame<B>, planes: &[B; N], player: Player, visit: impl Visit<[B; N]>) -> Result<()>;

    #[inline]
    fn sensible_moves<B: Bits>(
        frame: &Frame<B>,
        planes: &[B; N],
        player: Player,
        visit: impl Visit<[B; N]>,
    ) -> Result<()> {
        Self::moves(frame, planes, player, visit)
    }

    /// Parts come cropped.
    fn split<B: Bits>(frame: &Frame<B>, planes: [B; N], parts: &mut Parts<[B; N]>);

    #[inline]
    fn normalise<B: Bits>(frame: &Frame<B>, part: &[B; N]) -> Oriented<[B; N]> {
        frame.least_image(part, Self::TRANSPOSED_LEFT)
    }

    #[inline]
    fn shortcut<B: Bits>(
        _frame: &Frame<B>,
        _part: &[B; N],
        _solver: &mut Solver<Grid<Self, B, N>>,
    ) -> Result<Option<PackedValue>> {
        Ok(None)
    }

    #[inline]
    fn size<B: Bits>(part: &[B; N]) -> usize {
        union(part).count()
    }

    #[inline]
    fn is_small<B: Bits>(_frame: &Frame<B>, part: &[B; N]) -> bool {
        Self::SEARCH_ABOVE.is_none_or(|limit| Self::size(part) <= limit)
    }

    /// By default, the player with more moves is ahead.
    #[inline]
    fn estimate<B: Bits>(frame: &Frame<B>, part: &[B; N], _solver: &mut Solver<Grid<Self, B, N>>) -> Result<Estimate> {
        let mut lead = 0;
        for player in Player::BOTH {
            Self::moves(frame, part, player, |_| {
                lead += i64::from(player.sign());
                Ok(())
            })?;
        }
        Ok(Estimate::guess(lead * LowerBound::MOVE / 2, Self::effort(part)))
    }

    /// The usual guess at the cost of searching a part.
    #[inline]
    fn effort<B: Bits>(part: &[B; N]) -> i64 {
        (Self::size(part) as i64).pow(2) * LowerBound::MOVE / 256
    }

    /// The value of an empty rectangle, where that is an integer by a theorem.
    fn rectangle(_rows: &Integer, _columns: &Integer) -> Option<Integer> {
        None
    }
}

/// A grid game in one frame.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Grid<G, B, const N: usize> {
    game: G,
    frame: Frame<B>,
}

impl<G: GridGame<N>, B: Bits, const N: usize> Rules for Grid<G, B, N> {
    type Position = [B; N];
    const IMPARTIAL: bool = G::IMPARTIAL;
    const IS_SEARCHED: bool = G::SEARCH_ABOVE.is_some();
    const HAS_SIMPLE_VALUES: bool = G::HAS_SIMPLE_VALUES;

    #[inline]
    fn moves(&self, planes: &[B; N], player: Player, visit: impl Visit<[B; N]>) -> Result<()> {
        G::moves(&self.frame, planes, player, visit)
    }

    #[inline]
    fn sensible_moves(&self, part: &[B; N], player: Player, visit: impl Visit<[B; N]>) -> Result<()> {
        G::sensible_moves(&self.frame, part, player, visit)
    }

    #[inline]
    fn split(&self, planes: [B; N], parts: &mut Parts<[B; N]>) {
        self.frame.specialised(
            #[inline(always)]
            |frame| G::split(frame, planes, parts),
        );
    }

    #[inline]
    fn normalise(&self, part: &[B; N]) -> Oriented<[B; N]> {
        G::normalise(&self.frame, part)
    }

    #[inline]
    fn shortcut(&self, part: &[B; N], solver: &mut Solver<Self>) -> Result<Option<PackedValue>> {
        G::shortcut(&self.frame, part, solver)
    }

    #[inline]
    fn is_small(&self, part: &[B; N]) -> bool {
        G::is_small(&self.frame, part)
    }

    #[inline]
    fn estimate(&self, part: &[B; N], solver: &mut Solver<Self>) -> Result<Estimate> {
        G::estimate(&self.frame, part, solver)
    }

    #[inline]
    fn size(&self, part: &[B; N]) -> usize {
        G::size(part)
    }
}
