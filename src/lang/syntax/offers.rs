//! Text that a message offers the user to type. It is put together from theirs, and offered only if it parses.

use super::operands::{LONGEST, first_operand, last_operand};
use super::{Reader, read};
use crate::base::budget::Budget;
use crate::base::error::Error;
use std::ops::Range;

/// The `candidate` if it is short and parses, and otherwise an `example` of the same kind.
pub(crate) fn offer(candidate: String, example: &str) -> String {
    if is_fit_to_offer(&candidate) { candidate } else { example.into() }
}

fn is_fit_to_offer(text: &str) -> bool {
    let parses = || {
        read(text, &Budget::default(), true).is_ok_and(|parsed| matches!(&parsed[..], [only] if only.statement.is_ok()))
    };
    text.chars().take(LONGEST + 1).count() <= LONGEST
        && !text.contains(['\n', '\r', '`'])
        && !text.starts_with([' ', '_'])
        && parses()
}

/// What a text is for, how to write it, and an example in case that does not parse.
pub(super) type Reading<'r> = (&'r str, String, &'r str);

impl Reader<'_> {
    pub(super) fn offer(&self, candidate: String, example: &str) -> String {
        if self.is_trial { example.into() } else { offer(candidate, example) }
    }

    pub(super) fn operands_around(&self, operator: Range<usize>) -> (&str, &str) {
        (last_operand(&self.text[..operator.start]), first_operand(&self.text[operator.end..]))
    }

    pub(super) fn two_readings(&self, first: Reading, second: Reading) -> Error {
        let are_fit = !self.is_trial && is_fit_to_offer(&first.1) && is_fit_to_offer(&second.1);
        let [first, second] = [first, second]
            .map(|(meaning, text, example)| format!("`{}` {meaning}", if are_fit { &text } else { example }));
        Error::new("this can be read in two ways").help(format!("write {first}, or {second}"))
    }
}
