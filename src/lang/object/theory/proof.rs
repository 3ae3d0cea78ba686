//! A proof, as an object. Its lines are written only when it is saved, or counted when it is printed.

use super::TheoryValue;
use crate::base::error::Result;
use crate::engine::Engine;
use crate::form::{Game, Term};
use crate::proof::{Finding, Size, Theorem};
use crate::render::words::{math, words};
use crate::render::{Figure, Notation, Pen, Printer, Prose, Style};
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

/// A proof names a trusted position in no more bytes than this.
const LONGEST_NAME: usize = 1000;

pub(crate) struct ProofValue {
    theorem: Theorem,
    /// As it was first written or counted.
    size: OnceLock<Size>,
}

impl PartialEq for ProofValue {
    fn eq(&self, other: &ProofValue) -> bool {
        self.theorem == other.theorem
    }
}

impl Eq for ProofValue {}

impl Hash for ProofValue {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.theorem.hash(state);
    }
}

impl ProofValue {
    pub fn new(theorem: Theorem) -> ProofValue {
        ProofValue { theorem, size: OnceLock::new() }
    }

    pub fn write(&self, engine: &Engine, sink: &mut dyn FnMut(&str) -> Result<()>) -> Result<Size> {
        let describe = |game: &Game| {
            let text =
                Printer::run(engine, Style::default().plain(), Some(LONGEST_NAME), |printer| printer.form(game))?;
            Ok(Vec::from_iter(
                text.split(|letter: char| letter.is_whitespace() || letter.is_control())
                    .filter(|word| !word.is_empty()),
            )
            .join(" "))
        };
        let size = self.theorem.write(engine, &mut |text| sink(text), &describe)?;
        Ok(*self.size.get_or_init(|| size))
    }
}

fn in_words(Size { lines, bytes, .. }: Size) -> String {
    match [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")].into_iter().find(|&(unit, _)| bytes as f64 >= unit) {
        Some((unit, name)) => format!("{lines} lines, {:.1} {name}", bytes as f64 / unit),
        None => format!("{lines} lines, {bytes} bytes"),
    }
}

impl TheoryValue for ProofValue {
    fn kind(&self) -> &'static str {
        "a proof"
    }

    fn advice(&self) -> &'static str {
        r#"write it to a file with `save(P, "x.proof")`, and check that with `cgt verify x.proof`"#
    }

    fn term(&self) -> Term {
        let Theorem { g, h, finding } = &self.theorem;
        let second = match finding {
            Finding::Relation(_) => Term::Form(h.clone()),
            Finding::Start(first, _) => Term::Word(first.to_string()),
        };
        Term::call("proof", [Term::Form(g.clone()), second])
    }

    fn figure(&self, pen: Pen) -> Result<Option<Figure>> {
        let size = self.size.get().copied().map_or_else(|| self.write(pen.engine, &mut |_| Ok(())), Ok)?;
        let (Theorem { g, h, finding }, mut prose) = (&self.theorem, Prose::default());
        let claim = match *finding {
            Finding::Relation(relation) => {
                let symbol = if pen.style.notation == Notation::Ascii {
                    relation.symbol().replace('‖', "||")
                } else {
                    relation.symbol().into()
                };
                words!(pen.form(g)?, math(&format!(" {symbol} ")), pen.form(h)?)
            }
            Finding::Start(first, wins) => {
                words!(
                    format!("{} wins ", if wins { first } else { first.opponent() }),
                    pen.form(g)?,
                    format!(" if {first} starts")
                )
            }
        };
        let caveat = if size.lists_moves { " It lists moves that the checker takes on trust." } else { "" };
        prose.say(0, words!("A proof that ", claim, format!(": {}.{caveat}", in_words(size))));
        Ok(Some(Figure::Prose(prose)))
    }
}
