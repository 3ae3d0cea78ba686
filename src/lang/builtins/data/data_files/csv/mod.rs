//! CSV as a table: which rows and columns count, and which cells are numbers.

mod layout;
mod rows;

use super::{SAMPLE, Strings, b_file, decimal, push};
use crate::base::error::{Error, Result};
use crate::base::signal::Stop;
use crate::engine::Engine;
use crate::lang::object::Object;
use crate::render::{is_decimal, is_numeral, unguarded};
use rows::{Cell, Row, rows};

/// The number that a numeral spells. Codes and dates, such as `007`, `10/12` and `12e45678901`, only look like numbers.
fn number(engine: &Engine, numeral: &str) -> Result<Option<Object>> {
    if let Some((above, below)) = numeral.split_once('/') {
        let (above, below) = (decimal(engine, above)?.to_number(engine)?, decimal(engine, below)?.to_number(engine)?);
        let fraction = below.reciprocal().map(|share| above.times(&share, engine.budget())).transpose()?;
        return Ok(fraction.filter(|fraction| fraction.to_string() == numeral).map(Object::from));
    }
    if let [b'0', b'0'..=b'9', ..] = numeral.trim_start_matches(['-', '−', '+']).as_bytes() {
        return Ok(None);
    }
    match decimal(engine, numeral) {
        Err(error) if error.stop() == Some(Stop::NumberTooLarge) => Ok(None),
        number => number.map(Some),
    }
}

/// Such as `1,5` or `1.234,5`.
fn has_decimal_comma(text: &str) -> bool {
    let ungrouped = |whole: &str| whole.replace(['.', '\u{a0}', '\u{202f}'], "");
    text.split_once(',')
        .is_some_and(|(whole, places)| !whole.is_empty() && is_decimal(&format!("{}.{places}", ungrouped(whole))))
}

/// Whether the point in a decimal could group thousands, as in `1.234`. `None` if it has no point.
fn may_be_grouped(text: &str) -> Option<bool> {
    let (whole, places) = text.trim_start_matches(['-', '−', '+']).split_once('.').filter(|_| is_decimal(text))?;
    Some(
        matches!(whole.as_bytes(), [b'1'..=b'9', ..])
            && whole.len() <= 3
            && places.len() == 3
            && !places.contains(['e', 'E']),
    )
}

fn unclear_number(row: &Row, text: &str, mark: &str) -> Error {
    row.error(&format!("has `{text}`, whose {mark} may be a decimal {mark} or may group thousands")).help(
        r#"save the file with commas between cells, decimal points and no grouping, or get its cells as strings with `read_csv(path, none, "text")`"#,
    )
}

fn check_quotes(row: &Row) -> Result<()> {
    let fault = || row.error("has a quote that is never closed at the end of its cell");
    if row.is_misquoted { Err(fault().help("inside a quoted cell, write a quote twice")) } else { Ok(()) }
}

/// Checks the rows. For each column, up to the last that is not blank, it says whether its numerals are numbers.
fn columns<'t>(
    engine: &Engine,
    rows: impl Iterator<Item = Row<'t>>,
    head: &[Row],
    separator: char,
) -> Result<Vec<bool>> {
    let (width, has_header) = (head[0].cells.len(), layout::starts_with_header(head));
    let (mut has_numbers, mut used) = (vec![true; width], 0);
    let (mut grouped, mut has_decimal_points) = (None, false);
    for (index, row) in rows.enumerate() {
        engine.budget().spend(8 * row.cells.len())?;
        check_quotes(&row)?;
        if row.cuts_in_brackets() > 0 {
            return Err(row.error("is cut inside brackets").help("put quotes round a cell that holds the separator"));
        }
        if row.cells.len() != width {
            return Err(row.error(&format!("has {} cells, but line {} has {width}", row.cells.len(), head[0].line()))
                .help(r#"remove any title or footer row, and put quotes round a cell that holds the separator; `read_csv(path, none, "text")` takes any rows"#));
        }
        for (column, Cell { text, .. }) in row.cells.iter().enumerate().filter(|(_, cell)| !cell.is_blank()) {
            used = used.max(column + 1);
            if is_numeral(text) && (index > 0 || !has_header) && number(engine, text)?.is_none() {
                has_numbers[column] = false;
            }
            if separator != ',' && has_decimal_comma(text) {
                return Err(unclear_number(&row, text, "comma"));
            }
            // Spreadsheets write semicolons where the comma marks decimals, and there a point groups thousands.
            match may_be_grouped(text).filter(|_| separator == ';') {
                Some(true) if grouped.is_none() => grouped = Some(unclear_number(&row, text, "point")),
                Some(false) => has_decimal_points = true,
                _ => {}
            }
        }
    }
    has_numbers.truncate(used);
    grouped.filter(|_| !has_decimal_points).map_or(Ok(has_numbers), Err)
}

fn table(engine: &Engine, text: &str, separator: char) -> Result<Object> {
    // Where even numbers are quoted, quotes say nothing about a cell.
    let mut first_cells = rows(text, separator).take(SAMPLE).flat_map(|row| row.cells);
    let quotes_all = first_cells.any(|cell| cell.is_quoted && cell.text.parse::<f64>().is_ok());
    let filled = || {
        let trimmed = rows(text, separator).map(|row| row.trimmed(quotes_all));
        trimmed.filter(|row| !row.cells.iter().all(Cell::is_blank))
    };
    let head = Vec::from_iter(filled().take(SAMPLE));
    let (titles, mut strings, mut table) = (layout::titles(&head)?, Strings::default(), Vec::new());
    if head.is_empty() {
        return Ok(table.into());
    }
    head[..titles].iter().try_for_each(check_quotes)?;
    let columns = columns(engine, filled().skip(titles), &head[titles..], separator)?;
    for row in filled().skip(titles) {
        let mut cells = Vec::with_capacity(columns.len());
        for (cell, &has_numbers) in row.cells.iter().zip(&columns) {
            let (text, is_string) = unguarded(&cell.text);
            let number = if has_numbers && !is_string && is_numeral(text) { number(engine, text)? } else { None };
            push(engine, &mut cells, number.unwrap_or_else(|| strings.get(text)))?;
        }
        push(engine, &mut table, cells.into())?;
    }
    Ok(table.into())
}

/// The rows of a file. With `as_text`, they are all kept, and every cell is a string just as it was written.
pub(crate) fn read(engine: &Engine, text: &str, named: Option<char>, as_text: bool) -> Result<Object> {
    // Spreadsheets may name the separator on a line of its own. Its line break stays, so that the lines keep their numbers.
    let (named, text) = match text.as_bytes() {
        [b's', b'e', b'p', b'=', own, b'\n' | b'\r', ..] => (named.or(Some(char::from(*own))), &text[5..]),
        _ => (named, text),
    };
    if !as_text
        && named.is_none()
        && let Some(rows) = b_file::rows(engine, text)?
    {
        return Ok(rows);
    }
    let separator = named.map_or_else(|| layout::separator(text), Ok)?;
    if !as_text {
        return table(engine, text, separator);
    }
    let (mut strings, mut table) = (Strings::default(), Vec::new());
    for row in rows(text, separator) {
        check_quotes(&row)?;
        engine.budget().spend(8 * row.cells.len())?;
        push(engine, &mut table, row.cells.iter().map(|cell| strings.get(unguarded(&cell.text).0)).collect())?;
    }
    Ok(table.into())
}
