//! Programs: values, scopes, definitions of games, and the quick paths of the interpreter.

use crate::support::{Cgt, for_all};
use proptest::prelude::*;

#[test]
fn collections_are_values() {
    let cgt = Cgt::new();
    assert_eq!(cgt.ask("xs = [[1], 2]; ys = xs; ys[0][0] = 5; ys += [6]; [xs, ys]"), "[[[1], 2], [[5], 2, 6]]");
    assert_eq!(cgt.ask("m = [{0|1} => \"half\"]; m[1/2]; len(set([* + *, 0, {-1|1}]))"), "half\n1");
}

#[test]
fn no_answer_is_stale() {
    let cgt = Cgt::new();
    cgt.ask("S = [1]; def allowed() = S; game heap(n) = { heap(n - k) for k in allowed() if k <= n }; old = heap(2)");
    assert_eq!(cgt.ask("old; S = [1, 2]; heap(2); old"), "0\n*2\n0");
    assert_eq!(cgt.ask("def allowed() = [2]; heap(2)"), "*");
    assert_eq!(cgt.ask("memo def f(n) = n + k; k = 1; f(1); k = 2; f(1)"), "2\n3");
    assert_eq!(cgt.ask("def g(n) = n + k; def h(n) = g(n); h(1); def g(n) = n - k; h(1)"), "3\n-1");
}

#[test]
fn variables_survive_an_error() {
    let cgt = Cgt::new();
    cgt.refuses("xs = [1]; xs += 1/0", "zero");
    cgt.refuses("game bad(n) = { bad(1 / (n - 3) * 0 + n - 1) }; bad(5)", "bad(3)");
    assert_eq!(cgt.ask("xs"), "[1]");
}

#[test]
fn a_position_a_million_moves_deep_has_a_value() {
    assert_eq!(Cgt::new().ask("game chain(n) = { chain(n - 1) if n > 0 }; chain(1000001)"), "*");
}

#[test]
fn a_forgotten_guard_is_named() {
    Cgt::new().refuses("game chain(n) = { chain(n - 1) }; chain(5)", "guard");
}

fn arithmetic() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(&["a", "b", "k", "0", "1", "(-7)", "3", "9223372036854775807", "(a - 1)"][..])
        .prop_map(String::from);
    let operator = prop::sample::select(&["+", "-", "*", "/", "//", "%", "⊕"][..]);
    let comparison = prop::sample::select(&["<", "<=", "==", "!=", ">", ">="][..]);
    leaf.prop_recursive(3, 12, 3, move |inner| {
        let operation = (inner.clone(), operator.clone(), inner.clone())
            .prop_map(|(x, operator, y)| format!("({x} {operator} {y})"));
        let choice = (inner.clone(), comparison.clone(), inner)
            .prop_map(|(x, test, y)| format!("(if {x} {test} {y} or not a < b then {x} else -{y})"));
        prop_oneof![3 => operation, 1 => choice]
    })
}

#[test]
fn functions_on_machine_words_agree_with_general_arithmetic() {
    let cgt = Cgt::new();
    for_all(300, (arithmetic(), -9..9, -9..9), |(formula, a, b)| {
        let answer = |text: String| cgt.attempt(&text).map_err(|error| error.to_string());
        let general = answer(format!("k = 4; a = {a}; b = {b}; {formula}"));
        assert_eq!(answer(format!("def f(a, b) = {formula}; def g(x, y) = f(y, x); g(b, a)")), general);
    });
}

#[test]
fn a_function_can_return_the_least_machine_word() {
    let text = "def f(n) = n - 1; def g(n) = f(n) + 1; n = -9223372036854775807; [f(n), g(n), g(5)]";
    assert_eq!(Cgt::new().attempt(text).unwrap(), "[-9223372036854775808, -9223372036854775807, 5]");
}

#[test]
fn options_along_a_line_agree_with_options_in_a_list() {
    let cgt = Cgt::new();
    let lines = [
        "f(a - k, b) for k in 1..a",
        "f(a, k) for k in 0..<b",
        "f(a - 2 * k, b - k) for k in 1..min(a // 2, b)",
        "f(k, 0) + f(a - 1 - k, b) for k in 0..<a",
        "f(k // 2, b) for k in 0..<a",
    ];
    for_all(12, prop::sample::subsequence(lines.to_vec(), 1..4), |options| {
        cgt.ask(&format!("game f(a, b) = {{ {} }}", options.join(", ")));
        cgt.ask(&format!("game g(a, b) = {{ [{}] }}", options.join("], [").replace("f(", "g(")));
        cgt.holds("all(f(a, 30 - a) == g(a, 30 - a) for a in 0..30)");
    });
}

#[test]
fn a_ruleset_that_splits_keeps_its_values() {
    let cgt = Cgt::new();
    cgt.ask("game dom(b) = { dom(x) for x in rewrite(b, \"..\", \"##\", \"S\") if true | dom(x) for x in rewrite(b, \"..\", \"##\", \"E\") } splits regions(b, \"#\", \"flips\")");
    cgt.holds("all(dom(board(r, c)) == domineering(r, c) for r in 1..4 for c in 1..4)");
}

#[test]
fn choices_are_complete_and_in_order() {
    let cgt = Cgt::new();
    assert_eq!(
        cgt.ask("[join(x) for x in subsets(\"abc\") + permutations(\"abc\")]"),
        r#"["", "a", "b", "c", "ab", "ac", "bc", "abc", "abc", "acb", "bac", "bca", "cab", "cba"]"#
    );
    assert_eq!(
        cgt.ask("[len(subsets(1..9, 4)), len(subsets(1..2, 3)), len(set(permutations(1..5))), len(words(\"xo.\", 4))]"),
        "[126, 0, 120, 81]"
    );
    cgt.refuses("max([↑, *])", "confused");
    assert_eq!(cgt.ask("max([↑, *, 1])"), "1");
}
