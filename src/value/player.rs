//! The two players, and the words for how games stand between them.

use std::cmp::Ordering;
use std::ops::{Index, IndexMut};

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Player {
    /// Left likes positive games.
    Left,
    /// Right likes negative games.
    Right,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::Left, Player::Right];

    /// The other player.
    #[inline]
    pub fn opponent(self) -> Player {
        self.pick(Player::Right, Player::Left)
    }

    #[inline]
    pub(crate) fn pick<T>(self, for_left: T, for_right: T) -> T {
        match self {
            Player::Left => for_left,
            Player::Right => for_right,
        }
    }

    /// This player if they win, and else the opponent.
    pub(crate) fn winner_if(self, wins: bool) -> Player {
        if wins { self } else { self.opponent() }
    }

    /// 1 for Left and -1 for Right.
    #[inline]
    pub(crate) fn sign(self) -> i32 {
        self.pick(1, -1)
    }

    /// The player whom a sign favours.
    pub(crate) fn favoured_by(sign: Ordering) -> Option<Player> {
        sign.is_ne().then_some(if sign.is_gt() { Player::Left } else { Player::Right })
    }

    /// The better of two numbers for this player.
    pub(crate) fn best<T: Ord>(self, a: T, b: T) -> T {
        if self == Player::Left { a.max(b) } else { a.min(b) }
    }

    pub(crate) fn name(self) -> &'static str {
        self.pick("Left", "Right")
    }
}

impl std::fmt::Display for Player {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.name())
    }
}

/// One thing for each player, so that the logic for both is written once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ByPlayer<T> {
    pub left: T,
    pub right: T,
}

impl<T> ByPlayer<T> {
    #[inline(always)]
    pub fn new(mut make: impl FnMut(Player) -> T) -> Self {
        ByPlayer { left: make(Player::Left), right: make(Player::Right) }
    }

    #[inline]
    pub fn try_new<E>(mut make: impl FnMut(Player) -> Result<T, E>) -> Result<Self, E> {
        Ok(ByPlayer { left: make(Player::Left)?, right: make(Player::Right)? })
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> ByPlayer<U> {
        ByPlayer { left: change(self.left), right: change(self.right) }
    }

    pub fn both(&self) -> [&T; 2] {
        [&self.left, &self.right]
    }
}

impl<T> Index<Player> for ByPlayer<T> {
    type Output = T;
    #[inline]
    fn index(&self, player: Player) -> &T {
        player.pick(&self.left, &self.right)
    }
}

impl<T> IndexMut<Player> for ByPlayer<T> {
    #[inline]
    fn index_mut(&mut self, player: Player) -> &mut T {
        player.pick(&mut self.left, &mut self.right)
    }
}

/// How one game stands to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// Right wins the difference.
    Less,
    /// The second player wins the difference.
    Equal,
    /// Left wins the difference.
    Greater,
    /// The first player wins the difference.
    Confused,
}

impl Relation {
    pub(crate) fn new(at_most: bool, at_least: bool) -> Relation {
        match (at_most, at_least) {
            (true, true) => Relation::Equal,
            (true, false) => Relation::Less,
            (false, true) => Relation::Greater,
            (false, false) => Relation::Confused,
        }
    }

    pub(crate) fn is_at_most(self) -> bool {
        matches!(self, Relation::Less | Relation::Equal)
    }

    pub(crate) fn is_at_least(self) -> bool {
        matches!(self, Relation::Greater | Relation::Equal)
    }

    /// From its symbol, or another spelling of that operator.
    pub(crate) fn read(text: &str) -> Option<Relation> {
        Some(match text {
            "<" => Relation::Less,
            "=" | "==" => Relation::Equal,
            ">" => Relation::Greater,
            "‖" | "||" | "<>" | "∥" => Relation::Confused,
            _ => return None,
        })
    }

    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Relation::Less => "<",
            Relation::Equal => "=",
            Relation::Greater => ">",
            Relation::Confused => "‖",
        }
    }
}

impl From<Ordering> for Relation {
    fn from(order: Ordering) -> Self {
        Relation::new(order.is_le(), order.is_ge())
    }
}

/// Who wins a game under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcome {
    winners: ByPlayer<Option<Player>>,
}

impl Outcome {
    /// From the winner for each starting player.
    pub(crate) fn new(winners: ByPlayer<Option<Player>>) -> Outcome {
        Outcome { winners }
    }

    /// From whether each player wins by starting, in a game without draws.
    pub(crate) fn from_first_wins(wins: ByPlayer<bool>) -> Outcome {
        Outcome::new(ByPlayer::new(|first| Some(first.winner_if(wins[first]))))
    }

    /// The winner when `first` starts, or `None` for a draw.
    pub fn winner(self, first: Player) -> Option<Player> {
        self.winners[first]
    }

    /// The inverse of [`Self::class`].
    pub(crate) fn read(text: &str) -> Option<Outcome> {
        let winners = [Some(Player::Left), None, Some(Player::Right)];
        let all = winners.into_iter().flat_map(|left| winners.map(|right| Outcome::new(ByPlayer { left, right })));
        all.into_iter().find(|outcome| outcome.class() == text)
    }

    /// 1 if Left wins when `first` starts, 0 for a draw, and -1 if Right wins.
    fn worth_if(self, first: Player) -> i32 {
        self.winner(first).map_or(0, Player::sign)
    }

    /// Whether `other` is at least as good for Left, whoever starts.
    pub(crate) fn is_at_most(self, other: Outcome) -> bool {
        Player::BOTH.into_iter().all(|first| self.worth_if(first) <= other.worth_if(first))
    }

    /// A number that rises with that order.
    pub(crate) fn worth(self) -> i32 {
        self.worth_if(Player::Left) + self.worth_if(Player::Right)
    }

    /// `L`, `R`, `P` or `N`; with draws also `D`, `N+`, `N-`, `P+` and `P-`.
    pub fn class(self) -> &'static str {
        use Player::{Left, Right};
        match (self.winners.left, self.winners.right) {
            (Some(Left), Some(Left)) => "L",
            (Some(Right), Some(Right)) => "R",
            (Some(Right), Some(Left)) => "P",
            (Some(Left), Some(Right)) => "N",
            (None, None) => "D",
            (Some(Left), None) => "N+",
            (None, Some(Right)) => "N-",
            (None, Some(Left)) => "P+",
            (Some(Right), None) => "P-",
        }
    }
}
