//! Small games: atomic weights and uptimals.

use super::{ByPlayer, Numeral, OptionList, Player, Relation, Value, Values};
use crate::budget::{Stop, deeper};
use crate::memo::Map;
use crate::number::{Dyadic, Integer};
use smallvec::smallvec;

/// `number + *star + digits[0]·↑ + digits[1]·↑² + …`
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Uptimal {
    pub number: Dyadic,
    pub star: Integer,
    pub digits: Vec<Integer>,
}

impl Values {
    /// The atomic weight of an all-small game.
    pub fn atomic_weight(&self, value: Value) -> Result<Value, Stop> {
        let remote_star = self.nimber(self.summary(value)?.remote_star)?;
        self.weigh(value, remote_star, &mut Map::default())
    }

    fn weigh(&self, value: Value, remote_star: Value, known: &mut Map<Value, Value>) -> Result<Value, Stop> {
        if let Some(numeral) = self.as_numeral(value) {
            return self.number(numeral.ups.clone());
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
    fn last_integer_before(&self, player: Player, fitting: Value, limits: &[Value]) -> Result<Value, Stop> {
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

    /// `↑ + ↑² + … + ↑ⁿ`, which is `{↑ + … + ↑ⁿ⁻¹ | *}`.
    pub fn up_powers_to(&self, n: usize) -> Result<Value, Stop> {
        (0..n).try_fold(Value::ZERO, |total, _| {
            self.budget.poll()?;
            self.simplify(ByPlayer { left: smallvec![total], right: smallvec![Value::STAR] })
        })
    }

    /// `↑ⁿ`, which is `{0 | * - ↑ - … - ↑ⁿ⁻¹}`, for `n` from 1.
    pub fn up_power(&self, n: usize) -> Result<Value, Stop> {
        let reply = self.difference(Value::STAR, self.up_powers_to(n - 1)?)?;
        self.simplify(ByPlayer { left: smallvec![Value::ZERO], right: smallvec![reply] })
    }

    pub fn uptimal(&self, uptimal: &Uptimal) -> Result<Value, Stop> {
        let start =
            self.numeral(&Numeral { number: uptimal.number.clone(), ups: Integer::ZERO, star: uptimal.star.clone() })?;
        let mut digits = uptimal.digits.iter().zip(1..).filter(|(digit, _)| !digit.is_zero());
        digits.try_fold(start, |total, (digit, place)| self.sum(total, self.multiple(digit, self.up_power(place)?)?))
    }

    /// Writes `value` as an uptimal, if it is one.
    pub fn uptimal_expansion(&self, value: Value) -> Result<Option<Uptimal>, Stop> {
        if let Some(Numeral { number, ups, star }) = self.as_numeral(value).cloned() {
            return Ok(Some(Uptimal { number, star, digits: Vec::from_iter((!ups.is_zero()).then_some(ups)) }));
        }
        let Some(number) = self.nearby_number(value)? else { return Ok(None) };
        let small = self.difference(value, self.number(number.clone())?)?;
        let summary = self.summary(small)?;
        let weight = if summary.all_small { self.as_integer(self.atomic_weight(small)?) } else { None };
        let Some(ups) = weight else { return Ok(None) };
        // No digit of an uptimal, and no count of them, exceeds its birthday.
        let limit = summary.birthday.to_i64().unwrap_or(i64::MAX);
        for star in 0..summary.remote_star.to_usize().unwrap_or(usize::MAX) {
            let rest = self.difference(small, self.numeral(&Numeral::default().with(ups.clone(), star))?)?;
            if let Some(digits) = self.later_digits(rest, limit)? {
                return Ok(Some(Uptimal {
                    number,
                    star: star.into(),
                    digits: [ups.clone()].into_iter().chain(digits).collect(),
                }));
            }
        }
        Ok(None)
    }

    /// The digits from `↑²` on. Each power is infinitesimal beside the one before, so rounding finds each digit.
    fn later_digits(&self, mut rest: Value, limit: i64) -> Result<Option<Vec<Integer>>, Stop> {
        let mut digits = Vec::new();
        while rest != Value::ZERO {
            let unit = self.up_power(digits.len() + 2)?;
            let mut digit = 0_i64;
            loop {
                let ahead = match self.relation(rest, Value::ZERO)? {
                    Relation::Equal => break,
                    Relation::Greater => Player::Left,
                    Relation::Less => Player::Right,
                    Relation::Confused => return Ok(None),
                };
                let step = self.in_favour_of(ahead, unit)?;
                let reduced = self.difference(rest, step)?;
                if !self.as_good(ahead, reduced, self.negative(rest)?)? {
                    break;
                }
                (rest, digit) = (reduced, digit + i64::from(ahead.sign()));
                if digit.abs() > limit {
                    return Ok(None);
                }
            }
            digits.push(digit.into());
            if digits.len() as i64 > limit {
                return Ok(None);
            }
        }
        Ok(Some(digits))
    }
}
