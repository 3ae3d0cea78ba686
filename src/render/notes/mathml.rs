//! Formulas as MathML. What the converter lacks of LaTeX and amsmath is first put in terms that it knows.

use super::macros::Macros;
use crate::base::error::{Error, Result};
use crate::render::backend::formula::rewritten;
use crate::render::tex;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

/// The converter has no way to give a group a class. So these mark such a group, as its first text.
const CLASSES: [(char, &str); 2] = [('\u{E001}', "boxed"), ('\u{E002}', "small")];

const COMMANDS: &str = concat!(
    r"\def\mbox{\text} \def\hbox{\text} \def\textnormal{\text} \def\fbox#1{\boxed{\text{#1}}}",
    "\\def\\boxed#1{{\\text{\u{E001}}{#1}}}",
    r"\def\substack#1{\begin{subarray}{c}#1\end{subarray}} \def\cr{\\} \def\ref{\eqref}",
    r"\def\dotsc{\dots} \def\dotso{\dots} \def\dotsb{\cdots} \def\dotsm{\cdots} \def\dotsi{\cdots}",
    r"\def\pmb{\boldsymbol} \def\smash#1{{#1}} \def\pod#1{\quad(#1)} \def\ensuremath#1{{#1}}",
    r"\def\allowbreak{} \def\nobreak{} \def\displaybreak{} \def\hfill{} \def\relax{}",
);

/// Each with what starts and ends it instead.
const ENVIRONMENTS: [[&str; 3]; 5] = [
    ["smallmatrix", "{\\text{\u{E002}}\\begin{matrix}", r"\end{matrix}}"],
    ["split", r"\begin{aligned}", r"\end{aligned}"],
    ["multline*", r"\begin{gather*}", r"\end{gather*}"],
    ["flalign", r"\begin{align}", r"\end{align}"],
    ["flalign*", r"\begin{align*}", r"\end{align*}"],
];

const NUMBERED: [&str; 6] = ["equation", "align}", "align*", "gather}", "gather*", "multline"];

pub(super) struct Converter {
    converter: LatexToMathML,
    macros: Macros,
}

/// The converter takes no mathematics inside text, so the text is ended before it.
fn around_math(text: &str) -> String {
    let piece =
        |(index, piece): (usize, &str)| if index % 2 == 0 { piece.into() } else { format!(r"}}{{{piece}}}\text{{") };
    tex::between_dollars(text).into_iter().enumerate().map(piece).collect()
}

impl Converter {
    pub fn new() -> Converter {
        let converter = LatexToMathML::new(MathCoreConfig::default()).expect("there are no macros to get wrong");
        Converter { converter, macros: Macros::of(COMMANDS) }
    }

    pub fn convert(&mut self, latex: &str, is_display: bool) -> Result<String> {
        let mut latex = rewritten(&self.macros.expand(latex)?, str::to_string, around_math);
        for [name, start, end] in ENVIRONMENTS {
            latex = latex.replace(&format!(r"\begin{{{name}}}"), start).replace(&format!(r"\end{{{name}}}"), end);
        }
        // The converter takes a tag only inside an environment.
        if latex.contains(r"\tag") && !NUMBERED.iter().any(|name| latex.contains(&format!(r"\begin{{{name}"))) {
            latex = format!(r"\begin{{equation}}{latex}\end{{equation}}");
        }
        let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
        let math = self.converter.convert_with_global_state(&latex, display).map_err(|error| {
            Error::new(format!("this formula cannot be set in HTML: {}", error.error_message()))
                .help(r"use the commands of LaTeX and amsmath, or define one with `\newcommand`; for a dollar sign, write `\$`")
        })?;
        let classed = |mathml: String, (mark, class): (char, &str)| {
            let mark = format!("<mtext>{mark}</mtext>");
            mathml.replace(&mark, &format!(r#"<mspace class="{class}"></mspace>"#))
        };
        Ok(CLASSES.into_iter().fold(math.mathml, classed))
    }
}
