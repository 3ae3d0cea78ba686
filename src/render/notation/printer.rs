//! Writes values, forms and terms so that they read back.

use super::book;
use crate::base::budget::MAX_TEXT;
use crate::base::error::Result;
use crate::base::number::{Dyadic, Integer, Rational};
use crate::base::signal::Stop;
use crate::base::stack::deeper;
use crate::base::table::Map;
use crate::engine::Engine;
use crate::form::{Compound, Form, Game, Term, moves};
use crate::render::backend::escape;
use crate::render::{Brackets, Notation, Style};
use crate::value::{ByPlayer, NumberUpStar, Player, Value};
use std::ops::Range;

/// Stands for a position that has been left out, to be drawn.
pub(crate) const DRAWN: char = '\u{FFFC}';

type IsDrawn = fn(&Engine, &Game) -> Result<bool>;

/// How tightly a piece of text holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grip {
    Sides,
    Sum,
    Ordinal,
    /// Starts with a minus sign.
    Signed,
    Product,
    Atom,
}

/// The names that a value can go by.
enum Name<'a> {
    NumberUpStar(&'a NumberUpStar),
    Switch,
    /// A number plus, for Left, a tiny, or for Right, a miny.
    Tiny(&'a Dyadic, Player, Value),
}

pub(crate) struct Printer<'a> {
    pub(super) engine: &'a Engine,
    pub style: Style,
    text: String,
    /// The most bytes that may be written.
    room: usize,
    /// Where each game was first written. Copying from there keeps the time in step with the length.
    written: Map<Game, (Range<usize>, Grip)>,
    bar_counts: Map<Game, usize>,
    /// Whether a person will read this, so that it need only read back as the same value, not the same form.
    is_prose: bool,
    /// Whether this is an argument of a position, where a string must keep every character.
    is_in_call: bool,
    /// Which positions to leave out, and those that have been.
    drawn: Option<(IsDrawn, Vec<Game>)>,
}

impl<'a> Printer<'a> {
    /// The text that `write` makes. If that passes `limit` bytes, it is cut there and ends in `…`.
    pub fn run(
        engine: &'a Engine,
        style: Style,
        limit: Option<usize>,
        write: impl FnOnce(&mut Printer) -> Result<()>,
    ) -> Result<String> {
        let (room, text) = (limit.unwrap_or(MAX_TEXT), String::new());
        let (written, bar_counts) = Default::default();
        let mut printer =
            Printer { engine, style, text, room, written, bar_counts, is_prose: false, is_in_call: false, drawn: None };
        match write(&mut printer) {
            Err(error) if limit.is_some() && error.stop() == Some(Stop::TextTooLong) => {
                Ok(printer.text + style.pick("…", "…", r"\ldots"))
            }
            result => result.map(|()| printer.text),
        }
    }

    pub fn in_prose(&mut self) -> &mut Self {
        self.is_prose = true;
        self
    }

    pub fn leaving_out(&mut self, is_drawn: IsDrawn) {
        self.drawn = Some((is_drawn, Vec::new()));
    }

    pub fn left_out(&mut self) -> Vec<Game> {
        self.drawn.take().map(|(_, positions)| positions).unwrap_or_default()
    }

    /// Whether to use the books' own symbols, which need not read back.
    fn is_typeset(&self) -> bool {
        self.is_prose && self.style.notation == Notation::Latex
    }

    /// Asks for room for `bytes` more, and says how many of them a shortened text still takes.
    fn make_room(&mut self, bytes: usize) -> Result<usize> {
        if self.text.len() + bytes > self.text.capacity() {
            self.engine.budget().reserve((self.text.len() + bytes).min(self.room))?;
        }
        self.engine.budget().spend(bytes / 16 + 1)?;
        Ok(bytes.min(self.room - self.text.len()))
    }

    pub fn put(&mut self, text: &str) -> Result<()> {
        let taken = self.make_room(text.len())?;
        self.text.push_str(&text[..text.floor_char_boundary(taken)]);
        if taken < text.len() { Err(Stop::TextTooLong.into()) } else { Ok(()) }
    }

    fn repeat(&mut self, earlier: Range<usize>) -> Result<()> {
        let taken = self.make_room(earlier.len())?;
        self.text.extend_from_within(earlier.start..self.text.floor_char_boundary(earlier.start + taken));
        if taken < earlier.len() { Err(Stop::TextTooLong.into()) } else { Ok(()) }
    }

    pub(super) fn symbol(&mut self, unicode: &str, ascii: &str, latex: &str) -> Result<()> {
        self.put(self.style.pick(unicode, ascii, latex))
    }

    /// Writes the items between `ends`, with commas between them.
    pub fn list<T>(
        &mut self,
        ends: [&str; 2],
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.put(ends[0])?;
        for (index, item) in items.into_iter().enumerate() {
            self.put(if index > 0 { ", " } else { "" })?;
            deeper(|| write(self, item))?;
        }
        self.put(ends[1])
    }

    fn word(&mut self, word: &str) -> Result<()> {
        match self.style.notation {
            // The source of a lambda.
            Notation::Latex if word.contains(['>', '→', '↦']) => {
                self.put(&format!(r"\texttt{{{}}}", escape::latex(word, true)))
            }
            Notation::Latex if !word.is_ascii() => self.put(&format!(r"\textrm{{{}}}", escape::latex(word, false))),
            Notation::Latex => self.put(&format!(r"\mathrm{{{}}}", word.replace('_', r"\_"))),
            _ => self.put(word),
        }
    }

    /// A string without its quotes.
    pub fn bare(&mut self, text: &str) -> Result<()> {
        match self.style.notation {
            Notation::Unicode => self.put(text),
            Notation::Ascii => self.put(&escape::ascii(text)),
            Notation::Latex if matches!(text, "<" | ">" | "=") => self.put(text),
            Notation::Latex if text == "‖" => self.put(r"\parallel"),
            Notation::Latex => self.put(&format!(r"\textrm{{{}}}", escape::latex(text, false))),
        }
    }

    /// The text of a genus, such as `4^146`.
    pub fn genus(&mut self, text: &str) -> Result<()> {
        match text.split_once('^').filter(|_| self.style.notation == Notation::Latex) {
            Some((base, raised)) => self.put(&format!("{base}^{{{raised}}}")),
            None => self.put(text),
        }
    }

    pub(super) fn number(&mut self, number: &Rational) -> Result<Grip> {
        let (numerator, denominator) = (number.numerator(), number.denominator());
        self.engine.budget().spend((numerator.bits() + denominator.bits()) as usize)?;
        let sign = if numerator.is_negative() { "-" } else { "" };
        match number.as_integer() {
            None if self.style.notation == Notation::Latex => {
                self.put(&format!(r"{sign}\frac{{{}}}{{{denominator}}}", numerator.abs()))?;
            }
            _ => self.put(&number.to_string())?,
        }
        Ok(if sign.is_empty() { number.as_integer().map_or(Grip::Product, |_| Grip::Atom) } else { Grip::Signed })
    }

    /// Writes the number that something is added to, unless it is zero.
    fn leading_number(&mut self, number: &Rational, plus: bool) -> Result<Grip> {
        if number.numerator().is_zero() {
            return Ok(Grip::Atom);
        }
        let grip = self.number(number)?;
        if plus { self.put("+").map(|()| Grip::Sum) } else { Ok(grip.min(Grip::Product)) }
    }

    fn closed_form(&mut self, NumberUpStar { number, ups, star }: &NumberUpStar) -> Result<Grip> {
        if ups.is_zero() && star.is_zero() {
            return self.number(&number.into());
        }
        // `1*2` and `1^3` would look like arithmetic.
        let is_power = self.style.notation == Notation::Ascii && *ups > 2.into();
        let grip = self.leading_number(&number.into(), is_power || ups.is_zero() && *star > Integer::ONE)?;
        match ups.to_i64() {
            Some(0) => {}
            Some(2) => self.symbol("⇑", "^^", r"{\Uparrow}")?,
            Some(-2) => self.symbol("⇓", "vv", r"{\Downarrow}")?,
            _ if ups.is_negative() => self.symbol("↓", "v", r"{\downarrow}")?,
            _ => self.symbol("↑", "^", r"{\uparrow}")?,
        }
        if ups.abs() > 2.into() {
            self.put(&ups.abs().to_string())?;
        }
        if !star.is_zero() {
            self.symbol("*", "*", r"{\ast}")?;
        }
        if *star > Integer::ONE {
            self.put(&star.to_string())?;
        }
        Ok(grip)
    }

    fn name(&self, value: Value) -> Result<Option<Name<'a>>> {
        let values = &self.engine.values;
        if let Some(closed_form) = values.as_number_up_star(value) {
            return Ok(Some(Name::NumberUpStar(closed_form)));
        }
        let options = values.options(value)?;
        if options.left.len() == options.right.len() && values.negative(value)? == value {
            return Ok(Some(Name::Switch));
        }
        let sole = |value, player: Player| {
            values.options(value).map(|options| Some(options[player]).filter(|side| side.len() == 1)?.next())
        };
        for player in Player::BOTH {
            if let Some((base, threat)) = sole(value, player)?.zip(sole(value, player.opponent())?)
                && let (Some(number), None) = (values.as_number(base), values.as_number_up_star(threat))
                && sole(threat, player)? == Some(base)
                && let Some(loss) = sole(threat, player.opponent())?
                && Player::favoured_by(number.cmp(&values.summary(loss)?.stops[player])) == Some(player)
            {
                let size = values.in_favour_of(player, values.difference(base, loss)?)?;
                return Ok(Some(Name::Tiny(number, player, size)));
            }
        }
        Ok(None)
    }

    fn named(&mut self, value: Value, name: Name) -> Result<Grip> {
        match name {
            Name::NumberUpStar(closed_form) => self.closed_form(closed_form),
            Name::Tiny(number, player, size) => {
                let grip = self.leading_number(&number.into(), !self.is_typeset())?;
                if self.is_typeset() {
                    self.put(player.pick(r"{\mathbf{+}}_{", r"{\mathbf{-}}_{"))?;
                    self.form(&size.into())?;
                    return self.put("}").map(|()| grip);
                }
                self.term(&Term::call(player.pick("tiny", "miny"), [Term::Form(size.into())])).map(|()| grip)
            }
            Name::Switch => {
                self.symbol("±", "+-", r"{\pm}")?;
                match self.engine.values.sorted_options(value)?.left[..] {
                    [sole] if self.engine.values.as_number(sole).is_some() || self.name(sole)?.is_none() => {
                        self.form(&sole.into())?;
                    }
                    ref options => self.list(["(", ")"], options, |printer, &option| printer.form(&option.into()))?,
                }
                Ok(Grip::Product)
            }
        }
    }

    /// The options of a game that is written in brackets with a bar.
    fn sides(&self, game: &Game) -> Result<Option<ByPlayer<Vec<Game>>>> {
        match game.form() {
            Form::Options(options) => Ok(Some(ByPlayer::new(|player| options[player].to_vec()))),
            // With no bar, an option that is a number other than 0 would be taken for an element of a list.
            Form::Impartial(options) if !self.is_prose && options.iter().any(|option| self.reads_as_number(option)) => {
                Ok(Some(ByPlayer::new(|_| options.to_vec())))
            }
            Form::Value(value) if self.name(*value)?.is_none() => {
                ByPlayer::try_new(|player| moves::options(self.engine, game, player)).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// In the slashes style, the options of a sole option that needs no brackets of its own.
    fn flattened(&self, side: &[Game]) -> Result<Option<ByPlayer<Vec<Game>>>> {
        let ([sole], Brackets::Slashes) = (side, self.style.brackets) else { return Ok(None) };
        Ok(self.sides(sole)?.filter(|inner| inner.both().iter().all(|side| !side.is_empty())))
    }

    fn bar_count(&mut self, sides: &ByPlayer<Vec<Game>>) -> Result<usize> {
        let mut count = 1;
        for side in sides.both() {
            let Some(inner) = self.flattened(side)? else { continue };
            let inner = match self.bar_counts.get(&side[0]) {
                Some(&known) => known,
                None => deeper(|| self.bar_count(&inner))?,
            };
            self.bar_counts.insert(side[0].clone(), inner);
            count = count.max(inner + 1);
        }
        Ok(count)
    }

    fn bars(&mut self, count: usize) -> Result<()> {
        let bars = "|".repeat(count);
        self.symbol(&bars, &bars, &if count == 1 { r" \mid ".into() } else { format!(r" \mathrel{{{bars}}} ") })
    }

    fn options(&mut self, sides: &ByPlayer<Vec<Game>>) -> Result<()> {
        for player in Player::BOTH {
            if player == Player::Right {
                let count = self.bar_count(sides)?;
                self.bars(count)?;
            }
            match self.flattened(&sides[player])? {
                Some(inner) => deeper(|| self.options(&inner))?,
                None => self.list(["", ""], &sides[player], Self::form)?,
            }
        }
        Ok(())
    }

    fn brackets(&self, angled: bool) -> [&'static str; 2] {
        match angled && self.style.brackets == Brackets::Angle {
            true => self.style.pick(["<", ">"], ["<", ">"], [r"\langle ", r"\rangle "]),
            false => self.style.pick(["{", "}"], ["{", "}"], [r"\{", r"\}"]),
        }
    }

    pub fn form(&mut self, game: &Game) -> Result<()> {
        self.gripped(game, Grip::Sides)
    }

    /// Writes a form, in parentheses if it holds together less tightly than `needed`.
    fn gripped(&mut self, game: &Game, needed: Grip) -> Result<()> {
        let start = self.text.len();
        let (range, grip) = match self.written.get(game).cloned().filter(|_| self.drawn.is_none()) {
            Some(earlier) => earlier,
            None => {
                let grip = deeper(|| self.form_afresh(game))?;
                self.written.insert(game.clone(), (start..self.text.len(), grip));
                if grip >= needed {
                    return Ok(());
                }
                // The opening parenthesis moves what was just written, so nothing may be copied from there.
                self.written.clear();
                self.engine.budget().spend((self.text.len() - start) / 64)?;
                self.put("))")?;
                self.text.pop();
                self.text.insert(start, '(');
                return Ok(());
            }
        };
        self.put(if grip < needed { "(" } else { "" })?;
        self.repeat(range)?;
        self.put(if grip < needed { ")" } else { "" })
    }

    fn form_afresh(&mut self, game: &Game) -> Result<Grip> {
        if let Some((is_drawn, positions)) = &mut self.drawn
            && is_drawn(self.engine, game)?
        {
            positions.push(game.clone());
            return self.put(DRAWN.encode_utf8(&mut [0; 4])).map(|()| Grip::Atom);
        }
        if let Some(value) = game.as_value().filter(|_| self.is_typeset())
            && let Some(latex) = book::power_of_up(&self.engine.values, value)?
        {
            return self.put(&latex).map(|()| Grip::Atom);
        }
        if let Some(sides) = self.sides(game)? {
            let [open, close] = self.brackets(true);
            self.put(open)?;
            self.options(&sides)?;
            return self.put(close).map(|()| Grip::Atom);
        }
        match game.form() {
            Form::Options(_) => unreachable!("it has sides"),
            Form::Value(value) => self.named(*value, self.name(*value)?.expect("it has no sides, so it has a name")),
            Form::Impartial(options) => self.list(self.brackets(false), options, Self::form).map(|()| Grip::Atom),
            Form::Sum(parts) => self.sum(parts),
            Form::Negative(inner) => {
                self.put("-")?;
                self.gripped(inner, Grip::Atom).map(|()| Grip::Signed)
            }
            Form::Multiple(count, inner) => {
                self.put(&count.to_string())?;
                self.symbol(" * ", " * ", r" \cdot ")?;
                self.as_game(inner, Grip::Atom).map(|()| Grip::Product)
            }
            Form::Compound(kind, parts) => {
                let name = match kind {
                    Compound::Conjunctive => "conjunctive_sum",
                    Compound::Selective => "selective_sum",
                    Compound::Product => "conway_product",
                    Compound::Ordinal => {
                        self.gripped(&parts[0], Grip::Signed)?;
                        self.put(":")?;
                        return self.gripped(&parts[1], Grip::Signed).map(|()| Grip::Ordinal);
                    }
                };
                self.term_gripped(&Term::call(name, parts.clone().map(Term::Form)))
            }
            Form::Position(position) => self.term_gripped(&position.term(self.engine)?),
        }
    }

    fn as_number(&self, game: &Game) -> Option<&'a Dyadic> {
        self.engine.values.as_number(game.as_value()?)
    }

    /// Whether this is written as a number other than 0, or as a sum of numbers.
    fn reads_as_number(&self, game: &Game) -> bool {
        match game.form() {
            Form::Sum(parts) => self.are_numbers(parts),
            _ => self.as_number(game).is_some_and(|number| !number.is_zero()),
        }
    }

    /// Writes a form in a place where a sum of numbers would be read back as its total.
    fn as_game(&mut self, game: &Game, needed: Grip) -> Result<()> {
        match game.form() {
            Form::Sum(parts) if !self.is_prose && self.are_numbers(parts) => {
                self.term(&Term::call("disjunctive_sum", parts.iter().cloned().map(Term::Form)))
            }
            _ => self.gripped(game, needed),
        }
    }

    fn are_numbers(&self, parts: &[Game]) -> bool {
        parts.iter().all(|part| match part.form() {
            Form::Sum(inner) => deeper(|| self.are_numbers(inner)),
            _ => self.as_number(part).is_some(),
        })
    }

    fn sum(&mut self, parts: &[Game]) -> Result<Grip> {
        let is_sum = |part: &Game| matches!(part.form(), Form::Sum(_));
        self.gripped(&parts[0], if is_sum(&parts[0]) { Grip::Sum } else { Grip::Ordinal })?;
        for part in &parts[1..] {
            if matches!(part.form(), Form::Negative(_)) || self.as_number(part).is_some_and(|x| x.sign().is_lt()) {
                self.put(" - ")?;
                self.gripped(&moves::negative(self.engine, part)?, Grip::Product)?;
            } else {
                self.put(" + ")?;
                self.gripped(part, if is_sum(part) { Grip::Sum } else { Grip::Product })?;
            }
        }
        Ok(Grip::Sum)
    }

    /// An operand of `&`, which does not chain.
    fn side(&mut self, term: &Term) -> Result<()> {
        if let Term::Form(game) = term { self.gripped(game, Grip::Sum) } else { self.term(term) }
    }

    pub fn term(&mut self, term: &Term) -> Result<()> {
        self.term_gripped(term).map(drop)
    }

    fn term_gripped(&mut self, term: &Term) -> Result<Grip> {
        match term {
            Term::Word(word) if word.starts_with('-') => return self.word(word).map(|()| Grip::Signed),
            Term::Word(word) => self.word(word),
            Term::Number(number) => return self.number(number),
            Term::Surreal(number) => return self.surreal(number),
            Term::Nimber(size) => return self.infinite_nimber(size),
            Term::Text(text) => {
                let literal = escape::quoted(text);
                match self.style.notation {
                    Notation::Latex => self.put(&format!(r"\texttt{{{}}}", escape::latex(&literal, true))),
                    Notation::Ascii if self.is_in_call => self.put(&escape::code_points(&literal)),
                    _ => self.bare(&literal),
                }
            }
            Term::Form(game) if self.is_in_call => self.as_game(game, Grip::Sides),
            Term::Form(game) => self.form(game),
            Term::Suffixed(number, word) => {
                let grip = self.leading_number(number, false)?;
                return self.word(word).map(|()| grip);
            }
            Term::List(items) => self.list(["[", "]"], items, Self::term),
            Term::Map(entries) => self.list(["[", "]"], entries, |printer, (key, value)| {
                printer.term(key)?;
                printer.symbol(" => ", " => ", r" \mapsto ")?;
                printer.term(value)
            }),
            Term::Call(function, arguments) => {
                self.term(function)?;
                let outer = std::mem::replace(&mut self.is_in_call, true);
                self.list(["(", ")"], arguments, Self::term).map(|()| self.is_in_call = outer)
            }
            Term::Sides(sides) => {
                self.side(&sides[0])?;
                self.symbol(" & ", " & ", r" \mathbin{\&} ")?;
                return self.side(&sides[1]).map(|()| Grip::Sides);
            }
            Term::Brackets(label, sides) => {
                label.iter().try_for_each(|label| self.word(label))?;
                let [open, close] = self.brackets(label.is_none());
                self.list([open, ""], &sides.left, Self::term)?;
                self.bars(1)?;
                self.list(["", close], &sides.right, Self::term)
            }
        }
        .map(|()| Grip::Atom)
    }
}
