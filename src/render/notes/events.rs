//! Reads Markdown.

use super::front_matter::FrontMatter;
use super::macros;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use std::ops::Range;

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
