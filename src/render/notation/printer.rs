//! Writes values, forms and terms so that they read back.

use super::book;
use super::names::{Name, name_of};
use super::output::{Output, Precedence};
use crate::base::error::Result;
use crate::base::number::Dyadic;
use crate::base::signal::Stop;
use crate::base::stack::deeper;
use crate::base::table::Map;
use crate::engine::Engine;
use crate::form::{Compound, Form, Game, Term, moves};
use crate::render::backend::escape;
use crate::render::{Brackets, Notation, Style};
use crate::value::{ByPlayer, Player, Value};
use std::ops::Range;

/// Stands for a position that has been left out, to be drawn.
pub(crate) const DRAWN: char = '\u{FFFC}';

type IsDrawn = fn(&Engine, &Game) -> Result<bool>;

pub(crate) struct Printer<'a> {
    engine: &'a Engine,
    pub out: Output<'a>,
    /// Where each game was first written. Copying from there keeps the time in step with the length.
    written: Map<Game, (Range<usize>, Precedence)>,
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
        let mut printer = Printer {
            engine,
            out: Output::new(engine.budget(), style, limit),
            written: Map::default(),
            bar_counts: Map::default(),
            is_prose: false,
            is_in_call: false,
            drawn: None,
        };
        match write(&mut printer) {
            Err(error) if limit.is_some() && error.stop() == Some(Stop::TextTooLong) => {
                Ok(printer.out.text + style.pick("…", "…", r"\ldots"))
            }
            result => result.map(|()| printer.out.text),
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
        self.is_prose && self.out.style.notation == Notation::Latex
    }

    /// Writes the items between `ends`, with commas between them.
    pub fn list<T>(
        &mut self,
        ends: [&str; 2],
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.out.put(ends[0])?;
        for (index, item) in items.into_iter().enumerate() {
            self.out.put(if index > 0 { ", " } else { "" })?;
            deeper(|| write(self, item))?;
        }
        self.out.put(ends[1])
    }

    fn named(&mut self, value: Value, name: Name) -> Result<Precedence> {
        match name {
            Name::NumberUpStar(closed_form) => self.out.closed_form(closed_form),
            Name::Tiny(number, player, size) => {
                let precedence = self.out.leading_number(&number.into(), !self.is_typeset())?;
                if self.is_typeset() {
                    self.out.put(player.pick(r"{\mathbf{+}}_{", r"{\mathbf{-}}_{"))?;
                    self.form(&size.to_game(self.engine))?;
                    return self.out.put("}").map(|()| precedence);
                }
                self.term(&Term::call(player.pick("tiny", "miny"), [Term::Form(size.to_game(self.engine))]))
                    .map(|()| precedence)
            }
            Name::Switch => {
                self.out.symbol("±", "+-", r"{\pm}")?;
                match self.engine.values.sorted_options(value)?.left[..] {
                    [sole]
                        if self.engine.values.as_number(sole).is_some()
                            || name_of(&self.engine.values, sole)?.is_none() =>
                    {
                        self.form(&sole.to_game(self.engine))?;
                    }
                    ref options => {
                        self.list(["(", ")"], options, |printer, &option| printer.form(&option.to_game(self.engine)))?
                    }
                }
                Ok(Precedence::Product)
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
            Form::Value(value) if name_of(&self.engine.values, *value)?.is_none() => {
                ByPlayer::try_new(|player| moves::options(self.engine, game, player)).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// In the slashes style, the options of a sole option that needs no brackets of its own.
    fn flattened(&self, side: &[Game]) -> Result<Option<ByPlayer<Vec<Game>>>> {
        let ([sole], Brackets::Slashes) = (side, self.out.style.brackets) else { return Ok(None) };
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
        self.out.symbol(&bars, &bars, &if count == 1 { r" \mid ".into() } else { format!(r" \mathrel{{{bars}}} ") })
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
        match angled && self.out.style.brackets == Brackets::Angle {
            true => self.out.style.pick(["<", ">"], ["<", ">"], [r"\langle ", r"\rangle "]),
            false => self.out.style.pick(["{", "}"], ["{", "}"], [r"\{", r"\}"]),
        }
    }

    pub fn form(&mut self, game: &Game) -> Result<()> {
        self.operand(game, Precedence::Sides)
    }

    /// Writes a form, in parentheses if it holds together less tightly than `needed`.
    fn operand(&mut self, game: &Game, needed: Precedence) -> Result<()> {
        let start = self.out.text.len();
        let (range, precedence) = match self.written.get(game).cloned().filter(|_| self.drawn.is_none()) {
            Some(earlier) => earlier,
            None => {
                let precedence = deeper(|| self.form_afresh(game))?;
                self.written.insert(game.clone(), (start..self.out.text.len(), precedence));
                if precedence >= needed {
                    return Ok(());
                }
                // The opening parenthesis moves what was just written, so nothing may be copied from there.
                self.written.clear();
                self.out.parenthesise(start)?;
                return Ok(());
            }
        };
        self.out.put(if precedence < needed { "(" } else { "" })?;
        self.out.repeat(range)?;
        self.out.put(if precedence < needed { ")" } else { "" })
    }

    fn form_afresh(&mut self, game: &Game) -> Result<Precedence> {
        if let Some((is_drawn, positions)) = &mut self.drawn
            && is_drawn(self.engine, game)?
        {
            positions.push(game.clone());
            return self.out.put(DRAWN.encode_utf8(&mut [0; 4])).map(|()| Precedence::Atom);
        }
        if let Some(value) = game.as_value().filter(|_| self.is_typeset())
            && let Some(latex) = book::power_of_up(&self.engine.values, value)?
        {
            return self.out.put(&latex).map(|()| Precedence::Atom);
        }
        if let Some(sides) = self.sides(game)? {
            let [open, close] = self.brackets(true);
            self.out.put(open)?;
            self.options(&sides)?;
            return self.out.put(close).map(|()| Precedence::Atom);
        }
        match game.form() {
            Form::Options(_) => unreachable!("it has sides"),
            Form::Value(value) => {
                self.named(*value, name_of(&self.engine.values, *value)?.expect("it has no sides, so it has a name"))
            }
            Form::Impartial(options) => self.list(self.brackets(false), options, Self::form).map(|()| Precedence::Atom),
            Form::Sum(parts) => self.sum(parts),
            Form::Negative(inner) => {
                self.out.put("-")?;
                self.operand(inner, Precedence::Atom).map(|()| Precedence::Signed)
            }
            Form::Multiple(count, inner) => {
                self.out.put(&count.to_string())?;
                self.out.symbol(" * ", " * ", r" \cdot ")?;
                self.as_game(inner, Precedence::Atom).map(|()| Precedence::Product)
            }
            Form::Compound(kind, parts) => {
                let name = match kind {
                    Compound::Conjunctive => "conjunctive_sum",
                    Compound::Selective => "selective_sum",
                    Compound::Product => "conway_product",
                    Compound::Ordinal => {
                        self.operand(&parts[0], Precedence::Signed)?;
                        self.out.put(":")?;
                        return self.operand(&parts[1], Precedence::Signed).map(|()| Precedence::Ordinal);
                    }
                };
                self.bare_term(&Term::call(name, parts.clone().map(Term::Form)))
            }
            Form::Position(position) => self.bare_term(&position.term(self.engine)?),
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
    fn as_game(&mut self, game: &Game, needed: Precedence) -> Result<()> {
        match game.form() {
            Form::Sum(parts) if !self.is_prose && self.are_numbers(parts) => {
                self.term(&Term::call("disjunctive_sum", parts.iter().cloned().map(Term::Form)))
            }
            _ => self.operand(game, needed),
        }
    }

    fn are_numbers(&self, parts: &[Game]) -> bool {
        parts.iter().all(|part| match part.form() {
            Form::Sum(inner) => deeper(|| self.are_numbers(inner)),
            _ => self.as_number(part).is_some(),
        })
    }

    fn sum(&mut self, parts: &[Game]) -> Result<Precedence> {
        let is_sum = |part: &Game| matches!(part.form(), Form::Sum(_));
        self.operand(&parts[0], if is_sum(&parts[0]) { Precedence::Sum } else { Precedence::Ordinal })?;
        for part in &parts[1..] {
            if matches!(part.form(), Form::Negative(_)) || self.as_number(part).is_some_and(|x| x.sign().is_lt()) {
                self.out.put(" - ")?;
                self.operand(&moves::negative(self.engine, part)?, Precedence::Product)?;
            } else {
                self.out.put(" + ")?;
                self.operand(part, if is_sum(part) { Precedence::Sum } else { Precedence::Product })?;
            }
        }
        Ok(Precedence::Sum)
    }

    /// An operand of `&`, which does not chain.
    fn side(&mut self, term: &Term) -> Result<()> {
        if let Term::Form(game) = term { self.operand(game, Precedence::Sum) } else { self.term(term) }
    }

    pub fn term(&mut self, term: &Term) -> Result<()> {
        self.bare_term(term).map(drop)
    }

    /// Writes a term with no parentheses round it.
    fn bare_term(&mut self, term: &Term) -> Result<Precedence> {
        match term {
            Term::Word(word) if word.starts_with('-') => return self.out.word(word).map(|()| Precedence::Signed),
            Term::Word(word) => self.out.word(word),
            Term::Number(number) => return self.out.number(number),
            Term::Surreal(number) => return self.out.surreal(number),
            Term::Nimber(size) => return self.out.infinite_nimber(size),
            Term::Text(text) => {
                let literal = escape::quoted(text);
                match self.out.style.notation {
                    Notation::Latex => self.out.put(&format!(r"\texttt{{{}}}", escape::latex(&literal, true))),
                    Notation::Ascii if self.is_in_call => self.out.put(&escape::code_points(&literal)),
                    _ => self.out.bare(&literal),
                }
            }
            Term::Form(game) if self.is_in_call => self.as_game(game, Precedence::Sides),
            Term::Form(game) => self.form(game),
            Term::Suffixed(number, word) => {
                let precedence = self.out.leading_number(number, false)?;
                return self.out.word(word).map(|()| precedence);
            }
            Term::List(items) => self.list(["[", "]"], items, Self::term),
            Term::Map(entries) => self.list(["[", "]"], entries, |printer, (key, value)| {
                printer.term(key)?;
                printer.out.symbol(" => ", " => ", r" \mapsto ")?;
                printer.term(value)
            }),
            Term::Call(function, arguments) => {
                self.term(function)?;
                let outer = std::mem::replace(&mut self.is_in_call, true);
                self.list(["(", ")"], arguments, Self::term).map(|()| self.is_in_call = outer)
            }
            Term::Sides(sides) => {
                self.side(&sides[0])?;
                self.out.symbol(" & ", " & ", r" \mathbin{\&} ")?;
                return self.side(&sides[1]).map(|()| Precedence::Sides);
            }
            Term::Brackets(label, sides) => {
                label.iter().try_for_each(|label| self.out.word(label))?;
                let [open, close] = self.brackets(label.is_none());
                self.list([open, ""], &sides.left, Self::term)?;
                self.bars(1)?;
                self.list(["", close], &sides.right, Self::term)
            }
        }
        .map(|()| Precedence::Atom)
    }
}
