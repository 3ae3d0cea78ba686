//! The inputs of a transcript, and what may be replaced under each.

use super::fence::{PROMPT, is_fence, without_margin};
use crate::api::session::testing::remarks::{MOVE, Revision, words};
use crate::api::session::testing::snapshot::Edit;
use crate::base::error::Error;
use crate::base::table::Set;
use std::ops::Range;

const MORE: &str = "...  ";

/// One input of a transcript, and what is written under it.
pub(super) struct Exchange {
    /// How many lines come before it.
    pub row: usize,
    /// Where its prompt stands.
    pub start: usize,
    /// With spaces in place of the prompts.
    pub input: String,
    /// From the end of the input's last line to the end of the answer's last line that is not blank.
    pub answer: Range<usize>,
}

pub(super) fn exchanges(code: &str) -> Vec<Exchange> {
    let (mut exchanges, mut start) = (Vec::<Exchange>::new(), 0);
    for (row, line) in code.split('\n').enumerate() {
        let end = start + line.len();
        let input = |prompt: &str| line.strip_prefix(prompt).map(|input| " ".repeat(prompt.len()) + input + "\n");
        let is_empty_input = line == MORE.trim_end() && code[end..].trim_start_matches('\n').starts_with(MORE);
        let more = input(MORE).or(is_empty_input.then(|| "\n".into()));
        match (input(PROMPT), more, exchanges.last_mut()) {
            (Some(input), ..) => exchanges.push(Exchange { row, start, input, answer: end..end }),
            (_, Some(more), Some(last)) if last.answer == (start - 1..start - 1) => {
                last.input += &more;
                last.answer = end..end;
            }
            (_, _, Some(last)) if !line.trim().is_empty() => last.answer.end = end,
            _ => {}
        }
        start = end + 1;
    }
    exchanges
}

/// What a line says was typed to `play`. The prompt's parentheses depend on the position, so they may be wrong.
pub(super) fn typed_move(line: &str) -> Option<String> {
    let (_, typed) = line.strip_prefix(MOVE)?.split_once(':')?;
    Some(typed.split(" # ").next().unwrap_or(typed).trim().into())
}

/// Whether a line is an input but for a slip in its prompt.
fn is_mistyped_input(line: &str) -> bool {
    let start = String::from_iter(without_margin(line).chars().take(5).filter(|&letter| letter != ' '));
    let is_continuation =
        line.trim_start().strip_prefix("... ").is_some_and(|rest| rest.contains(|letter| !". #".contains(letter)));
    start.to_lowercase().starts_with(PROMPT) || is_continuation
}

/// The first line of a paragraph in an old answer that reads as the author's prose.
///
/// An old result shares most of its words with the new one. Text that does not, and that stands apart from the answer
/// or goes on after it, has most likely been left inside the fence by mistake.
fn prose<'r>(old: &'r str, actual: &str) -> Option<&'r str> {
    let known = Set::from_iter(words(actual));
    let is_foreign = |text: &str, fewest: usize| {
        let unknown = words(text).filter(|word| !known.contains(word)).count();
        unknown >= fewest && 2 * unknown > words(text).count()
    };
    let mut paragraphs = old.split("\n\n");
    let first = paragraphs.next()?;
    let (answer, more) = first.split_at(first.split_inclusive('\n').take(actual.lines().count()).map(str::len).sum());
    let is_sentence = |text: &str, fewest: usize| text.starts_with(char::is_uppercase) && is_foreign(text, fewest);
    // If the answer itself is a sentence, all of it may be an old working.
    let follows_right_answer = answer.trim_end() == actual && more.contains(char::is_alphabetic);
    let after_answer = (follows_right_answer || is_foreign(more, 1) && !is_sentence(answer, 1)).then_some(more);
    let has_remark = |line: &&str| line.split_once("  ").is_some_and(|(_, tail)| is_foreign(tail, 3));
    if let Some(line) = answer.lines().find(has_remark).filter(|_| !actual.contains("  ") && !answer.starts_with(' ')) {
        return Some(line);
    }
    let found = after_answer.or_else(|| paragraphs.find(|paragraph| is_foreign(paragraph, 1)))?;
    found.lines().find(|line| !line.is_empty())
}

impl Exchange {
    pub fn written<'c>(&self, code: &'c str) -> &'c str {
        code[self.answer.clone()].strip_prefix('\n').unwrap_or_default()
    }

    /// The edit that puts in the new answer. If that would lose anything but a result, it is an error, with its place.
    pub fn correction(&self, code: &str, revision: &Revision, actual: &str) -> Result<Edit, (Error, Range<usize>)> {
        let length = if revision.length == 0 { 0 } else { revision.old.len() + 1 };
        let range = self.answer.start..self.answer.start + length;
        let refusal = |line: &str, message: &str, help: &str| {
            let at = range.start + code[range.clone()].rfind(&format!("\n{line}")).map_or(0, |at| at + 1);
            Err((Error::new(message).help(help), at..at + line.len()))
        };
        let kept = Set::from_iter(actual.lines());
        if let Some(line) = revision.result.lines().find(|line| !kept.contains(line) && is_mistyped_input(line)) {
            let help = "start an input with `cgt>`, and each further line of it with `...` and two spaces";
            return refusal(line, "this looks like an input, but stands in an answer", help);
        }
        let is_move = |line: &&str| line.starts_with(MOVE);
        if let Some(line) = revision.result.lines().filter(is_move).nth(actual.lines().filter(is_move).count()) {
            return refusal(
                line,
                "this move is never asked for",
                "correct the moves before it, or delete it and what follows",
            );
        }
        // The end of a game that has gone another way is no prose.
        let after_moves = revision.result.rfind(MOVE).map_or(&revision.result[..], |at| &revision.result[at..]);
        if let Some(line) = prose(after_moves, actual) {
            let help = "if it is your own text, close the fence above it or start it with `#`; if it is an old result, delete it";
            return refusal(line, "this stands in a transcript, but does not look like a result", help);
        }
        if actual.lines().any(|line| is_fence(line) || line.starts_with(PROMPT)) || actual.starts_with(MORE) {
            let error = Error::new("this result cannot be written here, since a line of it would end the answer");
            return Err((error.help("use a `cgt` fence with a `#=>` snapshot"), self.start..self.answer.start));
        }
        Ok(Edit { range, text: if revision.new.is_empty() { String::new() } else { format!("\n{}", revision.new) } })
    }
}
