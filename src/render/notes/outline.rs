//! The headings of a document: their anchors, and the links that lead to them.

use super::chapter::{Insert, Item, Part};
use crate::base::table::Map;
use crate::render::{Anchors, tex};
use pulldown_cmark::{Event, HeadingLevel, Tag, TagEnd};
use std::path::{Path, PathBuf};

pub(super) struct Heading {
    pub level: HeadingLevel,
    pub text: String,
    pub anchor: String,
}

/// What some items say, with no markup.
pub(super) fn plain_text<'i, 'c: 'i>(items: impl Iterator<Item = &'i Item<'c>>) -> String {
    let text = |item: &Item| match item {
        Item::Written(Event::Text(text) | Event::Code(text)) => text.to_string(),
        Item::Written(Event::SoftBreak | Event::HardBreak) => " ".into(),
        Item::Inserted(Insert::Inline(words)) => words.plain.clone(),
        Item::Formula(formula) => tex::unscripted(&tex::legible(&formula.latex(&|run| run.plain.clone()), true)),
        _ => String::new(),
    };
    items.map(text).collect()
}

/// Gives each heading an anchor, and turns each link to one of these files into a link inside the document.
pub(super) fn headings(parts: &mut [Part], identity: &dyn Fn(&Path) -> PathBuf) -> Vec<Heading> {
    let (mut headings, mut anchors, mut targets) = (Vec::new(), Anchors::default(), Map::default());
    for Part { chapter, items, .. } in parts.iter_mut() {
        let mut own_anchors = Anchors::default();
        for index in 0..items.len() {
            let (first, rest) = items[index..].split_at_mut(1);
            let Item::Written(Event::Start(Tag::Heading { level, id, .. })) = &mut first[0].0 else { continue };
            let inside = rest.iter().map(|(item, _)| item);
            let text =
                plain_text(inside.take_while(|item| !matches!(item, Item::Written(Event::End(TagEnd::Heading(_))))));
            let anchor = anchors.fresh(&text);
            *id = Some(anchor.clone().into());
            for name in [String::new(), own_anchors.fresh(&text)] {
                targets.entry((chapter.identity.clone(), name)).or_insert_with(|| anchor.clone());
            }
            headings.push(Heading { level: *level, text, anchor });
        }
    }
    for Part { chapter, items, .. } in parts {
        for (item, _) in items {
            let Item::Written(Event::Start(Tag::Link { dest_url, .. })) = item else { continue };
            let (address, name) = dest_url.split_once('#').unwrap_or((dest_url, ""));
            let file = if address.is_empty() {
                Some(chapter.identity.clone())
            } else {
                chapter.file_at(address).map(|path| identity(&path))
            };
            if let Some(anchor) = file.and_then(|file| targets.get(&(file, name.to_string()))) {
                *dest_url = format!("#{anchor}").into();
            }
        }
    }
    headings
}
