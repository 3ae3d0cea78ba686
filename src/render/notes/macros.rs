//! Macros in formulas. They are expanded here, so that they mean the same in every format.

use crate::base::error::{Error, Result};
use crate::base::table::Map;
use crate::render::backend::formula::{argument, token, up_to};

/// The names that the package combgames gives to the signs of games, and short names that notes for the web often use.
const STANDARD: &str = r"
    \def\cgup{\mathord{\uparrow}} \def\cgdown{\mathord{\downarrow}} \def\cgstar{\mathord{\ast}}
    \def\cgdoubleup{\mathord{\Uparrow}} \def\cgdoubledown{\mathord{\Downarrow}}
    \def\cgtripleup{\cgup\cgup\cgup} \def\cgtripledown{\cgdown\cgdown\cgdown}
    \def\cgquadup{\cgtripleup\cgup} \def\cgquaddown{\cgtripledown\cgdown}
    \def\cgtiny{\mathord{\boldsymbol{+}}} \def\cgminy{\mathord{\boldsymbol{-}}} \def\cgneg{\mathord{-}}
    \def\cgslash{\mid} \def\cgsslash{\parallel} \def\cgfuzzy{\parallel}
    \def\cglfuz{\mathrel{\mathord{\lhd}\mkern-2mu\vert}} \def\cggfuz{\mathrel{\vert\mkern-2mu\mathord{\rhd}}}
    \def\cgless{<} \def\cggtr{>} \def\cgleq{\le} \def\cggeq{\ge}
    \def\cgnless{\nless} \def\cgngtr{\ngtr} \def\cgnleq{\nleq} \def\cgngeq{\ngeq} \def\combgame#1{{#1}}
    \def\lt{<} \def\gt{>} \def\N{\mathbb{N}} \def\Z{\mathbb{Z}} \def\Q{\mathbb{Q}} \def\R{\mathbb{R}}
    \def\ensuremath#1{{#1}} \def\bm#1{\boldsymbol{#1}} \def\coloneqq{\mathrel{:}=}
    \DeclareMathOperator*\argmax{arg\,max} \DeclareMathOperator*\argmin{arg\,min}";

const DEFINERS: [&str; 5] = [r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareMathOperator", r"\def"];

/// No formula that is meant to be read needs more.
const MOST_EXPANSIONS: usize = 5000;
const LONGEST: usize = 1 << 18;

struct Macro {
    parameters: usize,
    /// What the first argument is if it is left out. If there is one, that argument is in square brackets.
    default: Option<String>,
    body: String,
}

#[derive(Default)]
pub(super) struct Macros(Map<String, Macro>);

fn optional<'t>(text: &mut &'t str) -> Option<&'t str> {
    let mut rest = text.trim_start().strip_prefix('[')?;
    let inside = up_to(&mut rest, "]")?;
    *text = rest;
    Some(inside)
}

/// Takes the name and the meaning that follow a `definer`.
fn definition<'t>(definer: &str, text: &mut &'t str) -> Option<(&'t str, Macro)> {
    let star = if text.starts_with('*') { token(text) } else { "" };
    let name = argument(text).map(str::trim).filter(|name| name.starts_with('\\'))?;
    let mut parameters =
        optional(text).map_or(Some(0), |count| count.trim().parse().ok().filter(|&count| count < 10))?;
    while definer == r"\def"
        && let Some(rest) = text.strip_prefix(&format!("#{}", parameters + 1))
    {
        (parameters, *text) = (parameters + 1, rest);
    }
    let default = optional(text).map(String::from);
    let body = argument(text)?;
    let body = if definer == r"\DeclareMathOperator" { format!(r"\operatorname{star}{{{body}}}") } else { body.into() };
    Some((name, Macro { parameters, default, body }))
}

/// A formula without its comments and its blank lines, which LaTeX would refuse.
fn without_comments(latex: &str) -> String {
    let code = |line: &str| {
        let mut rest = line;
        let kept = std::iter::from_fn(|| Some(token(&mut rest)).filter(|&token| !["", "%"].contains(&token)));
        kept.collect::<String>()
    };
    Vec::from_iter(latex.lines().map(code).filter(|line| !line.trim().is_empty())).join("\n")
}

/// Whether a text defines macros, and does nothing else.
pub(super) fn is_definitions(text: &str) -> bool {
    DEFINERS.iter().any(|definer| text.starts_with(definer))
        && Macros::default().expand(text).is_ok_and(|rest| rest.trim().is_empty())
}

/// Adds to LaTeX, without letting a letter run into the name of a command.
pub(super) fn append(latex: &mut String, more: &str) {
    let is_letter = |letter: char| letter.is_ascii_alphabetic();
    if more.starts_with(is_letter) && latex.ends_with(is_letter) && latex.trim_end_matches(is_letter).ends_with('\\') {
        latex.push(' ');
    }
    *latex += more;
}

impl Macro {
    /// Takes its arguments, and gives what they make of its body.
    fn applied(&self, text: &mut &str) -> Option<String> {
        let mut arguments = Vec::from_iter(self.default.as_deref().map(|default| optional(text).unwrap_or(default)));
        while arguments.len() < self.parameters {
            arguments.push(argument(text)?);
        }
        let (mut latex, mut body) = (String::new(), &self.body[..]);
        while !body.is_empty() && latex.len() <= LONGEST {
            match token(&mut body) {
                "#" => append(&mut latex, arguments.get(token(&mut body).parse::<usize>().ok()?.checked_sub(1)?)?),
                other => append(&mut latex, other),
            }
        }
        Some(latex)
    }
}

impl Macros {
    pub fn of(definitions: &str) -> Macros {
        let mut macros = Macros::default();
        macros.expand(definitions).expect("our own definitions are right");
        macros
    }

    pub fn standard() -> Macros {
        Macros::of(STANDARD)
    }

    /// A formula with its definitions taken out and remembered, and with every macro replaced.
    pub fn expand(&mut self, latex: &str) -> Result<String> {
        let (mut expanded, mut waiting, mut done, mut expansions) = (String::new(), without_comments(latex), 0, 0);
        while done < waiting.len() {
            let mut rest = &waiting[done..];
            let name = token(&mut rest);
            if DEFINERS.contains(&name) {
                let (defined, meaning) = definition(name, &mut rest).ok_or_else(|| {
                    Error::new(format!("this `{name}` is incomplete"))
                        .help(r"write it as `\newcommand{\half}[1]{\frac{#1}{2}}`")
                })?;
                if name != r"\providecommand" || !self.0.contains_key(defined) {
                    self.0.insert(defined.into(), meaning);
                }
            } else if let Some(meaning) = self.0.get(name) {
                let mut replaced = meaning.applied(&mut rest).ok_or_else(|| {
                    Error::new(format!("`{name}` lacks an argument here")).help("compare this with its definition")
                })?;
                expansions += 1;
                if expansions > MOST_EXPANSIONS || replaced.len() + rest.len() > LONGEST + latex.len() {
                    return Err(Error::new(format!("the macro `{name}` never ends")).help("do not define it by itself"));
                }
                append(&mut replaced, rest);
                (waiting, done) = (replaced, 0);
                continue;
            } else if done == 0 {
                append(&mut expanded, name);
            } else {
                expanded += name;
            }
            done = waiting.len() - rest.len();
        }
        Ok(expanded)
    }
}
