//! An author's formula in LaTeX: its tokens, the text inside it, and the signs in it that pdfLaTeX cannot read.

use super::tex;

/// Their argument is text.
const TEXT_COMMANDS: [&str; 11] = [
    r"\text",
    r"\mbox",
    r"\hbox",
    r"\fbox",
    r"\textrm",
    r"\textbf",
    r"\textit",
    r"\textsf",
    r"\texttt",
    r"\textnormal",
    r"\tag",
];
const RAISED: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᴸᴿ", "0123456789+-()nikLR"];
const LOWERED: [&str; 2] = ["₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₙᵢⱼₖₘ", "0123456789+-()nijkm"];

/// Takes a command or a character from the start of a text. At its end, it gives an empty one.
pub(crate) fn token<'t>(text: &mut &'t str) -> &'t str {
    let name = text.strip_prefix('\\').map(|name| name.bytes().take_while(u8::is_ascii_alphabetic).count());
    let (token, rest) = text.split_at(text.ceil_char_boundary(name.map_or(1, |length| 1 + length.max(1))));
    *text = rest;
    token
}

/// Takes what stands before `closing`, outside any braces, and that mark too.
pub(crate) fn up_to<'t>(text: &mut &'t str, closing: &str) -> Option<&'t str> {
    let (mut rest, mut depth) = (*text, 0);
    loop {
        match token(&mut rest) {
            "" => return None,
            mark if mark == closing && depth == 0 => break,
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
    }
    let inside = &text[..text.len() - rest.len() - closing.len()];
    *text = rest;
    Some(inside)
}

/// Takes a command's argument: one token, or what is inside a pair of braces.
pub(crate) fn argument<'t>(text: &mut &'t str) -> Option<&'t str> {
    let mut rest = text.trim_start();
    let argument = match token(&mut rest) {
        "" | "}" => return None,
        "{" => up_to(&mut rest, "}")?,
        single => single,
    };
    *text = rest;
    Some(argument)
}

/// Rewrites a formula's mathematics with one function, and the text in its `\text{…}` and the like with another.
pub(crate) fn rewritten(latex: &str, math: impl Fn(&str) -> String, text: impl Fn(&str) -> String) -> String {
    let (mut written, mut rest, mut start) = (String::new(), latex, 0);
    while !rest.is_empty() {
        let is_text = TEXT_COMMANDS.contains(&token(&mut rest));
        let end = latex.len() - rest.len();
        if is_text && let Some(words) = argument(&mut rest) {
            written += &format!("{}{{{}}}", math(&latex[start..end]), text(words));
            start = latex.len() - rest.len();
        }
    }
    written + &math(&latex[start..])
}

fn on_the_line(letter: char, [small, plain]: [&str; 2]) -> Option<char> {
    small.chars().zip(plain.chars()).find(|&(small, _)| small == letter).map(|(_, plain)| plain)
}

fn math_for_pdflatex(math: &str) -> String {
    let (mut latex, mut letters) = (String::new(), math.chars().peekable());
    while let Some(letter) = letters.next() {
        if letter.is_ascii() {
            latex.push(letter);
        } else if let Some((mark, table)) =
            [('^', RAISED), ('_', LOWERED)].into_iter().find(|&(_, table)| on_the_line(letter, table).is_some())
        {
            let more = std::iter::from_fn(|| letters.next_if(|&next| on_the_line(next, table).is_some()));
            let script =
                String::from_iter([letter].into_iter().chain(more).filter_map(|small| on_the_line(small, table)));
            latex += &format!("{mark}{{{script}}}");
        } else if let Some(command) = tex::formula_symbol(letter) {
            let is_script = latex.ends_with(['^', '_']);
            let gap = if command.ends_with(|last: char| last.is_ascii_alphabetic()) { " " } else { "" };
            latex += &if is_script { format!("{{{command}}}") } else { [command, gap].concat() };
        } else if letter.is_whitespace() {
            latex.push('~');
        } else {
            // In mathematics, pdfLaTeX would drop it.
            latex += &format!(r"{{\textrm{{{}}}}}", text_for_pdflatex(&letter.to_string()));
        }
    }
    latex
}

fn text_for_pdflatex(text: &str) -> String {
    let convert = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.chars().map(|letter| tex::spelling(letter).map_or(letter.into(), String::from)).collect(),
        _ => format!("${}$", for_pdflatex(piece)),
    };
    tex::between_dollars(text).into_iter().enumerate().map(convert).collect()
}

/// The formula with a command for each sign that pdfLaTeX cannot read.
pub(crate) fn for_pdflatex(latex: &str) -> String {
    if latex.is_ascii() { latex.into() } else { rewritten(latex, math_for_pdflatex, text_for_pdflatex) }
}
