//! Colour on a terminal.

use std::io::IsTerminal;

pub const DIM: &str = "2";

pub fn wants_colour(stream: impl IsTerminal) -> bool {
    let is_off = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    stream.is_terminal() && !is_off && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// The text in an ANSI style, if colour is wanted.
pub fn paint(text: &str, code: &str, colour: bool) -> String {
    if colour { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
}
