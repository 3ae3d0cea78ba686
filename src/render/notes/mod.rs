//! Notes in Markdown with their results put in, as HTML, Markdown or LaTeX.

mod formula;
mod front_matter;
pub(crate) mod html;
pub(crate) mod latex;
mod macros;
pub(crate) mod markdown;
mod mathml;
mod outline;
mod paging;

pub(crate) use formula::expressions;

use super::{Figure, Prose, Scene, Style, Table, Words};
use crate::base::error::{Error, Result, Source, Span};
use crate::engine::Engine;
use formula::Formula;
use front_matter::{FIELDS, FrontMatter};
use macros::Macros;
use outline::Heading;
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A part of what takes the place of a fence.
pub(crate) enum Block {
    Code(String),
    /// Its spaces matter.
    Printed(String),
    Result(Words),
    Prose(Prose),
    Table(Table),
    /// The text is for a reader who cannot see it.
    Picture {
        scene: Scene,
        text: String,
    },
}

impl Block {
    /// A document is written after its sessions have ended, so a picture is drawn now.
    pub fn of_figure(engine: &Engine, figure: &Figure) -> Result<Block> {
        Ok(match figure {
            Figure::Prose(prose) => Block::Prose(prose.clone()),
            Figure::Table(table) => Block::Table(table.clone()),
            Figure::Picture(picture) => {
                Block::Picture { scene: picture.scene(engine)?, text: figure.text(engine, Style::default())? }
            }
        })
    }
}

pub(crate) enum Insert {
    Blocks(Vec<Block>),
    Inline(Words),
}

impl Insert {
    fn words(&self) -> Option<&Words> {
        if let Insert::Inline(words) = self { Some(words) } else { None }
    }
}

/// One file, and what goes in place of each fence and each inline expression, in their order.
pub(crate) struct Chapter {
    pub source: Arc<Source>,
    /// The one name for all the paths that lead to it.
    pub identity: PathBuf,
    pub inserts: Vec<(Range<usize>, Insert)>,
}

enum Item<'c> {
    Written(Event<'c>),
    Inserted(&'c Insert),
    Formula(Formula<'c>),
    PageBreak,
}

/// A chapter as the formats see it.
struct Part<'c> {
    chapter: &'c Chapter,
    front_matter: FrontMatter,
    /// Each line of its title block, with the name of its field.
    title_block: Vec<(&'static str, Vec<Item<'c>>)>,
    items: Vec<(Item<'c>, Range<usize>)>,
}

/// Chapters that make one document.
pub(crate) struct Notes<'c> {
    title: String,
    parts: Vec<Part<'c>>,
    /// The headings for a table of contents, which may be none.
    contents: Vec<Heading>,
}

const PAGE_BREAKS: [&str; 3] = [r"\newpage", r"\clearpage", r"\pagebreak"];

/// The code of an inline expression, if that is what stands between these backticks. The second form is Quarto's.
pub(crate) fn expression(code: &str) -> Option<&str> {
    code.strip_prefix("cgt:").or(code.strip_prefix("{cgt} "))
}

/// GitHub's Markdown, after any front matter. A `math` fence, and a paragraph that defines macros, are displayed formulas.
pub(crate) fn events(text: &str) -> impl Iterator<Item = (Event<'_>, Range<usize>)> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_MATH
        | Options::ENABLE_SMART_PUNCTUATION;
    let start = FrontMatter::of(text).map_or(0, |front_matter| front_matter.end);
    let mut events = Parser::new_ext(&text[start..], options).into_offset_iter();
    std::iter::from_fn(move || {
        let (event, range) = events.next()?;
        let range = start + range.start..start + range.end;
        let event = match event {
            // By the letter of Markdown, `G<H and H>K` has a tag in it.
            Event::InlineHtml(tag) if tag.contains(' ') && !tag.contains(['=', '/', '!']) => Event::Text(tag),
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) if is_math_fence(&info, &text[range.clone()]) => {
                let mut latex = String::new();
                while let Some((Event::Text(line), _)) = events.next() {
                    latex += &line;
                }
                Event::DisplayMath(latex.into())
            }
            Event::Start(Tag::Paragraph) if macros::is_definitions(&text[range.clone()]) => {
                events.find(|(event, _)| *event == Event::End(TagEnd::Paragraph));
                Event::DisplayMath(text[range.clone()].into())
            }
            event => event,
        };
        Some((event, range))
    })
}

/// One that has run on over another fence is left as code, to be found out with the other fences that are not closed.
fn is_math_fence(info: &str, written: &str) -> bool {
    let fence_lines = written.lines().filter(|line| line.contains("```") || line.contains("~~~"));
    info.trim().eq_ignore_ascii_case("math") && fence_lines.count() == 2
}

impl<'c> Notes<'c> {
    /// The title is that of the front matter, if only the first file has one. Failing that it is the first heading of a
    /// single file, or else `name`.
    pub fn new(chapters: &'c [Chapter], name: &str, identity: &dyn Fn(&Path) -> PathBuf) -> Result<Notes<'c>> {
        let mut macros = Macros::standard();
        let mut parts = chapters.iter().map(|chapter| chapter.part(&mut macros)).collect::<Result<Vec<_>>>()?;
        let mut contents = outline::headings(&mut parts, identity);
        let titles =
            Vec::from_iter(parts.iter().map(|part| part.title_block.iter().find(|(field, _)| *field == "title")));
        let title = match &titles[..] {
            [Some((_, title)), others @ ..] if others.iter().all(Option::is_none) => outline::plain_text(title.iter()),
            [None] if let Some(heading) = contents.first() => heading.text.clone(),
            _ => name.into(),
        };
        let is_wanted = parts.first().and_then(|first| first.front_matter.wants_contents()).unwrap_or(parts.len() > 1);
        contents.retain(|heading| is_wanted && heading.level <= HeadingLevel::H2);
        Ok(Notes { title, parts, contents })
    }
}

impl Chapter {
    fn part(&self, macros: &mut Macros) -> Result<Part<'_>> {
        let blame = |error| self.blame(error, 0.."---".len());
        let front_matter = FrontMatter::of(&self.source.text).map_err(blame)?;
        macros.expand(&front_matter.preamble()).map_err(blame)?;
        let mut title_block = Vec::new();
        for field in FIELDS {
            let Some(markdown) = front_matter.field(field) else { continue };
            // As a heading, a title such as `1. Nim` starts no list.
            let heading = format!("# {}", markdown.replace('\n', " "));
            let mut items = Vec::new();
            for (event, _) in events(&heading) {
                match event {
                    Event::Start(Tag::Heading { .. }) | Event::End(TagEnd::Heading(_)) => {}
                    Event::InlineMath(latex) | Event::DisplayMath(latex) if expressions(&latex).is_empty() => {
                        items.push(Item::Formula(Formula::new(&latex, false, Vec::new(), macros).map_err(blame)?));
                    }
                    Event::InlineMath(code) | Event::DisplayMath(code) => {
                        items.push(Item::Written(Event::Code(code.into_static())))
                    }
                    event => items.push(Item::Written(event.into_static())),
                }
            }
            title_block.push((field, items));
        }
        Ok(Part { chapter: self, front_matter, title_block, items: self.items(macros)? })
    }

    /// Its events, with an insert in place of all those that it replaces.
    fn items(&self, macros: &mut Macros) -> Result<Vec<(Item<'_>, Range<usize>)>> {
        let text = &self.source.text;
        let (mut items, mut inserts, mut events) = (Vec::new(), self.inserts.iter().peekable(), events(text));
        let mut is_in_code = false;
        while let Some((event, range)) = events.next() {
            let mut insert = || inserts.next_if(|(place, _)| *place == range).map(|(_, insert)| insert);
            let item = match event {
                Event::Code(_) if let Some(insert) = insert() => Item::Inserted(insert),
                Event::Start(Tag::CodeBlock(_)) if let Some(insert) = insert() => {
                    events.find(|(event, _)| *event == Event::End(TagEnd::CodeBlock));
                    Item::Inserted(insert)
                }
                Event::InlineMath(ref latex) | Event::DisplayMath(ref latex) => {
                    let values = std::iter::from_fn(insert).filter_map(Insert::words).collect();
                    let formula = Formula::new(latex, matches!(event, Event::DisplayMath(_)), values, macros)
                        .map_err(|error| self.blame(error, range.clone()))?;
                    if formula.is_only(&PAGE_BREAKS) { Item::PageBreak } else { Item::Formula(formula) }
                }
                Event::Text(line) if !is_in_code && PAGE_BREAKS.contains(&&*line) && is_whole_line(text, &range) => {
                    Item::PageBreak
                }
                event => {
                    is_in_code = matches!(event, Event::Start(Tag::CodeBlock(_)))
                        || is_in_code && matches!(event, Event::Text(_));
                    Item::Written(event)
                }
            };
            items.push((item, range));
        }
        Ok(items)
    }

    /// The file that an image's address names. `None` for one on the web.
    fn file_at(&self, address: &str) -> Option<PathBuf> {
        let folder = self.source.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        (!address.contains("://") && !address.starts_with("data:")).then(|| folder.join(address.replace("%20", " ")))
    }

    fn blame(&self, error: Error, range: Range<usize>) -> Error {
        error.at(Span::new(range)).within(&self.source)
    }
}

fn is_whole_line(text: &str, range: &Range<usize>) -> bool {
    let (before, after) = (text[..range.start].rsplit('\n').next(), text[range.end..].lines().next());
    before.into_iter().chain(after).all(|rest| rest.trim_matches([' ', '\t', '>']).is_empty())
}

/// The way to a file from the folder of the output.
pub(crate) type Route<'r> = &'r dyn Fn(&Path) -> String;
