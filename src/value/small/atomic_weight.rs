//! Atomic weights.

use crate::base::number::Integer;
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::base::table::Map;
use crate::value::{ByPlayer, OptionList, Player, Relation, Value, Values};

impl Values {
    /// The atomic weight of an all-small game.
    pub fn atomic_weight(&self, value: Value) -> Result<Value, Signal> {
        let remote_star = self.nimber(self.summary(value)?.remote_star)?;
        self.weigh(value, remote_star, &mut Map::default())
    }

    fn weigh(&self, value: Value, remote_star: Value, known: &mut Map<Value, Value>) -> Result<Value, Signal> {
        if let Some(closed_form) = self.as_number_up_star(value) {
            return self.number(closed_form.ups.clone());
        }
        if let Some(&weight) = known.get(&value) {
            return Ok(weight);
        }
        self.budget.spend(8)?;
        let options: ByPlayer<OptionList> = ByPlayer::try_new(|player| {
            let toll = self.number(-2 * player.sign())?;
            self.options(value)?[player]
                .map(|option| self.sum(deeper(|| self.weigh(option, remote_star, known))?, toll))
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
        known.insert(value, weight);
        Ok(weight)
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
