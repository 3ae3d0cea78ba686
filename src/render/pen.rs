//! Writes games as words.

use super::figures::positions::Sketch;
use super::notation::printer::DRAWN;
use super::words::{Run, Setting, math, words};
use super::{Printer, Style, Words};
use crate::base::error::{Error, Result};
use crate::base::number::{Dyadic, Rational};
use crate::engine::Engine;
use crate::form::{Game, Term};
use crate::theory::choice;
use crate::theory::refusal::Refusal;
use crate::theory::scoring::Scorer;
use crate::value::{Player, Value};

/// A game inside a sentence is cut after this many bytes.
const QUOTED: usize = 160;

#[derive(Clone, Copy)]
pub(crate) struct Pen<'a> {
    pub engine: &'a Engine,
    pub style: Style,
}

impl Pen<'_> {
    fn print(self, term: &Term, style: Style, limit: Option<usize>) -> Result<String> {
        Printer::run(self.engine, style, limit, |printer| printer.in_prose().term(term))
    }

    /// A position in play, in plain text that is cut after `limit` bytes.
    pub fn position_within(self, game: &Game, limit: usize) -> Result<String> {
        self.print(&Term::Form(game.clone()), self.style.plain(), Some(limit))
    }

    /// A term, cut after `limit` bytes, with no drawings.
    pub fn term_within(self, term: &Term, limit: usize) -> Result<Words> {
        let plain = self.print(term, self.style.plain(), Some(limit))?;
        // LaTeX that is cut short would not balance its braces.
        Ok(if plain.ends_with('…') {
            plain.into()
        } else {
            Words::math(plain, &self.print(term, self.style.latex(), None)?)
        })
    }

    /// The same, with each small position drawn.
    pub fn illustrated(self, term: &Term, limit: usize) -> Result<Words> {
        let (words, mut positions) = (self.term_within(term, limit)?, Vec::new());
        let mut print = |style, limit| {
            Printer::run(self.engine, style, limit, |printer| {
                printer.in_prose().leaving_out(|engine, game| Ok(Sketch::small(engine, game)?.is_some()));
                printer.term(term).map(|()| positions = printer.left_out())
            })
        };
        let plain = print(self.style.plain(), Some(limit))?;
        if plain.ends_with('…') || !plain.contains(DRAWN) || words.plain.contains(DRAWN) {
            return Ok(words);
        }
        let latex = print(self.style.latex(), None)?;
        let (mut positions, mut runs) = (positions.iter(), Vec::new());
        for (plain, latex) in plain.split(DRAWN).zip(latex.split(DRAWN)) {
            runs.extend((!plain.is_empty()).then(|| Run { plain: plain.into(), setting: Setting::Math(latex.into()) }));
            if let Some(position) = positions.next()
                && let Some(scene) = Sketch::small(self.engine, position)?.map(|sketch| sketch.miniature())
            {
                let plain = self.print(&Term::Form(position.clone()), self.style.plain(), None)?;
                runs.push(Run { plain, setting: Setting::Drawing(scene.into()) });
            }
        }
        Ok(Words { runs, ..words })
    }

    pub fn form(self, game: &Game) -> Result<Words> {
        self.illustrated(&Term::Form(game.clone()), QUOTED)
    }

    pub fn value(self, value: Value) -> Result<Words> {
        self.term_within(&Term::Form(value.to_game(self.engine)), QUOTED)
    }

    pub fn number(self, number: &Dyadic) -> Result<Words> {
        self.fraction(&number.into())
    }

    pub fn fraction(self, number: &Rational) -> Result<Words> {
        self.term_within(&Term::Number(number.clone()), QUOTED)
    }

    /// What a picture writes beside a game: its value, or for a scoring game, its scores when Left and when Right starts.
    pub fn worth(self, game: &Game, limit: usize) -> Result<Words> {
        if let Some((value, _)) = choice::unless_scoring(choice::best_form(self.engine, game))? {
            return self.term_within(&Term::Form(value), limit);
        }
        let score = |first| self.term_within(&Term::Number(Scorer::new(self.engine).score(game, first)?), limit);
        Ok(words!("(", score(Player::Left)?, ", ", score(Player::Right)?, ")"))
    }

    /// `form = value`, or just one of them if they are written alike.
    pub fn equation(self, game: &Game, value: &Game) -> Result<Words> {
        let (form, value) = (self.form(game)?, self.form(value)?);
        Ok(if form.plain == value.plain { form } else { words!(form, math(" = "), value) })
    }
}

/// The error for a refusal, with the positions at fault written out.
pub(crate) fn refused(engine: &Engine, refusal: Refusal) -> Error {
    refusal.worded(|game| {
        let print = |printer: &mut Printer| printer.term(&Term::Form(game.clone()));
        Printer::run(engine, Style::default(), Some(QUOTED / 2), print).unwrap_or("…".into())
    })
}
