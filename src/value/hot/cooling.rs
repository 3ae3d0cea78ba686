//! Cooling, heating and their relatives: the maps that rebuild a game option by option.
//!
//! Each is `f(G) = {f(G^L) + b | f(G^R) - b}` on the canonical form, for some bonuses `b`, down to a base case.
//!
//! - Cooling by `t` has the bonus `-t`. A game whose temperature is below `t` becomes its mean.
//! - Heating by `T` has the bonus `T`. A number stays as it is.
//! - Overheating from `S` to `T` has the bonus `T`. An integer `n` becomes `n` copies of `S`.
//! - The Norton product by `U` has the bonuses `U + Δ`, for each incentive `Δ` of `U`. An integer `n` becomes `n`
//!   copies of `U`.
//!
//! So `{2|0}` cooled by `1/2` is `{3/2|1/2}`. Cooled by 1 it is `1*`, and by any more it is 1.

use crate::base::number::Dyadic;
use crate::base::recursion::Memo;
use crate::base::signal::Signal;
use crate::value::{ByPlayer, OptionList, Player, Value, Values};

/// The map `f` that is `base(G)` where that is defined, and otherwise `{f(G^L) + bonus | f(G^R) - bonus}` over all bonuses.
struct Rebuild<'a, Base> {
    values: &'a Values,
    base: Base,
    bonuses: &'a [Value],
    known: Memo<Value, Value>,
}

impl<Base: Fn(Value) -> Result<Option<Value>, Signal>> Rebuild<'_, Base> {
    fn apply(&self, value: Value) -> Result<Value, Signal> {
        self.known.solve(&value, |&value| self.apply_afresh(value))
    }

    fn apply_afresh(&self, value: Value) -> Result<Value, Signal> {
        let values = self.values;
        values.budget.spend(8)?;
        if let Some(image) = (self.base)(value)? {
            return Ok(image);
        }
        values.simplify(ByPlayer::try_new(|player| {
            let mut side = OptionList::new();
            for option in values.options(value)?[player] {
                let image = self.apply(option)?;
                for &bonus in self.bonuses {
                    side.push(values.sum(image, values.in_favour_of(player, bonus)?)?);
                }
            }
            Ok::<_, Signal>(side)
        })?)
    }
}

impl Values {
    fn rebuild(
        &self,
        value: Value,
        bonuses: &[Value],
        base: impl Fn(Value) -> Result<Option<Value>, Signal>,
    ) -> Result<Value, Signal> {
        Rebuild { values: self, base, bonuses, known: Memo::default() }.apply(value)
    }

    /// Cools by `t`, which is above -1. At exactly the temperature the infinitesimal stays.
    pub fn cool(&self, value: Value, t: &Dyadic) -> Result<Value, Signal> {
        if t.is_zero() {
            return Ok(value);
        }
        self.rebuild(value, &[self.number(-t)?], |g| {
            (*t > self.temperature(g)?).then(|| self.number(self.mean(g)?)).transpose()
        })
    }

    pub fn freeze(&self, value: Value) -> Result<Value, Signal> {
        if self.as_integer(value).is_some() { Ok(value) } else { self.cool(value, &self.temperature(value)?) }
    }

    pub fn heat(&self, value: Value, by: Value) -> Result<Value, Signal> {
        self.rebuild(value, &[by], |g| Ok(self.as_number(g).map(|_| g)))
    }

    pub fn overheat(&self, value: Value, unit: Value, by: Value) -> Result<Value, Signal> {
        self.scale(value, unit, &[by])
    }

    /// The Norton product: `value` measured in units of `unit`.
    pub fn norton(&self, value: Value, unit: Value) -> Result<Value, Signal> {
        let mut bonuses = OptionList::new();
        for player in Player::BOTH {
            for incentive in self.incentives(player, unit)? {
                bonuses.push(self.sum(unit, incentive)?);
            }
        }
        self.drop_dominated(Player::Left, &mut bonuses)?;
        self.scale(value, unit, &bonuses)
    }

    fn scale(&self, value: Value, unit: Value, bonuses: &[Value]) -> Result<Value, Signal> {
        self.rebuild(value, bonuses, |g| self.as_integer(g).map(|count| self.multiple(count, unit)).transpose())
    }

    /// The simplest game infinitesimally close to `value`.
    /// By Calistrate's theorem it is what remains after heating by star and dropping the stars.
    pub fn reduced(&self, value: Value) -> Result<Value, Signal> {
        let nearby = |g| self.nearby_number(g)?.map(|number| self.number(number)).transpose();
        let cleaned = self.rebuild(value, &[Value::ZERO], nearby)?;
        self.rebuild(self.heat(cleaned, Value::STAR)?, &[Value::ZERO], nearby)
    }
}
