//! How a cell of CSV is marked, so that neither a spreadsheet nor `read_csv` takes text for a formula or a number.

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Such as `12`, `-0.5`, `.5` or `1e3`.
pub(crate) fn is_decimal(text: &str) -> bool {
    let unsigned = text.strip_prefix(['-', '−', '+']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, places) = mantissa.split_once('.').unwrap_or(("", mantissa));
    (whole.is_empty() || is_digits(whole))
        && is_digits(places)
        && is_digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent))
}

/// A decimal, or one integer over another.
pub(crate) fn is_numeral(text: &str) -> bool {
    match text.split_once('/') {
        Some((above, below)) => is_digits(above.strip_prefix('-').unwrap_or(above)) && is_digits(below),
        None => is_decimal(text),
    }
}

/// Whether a spreadsheet would run a cell, were it not for any apostrophes in front.
fn looks_like_formula(text: &str) -> bool {
    let bare = text.trim_start_matches('\'');
    bare.starts_with(['\t', '\r', '\n']) || bare.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Quotes cannot mark a string of digits, as many programs quote every cell. Spreadsheets show `="007"` as the text `007`.
pub(super) fn guarded(text: &str, is_string: bool) -> String {
    if is_string && is_numeral(text) && !text.starts_with('+') {
        format!("=\"{text}\"")
    } else if looks_like_formula(text) && !text.strip_prefix('-').is_some_and(is_digits) {
        format!("'{text}")
    } else {
        text.into()
    }
}

/// A cell without its mark, and whether the mark shows it to be a string.
pub(crate) fn unguarded(cell: &str) -> (&str, bool) {
    let numeral = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).filter(|text| is_numeral(text));
    match (numeral, cell.strip_prefix('\'')) {
        (Some(numeral), _) => (numeral, true),
        // A fraction may have a minus sign, but no number is saved with a plus sign.
        (_, Some(rest)) if looks_like_formula(rest) => (rest, rest.starts_with('+')),
        _ => (cell, false),
    }
}
