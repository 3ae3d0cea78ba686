//! A `game` that stands for another game gives the same answers.

use crate::model::{game_text, impartial_tree};
use crate::support::{Cgt, for_all};
use proptest::prelude::*;
use proptest::sample::select;

const WRAPPERS: &str = "
game same(g) = g
game relayed(g) = same(g)
game copied(g) = {copied(x) for x in left(g) | copied(x) for x in right(g)}
game negated(g) = -same(-g)
game padded(g) = same(g) + {}
game promised(g) = {promised(x) for x in left(g) | promised(x) for x in right(g)} splits [g]";

const QUESTIONS: &[&str] = &[
    "canonical(X)",
    "outcome(X)",
    "[winner(X, Left), winner(X, Right)]",
    "outcome(X + ↑*)",
    "X + X ? 1/2",
    "outcome(X - G)",
    "is_impartial(X)",
    "is_all_small(X)",
    "is_loopy(X)",
    "is_number(X)",
    "grundy(X)",
    "genus(X)",
    "misere_outcome(X)",
    "[mean(X), temperature(X), left_stop(X)]",
    "[len(left(X)), len(right(X))]",
    "[len(winning_moves(X, Left)), len(winning_moves(X, Right))]",
];

fn answers_agree(cases: u32, wrappers: &[&str], games: impl Strategy<Value = String>) {
    for_all(cases, games, |game| {
        let (plain, wrapped) = (Cgt::new(), Cgt::new());
        plain.ask(&format!("G = {game}"));
        wrapped.ask(&format!("G = {game}{WRAPPERS}"));
        for question in QUESTIONS {
            let expected = plain.attempt(&question.replace('X', "G")).ok();
            for wrapper in wrappers {
                let question = question.replace('X', &format!("{wrapper}(G)"));
                assert_eq!(wrapped.attempt(&question).ok(), expected, "{question} for G = {game}");
            }
        }
    });
}

const ALL: &[&str] = &["same", "relayed", "copied", "negated", "padded", "promised"];

fn positions() -> impl Strategy<Value = String> {
    prop_oneof![
        "(domineering|cram)\\(\"[.#]{3}\\|\\.\\.[.#]\"\\)",
        "(clobber|konane)\\(\"[xo.]{3}\\|[xo.]{3}\"\\)",
        "amazons\\(\"[xo]\\.[.o]\\|[.#]{2}#\"\\)",
        "toads_and_frogs\\(\"[TF.]{5}\"\\)",
        "hackenbush\\(\"[BRG]{1,4}\"\\)",
        "(col|snort)\\(path_graph\\(4\\), \"\\.(LR|\\.\\.)\\.\"\\)"
            .prop_map(|text| text.replace("snort(path_graph(4), \".LR", "snort(path_graph(4), \".LL")),
        "(kayles|nim|grundys_game)\\([0-6]\\)",
        "(chomp|wythoff|cutcake)\\([1-3], [1-3]\\)",
    ]
}

#[test]
fn forms() {
    answers_agree(25, ALL, game_text());
    answers_agree(10, ALL, impartial_tree(3).prop_map(|tree| format!("{tree:?}")));
}

#[test]
fn positions_of_rulesets() {
    answers_agree(60, ALL, positions());
}

#[test]
fn sums() {
    let sums = (positions(), select(&["+", "-"][..]), prop_oneof![positions(), "\\*[0-3]|↑|1/2"]);
    answers_agree(20, &["same", "negated", "padded"], sums.prop_map(|(a, sign, b)| format!("{a} {sign} ({b})")));
}

#[test]
fn loopy_games() {
    let games =
        ["on", "over", "dud", "upon", "{0|off}", "{on|0}", "a{{a}}", "a{0, {a}}", "a{{a}, *2}", "over + *", "{|on}"];
    for game in games {
        // Taken as an option, so that a copy comes back to the very argument that it began with.
        answers_agree(1, ALL, Just(format!("left({{{game}|}})[0]")));
    }
}
