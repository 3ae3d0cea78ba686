//! The short cuts that keep cheap questions cheap give the answers of the long ways round.

use crate::support::{Cgt, Folder, for_all};
use proptest::collection::vec;
use proptest::prelude::*;

#[test]
fn a_long_range_is_a_list_like_any_other() {
    let cgt = Cgt::new();
    let uses = [
        "X",
        "[X, 1]",
        "len(X)",
        "X[7]",
        "X[-1]",
        "X[5..400]",
        "X[3..<9]",
        "X[900..]",
        "reverse(X)",
        "sum(X)",
        "min(X)",
        "max(X)",
        "[k in X for k in [-5, 1, 2, 300, 301, 1/2, *, \"a\"]]",
        "zip(X, \"abc\")",
        "X + [1]",
        "[1] + X",
        "2 * X",
        "X == L",
        "L == X",
        "X == []",
        "X < L + [0]",
        "[X] == [L]",
        "L in set([X])",
        "[X => 1][L]",
        "sort(X)",
        "table([X])",
        "latex(X)",
        "str(X)",
        "{X|}",
        "[k for k in X if k % 100 == 0]",
        "Y = X; Y[1] = 0; [Y, X]",
        "Y = [X]; Y[0][2] += 1; Y",
        "seed(3); random(X)",
        "game g(xs) = {xs[0]|}; [form(g(X)), g(X)]",
        "dict([[1, X]])",
        "mex(X)",
        "X[5000]",
        "X + 1",
        "X(1)",
    ];
    for range in ["1..600", "range(301, -900, -3)", "10 ^ 20..<10 ^ 20 + 300"] {
        cgt.ask(&format!("R = {range}; L = [k for k in R]"));
        for text in uses {
            let ask = |name| cgt.attempt(&format!("X = {name}; {text}")).map_err(|error| error.message().to_owned());
            assert_eq!(ask("R"), ask("L"), "{text} for {range}");
        }
    }
    assert_eq!(
        cgt.ask("R = 1..10 ^ 30; [len(R) == R[-1], sum(R) % 1000, R[5..7], 10 ^ 29 in R]"),
        "[true, 0, [6, 7, 8], true]"
    );
}

#[test]
fn any_string_is_indexed_by_its_characters() {
    let cgt = Cgt::new();
    for_all(40, vec("[aé↑𝔾]{0,70}", 1..4), |pieces| {
        cgt.ask("s = \"\"");
        for piece in pieces {
            cgt.ask(&format!("s += \"{piece}\"; letters = [c for c in s]"));
            cgt.holds("len(s) == len(letters) and all(s[i] == letters[i] and s[i..] == join(letters[i..]) for i in 0..<len(s))");
        }
    });
}

#[test]
fn ordinal_sums_are_those_of_their_trees() {
    let cgt = Cgt::new();
    let leaf = proptest::sample::select(&["0", "*", "*2", "{*, *3}", "{0, *2}", "(* + *)", "1", "↑"][..])
        .prop_map(String::from);
    let form = leaf.prop_recursive(3, 6, 2, |inner| {
        (inner.clone(), inner, "[::+]").prop_map(|(g, h, sign)| format!("({g} {sign} {h})"))
    });
    for_all(200, form, |text| {
        cgt.holds(&format!("G = {text}; T = expand(G); G == T and is_impartial(G) == is_impartial(T)"));
    });
}

#[test]
fn mirror_strategies_agree_with_search_in_sums() {
    let cgt = Cgt::new();
    for game in [
        "snort(path_graph(17))",
        "snort(grid_graph(3, 6))",
        "col(grid_graph(4, 4))",
        "node_kayles(grid_graph(5, 7))",
        "cram(4, 7)",
    ] {
        for rest in ["0", "*", "↑", "-1/4", "±1", "3", "{-2|-40}"] {
            let value = cgt.ask(&format!("outcome(canonical({game}) + {rest})"));
            assert_eq!(Cgt::new().ask(&format!("outcome({game} + {rest})")), value, "{game} + {rest}");
            assert_eq!(
                Cgt::new().ask(&format!("outcome({rest} - {game})")),
                cgt.ask(&format!("outcome({rest} - canonical({game}))"))
            );
        }
    }
}

#[test]
fn claims_that_are_left_out_as_dominated_change_no_value() {
    let cgt = Cgt::new();
    // Each way of closing the neighbours, and a few spreads that are no such thing.
    let spreads = [
        r##"["." => "l", "r" => "#"]"##,
        r##"["." => "r", "l" => "#"]"##,
        r##"["." => "#", "l" => "#", "r" => "#"]"##,
        r##"["x" => "#"]"##,
        r##"["." => "l"]"##,
        r##"["l" => "r", "r" => "."]"##,
    ];
    for_all(600, (0..6_usize, 0..6_usize, vec([0..6, 0..6], 3..9), "[.lr.]{6}"), |(left, right, edges, letters)| {
        let edges = Vec::from_iter(edges.into_iter().filter(|[a, b]| a != b));
        let claim = |open, spread| format!("spread(rule(\"[.{open}]\", \"#\"), {spread})");
        let rules = format!("ruleset({}, {})", claim('l', spreads[left]), claim('r', spreads[right]));
        cgt.ask(&format!("G = {rules}(graph(6, {edges:?}), {letters:?}); T = expand(G)"));
        cgt.holds("outcome(G + *) == outcome(T + *) and G == T and misere_outcome(G) == misere_outcome(T)");
    });
}

#[test]
fn stealing_a_strategy_agrees_with_the_value() {
    Cgt::new().holds("all((outcome(chomp(r, c)) == \"P\") == (grundy(chomp(r, c)) == 0) for r in 0..5 for c in 0..6)");
    assert_eq!(Cgt::new().ask("[outcome(chomp(10 ^ 9, 77)), outcome(chomp(board(60, 70)))]"), "[\"N\", \"N\"]");
}

#[test]
fn isomorphic_components_are_numbered_alike() {
    let cgt = Cgt::new();
    let graphs = (2..40_usize).prop_flat_map(|order| {
        let parents = Vec::from_iter((1..order).map(|child| (0..child).prop_map(move |parent| [parent / 2, child])));
        (parents, vec([0..order, 0..order], 0..3), Just(Vec::from_iter(0..order)).prop_shuffle())
    });
    for_all(200, graphs, |(tree, chords, names)| {
        let edges = [tree, chords].concat();
        let renamed = Vec::from_iter(edges.iter().map(|ends| ends.map(|end| names[end])));
        cgt.holds(&format!("components(graph({0}, {edges:?})) == components(graph({0}, {renamed:?}))", names.len()));
    });
}

#[test]
fn loopy_forms_are_identical_if_they_unfold_alike() {
    let claims =
        "[identical(a{{a}}, a{{a|a}|{a|a}}), identical(on, a{{a|}|}), identical(on, {0, pass|}), identical(on, 1)]";
    assert_eq!(Cgt::new().ask(claims), "[true, true, false, false]");
}

#[test]
fn a_loop_over_many_games_needs_no_more_memory_as_it_goes() {
    let surveys = [
        "count([period(octal(\"0.\" + w), 4500) != none for w in words(\"0467\", 3)], true)",
        "sum(grundy(node_kayles(graph(9, [e for e in subsets(0..8, 2) if random(1..3) == 1]))) for k in 1..2500)",
        "game h(s) = if len(s) < 900 then 0 else {h(s[1..]), h(s[2..])}; sum(grundy(h(\"x\" * 1000 + str(k))) for k in 1..900)",
    ];
    for survey in surveys {
        let run = Folder::new().run(&["--memory-limit", "70M", "-e", survey]);
        assert_eq!(run.out.trim_end(), Cgt::new().ask(survey), "{survey}: {}", run.err);
    }
}
