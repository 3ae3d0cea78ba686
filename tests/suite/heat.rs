//! The laws of temperature and of small games.

use crate::model::{all_small_text, game_text};
use crate::support::{Cgt, for_all};

#[test]
fn means_add_and_cooling_is_additive() {
    let cgt = Cgt::new();
    for_all(150, (game_text(), game_text(), 0..12), |(g, h, quarters)| {
        cgt.ask(&format!("G = {g}; H = {h}; t = {quarters}/4; S = canonical(G + H)"));
        cgt.holds("mean(S) == mean(G) + mean(H) and mean(G + H) == mean(S)");
        cgt.holds("temperature(G + H) == temperature(S) <= max(temperature(G), temperature(H))");
        cgt.holds("cool(S, t) == cool(G, t) + cool(H, t)");
        cgt.holds("cool(cool(G, t), 1/2) == cool(G, t + 1/2)");
        cgt.holds("cool(G, max(temperature(G), 0) + 1/64) == mean(G)");
    });
}

#[test]
fn stops_follow_their_definition() {
    let cgt = Cgt::new();
    cgt.ask("def l(G) = if is_number(G) then canonical(G) else max(r(x) for x in left(canonical(G)))");
    cgt.ask("def r(G) = if is_number(G) then canonical(G) else min(l(x) for x in right(canonical(G)))");
    for_all(150, game_text(), |g| {
        cgt.holds(&format!("G = {g}; [left_stop(G), right_stop(G)] == [l(G), r(G)]"));
        cgt.holds("right_stop(G) <= mean(G) <= left_stop(G)");
        cgt.holds("is_infinitesimal(G - reduced(G)) and reduced(G + ↑*) == reduced(G)");
    });
}

#[test]
fn cooling_undoes_the_heating_of_a_small_game() {
    let cgt = Cgt::new();
    for_all(80, (all_small_text(), 1..9), |(g, halves)| {
        cgt.holds(&format!("G = {g}; t = {halves}/2; H = heat(G, t); cool(H, t) == G and heat(cool(H, t), t) == H"));
    });
}

#[test]
fn atomic_weights_add_and_two_ahead_wins() {
    let cgt = Cgt::new();
    for_all(120, (all_small_text(), all_small_text()), |(g, h)| {
        cgt.holds(&format!("G = {g}; H = {h}; w = atomic_weight; w(canonical(G + H)) == w(G) + w(H)"));
        cgt.holds("not w(G) >= 2 or G > 0");
    });
}

#[test]
fn norton_products_distribute() {
    let cgt = Cgt::new();
    for_all(40, (-8..8, -8..8), |(a, b)| {
        cgt.holds(&format!("G = {a}/4; H = {{{b}|-1}}; norton(G + H, ↑) == norton(G, ↑) + norton(H, ↑)"));
        cgt.holds("atomic_weight(norton(G, ↑)) == G");
    });
}

#[test]
fn uptimals_are_sums_of_powers_and_read_back() {
    let cgt = Cgt::new();
    for_all(40, ([-2..3, -2..3, -2..3], 0..2), |([a, b, c], star)| {
        cgt.ask(&format!("G = {a} * ↑ + {b} * {{0|↓*}} + {c} * up_power(3) + *{star}"));
        cgt.holds(&format!("uptimal(\"0.[{a}][{b}][{c}]*{star}\") == G and uptimal(uptimal_expansion(G)) == G"));
    });
}

#[test]
fn a_long_sum_of_switches_has_its_temperature_at_once() {
    assert_eq!(Cgt::new().ask("G = sum(±k for k in 1..200); [temperature(G), mean(G)]"), "[200, 0]");
}
