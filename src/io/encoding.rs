//! Text files as people save them.

use crate::base::error::{Error, Result};
use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

const MARK: &str = "\u{feff}";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Charset {
    Utf8,
    Utf16 { big_endian: bool },
    Windows1252,
}

/// How a file spells its text.
#[derive(Clone, Copy)]
pub(crate) struct Encoding {
    charset: Charset,
    has_mark: bool,
}

fn charset_of(bytes: &[u8]) -> Result<Charset> {
    let zeros = |from: usize| bytes.iter().skip(from).step_by(2).take(512).filter(|&&byte| byte == 0).count();
    let most = bytes.len().min(1024) / 4;
    Ok(match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => return Err(unreadable("it is in UTF-32")),
        [0xff, 0xfe, ..] => Charset::Utf16 { big_endian: false },
        [0xfe, 0xff, ..] => Charset::Utf16 { big_endian: true },
        _ if zeros(0).max(zeros(1)) > most => Charset::Utf16 { big_endian: zeros(0) > zeros(1) },
        _ if std::str::from_utf8(bytes).is_ok() => Charset::Utf8,
        _ if bytes.contains(&0) => return Err(unreadable("it is not text")),
        _ if bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()) => Charset::Windows1252,
        _ => return Err(unreadable("it mixes UTF-8 with another encoding, perhaps Windows-1252")),
    })
}

fn unreadable(why: &str) -> Error {
    Error::new(format!("cannot read this file: {why}")).help("save it as text in UTF-8")
}

pub(crate) fn decode(bytes: &[u8]) -> Result<(String, Encoding)> {
    let charset = charset_of(bytes)?;
    let decoder = match charset {
        Charset::Utf8 => encoding_rs::UTF_8,
        Charset::Utf16 { big_endian: true } => UTF_16BE,
        Charset::Utf16 { big_endian: false } => UTF_16LE,
        Charset::Windows1252 => WINDOWS_1252,
    };
    let text = decoder.decode_without_bom_handling_and_without_replacement(bytes);
    let text = text.ok_or_else(|| unreadable("it is damaged UTF-16"))?;
    Ok((text.strip_prefix(MARK).unwrap_or(&text).into(), Encoding { charset, has_mark: text.starts_with(MARK) }))
}

impl Encoding {
    pub fn encode(self, text: &str) -> Result<Vec<u8>> {
        let text = [if self.has_mark { MARK } else { "" }, text].concat();
        Ok(match self.charset {
            Charset::Utf8 => text.into(),
            Charset::Utf16 { big_endian: true } => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Charset::Utf16 { big_endian: false } => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::Windows1252 => match WINDOWS_1252.encode(&text) {
                (bytes, _, false) => bytes.into(),
                _ => {
                    return Err(Error::new("this file is in Windows-1252, which lacks a symbol that a result needs")
                        .help("save it as UTF-8"));
                }
            },
        })
    }
}

/// The text with LF at the end of each line that ends.
pub(crate) fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
