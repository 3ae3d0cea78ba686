//! A whole LaTeX document, with a new page for each chapter.

use super::chapter::{Block, Chapter, Insert, Item, Part};
use super::document::{Notes, Route};
use super::formula::Formula;
use super::outline::Heading;
use super::paging::{Cell, Grid, breakable, pieces};
use crate::base::error::{Error, Result};
use crate::base::table::{Map, OrderedSet};
use crate::render::backend::formula::for_pdflatex;
use crate::render::backend::{escape, tex};
use crate::render::{Entry, Line, Prose, Run, Setting, Table, Words};
use pulldown_cmark::{Alignment, Event, HeadingLevel, Tag, TagEnd};

/// These set a display of their own.
const DISPLAYS: [&str; 7] = ["align", "equation", "gather", "multline", "alignat", "flalign", "eqnarray"];
/// So many characters fit on a line, in any font.
const SHORT: usize = 72;
/// A generous width for a character, in points.
const LETTER: f64 = 5.8;
/// A picture in a table shrinks to this width.
const WIDEST_PICTURE: f64 = 205.0;

fn typewritten(text: &str) -> String {
    let line = |line: &str| {
        let latex = escape::latex(line, true);
        let latex = if line.chars().count() > SHORT { breakable(&latex, false) } else { latex };
        format!("\\hangindent=2em\\mbox{{}}{}\\par\n", latex.replace(' ', r"\ "))
    };
    format!(
        "\\begin{{cgtlines}}\\small\\ttfamily\\parskip=0pt\n{}\\end{{cgtlines}}\n",
        text.lines().map(line).collect::<String>()
    )
}

/// With places to break a line, in each part that is longer than this.
fn flowing(words: &Words, longest: usize) -> Words {
    let mut words = words.clone();
    for run in words.runs.iter_mut().filter(|run| run.plain.chars().count() > longest) {
        match &mut run.setting {
            // It holds a whole figure.
            Setting::Text(latex) if latex.contains(r"\begin{") => {}
            Setting::Math(latex) => *latex = breakable(latex, true),
            Setting::Text(latex) => *latex = breakable(latex, false),
            Setting::Drawing(_) => {}
        }
    }
    words
}

fn prose(prose: &Prose) -> String {
    let is_wide = |line: &Line| matches!(line, Line::Verbatim(text) if text.chars().count() > SHORT);
    let line = |line: &Line| match line {
        Line::Sentence { indent, words } => Line::Sentence { indent: *indent, words: flowing(words, SHORT / 2) },
        verbatim => verbatim.clone(),
    };
    let lines = |lines: &[Line]| match Prose(lines.iter().map(line).collect()) {
        wide if is_wide(&lines[0]) => typewritten(&wide.text()),
        prose => format!("\\begin{{cgtlines}}\n{}\\end{{cgtlines}}\n", prose.latex_lines()),
    };
    prose.0.chunk_by(|a, b| is_wide(a) == is_wide(b)).map(lines).collect()
}

/// Makes room in a cell for some words.
fn measure(cell: &mut Cell, words: &Words) {
    cell.width += words.scene().width();
    for run in &words.runs {
        if let Setting::Drawing(scene) = &run.setting {
            (cell.least_width, cell.is_tall) = (cell.least_width.max(scene.width()), true);
        }
    }
}

fn table(table: &Table) -> String {
    let cell = |entry: &Entry| {
        let mut cell = Cell { latex: flowing(&entry.words, SHORT / 4).latex(), ..Cell::default() };
        match &entry.scene {
            Some(scene) => {
                let width = scene.width().min(WIDEST_PICTURE);
                cell = Cell { width, least_width: width, is_tall: true, ..cell };
            }
            None => measure(&mut cell, &entry.words),
        }
        cell
    };
    let alignments = table.numeric_columns().iter().map(|&is_numeric| if is_numeric { 'r' } else { 'l' }).collect();
    let rows = table.header.iter().chain(&table.rows).map(|row| row.iter().map(cell).collect()).collect();
    Grid { alignments, has_header: table.header.is_some(), rows }.latex()
}

fn block(block: &Block) -> String {
    match block {
        Block::Code(code) => typewritten(code) + "\\nopagebreak\n",
        Block::Printed(text) => typewritten(text),
        Block::Result(words) => {
            format!("\\begin{{cgtlines}}\n{}\n\\end{{cgtlines}}\n", flowing(words, SHORT / 2).latex())
        }
        Block::Prose(lines) => prose(lines),
        Block::Table(entries) => table(entries),
        Block::Picture { scene, .. } => {
            let pieces = Vec::from_iter(pieces(scene).iter().map(|piece| format!("\\cgtfit{{{}}}\n", piece.tikz())));
            format!("\\begin{{cgtfigure}}\n{}\\end{{cgtfigure}}\n", pieces.join("\n"))
        }
    }
}

fn formula(formula: &Formula) -> String {
    let text = |run: &Run| Words { plain: run.plain.clone(), runs: vec![run.clone()] }.latex();
    let math = for_pdflatex(&formula.latex(&text));
    let starts = |name: &&str| ["}", "*}"].iter().any(|end| math.starts_with(&format!("\\begin{{{name}{end}")));
    // These work only in a display that is not inside a box.
    let can_shrink = ![r"\tag", r"\label", r"\begin{split}"].iter().any(|command| math.contains(command));
    match (formula.is_display, math.len() > SHORT) {
        _ if formula.is_empty() => String::new(),
        (false, true) if formula.has_values() => format!("\\cgtfit{{${math}$}}"),
        (false, _) => format!("${math}$"),
        _ if DISPLAYS.iter().any(starts) => math,
        (true, true) if can_shrink => format!("\\[\\cgtfit{{$\\displaystyle {math}$}}\\]"),
        (true, _) => format!("\\[{math}\\]"),
    }
}

/// An anchor in characters that are safe in any argument.
fn target(anchor: &str) -> String {
    let letter = |letter: char| {
        if letter.is_ascii_alphanumeric() || letter == '-' {
            letter.into()
        } else {
            format!(".{:x}", u32::from(letter))
        }
    };
    anchor.chars().map(letter).collect::<Vec<String>>().concat()
}

fn section(level: HeadingLevel) -> &'static str {
    ["section", "subsection", "subsubsection"].get(level as usize - 1).unwrap_or(&"paragraph")
}

#[derive(Default)]
struct Writer<'n> {
    /// The headings that are in the table of contents, by their anchors.
    contents: Map<&'n str, &'n Heading>,
    /// The chapter's text, and then that of each footnote, code block, cell or image that is open.
    texts: Vec<String>,
    /// What closes each tag that is open.
    endings: Vec<String>,
    footnotes: Map<String, String>,
    /// The labels of footnotes, in the order of their numbers.
    cited: OrderedSet<String>,
    /// Inside a table, the texts of its footnotes, which LaTeX would lose there.
    deferred: Option<String>,
    is_in_code: bool,
    /// The table that is open.
    grid: Grid,
}

/// It stands for a footnote until all have been read.
fn stand_in(label: &str) -> String {
    format!("\0{}\0", label.to_lowercase())
}

impl Writer<'_> {
    fn put(&mut self, latex: &str) {
        *self.texts.last_mut().expect("the chapter is open") += latex;
    }

    fn open(&mut self, tag: Tag, chapter: &Chapter, route: Route) -> Result<()> {
        let environment = |name: &str| (format!("\\begin{{{name}}}\n"), format!("\\end{{{name}}}\n"));
        let command = |name: &str| (format!("\\{name}{{"), "}".to_string());
        let (start, end) = match &tag {
            Tag::Paragraph => (String::new(), "\n\n".into()),
            Tag::Heading { level, id, .. } => {
                let (name, anchor) = (section(*level), id.as_deref().unwrap_or_default());
                let entry = self.contents.get(anchor).map_or(String::new(), |heading| {
                    format!("\\addcontentsline{{toc}}{{{name}}}{{{}}}", escape::latex(&heading.text, false))
                });
                (format!("\\{name}*{{"), format!("}}\\label{{{}}}{entry}\n\n", target(anchor)))
            }
            Tag::BlockQuote(_) => environment("quote"),
            Tag::List(None) => environment("itemize"),
            Tag::List(Some(first)) => {
                let (start, end) = environment("enumerate");
                (format!("{start}\\setcounter{{\\csname @enumctr\\endcsname}}{{{}}}\n", *first as i64 - 1), end)
            }
            Tag::Item => (r"\item\relax ".into(), "\n".into()),
            Tag::Table(columns) => {
                let letter = |column: &Alignment| match column {
                    Alignment::Right => 'r',
                    Alignment::Center => 'c',
                    _ => 'l',
                };
                self.deferred = Some(String::new());
                self.grid =
                    Grid { alignments: columns.iter().map(letter).collect(), has_header: true, rows: Vec::new() };
                Default::default()
            }
            Tag::TableHead | Tag::TableRow => {
                self.grid.rows.push(Vec::new());
                Default::default()
            }
            Tag::TableCell => {
                self.grid.rows.last_mut().expect("a row is open").push(Cell::default());
                Default::default()
            }
            Tag::Emphasis => command("emph"),
            Tag::Strong => command("textbf"),
            Tag::Strikethrough => (r"{\setbox0=\hbox{".into(), r"}\rlap{\rule[0.5ex]{\wd0}{0.4pt}}\box0}".into()),
            Tag::Link { dest_url, .. } if dest_url.contains("://") => {
                let address = dest_url.replace(['\\', '{', '}'], "").replace('%', r"\%").replace('#', r"\#");
                (format!("\\href{{{address}}}{{"), "}".into())
            }
            Tag::Link { dest_url, .. } if let Some(anchor) = dest_url.strip_prefix('#') => {
                (format!("\\hyperref[{}]{{", target(anchor)), "}".into())
            }
            Tag::Image { dest_url, .. } => {
                let is_readable = |path: &String| {
                    [".pdf", ".png", ".jpg", ".jpeg"].iter().any(|ending| path.to_lowercase().ends_with(ending))
                        && !path.contains(['%', '#', '{', '}', '\\'])
                };
                let Some(path) = chapter.file_at(dest_url).map(|path| route(&path)).filter(is_readable) else {
                    return Err(Error::new("LaTeX cannot read this image")
                        .help("give a PDF, PNG or JPEG file, or draw it in a `cgt` fence"));
                };
                (String::new(), format!("\\cgtfit{{\\includegraphics{{{path}}}}}"))
            }
            Tag::FootnoteDefinition(label) => (String::new(), stand_in(label)),
            _ => Default::default(),
        };
        self.put(&start);
        self.endings.push(end);
        self.is_in_code = matches!(tag, Tag::CodeBlock(_));
        if matches!(tag, Tag::CodeBlock(_) | Tag::Image { .. } | Tag::TableCell | Tag::FootnoteDefinition(_)) {
            self.texts.push(String::new());
        }
        Ok(())
    }

    fn close(&mut self, tag: TagEnd) {
        let ending = self.endings.pop().unwrap_or_default();
        let is_apart =
            matches!(tag, TagEnd::CodeBlock | TagEnd::Image | TagEnd::TableCell | TagEnd::FootnoteDefinition);
        let inner = self.texts.pop_if(|_| is_apart).unwrap_or_default();
        self.is_in_code = false;
        match tag {
            TagEnd::CodeBlock => self.put(&typewritten(&inner)),
            TagEnd::FootnoteDefinition => drop(self.footnotes.insert(ending, inner.trim().into())),
            TagEnd::Table => {
                let footnotes = self.deferred.take().unwrap_or_default();
                let table = std::mem::take(&mut self.grid).latex();
                self.put(&format!("{table}{footnotes}\n\n"));
            }
            TagEnd::TableCell => self.cell().expect("a cell is open").latex = inner,
            _ => self.put(&ending),
        }
    }

    fn cell(&mut self) -> Option<&mut Cell> {
        self.grid.rows.last_mut()?.last_mut()
    }

    fn cite(&mut self, label: &str) -> String {
        let (index, is_new) = self.cited.insert_full(stand_in(label));
        let mut latex = format!("\\footnotemark[{}]", index + 1);
        if is_new {
            *self.deferred.as_mut().unwrap_or(&mut latex) +=
                &format!("\\footnotetext[{}]{{{}}}", index + 1, stand_in(label));
        }
        latex
    }

    fn write(&mut self, item: &Item, chapter: &Chapter, route: Route) -> Result<()> {
        let mut longest = SHORT / 2;
        if let Some(cell) = self.cell() {
            longest = SHORT / 4;
            match item {
                Item::Inserted(Insert::Inline(words)) => measure(cell, words),
                _ => cell.width += LETTER * super::outline::plain_text([item].into_iter()).chars().count() as f64,
            }
        }
        let latex = match item {
            Item::Formula(written) => formula(written),
            Item::PageBreak => "\\newpage\n".into(),
            Item::Inserted(Insert::Inline(words)) => flowing(words, longest).latex(),
            Item::Inserted(Insert::Blocks(blocks)) => blocks.iter().map(block).collect::<String>() + "\n",
            Item::Written(event) => match event.clone() {
                Event::Start(tag) => return self.open(tag, chapter, route),
                Event::End(tag) => {
                    self.close(tag);
                    return Ok(());
                }
                Event::Text(text) if self.is_in_code => text.to_string(),
                Event::Text(text) => escape::latex(&text, false),
                Event::Code(code) if code.len() > longest => {
                    format!("\\texttt{{{}}}", breakable(&escape::latex(&code, true), false))
                }
                Event::Code(code) => format!("\\texttt{{{}}}", escape::latex(&code, true)),
                Event::FootnoteReference(label) => self.cite(&label),
                Event::SoftBreak => "\n".into(),
                Event::HardBreak => "\\newline\n".into(),
                Event::Rule => "\\noindent\\rule{\\linewidth}{0.4pt}\n\n".into(),
                _ => String::new(),
            },
        };
        self.put(&latex);
        Ok(())
    }

    fn title_block(&mut self, part: &Part, route: Route) -> Result<()> {
        for (field, items) in &part.title_block {
            self.put(match *field {
                "title" => "{\\centering\\LARGE ",
                "subtitle" => "{\\centering\\Large ",
                _ => "{\\centering\\large ",
            });
            items.iter().try_for_each(|item| self.write(item, part.chapter, route))?;
            self.put("\\par}\n");
        }
        Ok(())
    }

    /// Takes all that has been written, with the footnotes in their places.
    fn page(&mut self) -> String {
        let (text, footnotes) = (std::mem::take(&mut self.texts).concat(), std::mem::take(&mut self.footnotes));
        self.cited.clear();
        // A footnote may cite another, whose text is then put in by the second pass.
        let filled = |text: String| {
            let piece = |(index, piece): (usize, &str)| match index % 2 {
                0 => piece.into(),
                _ => footnotes.get(&stand_in(piece)).cloned().unwrap_or_default(),
            };
            text.split('\0').enumerate().map(piece).collect::<String>()
        };
        filled(filled(text)).replace('\0', "")
    }
}

pub(crate) fn document(notes: &Notes, route: Route) -> Result<String> {
    let contents = notes.contents.iter().map(|heading| (&heading.anchor[..], heading)).collect();
    let (mut writer, mut pages) = (Writer { contents, ..Writer::default() }, Vec::new());
    for part in &notes.parts {
        let chapter = part.chapter;
        writer.texts.push(String::new());
        writer.title_block(part, route).map_err(|error| chapter.blame(error, 0..part.front_matter.end))?;
        if pages.is_empty() && !notes.contents.is_empty() {
            writer.put("{\\parskip=0pt\\tableofcontents}\n\n");
        }
        for (item, range) in &part.items {
            writer.write(item, chapter, route).map_err(|error| chapter.blame(error, range.clone()))?;
        }
        pages.push(writer.page());
    }
    let body = tex::file(&format!("\\begin{{document}}\n{}\\end{{document}}\n", pages.join("\\clearpage\n")));
    Ok([include_str!("preamble.tex"), &body].concat())
}
