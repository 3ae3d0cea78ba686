//! The author's formulas, with values put in for their `cgt:` expressions.

use super::macros::Macros;
use crate::base::error::Result;
use crate::render::backend::formula::rewritten;
use crate::render::{Run, Setting, Words, tex};
use std::ops::Range;

/// A pair of these, with its number between them, stands for a value while macros are expanded.
const VALUE: char = '\u{E000}';

/// The code of an inline expression, if that is what stands between these backticks. The second form is Quarto's.
pub(crate) fn expression(code: &str) -> Option<&str> {
    code.strip_prefix("cgt:").or(code.strip_prefix("{cgt} "))
}

/// The code of each `cgt:` expression in a formula, and its place with its backticks.
pub(crate) fn expressions(latex: &str) -> Vec<(Range<usize>, &str)> {
    let (mut found, mut done) = (Vec::new(), 0);
    while let Some(start) = latex[done..].find('`').map(|start| done + start) {
        done = latex.len() - latex[start..].trim_start_matches('`').len();
        let ticks = &latex[start..done];
        if let Some((code, _)) = latex[done..].split_once(ticks)
            && let Some(expression) = expression(code.trim_start())
        {
            done += code.len() + ticks.len();
            found.push((start..done, expression));
        }
    }
    found
}

/// Whether a value would read as another between these texts, as `1+*2` would after a minus sign, or `3` after `2`.
fn needs_parentheses(value: &str, [before, after]: [&str; 2]) -> bool {
    const PRODUCTS: [&str; 4] = [r"\cdot", r"\times", "·", "×"];
    let (before, after) = (before.trim_end(), after.trim_start());
    let is_number = value.chars().all(|letter| letter.is_ascii_digit() || letter == '/');
    let is_word = value.chars().all(char::is_alphabetic);
    let is_whole = is_number
        || is_word
        || value.chars().count() == 1
        || value.starts_with(['{', '[']) && value.ends_with(['}', ']']);
    let is_nimber = value.strip_prefix('*').is_some_and(|size| size.parse::<u64>().is_ok());
    let is_operand = before.ends_with(['-', '−', '±'])
        || before.ends_with(r"\pm")
        || PRODUCTS.iter().any(|sign| before.ends_with(sign) || after.starts_with(sign))
        || after.starts_with('^');
    before.ends_with(|letter: char| letter.is_ascii_digit()) && !is_word && !value.starts_with(['{', '['])
        || is_operand && !is_whole && !is_nimber
}

pub(super) struct Formula<'c> {
    /// With no macros left in it.
    latex: String,
    values: Vec<&'c Words>,
    pub is_display: bool,
}

impl<'c> Formula<'c> {
    pub fn new(written: &str, is_display: bool, values: Vec<&'c Words>, macros: &mut Macros) -> Result<Formula<'c>> {
        let mut latex = written.replace(VALUE, "\u{FFFD}");
        for (index, (place, _)) in expressions(written).into_iter().enumerate().rev() {
            let value = format!("{{{VALUE}{index}{VALUE}}}");
            let around = [&written[..place.start], &written[place.end..]];
            let is_enclosed = values.get(index).is_some_and(|value| needs_parentheses(&value.plain, around));
            latex.replace_range(place, &if is_enclosed { format!("({value})") } else { value });
        }
        // On one line, a comment would hide the closing dollar sign from LaTeX, so none is meant.
        if !is_display && !latex.contains('\n') {
            latex = latex.replace(r"\%", "%").replace('%', r"\%");
        }
        // GitHub's other way to write a formula has backticks inside the dollar signs.
        let bare = latex.strip_prefix('`').and_then(|rest| rest.strip_suffix('`')).unwrap_or(&latex);
        Ok(Formula { latex: macros.expand(bare)?.trim_start().into(), values, is_display })
    }

    /// What is left of definitions.
    pub fn is_empty(&self) -> bool {
        self.latex.is_empty()
    }

    pub fn has_values(&self) -> bool {
        !self.values.is_empty()
    }

    pub fn is_only(&self, commands: &[&str]) -> bool {
        commands.contains(&self.latex.trim())
    }

    /// `text` sets each part of a value that is no mathematics, for text mode.
    pub fn latex(&self, text: &dyn Fn(&Run) -> String) -> String {
        let run = |run: &Run| match &run.setting {
            Setting::Math(latex) => latex.clone(),
            _ => format!(r"\text{{{}}}", text(run)),
        };
        let filled = |latex: &str, mark: &str| {
            let piece = |(index, piece): (usize, &str)| match piece
                .parse()
                .ok()
                .and_then(|number: usize| self.values.get(number))
            {
                Some(value) if index % 2 == 1 => [mark, &String::from_iter(value.runs.iter().map(run)), mark].concat(),
                _ => piece.into(),
            };
            latex.split(VALUE).enumerate().map(piece).collect::<String>()
        };
        let in_text = |words: &str| {
            // In text, a value needs dollar signs in place of its braces.
            let words = words
                .replace(&format!("{{{VALUE}"), &VALUE.to_string())
                .replace(&format!("{VALUE}}}"), &VALUE.to_string());
            let pieces = tex::between_dollars(&words).into_iter().enumerate();
            let piece =
                |(index, piece)| if index % 2 == 0 { filled(piece, "$") } else { format!("${}$", filled(piece, "")) };
            pieces.map(piece).collect()
        };
        let latex = rewritten(&self.latex, |math| filled(math, ""), in_text);
        // A space that follows a backslash is a command.
        if latex.trim_end().ends_with('\\') { latex } else { latex.trim_end().into() }
    }
}
