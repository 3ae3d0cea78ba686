//! Loopy games against plain iteration on small graphs.

use crate::support::{Cgt, all_styles, for_all};
use proptest::collection::vec;
use proptest::prelude::*;

/// For each node, Left's and Right's options. Node 0 is the start.
type Graph = Vec<[Vec<usize>; 2]>;

fn graph(most_nodes: usize) -> impl Strategy<Value = Graph> {
    (1..=most_nodes).prop_flat_map(|nodes| vec([vec(0..nodes, 0..=2), vec(0..nodes, 0..=2)], nodes))
}

fn definition(name: &str, graph: &Graph) -> String {
    format!(
        "{name}s = {graph:?}; game {name}n(i) = {{ {name}n(k) for k in {name}s[i][0] | {name}n(k) for k in {name}s[i][1] }}; {name} = {name}n(0)"
    )
}

fn sum(g: &Graph, h: &Graph) -> Graph {
    let options = |a: usize, b: usize, player: usize| {
        g[a][player].iter().map(|to| to * h.len() + b).chain(h[b][player].iter().map(|to| a * h.len() + to)).collect()
    };
    (0..g.len() * h.len()).map(|node| [0, 1].map(|player| options(node / h.len(), node % h.len(), player))).collect()
}

fn outcome(graph: &Graph) -> &'static str {
    // Whether the player to move wins, as far as is known.
    let mut wins = vec![[None; 2]; graph.len()];
    for _ in 0..=2 * graph.len() {
        for (node, player) in (0..graph.len()).flat_map(|node| [(node, 0), (node, 1)]) {
            let after: Vec<Option<bool>> = graph[node][player].iter().map(|&to| wins[to][1 - player]).collect();
            wins[node][player] =
                if after.contains(&Some(false)) { Some(true) } else { (!after.contains(&None)).then_some(false) };
        }
    }
    let [left, right] = wins[0].map(|wins| wins.map_or(1, |wins| 2 * usize::from(wins)));
    [["P", "P-", "R"], ["P+", "D", "N-"], ["L", "N+", "N"]][left][right]
}

#[test]
fn outcomes_of_sums_are_those_of_plain_iteration() {
    let cgt = Cgt::new();
    for_all(200, (graph(5), graph(3)), |(g, h)| {
        cgt.ask(&format!("{}\n{}", definition("G", &g), definition("H", &h)));
        assert_eq!(cgt.ask("outcome(G + H)"), outcome(&sum(&g, &h)));
        assert_eq!(cgt.ask("outcome(canonical(G) + canonical(H))"), outcome(&sum(&g, &h)));
    });
}

#[test]
fn a_sum_has_the_value_of_its_whole_graph() {
    let cgt = Cgt::new();
    for_all(150, (graph(4), graph(3)), |(g, h)| {
        cgt.ask(
            &[
                definition("G", &g),
                definition("H", &h),
                definition("S", &sum(&g, &h)),
                definition("T", &sum(&h, &sum(&h, &h))),
            ]
            .join("\n"),
        );
        cgt.holds("canonical(G + H) == S and canonical(3 * H) == T");
    });
}

#[test]
fn an_absorbed_summand_changes_nothing_that_playing_it_out_would_not() {
    let cgt = Cgt::new();
    for_all(25, graph(3), |g| {
        cgt.ask(&format!("{}\ngame whole(X) = {{left(X) | right(X)}}", definition("G", &g)));
        cgt.holds("all(canonical(G + H) == whole(G + H) for H in [45 * ↑, 44 * ↓ + ±1])");
    });
}

#[test]
fn impartial_sums_are_decided_part_by_part() {
    let cgt = Cgt::new();
    let impartial =
        || graph(5).prop_map(|graph| graph.into_iter().map(|[moves, _]| [moves.clone(), moves]).collect::<Graph>());
    for_all(100, (impartial(), impartial()), |(g, h)| {
        cgt.ask(&format!("{}\n{}", definition("G", &g), definition("H", &h)));
        assert_eq!(cgt.ask("outcome(G + H)"), outcome(&sum(&g, &h)));
    });
}

#[test]
fn sides_are_stoppers_that_bound_the_game_and_read_back() {
    let (cgt, writers) = (Cgt::new(), all_styles().map(Cgt::with).collect::<Vec<_>>());
    for_all(200, (graph(5), 0..writers.len()), |(g, style)| {
        cgt.ask(&definition("G", &g));
        cgt.holds("is_stopper(onside(G)) and offside(G) <= G <= onside(G) and G == sides(onside(G), offside(G))");
        cgt.holds(&format!("H = {}\nH == G", writers[style].ask(&format!("{}; G", definition("G", &g)))));
    });
}

#[test]
fn sidling_reaches_limits_that_take_endless_rounds() {
    assert_eq!(Cgt::new().ask("game a = {a|c, d}; game b = {|c, d}; game c = {c, d|a, b}; game d = {c|a}; a"), "off");
}

#[test]
fn a_large_number_adds_like_one_that_is_played_out() {
    let cgt = Cgt::new();
    for_all(60, (graph(4), prop::sample::select(&["41", "-41", "-83/2"][..])), |(g, number)| {
        // In brackets it is no plain number, so it is played out.
        cgt.holds(&format!("{}; x = {number}; str(G + x) == str(G + {{x - 1/2 | x + 1/2}})", definition("G", &g)));
    });
    cgt.holds("on > 10 ^ 100 > over + 10 ^ 99 > 10 ^ 99 and outcome(dud + 10 ^ 9) == \"D\" and on + {10 ^ 50|0} == on");
}

#[test]
fn winning_moves_really_win() {
    let cgt = Cgt::new();
    // Left always takes her first winning move, and Right tries everything.
    cgt.ask("memo def ends(G, n) = n > 0 and all(ends(reply, n - 1) for reply in right(winning_moves(G, Left)[0]))");
    for_all(100, graph(6), |g| {
        let wins = cgt.ask(&format!("{}; len(winning_moves(G, Left)) > 0 and ends(G, 8)", definition("G", &g)));
        assert_eq!(wins == "true", ["L", "N+", "N"].contains(&outcome(&g)));
    });
}
