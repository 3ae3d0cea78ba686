//! One page that needs no network: mathematics is MathML, and every picture is inside it.

use super::chapter::{Block, Chapter, Insert, Item};
use super::document::Notes;
use super::formula::Formula;
use super::mathml::Converter;
use crate::base::error::{Error, Result};
use crate::render::backend::escape::xml;
use crate::render::{Entry, Line, Prose, Run, Setting, Table, Words};
use base64::prelude::{BASE64_STANDARD, Engine as _};
use pulldown_cmark::{CowStr, Event, Tag};
use std::cell::RefCell;
use std::path::Path;

/// MathML has no line breaks, so a longer formula is set as text.
const LONGEST_FORMULA: usize = 90;

/// In a formula, a pair of these with a number between them stands for HTML that is put in afterwards.
const HOLE: char = '\u{E003}';

struct Writer<'r> {
    converter: RefCell<Converter>,
    read: &'r dyn Fn(&Path) -> Result<Vec<u8>>,
}

impl Writer<'_> {
    fn run(&self, Run { plain, setting }: &Run) -> String {
        match setting {
            Setting::Math(latex) if plain.chars().count() <= LONGEST_FORMULA => {
                self.converter.borrow_mut().convert(latex, false).unwrap_or_else(|_| xml(plain))
            }
            Setting::Drawing(scene) => labelled(scene.inline_svg(), plain),
            _ => xml(plain),
        }
    }

    fn words(&self, words: &Words) -> String {
        words.spaced().map(|run| self.run(&run)).collect()
    }

    fn table(&self, table: &Table) -> String {
        let numeric = table.numeric_columns();
        let row = |tag: &str, entries: &[Entry]| {
            let cell = |(entry, &is_numeric): (&Entry, &bool)| {
                let content = entry
                    .scene
                    .as_ref()
                    .map_or_else(|| self.words(&entry.words), |scene| labelled(scene.svg(), &entry.words.plain));
                format!("<{tag}{}>{content}</{tag}>", if is_numeric { r#" class="number""# } else { "" })
            };
            format!("<tr>{}</tr>\n", entries.iter().zip(&numeric).map(cell).collect::<String>())
        };
        let rows = table
            .header
            .iter()
            .map(|header| row("th", header))
            .chain(table.rows.iter().map(|entries| row("td", entries)));
        format!("<figure><table>\n{}</table></figure>\n", rows.collect::<String>())
    }

    fn prose(&self, prose: &Prose) -> String {
        let line = |line: &Line| match line {
            Line::Sentence { indent, words } => {
                format!("<p style=\"margin-left: {}em\">{}</p>\n", 1.2 * *indent as f32, self.words(words))
            }
            Line::Verbatim(text) => format!("<pre>{} </pre>\n", xml(text)),
        };
        format!("<div class=\"working\">\n{}</div>\n", prose.0.iter().map(line).collect::<String>())
    }

    fn block(&self, block: &Block) -> String {
        let lines = |text: &str| Vec::from_iter(text.lines().map(xml)).join("\n");
        match block {
            Block::Code(code) => format!("<pre><code>{}</code></pre>\n", lines(code)),
            Block::Printed(text) => format!("<pre>{}</pre>\n", lines(text)),
            Block::Result(words) => format!("<p class=\"result\">{}</p>\n", self.words(words)),
            Block::Prose(prose) => self.prose(prose),
            Block::Table(table) => self.table(table),
            Block::Picture { scene, text } => format!("<figure>{}</figure>\n", labelled(scene.svg(), text)),
        }
    }

    fn formula(&self, formula: &Formula) -> Result<String> {
        let fillings = RefCell::new(Vec::new());
        let latex = formula.latex(&|run| {
            fillings.borrow_mut().push(self.run(run));
            format!("{HOLE}{}{HOLE}", fillings.borrow().len())
        });
        let mathml = self.converter.borrow_mut().convert(&latex, formula.is_display)?;
        let filled =
            |mathml: String, (html, number): (&String, usize)| mathml.replace(&format!("{HOLE}{number}{HOLE}"), html);
        Ok(fillings.borrow().iter().zip(1..).fold(mathml, filled))
    }

    /// `number` is the chapter's, and keeps its footnotes apart from those of the others.
    fn event<'c>(&self, item: &Item<'c>, chapter: &Chapter, number: usize) -> Result<Event<'c>> {
        let own = |label: CowStr| CowStr::from(format!("{number}-{label}"));
        Ok(match item {
            Item::Inserted(Insert::Inline(words)) => Event::InlineHtml(self.words(words).into()),
            Item::Inserted(Insert::Blocks(blocks)) => {
                Event::Html(blocks.iter().map(|block| self.block(block)).collect::<String>().into())
            }
            Item::Formula(formula) if formula.is_empty() => Event::InlineHtml("".into()),
            Item::Formula(formula) => Event::InlineHtml(self.formula(formula)?.into()),
            Item::PageBreak => Event::InlineHtml(r#"<span class="page-break"></span>"#.into()),
            Item::Written(event) => match event.clone() {
                Event::FootnoteReference(label) => Event::FootnoteReference(own(label)),
                Event::Start(Tag::FootnoteDefinition(label)) => Event::Start(Tag::FootnoteDefinition(own(label))),
                Event::Start(Tag::Image { link_type, dest_url, title, id })
                    if let Some(path) = chapter.file_at(&dest_url) =>
                {
                    Event::Start(Tag::Image { link_type, dest_url: embedded(&path, self.read)?, title, id })
                }
                event => event,
            },
        })
    }
}

/// For a listener who cannot see it.
fn labelled(svg: String, text: &str) -> String {
    let label = xml(&Vec::from_iter(text.split_whitespace().take(60)).join(" "));
    svg.replacen("<svg ", &format!("<svg role=\"img\" aria-label=\"{label}\" "), 1)
}

fn embedded(path: &Path, read: &dyn Fn(&Path) -> Result<Vec<u8>>) -> Result<CowStr<'static>> {
    let kind = match &path.extension().unwrap_or_default().to_string_lossy().to_lowercase()[..] {
        "svg" => "svg+xml",
        "png" => "png",
        "jpg" | "jpeg" => "jpeg",
        "gif" => "gif",
        "webp" => "webp",
        _ => return Err(Error::new("a page cannot hold this kind of image").help("use SVG, PNG, JPEG, GIF or WebP")),
    };
    Ok(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(read(path)?)).into())
}

fn contents(notes: &Notes) -> String {
    let entries = String::from_iter(notes.contents.iter().map(|heading| {
        format!("<li class=\"{}\"><a href=\"#{}\">{}</a></li>\n", heading.level, heading.anchor, xml(&heading.text))
    }));
    if entries.is_empty() { entries } else { format!("<nav aria-label=\"Contents\">\n<ul>\n{entries}</ul>\n</nav>\n") }
}

pub(crate) fn page(notes: &Notes, read: &dyn Fn(&Path) -> Result<Vec<u8>>) -> Result<String> {
    let (writer, mut body) = (Writer { converter: Converter::new().into(), read }, String::new());
    for (number, part) in notes.parts.iter().enumerate() {
        let (chapter, mut events) = (part.chapter, Vec::new());
        let event = |item, range| writer.event(item, chapter, number).map_err(|error| chapter.blame(error, range));
        for (field, items) in &part.title_block {
            events.push(Event::InlineHtml(format!("<p class=\"{field}\">").into()));
            for item in items {
                events.push(event(item, 0..part.front_matter.end)?);
            }
            events.push(Event::InlineHtml("</p>\n".into()));
        }
        if !events.is_empty() {
            events.insert(0, Event::Html("<header>\n".into()));
            events.push(Event::Html("</header>\n".into()));
        }
        if number == 0 {
            events.push(Event::Html(contents(notes).into()));
        }
        for (item, range) in &part.items {
            events.push(event(item, range.clone())?);
        }
        body += "<article>\n";
        pulldown_cmark::html::push_html(&mut body, events.into_iter());
        body += "</article>\n";
    }
    let title = xml(&notes.title);
    Ok(format!(
        "<!doctype html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        include_str!("style.css")
    ))
}
