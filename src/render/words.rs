//! Text with mathematics and small drawings in it, kept both plain and as LaTeX.

use super::backend::scene::{Anchor, Label, Scene, label_width};
use super::backend::{escape, formula, tex};
use crate::base::error::Result;
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

/// A list inside a sentence is cut after this many items.
pub(crate) const LISTED: usize = 12;

#[derive(Clone)]
pub(crate) enum Setting {
    /// The LaTeX is for text mode.
    Text(String),
    Math(String),
    /// A position, drawn small.
    Drawing(Arc<Scene>),
}

#[derive(Clone)]
pub(crate) struct Run {
    pub plain: String,
    pub setting: Setting,
}

#[derive(Clone, Default)]
pub(crate) struct Words {
    /// For a terminal, where it may be cut short.
    pub plain: String,
    pub runs: Vec<Run>,
}

impl Words {
    pub fn of(plain: impl Into<String>, setting: Setting) -> Words {
        let plain: String = plain.into();
        Words { runs: vec![Run { plain: plain.clone(), setting }], plain }
    }

    pub fn math(plain: impl Into<String>, latex: &str) -> Words {
        Words::of(plain, Setting::Math(latex.into()))
    }

    /// LaTeX for text mode that is to stand as it is. Elsewhere it is read as well as may be.
    pub fn raw(latex: &str) -> Words {
        let mut words = Words::default();
        for (index, piece) in tex::between_dollars(latex).into_iter().enumerate() {
            let plain = escape::one_line(&tex::unscripted(&tex::legible(piece, index % 2 == 1)));
            words.plain += &plain;
            let setting = if index % 2 == 1 { Setting::Math(piece.into()) } else { Setting::Text(piece.into()) };
            words.runs.push(Run { plain, setting });
        }
        words
    }

    pub fn width(&self) -> usize {
        self.plain.width()
    }

    pub fn has_drawing(&self) -> bool {
        self.runs.iter().any(|run| matches!(run.setting, Setting::Drawing(_)))
    }

    pub fn push(&mut self, more: impl Into<Words>) {
        let more = more.into();
        self.plain += &more.plain;
        for run in more.runs.into_iter().filter(|run| !run.plain.is_empty()) {
            match (self.runs.last_mut(), &run.setting) {
                // Formulas that touch are one formula, which LaTeX then spaces as a whole.
                (Some(Run { plain, setting: Setting::Math(latex) }), Setting::Math(next)) => {
                    latex.extend([if latex.ends_with(' ') || next.starts_with(' ') { "" } else { " " }, next]);
                    *plain += &run.plain;
                }
                (Some(Run { plain, setting: Setting::Text(latex) }), Setting::Text(next)) => {
                    *latex += next;
                    *plain += &run.plain;
                }
                _ => self.runs.push(run),
            }
        }
    }

    /// Its runs, where a formula beside a drawing keeps the space that it would have beside a letter.
    pub fn spaced(&self) -> impl Iterator<Item = Run> {
        let stand_in = |index: usize| match self.runs.get(index) {
            Some(Run { setting: Setting::Drawing(_), .. }) => "{}",
            _ => "",
        };
        self.runs.iter().enumerate().map(move |(index, run)| match &run.setting {
            Setting::Math(latex) => {
                let latex = [stand_in(index.wrapping_sub(1)), latex, stand_in(index + 1)].concat();
                Run { plain: run.plain.clone(), setting: Setting::Math(latex) }
            }
            _ => run.clone(),
        })
    }

    /// For text mode.
    pub fn latex(&self) -> String {
        let latex = |run: Run| match run.setting {
            Setting::Text(latex) => latex,
            Setting::Math(latex) => format!("${}$", formula::for_pdflatex(&latex)),
            Setting::Drawing(scene) => format!(r"\allowbreak{}", scene.inline_tikz()),
        };
        self.spaced().map(latex).collect()
    }

    /// As a drawing shows it, with the marks of [`tex::legible`] round what is raised or lowered.
    fn typeset(&self) -> String {
        let typeset = |Run { plain, setting }: &Run| match setting {
            Setting::Math(latex) if latex.contains(['_', '^']) && !latex.contains(r"\text") => {
                tex::legible(latex, true)
            }
            Setting::Math(_) => escape::one_line(plain).replace('-', "−"),
            _ => escape::one_line(plain),
        };
        self.runs.iter().map(typeset).collect()
    }

    /// The width that they take in a drawing, in points.
    pub fn label_width(&self) -> f64 {
        label_width(&self.typeset())
    }

    /// On one line, with their drawings.
    pub fn scene(&self) -> Scene {
        let (mut scene, mut across) = (Scene::default(), 0.0);
        let is_drawing = |run: &Run| matches!(run.setting, Setting::Drawing(_));
        for runs in self.runs.chunk_by(|a, b| !is_drawing(a) && !is_drawing(b)) {
            let mut piece = Scene::default();
            if let Setting::Drawing(drawing) = &runs[0].setting {
                piece = Scene::clone(drawing);
            } else {
                let words = Words { plain: runs.iter().map(|run| &run.plain[..]).collect(), runs: runs.into() };
                piece.label((0.0, 0.0), Anchor::Centre, &words);
            }
            let width = piece.width();
            scene.place(piece, (0.0, 0.5), (across, 0.0));
            across += width + 2.0;
        }
        scene
    }

    /// The items with `separator` between them, and a count of those left out.
    pub fn list(separator: &str, mut items: impl ExactSizeIterator<Item = Result<Words>>) -> Result<Words> {
        let mut words = Words::default();
        for (index, item) in items.by_ref().take(LISTED).enumerate() {
            words.push(words!(if index > 0 { separator } else { "" }, item?));
        }
        if items.len() > 0 {
            words.push(format!(" and {} more", items.len()));
        }
        Ok(words)
    }
}

/// Letters and signs that are mathematics, such as `G = ` or ` ≤ x`.
pub(crate) fn math(text: &str) -> Words {
    let command =
        |letter| tex::math_symbol(letter).or(tex::rare_symbol(letter)).map_or(String::from(letter), String::from);
    Words::math(text, &text.chars().map(command).collect::<String>())
}

impl<T: AsRef<str> + ?Sized> From<&T> for Words {
    fn from(text: &T) -> Words {
        Words::of(escape::one_line(text.as_ref()), Setting::Text(escape::latex(text.as_ref(), false)))
    }
}

impl From<String> for Words {
    fn from(text: String) -> Words {
        Words::from(&text)
    }
}

impl From<&Words> for Words {
    fn from(words: &Words) -> Words {
        words.clone()
    }
}

impl From<&Words> for Label {
    fn from(words: &Words) -> Label {
        Label { typeset: words.typeset(), latex: words.latex() }
    }
}

macro_rules! words {
    ($($piece:expr),* $(,)?) => {{
        let mut words = $crate::render::Words::default();
        $(words.push($piece);)*
        words
    }};
}
pub(crate) use words;
