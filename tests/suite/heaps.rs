//! Heap games and their theorems, against the definitions written in the language.

use crate::support::{Cgt, Folder, for_all};
use proptest::collection::{btree_set, vec};

/// Defines `by_code(digits)`, which tries every move of a take-and-break game.
const BY_CODE: &str = "
def by_code(digits)
  def may(k, bit) = k <= len(digits) and digits[k - 1] // bit % 2 == 1
  game heap(n) = { [0 for k in 1..n if k == n and may(k, 1)], [heap(n - k) for k in 1..<n if may(k, 2)],
    [heap(a) + heap(n - k - a) for k in 1..n if may(k, 4) for a in 1..<n - k],
    [heap(a) + heap(b) + heap(n - k - a - b) for k in 1..n if may(k, 8) for a in 1..<n - k for b in a..<n - k - a] }
  heap
end";

#[test]
fn codes_give_the_values_of_their_moves() {
    let cgt = Cgt::new();
    cgt.ask(BY_CODE);
    for (base, last) in [(8_u8, 120), (16, 35)] {
        for_all(20, vec(0..base, 1..4), |digits| {
            let code: String = digits.iter().map(|digit| format!("{digit:X}")).collect();
            cgt.holds(&format!(
                "nim_sequence(octal(\"0.{code}\"), {last}) == nim_sequence(by_code({digits:?}), {last})"
            ));
        });
    }
}

#[test]
fn a_proved_period_goes_on() {
    let cgt = Cgt::new();
    cgt.ask(BY_CODE);
    assert_eq!(
        cgt.ask("values(period(kayles, 500)) + values(period(dawsons_chess, 500))"),
        "[12, 71, 0, true, 34, 52, 0, true]"
    );
    cgt.holds("R = by_code([7, 7]); kayles(400 + 12 * 10 ^ 30) == R(400) and not period(R, 400)[\"proved\"]");
}

#[test]
fn subtraction_games() {
    let cgt = Cgt::new();
    for_all(30, [btree_set(1..9, 1..4), btree_set(1..9, 1..4)], |sets| {
        let [left, right] = sets.map(Vec::from_iter);
        cgt.ask(&format!("A = {left:?}; B = {right:?}; game both(n) = {{ both(n - k) for k in A if k <= n }}"));
        cgt.ask("game each(n) = { each(n - k) for k in A if k <= n | each(n - k) for k in B if k <= n }");
        cgt.holds("subtraction(A)(700) == both(700) and all(subtraction(A, B)(n) == each(n) for n in 0..16)");
    });
}

#[test]
fn heaps_asked_for_one_by_one_agree_on_any_number_of_threads() {
    let program = "sum(grundy(grundys_game(k)) for k in 1..50000)";
    let [alone, helped] = ["1", "2"].map(|threads| Folder::new().run(&["--threads", threads, "-e", program]));
    assert_eq!((helped.status, helped.out), (0, alone.out));
}

#[test]
fn the_theorems_of_named_games_agree_with_search() {
    let cgt = Cgt::new();
    cgt.ask("game heaps(h) = { heaps(h[..<i] + [k] + h[i + 1..]) for i in 0..<len(h) for k in 0..<h[i] }");
    cgt.holds("all(grundy(nim(a, b, c)) == grundy(heaps([a, b, c])) for a in 0..6 for b in 0..6 for c in 0..6)");
    cgt.holds("all(misere_outcome(nim(a, b, c)) == misere_outcome(heaps([a, b, c])) for a in 0..3 for b in 0..3 for c in 0..4)");
    cgt.ask("game queen(a, b) = { queen(a - k, b) for k in 1..a, queen(a, b - k) for k in 1..b, queen(a - k, b - k) for k in 1..min(a, b) }");
    cgt.holds("all(grundy(wythoff(a, b)) == grundy(queen(a, b)) for a in 0..25 for b in 0..25)");
    cgt.holds("all(outcome(wythoff(a, b)) == outcome(queen(a, b)) for a in 0..25 for b in 0..25)");
    cgt.ask("def cold(moves) = [arguments(x) for x in moves]");
    cgt.holds(
        "all(cold(winning_moves(wythoff(a, b))) == cold(winning_moves(queen(a, b))) for a in 0..25 for b in 0..25)",
    );
    cgt.ask("game unequal(n) = { unequal(k) + unequal(n - k) for k in 1..(n - 1) // 2 }");
    cgt.holds("nim_sequence(grundys_game, 600) == nim_sequence(unequal, 600)");
    cgt.ask("game run(n) = { sum([run(k) for k in first..<n] + [0]) for first in 1..n }");
    cgt.ask(
        "game three(n) = { sum([three(k) for k in others] + [0]) for size in 0..2 for others in subsets(1..<n, size) }",
    );
    cgt.holds("all(ruler(n) == run(n) and mock_turtles(n) == three(n) for n in 1..20)");
}

#[test]
fn nim_products_follow_their_definition() {
    let cgt = Cgt::new();
    cgt.ask("memo def times(a, b) = mex(times(x, b) ⊕ times(a, y) ⊕ times(x, y) for x in 0..<a for y in 0..<b)");
    cgt.holds("all(nim_product(a, b) == times(a, b) for a in 0..17 for b in 0..17)");
    cgt.holds("nim_product(2 ^ 64, 2 ^ 64) == 3 * 2 ^ 63");
}
