//! Runs the cells of one file, checks their answers, and keeps what they show.

use super::cell::{Cell, Kind};
use super::exchange::{Exchange, exchanges, typed_move};
use super::fence::Showing;
use crate::api::answers::{Answer, Warning};
use crate::api::session::console::Console;
use crate::api::session::run::Manner;
use crate::api::session::state::Session;
use crate::api::session::testing::remarks::{Actual, MOVE};
use crate::api::session::testing::snapshot::{self, Checker, Edit, Mismatch, TestReport};
use crate::api::session::transcript::tidy;
use crate::base::error::{Error, Result, Source, Span};
use crate::base::table::Map;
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
    /// What is written after each prompt of `play`.
    moves: VecDeque<String>,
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
        let typed = self.moves.pop_front_if(|_| prompt.starts_with(MOVE));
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
        return figures.iter().map(|figure| Block::of_figure(pen.engine, figure)).collect();
    }
    Ok(vec![match (object, object.figure(pen)?) {
        (_, Some(figure)) => Block::of_figure(pen.engine, &figure)?,
        (Object::Graph(_), _) => Block::of_figure(pen.engine, &Figure::Picture(object.picture(pen)?))?,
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
                let exchanges = exchanges(&cell.code);
                let preface = &cell.code[..exchanges.first().map_or(0, |first| first.start)];
                let mut blocks = vec![Block::Code(preface.trim().into())];
                for exchange in exchanges {
                    blocks.extend(self.exchange(cell, exchange)?);
                }
                Insert::Blocks(blocks)
            }
        };
        let Insert::Blocks(blocks) = insert else {
            self.inserts.push((cell.place.clone(), insert));
            return Ok(());
        };
        let mut joined = Vec::new();
        for block in blocks {
            match (joined.last_mut(), block) {
                (_, Block::Code(code)) if cell.showing == Showing::Results || code.trim().is_empty() => {}
                _ if cell.showing == Showing::Nothing => {}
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

    fn run(
        &mut self,
        source: &Arc<Source>,
        statement: &Statement,
        line: usize,
        manner: Manner,
        shown: &mut Shown,
    ) -> Result<()> {
        let is_rendering = self.is_rendering;
        let (mut answer, mut result, before) = (None, Vec::new(), shown.printed.len());
        let outcome = self.session.step(source, statement, line, shown, |session, object, _| {
            let pen = Pen { engine: &session.engine, style: session.settings.style };
            let explained = |error| explain_loopy(pen.engine, error, "printing", std::slice::from_ref(&object));
            answer = session.answer_of_statement(&object, line, false).map_err(explained)?;
            if let Some(answer) = answer.as_ref().filter(|_| is_rendering) {
                result = blocks(pen, &object, answer)?;
            }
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
        let (mut checker, mut lines) = (Checker::new(&source), source.lines());
        for (index, (statement, marks)) in statements.iter().zip(snapshots).enumerate() {
            let mut shown = Shown::default();
            self.run(&source, statement, lines.line_of(statement.span.range().start), Manner::Script, &mut shown)?;
            if let Some(edit) =
                checker.check(statement, &marks, (shown.answer.as_ref(), &shown.printed), &mut self.report)
            {
                self.edits.push(cell.edit_of_file(&self.file, edit));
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

    fn exchange(&mut self, cell: &Cell, exchange: Exchange) -> Result<Vec<Block>> {
        let written = exchange.written(&cell.code);
        let source = cell.source(&self.file, exchange.row, exchange.input.clone());
        let mut shown = Shown { moves: written.lines().filter_map(typed_move).collect(), ..Shown::default() };
        let (mut glosses, mut lines) = (Map::default(), source.lines());
        let outcome = self.parse(&source).and_then(|statements| {
            statements.iter().try_for_each(|statement| {
                self.run(&source, statement, lines.line_of(statement.span.range().start), Manner::Piped, &mut shown)?;
                let Some(answer) = shown.answer.take() else { return Ok(()) };
                glosses.extend(answer.gloss.map(|gloss| (answer.text.clone(), gloss)));
                shown.printed.push(answer.text);
                Ok(())
            })
        });
        match outcome {
            Err(error) if error.is_about_the_program() && written.lines().any(|line| line.starts_with("error:")) => {
                shown.printed.push(format!("error: {}", error.message()));
                shown.blocks.push(Block::Printed(format!("error: {}", error.message())));
            }
            outcome => outcome?,
        }
        let actual = tidy(&shown.printed.join("\n")).trim_end().to_string();
        let revision = Actual::new(&actual, &glosses).revise(written);
        self.report.snapshots += usize::from(!revision.result.is_empty() || !actual.is_empty());
        if !revision.is_right {
            let edit = exchange.correction(&cell.code, &revision, &actual);
            let edit = edit.map_err(|(error, place)| cell.blame(&self.file, error, place))?;
            self.edits.push(cell.edit_of_file(&self.file, edit));
            let (line, statement) = (source.line_of(0), source.text.trim().into());
            self.report.mismatches.push(Mismatch { line, statement, expected: revision.old, actual: revision.new });
        }
        let typed = Block::Code(cell.code[exchange.start..exchange.answer.start].into());
        Ok([typed].into_iter().chain(shown.blocks).chain([Block::Code(revision.remarks)]).collect())
    }

    fn inline(&mut self, cell: &Cell) -> Result<Words> {
        let source = cell.source(&self.file, 0, cell.code.clone());
        let statements = self.parse(&source)?;
        let no_value = || {
            let error = Error::new("this gives nothing to put in the sentence")
                .help("write one expression, as in `cgt: 1 + *`");
            error.at(Span::new(cell.place.clone())).within(&self.file)
        };
        let [statement] = &statements[..] else { return Err(no_value()) };
        let (line, mut words, mut shown) = (source.line_of(0), None, Shown::default());
        self.session.step(&source, statement, line, &mut shown, |session, object, _| {
            let pen = Pen { engine: &session.engine, style: session.settings.style };
            words = match object {
                Object::Nothing => None,
                Object::Figure(_) | Object::Thermograph(_) | Object::Graph(_) => {
                    let plain = object.text(pen.engine, pen.style, None)?;
                    Some(Words::of(plain, Setting::Drawing(object.picture(pen)?.scene(pen.engine)?.into())))
                }
                _ => Some(illustrated(pen, &object)?),
            };
            Ok(())
        })?;
        self.report.warnings.append(&mut shown.warnings);
        words.ok_or_else(no_value)
    }
}
