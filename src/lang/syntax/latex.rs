//! Rewrites statements that hold LaTeX into plain notation, keeping where each character came from.

use super::mistakes::{brief, two_readings};
use super::numeral::SUPERSCRIPTS;
use super::{MAX_NESTING, too_deep};
use crate::base::error::{Error, ErrorKind, Result, Span};
use crate::base::stack::deeper;

/// What each command stands for. Commands that only change size, space or font stand for nothing.
fn symbol(command: &str) -> Option<&'static str> {
    Some(match command {
        "{" | "lbrace" => "{",
        "}" | "rbrace" => "}",
        "langle" => "⟨",
        "rangle" => "⟩",
        "mid" | "vert" => "|",
        "|" | "Vert" | "parallel" | "gtrless" | "lessgtr" => "‖",
        "ast" | "star" => "∗",
        "uparrow" => "↑",
        "downarrow" => "↓",
        "Uparrow" => "⇑",
        "Downarrow" => "⇓",
        "pm" => "±",
        "cdot" => "·",
        "times" => "×",
        "oplus" => "⊕",
        "colon" => ":",
        "le" | "leq" | "leqslant" => "≤",
        "ge" | "geq" | "geqslant" => "≥",
        "lt" => "<",
        "gt" => ">",
        "ne" | "neq" => "≠",
        "approx" => "≈",
        "nless" => "≮",
        "ngtr" => "≯",
        "nleq" | "rhd" => "⧐",
        "ngeq" | "lhd" => "⧏",
        "in" => "∈",
        "notin" => "∉",
        "mapsto" => "=>",
        "emptyset" | "varnothing" => "∅",
        "&" => "&",
        "_" => "_",
        "%" => "%",
        "," | ";" | ":" | " " | "\\" | "quad" | "qquad" | "thinspace" => " ",
        "!" | "(" | ")" | "[" | "]" | "left" | "right" | "middle" | "displaystyle" | "textstyle" => "",
        "text" | "texttt" | "textrm" | "textbf" | "textsc" | "mathrm" | "mathbf" | "mathit" | "mathsf" | "mathtt"
        | "mathord" | "mathbin" | "mathrel" | "operatorname" => "",
        _ if matches!(command.to_lowercase().trim_end_matches(['l', 'r', 'm']), "big" | "bigg") => "",
        _ => return None,
    })
}

/// The letters, or the one sign, after a backslash.
fn command_name(text: &str) -> &str {
    let letters = text.find(|letter: char| !letter.is_ascii_alphabetic()).unwrap_or(text.len());
    &text[..letters.max(text.ceil_char_boundary(1))]
}

/// What `\not` makes of the relation that `text` starts with, and that relation's length.
fn negated(text: &str) -> Option<(&'static str, usize)> {
    let start = text.trim_start_matches(' ');
    let (relation, length) = match start.strip_prefix('\\').map(command_name) {
        Some(name) => (symbol(name)?, 1 + name.len()),
        None => (start.get(..1)?, 1),
    };
    let opposites = [("<", "≮"), (">", "≯"), ("=", "≠"), ("≈", "≠"), ("≤", "⧐"), ("≥", "⧏"), ("∈", "∉")];
    opposites.into_iter().find(|pair| pair.0 == relation).map(|pair| (pair.1, text.len() - start.len() + length))
}

/// The length of the string or comment that `text` starts with, if it starts with one.
pub(super) fn quoted_or_comment(text: &str) -> Option<usize> {
    let mut letters = text.char_indices();
    let closers: &[char] = match letters.next()?.1 {
        '#' => return Some(text.find(['\n', '\r']).unwrap_or(text.len())),
        '"' => &['"'],
        '“' => &['"', '”'],
        _ => return None,
    };
    while let Some((at, letter)) = letters.next() {
        if closers.contains(&letter) {
            return Some(at + letter.len_utf8());
        }
        if letter == '\\' {
            letters.next();
        }
    }
    Some(text.len())
}

/// Where the statement at `start` ends, and whether it holds a LaTeX command.
fn extent(text: &str, start: usize) -> (usize, bool) {
    let (mut at, mut depth, mut has_command) = (start, 0_usize, false);
    while let Some(mut letter) = text[at..].chars().next() {
        let mut length = quoted_or_comment(&text[at..]).unwrap_or(letter.len_utf8());
        if letter == '\\' {
            has_command = true;
            letter = text[at + 1..]
                .chars()
                .next()
                .inspect(|escaped| length += escaped.len_utf8())
                .filter(|escaped| "{}".contains(*escaped))
                .unwrap_or(' ');
        }
        at += length;
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            '\n' | '\r' | ';' if depth == 0 => break,
            _ => {}
        }
    }
    (at, has_command)
}

/// The plain text and the origin of each of its bytes, or `None` if there is no LaTeX.
pub(super) fn rewrite(text: &str) -> Result<Option<(String, Vec<Span>)>> {
    if !text.contains(['\\', '$']) {
        return Ok(None);
    }
    let mut rewriter = Rewriter { text, at: 0, end: 0, plain: String::new(), origins: Vec::new() };
    while rewriter.at < text.len() {
        let has_command;
        (rewriter.end, has_command) = extent(text, rewriter.at);
        while rewriter.at < rewriter.end {
            if has_command { rewriter.translate(0)? } else { rewriter.copy() }
        }
    }
    Ok((rewriter.plain != text).then_some((rewriter.plain, rewriter.origins)))
}

struct Rewriter<'a> {
    text: &'a str,
    at: usize,
    /// The end of the current statement.
    end: usize,
    plain: String,
    origins: Vec<Span>,
}

impl<'a> Rewriter<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    /// Writes `plain` in place of the next `length` bytes.
    fn put(&mut self, plain: &str, length: usize) {
        self.plain.push_str(plain);
        self.origins.resize(self.plain.len(), Span::new(self.at..self.at + length));
        self.at += length;
    }

    fn copy(&mut self) {
        let rest = self.rest();
        for letter in rest[..quoted_or_comment(rest).unwrap_or(rest.ceil_char_boundary(1))].chars() {
            self.put(if rest.starts_with('$') { ' ' } else { letter }.encode_utf8(&mut [0; 4]), letter.len_utf8());
        }
    }

    fn last(&self) -> char {
        self.plain.trim_end_matches(' ').chars().next_back().unwrap_or(' ')
    }

    /// Writes a symbol, closing up the spaces inside a numeral or a run of bars.
    fn put_symbol(&mut self, plain: &str, length: usize) {
        let (last, next) = (self.last(), plain.chars().next().unwrap_or(' '));
        let (arrow, star, digit) = (|letter| "↑↓⇑⇓".contains(letter), |letter| "∗*".contains(letter), char::is_numeric);
        let joined = (digit(last) || arrow(last)) && (arrow(next) || star(next))
            || (arrow(last) || star(last) || last == '-') && digit(next)
            || last == '∗' && (next.is_alphabetic() || next == '(')
            || "|‖".contains(last) && "|‖".contains(next);
        if joined {
            self.close_up();
        }
        self.put(plain, length);
    }

    fn close_up(&mut self) {
        self.plain.truncate(self.plain.trim_end_matches(' ').len());
        self.origins.truncate(self.plain.len());
    }

    fn translate(&mut self, depth: usize) -> Result<()> {
        let rest = self.rest();
        let letter = rest.chars().next().unwrap_or(' ');
        match letter {
            '\\' => self.command(depth)?,
            '{' => self.argument(depth)?,
            '"' => self.string(),
            '#' | '“' | '$' => self.copy(),
            '~' => self.put(" ", 1),
            '*' if self.may_be_product() => {
                return Err(two_readings(("for a product", "\\cdot"), ("for a star", "\\ast"))
                    .at(Span::new(self.at..self.at + 1)));
            }
            '^' | '_' if "↑↓".contains(self.last()) => self.order_of_arrow()?,
            '^' => self.parenthesised("^(", 1, depth)?,
            _ => self.put_symbol(&rest[..letter.len_utf8()], letter.len_utf8()),
        }
        Ok(())
    }

    /// Whether a `*` stands between spaces and operands. LaTeX ignores the spaces, but plain notation does not.
    fn may_be_product(&self) -> bool {
        let next = self.rest()[1..].trim_start_matches(' ');
        let starts_operand = match next.strip_prefix('\\').map(command_name) {
            Some(name) => {
                name.ends_with("frac") || matches!(symbol(name), Some("{" | "⟨" | "±" | "∗" | "↑" | "↓" | "⇑" | "⇓"))
            }
            None => next.starts_with(|letter: char| letter.is_alphanumeric() || "-−±([{↑↓⇑⇓".contains(letter)),
        };
        let follows_numeral = self.last().is_numeric() || "↑↓⇑⇓".contains(self.last());
        follows_numeral && self.plain.ends_with(' ') && self.rest()[1..].starts_with(' ') && starts_operand
    }

    /// Copies a string, less the backslashes that LaTeX needs in it.
    fn string(&mut self) {
        let end = self.at + quoted_or_comment(self.rest()).unwrap_or(1);
        while self.at < end {
            let rest = self.rest();
            let length = if rest.starts_with('\\') { rest.ceil_char_boundary(2) } else { rest.ceil_char_boundary(1) };
            self.put(
                if length == 2
                    && rest.starts_with('\\')
                    && rest[1..].starts_with(['#', '_', '&', '%', '$', '{', '}', ' '])
                {
                    &rest[1..2]
                } else {
                    &rest[..length]
                },
                length,
            );
        }
    }

    fn command(&mut self, depth: usize) -> Result<()> {
        let rest = &self.rest()[1..];
        let name = command_name(rest);
        if matches!(name, "frac" | "tfrac" | "dfrac" | "nicefrac") {
            return self.fraction(1 + name.len(), depth);
        }
        if name == "not" {
            let (symbol, length) = negated(&rest[name.len()..]).ok_or_else(|| {
                Error::new("`\\not` can only stand before `=`, `<`, `>`, `\\le`, `\\ge`, `\\approx` or `\\in`")
                    .help("write `not` before the whole comparison")
                    .at(Span::new(self.at..self.at + 1 + name.len()))
            })?;
            self.put_symbol(symbol, 1 + name.len() + length);
            return Ok(());
        }
        let unknown = || {
            Error::new(format!("`\\{}` is not a LaTeX command that cgt knows", brief(name)))
                .help("it knows those that games are written with, such as `\\{`, `\\mid`, `\\ast`, `\\uparrow`, `\\pm` and `\\frac`")
                .at(Span::new(self.at..self.at + 1 + name.len()))
        };
        self.put_symbol(symbol(name).ok_or_else(unknown)?, 1 + name.len());
        Ok(())
    }

    /// The digits that make up the whole of the argument at the start of `text`, and the argument's length.
    fn digits_argument(text: &str) -> Option<(&str, usize)> {
        let start = text.trim_start_matches(' ');
        let (inside, length) = match start.strip_prefix('{') {
            Some(inside) => inside
                .find(|letter: char| !letter.is_ascii_digit() && letter != ' ')
                .filter(|&end| inside[end..].starts_with('}'))
                .map(|end| (inside[..end].trim(), end + 2))?,
            None => (start.get(..1)?, 1),
        };
        (!inside.is_empty() && inside.bytes().all(|byte| byte.is_ascii_digit()))
            .then_some((inside, text.len() - start.len() + length))
    }

    fn fraction(&mut self, length: usize, depth: usize) -> Result<()> {
        let rest = &self.rest()[length..];
        if let Some((numerator, first)) = Self::digits_argument(rest)
            && let Some((denominator, second)) = Self::digits_argument(&rest[first..])
        {
            // Unicode's invisible plus and fraction slash keep `1\frac12` one number.
            let follows_digit = self.last().is_ascii_digit();
            let before = self.plain.trim_end_matches(' ').trim_end_matches(|letter: char| letter.is_ascii_digit());
            let mixed = follows_digit && !before.ends_with(['⁄', '.']);
            if mixed {
                self.close_up();
            } else if follows_digit {
                self.put(" ", 0);
            }
            self.put_symbol(
                &format!("{}{numerator}⁄{denominator}", if mixed { "\u{2064}" } else { "" }),
                length + first + second,
            );
            if self.rest().starts_with(|next: char| next.is_ascii_digit()) {
                self.put(" ", 0);
            }
            return Ok(());
        }
        self.parenthesised("((", length, depth)?;
        self.parenthesised("/(", 0, depth)?;
        self.put(")", 0);
        Ok(())
    }

    fn parenthesised(&mut self, opening: &str, length: usize, depth: usize) -> Result<()> {
        self.put(opening, length);
        self.argument(depth)?;
        self.put(")", 0);
        Ok(())
    }

    /// Translates one character, one command, or a group without its braces.
    fn argument(&mut self, depth: usize) -> Result<()> {
        self.at = self.end - self.rest().trim_start_matches(' ').len();
        let opener = Span::new(self.at..self.at + self.rest().ceil_char_boundary(1));
        if depth >= MAX_NESTING {
            return Err(too_deep().at(opener));
        }
        let grouped = self.rest().starts_with('{');
        self.at += usize::from(grouped);
        while !(grouped && self.rest().starts_with('}')) {
            if self.rest().is_empty() {
                return Err(Error::new("this LaTeX group is never closed")
                    .help("close it with `}`; a game's braces are `\\{` and `\\}`")
                    .of_kind(ErrorKind::Unfinished)
                    .at(opener));
            }
            deeper(|| self.translate(depth + 1))?;
            if !grouped {
                return Ok(());
            }
        }
        self.at += 1;
        Ok(())
    }

    /// `^2`, `^{2}` or `^{[2]}` after an arrow.
    fn order_of_arrow(&mut self) -> Result<()> {
        let rest = &self.rest()[1..];
        self.close_up();
        if let Some((digits, length)) = Self::digits_argument(rest) {
            let raised: String =
                digits.bytes().filter_map(|digit| SUPERSCRIPTS.chars().nth(usize::from(digit - b'0'))).collect();
            self.put(&raised, 1 + length);
        } else if rest.starts_with("{[") {
            self.put("", 1);
        } else {
            return Err(Error::new("only a number can be the order of an arrow")
                .help("write `up_power(n)`")
                .at(Span::new(self.at..self.at + 1)));
        }
        Ok(())
    }
}
