//! CSV, b-files and JSON, as other programs and people write them.

mod b_file;
pub(crate) mod csv;
pub(crate) mod json;

use crate::base::error::Result;
use crate::base::number::Rational;
use crate::base::signal::Stop;
use crate::base::table::Map;
use crate::engine::Engine;
use crate::lang::object::Object;

/// So many rows are looked at to find the layout of a file.
const SAMPLE: usize = 200;

/// The number that a text spells, which must pass [`is_decimal`](crate::render::is_decimal).
fn decimal(engine: &Engine, text: &str) -> Result<Object> {
    if let Ok(integer) = text.parse::<i64>() {
        return Ok(integer.into());
    }
    let (budget, unsigned) = (engine.budget(), text.trim_start_matches(['-', '−', '+']));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let mut number = Rational::from_decimal(&format!("0{mantissa}"), budget)?;
    let exponent: i32 = exponent.parse().map_err(|_| Stop::NumberTooLarge)?;
    if exponent != 0 {
        let scale = Rational::from_decimal(if exponent < 0 { "0.1" } else { "10" }, budget)?;
        number = number.times(&scale.pow(&exponent.unsigned_abs().into(), budget)?, budget)?;
    }
    Ok(if text.starts_with(['-', '−']) { -&number } else { number }.into())
}

/// Adds to a list that may grow long, within the limits.
fn push(engine: &Engine, list: &mut Vec<Object>, item: Object) -> Result<()> {
    if list.len() == list.capacity() {
        engine.budget().reserve_list::<Object>(list.len())?;
    }
    list.push(item);
    Ok(engine.budget().spend(8)?)
}

/// Data repeats its keys and its labels, so equal short strings share their memory.
#[derive(Default)]
struct Strings(Map<Box<str>, Object>);

impl Strings {
    const MOST: usize = 1 << 16;
    const LONGEST: usize = 64;

    fn get(&mut self, text: &str) -> Object {
        if text.len() > Strings::LONGEST {
            return text.into();
        }
        if let Some(string) = self.0.get(text) {
            return string.clone();
        }
        if self.0.len() == Strings::MOST {
            self.0.clear();
        }
        self.0.entry(text.into()).or_insert(text.into()).clone()
    }
}
