//! A value as one line of text that holds no id, for checkpoints.
//!
//! Each follower is a word, and comes after its options. A closed form is `numerator,exponent,ups,star`. Any other lists the
//! places of its options, as in `0.2|1`. The last word is the value itself.

use super::{ByPlayer, NumberUpStar, OptionList, Value, Values};
use crate::base::number::{Dyadic, Integer};
use crate::base::signal::Signal;
use crate::base::table::OrderedSet;

/// A larger value would take longer to write than it is likely to save.
const MOST_FOLLOWERS: usize = 1 << 14;

fn signed(word: &str) -> Option<Integer> {
    match word.strip_prefix('-') {
        Some(size) => Some(-&Integer::read(size)?),
        None => Integer::read(word),
    }
}

impl Values {
    /// `None` if it is too large.
    pub fn text(&self, value: Value) -> Result<Option<String>, Signal> {
        let (mut written, mut words, mut waiting) = (OrderedSet::default(), Vec::new(), vec![value]);
        while let Some(&next) = waiting.last() {
            self.budget.spend(16)?;
            if written.len() > MOST_FOLLOWERS {
                return Ok(None);
            } else if written.contains(&next) {
                waiting.pop();
                continue;
            } else if let Some(NumberUpStar { number, ups, star }) = self.as_number_up_star(next) {
                words.push(format!("{},{},{ups},{star}", number.numerator(), number.exponent()));
            } else {
                let (options, count) = (self.sorted_options(next)?, waiting.len());
                waiting.extend(options.left.iter().chain(&options.right).filter(|option| !written.contains(*option)));
                if waiting.len() > count {
                    continue;
                }
                let places = |side: &OptionList| {
                    Vec::from_iter(side.iter().filter_map(|option| Some(written.get_index_of(option)?.to_string())))
                        .join(".")
                };
                words.push(options.both().map(places).join("|"));
            }
            written.insert(next);
        }
        Ok(Some(words.join(" ")))
    }

    /// `None` if this is not what [`Self::text`] writes.
    pub fn read(&self, text: &str) -> Result<Option<Value>, Signal> {
        let mut values: Vec<Value> = Vec::new();
        for word in text.split(' ') {
            let side = |places: &str| {
                places.split('.').map(|place| values.get(place.parse::<usize>().ok()?).copied()).collect()
            };
            let closed_form = || {
                let [numerator, exponent, ups, star] =
                    word.split(',').map(signed).collect::<Option<Vec<_>>>()?.try_into().ok()?;
                let exponent = u32::try_from(exponent.to_i64()?).ok().filter(|_| !star.is_negative())?;
                Some(NumberUpStar { number: Dyadic::new(numerator, exponent.into()), ups, star })
            };
            values.push(match (word.split_once('|').map(|(left, right)| (side(left), side(right))), closed_form()) {
                (Some((Some(left), Some(right))), _) => self.simplify(ByPlayer { left, right })?,
                (_, Some(closed_form)) => self.closed_form(&closed_form)?,
                _ => return Ok(None),
            });
        }
        Ok(values.pop())
    }
}
