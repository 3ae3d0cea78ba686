//! Each game on boards that just fill a machine word, or two, or are a cell short or over, against plain play.

use crate::plain_rules::{Board, OnBoard, OnGraph, every_group_breathes, text};
use crate::support::Cgt;
use cgt_lang::{Calculator, Player, Ruleset};
use fastrand::Rng;
use std::collections::BTreeSet;

const SIZES: [usize; 6] = [63, 64, 65, 127, 128, 129];

/// The strips of each size, and rectangles with as many cells, either way round.
fn shapes() -> impl Iterator<Item = (usize, usize)> {
    let rectangles = [(7, 9), (3, 21), (8, 8), (4, 16), (2, 32), (5, 13), (8, 16), (2, 64), (3, 43)];
    SIZES.map(|size| (1, size)).into_iter().chain(rectangles).flat_map(|(short, long)| [(short, long), (long, short)])
}

/// A board of `filler`, but for random letters in about `count` cells at its first corner, and as many at its last.
fn busy_at_the_ends(
    random: &mut Rng,
    (rows, columns): (usize, usize),
    count: usize,
    letters: &str,
    filler: u8,
) -> Board {
    let mut board = vec![vec![filler; columns]; rows];
    let height = if rows > columns { count.div_ceil(columns.min(2)) } else { rows.min(2) };
    for cell in 0..count {
        let (row, column) = (cell % height, cell / height);
        for (row, column) in [(row, column), (rows - 1 - row, columns - 1 - column)] {
            board[row][column] = *random.choice(letters.as_bytes()).unwrap();
        }
    }
    board
}

/// The search for who wins, the value and the moves take different ways into the bitboards.
fn agrees(name: &'static str, board: Board) {
    let (rules, calculator) = (OnBoard(name), Calculator::new());
    let (call, plain) = (rules.describe(&board), calculator.position(rules.clone(), board.clone()));
    let fast = calculator.parse(&call).unwrap();
    assert_eq!(fast.outcome().unwrap(), plain.outcome().unwrap(), "{call}");
    assert_eq!(fast.value().unwrap(), plain.value().unwrap(), "{call}");
    let cgt = Cgt::new();
    for player in [Player::Left, Player::Right] {
        let listed = cgt.ask(&format!("for x in options({call}, {player}); print(x); end"));
        let expected = rules.moves(&board, player).into_iter().map(|option| rules.describe(&option));
        assert_eq!(BTreeSet::from_iter(listed.lines().map(String::from)), expected.collect(), "{call}");
    }
    if let Some(rules) = as_rules(name) {
        assert_eq!(cgt.ask(&format!("ruleset({rules})(\"{}\")", text(&board))), plain.value().unwrap(), "{call}");
    }
}

/// The rules of a built-in game, as a user would write them.
fn as_rules(name: &str) -> Option<&'static str> {
    Some(match name {
        "domineering" => r###"rule("..", "##", "S"), rule("..", "##", "E")"###,
        "cram" => r###"rule("..", "##")"###,
        "konane" => r#"rule("x(o.)*o.", ".(..)*.x"), rule("o(x.)*x.", ".(..)*.o")"#,
        "amazons" => {
            r#"chain(rule("x(.)*.", ".(.)*x", "king"), rule("x(.)*.", "x(.)*#", "king")),
               chain(rule("o(.)*.", ".(.)*o", "king"), rule("o(.)*.", "o(.)*#", "king"))"#
        }
        "toads_and_frogs" => {
            r#"[rule("T.", ".T", "E"), rule("TF.", ".FT", "E")], [rule("F.", ".F", "W"), rule("FT.", ".TF", "W")]"#
        }
        _ => return None,
    })
}

fn agrees_in_every_shape(name: &'static str, count: usize, letters: &str, filler: u8) {
    let random = &mut Rng::with_seed(64);
    for shape in shapes() {
        let mut boards = std::iter::repeat_with(|| busy_at_the_ends(random, shape, count, letters, filler));
        agrees(name, boards.find(|board| name != "nogo" || every_group_breathes(board)).unwrap());
    }
}

#[test]
fn domineering_and_cram() {
    agrees_in_every_shape("domineering", 5, ".......#", b'#');
    agrees_in_every_shape("cram", 5, ".......#", b'#');
    // A hook from the first cell to the last is one region. In Cram it is a row of Dawson's Kayles.
    let cgt = Cgt::new();
    cgt.ask("game plain(b) = {plain(x) for x in rewrite(b, \"..\", \"##\", \"S\") if true | plain(x) for x in rewrite(b, \"..\", \"##\", \"E\")} splits regions(b, \"#\")");
    for (rows, columns) in shapes() {
        cgt.ask(&format!("b = [\".\" * {columns}] + [\"#\" * ({columns} - 1) + \".\"] * ({rows} - 1)"));
        cgt.holds(&format!("grundy(cram(b)) == grundy(dawsons_kayles({rows} + {columns} - 1))"));
        cgt.holds("canonical(domineering(b)) == canonical(plain(b))");
    }
}

#[test]
fn clobber() {
    agrees_in_every_shape("clobber", 4, "xo", b'.');
}

#[test]
fn konane() {
    agrees_in_every_shape("konane", 5, "xoxo.", b'.');
    agrees_in_every_shape("konane", 4, "o.", b'x');
}

/// Stones join the two ends into one region.
#[test]
fn nogo() {
    agrees_in_every_shape("nogo", 3, "...xo", b'x');
}

/// Amazons join the two ends into one region.
#[test]
fn amazons() {
    agrees_in_every_shape("amazons", 2, "..o", b'x');
}

#[test]
fn fission() {
    agrees_in_every_shape("fission", 6, "..x", b'#');
}

#[test]
fn strips() {
    for size in SIZES {
        for end in ["F", "TF", "T.F", "T..F", ".TF.", "TTF.", "T.F."] {
            let strip = [vec![b'.'; size - end.len()], end.into()].concat();
            let swapped = |&letter: &u8| if letter == b'.' { letter } else { b'T' + b'F' - letter };
            agrees("toads_and_frogs", vec![strip.iter().rev().map(swapped).collect()]);
            agrees("toads_and_frogs", vec![strip.clone()]);
            agrees("elephants_and_rhinos", vec![strip]);
        }
        agrees("toads_and_frogs", vec![[b"T".to_vec(), vec![b'.'; size - 2], b"F".to_vec()].concat()]);
        agrees("toads_and_frogs", vec![[vec![b'T'; size - 3], b".FF".to_vec()].concat()]);
    }
}

#[test]
fn loopy_games() {
    let (calculator, random) = (Calculator::new(), &mut Rng::with_seed(128));
    let outcomes_agree = |name: &'static str, board: Board| {
        let call = OnBoard(name).describe(&board);
        let plain = calculator.position(OnBoard(name), board).outcome().unwrap();
        assert_eq!(calculator.parse(&call).unwrap().outcome().unwrap(), plain, "{call}");
    };
    for shape in shapes() {
        outcomes_agree("fox_and_geese", busy_at_the_ends(random, shape, 4, "...FG", b'#'));
    }
    for size in SIZES {
        outcomes_agree(
            "backsliding_toads_and_frogs",
            vec![[b"FF".to_vec(), vec![b'T'; size - 3], b".".to_vec()].concat()],
        );
        outcomes_agree(
            "backsliding_toads_and_frogs",
            vec![[b".".to_vec(), vec![b'F'; size - 3], b"TT".to_vec()].concat()],
        );
    }
}

#[test]
fn games_on_graphs() {
    let (calculator, cgt) = (Calculator::new(), Cgt::new());
    for size in SIZES {
        // A star beside the path keeps the graph from being solved as an octal game.
        cgt.ask(&format!(
            "n = {size} - 4; g = graph({size}, [[0, 1], [0, 2], [0, 3]] + [[u - 1, u] for u in 5..<{size}])"
        ));
        cgt.holds("grundy(node_kayles(g)) == grundy(dawsons_chess(n) + node_kayles(star_graph(3)))");
        cgt.holds("grundy(arc_kayles(g)) == grundy(dawsons_kayles(n) + arc_kayles(star_graph(3)))");
        // Six free vertices lie across the place where a cycle closes.
        let cycle = Vec::from_iter((0..size).map(|vertex| [vertex, (vertex + 1) % size]));
        for (name, pattern) in [("col", b"LR"), ("snort", b"LL")] {
            let colour = |vertex: usize| if (3..size - 3).contains(&vertex) { pattern[vertex % 2] } else { b'.' };
            let (rules, colours) = (OnGraph(name, cycle.clone()), Vec::from_iter((0..size).map(colour)));
            assert_eq!(cgt.ask(&rules.describe(&colours)), calculator.position(rules, colours).value().unwrap());
        }
    }
}
