//! What a plug-in may offer.

use crate::base::error::Result;
use crate::engine::{Estimate, Oracle, Parts, Shares, State};
use crate::rulesets::patterns::bitboards::planes::Planes;
use crate::rulesets::support::bits::Bits;
use crate::value::{ByPlayer, PackedValue, Player, Values};

/// Theorems about one game, which must be true, and hints, which need not be. Every method may be left out.
///
/// A position comes as bitboards, and `part.holding(code)` gives the sites of a letter.
pub(crate) trait PlugIn<P: Planes>: Send + Sync {
    /// Whether [`Self::starts`] and [`Self::split`] keep the whole game tree, so that misère play may use them.
    /// Otherwise they need only keep the value in normal play.
    fn keeps_the_tree(&self) -> bool {
        false
    }

    /// The sites at which it is worth starting a move that writes these letters. The others are dominated or illegal.
    fn starts(&self, _part: &P, _player: Player, _written: &P) -> Option<P::Bits> {
        None
    }

    /// Adds to `parts` a sum that equals the position, with each part cropped. If it gives `false` and adds nothing,
    /// the parts are derived from the rules.
    fn split(&self, _position: &P, _parts: &mut Parts<P>) -> bool {
        false
    }

    /// The value of a part, where a theorem gives it.
    fn value(&self, _part: &P, _oracle: &mut Oracle<P>) -> Result<Option<PackedValue>> {
        Ok(None)
    }

    /// Whether Left wins by starting in a sum, where that is quicker to find here than by the search.
    fn left_wins(&self, _sum: &State<P>, _values: &Values) -> Result<Option<bool>> {
        Ok(None)
    }

    /// A hint at who is ahead in a part, and how hard it is to search. It decides which move is tried first.
    /// Any lower bounds in it must be true.
    fn guess(&self, _part: &P) -> Option<Estimate> {
        None
    }

    /// A hint at which methods pay.
    fn shares(&self) -> Option<Shares> {
        None
    }
}

/// A position whose codes 1, 2 and 3 are Left's stones, Right's stones and empty cells.
pub(super) struct Stones<B> {
    pub of: ByPlayer<B>,
    pub empty: B,
}

impl<B: Bits> Stones<B> {
    #[inline(always)]
    pub fn new<P: Planes<Bits = B>>(position: &P) -> Self {
        Stones { of: ByPlayer { left: position.holding(1), right: position.holding(2) }, empty: position.holding(3) }
    }

    #[inline(always)]
    pub fn planes<P: Planes<Bits = B>>(&self) -> P {
        P::from_fn(2, |plane| self.of[Player::BOTH[plane]].or(&self.empty))
    }
}
