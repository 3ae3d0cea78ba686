//! Control characters, which no format may pass on as they are.

/// Replaces each character that a terminal would obey with its picture, leaving tabs and line breaks.
pub(crate) fn visible(letter: char) -> char {
    match letter {
        '\t' | '\n' => letter,
        '\0'..' ' => char::from_u32(0x2400 + u32::from(letter)).unwrap_or(letter),
        '\u{7F}'..='\u{9F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}' => '\u{FFFD}',
        _ => letter,
    }
}

/// The same for a whole text, with a space for each tab and line break.
pub(crate) fn one_line(text: &str) -> String {
    text.chars().map(|letter| if matches!(letter, '\t' | '\n') { ' ' } else { visible(letter) }).collect()
}
