//! The standard input, decoded as it arrives. Like a file, it is in UTF-8, or in UTF-16 with its mark.

use encoding_rs::{Decoder, DecoderResult, UTF_8};
use std::io::{self, BufRead};

/// Reading stops here. It is well past the 16 MiB that the parser accepts, and shorter lines are left to the parser.
const LONGEST_LINE: usize = 80 << 20;

pub struct Input {
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    /// What has been decoded, with a zero, which no text has, in place of bytes that could not be.
    text: String,
    /// How much of that has been handed out.
    taken: usize,
    lines: usize,
    is_after_return: bool,
}

impl Default for Input {
    fn default() -> Input {
        Input { decoder: Some(UTF_8.new_decoder()), text: String::new(), taken: 0, lines: 0, is_after_return: false }
    }
}

impl Input {
    /// Waits for more, and says whether there was any to wait for.
    fn fill(&mut self) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let mut stdin = io::stdin().lock();
        let bytes = match stdin.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            bytes => bytes?,
        };
        let mut more = String::with_capacity(2 * bytes.len() + 16);
        let (result, read) = decoder.decode_to_string_without_replacement(bytes, &mut more, bytes.is_empty());
        if let DecoderResult::Malformed(..) = result {
            more.push('\0');
        }
        if bytes.is_empty() {
            self.decoder = None;
        }
        stdin.consume(read);
        self.text.drain(..std::mem::take(&mut self.taken));
        self.text += &more;
        Ok(true)
    }

    fn unread(&mut self) -> &str {
        // A line is handed out at its CR, without waiting to see whether an LF follows.
        if self.taken < self.text.len() && std::mem::take(&mut self.is_after_return) {
            self.taken += usize::from(self.text[self.taken..].starts_with('\n'));
        }
        &self.text[self.taken..]
    }

    pub fn line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        loop {
            let unread = self.unread();
            let length = unread.find(['\n', '\r', '\0']).unwrap_or(unread.len());
            let ending = unread[length..].chars().next();
            line += &unread[..length];
            self.taken += length;
            match ending {
                Some('\0') => {
                    let number = self.lines + 1;
                    return Err(io::Error::other(format!("line {number} is not text in UTF-8; save it as UTF-8")));
                }
                Some(ending) => {
                    self.taken += 1;
                    self.lines += 1;
                    self.is_after_return = ending == '\r';
                    return Ok(Some(line));
                }
                None if line.len() >= LONGEST_LINE => {
                    return Err(io::Error::other("a line is too long: the limit is 16 MiB"));
                }
                None if !self.fill()? => return Ok(Some(line).filter(|line| !line.is_empty())),
                None => {}
            }
        }
    }

    /// All that is left, as UTF-8. It stops early once it has `limit` bytes.
    pub fn rest(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        while self.unread().len() < limit && self.fill()? {}
        self.text.drain(..std::mem::take(&mut self.taken));
        Ok(std::mem::take(&mut self.text).into_bytes())
    }
}
