//! The choices that decide how a game is written.

/// The alphabet in which results are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `↑*`, `±1`
    #[default]
    Unicode,
    /// `^*`, `+-1`
    Ascii,
    /// Math-mode LaTeX.
    Latex,
}

/// How options are enclosed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Brackets {
    /// `{2|{1|0}}`
    #[default]
    Braces,
    /// `<2|<1|0>>`
    Angle,
    /// `{2||1|0}`
    Slashes,
}

/// How results are written. Every style reads back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The alphabet.
    pub notation: Notation,
    /// The brackets.
    pub brackets: Brackets,
    /// Whether pictures in text may use ANSI colours.
    pub colour: bool,
}

impl Style {
    pub(crate) fn pick<T>(self, unicode: T, ascii: T, latex: T) -> T {
        match self.notation {
            Notation::Unicode => unicode,
            Notation::Ascii => ascii,
            Notation::Latex => latex,
        }
    }

    pub(crate) fn latex(self) -> Style {
        Style { notation: Notation::Latex, ..self }
    }

    /// The nearest style that is no markup.
    pub(crate) fn plain(self) -> Style {
        Style { notation: self.pick(Notation::Unicode, Notation::Ascii, Notation::Unicode), ..self }
    }
}
