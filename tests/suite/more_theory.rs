//! Stops of stoppers, atomic weights, companions, endless codes and periods, each against its definition.

use crate::support::{Cgt, for_all};
use proptest::prelude::*;

fn game(leaves: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::sample::select(leaves).prop_map(String::from).prop_recursive(3, 12, 2, |inner| {
        let side = || prop::collection::vec(inner.clone(), 1..3).prop_map(|options| options.join(", "));
        (side(), side()).prop_map(|(left, right)| format!("{{{left}|{right}}}"))
    })
}

#[test]
fn the_stops_of_a_stopper_say_which_numbers_are_beyond_it() {
    let cgt = Cgt::new();
    for_all(80, game(&["0", "1", "-1/2", "*", "on", "off", "over", "1under", "upon", "tiny(on)"]), |game| {
        cgt.ask(&format!("G = {game}; xs = [k / 8 + 1/1024 for k in -24..24]"));
        cgt.holds("all((x > G) == (x > left_stop(G)) and (x < G) == (x < right_stop(G)) for x in xs)");
        cgt.holds("is_infinitesimal(G) == (under <= G <= over) and left_stop(-G) == -right_stop(G)");
        cgt.holds("is_numberish(G) == any(k / 16 + under <= G <= k / 16 + over for k in -48..48)");
    });
    cgt.holds("all(is_stable(G) and variety(G) == v for [G, v] in [[↑, 0], [on, on], [off, off], [1over, over], [under, under]])");
    cgt.refuses("left_stop(dud)", "equals no stopper");
}

#[test]
fn a_side_that_is_no_stopper_prints_small_and_reads_back() {
    let cgt = Cgt::new();
    cgt.ask("B = a{0, {1|1, {*, {1*|1*, a}|*}}|0}");
    for game in ["B", "-B", "B + *", "B + 1/2", "{B, -1|B + 1, 2}"] {
        let text = cgt.ask(game);
        assert!(text.len() < 400, "{game} prints as {text}");
        cgt.holds(&format!("({text}) == {game}"));
    }
}

#[test]
fn an_atomic_weight_brings_its_game_within_a_remote_up() {
    let cgt = Cgt::new();
    cgt.ask(
        "def fits(G, w) = ↓ + *32 < G - norton(w, ↑) < ↑ + *32; weights = [k / 2 + s for k in -12..12 for s in [0, *]]",
    );
    for_all(150, game(&["0", "0", "*", "↑", "⇓", "tiny(1)", "miny(2)", "{1|⇑}", "{*|-1}"]), |game| {
        cgt.ask(&format!("G = {game}"));
        match cgt.attempt("w = atomic_weight(G)") {
            Ok(_) => cgt.holds("fits(G, w) and len(str(explain(atomic_weight(G)))) > 0"),
            Err(_) => cgt.holds("not is_all_small(G) and not any(fits(G, w) for w in weights)"),
        }
    });
}

#[test]
fn companions_counts_of_stops_and_stalks_are_as_defined() {
    let cgt = Cgt::new();
    cgt.ask(
        "memo def c(G) = canonical({[c(x) for x in left(G)], 0 if G >= 0 | [c(x) for x in right(G)], 0 if G <= 0})
         memo def lines(G) = if is_number(G) then 1 else sum([lines(x) for x in left(G) + right(G)])
         games = born_by(3) + [canonical(x + n * ↑ + *m) for x in [0, 1/2] for n in -3..3 for m in 0..4]",
    );
    cgt.holds("all(companion(G) == c(G) and stop_count(G) == lines(G) for G in games)");
    cgt.holds("all(hackenbush(stalk(k / 16)) == k / 16 and len(stalk(k / 16)) == birthday(k / 16) for k in -70..70)");
    cgt.holds("all([left_stop(cool(G, t)) for [t, x] in walls(G)[0] if t >= 0] == [x for [t, x] in walls(G)[0] if t >= 0] for G in games)");
    cgt.holds("all(chill(warm(G)) == G for G in born_by(2))");
}

#[test]
fn sensible_moves_alone_give_the_value() {
    Cgt::new().holds(
        "all({sensible_moves(G, Left)|sensible_moves(G, Right)} == G and (sensible_moves(G, Left) == []) == (left(canonical(G)) == [])
             for G in [domineering(r, c) for r in 1..3 for c in 1..5] + [clobber(\"xoxo|oxox\"), toads_and_frogs(\"TT..FF\")])",
    );
}

#[test]
fn a_repeating_code_is_its_digits_written_out() {
    let cgt = Cgt::new();
    for_all(60, ("[04]", "[0-9A-F]{0,3}", "[0-9A-F]{1,3}"), |(before, digits, repeated)| {
        let written_out = format!("octal(\"{before}.{digits}{}\")", repeated.repeat(30));
        cgt.ask(&format!("R = octal(\"{before}.{digits}[{repeated}]\"); S = {written_out}"));
        cgt.holds("nim_sequence(R, 30) == nim_sequence(S, 30) and options(R(11)) == options(S(11))");
    });
    for_all(30, prop::collection::vec(1..12, 0..5), |excluded| {
        cgt.holds(&format!("nim_sequence(all_but({excluded:?}), 60) == nim_sequence(subtraction([k for k in 1..60 if k not in {excluded:?}]), 60)"));
    });
    cgt.refuses("octal(\"0.[3]7\")", "last digits");
}

#[test]
fn a_period_is_found_with_its_start_and_its_saltus() {
    let cgt = Cgt::new();
    let period = |text: &str| cgt.ask(&format!("values(period({text}))"));
    assert_eq!(period("[\"x\"] + [\"L\", \"N\"] * 6"), "[2, 1, 0, false]");
    assert_eq!(period("[9] + [-n / 2 + n % 2 for n in 1..12]"), "[2, 1, -1, false]");
    assert_eq!(period("n -> n * ↑ + *(n % 3), 20"), "[3, 0, ↑3, false]");
    assert_eq!(period("subtraction([2], []), 20"), "[2, 0, 1, false]");
    assert_eq!(cgt.ask("[period([n ^ 2 for n in 0..20]), period([])]"), "[none, none]");
    for_all(30, [prop::collection::vec(1..6, 1..4), prop::collection::vec(1..6, 1..4)], |[left, right]| {
        cgt.ask(&format!("R = subtraction({left:?}, {right:?}); p = period(R, 30)"));
        cgt.holds(r#"p == none or all(R(n + p["period"]) == R(n) + p["saltus"] for n in p["preperiod"]..if p["proved"] then 60 else 30 - p["period"])"#);
    });
}
