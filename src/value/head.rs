//! What the store keeps of a value beside its options, so that most comparisons need not look at those.

use super::bounds::Bounds;
use super::ladder::Ladder;
use super::origin::Origin;
use std::ops::Neg;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Head {
    pub bounds: Bounds,
    pub ladder: Ladder,
    /// `None` for a value that is to be its own origin.
    pub origin: Option<Origin>,
}

impl Head {
    /// That of the value plus a number with these bounds, if both are plain enough to tell with no look at the options.
    #[inline]
    pub fn translated(self, number: Bounds) -> Option<Head> {
        let (bounds, ladder) = (self.bounds.shifted(number.floor)?, self.ladder.shifted(number.floor));
        (number.floor == number.ceiling && ladder.exists()).then_some(Head { bounds, ladder, origin: self.origin })
    }
}

impl Neg for Head {
    type Output = Head;

    #[inline]
    fn neg(self) -> Head {
        let bounds = Bounds { floor: -self.bounds.ceiling, ceiling: -self.bounds.floor };
        Head { bounds, ladder: -self.ladder, origin: self.origin.map(Neg::neg) }
    }
}
