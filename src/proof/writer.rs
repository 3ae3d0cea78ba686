//! The lines of a proof on their way out.

use crate::base::error::Result;
use crate::form::Game;

/// So many bytes are handed on at a time.
const BATCH: usize = 1 << 16;

pub(crate) type Sink<'s> = &'s mut dyn FnMut(&str) -> Result<()>;

/// Names a position in one line, with single spaces.
pub(crate) type Describe<'d> = &'d dyn Fn(&Game) -> Result<String>;

#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub lines: u64,
    pub bytes: u64,
    /// Whether it lists moves that the checker must take on trust.
    pub lists_moves: bool,
}

pub(super) struct Writer<'s> {
    sink: Sink<'s>,
    pub describe: Describe<'s>,
    batch: String,
    size: Size,
}

impl<'s> Writer<'s> {
    pub fn new(sink: Sink<'s>, describe: Describe<'s>) -> Self {
        Writer { sink, describe, batch: String::new(), size: Size::default() }
    }

    /// Adds a line, or several with line breaks between them.
    pub fn line(&mut self, text: &str) -> Result<()> {
        self.batch.extend([text, "\n"]);
        if self.batch.len() >= BATCH { self.finish().map(drop) } else { Ok(()) }
    }

    /// Hands on all that waits, and gives the size so far.
    pub fn finish(&mut self) -> Result<Size> {
        self.size.lines += memchr::memchr_iter(b'\n', self.batch.as_bytes()).count() as u64;
        self.size.bytes += self.batch.len() as u64;
        (self.sink)(&self.batch)?;
        self.batch.clear();
        Ok(self.size)
    }
}

/// Adds some text and a number to a line. Most of a proof is numbers, and this is far quicker than `write!`.
pub(super) fn push_number(line: &mut String, before: &str, number: impl Into<u64>) {
    let (mut rest, mut digits, mut start) = (number.into(), [0; 20], 20);
    while rest > 0 || start == digits.len() {
        start -= 1;
        digits[start] = b'0' + (rest % 10) as u8;
        rest /= 10;
    }
    line.push_str(before);
    line.extend(digits[start..].iter().map(|&digit| char::from(digit)));
}
