//! Strings, with what has been found out about their layout.

use crate::rulesets::support::plain_board::PlainBoard;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const UNREAD: u8 = 0;
const NO_PLAIN_BOARD: u8 = u8::MAX;

pub(crate) struct Text {
    string: String,
    /// If so, an index is a byte offset.
    is_ascii: bool,
    /// Its stride as a plain board, so that a board is read only once.
    stride: AtomicU8,
}

impl Text {
    pub fn new(string: String) -> Text {
        Text { is_ascii: string.is_ascii(), string, stride: UNREAD.into() }
    }

    #[inline]
    pub fn of_board(board: PlainBoard) -> Text {
        let stride = if board.is_small() { board.stride as u8 } else { NO_PLAIN_BOARD };
        Text { string: board.text.into(), is_ascii: true, stride: stride.into() }
    }

    #[inline]
    pub fn as_plain_board(&self) -> Option<PlainBoard<'_>> {
        if self.stride.load(Relaxed) == UNREAD {
            self.stride.store(PlainBoard::read(self).map_or(NO_PLAIN_BOARD, |board| board.stride as u8), Relaxed);
        }
        let stride = self.stride.load(Relaxed);
        (stride != NO_PLAIN_BOARD).then_some(PlainBoard { text: self, stride: stride.into() })
    }

    pub fn push(&mut self, more: &Text) {
        self.string += more;
        self.is_ascii &= more.is_ascii;
        self.stride = UNREAD.into();
    }

    pub fn length(&self) -> usize {
        if self.is_ascii { self.string.len() } else { self.string.chars().count() }
    }

    /// The byte at which a character starts.
    pub fn offset(&self, index: usize) -> usize {
        if self.is_ascii { index } else { self.char_indices().nth(index).map_or(self.len(), |(offset, _)| offset) }
    }
}

impl Clone for Text {
    fn clone(&self) -> Text {
        Text { string: self.string.clone(), is_ascii: self.is_ascii, stride: self.stride.load(Relaxed).into() }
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
