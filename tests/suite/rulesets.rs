//! The built-in rulesets, with all their reductions and searches, against the plain rules.

use crate::model::{game_text, outcome_class};
use crate::plain_rules::{Board, Hackenbush, OnBoard, OnGraph, every_group_breathes, grounded};
use crate::support::{Cgt, for_all};
use cgt_lang::{Calculator, Player, Relation, Ruleset};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::{BTreeSet, HashMap};

/// Boards of the given shapes. A letter that is listed more often is likelier.
fn boards(letters: &'static str, shapes: &'static [(usize, usize)]) -> impl Strategy<Value = Board> {
    select(shapes).prop_flat_map(|(rows, columns)| vec(vec(select(letters.as_bytes()), columns), rows))
}

fn agrees<R: Ruleset>(calculator: &Calculator, rules: R, position: R::Position) {
    let (text, plain) = (rules.describe(&position), calculator.position(rules, position));
    let fast = calculator.parse(&text).unwrap();
    assert_eq!(fast.value().unwrap(), plain.value().unwrap(), "{text}");
    for player in [Player::Left, Player::Right] {
        let values = |game: &cgt_lang::Game| {
            game.options(player).unwrap().iter().map(|option| option.value().unwrap()).collect::<BTreeSet<_>>()
        };
        assert_eq!(values(&fast), values(&plain), "{text}");
    }
}

fn values_agree(name: &'static str, inputs: impl Strategy<Value = Board>) {
    let calculator = Calculator::new();
    for_all(60, inputs, |board| agrees(&calculator, OnBoard(name), board));
}

/// On boards large enough to be searched: compares with games close to the plain value, and then finds that value.
fn search_agrees(name: &'static str, inputs: impl Strategy<Value = Board>) {
    let exact = Calculator::new();
    for_all(12, (inputs, game_text()), |(board, other)| {
        let text = OnBoard(name).describe(&board);
        let (value, searcher) = (exact.position(OnBoard(name), board).value().unwrap(), Calculator::new());
        for rival in [
            "0",
            &other,
            &format!("mean({value})"),
            &format!("mean({value}) + 1 / 2 ^ 13"),
            &format!("left_stop({value}) + *"),
            &format!("right_stop({value}) + ↑"),
        ] {
            let compare = |game: &str| -> Relation {
                searcher.parse(game).unwrap().compare(&searcher.parse(rival).unwrap()).unwrap()
            };
            assert_eq!(compare(&text), compare(&value), "{text} ? {rival}");
        }
        assert_eq!(searcher.parse(&text).unwrap().value().unwrap(), value, "{text}");
    });
}

#[test]
fn domineering() {
    values_agree("domineering", boards("....#", &[(4, 4), (2, 8), (3, 5), (7, 2), (1, 9), (2, 9)]));
    values_agree("domineering", boards(".###", &[(9, 5), (2, 33)]));
    search_agrees("domineering", boards(".......#", &[(4, 5), (3, 7), (2, 10), (9, 2)]));
}

#[test]
fn boards_wider_than_a_word() {
    let (calculator, cgt) = (Calculator::new(), Cgt::new());
    cgt.ask(r###"game dom(b) = { dom(x) for x in rewrite(b, "..", "##", "S") if true | dom(x) for x in rewrite(b, "..", "##", "E") } splits regions(b, "#")"###);
    for (rows, columns) in [(9, 8), (12, 11), (3, 30)] {
        // A thin hook spans a large frame, yet has few parts.
        cgt.holds(&format!("b = [\".\" * {columns}] + [\"..\" + \"#\" * ({columns} - 2)] + [\".\" + \"#\" * ({columns} - 1)] * ({rows} - 2); domineering(b) == dom(b)"));
        cgt.holds("canonical(domineering(b)) == dom(b)");
    }
    cgt.holds("cram(1, 70) == dawsons_kayles(70)");
    let strip = [vec![b'T'; 130], b".F".to_vec()].concat();
    agrees(&calculator, OnBoard("toads_and_frogs"), vec![strip]);
    agrees(&calculator, OnBoard("clobber"), vec![[b"o".to_vec(), vec![b'o'; 130], b"x".to_vec()].concat()]);
}

#[test]
fn cram() {
    values_agree("cram", boards("......#", &[(4, 4), (3, 5), (2, 9), (1, 14)]));
    assert_eq!(
        Cgt::new().ask("[grundy(cram(3, n)) for n in 1..8] + [grundy(cram(4, 5)), grundy(cram(5, 5))]"),
        "[1, 1, 0, 1, 1, 4, 1, 3, 2, 0]"
    );
}

#[test]
fn clobber() {
    values_agree("clobber", boards("xoxo.", &[(1, 11), (2, 5), (3, 3), (4, 2)]));
    search_agrees("clobber", boards("xoxoxoxoxoxo.", &[(1, 13), (2, 7)]));
}

#[test]
fn konane() {
    values_agree("konane", boards("xo.", &[(1, 14), (3, 5), (4, 4), (5, 5), (2, 9)]));
    let chequered = vec(vec(prop::bool::weighted(0.6), 5), 4).prop_map(|rows| {
        let letter = |row: usize, column: usize| if rows[row][column] { b"xo"[(row + column) % 2] } else { b'.' };
        (0..4).map(|row| (0..5).map(|column| letter(row, column)).collect()).collect::<Board>()
    });
    values_agree("konane", chequered.clone());
    search_agrees("konane", chequered);
}

#[test]
fn nogo() {
    values_agree("nogo", boards("xo...", &[(1, 9), (2, 4), (3, 3), (8, 1)]).prop_filter("legal", every_group_breathes));
    search_agrees("nogo", boards("xo......", &[(1, 11), (2, 5)]).prop_filter("legal", every_group_breathes));
}

/// Each player may place either colour, so the bounds of the partizan game do not hold.
#[test]
fn impartial_nogo_is_searched_without_the_bounds_of_nogo() {
    for board in ["x.x..|.x...|x.x..", ".x..|x..x|..x.|....", "o....|.o...|..o.."] {
        let position = format!("impartial_variant(nogo({board:?}))");
        let size = Cgt::new().ask(&format!("grundy({position})"));
        for (beside, outcome) in [("↑", "L"), ("↓", "R"), ("1 / 2", "L"), ("±1", "N")] {
            assert_eq!(Cgt::new().ask(&format!("outcome({position} + *{size} + {beside})")), outcome, "{board}");
        }
    }
}

#[test]
fn amazons() {
    values_agree("amazons", boards("xo....##", &[(1, 8), (2, 4), (3, 3)]));
    values_agree("amazons", boards("x.....###", &[(3, 3), (2, 5)]));
    search_agrees("amazons", boards("xo.......#", &[(2, 4), (3, 3), (1, 9)]));
}

#[test]
fn strips() {
    values_agree("toads_and_frogs", boards("TF.", &[(1, 8), (1, 12)]));
    // The theorems about terminal pieces and death leaps, on every short strip.
    let plain = "game plain = ruleset([rule(\"T.\", \".T\", \"E\"), rule(\"TF.\", \".FT\", \"E\")], [rule(\"F.\", \".F\", \"W\"), rule(\"FT.\", \".TF\", \"W\")])";
    Cgt::new().holds(&format!("{plain}; all(toads_and_frogs(w) == plain(w) for w in words(\"TF.\", 9))"));
    search_agrees(
        "toads_and_frogs",
        (boards("TT.", &[(1, 6)]), boards("FF.", &[(1, 6)]))
            .prop_map(|(toads, frogs)| vec![[toads, frogs].concat().concat()]),
    );
    values_agree("toppling_dominoes", boards("LRLRE", &[(1, 4), (1, 8)]));
}

#[test]
fn chomp() {
    let staircases = vec(1..=5_usize, 1..=4).prop_map(|mut lengths| {
        lengths.sort_by(|a, b| b.cmp(a));
        lengths.iter().map(|&length| [vec![b'.'; length], vec![b'#'; 5 - length]].concat()).collect()
    });
    values_agree("chomp", staircases);
}

#[test]
fn colouring_games() {
    let calculator = Calculator::new();
    let edges =
        vec([0..8_usize, 0..8], 0..13).prop_map(|edges| edges.into_iter().filter(|[a, b]| a != b).collect::<Vec<_>>());
    for_all(
        120,
        (select(&["col", "snort", "node_kayles"][..]), edges, vec(0..40_usize, 0..3)),
        |(name, edges, opening)| {
            let (rules, mut colours) = (OnGraph(name, edges), vec![b'.'; 8]);
            for choice in opening.into_iter().filter(|_| name != "node_kayles") {
                let moves = rules.moves(&colours, [Player::Left, Player::Right][choice % 2]);
                colours = moves.get(choice / 5).cloned().unwrap_or(colours);
            }
            agrees(&calculator, rules, colours);
        },
    );
}

/// Sparse graphs have the most moves that are dominated only by way of stand-ins.
#[test]
fn snort_keeps_its_value_without_its_dominated_moves() {
    let cgt = Cgt::new();
    cgt.ask(
        "def but(vs, gone) = [v for v in vs if v not in gone]
         def near(g, v) = neighbors(g, v) + [v]
         game plain(g, ls, rs) = {plain(g, but(ls, [v]), but(rs, near(g, v))) for v in ls
                                | plain(g, but(ls, near(g, v)), but(rs, [v])) for v in rs}",
    );
    for_all(40, vec([0..9_usize, 0..9], 8..14), |edges| {
        let edges = Vec::from_iter(edges.into_iter().filter(|[a, b]| a != b));
        cgt.holds(&format!(
            "g = graph(9, {edges:?}); canonical(snort(g)) == canonical(plain(g, vertices(g), vertices(g)))"
        ));
    });
}

#[test]
fn arc_kayles_plays_loops() {
    let cgt = Cgt::new();
    cgt.ask("game plain(es) = {plain([f for f in es if f[0] not in e and f[1] not in e]) for e in es}");
    for_all(60, vec([0..7_usize, 0..7], 0..10), |edges| {
        cgt.ask(&format!("[G, H] = [arc_kayles(graph(7, {edges:?})), plain({edges:?})]"));
        cgt.holds("G == H and identical(G, H) and misere_outcome(G) == misere_outcome(H)");
        cgt.holds("all(str(form(parse(str(form(K))))) == str(form(K)) for K in options(G))");
    });
}

#[test]
fn hackenbush() {
    let calculator = Calculator::new();
    let pictures = select(&["BR", "G", "BRG"][..])
        .prop_flat_map(|colours| vec((0..6_usize, 0..6_usize, select(colours.chars().collect::<Vec<_>>())), 1..10));
    for_all(150, pictures, |edges| agrees(&calculator, Hackenbush, grounded(&edges)));
    let cgt = Cgt::new();
    for_all(40, "[BRG]{1,9}", |stalk| {
        cgt.holds(&format!("s = \"{stalk}\"; hackenbush(s) == hackenbush([[i, i + 1, c] for [i, c] in enumerate(s)])"));
    });
    cgt.holds("hackenbush(\"B\" + \"R\" * 199) == 1 / 2 ^ 199");
}

#[test]
fn cakes() {
    let cgt = Cgt::new();
    cgt.ask("game cut(r, c) = { cut(r, j) + cut(r, c - j) for j in 1..<c | cut(i, c) + cut(r - i, c) for i in 1..<r }");
    cgt.ask("game equal(r, c) = { k * equal(r, c / k) for k in 2..c if c % k == 0 | k * equal(r / k, c) for k in 2..r if r % k == 0 }");
    cgt.holds("all(cutcake(r, c) == cut(r, c) and maundy_cake(r, c) == equal(r, c) for r in 1..18 for c in 1..18)");
}

#[test]
fn misere_play_uses_no_reduction_of_normal_play() {
    fn wins(rules: &OnBoard, board: &Board, player: Player, known: &mut HashMap<(Board, Player), bool>) -> bool {
        if let Some(&wins) = known.get(&(board.clone(), player)) {
            return wins;
        }
        let moves = rules.moves(board, player);
        let answer = moves.is_empty() || moves.iter().any(|option| !wins(rules, option, player.opponent(), known));
        known.insert((board.clone(), player), answer);
        answer
    }
    let cgt = Cgt::new();
    let games =
        [("domineering", "...#"), ("cram", "...#"), ("clobber", "xo."), ("konane", "xo."), ("amazons", "xo..#")];
    for (name, letters) in games {
        for_all(25, boards(letters, &[(2, 4), (3, 3), (1, 8)]), |board| {
            let [left, right] =
                [Player::Left, Player::Right].map(|first| wins(&OnBoard(name), &board, first, &mut HashMap::new()));
            assert_eq!(
                cgt.ask(&format!("misere_outcome({})", OnBoard(name).describe(&board))),
                outcome_class(left, right)
            );
        });
    }
}

#[test]
fn searches_find_the_published_winners() {
    let cgt = Cgt::new();
    assert_eq!(cgt.ask("join(outcome(domineering(n, n)) for n in 2..7)"), "NNNPNN");
    // Breuker, Uiterwijk and van den Herik, Solving 8×8 Domineering, has these too. They lie in frames of other strides.
    assert_eq!(cgt.ask("join(outcome(domineering(n, 9)) for n in 3..5)"), "RLR");
    assert_eq!(cgt.ask("join(outcome(clobber(\"xo\" * n)) for n in 1..14)"), "NNPNNNNNNNNNNN");
    assert_eq!(cgt.ask("join(outcome(nogo(1, n)) for n in 1..16)"), "PNNPNNNNNNNNNNNN");
    cgt.holds("domineering(4, 6) + domineering(6, 4) == 0");
}

#[test]
fn a_search_beside_a_huge_number() {
    let cgt = Cgt::new();
    for n in ["2 ^ 16 - 1 / 2", "2 ^ 16", "2 ^ 17", "2 ^ 18", "10 ^ 30"] {
        cgt.holds(&format!("n = {n}; domineering(8, 8) + n > 0 and konane(\"xoxoxo|ox..ox|xoxoxo\") - n < 0"));
    }
}
