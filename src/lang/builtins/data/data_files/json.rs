//! JSON, and JSON Lines.

use super::{Strings, decimal, push};
use crate::base::error::{Error, Result};
use crate::engine::Engine;
use crate::lang::object::{Entries, Key, Object};
use crate::render::is_decimal;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

/// `serde_json` hands over the digits of a number that is no machine word as a map with this one key.
const NUMBER_KEY: &str = "$serde_json::private::Number";

/// Builds objects as the text is parsed, with no tree of JSON in between.
struct Reader<'e> {
    engine: &'e Engine,
    strings: Strings,
    /// Why reading has stopped, if the syntax is not at fault. A parser's error can carry only a text.
    failure: Option<Error>,
    repeated_key: Option<String>,
}

/// Each document in a text.
pub(crate) fn documents(engine: &Engine, text: &str) -> Result<Vec<Object>> {
    let mut reader = Reader { engine, strings: Strings::default(), failure: None, repeated_key: None };
    let (mut spans, mut documents) = (serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>(), Vec::new());
    let mut start = 0;
    while let Some(span) = spans.next() {
        span.map_err(|error| explained(text, error.line(), &error))?;
        let mut parser = serde_json::Deserializer::from_str(&text[start..spans.byte_offset()]);
        let document = reader.deserialize(&mut parser).map_err(|error| {
            let line = text[..start].matches('\n').count() + error.line();
            match reader.repeated_key.take() {
                Some(key) => Error::new(format!("the key {key:?} comes again on line {line} of the file"))
                    .help("a map has one value for each key: remove one of the two, or rename it"),
                None => reader.failure.take().unwrap_or_else(|| explained(text, line, &error)),
            }
        })?;
        push(engine, &mut documents, document)?;
        start = spans.byte_offset();
    }
    Ok(documents)
}

fn explained(text: &str, line: usize, error: &serde_json::Error) -> Error {
    // The library gives this failure no kind of its own.
    if error.to_string().starts_with("recursion limit") {
        return Error::new("this JSON is nested too deeply: the limit is 127 levels");
    }
    let written = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
    let found = &written[written.floor_char_boundary(error.column().saturating_sub(1))..];
    let fault = error.to_string().replace(&format!("at line {}", error.line()), &format!("at line {line}"));
    let invalid = Error::new(format!("the file is not valid JSON: {fault}"));
    match found.chars().next() {
        _ if found.starts_with("NaN") || found.starts_with("Infinity") => {
            invalid.help("JSON has no NaN or Infinity: put null or a string there")
        }
        Some('/' | '#') => invalid.help("JSON has no comments: remove this one"),
        Some('\'' | '“') => invalid.help("JSON has its strings in plain double quotes"),
        _ => invalid,
    }
}

impl Reader<'_> {
    fn noting<T, E: de::Error>(&mut self, result: Result<T>) -> Result<T, E> {
        result.map_err(|error| E::custom(self.failure.insert(error)))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader<'_> {
    type Value = Object;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Object, D::Error> {
        self.noting(self.engine.budget().spend(4).map_err(Error::from))?;
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader<'_> {
    type Value = Object;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Object, E> {
        Ok(Object::None)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Object, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, integer: i64) -> Result<Object, E> {
        Ok(integer.into())
    }

    fn visit_u64<E: de::Error>(self, integer: u64) -> Result<Object, E> {
        i64::try_from(integer).map(Object::from).or_else(|_| self.noting(decimal(self.engine, &integer.to_string())))
    }

    fn visit_str<E>(self, text: &str) -> Result<Object, E> {
        Ok(self.strings.get(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Object, A::Error> {
        let mut list = Vec::new();
        while let Some(item) = items.next_element_seed(&mut *self)? {
            self.noting(push(self.engine, &mut list, item))?;
        }
        list.shrink_to_fit();
        Ok(list.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Object, A::Error> {
        let mut entries = Entries::default();
        while let Some(name) = fields.next_key::<String>()? {
            if name == NUMBER_KEY && entries.is_empty() {
                let digits: String = fields.next_value()?;
                let digits = Some(digits).filter(|digits| is_decimal(digits));
                return self.noting(decimal(self.engine, &digits.ok_or_else(|| de::Error::custom("invalid number"))?));
            }
            let key = Key(self.strings.get(&name));
            if entries.contains_key(&key) {
                return Err(de::Error::custom(self.repeated_key.insert(name)));
            }
            entries.insert(key, fields.next_value_seed(&mut *self)?);
        }
        entries.shrink_to_fit();
        Ok(entries.into())
    }
}
