//! What a fence is marked as, and whether every fence is closed.
//!
//! Markdown never finds fault with a lost fence: the block just runs on, over any prose, to the next line that can close
//! it. One of three things then shows. The block reaches the end of its file, list or quotation; or it holds the line
//! that was to open the next block; or that line closes it, and so the next block's closing line opens one, of which the
//! same is true in turn. So it is enough to check every fence of the file for the first two.

use crate::base::error::{Error, Result, Source, Span};
use std::ops::Range;
use std::sync::Arc;

pub(super) const PROMPT: &str = "cgt>";

/// What `cgt render` shows of a fence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Showing {
    All,
    Results,
    Nothing,
    /// It is not even run.
    Code,
}

/// A line without its indent, and without the marks of the quotations and lists that it opens.
pub(super) fn without_margin(mut line: &str) -> &str {
    loop {
        line = line.trim_start_matches([' ', '\t', '>']);
        let after_number = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let markers = if after_number.len() < line.len() { &['.', ')'][..] } else { &['-', '+', '*'] };
        match after_number.strip_prefix(markers).filter(|rest| rest.starts_with([' ', '\t'])) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// The backticks or tildes of a line that could open or close a fence, and the words after them.
fn fence_of(line: &str) -> Option<(&str, &str)> {
    let line = without_margin(line);
    let mark = line.chars().next().filter(|mark| "`~".contains(*mark))?;
    let (marks, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (marks.len() >= 3 && !(mark == '`' && info.contains('`'))).then_some((marks, info.trim()))
}

pub(super) fn is_fence(line: &str) -> bool {
    fence_of(line).is_some()
}

/// The words after `cgt`, if that is the fence's language. Pandoc, Quarto and R Markdown put it in braces.
fn options(info: &str) -> Option<Vec<String>> {
    // What is in quotes, such as a caption, is of no concern here.
    let info = String::from_iter(info.split('"').step_by(2)).to_lowercase().replace(" =", "=").replace("= ", "=");
    let words = info.split([' ', '\t', ',', '{', '}']).filter(|word| !word.is_empty() && !word.starts_with('#'));
    let mut words = words.map(|word| word.trim_start_matches('.')).skip_while(|word| *word == "code-cell");
    (words.next()? == "cgt").then(|| words.map(String::from).collect())
}

fn showing_of(option: &str) -> Option<Showing> {
    match option {
        "hide" | "echo=false" | "echo=f" => Some(Showing::Results),
        "include=false" | "include=f" => Some(Showing::Nothing),
        "ignore" | "eval=false" | "eval=f" => Some(Showing::Code),
        "echo=true" | "include=true" | "eval=true" | "title=" | "filename=" => Some(Showing::All),
        _ => option.starts_with("label=").then_some(Showing::All),
    }
}

pub(super) struct Fence {
    /// All of it, with its backticks.
    pub place: Range<usize>,
    pub info: String,
    /// Without the marks or the indent of a quotation or a list that it stands in.
    pub code: String,
}

impl Fence {
    pub fn is_transcript(&self) -> bool {
        let first = self
            .code
            .lines()
            .find(|line| !line.trim().is_empty() && !line.starts_with('#') && line.trim_end() != "$ cgt");
        first.is_some_and(|line| line.starts_with(PROMPT))
    }

    /// `None` if it holds no cgt.
    pub fn showing(&self, file: &Arc<Source>) -> Result<Option<Showing>> {
        let Some(options) = options(&self.info) else { return Ok(self.is_transcript().then_some(Showing::All)) };
        // In braces there may be labels, classes and options that are meant for Pandoc or knitr.
        let for_others = self.info.starts_with('{').then_some(Showing::All);
        let Some(marked) = options.iter().map(|option| showing_of(option).or(for_others)).collect::<Option<Vec<_>>>()
        else {
            let error = Error::new("this fence has a word that cgt does not know")
                .help("write `cgt`, `cgt hide` or `cgt ignore`");
            return Err(error.at(self.opening(&file.text)).within(file));
        };
        // Quarto's options are comments at the top, such as `#| echo: false`.
        let comments = self.code.lines().map_while(|line| line.strip_prefix("#|"));
        let commented = comments.filter_map(|option| showing_of(&option.replace(' ', "").replace(':', "=")));
        Ok(marked.into_iter().chain(commented).chain([Showing::All]).max())
    }

    fn opening(&self, text: &str) -> Span {
        let line = text[self.place.clone()].lines().next().unwrap_or_default();
        Span::new(self.place.start..self.place.start + line.len())
    }

    fn is_closed(&self, text: &str) -> bool {
        let mut lines = text[self.place.clone()].lines();
        let Some((marks, _)) = lines.next().and_then(fence_of) else { return true };
        let has_closing_line = lines.clone().count() > self.code.lines().count() && lines.last().is_some_and(is_fence);
        // A longer fence may quote a shorter one, but a transcript has none in it.
        let options = options(&self.info);
        let is_ignored = options.iter().flatten().any(|option| showing_of(option) == Some(Showing::Code));
        let is_opening = |(inner, info): (&str, &str)| {
            let could_close = inner.starts_with(marks);
            could_close && !info.is_empty() || !is_ignored && (self.is_transcript() || could_close && options.is_some())
        };
        has_closing_line && !self.code.lines().filter_map(fence_of).any(is_opening)
    }

    /// Whether the line that closes it looks as if it was to open another: it has a blank line above, and none below.
    fn ends_oddly(&self, text: &str) -> bool {
        self.code.ends_with("\n\n") && self.next_line(text).is_some_and(|line| !line.is_empty())
    }

    fn next_line<'t>(&self, text: &'t str) -> Option<&'t str> {
        text[self.place.end..].lines().nth(1).map(without_margin)
    }
}

fn has_cgt(text: &str) -> bool {
    text.lines().any(|line| {
        without_margin(line).starts_with(PROMPT) || fence_of(line).is_some_and(|(_, info)| options(info).is_some())
    })
}

/// Refuses cgt in a block of HTML or of indented code, where Markdown sees no fence, and nothing would be checked.
pub(super) fn check_unfenced(file: &Arc<Source>, block: Range<usize>, is_html: bool) -> Result<()> {
    let text = &file.text[block.clone()];
    let (is_hidden, help) = match is_html {
        true => {
            (has_cgt(text) && !text.trim_start().starts_with("<!--"), "put a blank line between the HTML and the fence")
        }
        false => {
            (text.trim_start().starts_with(PROMPT), "put it in a fence; to leave it unchecked, mark that `cgt ignore`")
        }
    };
    let first_line = block.start..block.start + text.lines().next().map_or(0, str::len);
    let error =
        || Error::new("the cgt in this block would not be run").help(help).at(Span::new(first_line)).within(file);
    if is_hidden { Err(error()) } else { Ok(()) }
}

/// Refuses a file with cgt in it that has lost a fence.
pub(super) fn check_closed(file: &Arc<Source>, fences: &[Fence]) -> Result<()> {
    let text = &file.text;
    // With two fences lost the rest pair up again, but then the inputs of a transcript may stand outside.
    let hides_transcript = |fence: &Fence| fence.next_line(text).is_some_and(|line| line.starts_with(PROMPT));
    let matters = |fence: &Fence| fence.info.is_empty() || has_cgt(&text[fence.place.clone()]);
    let is_broken = |fence: &Fence| hides_transcript(fence) || !fence.is_closed(text) && matters(fence);
    let Some(index) = fences.iter().position(is_broken).filter(|_| has_cgt(text)) else { return Ok(()) };
    let mut culprit = &fences[index];
    // A bare line that opens it may have been meant to close a block, if the fault is further up.
    if culprit.info.is_empty() && !culprit.is_transcript() && !hides_transcript(culprit) {
        culprit = fences[..index].iter().find(|fence| fence.ends_oddly(text)).unwrap_or(culprit);
    }
    let marks = fence_of(&text[culprit.opening(text).range()]).map_or("```", |(marks, _)| marks);
    let error = Error::new("this fence is never closed")
        .help(format!("end it with a line of {marks}, or see if a fence above has lost one of its lines"));
    Err(error.at(culprit.opening(text)).within(file))
}
