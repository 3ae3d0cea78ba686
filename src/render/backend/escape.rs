//! Keeps users' text as text in each format.

pub(crate) use super::control::{one_line, visible};
use super::tex;

/// A string as it is written in a program.
pub(crate) fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => literal.extend(['\\', letter]),
            '\n' | '\r' | '\t' => literal.extend(letter.escape_default()),
            _ if letter.is_control() => literal.extend(letter.escape_unicode()),
            _ => literal.push(letter),
        }
    }
    literal + "\""
}

/// A literal in ASCII alone.
pub(crate) fn code_points(literal: &str) -> String {
    let escaped = |letter: char| if letter.is_ascii() { letter.into() } else { letter.escape_unicode().to_string() };
    literal.chars().map(escaped).collect::<Vec<String>>().concat()
}

/// For LaTeX's text mode. In a `typewriter` font, bars and angle brackets stand for themselves.
pub(crate) fn latex(text: &str, typewriter: bool) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '|' | '<' | '>' if !typewriter => escaped.extend(['$', letter, '$']),
            '-' if escaped.ends_with('-') && !typewriter => escaped += "{}-",
            // After a line break, LaTeX would take these for its arguments.
            '[' | '*' if escaped.trim_end().is_empty() && !typewriter => escaped.extend(['{', letter, '}']),
            _ if letter.is_control() => escaped.push(' '),
            _ => match tex::spelling(letter) {
                Some(spelling) => escaped += spelling,
                None => escaped.push(letter),
            },
        }
    }
    escaped
}

pub(crate) fn xml(text: &str) -> String {
    one_line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(crate) fn dot(text: &str) -> String {
    one_line(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// The ASCII spelling of the symbols that the product's own strings use.
pub(crate) fn ascii(text: &str) -> String {
    let spellings = [('‖', "||"), ('≤', "<="), ('≥', ">="), ('→', "->"), ('∞', "inf"), ('…', "...")];
    spellings.iter().fold(text.to_string(), |text, (symbol, spelling)| text.replace(*symbol, spelling))
}

/// A graph in DOT, with a line of text under it.
pub(crate) fn dot_with_note(mut graph: String, note: &str) -> String {
    graph.insert_str(graph.len() - 1, &format!("  label=\"{}\";\n", dot(note)));
    graph
}
