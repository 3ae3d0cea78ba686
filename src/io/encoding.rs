//! Bytes as text: UTF-8, or UTF-16 with its byte-order mark.

use crate::base::error::{Error, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::path::Path;

/// The text of a script or a data file, as cgt itself reads it: UTF-8, or UTF-16 with its byte-order mark.
///
/// Anything else is an error that names the line.
pub fn decode_text(bytes: &[u8]) -> Result<String> {
    decode(bytes, "the file")
}

/// The same, with the file's name in the error.
pub(crate) fn decode_file(path: &Path, bytes: &[u8]) -> Result<String> {
    decode(bytes, &format!("`{}`", path.display()))
}

fn decode(bytes: &[u8], name: &str) -> Result<String> {
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    // No text has a zero in it, but UTF-16 that has lost its mark is full of them, and may be valid UTF-8.
    let fault = if is_damaged { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    let Some(fault) = fault else { return Ok(text.into_owned()) };
    let line = with_plain_line_ends(text[..fault].into()).matches('\n').count() + 1;
    Err(Error::new(format!("line {line} of {name} is not text in UTF-8")).help("save it as UTF-8"))
}

/// A text in the encoding of the `model`, and with a byte-order mark if that has one.
pub(crate) fn encode_like(model: &[u8], text: &str) -> Vec<u8> {
    let (encoding, mark) = Encoding::for_bom(model).unwrap_or((UTF_8, 0));
    let mut bytes = model[..mark].to_vec();
    if encoding == UTF_16BE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else if encoding == UTF_16LE {
        bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else {
        bytes.extend(text.bytes());
    }
    bytes
}

/// The text with LF at the end of each line that ends.
pub(crate) fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
