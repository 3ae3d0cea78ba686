//! Snapshots: `#=>` comments that hold the result of the statement before them.

use super::remarks::Actual;
use crate::api::answers::{Answer, Warning};
use crate::api::session::transcript::{MARK, comments, tidy};
use crate::base::error::{Error, Lines, Result, Source, Span};
use crate::base::table::Map;
use crate::lang::syntax::tree::Statement;
use crate::lang::syntax::{self, Token};
use std::ops::Range;
use std::sync::Arc;

/// A snapshot that differs from what its statement gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mismatch {
    /// The line of the snapshot.
    pub line: usize,
    /// The statement, as written.
    pub statement: String,
    /// What the snapshot holds.
    pub expected: String,
    /// What the statement gave.
    pub actual: String,
}

/// What came of testing a script that ran to its end.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TestReport {
    /// How many snapshots it has.
    pub snapshots: usize,
    /// How many fences and inline expressions it has, if it is Markdown.
    pub cells: usize,
    /// The snapshots that were wrong. After an update they are right.
    pub mismatches: Vec<Mismatch>,
    /// The warnings that it gave.
    pub warnings: Vec<Warning>,
}

/// The `#=>` comments after each statement.
pub(super) fn snapshots(source: &Arc<Source>, statements: &[Statement]) -> Result<Vec<Vec<Range<usize>>>> {
    let (text, mut found) = (&source.text, vec![Vec::<Range<usize>>::new(); statements.len()]);
    for (_, range) in
        syntax::tokens(text).filter(|(token, range)| *token == Token::Comment && text[range.clone()].starts_with(MARK))
    {
        let started = statements.partition_point(|statement| statement.span.range().start < range.start);
        let owner = started.checked_sub(1).filter(|&index| statements[index].span.range().end <= range.start);
        let follows = |last: &Range<usize>| text[last.end..range.start].trim_matches([' ', '\t']) == "\n";
        let Some(owner) = owner.filter(|&owner| found[owner].last().is_none_or(follows)) else {
            return Err(Error::new("this snapshot belongs to no statement")
                .help("put it after a whole top-level statement; inside a block, use `assert`")
                .at(Span::new(range))
                .within(source));
        };
        found[owner].push(range);
    }
    Ok(found)
}

pub(super) struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// Checks the snapshots of one text, from the first to the last.
pub(super) struct Checker<'s> {
    source: &'s Source,
    lines: Lines<'s>,
}

impl<'s> Checker<'s> {
    pub fn new(source: &'s Source) -> Checker<'s> {
        Checker { source, lines: source.lines() }
    }

    /// Compares the snapshot in these comments with the statement's result, or else with what it printed. If they
    /// differ, it gives the correction.
    pub fn check(
        &mut self,
        statement: &Statement,
        marks: &[Range<usize>],
        (result, printed): (Option<&Answer>, &[String]),
        report: &mut TestReport,
    ) -> Option<Edit> {
        let (text, range) = (&self.source.text, marks.first()?.start..marks.last()?.end);
        let actual = tidy(&result.map_or_else(|| printed.join("\n"), |answer| answer.text.clone()));
        let glosses = Map::from_iter(result.and_then(|answer| Some((answer.text.clone(), answer.gloss?))));
        let held = marks.iter().map(|mark| &text[mark.start + MARK.len()..mark.end]);
        let mut held = Vec::from_iter(held.map(|line| line.strip_prefix(' ').unwrap_or(line)));
        if let [line] = &mut held[..]
            && !actual.starts_with(char::is_whitespace)
        {
            *line = line.trim_start();
        }
        report.snapshots += 1;
        let written = held.join("\n");
        let revision = Actual::new(&actual, &glosses).revise(&written);
        if revision.is_right {
            return None;
        }
        let before = text[..range.start].rsplit('\n').next().unwrap_or_default();
        let indent: String = before.chars().map(|letter| if letter == '\t' { letter } else { ' ' }).collect();
        let remarks = held[revision.length..].iter().copied().filter(|_| !written.is_empty());
        let new = Vec::from_iter(Some(&revision.new[..]).filter(|new| !new.is_empty()).into_iter().chain(remarks));
        let edit = Edit { range: range.clone(), text: comments(&new.join("\n"), &format!("\n{indent}")) };
        let (line, statement) = (self.lines.line_of(range.start), text[statement.span.range()].into());
        report.mismatches.push(Mismatch { line, statement, expected: revision.old, actual: revision.new });
        Some(edit)
    }
}
