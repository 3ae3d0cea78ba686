//! Copying a value from one store into another.

use super::{ByPlayer, Value, Values};
use crate::base::signal::Signal;
use crate::base::table::Map;

impl Values {
    /// The value that `value` is in another store. `copies` holds what has been copied from there before.
    pub fn copy_from(&self, other: &Values, value: Value, copies: &mut Map<Value, Value>) -> Result<Value, Signal> {
        let mut waiting = Vec::from_iter((!copies.contains_key(&value)).then_some(value));
        while let Some(&next) = waiting.last() {
            self.budget.poll()?;
            if copies.contains_key(&next) {
                waiting.pop();
            } else if let Some(closed_form) = other.as_number_up_star(next) {
                copies.insert(next, self.closed_form(closed_form)?);
            } else {
                let (options, count) = (other.options(next)?, waiting.len());
                waiting.extend(options.left.chain(options.right).filter(|option| !copies.contains_key(option)));
                if waiting.len() == count {
                    let mut copied = ByPlayer::new(|player| options[player].map(|option| copies[&option]).collect());
                    let copy = self.intern_image(&mut copied, None)?;
                    copies.insert(next, copy);
                    if let Some(&negative) = other.shared.store.node(next).negative().and_then(|it| copies.get(&it)) {
                        self.note_negatives(copy, negative);
                    }
                }
            }
        }
        Ok(copies[&value])
    }
}
