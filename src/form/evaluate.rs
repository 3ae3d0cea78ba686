//! The value of a form. An impartial one is evaluated by mex and exclusive or alone.

use super::{Compound, Form, Game};
use crate::base::error::Result;
use crate::base::number::Integer;
use crate::base::signal::Signal;
use crate::base::stack::deeper;
use crate::base::table::SharedMap;
use crate::engine::Engine;
use crate::value::{ByPlayer, Mex, OptionList, PackedValue, Player, Value};

impl Engine {
    pub fn value(&self, game: &Game) -> Result<Value> {
        match game.form() {
            Form::Value(value) => Ok(*value),
            _ => Ok(self.value_of(self.worth(game)?)?),
        }
    }

    /// Fails with a loopy error if play can go on for ever.
    pub fn worth(&self, game: &Game) -> Result<PackedValue> {
        if let Some(worth) = game.known_value() {
            return Ok(worth);
        }
        self.budget().poll()?;
        let worth = deeper(|| self.worth_afresh(game))?;
        game.remember(worth);
        Ok(worth)
    }

    fn worth_afresh(&self, game: &Game) -> Result<PackedValue> {
        Ok(match game.form() {
            Form::Value(value) => self.worth_of_canonical(*value),
            Form::Options(_) | Form::Impartial(_) => {
                self.worth_from_options(ByPlayer::new(|player| game.written_options(player).unwrap_or(&[])))?
            }
            Form::Sum(parts) => self.worth_of_sum(parts)?,
            Form::Negative(inner) => self.negate(self.worth(inner)?)?,
            Form::Multiple(count, inner) => match self.worth(inner)?.value() {
                Ok(value) => self.values.multiple(count, value)?.into(),
                Err(grundy) => PackedValue::impartial(if count.is_odd() { grundy } else { 0 }),
            },
            Form::Compound(Compound::Ordinal, [base, branch]) => self.ordinal_sum(base, self.value(branch)?)?.into(),
            Form::Compound(_, parts) => self.worth_of_compound(game, parts)?,
            Form::Position(position) => position.worth(self)?,
        })
    }

    #[inline]
    fn worth_of_canonical(&self, value: Value) -> PackedValue {
        let grundy = self
            .values
            .as_nimber(value)
            .and_then(Integer::to_usize)
            .filter(|&size| size < PackedValue::GRUNDY_LIMIT as usize);
        grundy.map_or(value.into(), |grundy| PackedValue::impartial(grundy as u32))
    }

    /// The worth of an impartial form with this Grundy value.
    pub fn pack_nimber(&self, grundy: impl Into<Integer>) -> Result<PackedValue> {
        Ok(self.worth_of_canonical(self.values.nimber(grundy)?))
    }

    #[inline]
    pub fn value_of(&self, worth: PackedValue) -> Result<Value, Signal> {
        worth.value().or_else(|grundy| if grundy == 0 { Ok(Value::ZERO) } else { self.nimber(grundy as usize) })
    }

    fn nimber(&self, size: usize) -> Result<Value, Signal> {
        if size >= 64 {
            return self.values.nimber(size);
        }
        let mut nimbers = self.small_nimbers.borrow_mut();
        for next in nimbers.len()..=size {
            nimbers.push(self.values.nimber(next)?);
        }
        Ok(nimbers[size])
    }

    #[inline]
    pub fn add(&self, g: PackedValue, h: PackedValue) -> Result<PackedValue, Signal> {
        match (g.grundy(), h.grundy()) {
            (Some(g), Some(h)) => Ok(PackedValue::impartial(g ^ h)),
            (Some(0), None) => Ok(h),
            (None, Some(0)) => Ok(g),
            _ => self.add_values(g, h),
        }
    }

    fn add_values(&self, g: PackedValue, h: PackedValue) -> Result<PackedValue, Signal> {
        Ok(self.values.sum(self.value_of(g)?, self.value_of(h)?)?.into())
    }

    #[inline]
    pub fn negate(&self, worth: PackedValue) -> Result<PackedValue, Signal> {
        worth.value().map_or(Ok(worth), |value| Ok(self.values.negative(value)?.into()))
    }

    fn worth_of_sum(&self, parts: &[Game]) -> Result<PackedValue> {
        // Closed forms add up among themselves for nothing, and may cancel.
        let (mut trees, mut closed_forms) = (PackedValue::NIL, PackedValue::NIL);
        for part in parts {
            let worth = self.worth(part)?;
            let is_tree = worth.value().is_ok_and(|value| self.values.as_number_up_star(value).is_none());
            let total = if is_tree { &mut trees } else { &mut closed_forms };
            *total = self.add(*total, worth)?;
        }
        Ok(self.add(trees, closed_forms)?)
    }

    fn worth_from_options(&self, options: ByPlayer<&[Game]>) -> Result<PackedValue> {
        let worths = ByPlayer::try_new(|player| {
            options[player].iter().map(|option| self.descend(|| self.worth(option))).collect::<Result<Vec<_>>>()
        })?;
        if worths.left == worths.right
            && let Some(mut mex) = worths.left.iter().map(|worth| worth.grundy()).collect::<Option<Mex>>()
            && options.left == options.right
        {
            return Ok(PackedValue::impartial(mex.least_missing()));
        }
        let sides = ByPlayer::try_new(|player| worths[player].iter().map(|&worth| self.value_of(worth)).collect())?;
        Ok(self.value_from_options(sides)?.into())
    }

    /// Like `simplify`, but quick for many nimbers, which are all confused with each other.
    pub fn value_from_options(&self, options: ByPlayer<OptionList>) -> Result<Value, Signal> {
        let mexes = ByPlayer::new(|player| {
            (options[player].len() > 8).then(|| self.values.mex_of_nimbers(&options[player])).flatten()
        });
        match mexes.left {
            Some(mex) if mexes.left == mexes.right => self.values.nimber(mex),
            _ => self.values.simplify(options),
        }
    }

    fn ordinal_sum(&self, mut base: &Game, mut branch: Value) -> Result<Value> {
        // The sum is associative, and from the right it needs the options of no compound.
        while let Form::Compound(Compound::Ordinal, [lower, upper]) = base.form() {
            (base, branch) = (lower, deeper(|| self.ordinal_sum(upper, branch))?);
        }
        if let Some(sum) =
            base.as_value().map(|base| self.values.ordinal_sum_in_closed_form(base, branch)).transpose()?.flatten()
        {
            return Ok(sum);
        }
        let options =
            ByPlayer::try_new(|player| self.options(base, player)?.iter().map(|option| self.value(option)).collect())?;
        Ok(self.values.ordinal_sum(&options, branch)?)
    }

    /// These compounds depend on the forms of their parts, so they are remembered by form.
    fn worth_of_compound(&self, game: &Game, parts: &[Game; 2]) -> Result<PackedValue> {
        let known = self.memory::<(), SharedMap<Game, PackedValue>>(&());
        if let Some(worth) = known.get(game) {
            return Ok(worth);
        }
        for part in parts {
            self.worth(part)?;
        }
        self.budget().visit()?;
        let [left, right] = Player::BOTH.map(|player| self.options(game, player));
        let worth = self.worth_from_options(ByPlayer { left: &left?, right: &right? })?;
        known.insert(game, worth);
        Ok(worth)
    }
}
