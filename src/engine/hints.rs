//! What a ruleset may tell the searches about a part, to help them choose what to do first.

use crate::value::{ByPlayer, LowerBound, Sign};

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

    /// The usual guess at the cost of searching a partizan part of this size.
    #[inline]
    pub fn effort_for(size: i64) -> i64 {
        size.min(1 << 12).pow(2) * LowerBound::MOVE / 256
    }

    /// A guess at how long it takes to show that Left loses by starting.
    #[inline]
    pub fn cost(self) -> i64 {
        self.advantage + self.effort
    }

    /// Adds that of another part, which has this sign.
    #[inline]
    pub fn add(&mut self, other: Estimate, sign: Sign) {
        self.lower_bounds = ByPlayer::new(|player| self.lower_bounds[player] + other.lower_bounds[player.under(sign)]);
        self.advantage += other.advantage * i64::from(sign.factor());
        self.effort += other.effort;
    }
}

/// A ruleset's hint on how to share the time: the steps that each search gets for one step of evaluation.
#[derive(Clone, Copy)]
pub(crate) struct Shares {
    /// The search for who wins.
    pub outcome: f32,
    /// The search that tries only numbers and numbers plus star.
    pub number: f32,
    /// The search for any value, or for the Grundy value.
    pub value: f32,
    /// Once that search has had to find so many values, the answer is likely to be intricate, and its share falls away.
    pub patience: f32,
}

impl Shares {
    pub const EVEN: Shares = Shares::all(1.0);
    /// For games whose canonical forms are far smaller than their trees.
    pub const SIMPLE_VALUES: Shares = Shares::all(16.0);
    /// For games in which a search for a canonical form ends up needing the values of most followers.
    pub const INTRICATE_VALUES: Shares = Shares { value: 1.0 / 16.0, ..Shares::all(8.0) };
    /// For games with few positions but many lines of play, which a search would go over again and again.
    pub const FEW_POSITIONS: Shares = Shares::all(1.0 / 32.0);

    pub const fn all(share: f32) -> Shares {
        Shares { outcome: share, number: share, value: share, patience: f32::INFINITY }
    }

    pub fn at_most(self, share: f32) -> Shares {
        let [outcome, number, value] = [self.outcome, self.number, self.value].map(|own| own.min(share));
        Shares { outcome, number, value, ..self }
    }

    pub(super) fn of_value_after(self, values_found: usize) -> f32 {
        let faded = self.value / (1.0 + (values_found as f32 / self.patience).powi(3));
        faded.max(self.value.min(Shares::INTRICATE_VALUES.value))
    }
}

/// The work that it seems to take to prove that the player to move wins, and that they lose.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct ProofNumbers {
    pub win: f64,
    pub loss: f64,
}

impl ProofNumbers {
    pub(super) const UNBOUNDED: ProofNumbers = ProofNumbers { win: f64::INFINITY, loss: f64::INFINITY };
    pub(super) const WON: ProofNumbers = ProofNumbers { win: 0.0, loss: f64::INFINITY };
    pub(super) const LOST: ProofNumbers = ProofNumbers { win: f64::INFINITY, loss: 0.0 };
    /// The numbers of an open question stay below this, so that no sum of them is infinite.
    const MOST: f64 = 1e290;

    /// From their binary logarithms, roughly: between two powers of 2 it goes in a straight line.
    #[inline]
    pub(super) fn from_logarithms(win: f64, loss: f64) -> ProofNumbers {
        let power = |exponent: f64| {
            let biased = exponent.clamp(-900.0, 900.0) + f64::from(f64::MAX_EXP - 1);
            f64::from_bits((biased * (1_u64 << (f64::MANTISSA_DIGITS - 1)) as f64) as i64 as u64)
        };
        ProofNumbers { win: power(win), loss: power(loss) }
    }

    #[inline]
    pub(super) fn times(self, factor: f64) -> ProofNumbers {
        ProofNumbers { win: self.win * factor, loss: self.loss * factor }
    }

    #[inline]
    pub(super) fn at_least(self, other: ProofNumbers) -> ProofNumbers {
        ProofNumbers { win: self.win.max(other.win), loss: self.loss.max(other.loss) }
    }

    /// Whether either has reached its limit. Numbers that have grown out of all measure are held to none.
    #[inline]
    pub(super) fn reaches(self, limits: ProofNumbers) -> bool {
        (self.win >= limits.win || self.loss >= limits.loss) && self.win.max(self.loss) < ProofNumbers::MOST
    }

    pub(super) fn is_settled(self) -> bool {
        self.win == 0.0 || self.loss == 0.0
    }
}
