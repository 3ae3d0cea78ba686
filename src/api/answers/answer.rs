//! A result, ready to be shown.

use super::report::json_line;
use crate::api::games::GameValue;
use crate::api::objects::{AnswerKind, Object};
use serde_json::{Value as Json, json};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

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
    pub(super) data: Option<JsonData>,
    pub(super) value: Option<GameValue>,
    pub(super) latex: Option<Arc<str>>,
    pub(super) svg: Option<Arc<str>>,
    pub(super) parts: Option<Arc<AnswerParts>>,
    /// Only a session can work on it, and that contains any panic.
    whole: Option<Arc<AssertUnwindSafe<Object>>>,
}

/// What [`Answer::json`] has beside the type and the text.
#[derive(Clone, Debug)]
pub(super) enum JsonData {
    /// Data that JSON can hold exactly.
    Value(Json),
    /// For any other list, set or map. If the answer shows its parts too, they are the same tree.
    Items(Arc<AnswerParts>),
}

/// What an [`Answer`] is made of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnswerParts {
    /// The elements of a list, or the members of a set.
    Elements(Vec<Answer>),
    /// The keys of a map, each with its value.
    Entries(Vec<(Answer, Answer)>),
    /// The cells of a table. All rows are equally long.
    Table {
        /// The names of the columns.
        header: Option<Vec<TableCell>>,
        /// The rows under the header.
        rows: Vec<Vec<TableCell>>,
    },
    /// The lines of a working, or of help.
    Prose(Vec<ProseLine>),
}

/// A sentence, or a line whose spaces matter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProseLine {
    /// How many steps it is set in.
    pub indent: usize,
    /// Whether it needs a font of fixed width.
    pub is_verbatim: bool,
    /// Its words and formulas, in order.
    pub runs: Vec<Run>,
}

/// A stretch of a [`ProseLine`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// What to show.
    pub text: String,
    /// For a formula, the same for LaTeX's math mode.
    pub math: Option<String>,
    /// For a position, a small drawing of it as an SVG document.
    pub svg: Option<String>,
}

/// One cell of a table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TableCell {
    /// What to show.
    pub text: String,
    /// The same for LaTeX's text mode, so that a game stands between dollar signs.
    pub latex: String,
    /// Whether it is a number. A column of those is aligned to the right.
    pub is_number: bool,
    /// For a picture, its SVG document.
    pub svg: Option<String>,
}

impl Answer {
    pub(crate) fn plain(line: usize, kind: AnswerKind, text: String) -> Answer {
        Answer {
            line,
            text,
            gloss: None,
            is_shortened: false,
            kind,
            data: None,
            value: None,
            latex: None,
            svg: None,
            parts: None,
            whole: None,
        }
    }

    pub(crate) fn keep_whole(&mut self, whole: Object) {
        self.whole = Some(Arc::new(AssertUnwindSafe(whole)));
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

    /// The result itself, if it is shortened and [`Settings::rich`](crate::Settings::rich) is on. [`Session::text`](crate::Session::text) gives all its text.
    pub fn whole(&self) -> Option<&Object> {
        self.whole.as_ref().map(|whole| &whole.0)
    }

    /// The parts of a list, set, map, table or working, if [`Settings::rich`](crate::Settings::rich) is on and the answer is not shortened.
    ///
    /// Parts have parts, to 16 levels and 100,000 in all. A collection beyond that gives `None`.
    pub fn parts(&self) -> Option<&AnswerParts> {
        self.parts.as_deref()
    }

    /// A result as `latex(x)` writes it, if [`Settings::rich`](crate::Settings::rich) is on and the answer is not shortened.
    ///
    /// That is TikZ for a picture, a `tabular` for a table, text mode for prose, and math mode for all else.
    pub fn latex(&self) -> Option<&str> {
        self.latex.as_deref()
    }

    /// A picture or a graph as an SVG document, if [`Settings::rich`](crate::Settings::rich) is on and the answer is not shortened.
    pub fn svg(&self) -> Option<&str> {
        self.svg.as_deref()
    }

    /// One line of JSON, with `"line"`, `"type"`, `"text"`, and `"value"` for data that JSON can hold exactly.
    /// Any other list, set or map has `"items"`, with such an object for each element.
    pub fn json(&self) -> String {
        json_line(&self.added_to(json!({ "line": self.line })))
    }

    /// Adds the type, the text and the data to the fields of a JSON object.
    fn added_to(&self, mut fields: Json) -> Json {
        fields["type"] = self.kind.name().into();
        fields["text"] = self.text.clone().into();
        match &self.data {
            Some(JsonData::Value(value)) => fields["value"] = value.clone(),
            Some(JsonData::Items(parts)) => fields["items"] = parts.items(),
            None => {}
        }
        fields
    }
}

impl AnswerParts {
    fn items(&self) -> Json {
        let item = |part: &Answer| part.added_to(json!({}));
        let entry = |(key, value): &(Answer, Answer)| json!({ "key": item(key), "item": item(value) });
        match self {
            AnswerParts::Elements(elements) => elements.iter().map(item).collect(),
            AnswerParts::Entries(entries) => entries.iter().map(entry).collect(),
            AnswerParts::Table { .. } | AnswerParts::Prose(_) => unreachable!("only a collection has items"),
        }
    }
}
