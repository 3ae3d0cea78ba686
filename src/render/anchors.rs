//! The anchors of headings in Markdown.

use crate::base::table::Map;

/// As GitHub makes them, so that a link to a heading works there too.
#[derive(Default)]
pub(crate) struct Anchors(Map<String, usize>);

impl Anchors {
    /// The anchor of the next heading. It gets a number if an earlier heading has taken its words.
    pub fn fresh(&mut self, heading: &str) -> String {
        let letters = heading.trim().replace(' ', "-").to_lowercase();
        let stem =
            String::from_iter(letters.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)));
        let stem = if stem.is_empty() { "section".into() } else { stem };
        let mut anchor = stem.clone();
        while self.0.contains_key(&anchor) {
            let repeats = self.0.entry(stem.clone()).or_default();
            *repeats += 1;
            anchor = format!("{stem}-{repeats}");
        }
        self.0.insert(anchor.clone(), 0);
        anchor
    }
}
