//! The standard input, line by line, in whichever encoding and line ends it has.

use encoding_rs::{Decoder, UTF_8};
use std::io::{self, BufRead, Read};

/// Reading stops here. It is well past the 16 MiB that the parser accepts, and shorter lines are left to the parser.
const LONGEST_LINE: usize = 40 << 20;

pub struct Input {
    /// It follows a byte-order mark.
    decoder: Decoder,
    text: String,
    /// How much of `text` has been handed out.
    taken: usize,
    is_after_return: bool,
    has_started: bool,
    /// Whether some bytes were not in the encoding.
    is_damaged: bool,
}

impl Input {
    pub fn new() -> Input {
        Input {
            decoder: UTF_8.new_decoder(),
            text: String::new(),
            taken: 0,
            is_after_return: false,
            has_started: false,
            is_damaged: false,
        }
    }

    /// Waits for more input, and says whether any came.
    fn fill(&mut self) -> io::Result<bool> {
        let mut stdin = io::stdin().lock();
        let bytes = stdin.fill_buf()?;
        self.text.drain(..std::mem::take(&mut self.taken));
        self.text.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
        let (_, read, has_replaced) = self.decoder.decode_to_string(bytes, &mut self.text, false);
        self.is_damaged |= has_replaced;
        stdin.consume(read);
        self.has_started = true;
        Ok(read > 0)
    }

    pub fn line(&mut self) -> io::Result<Option<String>> {
        match self.decoded_line()? {
            Some(line) if self.is_damaged && line.contains(char::REPLACEMENT_CHARACTER) => Err(io::Error::other(
                "it is not in UTF-8, but perhaps in Windows-1252; save it as UTF-8, or give the name of its file",
            )),
            line => Ok(line),
        }
    }

    fn decoded_line(&mut self) -> io::Result<Option<String>> {
        let mut searched = 0;
        loop {
            if self.taken < self.text.len()
                && std::mem::take(&mut self.is_after_return)
                && self.text[self.taken..].starts_with('\n')
            {
                self.taken += 1;
            }
            let rest = &self.text[self.taken..];
            if let Some(end) = rest[searched..].find(['\n', '\r']).map(|end| searched + end) {
                self.is_after_return = rest[end..].starts_with('\r');
                self.taken += end + 1;
                return Ok(Some(rest[..end].into()));
            }
            searched = rest.len();
            if searched > LONGEST_LINE {
                return Err(io::Error::other("a line is too long: the limit is 16 MiB"));
            }
            if !self.fill()? {
                return Ok(Some(std::mem::take(&mut self.text)).filter(|line| !line.is_empty()));
            }
        }
    }

    pub fn rest(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        if !self.has_started {
            let mut bytes = Vec::new();
            return io::stdin().take(limit as u64).read_to_end(&mut bytes).map(|_| bytes);
        }
        let mut text = String::new();
        while text.len() < limit
            && let Some(line) = self.line()?
        {
            text.extend([&line, "\n"]);
        }
        Ok(text.into())
    }
}
