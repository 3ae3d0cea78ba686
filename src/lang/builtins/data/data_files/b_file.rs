//! Rows of numbers with spaces between them, and comments after `#`, as in a b-file of the OEIS.

use super::{SAMPLE, decimal, push};
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::lang::object::Object;
use crate::render::is_decimal;

/// The number of each line that has data, and its words.
fn lines(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let data = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
    let words = data.map(|line| Vec::from_iter(line.split(' ').filter(|word| !word.is_empty())));
    (1..).zip(words).filter(|(_, words)| !words.is_empty())
}

/// The rows, if most of the first lines are such rows.
pub(super) fn rows(engine: &Engine, text: &str) -> Result<Option<Object>> {
    let are_numbers = |words: &[&str]| words.len() > 1 && words.iter().all(|word| is_decimal(word));
    let (fitting, others): (Vec<_>, Vec<_>) = lines(text).take(SAMPLE).partition(|(_, words)| are_numbers(words));
    if fitting.len() <= others.len() {
        return Ok(None);
    }
    let (width, mut rows) = (fitting[0].1.len(), Vec::new());
    for (line, words) in lines(text) {
        if words.len() != width || !are_numbers(&words) {
            return Err(Error::new(format!("line {line} of the file is not a row of {width} numbers, as others are"))
                .help(r#"put `#` before a remark; for one string to a line, write `read_csv(path, ",")`"#));
        }
        let numbers = words.iter().map(|word| decimal(engine, word)).collect::<Result<Object>>()?;
        push(engine, &mut rows, numbers)?;
    }
    Ok(Some(rows.into()))
}
