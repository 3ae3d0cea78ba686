//! CSV and JSON, as other programs and people write them.

use crate::base::error::{Error, Result};
use crate::base::number::Rational;
use crate::base::signal::Stop;
use crate::engine::Engine;
use crate::lang::object::Object;
use serde_json::Value as Json;

/// Of two that fit a file, the later wins: a comma may also stand inside a cell, as in `Ann;1,5`.
const SEPARATORS: [u8; 4] = [b'|', b',', b';', b'\t'];
/// Rows that are looked at to find the separator.
const SAMPLE: usize = 200;

/// The number that a decimal spells, perhaps with a sign and an exponent.
fn decimal(engine: &Engine, text: &str) -> Result<Option<Rational>> {
    let (budget, unsigned) = (engine.budget(), text.strip_prefix(['-', '−']).unwrap_or(text));
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    if !is_digits(whole) || !is_digits(fraction) || !is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)) {
        return Ok(None);
    }
    let mut number = Rational::from_decimal(mantissa, budget)?;
    let exponent: i32 = exponent.parse().map_err(|_| Stop::NumberTooLarge)?;
    if exponent != 0 {
        let scale = Rational::from_decimal(if exponent < 0 { "0.1" } else { "10" }, budget)?;
        number = number.times(&scale.pow(&exponent.unsigned_abs().into(), budget)?, budget)?;
    }
    Ok(Some(if unsigned.len() < text.len() { -&number } else { number }))
}

/// The number that a fraction spells, if it is written just as cgt prints it. A date such as `10/12` or `05/07` is not.
fn fraction(engine: &Engine, text: &str) -> Result<Option<Rational>> {
    let Some((above, below)) = text.split_once('/').filter(|_| !text.contains(['e', 'E'])) else { return Ok(None) };
    let factors = decimal(engine, above)?.zip(decimal(engine, below)?.and_then(|below| below.reciprocal()));
    let number = factors.map(|(above, share)| above.times(&share, engine.budget())).transpose()?;
    Ok(number.filter(|number| number.to_string() == text))
}

/// The rows that are not blank, each with its line.
fn records(text: &str, separator: u8) -> impl Iterator<Item = (u64, csv::StringRecord)> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());
    let rows = reader.into_records().flatten().filter(|row| row.iter().any(|cell| !cell.is_empty()));
    rows.map(|row| (row.position().map_or(0, csv::Position::line), row))
}

/// The separator that cuts most rows into the same number of cells. Bars and commas inside games separate nothing.
fn separator_of(text: &str) -> u8 {
    let is_whole = |cell: &str| {
        cell.matches(['{', '(', '[']).count() == cell.matches(['}', ')', ']']).count()
            && cell.matches('"').count().is_multiple_of(2)
    };
    let merit = |separator: u8| {
        let rows: Vec<_> = records(text, separator).take(SAMPLE).map(|(_, row)| row).collect();
        let fitting = |width: usize| rows.iter().filter(|row| row.len() == width && row.iter().all(is_whole)).count();
        // A column of boards has bars in every row but no words between them.
        let is_table = separator != b'|'
            || rows.iter().flatten().any(|cell| cell.contains(|letter: char| letter.is_ascii_digit()));
        let most =
            rows.iter().map(|row| row.len()).filter(|&width| width > 1 && is_table).map(fitting).max().unwrap_or(0);
        if 2 * most >= rows.len() { most } else { 0 }
    };
    let fitting = SEPARATORS.into_iter().map(|separator| (merit(separator), separator)).filter(|&(rows, _)| rows > 0);
    fitting.max_by_key(|&(rows, _)| rows).map_or(b',', |(_, separator)| separator)
}

fn cell(engine: &Engine, text: &str, separator: u8) -> Result<Object> {
    engine.budget().spend(8)?;
    // The apostrophe that keeps a spreadsheet from running a cell is no part of it.
    let text = text
        .strip_prefix('\'')
        .filter(|rest| rest.trim_start_matches('\'').starts_with(['=', '+', '-', '@']))
        .unwrap_or(text);
    if separator != b',' && text.contains(',') && decimal(engine, &text.replace(',', "."))?.is_some() {
        return Err(Error::new(format!(
            "the cell `{text}` has a comma that may be a decimal comma or may group thousands"
        ))
        .help("save the file with decimal points and no grouping"));
    }
    if let Some(number) = fraction(engine, text)? {
        return Ok(number.into());
    }
    let digits = text.trim_start_matches(['-', '−']);
    let is_padded = digits.len() > 1 && digits.starts_with('0') && !digits.starts_with("0.");
    match decimal(engine, text) {
        Ok(Some(number)) if !is_padded => Ok(number.into()),
        // An identifier such as `12e45678901` only looks like a number.
        Err(error) if error.stop() != Some(Stop::NumberTooLarge) => Err(error),
        _ => Ok(text.into()),
    }
}

pub(super) fn csv(engine: &Engine, text: &str, separator: Option<u8>) -> Result<Object> {
    // Spreadsheets may name the separator on a line of its own.
    let (named, text) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', named, b'\n', ..] => (Some(*named), &text[6..]),
        _ => (None, text),
    };
    let separator = separator.or(named).unwrap_or_else(|| separator_of(text));
    // An open quote would swallow the rest of the file, and this last line with it.
    if let Some((line, _)) =
        records(&format!("{text}\nend"), separator).last().filter(|(_, row)| row.as_slice().contains("\nend"))
    {
        return Err(Error::new(format!("a quote on line {line} of the file is never closed"))
            .help("inside a quoted cell, write a quote twice"));
    }
    let filled = |row: &csv::StringRecord| row.iter().filter(|cell| !cell.is_empty()).count();
    // A separator at the end of every row ends the last column, and starts none.
    let is_terminated = records(text, separator).all(|(_, row)| row.iter().next_back() == Some(""));
    let (mut rows, mut first) = (Vec::new(), None);
    for (line, mut row) in records(text, separator) {
        row.truncate(row.len() - usize::from(is_terminated));
        let (first_line, width, is_title) =
            *first.get_or_insert((line, row.len(), filled(&row) == 1 && !row[0].is_empty()));
        if rows.len() == 1
            && is_title
            && filled(&row) > 1
            && (width != 2 || row.len() != 2 || !row.iter().any(|cell| cell.parse::<f64>().is_ok()))
        {
            return Err(Error::new(format!(
                "line {first_line} of the file has a single cell, so it looks like a title above the header"
            ))
            .help("remove the title, so that every row has the same columns"));
        }
        if row.len() != width {
            return Err(Error::new(format!(
                "line {line} of the file has {} cells, but line {first_line} has {width}",
                row.len()
            ))
            .help("remove any title or footer row, and put quotes round a cell that holds the separator"));
        }
        rows.push(row.iter().map(|text| cell(engine, text, separator)).collect::<Result<Object>>()?);
    }
    Ok(rows.into())
}

pub(super) fn json(engine: &Engine, text: &str) -> Result<Object> {
    engine.budget().reserve(text.len().saturating_mul(16))?;
    let documents = serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<Json>, _>>();
    // The library gives this failure no kind of its own.
    let explained = |error: serde_json::Error| match error.to_string().starts_with("recursion limit") {
        true => Error::new("this JSON is nested too deeply: the limit is 127 levels"),
        false => Error::new(format!("the file is not valid JSON: {error}")),
    };
    match documents.map_err(explained)? {
        documents if documents.is_empty() => Err(Error::new("the file is empty, which is not valid JSON")),
        documents if documents.len() == 1 => data(engine, &documents[0]),
        // One document a line.
        documents => data(engine, &documents.into()),
    }
}

fn data(engine: &Engine, json: &Json) -> Result<Object> {
    engine.budget().spend(4)?;
    Ok(match json {
        Json::Null => Object::None,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => decimal(engine, number.as_str())?.map_or_else(|| number.as_str().into(), Object::from),
        Json::String(text) => text[..].into(),
        Json::Array(items) => items.iter().map(|item| data(engine, item)).collect::<Result<_>>()?,
        Json::Object(fields) => Object::record(
            fields.iter().map(|(name, value)| Ok((&name[..], data(engine, value)?))).collect::<Result<Vec<_>>>()?,
        ),
    })
}
