//! Snapshots: `#=>` comments that hold the result of the statement before them.

use super::{Answer, AnswerKind, Console, Manner, Session, Warning};
use crate::api::panics::contained;
use crate::base::error::{Error, Result, Source, Span};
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
    /// The likely slips that it met.
    pub warnings: Vec<Warning>,
}

/// Keeps what a statement printed, and its result.
#[derive(Default)]
struct Recorder {
    printed: Vec<String>,
    result: Option<String>,
    warnings: Vec<Warning>,
}

impl Console for Recorder {
    fn show(&mut self, answer: &Answer) -> std::io::Result<()> {
        if answer.kind() == AnswerKind::Printed {
            self.printed.push(answer.text.clone())
        } else {
            self.result = Some(answer.text.clone())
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

/// Compares the snapshot in these comments with what its statement gave. If they differ, it gives the correction.
pub(super) fn check(
    source: &Source,
    statement: &Statement,
    marks: &[Range<usize>],
    actual: &str,
    report: &mut TestReport,
) -> Option<Edit> {
    let (range, actual) = (marks.first()?.start..marks.last()?.end, tidy(actual));
    let held = marks.iter().map(|mark| &source.text[mark.start + MARK.len()..mark.end]);
    let expected = tidy(&held.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n"));
    report.snapshots += 1;
    if expected == actual || marks.len() == 1 && expected.trim_start() == actual {
        return None;
    }
    let before = source.text[..range.start].rsplit('\n').next().unwrap_or_default();
    let indent: String = before.chars().map(|letter| if letter == '\t' { letter } else { ' ' }).collect();
    let (text, statement) = (comments(&actual, &format!("\n{indent}")), source.text[statement.span.range()].into());
    report.mismatches.push(Mismatch { line: source.line_of(range.start), statement, expected, actual });
    Some(Edit { range, text })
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
    /// With the feature `notes`, a file that ends in `.md` is Markdown, whose fences and transcripts are checked.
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
        if super::notes::is_markdown(path) {
            return self.read_notes(path, false).map(|(chapter, report, edits)| (chapter.source, report, edits));
        }
        self.within_file(path, |session, source| {
            session.renew_budget();
            let (source, mut report, mut edits) = (Arc::new(source), TestReport::default(), Vec::new());
            let (statements, mut lines) = (session.parse(&source)?, source.lines());
            for (statement, marks) in statements.iter().zip(snapshots(&source, &statements)?) {
                let (mut recorder, line) = (Recorder::default(), lines.line_of(statement.span.range().start));
                session.answer(&source, statement, line, Manner::Script, &mut recorder)?;
                report.warnings.append(&mut recorder.warnings);
                let actual = recorder.result.unwrap_or_else(|| recorder.printed.join("\n"));
                edits.extend(check(&source, statement, &marks, &actual, &mut report));
            }
            Ok((source, report, edits))
        })
    }

    fn update_file(&self, path: &Path, source: &Source, edits: &[Edit]) -> Result<()> {
        let file_system = self.settings.file_system();
        let bytes = files::read(file_system, path, 2 * MAX_SOURCE)?;
        let original = encoding::decode_file(path, &bytes)?;
        if encoding::with_plain_line_ends(original.clone()) != source.text {
            return Err(Error::new(format!("`{}` changed while it ran, so it was not updated", path.display())));
        }
        files::write(file_system, path, &encoding::encode_like(&bytes, &rewrite(&original, &source.text, edits)))
    }
}
