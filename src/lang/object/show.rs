//! Objects as text.

use super::{LatexMode, Object, SymbolKind};
use crate::base::error::{Error, Result};
use crate::base::stack::deeper;
use crate::engine::Engine;
use crate::form::Term;
use crate::render::{Notation, Pen, Printer, Style};
use crate::theory::choice;
use crate::value::Player;
use serde_json::Value as Json;

/// How much of an object a message quotes.
const BRIEF: usize = 60;
/// As deep as readers of JSON commonly go.
const JSON_DEPTH: usize = 100;

impl Object {
    /// What a program would write for this. Games stand as their values if `by_value`, and else as their forms.
    pub fn term(&self, engine: &Engine, by_value: bool) -> Result<Term> {
        engine.budget().spend(4)?;
        let inner = |object: &Object| deeper(|| object.term(engine, by_value));
        let word = |word: &str| Term::Word(word.into());
        Ok(match self {
            Object::Unset | Object::Nothing | Object::None | Object::Noted(..) | Object::Variable(_) => word("none"),
            Object::Bool(truth) => word(&truth.to_string()),
            Object::Int(n) => Term::number(*n),
            Object::Number(number) => Term::Number((**number).clone()),
            Object::NumberSum(sum) => inner(&sum.total)?,
            Object::Player(player) => word(player.map_or("Draw", Player::name)),
            Object::Game(game) if by_value => Term::Form(choice::shown_form(engine, game)?),
            Object::Game(game) | Object::Form(game) => Term::Form(game.clone()),
            Object::Theory(theory) => theory.0.term(),
            Object::Thermograph(game) => Term::call("thermograph", [Term::Form(game.clone())]),
            Object::Text(text) => engine.budget().reserve(text.len()).map(|()| Term::Text(text.to_string()))?,
            Object::List(items) => Term::List(items.iter().map(inner).collect::<Result<_>>()?),
            Object::Range(_) => inner(&self.listed(engine)?)?,
            Object::Set(members) => Term::call(
                "set",
                [Term::List(members.iter().map(|member| inner(member.object())).collect::<Result<_>>()?)],
            ),
            Object::Map(entries) if entries.is_empty() => Term::call("dict", []),
            Object::Map(entries) => Term::Map(
                entries.iter().map(|(key, value)| Ok((inner(key.object())?, inner(value)?))).collect::<Result<_>>()?,
            ),
            Object::Graph(graph) => {
                engine.budget().reserve_list::<[Term; 3]>(graph.edges().len()).map(|()| graph.term())?
            }
            Object::Builtin(builtin) => word(builtin.name()),
            Object::Function(closure) => closure.term(engine)?,
            Object::Bound(instance) => instance.closure.term(engine)?,
            Object::Ruleset(ruleset) => ruleset.term(engine)?,
            Object::Rule(rule) => rule.term(),
            Object::Figure(_) => word("exhibit"),
            Object::Foreign(foreign) => Term::Word(foreign.0.text()),
        })
    }

    /// The mode that LaTeX must be in to set the text of this.
    pub fn latex_mode(&self) -> LatexMode {
        match self {
            Object::Figure(_) | Object::Thermograph(_) => LatexMode::Text,
            Object::Text(text) => text.latex_mode.unwrap_or(LatexMode::Math),
            _ => LatexMode::Math,
        }
    }

    /// LaTeX in text mode for a picture, a table or prose, as one box whose middle is on the line. Two fit side by side.
    pub fn latex_box(&self, engine: &Engine, style: Style) -> Result<String> {
        let (text, is_prose) =
            (self.text(engine, style.latex(), None)?, matches!(self, Object::Figure(figure) if figure.0.is_prose()));
        let (open, close) = if is_prose {
            (r"\parbox{0.45\linewidth}{", "}")
        } else {
            (r"\begin{tabular}{@{}c@{}}\linewidth=0.45\linewidth", r"\end{tabular}")
        };
        Ok([open, &text, close].concat())
    }

    fn write(&self, engine: &Engine, printer: &mut Printer) -> Result<()> {
        let is_latex = printer.out.style.notation == Notation::Latex;
        match self {
            _ if is_latex && self.latex_mode() == LatexMode::Text => {
                printer.out.put(&format!(r"\allowbreak\mbox{{{}}}", self.latex_box(engine, printer.out.style)?))
            }
            Object::Text(text) if is_latex && text.latex_mode == Some(LatexMode::Raw) => {
                printer.out.put(&format!(r"\mbox{{{}}}", &text[..]))
            }
            Object::Text(text) if is_latex && text.latex_mode.is_some() => printer.out.put(text),
            Object::Map(entries) if is_latex && !entries.is_empty() => {
                printer.list(["[", "]"], entries.iter(), |printer, (key, value)| {
                    key.object().write(engine, printer)?;
                    printer.out.put(r" \mapsto ")?;
                    value.write(engine, printer)
                })
            }
            // Lists go straight to the printer, so that shortening a huge one skips its tail.
            Object::List(items) => printer.list(["[", "]"], items.iter(), |printer, item| item.write(engine, printer)),
            Object::Range(_) => self.listed(engine)?.write(engine, printer),
            _ => printer.term(&self.term(engine, true)?),
        }
    }

    /// The text that a result is shown as, cut after `limit` bytes.
    pub fn text(&self, engine: &Engine, style: Style, limit: Option<usize>) -> Result<String> {
        match self {
            _ if let Some(figure) = self.figure(Pen { engine, style })? => figure.text(engine, style),
            Object::Text(text) if style.notation == Notation::Latex && text.latex_mode.is_some() => {
                Printer::run(engine, style, limit, |printer| printer.out.put(text))
            }
            Object::Text(text) => Printer::run(engine, style, limit, |printer| printer.out.bare(text)),
            _ if let Some((kind, text)) = self.symbol() => Printer::run(engine, style, limit, |printer| {
                if kind == SymbolKind::Genus { printer.out.genus(&text) } else { printer.out.bare(&text) }
            }),
            _ => Printer::run(engine, style, limit, |printer| self.write(engine, printer)),
        }
    }

    /// A few words for a message. It evaluates nothing.
    pub fn brief(&self, engine: &Engine) -> String {
        let known = match self {
            Object::Range(range) => return Object::from_iter((**range).clone().take(BRIEF)).brief(engine),
            Object::Game(game) => game.known_value().and_then(|value| engine.values.unpack(value).ok()),
            _ => None,
        };
        let term = known.map_or_else(|| self.term(engine, false), |value| Ok(Term::Form(value.to_game(engine))));
        term.map_or("…".into(), |term| brief(engine, &term))
    }

    /// What a program would write for this, cut after `limit` bytes. It evaluates nothing.
    pub fn written(&self, engine: &Engine, limit: usize) -> Result<String> {
        Printer::run(engine, Style::default(), Some(limit), |printer| printer.term(&self.term(engine, false)?))
    }

    /// The same data in JSON, if JSON can hold it exactly. A symbol, such as an outcome, is its string.
    pub fn json(&self) -> Option<Json> {
        self.json_with(|_| Err(Error::new(""))).ok()
    }

    /// JSON in which whatever JSON cannot hold is its text.
    pub fn json_or_text(&self, engine: &Engine, style: Style) -> Result<Json> {
        self.json_with(|object| object.text(engine, style, None))
    }

    /// JSON in which whatever JSON cannot hold is a string that `text` gives.
    pub fn json_with(&self, mut text: impl FnMut(&Object) -> Result<String>) -> Result<Json> {
        self.json_within(JSON_DEPTH, &mut 10_000_000, &mut text)
    }

    fn json_within(
        &self,
        depth: usize,
        room: &mut usize,
        text: &mut dyn FnMut(&Object) -> Result<String>,
    ) -> Result<Json> {
        *room = room
            .checked_sub(1)
            .ok_or_else(|| Error::new("this is too large for JSON: the limit is ten million values"))?;
        Ok(match self.total() {
            Object::Nothing | Object::None => Json::Null,
            Object::Bool(truth) => (*truth).into(),
            // Most readers round larger integers.
            Object::Int(n) if n.unsigned_abs() < 1 << 53 => (*n).into(),
            Object::Text(text) => text.to_string().into(),
            Object::Theory(_) if let Some((_, text)) = self.symbol() => text.into(),
            Object::List(items) if depth > 0 => {
                items.iter().map(|item| item.json_within(depth - 1, room, text)).collect::<Result<_>>()?
            }
            Object::Range(range) if depth > 0 => {
                (**range).clone().map(|item| item.json_within(depth - 1, room, text)).collect::<Result<_>>()?
            }
            Object::Map(entries) if depth > 0 => {
                let mut fields = serde_json::Map::new();
                for (key, value) in entries.iter() {
                    let name = match key.object() {
                        Object::Text(name) => name.to_string(),
                        key if let Some((_, name)) = key.symbol() => name,
                        key => text(key)?,
                    };
                    if fields.insert(name, value.json_within(depth - 1, room, text)?).is_some() {
                        return Err(Error::new("two keys of this map have the same text, so JSON would lose one"));
                    }
                }
                fields.into()
            }
            _ => text(self)?.into(),
        })
    }
}

pub(crate) fn brief(engine: &Engine, term: &Term) -> String {
    Printer::run(engine, Style::default(), Some(BRIEF), |printer| printer.term(term)).unwrap_or("…".into())
}
