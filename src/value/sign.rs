//! Whether a game stands in a sum as it is, or as its negative.

use super::Player;
use crate::base::number::Integer;
use std::ops::{Mul, Neg};

/// The sign of a term in a sum. A minus exchanges the two players.
///
/// It is as wide as the parts beside it are aligned. Padding would be copied byte by byte, at each move of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u32)]
pub(crate) enum Sign {
    Plus,
    Minus,
}

impl Sign {
    pub const BOTH: [Sign; 2] = [Sign::Plus, Sign::Minus];

    /// The sign of a number of copies. That of 0 is plus.
    pub fn of(count: &Integer) -> Sign {
        if count.sign().is_lt() { Sign::Minus } else { Sign::Plus }
    }

    /// The sign that gives `player` Left's moves.
    #[inline]
    pub fn favouring(player: Player) -> Sign {
        player.pick(Sign::Plus, Sign::Minus)
    }

    /// 1 or -1.
    #[inline]
    pub fn factor(self) -> i32 {
        if self == Sign::Plus { 1 } else { -1 }
    }
}

impl Neg for Sign {
    type Output = Sign;

    #[inline]
    fn neg(self) -> Sign {
        self * Sign::Minus
    }
}

impl Mul for Sign {
    type Output = Sign;

    #[inline]
    fn mul(self, other: Sign) -> Sign {
        if self == other { Sign::Plus } else { Sign::Minus }
    }
}

impl Player {
    /// Whose moves this player has in a term with this sign.
    #[inline]
    pub(crate) fn under(self, sign: Sign) -> Player {
        if Sign::favouring(self) == sign { Player::Left } else { Player::Right }
    }
}
