//! Runs the cells of one file, checks their answers, and keeps what they show.

use super::cell::{Cell, Exchange, Kind, exchanges};
use crate::api::session::snapshot::{self, Edit, tidy};
use crate::api::session::{Answer, Console, Manner, Mismatch, Session, TestReport, Warning};
use crate::base::error::{Error, Result, Source, Span};
use crate::lang::object::{Object, explain_loopy};
use crate::lang::syntax::tree::Statement;
use crate::render::notes::{Block, Insert};
use crate::render::{Figure, Pen, Setting, Words};
use std::collections::VecDeque;
use std::io;
use std::ops::Range;
use std::sync::Arc;

/// A game is cut after this many bytes.
const QUOTED: usize = 2000;

pub(super) struct Reader<'s> {
    pub session: &'s mut Session,
    pub file: Arc<Source>,
    /// Whether results are wanted as figures, and not only as text.
    pub is_rendering: bool,
    pub report: TestReport,
    pub edits: Vec<Edit>,
    pub inserts: Vec<(Range<usize>, Insert)>,
}

/// What a statement has shown.
#[derive(Default)]
struct Shown {
    printed: Vec<String>,
    answer: Option<Answer>,
    blocks: Vec<Block>,
    warnings: Vec<Warning>,
    /// The lines under the input, which hold what was typed after each prompt of `play`.
    written: VecDeque<String>,
}

impl Console for Shown {
    fn show(&mut self, answer: &Answer) -> io::Result<()> {
        self.printed.push(answer.text.clone());
        Ok(())
    }

    fn warn(&mut self, warning: &Warning) {
        self.warnings.push(warning.clone());
    }

    fn ask(&mut self, prompt: &str) -> io::Result<Option<String>> {
        // What a prompt has in parentheses depends on the position, so the author may have it wrong.
        let start = prompt.split(" (").next().unwrap_or(prompt);
        let line = std::iter::from_fn(|| self.written.pop_front()).find(|line| line.starts_with(start));
        let typed = line.map(|line| line.split_once(':').unwrap_or_default().1.trim().to_string());
        self.printed.extend(typed.iter().map(|typed| format!("{prompt}{typed}")));
        Ok(typed)
    }
}

/// Typeset, and with a position that prints as it is written drawn small.
fn illustrated(pen: Pen, object: &Object) -> Result<Words> {
    match object {
        Object::Form(_) | Object::Game(_) => pen.illustrated(&object.term(pen.engine, true)?, QUOTED),
        Object::List(items) if items.len() < QUOTED && items.iter().all(Object::is_game) => {
            pen.illustrated(&object.term(pen.engine, true)?, QUOTED)
        }
        _ => object.words(pen),
    }
}

fn blocks(pen: Pen, object: &Object, answer: &Answer) -> Result<Vec<Block>> {
    if let Object::List(items) = object
        && let Some(figures) = items.iter().map(|item| item.figure(pen)).collect::<Result<Option<Vec<_>>>>()?
        && !figures.is_empty()
    {
        return Ok(figures.into_iter().map(Block::Figure).collect());
    }
    Ok(vec![match (object, object.figure(pen)?) {
        (_, Some(figure)) => Block::Figure(figure),
        (Object::Graph(_), _) => Block::Figure(Figure::Picture(object.picture(pen)?).into()),
        (Object::Text(text), _) if answer.text.contains('\n') || text.is_from_latex() => {
            Block::Printed(answer.text.clone())
        }
        _ => {
            let mut words = illustrated(pen, object)?;
            words.push(answer.gloss.map(|gloss| format!(" ({gloss})")).unwrap_or_default());
            Block::Result(words)
        }
    }])
}

impl Reader<'_> {
    pub fn read(&mut self, cell: &Cell) -> Result<()> {
        self.report.cells += 1;
        let insert = match cell.kind {
            Kind::Script => Insert::Blocks(self.script(cell)?),
            Kind::Inline => Insert::Inline(self.inline(cell)?),
            Kind::Transcript => {
                let each = exchanges(&cell.code).into_iter().map(|exchange| self.exchange(cell, exchange));
                Insert::Blocks(each.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
            }
        };
        let Insert::Blocks(blocks) = insert else {
            self.inserts.push((cell.place.clone(), insert));
            return Ok(());
        };
        let mut joined = Vec::new();
        for block in blocks {
            match (joined.last_mut(), block) {
                (_, Block::Code(code)) if cell.is_hidden || code.trim().is_empty() => {}
                (Some(Block::Code(text)), Block::Code(more)) | (Some(Block::Printed(text)), Block::Printed(more)) => {
                    text.extend(["\n", &more])
                }
                (_, block) => joined.push(block),
            }
        }
        self.inserts.push((cell.place.clone(), Insert::Blocks(joined)));
        Ok(())
    }

    fn parse(&mut self, source: &Arc<Source>) -> Result<Vec<Statement>> {
        self.session.renew_budget();
        self.session.parse(source)
    }

    fn run(&mut self, source: &Arc<Source>, statement: &Statement, manner: Manner, shown: &mut Shown) -> Result<()> {
        let (line, is_rendering) = (source.line_of(statement.span.range().start), self.is_rendering);
        let (mut answer, mut result, before) = (None, Vec::new(), shown.printed.len());
        let outcome = self.session.step(source, statement, line, shown, |session, object, console| {
            let pen = Pen { engine: &session.engine, style: session.settings.style };
            let explained = |error| explain_loopy(pen.engine, error, "printing", std::slice::from_ref(&object));
            answer = Answer::of(session, &object, line, false).map_err(explained)?;
            if let Some(answer) = answer.as_ref().filter(|_| is_rendering) {
                result = blocks(pen, &object, answer)?;
            }
            session.tell_held_warnings(console)?;
            session.remember(source, statement, object, answer.clone(), manner);
            Ok(())
        });
        shown.blocks.extend(shown.printed[before..].iter().cloned().map(Block::Printed).chain(result));
        shown.answer = answer;
        self.report.warnings.append(&mut shown.warnings);
        outcome
    }

    /// The code is cut after each line that shows something. Snapshots give way to the results.
    fn script(&mut self, cell: &Cell) -> Result<Vec<Block>> {
        let source = cell.source(&self.file, 0, cell.code.clone());
        let (statements, code) = (self.parse(&source)?, &source.text);
        let (mut blocks, mut waiting, mut done) = (Vec::new(), Vec::new(), 0);
        let snapshots = snapshot::snapshots(&source, &statements)?;
        for (index, (statement, marks)) in statements.iter().zip(snapshots).enumerate() {
            let mut shown = Shown::default();
            self.run(&source, statement, Manner::Script, &mut shown)?;
            let actual = shown.answer.map_or_else(|| shown.printed.join("\n"), |answer| answer.text);
            if let Some(edit) = snapshot::check(&source, statement, &marks, &actual, &mut self.report) {
                self.edits.push(cell.edit_of_file(&self.file, edit)?);
            }
            waiting.append(&mut shown.blocks);
            let last = marks.last().map_or(statement.span.range().end, |mark| mark.end);
            let end = code[last..].find('\n').map_or(code.len(), |end| last + end);
            let is_line_over = statements.get(index + 1).is_none_or(|next| next.span.range().start > end);
            if is_line_over && (!waiting.is_empty() || !marks.is_empty()) {
                let kept = &code[done..marks.first().map_or(end, |mark| mark.start)];
                blocks.push(Block::Code(kept.trim_start_matches('\n').trim_end().into()));
                blocks.append(&mut waiting);
                done = end;
            }
        }
        blocks.push(Block::Code(code[done..].trim_start_matches('\n').trim_end().into()));
        Ok(blocks)
    }

    fn exchange(&mut self, cell: &Cell, Exchange { row, input, answer: mut place }: Exchange) -> Result<Vec<Block>> {
        let expected = tidy(cell.code[place.clone()].strip_prefix('\n').unwrap_or_default());
        let source = cell.source(&self.file, row, input);
        let mut shown = Shown { written: expected.lines().map(String::from).collect(), ..Shown::default() };
        let mut glossed = Vec::new();
        let outcome = self.parse(&source).and_then(|statements| {
            statements.iter().try_for_each(|statement| {
                self.run(&source, statement, Manner::Piped, &mut shown)?;
                let Some(answer) = shown.answer.take() else { return Ok(()) };
                glossed.extend(answer.gloss.map(|gloss| format!("{}  # {gloss}", answer.text)));
                // A gloss is optional, and stays where it has been written.
                let has_gloss = expected.lines().any(|line| line.contains("  # "));
                shown.printed.push(glossed.pop().filter(|_| has_gloss).unwrap_or(answer.text));
                Ok(())
            })
        });
        match outcome {
            Err(error) if error.is_about_the_program() && expected.lines().any(|line| line.starts_with("error:")) => {
                shown.printed.push(format!("error: {}", error.message()));
                shown.blocks.push(Block::Printed(format!("error: {}", error.message())));
            }
            outcome => outcome?,
        }
        let actual = tidy(&shown.printed.join("\n")).trim_end().to_string();
        let is_comment = |line: &str| {
            let has_word =
                line.split_whitespace().any(|word| word.chars().filter(|letter| letter.is_alphabetic()).count() > 1);
            line.starts_with("# ") && has_word && !actual.contains(line.trim_end())
        };
        while let Some((before, last)) = cell.code[place.clone()].rsplit_once('\n')
            && (is_comment(last) || last.trim().is_empty())
        {
            place.end = place.start + before.len();
        }
        let expected = tidy(cell.code[place.clone()].strip_prefix('\n').unwrap_or_default());
        self.report.snapshots += usize::from(!expected.is_empty() || !actual.is_empty());
        if actual != expected {
            let text = if actual.is_empty() { String::new() } else { format!("\n{actual}") };
            self.edits.push(cell.edit_of_file(&self.file, Edit { range: place.clone(), text })?);
            let (line, statement) = (source.line_of(0), source.text.trim().into());
            self.report.mismatches.push(Mismatch { line, statement, expected, actual });
        }
        let typed = Vec::from_iter(cell.code[..place.start].split('\n').skip(row)).join("\n");
        Ok(std::iter::once(Block::Code(typed)).chain(shown.blocks).collect())
    }

    fn inline(&mut self, cell: &Cell) -> Result<Words> {
        let source = cell.source(&self.file, 0, cell.code.clone());
        let statements = self.parse(&source)?;
        let no_value = || {
            let error = Error::new("this gives nothing to put in the sentence")
                .help("write one expression, as in `cgt: 1 + *`");
            error.at(Span::new(cell.place.clone())).within(&self.file)
        };
        let ([statement], no_value) = (&statements[..], no_value()) else { return Err(no_value()) };
        let (line, mut words, mut shown) = (source.line_of(0), None, Shown::default());
        self.session.step(&source, statement, line, &mut shown, |session, object, console| {
            let pen = Pen { engine: &session.engine, style: session.settings.style };
            words = match object {
                Object::Nothing => None,
                Object::Figure(_) | Object::Thermograph(_) | Object::Graph(_) => {
                    let plain = object.text(pen.engine, pen.style, None)?;
                    Some(Words::of(plain, Setting::Drawing(object.picture(pen)?.scene.into())))
                }
                _ => Some(illustrated(pen, &object)?),
            };
            session.tell_held_warnings(console)
        })?;
        self.report.warnings.append(&mut shown.warnings);
        words.ok_or(no_value)
    }
}
