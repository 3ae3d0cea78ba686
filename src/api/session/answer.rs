//! A result, ready to be shown.

use super::rich::Rich;
use super::{AnswerKind, AnswerParts, Session};
use crate::api::game_value::GameValue;
use crate::api::object as api;
use crate::base::error::Result;
use crate::lang::object::{Key, Object};
use serde_json::{Value as Json, json};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

/// At the prompt, a result is cut if it passes this many bytes, and a table after this many lines.
const SHOWN_BYTES: usize = 4000;
const SHOWN_LINES: usize = 500;
/// What is left of a result that is cut: enough to recognise it, and far from a screenful.
const SAMPLE_BYTES: usize = 600;
/// Each level of `"items"` repeats the text of those below it.
const ITEM_LEVELS: usize = 8;

/// The result of a statement, or a line from `print`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The line on which the statement starts.
    pub line: usize,
    /// What to show.
    pub text: String,
    /// What a relation or an outcome means, in words.
    pub gloss: Option<&'static str>,
    /// Whether the text was cut short with `…`.
    pub is_shortened: bool,
    kind: AnswerKind,
    /// The keys of [`Self::json`] that hold data.
    data: Fields,
    pub(super) value: Option<GameValue>,
    pub(super) rich: Option<Arc<Rich>>,
    /// Only a session can work on it, and that contains any panic.
    pub(super) whole: Option<Arc<AssertUnwindSafe<api::Object>>>,
}

impl Answer {
    pub(super) fn plain(line: usize, kind: AnswerKind, text: String) -> Answer {
        Answer {
            line,
            text,
            gloss: None,
            is_shortened: false,
            kind,
            data: Fields::new(),
            value: None,
            rich: None,
            whole: None,
        }
    }

    /// For the result of a statement.
    pub(super) fn of(session: &Session, object: &Object, line: usize, shorten: bool) -> Result<Option<Answer>> {
        (*object != Object::Nothing).then(|| Answer::new(session, object, session.gloss, line, shorten)).transpose()
    }

    /// For any object, as at the prompt.
    pub(super) fn of_object(session: &Session, object: &Object) -> Result<Answer> {
        Answer::new(session, object, None, 1, true)
    }

    fn new(
        session: &Session,
        object: &Object,
        gloss: Option<&'static str>,
        line: usize,
        shorten: bool,
    ) -> Result<Answer> {
        let Session { engine, settings, .. } = session;
        let mut text = object.text(engine, settings.style, shorten.then_some(SHOWN_BYTES))?;
        let mut is_shortened =
            shorten && text.len() >= SHOWN_BYTES && !matches!(object, Object::Figure(_) | Object::Thermograph(_));
        if is_shortened {
            text = object.text(engine, settings.style, Some(SAMPLE_BYTES))?;
        }
        if shorten && let Some((end, _)) = text.match_indices('\n').nth(SHOWN_LINES) {
            text.replace_range(end.., "\n…");
            is_shortened = true;
        }
        let data = match settings.data {
            true => data(session, object, if is_shortened { 0 } else { ITEM_LEVELS })?,
            false => Fields::new(),
        };
        // Shortening is there to spare the work of going through all of a huge result.
        let is_rich = settings.rich && !is_shortened;
        let rich = if is_rich { Some(Rich::of(session, object, line)?.into()) } else { None };
        let gloss = object.theory().and_then(|value| value.gloss()).or(gloss);
        let kind = AnswerKind::of(object);
        let value = session.value_shown(object)?;
        let is_kept = settings.rich && is_shortened;
        let whole = is_kept.then(|| session.globals.export(engine, object.clone())).transpose()?;
        let whole = whole.map(|whole| Arc::new(AssertUnwindSafe(api::Object::of(engine, whole))));
        Ok(Answer { line, text, gloss, is_shortened, kind, data, value, rich, whole })
    }

    /// What sort of thing it is.
    pub fn kind(&self) -> AnswerKind {
        self.kind
    }

    /// The value of a game or a dyadic number, if [`Settings::values`](crate::Settings::values) is on.
    ///
    /// A game that is shown as written, as by `form` or `left`, has not been evaluated and gives `None`. So does a loopy
    /// game with no canonical form.
    pub fn value(&self) -> Option<&GameValue> {
        self.value.as_ref()
    }

    /// The result itself, if it is shortened and [`Settings::rich`](crate::Settings::rich) is on. [`Session::text`] gives all its text.
    pub fn whole(&self) -> Option<&api::Object> {
        self.whole.as_ref().map(|whole| &whole.0)
    }

    /// The parts of a list, set, map, table or working, if [`Settings::rich`](crate::Settings::rich) is on and the answer is not shortened.
    ///
    /// Parts have parts, to 16 levels and 100,000 in all. A collection beyond that gives `None`.
    pub fn parts(&self) -> Option<&AnswerParts> {
        self.rich.as_ref()?.parts.as_ref()
    }

    /// A result as `latex(x)` writes it, if [`Settings::rich`](crate::Settings::rich) is on and the answer is not shortened.
    ///
    /// That is TikZ for a picture, a `tabular` for a table, text mode for prose, and math mode for all else.
    pub fn latex(&self) -> Option<&str> {
        self.rich.as_ref()?.latex.as_deref()
    }

    /// A picture or a graph as an SVG document, if [`Settings::rich`](crate::Settings::rich) is on and the answer is not shortened.
    pub fn svg(&self) -> Option<&str> {
        self.rich.as_ref()?.svg.as_deref()
    }

    /// One line of JSON, with `"line"`, `"type"`, `"text"`, and `"value"` for data that JSON can hold exactly.
    /// Any other list, set or map has `"items"`, with such an object for each element.
    pub fn json(&self) -> String {
        let mut fields = json!({ "line": self.line, "type": self.kind.name(), "text": self.text });
        self.data.iter().for_each(|(name, data)| fields[name] = data.clone());
        json_line(&fields)
    }
}

type Fields = serde_json::Map<String, Json>;

fn data(session: &Session, object: &Object, levels: usize) -> Result<Fields> {
    let item = |object: &Object| {
        let text = object.text(&session.engine, session.settings.style, None)?;
        let mut fields =
            Fields::from_iter([("type".into(), AnswerKind::of(object).name().into()), ("text".into(), text.into())]);
        fields.extend(data(session, object, levels - 1)?);
        Ok(Json::from(fields))
    };
    let entry = |(key, value): (&Key, &Object)| Ok(json!({ "key": item(key.object())?, "item": item(value)? }));
    let (name, data) = match object {
        _ if let Some(value) = object.json() => ("value", value),
        Object::List(_) | Object::Set(_) if levels > 0 => {
            ("items", object.to_list(&session.engine)?.iter().map(item).collect::<Result<_>>()?)
        }
        Object::Map(entries) if levels > 0 => ("items", entries.iter().map(entry).collect::<Result<_>>()?),
        _ => return Ok(Fields::new()),
    };
    Ok(Fields::from_iter([(name.into(), data)]))
}

/// On one line, with a space after each comma and colon.
pub(super) fn json_line(json: &Json) -> String {
    let field = |(name, value): (&String, &Json)| format!("{}: {}", Json::from(&name[..]), json_line(value));
    match json {
        Json::Object(fields) => format!("{{{}}}", fields.iter().map(field).collect::<Vec<_>>().join(", ")),
        Json::Array(items) => format!("[{}]", items.iter().map(json_line).collect::<Vec<_>>().join(", ")),
        _ => json.to_string(),
    }
}
