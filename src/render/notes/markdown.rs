//! The author's own text with the results spliced in, and a file for each picture.

use super::chapter::{Block, Insert, Item, Part, is_whole_line};
use super::document::{Notes, Route};
use super::formula::Formula;
use super::macros::append;
use super::outline;
use crate::base::table::OrderedMap;
use crate::render::backend::escape::{self, one_line};
use crate::render::backend::formula::{rewritten, token};
use crate::render::{Entry, Line, Prose, Run, Setting, Table, Words};
use pulldown_cmark::{Event, Tag};
use sha2::{Digest, Sha256};

/// The text, and each picture by its name. A name has a hash of the picture, so an older text keeps its own.
pub(crate) struct Document<'s> {
    stem: &'s str,
    pub text: String,
    pub pictures: OrderedMap<String, String>,
}

fn escaped(text: &str) -> String {
    let escape = |letter: char| (r"\`*_[]<>|$&~#!".contains(letter).then_some('\\')).into_iter().chain([letter]);
    one_line(text).chars().flat_map(escape).collect()
}

/// The same for the start of a line, where a sign or a number might begin a list.
fn as_paragraph(line: String) -> String {
    let digits =
        line.trim_start().len() - line.trim_start().trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    let (number, rest) = line.trim_start().split_at(digits);
    let is_marker = rest.starts_with(if digits == 0 { &['-', '+', '='][..] } else { &['.', ')'] });
    [number, if is_marker { "\\" } else { "" }, rest].concat()
}

/// A fence that is longer than any run of backticks in the text.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}

/// GitHub reads a formula as Markdown first. That takes the backslash from before a sign, ends the cell of a table at a
/// bar, and takes stars for emphasis. So those signs are written as words.
fn in_words(latex: &str) -> String {
    let math = |mut rest: &str| {
        let mut written = String::new();
        while !rest.is_empty() {
            let sign = token(&mut rest);
            let word = match sign {
                r"\{" => r"\lbrace",
                r"\}" => r"\rbrace",
                r"\|" => r"\Vert",
                "|" => r"\vert",
                "*" if !written.ends_with(r"\operatorname") && !written.ends_with(r"\tag") => r"\ast",
                r"\," => r"\mkern3mu ",
                r"\:" | r"\>" => r"\mkern4mu ",
                r"\;" => r"\mkern5mu ",
                r"\!" => r"\mkern-3mu ",
                r"\ " => "~",
                // The name of an environment, and the columns of an array, stay as they are.
                r"\begin" | r"\end" => {
                    let groups = if rest.starts_with("{array}") && sign == r"\begin" { 2 } else { 1 };
                    let length = rest.match_indices('}').nth(groups - 1).map_or(0, |(end, _)| end + 1);
                    written.extend([sign, &rest[..length]]);
                    rest = &rest[length..];
                    continue;
                }
                _ => sign,
            };
            append(&mut written, word);
        }
        written
    };
    rewritten(latex, math, str::to_string).trim().into()
}

/// Whether Markdown would still change it, as it would `\\` or `\#`.
fn is_at_risk(latex: &str) -> bool {
    latex.as_bytes().windows(2).any(|pair| pair[0] == b'\\' && pair[1].is_ascii_punctuation())
        || latex.contains(['*', '$'])
}

/// Between backticks as well, where it needs them.
fn inline_formula(latex: &str) -> String {
    let latex = in_words(latex).replace('\n', " ").replace('|', r"\|").replace('`', r"\lq ");
    if is_at_risk(&latex) { format!("$`{latex}`$") } else { format!("${latex}$") }
}

/// `margin` is what starts each line, if the formula has its lines to itself.
fn formula(formula: &Formula, margin: Option<&str>) -> String {
    let latex = formula.latex(&|run| escape::latex(&run.plain, true));
    let display = in_words(&latex).replace('\n', " ");
    match margin {
        _ if formula.is_empty() => String::new(),
        _ if !formula.is_display => inline_formula(&latex),
        _ if !is_at_risk(&display) => format!("$${display}$$"),
        Some(margin) => fenced("math", &in_words(&latex)).replace('\n', &format!("\n{margin}")),
        None => inline_formula(&format!(r"\displaystyle {latex}")),
    }
}

/// Inside a quotation or a list, each line needs its marks or its indent.
fn margin(text: &str, start: usize) -> String {
    let before = text[..start].rsplit('\n').next().unwrap_or_default();
    before.chars().map(|letter| if ">\t".contains(letter) { letter } else { ' ' }).collect()
}

impl Document<'_> {
    fn image(&mut self, svg: String, description: &str) -> String {
        let hash = String::from_iter(Sha256::digest(&svg)[..5].iter().map(|byte| format!("{byte:02x}")));
        let name = format!("{}-{hash}.svg", self.stem);
        let link = format!("![{}](<{}>)", escaped(description), name.replace('<', "%3C").replace('>', "%3E"));
        self.pictures.insert(name, svg);
        link
    }

    fn words(&mut self, words: &Words) -> String {
        let mut run = |Run { plain, setting }: Run| match setting {
            Setting::Text(_) => escaped(&plain),
            Setting::Math(latex) => inline_formula(&latex),
            Setting::Drawing(scene) => self.image(scene.inline_svg(), &plain),
        };
        words.spaced().map(&mut run).collect()
    }

    fn table(&mut self, table: &Table) -> String {
        let mut row = |entries: &[Entry]| {
            let cells = entries.iter().map(|entry| match &entry.scene {
                Some(scene) => self.image(scene.svg(), "picture"),
                None => self.words(&entry.words),
            });
            format!("| {} |", Vec::from_iter(cells).join(" | "))
        };
        let numeric = table.numeric_columns();
        let header = table.header.as_deref().map_or_else(|| "| ".repeat(numeric.len()) + "|", &mut row);
        let rule = String::from_iter(numeric.iter().map(|&is_numeric| if is_numeric { "|--:" } else { "|---" })) + "|";
        Vec::from_iter([header, rule].into_iter().chain(table.rows.iter().map(|entries| row(entries)))).join("\n")
    }

    /// Indented sentences are items of lists.
    fn prose(&mut self, prose: &Prose) -> String {
        let mut paragraphs = Vec::new();
        for lines in prose.0.chunk_by(|a, b| matches!((a, b), (Line::Verbatim(_), Line::Verbatim(_)))) {
            paragraphs.push(match &lines[0] {
                Line::Sentence { words, .. } if words.plain.is_empty() => continue,
                Line::Sentence { indent: 0, words } => as_paragraph(self.words(words)),
                Line::Sentence { indent, words } => {
                    format!("{}- {}", "  ".repeat(indent - 1), as_paragraph(self.words(words)))
                }
                Line::Verbatim(_) => fenced("text", &Prose(lines.to_vec()).text()),
            });
        }
        paragraphs.join("\n\n")
    }

    fn block(&mut self, block: &Block) -> String {
        match block {
            // It has been run, and so must not be run again.
            Block::Code(code) => fenced("cgt ignore", code),
            Block::Printed(text) => fenced("text", text),
            Block::Result(words) => as_paragraph(self.words(words)),
            Block::Prose(prose) => self.prose(prose),
            Block::Table(table) => self.table(table),
            Block::Picture { scene, .. } => self.image(scene.svg(), "figure"),
        }
    }

    /// Only the first file's front matter can stay as it is.
    fn add(&mut self, part: &Part, is_first: bool, route: Route) {
        let (chapter, text, mut done) = (part.chapter, &part.chapter.source.text, 0);
        if !is_first {
            done = part.front_matter.end;
            for (field, items) in &part.title_block {
                let line = as_paragraph(escaped(&outline::plain_text(items.iter())));
                self.text += &format!("{}{line}\n\n", if *field == "title" { "# " } else { "" });
            }
        }
        for (item, range) in &part.items {
            let range = range.clone();
            let (range, new) = match item {
                Item::Inserted(Insert::Inline(words)) => (range, self.words(words)),
                Item::Formula(written) => {
                    let margin = is_whole_line(text, &range).then(|| margin(text, range.start));
                    (range, formula(written, margin.as_deref()))
                }
                Item::PageBreak => (range, r#"<span style="display: block; break-after: page"></span>"#.into()),
                Item::Inserted(Insert::Blocks(blocks)) => {
                    let margin = margin(text, range.start);
                    let blocks = Vec::from_iter(blocks.iter().map(|block| self.block(block))).join("\n\n");
                    (range, format!("\n{blocks}\n").replace('\n', &format!("\n{margin}")))
                }
                Item::Written(Event::Start(Tag::Image { dest_url, .. }))
                    if let Some(path) = chapter.file_at(dest_url)
                        && let Some(at) = text[range.clone()].rfind(&**dest_url).map(|at| range.start + at) =>
                {
                    (at..at + dest_url.len(), route(&path).replace(' ', "%20"))
                }
                _ => continue,
            };
            if let Some(kept) = text.get(done..range.start) {
                self.text.extend([kept, &new]);
                done = range.end;
            }
        }
        self.text += &text[done..];
    }
}

pub(crate) fn document<'s>(notes: &Notes, stem: &'s str, route: Route) -> Document<'s> {
    let mut document = Document { stem, text: String::new(), pictures: OrderedMap::default() };
    for (number, part) in notes.parts.iter().enumerate() {
        document.text += if number > 0 { "\n\n" } else { "" };
        document.add(part, number == 0, route);
    }
    document
}
