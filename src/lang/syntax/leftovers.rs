//! Errors for text that is left over after an expression, which is mostly a habit from the books or another language.

use super::mistakes::{SUBSCRIPT_HELP, brief, first_word};
use super::operands::{back_to, first_operand, up_to};
use super::{KEYWORDS, Reader};
use crate::base::error::{Error, ErrorKind};

/// Operators that other languages spell as words.
const WORDS: [(&str, &str); 6] = [("xor", "⊕"), ("XOR", "⊕"), ("mod", "%"), ("div", "//"), ("is", "=="), ("to", "..")];

/// The `6` of a text that starts with `e6`.
fn exponent(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['e', 'E'])?;
    let digits = first_word(rest.strip_prefix('-').unwrap_or(rest));
    digits.parse::<u32>().ok().map(|_| &rest[..digits.len() + usize::from(rest.starts_with('-'))])
}

impl Reader<'_> {
    /// For what is left over at `at`, in a statement or bracket whose text begins at `start`.
    pub(super) fn unexpected(&self, start: usize, at: usize) -> Error {
        if let Some(error) = self.foreign_character(at) {
            return error;
        }
        let (rest, token) = (&self.text[at..], self.token_at(at));
        let (before, line) = (self.text.get(start..at).unwrap_or("").trim(), up_to(rest, ";#").trim());
        let found = brief(&self.text[token.clone()]);
        let error = match rest.chars().next().unwrap_or(' ') {
            ':' if before.starts_with("def ") && line != ":" => {
                let body = line[1..].trim().trim_start_matches("return ");
                let one_line = self.offer(format!("{before} = {body}"), "def f(x) = x + 1");
                self.colon_before_block().help(format!("write `{one_line}`, or a block with no colon, closed by `end`"))
            }
            ':' if !before.is_empty() || line == ":" => self.colon_before_block(),
            '|' | '∣' | '｜' => self.bar_outside_brackets(start, at),
            '.' if let Some(error) = self.stray_dot(at) => error,
            '/' if before.is_empty() && rest.starts_with("//") => {
                Error::new("`//` does not start a comment").help("write `#`").at(self.place(at..at + 2))
            }
            ')' | ']' | '}' | '⟩' => {
                Error::new(format!("this `{found}` closes no bracket")).help("remove it, or open a bracket before it")
            }
            _ => Error::new(format!("`{found}` is not expected here")).help(self.likely_habit(before, at)),
        };
        error.at(self.place(token))
    }

    fn bar_outside_brackets(&self, start: usize, at: usize) -> Error {
        let error = Error::new("a bar belongs inside game brackets");
        let opener = &self.text[..start.min(at)];
        let is_in_call = opener.strip_suffix('(').is_some_and(|callee| callee.ends_with(char::is_alphanumeric));
        let left = back_to(self.text.get(start..at).unwrap_or(""), "=?;").trim_start();
        let right = up_to(&self.text[at..], if is_in_call { ",=?;#" } else { "=?;#" }).trim_end();
        if !self.origins.is_empty() {
            return error.help("in a line with LaTeX, every game's braces are `\\{` and `\\}`");
        }
        error.help(format!("write `{}`", self.offer(format!("{{{left}{right}}}"), "{0|1}")))
    }

    fn stray_dot(&self, at: usize) -> Option<Error> {
        let (before, after) = self.operands_around(at..at + 1);
        let member = first_word(&self.text[at + 1..]);
        let place = self.place(at..at + 1 + member.len());
        let is_unit = after.starts_with(['↑', '↓', '⇑', '⇓', '^', '*', '{', '(', '<']) || matches!(member, "v" | "vv");
        let error = match member.chars().next() {
            _ if is_unit && !before.is_empty() => {
                let product = self.offer(format!("norton({before}, {after})"), "norton(1/2, ↑)");
                Error::new("a dot does not multiply")
                    .help(format!("for the Norton product, write `{product}`; for n copies of a game, `n * G`"))
            }
            Some('0'..='9') => Error::new("a decimal needs a digit before its point")
                .help(format!("write `{}`", self.offer(format!("0.{member}"), "0.5"))),
            Some(_) => Error::new("there is no `.` notation: everything is a function")
                .help("write the object as the first argument, as in `mean(G)`; `help` lists the functions")
                .of_kind(ErrorKind::DotNotation),
            None => return None,
        };
        Some(error.at(place))
    }

    /// Advice for an operand at `at` that follows another, if it is plain what should join them.
    pub(super) fn missing_operator(&self, at: usize) -> Option<String> {
        let (rest, (operand, next)) = (&self.text[at..], self.operands_around(at..at));
        let (word, attached) = (first_word(rest), self.text[..at].chars().next_back().unwrap_or(' '));
        let write = |candidate: String, example: &str| format!("write `{}`", self.offer(candidate, example));
        Some(match rest.chars().next()? {
            _ if let Some((_, symbol)) = WORDS.iter().find(|known| known.0 == word) => {
                write(format!("{operand} {symbol} {}", first_operand(&rest[word.len()..])), &format!("5 {symbol} 3"))
            }
            '⧾' | '⧿' => format!("to add it, {}", write(format!("{operand} + {}", up_to(rest, " ,|;#")), "G + ⧾2")),
            '₀'..='₉' => SUBSCRIPT_HELP.into(),
            '0'..='9' if operand == "*" => format!("for the nimber, {} with no space", write(format!("*{next}"), "*2")),
            '0'..='9' if let Some(factor) = operand.strip_suffix('*') => {
                let sum = self.offer(format!("{factor} + *{next}"), "2 + *3");
                format!(
                    "{} for the product, or `{sum}` for a sum of games",
                    write(format!("{factor} * {next}"), "2 * 3")
                )
            }
            _ if let (true, Some(exponent)) = (attached.is_ascii_digit(), exponent(rest)) => {
                write(format!("{operand} * 10 ^ {exponent}"), "2 * 10 ^ 6")
            }
            _ if attached.is_ascii_digit() && !word.is_empty() => {
                format!("for a multiple, {}", write(format!("{operand} * {next}"), "2 * G"))
            }
            _ => return None,
        })
    }

    fn likely_habit(&self, before: &str, at: usize) -> String {
        let (rest, (operand, next)) = (&self.text[at..], self.operands_around(at..at));
        let (word, line) = (first_word(rest), up_to(rest, ";#").trim());
        let advice = match rest.chars().next().unwrap_or(' ') {
            '.' | ',' if line.len() == 1 => "remove it, if it only ends the sentence that this came from",
            ',' => "for a list, write `[a, b]`; to set two variables, `[a, b] = [1, 2]`",
            '=' if rest.starts_with("=>") => return self.stray_arrow(operand, first_operand(&rest[2..])),
            '=' => "to compare, write `==`",
            '/' if before.is_empty() => "a comment starts with `#`",
            '"' if operand == "f" && self.text[..at].ends_with('f') => {
                "there are no f-strings: write `print(\"n is\", n)`, or `\"n is \" + str(n)`"
            }
            _ if word == "if" && self.text[..at].trim_end().ends_with("else") => "write `elif`",
            _ if matches!(word, "if" | "else") => "to choose between two values, write `if a > b then a else b`",
            _ if matches!(word, "then" | "do" | "begin") => {
                "a block starts on the next line, or after `;`, and is closed by `end`"
            }
            _ if word == "for" => "a comprehension goes in brackets: `[f(n) for n in 1..5]`",
            _ if before == "from" => "built-ins need no import; for a file of yours, write `import \"shapes.cgt\"`",
            _ if word == "from" => "a range is `1..5`",
            _ if before == "lambda" || before.ends_with(" lambda") => "a function is `n -> n + 1`",
            _ if matches!(before, "let" | "var") => "leave out the first word, as in `x = 1`",
            _ if matches!(before, "function" | "fn" | "class") => {
                "write `def half(n) = n / 2`, or for a ruleset, `game heap(n) = {heap(n - 1) if n > 0}`"
            }
            _ if matches!(before, "print" | "help") => {
                return format!("write `{}`", self.offer(format!("{before}({line})"), &format!("{before}(mean)")));
            }
            '(' if !before.is_empty() => "a call has no space before its `(`, and a product needs `*`",
            _ if let Some(advice) = self.missing_operator(at) => return advice,
            '0'..='9' if next.contains('/') && operand.parse::<u64>().is_ok() && !before.contains('-') => {
                return format!("for a mixed number, write `{}`", self.offer(format!("{operand} + {next}"), "8 + 1/4"));
            }
            _ if KEYWORDS.contains(&word) && before.is_empty() => {
                return format!("`{word}` is a reserved word, so it cannot be a name");
            }
            _ if before.is_empty() => "start with a number, a game or a name; `help` shows some",
            _ => "put an operator such as `+` or `*` before it, or start a new line",
        };
        advice.into()
    }

    /// Advice for a `=>` that is in no map.
    pub(super) fn stray_arrow(&self, before: &str, after: &str) -> String {
        let comparison = self.offer(format!("{before} >= {after}"), "G >= H");
        format!("to compare, write `{comparison}`; a map is `[key => value]`, and a function is `n -> n + 1`")
    }
}
