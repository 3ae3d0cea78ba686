//! The wording of syntax errors: what is wrong, and what to write instead.

use super::{KEYWORDS, Pair, Reader, Rule, range_of};
use crate::base::error::{Error, ErrorKind, Result};
use std::ops::Range;

/// How much of the user's text a message repeats.
const BRIEF: usize = 60;
/// How many characters on a closing bracket is looked for.
const LOOKAHEAD: usize = 4000;

pub(super) const BLOCK_HELP: &str =
    "a block needs no colon: it starts on the next line or after `;`, and is closed by `end`";

pub(super) fn brief(text: &str) -> String {
    let line = text.lines().next().unwrap_or("").trim();
    let short: String = line.chars().take(BRIEF).collect();
    if short.len() < text.trim().len() { short + "…" } else { short }
}

/// Each reading is what it is for, and how to write it.
pub(super) fn two_readings(first: (&str, &str), second: (&str, &str)) -> Error {
    Error::new("this can be read in two ways").help(format!(
        "write `{}` {}, or `{}` {}",
        brief(first.1),
        first.0,
        brief(second.1),
        second.0
    ))
}

/// For a name such as `_2`, which is how the books write the index of a tiny or a nimber.
pub(crate) fn subscript_help(index: &str) -> String {
    let index = brief(index);
    format!("for a `+` with this subscript write `tiny({index})`, for a `-` `miny({index})`, and for a star `*{index}`")
}

/// Whether a bracket that is open before this text seems to close in it.
fn closes_later(text: &str) -> bool {
    let change = |letter| i32::from("([{⟨".contains(letter)) - i32::from(")]}⟩".contains(letter));
    let mut depth = 0;
    text.chars().take(LOOKAHEAD).any(|letter| {
        depth += change(letter);
        depth < 0
    })
}

/// The `6` of a text that starts with `e6`.
fn exponent(text: &str) -> Option<&str> {
    let rest = text.strip_prefix(['e', 'E'])?;
    let digits = first_word(rest.strip_prefix('-').unwrap_or(rest));
    digits.parse::<u32>().ok().map(|_| &rest[..digits.len() + usize::from(rest.starts_with('-'))])
}

fn closer_for(opener: char) -> &'static str {
    match opener {
        '(' => ")",
        '[' => "]",
        '{' => "}",
        '<' => ">",
        '⟨' => "⟩",
        _ => "〉",
    }
}

/// What someone who typed or pasted this character probably meant.
fn likely_meaning(letter: char) -> Option<String> {
    let meant = match letter {
        '—' | '―' | '﹣' | '˗' => "-",
        '\'' | '‘' | '’' | '„' | '«' | '»' | '”' | '`' => {
            return Some("a string goes in double quotes: `\"text\"`".into());
        }
        '✱' | '✳' | '★' | '☆' | '⁎' | '﹡' | '⊛' => "*",
        '│' | 'ǀ' | '¦' | '⎮' | '┃' => "|",
        '║' | 'ǁ' => "‖",
        '⬆' | '⇧' | '↟' | '∧' | 'ˆ' => "^",
        '⬇' | '⇩' | '↡' | '∨' => "v",
        '∕' | '⁄' => "/",
        '∙' | '•' | '✕' | '⨯' => "·",
        '≦' => "<=",
        '≧' => ">=",
        '≡' | '≅' => "==",
        '‹' | '❮' | '〈' => "<",
        '›' | '❯' | '〉' => ">",
        '∞' => "on",
        '∓' => "±",
        '¬' | '!' => "not",
        '⁻' => return Some("for a negative power, write `2 ^ -1`".into()),
        '₀'..='₉' => return Some(subscript_help(&(letter as u32 - '₀' as u32).to_string())),
        '\0' => return Some("the text may be in UTF-16; save it as UTF-8".into()),
        '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => return Some("for a power of a number, write `2 ^ 3`".into()),
        '…' => {
            return Some(
                "this marks text that was left out; `print(…)` shows a result in full, and `1..5` is a range".into(),
            );
        }
        '\u{FF01}'..='\u{FF5E}' => {
            return char::from_u32(letter as u32 - 0xFEE0).map(|narrow| format!("write `{narrow}`"));
        }
        '\u{FFFD}' => return Some("the text was damaged by a wrong encoding; save it as UTF-8".into()),
        _ => return None,
    };
    Some(format!("perhaps you meant `{meant}`"))
}

fn first_word(text: &str) -> &str {
    &text[..text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len())]
}

impl Reader<'_> {
    /// The operands on either side of an operator, roughly, for use in a suggestion.
    pub(super) fn words_around(&self, operator: Range<usize>) -> (String, String) {
        let in_word = |letter: &char| letter.is_alphanumeric() || "_/.'*^↑↓⇑⇓".contains(*letter);
        let before: Vec<char> =
            self.text[..operator.start].trim_end().chars().rev().take(BRIEF).take_while(in_word).collect();
        let rest = self.text[operator.end..].trim_start();
        let after: String = match rest.chars().next().filter(|first| "([{<⟨".contains(*first)) {
            Some(opener) => {
                rest.chars().take(BRIEF).collect::<String>().split_inclusive(closer_for(opener)).take(1).collect()
            }
            None => rest.chars().take(BRIEF).take_while(in_word).collect(),
        };
        (if before.is_empty() { "…".into() } else { before.into_iter().rev().collect() }, after)
    }

    /// Where the next thing after `at` starts, past spaces, line breaks and comments.
    fn next_token(&self, at: usize) -> usize {
        let mut rest = self.text[at..].trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|letter| !matches!(letter, '\n' | '\r')).trim_start();
        }
        self.text.len() - rest.len()
    }

    fn token_at(&self, at: usize) -> Range<usize> {
        let rest = &self.text[at..];
        at..at + first_word(rest).len().max(rest.chars().next().map_or(0, char::len_utf8))
    }

    pub(super) fn expected(&self, what: &str, at: usize) -> Error {
        let next = self.next_token(at);
        if next == self.text.len() {
            let last = self.text[..at]
                .trim_end()
                .char_indices()
                .next_back()
                .map_or(0..0, |(start, letter)| start..start + letter.len_utf8());
            return Error::new(format!("the text ends where {what} should follow"))
                .of_kind(ErrorKind::Unfinished)
                .at(self.place(last));
        }
        let token = self.token_at(next);
        self.foreign_character(next).unwrap_or_else(|| {
            Error::new(format!("expected {what}, but found `{}`", brief(&self.text[token.clone()])))
                .at(self.place(token))
        })
    }

    pub(super) fn missing_value(&self, at: usize) -> Error {
        let (error, next) = (self.expected("a value", at), &self.text[self.next_token(at)..]);
        let before = self.text[..at].trim_end();
        if error.0.help.is_some() {
            error
        } else if before.ends_with(':') && KEYWORDS.contains(&first_word(next)) {
            self.colon_before_block().at(self.place(before.len() - 1..before.len()))
        } else if KEYWORDS.contains(&first_word(next)) {
            error.help(format!("`{}` is a reserved word, so it cannot be a name", first_word(next)))
        } else if before.ends_with("..") {
            error.help("only a slice such as `xs[2..]` may leave out an end")
        } else if before.ends_with("+") && next.starts_with(['\n', ';']) || before.ends_with("++") {
            error.help("to add one to a variable, write `n += 1`")
        } else if next.starts_with('=') {
            error.help("the comparisons are `==`, `!=`, `<`, `<=`, `>` and `>=`")
        } else {
            error.help("write a number, a game or a name there")
        }
    }

    pub(super) fn colon_before_block(&self) -> Error {
        Error::new("a block does not start with `:`").help(BLOCK_HELP)
    }

    /// Checks that brackets have the right closer.
    pub(super) fn closed(&self, pair: &Pair) -> Result<()> {
        let (range, opener) = (range_of(pair), pair.as_str().chars().next().unwrap_or('('));
        let (wanted, opened_at) = (closer_for(opener), self.place(range.start..range.start + opener.len_utf8()));
        let closer =
            pair.clone().into_inner().next_back().filter(|last| matches!(last.as_rule(), Rule::closer | Rule::angle));
        if closer.as_ref().is_some_and(|closer| closer.as_str() == wanted) {
            return Ok(());
        }
        let at = closer.map_or(range.end, |closer| range_of(&closer).start);
        let rest = &self.text[at..];
        let is_game = pair.as_rule() == Rule::brackets;
        let compares = rest.starts_with(['≤', '≥', '≠', '≈'])
            || ["==", "!=", ">="].iter().any(|symbol| rest.starts_with(symbol))
            || first_word(rest) == "in";
        let stray_angle = rest
            .strip_prefix('>')
            .is_some_and(|after| after.trim_start_matches(' ').starts_with(char::is_alphanumeric));
        if is_game && (compares || stray_angle) {
            return Err(self.comparison_in_game(pair, at));
        }
        let unclosed = Error::new(format!("this `{opener}` is never closed"))
            .help(format!("close it with `{wanted}`"))
            .label(opened_at, "opened here");
        let on_new_line = self.text[..at].trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        match rest.chars().next() {
            None => Err(unclosed.of_kind(ErrorKind::Unfinished)),
            Some(found) if ")]}>⟩〉;".contains(found) || on_new_line => {
                Err(unclosed.label(self.place(self.token_at(at)), format!("expected `{wanted}`")))
            }
            // An assignment on a later line is the next statement, unless the bracket closes after it.
            Some('=') if self.text[range.start..at].contains('\n') && !closes_later(rest) => {
                Err(unclosed.label(self.place(at..at + 1), format!("expected `{wanted}` before this assignment")))
            }
            Some('=') if !rest.starts_with("=>") => Err(Error::new("`=` cannot stand inside brackets")
                .help("to compare, write `==`; arguments are given by position, not by name")
                .at(self.place(at..at + 1))),
            Some(_) => Err(self.unexpected(range.start + opener.len_utf8(), at)),
        }
    }

    fn comparison_in_game(&self, brackets: &Pair, at: usize) -> Error {
        let error = Error::new("a comparison cannot stand directly inside these game brackets")
            .at(self.place(self.token_at(at)));
        match brackets.as_str().starts_with('<') {
            true => error.help("write the game in braces, `{…|…}`, or put parentheses round the comparison"),
            false => error.help("put parentheses round the comparison"),
        }
    }

    /// For an item that follows another with no comma between them.
    pub(super) fn not_separated(&self, brackets: &Pair, item: &Pair) -> Error {
        let at = range_of(item).start;
        let spaced_angle =
            item.as_str().starts_with("< ") || item.as_str().starts_with("<=") || !item.as_str().contains('>');
        if brackets.as_rule() == Rule::brackets && item.as_str().starts_with('<') && spaced_angle {
            return self.comparison_in_game(brackets, at);
        }
        let on_new_line = self.text[..at].trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
        match self.closed(brackets) {
            Err(mut unclosed) if on_new_line => {
                unclosed.0.labels.truncate(1);
                unclosed
                    .of_kind(ErrorKind::Mistake)
                    .label(self.place(self.token_at(at)), "a comma or a closing bracket is missing before this")
            }
            _ => Error::new("a comma or an operator is missing before this")
                .help("separate options and elements with commas")
                .at(self.place(self.token_at(at))),
        }
    }

    fn foreign_character(&self, at: usize) -> Option<Error> {
        let letter = self.text[at..].chars().next()?;
        let known = letter.is_alphabetic()
            || letter.is_ascii_digit()
            || letter.is_ascii_punctuation() && !"'`!@~\\$".contains(letter)
            || "∣‖∥⟨⟩↑↓⇑⇓∗⋆±·×−–≤≥≠≈¼½¾⧾⧿“".contains(letter);
        let shown =
            if letter.is_control() || letter.escape_debug().len() > 2 { String::new() } else { format!("`{letter}` ") };
        let error = Error::new(format!("the character {shown}(U+{:04X}) has no meaning here", letter as u32));
        (!known).then(|| {
            error.help(likely_meaning(letter).unwrap_or("remove it".into())).at(self.place(at..at + letter.len_utf8()))
        })
    }

    /// For what is left over at `at`, in a statement or bracket whose text begins at `start`.
    pub(super) fn unexpected(&self, start: usize, at: usize) -> Error {
        if let Some(error) = self.foreign_character(at) {
            return error;
        }
        let (rest, token) = (&self.text[at..], self.token_at(at));
        let before = brief(self.text.get(start..at).unwrap_or(""));
        let line = rest.split(['\n', '\r', ';', '#']).next().unwrap_or("");
        let (word, found) = (first_word(rest), brief(&self.text[token.clone()]));
        let (operand, next) = self.words_around(at..at);
        let attached = self.text[..at].chars().next_back().unwrap_or(' ');
        let help = match rest.chars().next().unwrap_or(' ') {
            ':' if before.starts_with("def ") && line.trim() != ":" => {
                let body = brief(line[1..].trim().trim_start_matches("return "));
                let help = format!("write `{before} = {body}`, or a block with no colon, closed by `end`");
                return self.colon_before_block().help(help).at(self.place(token));
            }
            ':' if !before.is_empty() || line.trim() == ":" => return self.colon_before_block().at(self.place(token)),
            '|' | '∣' => {
                let (open, close) = if self.origins.is_empty() { ("{", "}") } else { ("\\{", "\\}") };
                let whole = brief(&format!("{}{line}", self.text.get(start..at).unwrap_or("")));
                let game = whole.rsplit_once(" = ").map_or(&*whole, |(_, game)| game);
                let help = match !self.origins.is_empty() && game.contains('{') {
                    true => "in a line with LaTeX, every game's braces are `\\{` and `\\}`".into(),
                    false => format!("write `{open}{game}{close}`"),
                };
                return Error::new("a bar belongs inside game brackets").help(help).at(self.place(token));
            }
            '.' if !first_word(&rest[1..]).is_empty() => return self.dot_notation(&before, at),
            '.' | ',' if line.trim().len() == 1 => "remove it, if it only ends the sentence that this came from".into(),
            '/' if before.is_empty() && rest.starts_with("//") => {
                return Error::new("`//` does not start a comment").help("write `#`").at(self.place(at..at + 2));
            }
            ')' | ']' | '}' | '⟩' => {
                return Error::new(format!("this `{found}` closes no bracket"))
                    .help("remove it, or open a bracket before it")
                    .at(self.place(token));
            }
            ',' => "for a list, write `[a, b]`; to set two variables, `[a, b] = [1, 2]`".into(),
            '=' if rest.starts_with("=>") => "a map is `[key => value]`, and a function is `n -> …`".into(),
            '=' => "to compare, write `==`".into(),
            '/' if before.is_empty() => "a comment starts with `#`".into(),
            '"' if attached == 'f' && operand == "f" => {
                "there are no f-strings: write `print(\"n is\", n)`, or `\"n is \" + str(n)`".into()
            }
            '⧾' | '⧿' => format!("to add it, write `{operand} + {}`", brief(line)),
            '0'..='9' if operand == "*" => format!("for the nimber, write `*{next}` with no space"),
            '0'..='9' if let Some(factor) = operand.strip_suffix('*') => {
                format!("write `{factor} * {next}` for the product, or `{factor} + *{next}` for a sum of games")
            }
            '(' if !before.is_empty() => "a call has no space before its `(`, and a product needs `*`".into(),
            _ if word == "if" && self.text[..at].trim_end().ends_with("else") => "write `elif`".into(),
            _ if matches!(word, "if" | "else") => "to choose between two values, write `if a then b else c`".into(),
            _ if matches!(word, "then" | "do" | "begin") => {
                "a block starts on the next line, or after `;`, and is closed by `end`".into()
            }
            _ if word == "for" => "a comprehension goes in brackets: `[f(n) for n in 1..5]`".into(),
            _ if word == "is" => "to compare, write `==`".into(),
            _ if before == "from" => {
                "built-ins need no import; for a file of yours, write `import \"shapes.cgt\"`".into()
            }
            _ if word == "to" || word == "from" => "a range is `1..5`".into(),
            _ if before == "lambda" || before.ends_with(" lambda") => "a function is `n -> n + 1`".into(),
            _ if matches!(&*before, "let" | "var") => "write `name = value`".into(),
            _ if matches!(&*before, "function" | "fn" | "class") => {
                "write `def name(n) = …`, or `game name(n) = {…|…}` for a ruleset".into()
            }
            _ if matches!(&*before, "print" | "help") => format!("write `{before}({})`", brief(line)),
            _ if let (true, Some(exponent)) = (attached.is_ascii_digit(), exponent(rest)) => {
                format!("write `{operand} * 10 ^ {exponent}`")
            }
            _ if attached.is_ascii_digit() && !word.is_empty() => {
                format!("for a multiple, write `{operand} * {found}`")
            }
            _ if KEYWORDS.contains(&word) && before.is_empty() => {
                format!("`{word}` is a reserved word, so it cannot be a name")
            }
            _ if before.is_empty() => "start with a number, a game or a name; `help` shows some".into(),
            _ => "put an operator such as `+` or `*` before it, or start a new line".into(),
        };
        Error::new(format!("`{found}` is not expected here")).help(help).at(self.place(token))
    }

    /// For a dot at `at` with a word after it.
    fn dot_notation(&self, before: &str, at: usize) -> Error {
        let rest = &self.text[at + 1..];
        let (member, subject) = (first_word(rest), before.rsplit(" = ").next().unwrap_or(""));
        let place = self.place(at..at + 1 + member.len());
        if member.starts_with(|first: char| first.is_ascii_digit()) {
            return Error::new("a decimal needs a digit before its point")
                .help(format!("write `0.{}`", brief(member)))
                .at(place);
        }
        let help = match member {
            "append" | "push" | "Add" => format!("write `{before} += [x]`"),
            // CGSuite's rulesets live in packages, as in `game.grid.Domineering`.
            _ if subject == "game" => {
                let ruleset = rest[member.len()..].strip_prefix('.').map_or(member, first_word);
                format!("write `{}(…)`; `help` lists the rulesets", snake_case(&brief(ruleset)))
            }
            _ => format!("write `{}({subject})`", snake_case(&brief(member))),
        };
        Error::new("there is no `.` notation: everything is a function").help(help).at(place)
    }
}

/// `LeftStop` as `left_stop`.
pub(crate) fn snake_case(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && name.contains(char::is_lowercase) && !snake.is_empty() && !snake.ends_with('_') {
            snake.push('_');
        }
        snake.extend(letter.to_lowercase());
    }
    snake
}
