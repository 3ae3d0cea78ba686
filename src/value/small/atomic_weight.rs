//! Atomic weights: how many ups a game is worth in the presence of a remote star.
//!
//! This is the atomic weight calculus. With `w` for the weight, form `W = {w(G^L) - 2 | w(G^R) + 2}`. If that is no
//! integer, it is `w(G)`. Otherwise several integers may fit between its options, and `G` is compared with a remote
//! star:
//!
//! - If `G` is greater, `w(G)` is the greatest integer that is less than or confused with every `w(G^R) + 2`.
//! - If `G` is less, `w(G)` is the least integer that is greater than or confused with every `w(G^L) - 2`.
//! - If they are confused, `w(G)` is 0.
//!
//! Weights add and nimbers weigh nothing, so the closed form `n·↑ + *m` weighs `n`.
//!
//! The calculus is for all-small games. Beside those, a positive number acts just as a vast multiple of `↑` does. So an
//! infinitesimal with numbers in it is weighed with such a weight for each. It has an atomic weight only if the result
//! `w` does not depend on how vast that is, and `G - w·↑` then lies between `↓` and `↑`, each plus a remote star.
//!
//! Invariant: the star is remote for every game that is weighed, so one star serves the whole recursion.
//!
//! For example, `↑ = {0|*}` gives `W = {-2|2} = 0`. As `↑ > *2`, its weight is the greatest integer below 2, which is
//! 1.

use crate::base::number::{Dyadic, Integer};
use crate::base::recursion::Memo;
use crate::base::signal::Signal;
use crate::value::{ByPlayer, NumberUpStar, OptionList, Player, Relation, Value, Values};

impl Values {
    /// The atomic weight of an all-small game.
    pub fn atomic_weight(&self, value: Value) -> Result<Value, Signal> {
        self.weight_with(value, &Integer::ZERO)
    }

    pub fn atomic_weight_if_any(&self, value: Value) -> Result<Option<Value>, Signal> {
        let summary = self.summary(value)?;
        if summary.all_small {
            return self.atomic_weight(value).map(Some);
        }
        if !summary.stops.both().into_iter().all(Dyadic::is_zero) {
            return Ok(None);
        }
        let vast = &(&summary.birthday + &Integer::ONE) << 3;
        let weight = self.weight_with(value, &vast)?;
        if weight != self.weight_with(value, &(&vast << 1))? {
            return Ok(None);
        }
        let up = NumberUpStar { ups: Integer::ONE, ..NumberUpStar::default() };
        let rest = self.difference(value, self.norton(weight, self.closed_form(&up)?)?)?;
        let bound = self.closed_form(&NumberUpStar { star: self.summary(rest)?.remote_star.max(2.into()), ..up })?;
        Ok((self.at_most(rest, bound)? && self.at_most(self.negative(bound)?, rest)?).then_some(weight))
    }

    /// A positive number weighs `vast`.
    fn weight_with(&self, value: Value, vast: &Integer) -> Result<Value, Signal> {
        let remote_star = self.nimber(self.summary(value)?.remote_star)?;
        self.weigh(value, remote_star, vast, &Memo::default())
    }

    fn weigh(
        &self,
        value: Value,
        remote_star: Value,
        vast: &Integer,
        known: &Memo<Value, Value>,
    ) -> Result<Value, Signal> {
        if let Some(closed_form) = self.as_number_up_star(value) {
            return self.number(match Player::favoured_by(closed_form.number.sign()) {
                Some(player) => vast * &player.sign().into(),
                None => closed_form.ups.clone(),
            });
        }
        known.solve(&value, |&value| {
            self.budget.spend(8)?;
            let options: ByPlayer<OptionList> = ByPlayer::try_new(|player| {
                let toll = self.number(-2 * player.sign())?;
                self.options(value)?[player]
                    .map(|option| self.sum(self.weigh(option, remote_star, vast, known)?, toll))
                    .collect()
            })?;
            let mut weight = self.simplify(options.clone())?;
            // The eccentric case: among the integers that fit, the remote star picks an extreme one.
            if self.as_integer(weight).is_some() {
                weight = match self.relation(value, remote_star)? {
                    Relation::Greater => self.last_integer_before(Player::Left, weight, &options.right)?,
                    Relation::Less => self.last_integer_before(Player::Right, weight, &options.left)?,
                    Relation::Confused | Relation::Equal => Value::ZERO,
                };
            }
            Ok(weight)
        })
    }

    /// The best integer for `player` that is not as good for them as any of `limits`. The integer `fitting` is one such.
    fn last_integer_before(&self, player: Player, fitting: Value, limits: &[Value]) -> Result<Value, Signal> {
        let step = Integer::from(player.sign());
        let mut best: Option<Integer> = None;
        for &limit in limits {
            // The integers that reach a game begin at its stop or just past it.
            let mut integer = &self.summary(limit)?.stops[player].floor() + &(&step + &step);
            while self.as_good(player, self.number(integer.clone())?, limit)? {
                integer = &integer - &step;
            }
            best = Some(best.map_or(integer.clone(), |best| player.opponent().best(best, integer)));
        }
        best.map_or(Ok(fitting), |best| self.number(best))
    }
}
