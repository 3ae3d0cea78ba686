//! Work grows no faster than the job, and the quick ways give the answers of the plain ones.

use crate::support::{Cgt, Folder, for_all};
use proptest::collection::vec;
use proptest::prelude::*;

/// The result of a script on one thread, and how many positions it visited.
fn with_positions(script: &str) -> (String, u64) {
    let run = Folder::new().run(&["--threads", "1", "--stats", "--time-limit", "120", "-e", script]);
    assert_eq!(run.status, 0, "{script}: {}", run.err);
    let totals = run.err.lines().filter(|line| line.starts_with("line "));
    let positions = |line: &str| {
        let count = line.split(", ").find_map(|item| item.split_once(" position")).expect("the line has them").0;
        count.replace(',', "").parse::<u64>().unwrap()
    };
    (run.out.trim_end().to_owned(), totals.map(positions).sum())
}

#[track_caller]
fn holds_within(most_positions: u64, claim: &str) {
    let (answer, positions) = with_positions(claim);
    assert_eq!(answer, "true", "{claim}");
    assert!(positions <= most_positions, "{claim} visits {positions} positions");
}

#[test]
fn every_position_of_a_loopy_game_is_analysed_once() {
    let spot = "game spot(u) = {spot(w) for w in [(u * 7 + 1) % 1009, (u * u + 3) % 1009] if u % 9 != 0}";
    let agree = "all((outcome(spot(u)) == \"P\") == (grundy(spot(u)) == 0) for u in 0..<1009)";
    holds_within(30 * 1009, &format!("{spot}; {agree}"));
}

#[test]
fn what_is_remembered_of_a_loopy_game_changes_no_answer() {
    let sides = || vec(vec(0..9_usize, 0..3), 9);
    for_all(25, (sides(), sides(), Just(Vec::from_iter(0..9)).prop_shuffle()), |(left, right, order)| {
        let games = format!(
            "L = {left:?}; R = {right:?}; game p(u) = {{p(w) for w in L[u] | p(w) for w in R[u]}}
             game i(u) = {{i(w) for w in L[u] + R[u][..<1]}}"
        );
        let cgt = Cgt::new();
        cgt.ask(&games);
        for u in order {
            let question = format!("[outcome(p({u})), outcome(p({u}) + 1), outcome(i({u})), grundy(i({u}))]");
            assert_eq!(cgt.ask(&question), Cgt::new().ask(&format!("{games}\n{question}")), "{games}");
        }
    });
}

#[test]
fn many_small_games_need_little_memory() {
    let script = "def taking(S)
        game heap(n) = {heap(n - k) for k in S if k <= n}
        heap
        end
        games = [taking([1, i])(60) for i in 2..150]
        [grundy(G) for G in games] == [grundy(subtraction([1, i])(60)) for i in 2..150]";
    let run = Folder::new().run(&["--memory-limit", "60M", "-e", script]);
    assert_eq!(run.out, "true\n", "{}", run.err);
}

#[test]
fn degrees_and_neighbours_are_those_of_the_edges() {
    let cgt = Cgt::new();
    for_all(20, vec([0..30, 0..30], 0..400), |edges| {
        cgt.ask(&format!("E = {edges:?}; g = graph(31, E); both = E + [reverse(e) for e in E]"));
        cgt.holds("all(degree(g, u) == len([a for [a, b] in both if a == u]) for u in vertices(g))");
        cgt.holds("all(neighbors(g, u) == sort(set([b for [a, b] in both if a == u])) for u in vertices(g))");
    });
    cgt.holds("g = cycle_graph(100000); all(degree(g, u) == 2 for u in vertices(g))");
}

#[test]
fn a_collection_that_is_assigned_its_own_sum_changes_no_other() {
    let cgt = Cgt::new();
    for (start, more) in [("[1]", "[2]"), ("\"a\"", "\"b\""), ("set([1])", "set([2])"), ("[1 => 2]", "[3 => 4]")] {
        cgt.holds(&format!("s = {start}; t = s; s = s + {more}; [s, t] == [{start} + {more}, {start}]"));
        cgt.holds(&format!("s = {start}; t = s; s = t + {more}; [s, t] == [{start} + {more}, {start}]"));
        cgt.holds(&format!("s = {start}; s = s + s; s == {start} + {start}"));
        cgt.refuses(&format!("s = {start}; s = s + 1"), "cannot add");
        cgt.holds(&format!("s == {start}"));
        cgt.holds(&format!("t = s; s = s + {more} + s; [s, t] == [{start} + {more} + {start}, {start}]"));
        cgt.refuses(&format!("t = t + {more} + 1"), "cannot add");
        cgt.holds(&format!("t == {start}"));
    }
    cgt.holds("s = 1..600; s = s + [0] + [1]; len(s) == 602");
    cgt.holds("s = outcome(0); s = s + \"=\" + outcome(*); s == \"P=N\"");
}

/// Copying it each time would move terabytes.
#[test]
fn a_list_that_is_assigned_its_own_sum_is_not_copied() {
    let script = "s = [0] * 2000000\nfor i in 1..100000\ns = s + [i]\ns = s + [0] + [i]\nend\n[len(s), s[-1]]";
    let run = Folder::new().run(&["--time-limit", "120", "-e", script]);
    assert_eq!(run.out, "[2300000, 100000]\n", "{}", run.err);
}

#[test]
fn a_set_keeps_its_order_as_members_come_and_go() {
    let script = "s = set(1..100000)\nfor i in 1..99997\ns -= set([i])\nend\ns = s - set([99999]); s + set([5, 99999])";
    assert_eq!(Cgt::new().ask(script), "set([99998, 100000, 5, 99999])");
}

#[test]
fn a_misere_sum_of_wild_games_is_decided_by_its_canonical_form() {
    holds_within(60_000, "misere_outcome(3 * octal(\"0.761\")(13)) == \"N\"");
}

#[test]
fn misere_sprouts_has_the_winners_that_plain_search_finds() {
    // In misère play `* + *` equals 0 beside any impartial game, and it keeps the search from being guided.
    let cgt = Cgt::new();
    cgt.ask("games = options(sprouts(4)) + [G + H for G in options(sprouts(3)) for H in [sprouts(1), sprouts(2)]]");
    cgt.holds("all(misere_outcome(G) == misere_outcome(G + * + *) for G in games)");
    holds_within(10_000, "misere_outcome(sprouts(7)) == \"P\"");
}

#[test]
fn products_of_numbers_and_of_impartial_games_are_those_of_their_trees() {
    let cgt = Cgt::new();
    cgt.ask("games = [0, 2, -1, 1/2, -3/4, form(1 + -1/2), *, *2, *3, form(* + *), kayles(2), {-1|1}, conway_product(*, *2)]");
    // Brackets hide a form from the theorem, and keep its tree.
    cgt.ask("def hidden(G) = {hidden(X) for X in left(G) | hidden(X) for X in right(G)}");
    cgt.holds("all(conway_product(G, H) == conway_product(hidden(G), hidden(H)) for G in games for H in games)");
    holds_within(10, "conway_product(*100, *200) == *62 and grundy(conway_product(*100, *200)) == 62");
    holds_within(10, "conway_product(conway_product(1000, -3/1024), 77/8) == 1000 * -3/1024 * 77/8");
}

#[test]
fn a_win_by_mirroring_is_explained_with_no_search() {
    holds_within(5000, "\"wins going first\" in str(explain(outcome(cram(8, 9))))");
    holds_within(20_000, "\"replies with\" in str(explain(outcome(cram(8, 8))))");
}

#[test]
fn long_strips_are_octal_games() {
    holds_within(
        2000,
        "cram(1, 1000) == dawsons_kayles(1000) and outcome(cram(999, 1) + dawsons_kayles(999)) == \"P\"",
    );
    holds_within(2000, "node_kayles(path_graph(1000)) == dawsons_chess(1000)");
}

/// The options of these are small enough for the solver.
#[test]
fn a_strip_that_is_just_too_long_to_search_has_the_mex_of_its_options() {
    let cgt = Cgt::new();
    cgt.ask(r####"one = rule(".", "#"); three = rule("...", "###")"####);
    for game in [
        "cram(1, 65)",
        "cram(66, 1)",
        "node_kayles(path_graph(65))",
        "node_kayles(cycle_graph(67))",
        "node_kayles(without(path_graph(67), [20, 30]))",
        "arc_kayles(cycle_graph(66))",
        "ruleset([one, three])(1, 65)",
        "ruleset(three)(path_graph(67))",
        "ruleset(three)(cycle_graph(65))",
        r####"ruleset([rule("..", "##", "E"), rule("...", "###", "S")])(66, 1)"####,
        r###"ruleset([rule("..", "##"), rule("...", "#.#")])(1, 9)"###,
    ] {
        cgt.holds(&format!("G = {game}; grundy(G) == mex([grundy(H) for H in options(G)])"));
    }
}

#[test]
fn matchings_find_the_winning_moves_of_geography() {
    let cgt = Cgt::new();
    for_all(150, vec([0..10, 0..10], 8..20), |edges| {
        let edges = Vec::from_iter(edges.into_iter().filter(|[a, b]| a != b));
        cgt.ask(&format!("G = geography(graph(11, {edges:?}), 0); won = [H for H in options(G) if grundy(H) == 0]"));
        cgt.holds("str([form(H) for H in winning_moves(G)]) == str([form(H) for H in won])");
        cgt.holds("(outcome(G) == \"N\") == (len(won) > 0)");
    });
    // On an odd grid, a matching can miss just the vertices with the colour of the corners.
    holds_within(10, "[outcome(geography(grid_graph(15, 15), u)) for u in [0, 1, 16]] == [\"P\", \"N\", \"P\"]");
}

#[test]
fn the_winning_turns_of_coins_are_the_options_that_are_worth_nothing() {
    let cgt = Cgt::new();
    cgt.ask("runs = coin_turning(n -> [n - k ^ 2 + 1..<n for k in 1..isqrt(n)] + [[]])");
    let agree = "str([form(H) for H in winning_moves(G)]) == str([form(H) for H in options(G) if grundy(H) == 0])";
    for_all(20, proptest::collection::btree_set([1..7, 1..6], 1..7), |heads| {
        let heads = Vec::from_iter(heads);
        cgt.holds(&format!("G = tartan(runs, mock_turtles)({heads:?}); {agree}"));
        cgt.holds(&format!("G = runs(unique([r + c for [r, c] in {heads:?}])); {agree}"));
    });
}

#[test]
fn the_values_that_the_solver_met_on_its_way_are_reclaimed() {
    // Each graph has tables of its own, and many values that no other needs.
    let script = "def graph_of(n) = graph(14, [[a, (a * n + n // 3) % 29 % a] for a in 1..<14] + [[0, 13], [n % 7, 7 + n % 5]])\n\
                  for n in 1..600\n  print(temperature(snort(graph_of(n))))\nend";
    let values = |limit: &str| {
        let run = Folder::new().run(&["--threads", "1", "--stats", "--memory-limit", limit, "-e", script]);
        assert_eq!(run.status, 0, "{}", run.err);
        let before = |word: &str| {
            Vec::from_iter(run.err.split(word).map(|text| text.rsplit(' ').next().unwrap().replace(',', "")))
        };
        let (counts, peaks) = (before(" values"), before(" MiB"));
        (run.out, counts[1].parse::<u64>().unwrap(), [0, 1].map(|line| peaks[line].parse::<f64>().unwrap()))
    };
    let (same, all, [start, peak]) = values("4G");
    let (answers, kept, _) = values(&format!("{}M", start + (peak - start) * 0.7));
    assert!(answers == same && 3 * kept < 2 * all, "{kept} of {all} values are left");
}

#[test]
fn a_board_that_is_too_small_for_a_mirror_is_searched_and_not_evaluated() {
    holds_within(50_000, "winner(nogo(3, 5), Left) == Left");
}

#[test]
fn the_leaves_of_a_large_star_are_dominated() {
    holds_within(50, "canonical(snort(star_graph(300))) == {300|-300}");
}

#[test]
fn a_piece_on_a_large_torus_is_solved_once_wherever_it_lies() {
    let board = r#"torus(clobber)(["xoo..." * 30, "......" * 30, "o...xo" * 30, "......" * 30] * 25)"#;
    holds_within(20, &format!("canonical({board}) == 1500 * canonical(clobber(\"xoo\"))"));
}
