//! Canonical forms against the naive model, the laws of the theory, and reading back.

use crate::model::{Tree, game_text, tree};
use crate::support::{Cgt, all_styles, for_all};
use proptest::prelude::*;

#[test]
fn canonical_forms_are_those_of_the_model() {
    let cgt = Cgt::new();
    for_all(200, tree(4, 2), |g| {
        cgt.holds(&format!("G = {g:?}; identical(canonical(G), {:?})", g.canonical()));
        assert_eq!(cgt.ask("birthday(G)"), g.canonical().birthday().to_string());
        assert_eq!(cgt.ask("outcome(G)"), g.outcome(false));
    });
}

#[test]
fn the_order_is_that_of_the_model() {
    let cgt = Cgt::new();
    for_all(200, (tree(3, 3), tree(3, 2)), |(g, h)| assert_eq!(cgt.ask(&format!("{g:?} ? {h:?}")), g.relation(&h)));
}

#[test]
fn sums_are_those_of_the_model() {
    let cgt = Cgt::new();
    for_all(150, (tree(3, 2), tree(2, 2)), |(g, h)| {
        let difference = g.canonical().plus(&h.canonical().negative()).canonical();
        cgt.holds(&format!("G = {g:?}; H = {h:?}; identical(canonical(G - H), {difference:?})"));
        cgt.holds(&format!("G : H == {:?}", g.ordinal_sum(&h).canonical()));
    });
}

#[test]
fn winning_moves_are_the_options_that_win() {
    let cgt = Cgt::new();
    for_all(100, (tree(3, 2), tree(2, 2)), |(g, h)| {
        let sum = g.plus(&h);
        let winning: Vec<Tree> =
            sum.left.iter().filter(|option| !option.wins_first(false, false)).map(Tree::canonical).collect();
        cgt.holds(&format!("set(winning_moves({g:?} + {h:?}, Left)) == set({winning:?})"));
    });
}

#[test]
fn games_form_an_ordered_group() {
    let cgt = Cgt::new();
    for_all(150, [game_text(), game_text(), game_text()], |[g, h, k]| {
        cgt.ask(&format!("G = {g}; H = {h}; K = {k}; c = canonical"));
        cgt.holds("c(c(G + H) + K) == c(c(K + H) + G)");
        cgt.holds("c(G + H) - H == G and c(-c(-G)) == G and c(3 * G) == c(c(G + G) + G)");
        cgt.holds("(G ? H) == (c(G + K) ? c(H + K)) and (G ? H) == (c(-H) ? c(-G))");
        cgt.holds("not (G <= H and H <= K) or G <= K");
        cgt.holds("all(x <| G for x in left(G)) and all(G <| x for x in right(G))");
    });
}

#[test]
fn closed_forms_agree_with_their_trees() {
    let cgt = Cgt::new();
    for_all(100, (-6..6, -3..=3, 0..4), |(quarters, ups, star)| {
        let (unit, count) = (if ups < 0 { "{{0|0}|0}" } else { "{0|{0|0}}" }, i32::abs(ups));
        cgt.ask(&format!("def heap(n) = {{heap(k) for k in 0..<n | heap(k) for k in 0..<n}}; x = {quarters}/4"));
        cgt.ask(&format!("G = canonical(x + {ups} * ↑ + *{star}); H = sum([{unit}] * {count}) + heap({star}) + x"));
        cgt.holds("{left(H) | right(H)} == G and {left(G) | right(G)} == G");
    });
}

#[test]
fn the_published_counts_of_games_are_born() {
    assert_eq!(Cgt::new().ask("[len(born_by(n)) for n in 0..3]"), "[1, 4, 22, 1474]");
}

#[test]
fn whatever_is_printed_reads_back() {
    let (reader, writers) = (Cgt::new(), all_styles().map(Cgt::with).collect::<Vec<_>>());
    let operator = prop::sample::select(&["+", "-", ":", "+ 2 *", "+ nim(1, 2) +", "- domineering(2, 2) -"][..]);
    for_all(60, (game_text(), operator, game_text()), |(g, operator, h)| {
        let game = format!("{g} {operator} {h}");
        reader.ask(&format!("G = {game}"));
        for writer in &writers {
            reader.holds(&format!("H = {}\nH == G", writer.ask(&game)));
            reader.holds(&format!("H = {}\nH == G", writer.ask(&format!("form({game})"))));
        }
    });
}
