//! Strings, with what has been found out about their layout.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::OnceLock;

/// So many characters lie between two milestones.
const STRETCH: usize = 32;

/// Where some of the characters start, so that any is quick to find.
#[derive(Clone, Default)]
struct Milestones {
    offsets: Vec<u32>,
    characters: usize,
}

impl Milestones {
    /// Takes in the part of a string from byte `start` on.
    fn extend(&mut self, string: &str, start: usize) {
        for (offset, byte) in string.bytes().enumerate().skip(start) {
            let is_continuation = byte & 0xC0 == 0x80;
            if !is_continuation && self.characters.is_multiple_of(STRETCH) {
                self.offsets.push(offset as u32);
            }
            self.characters += usize::from(!is_continuation);
        }
    }
}

#[derive(Clone)]
pub(crate) struct Text {
    string: String,
    /// They are found when first needed. In ASCII, an index is a byte offset, and there are none.
    milestones: OnceLock<Option<Box<Milestones>>>,
    /// Set only on a string just as `latex` or `tex` gave it, so that nothing that a user wrote is taken for LaTeX.
    pub latex_mode: Option<LatexMode>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LatexMode {
    Math,
    Text,
    /// For text mode, and from `tex`: a few words rather than a figure.
    Raw,
}

impl Text {
    /// Whether it is source code that the built-in `latex` gave.
    #[cfg(feature = "notes")]
    pub fn is_from_latex(&self) -> bool {
        matches!(self.latex_mode, Some(LatexMode::Math | LatexMode::Text))
    }

    pub fn new(string: String) -> Text {
        Text { string, milestones: OnceLock::new(), latex_mode: None }
    }

    pub fn push(&mut self, more: &Text) {
        let start = self.string.len();
        self.string += more;
        match self.milestones.get_mut() {
            Some(Some(milestones)) => milestones.extend(&self.string, start),
            Some(None) if !more.is_ascii() => self.milestones = OnceLock::new(),
            _ => {}
        }
        self.latex_mode = None;
    }

    #[inline]
    fn milestones(&self) -> Option<&Milestones> {
        let find = || {
            let mut milestones = Box::<Milestones>::default();
            milestones.extend(&self.string, 0);
            milestones
        };
        self.milestones.get_or_init(|| (!self.is_ascii()).then(find)).as_deref()
    }

    pub fn length(&self) -> usize {
        self.milestones().map_or(self.len(), |milestones| milestones.characters)
    }

    /// The byte at which a character starts.
    pub fn offset(&self, index: usize) -> usize {
        let Some(Milestones { offsets, .. }) = self.milestones() else { return index };
        let start = offsets.get(index / STRETCH).map_or(self.len(), |&offset| offset as usize);
        self[start..].char_indices().nth(index % STRETCH).map_or(self.len(), |(offset, _)| start + offset)
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Text) -> bool {
        self.string == other.string
    }
}

impl Eq for Text {}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.string.hash(state);
    }
}

impl Deref for Text {
    type Target = str;
    fn deref(&self) -> &str {
        &self.string
    }
}
