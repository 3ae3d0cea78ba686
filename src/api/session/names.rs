//! What an unknown name may have meant.

use crate::base::error::{Error, ErrorKind};
use crate::lang::runtime::Globals;
use crate::lang::syntax::{KEYWORDS, Token};
use crate::lang::{builtins, syntax};

/// Names from Python, CGSuite and the books, with what to write here.
const HABITS: [(&[&str], &str); 30] = [
    (&["True"], "`true`"),
    (&["False"], "`false`"),
    (&["None", "null", "nil", "Nothing"], "`none`"),
    (&["CanonicalForm", "canonical_form", "simplify", "value"], "`canonical(G)`, or just `G`"),
    (&["NimValue", "nim_value", "sg", "nimber"], "`grundy(G)` for a Grundy value, or `*n` for a nimber"),
    (&["OutcomeClass"], "`outcome(G)`"),
    (&["LeftOptions", "left_options"], "`left(G)`"),
    (&["RightOptions", "right_options"], "`right(G)`"),
    (&["ReducedCanonicalForm", "rcf"], "`reduced(G)`"),
    (&["star", "Star"], "`*`"),
    (&["up", "Up"], "`↑` or `^`"),
    (&["down", "Down"], "`↓` or `v`"),
    (&["L"], "`\"L\"` for the outcome, or `Left` for the player"),
    (&["R"], "`\"R\"` for the outcome, or `Right` for the player"),
    (&["N"], "`\"N\"` for the outcome, or give `N` a value first"),
    (&["P"], "`\"P\"` for the outcome, or give `P` a value first"),
    (&["sorted"], "`sort(xs)` or `sort_by(xs, f)`"),
    (&["reversed"], "`reverse(xs)`"),
    (&["append", "push"], "`xs += [x]`"),
    (&["map", "filter", "list"], "a comprehension, such as `[f(x) for x in xs if x > 0]`"),
    (&["int", "float", "eval"], "`parse(text)` to read a number, or `floor(x)` to round one"),
    (&["input", "open"], "`read_lines(path)`, where the path \"-\" is the standard input"),
    (&["xor"], "`nim_sum(a, b)` or `a ⊕ b`"),
    (&["pow"], "`a ^ b`"),
    (&["length", "size"], "`len(xs)`"),
    (&["combinations"], "`subsets(xs, k)`"),
    (&["items"], "`zip(keys(m), values(m))`"),
    (&["exit", "quit"], "`:quit` at the prompt, or press Ctrl-D"),
    (&["pass"], "it as an option, as in `{0|pass}`; an empty block needs no statement"),
    (&["ans"], "an expression first: `ans` is the last result at the prompt"),
];

pub(super) fn known(globals: &Globals) -> impl Iterator<Item = &str> {
    globals.defined().map(|(name, _)| name).chain(builtins::all().map(|builtin| builtin.name())).chain(KEYWORDS)
}

pub(super) fn with_suggestion(error: Error, globals: &Globals) -> Error {
    let (ErrorKind::UnknownName, Some(source), Some((span, _))) =
        (error.kind(), error.0.source.clone(), error.0.labels.first().cloned())
    else {
        return error;
    };
    let name = &source.text[span.range()];
    // The local variables are among the words just before the name.
    let before =
        &source.text[source.text.floor_char_boundary(span.range().start.saturating_sub(400))..span.range().start];
    let nearby = syntax::tokens(before).filter(|(token, _)| *token == Token::Name).map(|(_, range)| &before[range]);
    let help = match HABITS.iter().find(|(habits, _)| habits.contains(&name)) {
        Some((_, ours)) => format!("write {ours}"),
        None if let Some(index) = name.strip_prefix('_').map(|index| index.trim_matches(['{', '}']))
            && index.parse::<u32>().is_ok() =>
        {
            syntax::subscript_help(index)
        }
        None => match nearest(name, known(globals).chain(nearby)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "give it a value first, or search the functions with `help(\"word\")`".into(),
        },
    };
    error.help(help)
}

fn nearest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > 100 {
        return None;
    }
    let plain = syntax::snake_case(name);
    let distance = |candidate: &str| match strsim::osa_distance(&plain, &candidate.to_lowercase()) {
        _ if plain.len() > 3 && candidate.starts_with(&plain) => 1,
        distance => distance,
    };
    // Too many short names are a letter away from a keyword.
    let is_likely = |candidate: &&str| *candidate != name && (name.len() > 3 || !KEYWORDS.contains(candidate));
    let ranked = candidates.filter(is_likely).map(|candidate| (distance(candidate), candidate));
    ranked
        .filter(|&(distance, _)| distance <= name.chars().count() / 3)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, near)| near)
}
