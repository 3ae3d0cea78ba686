//! Rulesets made of rules. What is derived from them must never change an answer.

use crate::plain_patterns::{Ground, Invented, Letters};
use crate::support::{Cgt, for_all};
use cgt_lang::{Calculator, PatternRuleset, Player, Rule, Ruleset};
use fastrand::Rng;
use proptest::prelude::*;
use std::cell::Cell;
use std::collections::{BTreeSet, HashMap};

/// A position with more followers is too slow to play plainly.
const MAX_FOLLOWERS: usize = 400;

/// The moves of every follower, found once.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Explored(std::sync::Arc<Vec<[Vec<usize>; 2]>>);

impl Ruleset for Explored {
    type Position = usize;

    fn moves(&self, position: &usize, player: Player) -> Vec<usize> {
        self.0[*position][player as usize].clone()
    }

    fn describe(&self, position: &usize) -> String {
        position.to_string()
    }
}

fn explore(rules: &Invented, start: Letters) -> Option<(Vec<Letters>, Explored)> {
    let (mut boards, mut numbers, mut moves) = (vec![start.clone()], HashMap::from([(start, 0)]), Vec::new());
    while let Some(board) = boards.get(moves.len()).cloned() {
        let mut number = |option: Letters| {
            *numbers.entry(option.clone()).or_insert_with(|| {
                boards.push(option);
                boards.len() - 1
            })
        };
        moves.push(
            [Player::Left, Player::Right]
                .map(|player| rules.moves(&board, player).into_iter().map(&mut number).collect()),
        );
        if boards.len() > MAX_FOLLOWERS {
            return None;
        }
    }
    Some((boards, Explored(moves.into())))
}

fn is_loopy(Explored(moves): &Explored) -> bool {
    let mut ends = vec![false; moves.len()];
    while let Some(next) = (0..moves.len()).rfind(|&at| !ends[at] && moves[at].iter().flatten().all(|&to| ends[to])) {
        ends[next] = true;
    }
    !ends[0]
}

/// Says whether the position was worth trying.
fn agrees_with_plain_play(rules: &Invented, start: Letters) -> bool {
    let (cgt, definition) = (Cgt::new(), rules.definition());
    if let Err(error) = cgt.attempt(&definition) {
        assert!(error.message().contains("any distance beyond the edge"), "{definition}: {error}");
        return false;
    }
    let Some((boards, explored)) = explore(rules, start) else { return false };
    let (plain, loops) = (Calculator::new(), is_loopy(&explored));
    for index in (0..boards.len()).step_by(1 + boards.len() / 6) {
        let (text, position) = (rules.describe(&boards[index]), plain.position(explored.clone(), index));
        let context = format!("{definition}; {text}");
        for player in [Player::Left, Player::Right] {
            let listed = cgt.ask(&format!("for x in options({text}, {player}); print(x); end"));
            let expected = explored.0[index][player as usize].iter().map(|&option| rules.describe(&boards[option]));
            assert_eq!(listed.lines().count(), expected.len(), "{context}");
            assert_eq!(BTreeSet::from_iter(listed.lines().map(String::from)), expected.collect(), "{context}");
        }
        assert_eq!(cgt.ask(&format!("outcome({text})")), position.outcome().unwrap().class(), "{context}");
        if !loops {
            assert_eq!(cgt.ask(&text), position.value().unwrap(), "{context}");
            // A `game` whose positions are whole boards is not split in misère play.
            let whole = format!(
                "moves = {:?}; game whole(i) = {{whole(k) for k in moves[i][0] | whole(k) for k in moves[i][1]}}",
                explored.0
            );
            assert_eq!(
                cgt.ask(&format!("misere_outcome({text})")),
                cgt.ask(&format!("{whole}; misere_outcome(whole({index}))")),
                "{context}"
            );
        }
    }
    assert_eq!(
        cgt.ask(&format!("is_loopy({})", rules.describe(&boards[0]))),
        loops.to_string(),
        "{definition}; {}",
        rules.describe(&boards[0])
    );
    boards.len() > 3
}

/// Tries invented rulesets on invented grounds, and checks that a fair share of them had some play.
fn invented_rulesets_agree(cases: u32, invent: impl Fn(&mut Rng) -> (Ground, Letters)) {
    let worthwhile = Cell::new(0);
    for_all(cases, any::<u64>().no_shrink(), |seed| {
        let (ground, letters) = invent(&mut Rng::with_seed(!seed));
        worthwhile.update(|count| count + u32::from(agrees_with_plain_play(&Invented::new(seed, ground), letters)));
    });
    assert!(worthwhile.get() > cases / 5, "only {} of {cases} had any play", worthwhile.get());
}

fn letters(random: &mut Rng, count: i32) -> Letters {
    let letters = random.choice(["....xo#", "..xxoo", ".......#", "..xo#yz"]).unwrap();
    (0..count).map(|_| random.choice(letters.as_bytes()).map(|&letter| letter.into()).unwrap()).collect()
}

fn board(random: &mut Rng, wraps: [bool; 2]) -> (Ground, Letters) {
    let (rows, columns) =
        random.choice([(1, 1), (1, 9), (7, 1), (2, 2), (2, 5), (4, 2), (3, 3), (3, 3), (3, 4)]).unwrap();
    (Ground::Board { rows, columns, wraps }, letters(random, rows * columns))
}

#[test]
fn invented_rulesets_on_boards_agree_with_plain_play() {
    invented_rulesets_agree(300, |random| board(random, [false; 2]));
}

#[test]
fn invented_rulesets_on_tori_and_cylinders_agree_with_plain_play() {
    invented_rulesets_agree(100, |random| board(random, [true; 2]));
    invented_rulesets_agree(100, |random| board(random, [false, true]));
}

#[test]
fn invented_rulesets_on_graphs_agree_with_plain_play() {
    invented_rulesets_agree(200, |random| {
        let order = random.i32(1..=8);
        let edges = BTreeSet::from_iter(
            (0..order + 2).map(|_| [(); 2].map(|()| random.i32(0..order))).map(|[a, b]| (a.min(b), a.max(b))),
        );
        (Ground::Graph(edges.into_iter().filter(|(a, b)| a != b).collect()), letters(random, order))
    });
}

#[test]
fn invented_rulesets_on_digraphs_agree_with_plain_play() {
    invented_rulesets_agree(200, |random| {
        let order = random.i32(1..=8);
        let arcs = BTreeSet::from_iter((0..2 * order).map(|_| (random.i32(0..order), random.i32(0..order))));
        (Ground::Digraph(arcs.into_iter().filter(|(a, b)| a != b).collect()), letters(random, order))
    });
}

#[test]
fn invented_rulesets_on_hexagons_agree_with_plain_play() {
    invented_rulesets_agree(150, |random| {
        let (rows, columns) = random.choice([(1, 8), (6, 1), (2, 2), (2, 5), (4, 2), (3, 3), (3, 3)]).unwrap();
        (Ground::Hexagons { rows, columns }, letters(random, rows * columns))
    });
}

/// A few letters among walls. On a cylinder the board is not cut up first, so these need wide bitboards throughout.
#[test]
fn invented_rulesets_on_large_boards_agree_with_plain_play() {
    invented_rulesets_agree(60, |random| {
        let (rows, columns) = random.choice([(9, 9), (2, 40), (1, 140), (12, 12)]).unwrap();
        let (mut cells, corner) = (vec!['#'; (rows * columns) as usize], random.i32(0..columns));
        for (cell, letter) in (0..).zip(letters(random, 9)) {
            let (row, column) = (cell % rows.min(3), (corner + cell / rows.min(3)) % columns);
            cells[((rows - 1 - row) * columns + column) as usize] = letter;
        }
        (Ground::Board { rows, columns, wraps: [false, random.bool()] }, cells)
    });
}

#[test]
fn rules_may_have_any_number_of_letters() {
    // A counter runs down through 40 letters, by one for Left and by two for Right.
    let cgt = Cgt::new();
    cgt.ask("abc = \"abcdefghijklmnopqrstuvwxyz0123456789αβγδ\"");
    cgt.ask("game g = ruleset([rule(abc[i], abc[i - 1]) for i in 1..39], [rule(abc[i], abc[i - 2]) for i in 2..39])");
    cgt.holds("all(g(abc[n] + abc[39 - n]) == sum(subtraction([1], [2])(k) for k in [n, 39 - n]) for n in 0..39)");
}

const PACKINGS: [&str; 6] = [
    r####"rule("..", "##", "S"), rule("..", "##", "E")"####,
    r####"rule("...", "###", "S"), rule("..", "##", "E")"####,
    r####"rule("..|.?", "##|#?"), [rule("...", "###", "E"), rule(".?.", "#?#", "E")]"####,
    r####"rule(".?.", "#?#", "S"), rule("...", "###", "E")"####,
    r####"rule("..", "#.", "S"), [rule("..", ".#", "E"), rule("...", "###", "E")]"####,
    r####"rule("..", "##", "diagonal"), rule("..|..", "##|#?", "none")"####,
];

/// Boards of so many cells, with one of these widths.
fn holed_boards(cells: usize, widths: &'static [usize]) -> impl Strategy<Value = String> {
    let letters =
        prop::collection::vec(prop::bool::weighted(0.85).prop_map(|is_free| if is_free { '.' } else { '#' }), cells);
    let rows =
        |(letters, width): (Vec<char>, usize)| Vec::from_iter(letters.chunks(width).map(String::from_iter)).join("|");
    (letters, prop::sample::select(widths)).prop_map(rows).no_shrink()
}

/// A tile may have gaps, so that the parts of a board lie between each other.
#[test]
fn tiles_split_a_board_as_plain_play_does() {
    for tile in [
        r####"rule("...", "###")"####,
        r####"rule("..|.?", "##|#?", "all")"####,
        r####"rule(".?.", "#?#")"####,
        r####"rule("...", "###", "king")"####,
    ] {
        let cgt = Cgt::new();
        cgt.ask(&format!(
            "r = {tile}; game quick = ruleset(r)\ngame plain(b) = {{plain(x) for x in rewrite(b, r) if true}}"
        ));
        for_all(6, holed_boards(18, &[3, 6, 9]), |board| {
            let [quick, plain] = ["quick", "plain"].map(|game| cgt.ask(&format!("grundy({game}({board:?}))")));
            assert_eq!(quick, plain, "{tile} on {board}");
        });
    }
}

/// These are large enough for the searches, and so for the bounds. A `game` without `splits` derives nothing.
#[test]
fn bounds_for_packings_change_no_answer() {
    for rules in PACKINGS {
        let plain = Cgt::new();
        plain.ask(&format!(
            "[l, r] = [{rules}]\ngame g(b) = {{g(x) for x in rewrite(b, l) | g(x) for x in rewrite(b, r)}}"
        ));
        for_all(4, holed_boards(20, &[5, 5, 10]), |board| {
            let position = format!("g({board:?})");
            let value = plain.ask(&position);
            for rival in
                [format!("mean({value})"), format!("left_stop({value})"), format!("right_stop({value})"), value.clone()]
            {
                let question = format!("outcome({position} - ({rival}))");
                assert_eq!(
                    Cgt::new().ask(&format!("game g = ruleset({rules}); {question}")),
                    plain.ask(&question),
                    "{rules}: {question}"
                );
            }
        });
    }
}

#[test]
fn the_rules_in_help_are_those_of_the_built_in_games() {
    let cgt = Cgt::new();
    let games = [
        ("domineering", ".#", 3),
        ("cram", "..#", 3),
        ("clobber", "xo.", 3),
        ("konane", "xo.", 3),
        ("amazons", "xo...#", 2),
        ("toads_and_frogs", "TF.", 1),
        ("backsliding_toads_and_frogs", "TF.", 1),
    ];
    let shown = |name: &str| {
        cgt.ask(&format!("help({name})")).lines().find(|line| line.contains("ruleset(")).unwrap().to_string()
    };
    for (name, letters, rows) in games {
        cgt.ask(&format!("game g = {}", shown(name)));
        for_all(10, prop::collection::vec(prop::sample::select(letters.as_bytes()), rows * 5), |cells| {
            let board = cells.chunks(5).map(String::from_utf8_lossy).collect::<Vec<_>>().join("|");
            let boards =
                |game: &str, player| format!("set(arguments(x)[0] for x in options({game}({board:?}), {player}))");
            for player in ["Left", "Right"] {
                cgt.holds(&format!("{} == {}", boards("g", player), boards(name, player)));
            }
            cgt.holds(&format!("outcome(g({board:?})) == outcome({name}({board:?}))"));
        });
    }
}

#[test]
fn a_sparse_board_may_be_larger_than_any_region() {
    Cgt::new().holds("clobber([\"xxo\" + \".\" * 997] + [\".\" * 1000] * 200 + [\"xo\" + \".\" * 998]) == ↑*");
}

#[test]
fn positions_read_back() {
    let cgt = Cgt::new();
    cgt.ask(r##"R = torus(ruleset([chain(rule("x.", ".x", [[1, 2]]), spread(rule("x", "o"), ["." => "#"]))], rule("o.|..", "..|.o", "flips")))"##);
    cgt.ask(r##"game nodes = ruleset(spread(rule(".", "\""), ["." => "\\"]))"##);
    for position in
        ["R(\"x..|...|o..\")", "R(2, 3)", "nodes(without(path_graph(4), [1]))", "nodes(1, 3)", "nodes(\"\")"]
    {
        for form in cgt.ask(&format!("print(form({position})); for x in left({position}); print(x); end")).lines() {
            assert_eq!(cgt.ask(&format!("form({form})")), form);
        }
    }
}

#[test]
fn a_game_without_parameters_names_any_ruleset() {
    let cgt = Cgt::new();
    cgt.ask("def taking(k)\n game heap(n) = {heap(n - k) if n >= k}\n heap\nend");
    cgt.ask("game k = octal(\"0.77\"); game d = domineering; game t = taking(2); game again = k");
    assert_eq!(
        cgt.ask("[left(k(3)), left(d(2, 1)), left(t(5)), left(again(1))]"),
        r##"[[k(2), k(1) + k(1), k(1)], [d("#|#")], [t(3)], [again(0)]]"##
    );
    cgt.holds("nim_sequence(k, 30) == nim_sequence(kayles, 30) and period(k, 300) == period(kayles, 300)");
    // The body may still be a position, and use names that come later.
    assert_eq!(cgt.ask("game a = twice(b); game b = {0|}; def twice(G) = G + G; a"), "2");
    assert_eq!(
        cgt.ask("p = \"x\"; game g = ruleset(rule(p, \".\"), []); old = g(\"xxy\"); p = \"y\"; [old, g(\"xxy\")]"),
        "[2, 1]"
    );
}

#[test]
fn variants_follow_their_definitions() {
    let cgt = Cgt::new();
    cgt.ask("game both(G) = {both(x) for x in left(G) + right(G)}");
    cgt.ask("game small(G) = if len(left(G)) * len(right(G)) == 0 then 0 else {small(x) for x in left(G) | small(x) for x in right(G)}");
    cgt.ask("game clob = ruleset(rule(\"xo\", \".x\"), rule(\"ox\", \".o\"))");
    for game in ["clob(\"xox|oxx\")", "domineering(3, 3) - 2 * toads_and_frogs(\"T.F\")", "{3|↑}", "cutcake(3, 4)"] {
        cgt.holds(&format!("impartial_variant({game}) == both({game}) and dicotic_variant({game}) == small({game})"));
    }
    assert_eq!(
        cgt.ask(
            "[impartial_variant(domineering(3, 4)) == cram(3, 4), dicotic_variant(on), outcome(impartial_variant(on))]"
        ),
        "[true, 0, \"D\"]"
    );
}

#[test]
fn check_splits_finds_the_smallest_wrong_position() {
    let cgt = Cgt::new();
    cgt.ask("game d(b) = {d(x) for x in rewrite(b, \"..\", \"##\", \"S\") | d(x) for x in rewrite(b, \"..\", \"##\", \"E\")} splits regions(b, \"#\", \"all\")");
    cgt.holds("len(cells(arguments(check_splits(d(board(3, 4))))[0], \".\")) <= 4");
}

#[test]
fn rust_builds_the_same_rulesets() {
    let calculator = Calculator::new();
    let slide = |p: &str| Rule::with_directions(&format!("{p}(.)*."), &format!(".(.)*{p}"), "king").unwrap();
    let shoot = |p: &str| Rule::with_directions(&format!("{p}(.)*."), &format!("{p}(.)*#"), "king").unwrap();
    let [left, right] = ["x", "o"].map(|p| [Rule::chain(&[slide(p), shoot(p)]).unwrap()]);
    let nodes = PatternRuleset::impartial(&[Rule::new(".", "#").unwrap().spread(&[('.', '#')]).unwrap()]);
    let dominoes = [(1, 0), (0, 1)].map(|step| [Rule::with_steps("..", "##", &[step]).unwrap()]);
    let dominoes = PatternRuleset::partizan(&dominoes[0], &dominoes[1]);
    for (game, same) in [
        (calculator.board(&PatternRuleset::partizan(&left, &right), "x..|..o"), "amazons(\"x..|..o\")"),
        (calculator.graph(&nodes, ".....", &[(0, 1), (1, 2), (2, 3), (3, 4)]), "*3"),
        (calculator.empty_board(&dominoes.torus(), 3, 4), "1"),
        (calculator.empty_board(&dominoes.cylinder(), 1, 4), "-2"),
    ] {
        assert_eq!(game.unwrap().value().unwrap(), calculator.parse(same).unwrap().value().unwrap());
    }
    assert!(Rule::new("xo", ".").is_err() && calculator.graph(&nodes, "..", &[(0, 2)]).is_err());
}

/// A torus that a row and a column of walls cut open is a flat board, wherever the cuts lie.
#[test]
fn a_board_may_lie_anywhere_across_the_seams_of_a_large_torus() {
    let (cgt, mut random) = (Cgt::new(), fastrand::Rng::with_seed(11));
    for (rows, columns) in [(4, 9), (9, 4), (9, 13), (17, 16), (5, 130), (33, 31)] {
        for _ in 0..6 {
            let patch: [[char; 4]; 3] =
                [(); 3].map(|()| [(); 4].map(|()| random.choice(['.', '.', '.', '#']).unwrap()));
            let (width, [down, across]) = (4.min(columns - 1), [rows, columns].map(|lines| random.usize(..lines)));
            let mut board = vec![vec!['#'; columns]; rows];
            for (row, column) in (0..3).flat_map(|row| (0..width).map(move |column| (row, column))) {
                board[(row + down) % rows][(column + across) % columns] = patch[row][column];
            }
            let wrapped = Vec::from_iter(board.iter().map(String::from_iter));
            let flat = patch.map(|row| String::from_iter(&row[..width]));
            let on_torus = cgt.ask(&format!("canonical(torus(domineering)({wrapped:?}))"));
            assert_eq!(on_torus, cgt.ask(&format!("canonical(domineering({flat:?}))")), "{wrapped:?}");
        }
    }
}
