//! Transfinite numbers and nimbers, against the laws of fields and published values.

use crate::support::{Cgt, all_styles, for_all};
use proptest::prelude::*;

fn sum_of(terms: impl Strategy<Value = String>, most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(terms, 1..=most).prop_map(|terms| format!("({})", terms.join(" + ")))
}

fn ordinal(exponents: &'static [&'static str], most: i32) -> impl Strategy<Value = String> {
    sum_of((prop::sample::select(exponents), 0..most).prop_map(|(exponent, n)| format!("ω ^ ({exponent}) * {n}")), 3)
}

const EXPONENTS: &[&str] = &["0", "0", "1", "1", "2", "3", "ω", "ω + 1", "ω * 2", "ω ^ ω"];
/// Their products need the constants for 3, 5, 7 and 11.
const NIM_EXPONENTS: &[&str] = &["0", "1", "2", "5", "8", "ω", "ω * 4 + 1", "ω * 20", "ω ^ 2 * 5", "ω ^ 3 * 7 + ω"];

fn number() -> impl Strategy<Value = String> {
    let polynomial = || (ordinal(EXPONENTS, 4), ordinal(EXPONENTS, 3)).prop_map(|(a, b)| format!("({a} - {b})"));
    prop_oneof![polynomial(), (polynomial(), ordinal(EXPONENTS, 4)).prop_map(|(a, b)| format!("({a} / ({b} + 1))"))]
}

#[test]
fn numbers_form_an_ordered_field() {
    let cgt = Cgt::new();
    for_all(60, [number(), number(), number()], |[x, y, z]| {
        cgt.ask(&format!("x = {x}; y = {y}; z = {z}"));
        cgt.holds("x + y == y + x and x * y == y * x and (x + y) + z == x + (y + z) and (x * y) * z == x * (y * z)");
        cgt.holds("x * (y + z) == x * y + x * z and x - x == 0 and (y == 0 or x / y * y == x)");
        cgt.holds(
            "(x < y) == (x + z < y + z) and (x * y > 0) == (x > 0 and y > 0 or x < 0 and y < 0) and x ^ 2 == x * x",
        );
    });
}

#[test]
fn a_quotient_in_finite_powers_is_its_value_at_a_vast_integer() {
    let (cgt, sum) = (Cgt::new(), || ordinal(&["0", "1", "2", "3"], 6));
    for_all(60, [sum(), sum(), sum(), sum()], |[a, b, c, d]| {
        let text = format!("({a} - {b}) * {c} / ({c} * {d} + {c} + 1) - {a} / ({b} + 1)");
        let at_an_integer = |text: &str| format!("({})", text.replace('ω', "1000003"));
        cgt.holds(&format!("{} == {}", at_an_integer(&cgt.ask(&text)), at_an_integer(&text)));
        assert_eq!(cgt.ask(&format!("{text} ? 0")), cgt.ask(&format!("{} ? 0", at_an_integer(&text))));
    });
}

#[test]
fn numbers_and_heaps_read_back_in_every_style() {
    for settings in all_styles().step_by(3) {
        let (styled, plain) = (Cgt::with(settings), Cgt::new());
        for_all(40, (number(), ordinal(EXPONENTS, 4)), |(x, heap)| {
            for text in [format!("{x} / 6"), format!("nim({heap}, 1)"), format!("↑ + *{heap}")] {
                assert_eq!(plain.ask(&styled.ask(&text)), plain.ask(&text));
            }
        });
    }
}

#[test]
fn a_star_after_an_exponent_multiplies() {
    assert_eq!(Cgt::new().ask("[omega^2*3 + 1, 2 ^ 3*5]"), "[ω^2·3 + 1, 40]");
}

#[test]
fn birthdays_are_the_lengths_of_known_sign_expansions() {
    let cgt = Cgt::new();
    for (number, birthday) in [
        ("ω ^ ω + ω * 2 + 1", "ω^ω + ω·2 + 1"),
        ("-ω + 1/2", "ω + 2"),
        ("ω / 2", "ω·2"),
        ("ω / 4", "ω·3"),
        ("ω / 3", "ω^2"),
        ("ω ^ 2 - ω", "ω^2 + ω"),
        ("1 / ω", "ω"),
        ("2 / ω", "ω + 1"),
        ("1 + 1 / ω", "ω"),
        ("1 / ω ^ 2", "ω·2"),
        ("1 / ω + 1 / ω ^ 2", "ω·2"),
        ("1 / ω ^ ω", "ω^2"),
        ("1/3 + 1 / ω", "ω + 1"),
        ("ω + 1/3", "ω·2"),
        ("ω ^ (ω - 1)", "ω^(ω + 1)"),
        ("ω ^ 4 / (ω + 1)", "ω^3 + ω^2·2"),
    ] {
        assert_eq!(cgt.ask(&format!("birthday({number})")), birthday, "{number}");
    }
    cgt.refuses("birthday(1 / (ω ^ ω + 1))", "out of reach");
}

#[test]
fn nimbers_form_a_field() {
    let (cgt, nimber) = (Cgt::new(), || ordinal(NIM_EXPONENTS, 40));
    cgt.ask("times = nim_product");
    for_all(60, [nimber(), nimber(), nimber()], |[a, b, c]| {
        cgt.ask(&format!("a = {a}; b = {b}; c = {c}"));
        cgt.holds("times(a, b) == times(b, a) and times(times(a, b), c) == times(a, times(b, c))");
        cgt.holds("times(a, b ⊕ c) == (times(a, b) ⊕ times(a, c)) and nim_power(a, 3) == times(a, times(a, a))");
    });
    for_all(30, ordinal(&["0", "1", "2", "ω"], 9), |a| {
        cgt.holds(&format!("{a} == 0 or times({a}, nim_inverse({a})) == 1"))
    });
    cgt.holds("all(times(n, nim_inverse(n)) == 1 for n in (1..300) + [2 ^ 64, 3 ^ 100])");
}

/// The table in Lenstra's *On the algebraic closure of two*.
#[test]
fn the_constants_are_lenstras() {
    let primes = "[3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43]";
    assert_eq!(
        Cgt::new().ask(&format!("[nim_power(ω ^ ω ^ k, p) for [k, p] in enumerate({primes})]")),
        "[2, 4, ω + 1, ω^ω + 1, ω + 4, 16, ω^3 + 4, ω^ω^3 + 1, ω^ω^2 + 4, ω^ω + 1, ω^3 + 4, ω^ω + 1, ω^ω^2 + 1]"
    );
    Cgt::new().refuses("nim_product(ω ^ ω ^ ω, 2)", "only below");
    Cgt::new().refuses("nim_power(ω ^ ω ^ 9000, 10 ^ 6)", "out of reach");
}

/// Coefficients below 8 are three binary digits each, so 8 in place of ω keeps the order and the nim-sums.
#[test]
fn infinite_nim_plays_like_finite_nim_in_base_eight() {
    let (cgt, heap) =
        (Cgt::new(), || [0..8, 0..8, 0..8].prop_map(|[a, b, c]| format!("(ω ^ 2 * {a} + ω * {b} + {c})")));
    for_all(60, ([heap(), heap(), heap()], 0..9), |([a, b, c], pins)| {
        let game = format!("nim({a}, {b}) + kayles({pins}) + nim({c})");
        let finite = |text: &str| text.replace('ω', "(8)");
        cgt.holds(&format!("{} == grundy({})", finite(&cgt.ask(&format!("grundy({game})"))), finite(&game)));
        let moves = finite(&cgt.ask(&format!("winning_moves({game})")));
        assert_eq!(
            cgt.ask(&format!("[form(G) for G in {moves}]")),
            cgt.ask(&format!("winning_moves({})", finite(&game)))
        );
        cgt.ask(&format!("explain({game})"));
    });
}

#[test]
fn an_infinite_heap_is_a_remote_star() {
    Cgt::new().holds("all(outcome(G + *ω) == outcome(G + *64) and (G ? *ω) == (G ? *64) for G in born_by(3))");
    Cgt::new().holds(
        "-1 / ω < *ω < 1 / ω and ↑ < 1 / ω and ±1 || 1 / ω and ±(10 ^ 9) < ω and is_nimber(*ω) and birthday(*ω) == ω",
    );
}

#[test]
fn genera_and_smith_values_meet_their_strings() {
    let cgt = Cgt::new();
    cgt.ask("game spin = {spin, *0, *2}; g = genus(kayles(5)); s = grundy(spin)");
    cgt.holds(
        r#"g == "4^146" and str(g)[0] == "4" and g + "!" == "4^146!" and s in set(["∞(0, 2)"]) and len(str(s)) == 7"#,
    );
    cgt.holds("(s ⊕ 1) == grundy(spin + *) and nim_sum(s, s) == grundy(spin + spin) and [grundy(g), misere_grundy(g)] == [4, 1]");
}
