//! Games on rectangular grids: from a board of letters to bitboards and back.

pub(crate) mod amazons;
pub(crate) mod by_rules;
pub(crate) mod cakes;
pub(crate) mod chomp;
pub(crate) mod cram;
pub(crate) mod domineering;
pub(crate) mod konane;
pub(crate) mod nimstring;
pub(crate) mod nogo;
mod position;
pub(crate) mod toads_and_frogs;
pub(crate) mod toppling_dominoes;

use crate::rulesets::support::frame::{Frame, union};
pub(crate) use position::{Layout, position};

use crate::base::error::Result;
use crate::base::number::Integer;
use crate::engine::{Estimate, Oracle, Oriented, Parts, Shares};
use crate::form::Negation;
use crate::rulesets::support::bits::Bits;
use crate::rulesets::support::board::{Direction, SIDES};
use crate::rulesets::support::native::{NativeRules, Visit};
use crate::value::{ByPlayer, LowerBound, PackedValue, Player, Sign};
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
fn planes_of<B>(player: Player, own: B, others: B) -> [B; 2] {
    if player == Player::Left { [own, others] } else { [others, own] }
}

/// A ruleset whose position is `N` bitboards. The methods are those of [`NativeRules`], for any width.
pub(crate) trait GridGame<const N: usize>: Copy + Default + Eq + Hash + Send + Sync + 'static {
    const NAME: &str;
    /// The letters that users may write.
    const ALPHABET: &str;
    /// The planes that each letter is in. A letter that is in none is a wall.
    const LETTERS: &[(char, [bool; N])];
    const IMPARTIAL: bool = false;
    /// It is minus if transposing the board exchanges the players.
    const TRANSPOSED_SIGN: Sign = Sign::Plus;
    const NEGATION: Negation = Negation::SwapColours;
    /// Cells that these steps do not connect never affect each other.
    const REACH: &[Direction] = &SIDES;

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
        frame.least_image(part, Self::TRANSPOSED_SIGN)
    }

    #[inline]
    fn value_by_theorem<B: Bits>(
        _frame: &Frame<B>,
        _part: &[B; N],
        _oracle: &mut Oracle<[B; N]>,
    ) -> Result<Option<PackedValue>> {
        Ok(None)
    }

    #[inline]
    fn size<B: Bits>(part: &[B; N]) -> usize {
        union(part).count()
    }

    fn shares<B: Bits>(_frame: &Frame<B>) -> Shares {
        Shares::INTRICATE_VALUES
    }

    /// How many more moves Left has than Right.
    #[inline]
    fn lead<B: Bits>(frame: &Frame<B>, part: &[B; N]) -> Result<i64> {
        let mut lead = 0;
        for player in Player::BOTH {
            Self::moves(frame, part, player, |_| {
                lead += i64::from(player.sign());
                Ok(())
            })?;
        }
        Ok(lead)
    }

    /// By default, the player with more moves is ahead.
    #[inline]
    fn estimate<B: Bits>(frame: &Frame<B>, part: &[B; N], _oracle: &mut Oracle<[B; N]>) -> Result<Estimate> {
        let advantage = Self::lead(frame, part)? * LowerBound::MOVE / 2;
        Ok(Estimate::guess(advantage, Estimate::effort_for(Self::size(part) as i64)))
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

impl<G: GridGame<N>, B: Bits, const N: usize> NativeRules for Grid<G, B, N> {
    type Position = [B; N];

    fn is_impartial(&self) -> bool {
        G::IMPARTIAL
    }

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
    fn value_by_theorem(&self, part: &[B; N], oracle: &mut Oracle<[B; N]>) -> Result<Option<PackedValue>> {
        G::value_by_theorem(&self.frame, part, oracle)
    }

    fn shares(&self, _: &[B; N]) -> Shares {
        G::shares(&self.frame)
    }

    #[inline]
    fn steps_per_move(&self, part: &[B; N]) -> usize {
        B::WIDTH.map_or_else(|| union(part).count().pow(2) / 1024 + 16, |_| 3)
    }

    #[inline]
    fn estimate(&self, part: &[B; N], oracle: &mut Oracle<[B; N]>) -> Result<Estimate> {
        G::estimate(&self.frame, part, oracle)
    }

    #[inline]
    fn size(&self, part: &[B; N]) -> Result<usize> {
        Ok(G::size(part))
    }
}
