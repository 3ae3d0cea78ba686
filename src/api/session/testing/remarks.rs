//! A written answer may have its author's comments in it. This tells them from the result, and keeps them when that
//! changes.
//!
//! Results have `#` in them too, above all for the walls of a board. Where it is in doubt, text counts as a comment,
//! since an old result that is left standing can be deleted, and a comment that is lost cannot be brought back.

use crate::base::table::{Map, Set};
use crate::lang::object::is_gloss;
use std::collections::VecDeque;

/// How a line starts that holds what was typed to `play`.
pub(super) const MOVE: &str = "Your move";

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| word.chars().nth(1).is_some())
}

fn lines(text: &str) -> Vec<&str> {
    if text.is_empty() { Vec::new() } else { text.split('\n').collect() }
}

/// What a statement has given, with no blanks at the ends of its lines.
pub(super) struct Actual<'a> {
    lines: Vec<&'a str>,
    distinct_lines: Set<&'a str>,
    words: Set<&'a str>,
    letters: Set<char>,
    has_hash: bool,
    /// Each by the text of its result.
    glosses: &'a Map<String, &'static str>,
}

/// A line of a written answer.
struct Line<'w> {
    /// `None` if the whole line is the author's.
    result: Option<&'w str>,
    /// With the blanks before it.
    remark: &'w str,
}

/// A written answer, brought up to date.
pub(super) struct Revision {
    /// How many of its lines are to be replaced. Only comments follow those.
    pub length: usize,
    pub old: String,
    pub new: String,
    /// The old result alone.
    #[cfg_attr(not(feature = "notes"), expect(dead_code))]
    pub result: String,
    /// The comments alone, a line for each, without glosses.
    #[cfg_attr(not(feature = "notes"), expect(dead_code))]
    pub remarks: String,
    pub is_right: bool,
}

impl<'a> Actual<'a> {
    pub fn new(text: &'a str, glosses: &'a Map<String, &'static str>) -> Actual<'a> {
        let (lines, has_hash) = (lines(text), text.contains('#'));
        Actual {
            distinct_lines: lines.iter().copied().collect(),
            lines,
            words: words(text).collect(),
            letters: text.chars().filter(char::is_ascii_alphabetic).collect(),
            has_hash,
            glosses,
        }
    }

    /// Whether a text that starts with `#` is the rest of a row of a board.
    fn is_cells(&self, text: &str) -> bool {
        let board = text.split("  ").next().unwrap_or(text);
        let is_cell = |letter: char| "#. ".contains(letter) || self.letters.contains(&letter);
        // A board is drawn with a space between each two cells, or written with none.
        let is_spaced = board.split(' ').all(|cell| cell.len() <= 1);
        let is_packed =
            !board.trim_end().contains(' ') && (words(board).next().is_none() || board[1..].contains(['.', '#']));
        board.chars().all(is_cell)
            && (is_spaced || is_packed)
            && (self.has_hash || board[1..].contains(['.', '#']))
            && words(&text[board.len()..]).all(|word| self.words.contains(word))
    }

    fn read_line<'w>(&self, line: &'w str) -> Line<'w> {
        let whole = Line { result: Some(line.trim_end()), remark: "" };
        if self.distinct_lines.contains(line.trim_end()) {
            return whole;
        }
        if line.trim().trim_matches('#').is_empty() && line.contains('#') {
            return Line { result: None, remark: line };
        }
        let (mut starts, mut is_in_string) = (Vec::new(), false);
        for (at, mark) in line.match_indices(['"', '#']) {
            let (before, after) = (&line[..at], &line[at + 1..]);
            is_in_string ^= mark == "\"" && !before.ends_with('\\') && (is_in_string || after.contains('"'));
            let is_apart = before.is_empty() || before.ends_with([' ', '\t']) || after.starts_with(' ');
            if mark == "#" && is_apart && !is_in_string && !after.trim().is_empty() && !self.is_cells(&line[at..]) {
                starts.push(at);
            }
        }
        let follows_result = |&at: &usize| {
            let before = line[..at].trim_end();
            !before.is_empty() && self.distinct_lines.contains(before)
        };
        let ends = starts.iter().copied().skip(1).chain([line.len()]);
        let first = starts.iter().zip(ends).find(|&(&at, end)| !self.is_cells(&line[at..end])).map(|(&at, _)| at);
        let Some(at) = starts.iter().copied().rfind(follows_result).or(first) else { return whole };
        let result = line[..at].trim_end();
        // In `# # words`, the first sign is no wall unless the result has it.
        let is_set_off = self.distinct_lines.contains(result) || line[..at].ends_with("  ");
        if result.is_empty() || !is_set_off && result.chars().all(|letter| "# ".contains(letter)) {
            return Line { result: None, remark: line };
        }
        Line { result: Some(result), remark: &line[result.len()..] }
    }

    /// Its lines, as far as the last that holds a result, and the comments after those.
    fn read<'w>(&self, written: &'w str) -> (Vec<Line<'w>>, Vec<Line<'w>>) {
        let mut read = Vec::from_iter(lines(written).into_iter().map(|line| self.read_line(line)));
        let is_blank = |line: &Line| line.result == Some("");
        let mut length = read.len();
        if read.last().is_some_and(|line| line.result.is_none()) {
            length = read.iter().rposition(|line| line.result.is_some() && !is_blank(line)).map_or(0, |last| last + 1);
        }
        let tail = read.split_off(length);
        // Blank lines that only set off a comment go with it.
        if !self.distinct_lines.contains("") {
            for run in read.chunk_by_mut(|a, b| [a, b].iter().all(|line| line.result.is_none_or(str::is_empty))) {
                if run.iter().any(|line| line.result.is_none()) {
                    run.iter_mut().for_each(|line| line.result = None);
                }
            }
        }
        (read, tail)
    }

    /// A gloss is a comment that the prompt wrote. It belongs to the result, and changes with it.
    fn has_gloss(line: &Line) -> bool {
        let text = line.remark.trim().trim_start_matches("# ");
        line.result.is_some_and(|result| is_gloss(result, text))
    }

    /// The result with the comments of these lines. Each stays with its own line if that is still there, and otherwise
    /// goes to the line in its place.
    fn with_remarks(&self, written: &[Line]) -> String {
        fn name(line: &str) -> &str {
            if line.starts_with(MOVE) { MOVE } else { line }
        }
        let mut places = Map::<&str, VecDeque<usize>>::default();
        for (index, line) in self.lines.iter().enumerate() {
            places.entry(name(line)).or_default().push_back(index);
        }
        let count = self.lines.len();
        // The comment at the end of each line, and the lines of comments before each and after the last.
        let (mut beside, mut before, mut next) = (vec![String::new(); count], vec![Vec::new(); count + 1], 0);
        for line @ Line { result, remark } in written {
            let Some(result) = result else {
                before[next].push(*remark);
                continue;
            };
            let index = places.get_mut(name(result)).and_then(VecDeque::pop_front).unwrap_or(next);
            next = count.min(index + 1);
            let free = beside.get_mut(index).filter(|taken| taken.is_empty() && !self.lines[index].is_empty());
            match free {
                _ if remark.is_empty() => {}
                Some(free) if Self::has_gloss(line) => {
                    let gap = &remark[..remark.len() - remark.trim_start().len()];
                    free.extend(self.glosses.get(self.lines[index]).map(|gloss| format!("{gap}# {gloss}")));
                }
                None if Self::has_gloss(line) => {}
                Some(free) => *free += remark,
                None => before[next].push(remark.trim_start()),
            }
        }
        let mut text = Vec::new();
        for (index, remarks) in before.into_iter().enumerate() {
            text.extend(remarks.into_iter().map(String::from));
            text.extend(self.lines.get(index).map(|line| [line, &beside[index][..]].concat()));
        }
        text.join("\n")
    }

    pub fn revise(&self, written: &str) -> Revision {
        let (read, tail) = self.read(written);
        let results = Vec::from_iter(read.iter().filter_map(|line| line.result));
        let has_right_gloss = |line: &Line| {
            let gloss = || self.glosses.get(line.result?).filter(|gloss| line.remark.trim_end().ends_with(*gloss));
            !Self::has_gloss(line) || gloss().is_some() || self.glosses.is_empty()
        };
        let is_right = results == self.lines && read.iter().all(has_right_gloss);
        let remarks = read.iter().chain(&tail).filter(|line| !Self::has_gloss(line)).map(|line| line.remark.trim());
        let remarks = Vec::from_iter(remarks.filter(|remark| !remark.is_empty())).join("\n");
        let old = lines(written)[..read.len()].join("\n");
        let new = if is_right { old.clone() } else { self.with_remarks(&read) };
        Revision { length: read.len(), old, new, result: results.join("\n"), remarks, is_right }
    }
}
