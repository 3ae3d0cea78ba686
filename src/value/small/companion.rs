//! The companion of a game: the one that does beside a star what the game does alone, as `↑*` does for `↑`.
//!
//! It is `{c(G^L) | c(G^R)}` on the canonical form, with a further move to 0 for each player who wins `G` going second.
//! So 0 and `*` change places. A larger nimber is its own companion, as is a game that is near a number other than 0.

use crate::base::number::Integer;
use crate::base::recursion::Memo;
use crate::base::signal::Signal;
use crate::value::{ByPlayer, OptionList, Value, Values};

impl Values {
    pub fn companion(&self, value: Value) -> Result<Value, Signal> {
        self.accompany(value, &Memo::default())
    }

    fn accompany(&self, value: Value, known: &Memo<Value, Value>) -> Result<Value, Signal> {
        if let Some(closed_form) = self.as_number_up_star(value) {
            let is_own = !closed_form.number.is_zero() || closed_form.star > Integer::ONE;
            return if is_own { Ok(value) } else { self.sum(value, Value::STAR) };
        }
        known.solve(&value, |&value| {
            self.budget.spend(8)?;
            self.simplify(ByPlayer::try_new(|player| {
                let zero = (!self.wins_first(player.opponent(), value)).then_some(Ok(Value::ZERO));
                let options = self.options(value)?[player].map(|option| self.accompany(option, known));
                options.chain(zero).collect::<Result<OptionList, Signal>>()
            })?)
        })
    }
}
