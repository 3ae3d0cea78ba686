//! Questions about the shape of a canonical form: birthday, stops, followers, incentives, and a fixed order for output.
//!
//! The birthday of a value is the height of its canonical form. The stops of a number are that number. Otherwise the
//! Left stop is the greatest Right stop of a Left option, and the Right stop is the least Left stop of a Right option.
//! The values born by day `n + 1` are those whose options are born by day `n`. Dominated options may be dropped, so it
//! is enough to try every pair of antichains: days 0 to 3 give 1, 4, 22 and 1474 values.
//!
//! Invariants:
//!
//! 1. The Left stop is at least the Right stop. They are equal exactly when the game is infinitesimally close to a
//!    number.
//! 2. The order of output is total, and depends on the values alone, never on their ids.

use super::{ByPlayer, NumberUpStar, OptionList, Player, Value, Values};
use crate::base::number::{Dyadic, Integer};
use crate::base::recursion::Memo;
use crate::base::signal::Signal;
use crate::base::sort::try_sort;
use crate::base::table::OrderedSet;
use std::cmp::Ordering;
use std::sync::Arc;

/// What one pass over a value's followers finds out.
#[derive(Clone)]
pub(crate) struct Summary {
    pub birthday: Integer,
    pub stops: ByPlayer<Dyadic>,
    pub all_small: bool,
    /// The nimbers from this one up are not among the followers.
    pub remote_star: Integer,
}

impl Values {
    pub fn summary(&self, value: Value) -> Result<Summary, Signal> {
        if let Some(closed_form) = self.as_number_up_star(value) {
            return Ok(Summary {
                birthday: closed_form.birthday(),
                stops: ByPlayer::new(|_| closed_form.number.clone()),
                all_small: closed_form.number.is_zero(),
                remote_star: &closed_form.star + &2.into(),
            });
        }
        if let Some(summary) = self.shared.summaries.get(&value) {
            return Ok(summary);
        }
        let summary = self.recursions.summary.solve(&value, |&value| self.summary_of_tree(value))?;
        self.shared.summaries.insert(&value, summary.clone());
        Ok(summary)
    }

    fn summary_of_tree(&self, value: Value) -> Result<Summary, Signal> {
        self.budget.spend(8)?;
        let (mut age, mut all_small, mut remote_star) = (Integer::ZERO, true, Integer::ZERO);
        let stops = ByPlayer::try_new(|player| {
            let mut best = None;
            for option in self.options(value)?[player] {
                let option = self.summary(option)?;
                let stop = option.stops[player.opponent()].clone();
                best = Some(best.map_or(stop.clone(), |best| player.best(best, stop)));
                age = option.birthday.max(age.clone());
                remote_star = option.remote_star.max(remote_star.clone());
                all_small &= option.all_small;
            }
            Ok::<_, Signal>(best.expect("a game that is no number has options for both players"))
        })?;
        debug_assert!(stops.left >= stops.right);
        Ok(Summary { birthday: &age + &Integer::ONE, stops, all_small, remote_star })
    }

    /// The number that `value` is infinitesimally close to, if there is one.
    pub fn nearby_number(&self, value: Value) -> Result<Option<Dyadic>, Signal> {
        let stops = self.summary(value)?.stops;
        Ok((stops.left == stops.right).then_some(stops.left))
    }

    /// The canonical options, in an order that depends on their values alone.
    pub fn sorted_options(&self, value: Value) -> Result<Arc<ByPlayer<OptionList>>, Signal> {
        if let Some(sorted) = self.shared.sorted_options.get(&value) {
            return Ok(sorted);
        }
        let options = self.recursions.sorted_options.solve(&value, |&value| {
            self.budget.spend(8)?;
            let mut options = self.options(value)?.map(OptionList::from_iter);
            for player in Player::BOTH {
                self.sort(&mut options[player])?;
            }
            Ok::<_, Signal>(Arc::new(options))
        })?;
        self.shared.sorted_options.insert(&value, options.clone());
        Ok(options)
    }

    /// Sorts into the order of output: closed forms first, then trees by their options.
    pub fn sort(&self, values: &mut [Value]) -> Result<(), Signal> {
        try_sort(values, &mut |&g, &h| self.output_order(g, h))
    }

    fn output_order(&self, mut g: Value, mut h: Value) -> Result<Ordering, Signal> {
        while g != h {
            self.budget.poll()?;
            let key =
                |value| self.as_number_up_star(value).map(|n| (&n.number, n.ups.abs(), n.ups.is_negative(), &n.star));
            match (key(g), key(h)) {
                (Some(g), Some(h)) => return Ok(g.cmp(&h)),
                (None, None) => {}
                (g, h) => return Ok(g.is_none().cmp(&h.is_none())),
            }
            let (own, others) = (self.sorted_options(g)?, self.sorted_options(h)?);
            let side = if own.left != others.left { Player::Left } else { Player::Right };
            match own[side].iter().zip(&others[side]).find(|(a, b)| a != b) {
                Some((&a, &b)) => (g, h) = (a, b),
                None => return Ok(own[side].len().cmp(&others[side].len())),
            }
        }
        Ok(Ordering::Equal)
    }

    /// The value and every value under it, nearest first.
    pub fn followers(&self, value: Value) -> Result<Vec<Value>, Signal> {
        // Each day of a birthday is one more follower.
        self.budget.reserve_list::<Value>(self.summary(value)?.birthday.to_usize().unwrap_or(usize::MAX))?;
        let mut found = OrderedSet::from_iter([value]);
        let mut next = 0;
        while let Some(&follower) = found.get_index(next) {
            self.budget.poll()?;
            next += 1;
            match self
                .as_number_up_star(follower)
                .filter(|closed_form| closed_form.ups.is_zero() && closed_form.star > Integer::ONE)
            {
                // The next nimber down leads to all the others.
                Some(closed_form) => {
                    found.insert(self.closed_form(&closed_form.with(0, &closed_form.star - &Integer::ONE))?);
                }
                None => found.extend(self.sorted_options(follower)?.both().into_iter().flatten()),
            }
        }
        Ok(found.into_iter().collect())
    }

    /// Every value born by the given day, oldest first.
    pub fn born_by(&self, day: usize) -> Result<Vec<Value>, Signal> {
        let mut born = OrderedSet::from_iter([Value::ZERO]);
        for _ in 0..day {
            let mut antichains = vec![OptionList::new()];
            for &value in &born {
                for index in 0..antichains.len() {
                    let confused = |so_far, &other| {
                        Ok::<_, Signal>(so_far && !self.at_most(value, other)? && !self.at_most(other, value)?)
                    };
                    if antichains[index].iter().try_fold(true, confused)? {
                        antichains.push(antichains[index].iter().copied().chain([value]).collect());
                    }
                }
            }
            let mut today = OrderedSet::default();
            for left in &antichains {
                for right in &antichains {
                    self.budget.poll()?;
                    today.insert(self.simplify(ByPlayer { left: left.clone(), right: right.clone() })?);
                }
            }
            let mut today = Vec::from_iter(today);
            self.sort(&mut today)?;
            born.extend(today);
        }
        Ok(born.into_iter().collect())
    }

    /// The maximal gains that `player` can make by one move.
    pub fn incentives(&self, player: Player, value: Value) -> Result<OptionList, Signal> {
        let gain = |option| self.in_favour_of(player, self.difference(option, value)?);
        let mut gains = self.options(value)?[player].map(gain).collect::<Result<_, _>>()?;
        self.drop_dominated(Player::Left, &mut gains)?;
        self.sort(&mut gains)?;
        Ok(gains)
    }

    /// The lines of play, with the players in any order, that end at their first number.
    pub fn stop_count(&self, value: Value) -> Result<Integer, Signal> {
        self.count_stops(value, &Memo::default())
    }

    fn count_stops(&self, value: Value, known: &Memo<Value, Integer>) -> Result<Integer, Signal> {
        // Each heap of Nim has three times the lines of the one before.
        if let Some(NumberUpStar { star, .. }) = self.as_number_up_star(value).filter(|own| own.ups.is_zero()) {
            let triple = Integer::from(3).pow(star, &self.budget)?;
            return Ok(if star.is_zero() { triple } else { (&triple + &triple).div_mod_floor(&3.into()).0 });
        }
        known.solve(&value, |&value| {
            let (options, mut count) = (self.options(value)?, Integer::ZERO);
            for option in options.left.chain(options.right) {
                self.budget.spend(8 + count.bits() as usize / 64)?;
                count = &count + &self.count_stops(option, known)?;
            }
            Ok(count)
        })
    }
}
