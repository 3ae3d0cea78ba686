//! Snapshots: `#=>` comments that hold the result of the statement before them.

use super::remarks::Actual;
use super::{Answer, AnswerKind, Console, Manner, Session, Warning};
use crate::api::panics::contained;
use crate::base::error::{Error, Lines, Result, Source, Span};
use crate::base::table::Map;
use crate::io::{encoding, files};
use crate::lang::syntax;
use crate::lang::syntax::tree::Statement;
use crate::lang::syntax::{MAX_SOURCE, Token};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

const MARK: &str = "#=>";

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

/// Keeps what a statement printed, and its result.
#[derive(Default)]
struct Recorder {
    printed: Vec<String>,
    result: Option<Answer>,
    warnings: Vec<Warning>,
}

impl Console for Recorder {
    fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
        if answer.kind() == AnswerKind::Printed {
            self.printed.push(answer.text.clone())
        } else {
            self.result = Some(answer.clone())
        }
        Ok(())
    }

    fn warn(&mut self, warning: &Warning) {
        self.warnings.push(warning.clone());
    }
}

/// Blanks at the ends of lines do not count, since editors remove them.
pub(super) fn tidy(text: &str) -> String {
    encoding::with_plain_line_ends(text.into()).split('\n').map(str::trim_end).collect::<Vec<_>>().join("\n")
}

/// The comments that hold a result, each later one after `separator`.
pub(super) fn comments(result: &str, separator: &str) -> String {
    tidy(result)
        .split('\n')
        .map(|line| format!("{MARK} {line}").trim_end().to_string())
        .collect::<Vec<_>>()
        .join(separator)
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

/// Replaces stretches of a text whose line ends were made plain, in the text as it was.
fn rewrite(original: &str, plain: &str, edits: &[Edit]) -> String {
    let ending = original
        .find(['\r', '\n'])
        .map_or("\n", |at| if original[at..].starts_with("\r\n") { "\r\n" } else { &original[at..=at] });
    let (mut updated, mut plain_at, mut original_at) = (String::new(), 0, 0);
    let mut advance = |to: usize| {
        let start = original_at;
        for _ in std::mem::replace(&mut plain_at, to)..to {
            original_at += if original.as_bytes()[original_at..].starts_with(b"\r\n") { 2 } else { 1 };
        }
        &original[start..original_at]
    };
    for Edit { range, text } in edits {
        updated += advance(range.start);
        updated += &text.replace('\n', ending);
        advance(range.end);
    }
    updated + advance(plain.len())
}

impl Session {
    /// Runs a script, and compares each snapshot with the result of its statement, or else with what that printed.
    /// With `update`, it rewrites those that differ, and nothing else.
    ///
    /// With the feature `notes`, it checks the fences and transcripts of [Markdown](Self::is_notes) too.
    pub fn test_file(&mut self, path: &Path, update: bool) -> Result<TestReport> {
        contained(|| {
            let (source, report, edits) = self.check_file(path)?;
            if update && !edits.is_empty() {
                self.update_file(path, &source, &edits)?;
            }
            Ok(report)
        })
    }

    fn check_file(&mut self, path: &Path) -> Result<(Arc<Source>, TestReport, Vec<Edit>)> {
        #[cfg(feature = "notes")]
        if Session::is_notes(path) {
            return self.read_notes(path, false).map(|(chapter, report, edits)| (chapter.source, report, edits));
        }
        self.within_file(path, |session, source| {
            session.renew_budget();
            let (source, mut report, mut edits) = (Arc::new(source), TestReport::default(), Vec::new());
            let (statements, mut lines) = (session.parse(&source)?, source.lines());
            let mut checker = Checker::new(&source);
            for (statement, marks) in statements.iter().zip(snapshots(&source, &statements)?) {
                let (mut recorder, line) = (Recorder::default(), lines.line_of(statement.span.range().start));
                session.answer(&source, statement, line, Manner::Script, &mut recorder)?;
                report.warnings.append(&mut recorder.warnings);
                let shown = (recorder.result.as_ref(), &recorder.printed[..]);
                edits.extend(checker.check(statement, &marks, shown, &mut report));
            }
            Ok((source, report, edits))
        })
    }

    fn update_file(&self, path: &Path, source: &Arc<Source>, edits: &[Edit]) -> Result<()> {
        if let Some(edit) = edits.iter().find(|edit| edit.text.contains('\0')) {
            let error = Error::new("this result has the character U+0000 in it, which no text file may hold");
            return Err(error.help("nothing was changed").at(Span::new(edit.range.clone())).within(source));
        }
        let file_system = self.settings.file_system();
        let bytes = files::read(file_system, path, 2 * MAX_SOURCE)?;
        let original = encoding::decode_file(path, &bytes)?;
        if encoding::with_plain_line_ends(original.clone()) != source.text {
            return Err(Error::new(format!("`{}` changed while it ran, so it was not updated", path.display())));
        }
        files::write(file_system, path, &encoding::encode_like(&bytes, &rewrite(&original, &source.text, edits)))
    }
}
