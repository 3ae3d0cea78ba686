//! Positions drawn at random, beside the `cgt` crate: the typical ratio, and the worst.

use super::{cgt, measure, median, peer};
use fastrand::Rng;

const POSITIONS: usize = 9;
/// If the crate takes less, both programs spend much of their time starting, so the position is drawn again.
const LEAST_SECONDS: f64 = 0.1;

struct Family {
    title: &'static str,
    built_in: &'static str,
    rules: &'static str,
    peer_command: &'static str,
    draw: fn(&mut Rng) -> String,
}

fn rows(cells: &[u8], columns: usize) -> String {
    String::from_utf8(cells.chunks(columns).collect::<Vec<_>>().join(&b'|')).expect("the letters are ASCII")
}

/// Some letters scattered over an empty board.
fn scattered(random: &mut Rng, letters: &str, height: usize, width: usize) -> String {
    let mut cells = format!("{letters:.<0$}", height * width).into_bytes();
    random.shuffle(&mut cells);
    rows(&cells, width)
}

fn chequered(random: &mut Rng) -> String {
    let mut cells = Vec::from_iter((0..25).map(|cell| b"xo"[cell % 2]));
    random.choose_multiple(0..25, 5).into_iter().for_each(|cell| cells[cell] = b'.');
    rows(&cells, 5)
}

const FAMILIES: [Family; 4] = [
    Family {
        title: "Domineering 5×6, with 4 cells gone",
        built_in: "domineering",
        rules: r###"rule("..", "##", "S"), rule("..", "##", "E")"###,
        peer_command: "domineering-grid",
        draw: |random| scattered(random, "####", 5, 6),
    },
    Family {
        title: "Toads and Frogs, 6 of each and 4 gaps",
        built_in: "toads_and_frogs",
        rules: r#"[rule("T.", ".T", "E"), rule("TF.", ".FT", "E")], [rule("F.", ".F", "W"), rule("FT.", ".TF", "W")]"#,
        peer_command: "toads",
        draw: |random| format!("TT{}FF", scattered(random, "TTTTFFFF", 1, 12)),
    },
    Family {
        title: "Amazons 4×4, with 4 cells burnt",
        built_in: "amazons",
        rules: r##"chain(rule("x(.)*.", ".(.)*x", "king"), rule("x(.)*.", "x(.)*#", "king")),
            chain(rule("o(.)*.", ".(.)*o", "king"), rule("o(.)*.", "o(.)*#", "king"))"##,
        peer_command: "amazons",
        draw: |random| scattered(random, "xo####", 4, 4),
    },
    Family {
        title: "Konane 5×5, with 5 stones gone",
        built_in: "konane",
        rules: r#"rule("x(o.)*o.", ".(..)*.x"), rule("o(x.)*x.", ".(..)*.o")"#,
        peer_command: "konane",
        draw: chequered,
    },
];

/// How many times quicker than the crate the built-in game and its rules are, if the position is hard enough to tell.
fn ratios(family: &Family, board: &str, runs: usize) -> Option<[f64; 2]> {
    let theirs = measure(&mut peer(&format!("cgt-peer {} {board}", family.peer_command)));
    let expected = format!("[{}]", theirs.output.trim().replace('\t', ", "));
    let ratio = |ruleset: &str| {
        let input = format!("G = canonical({ruleset}({board:?})); [temperature(G), mean(G)]");
        let ours = (0..runs)
            .map(|_| measure(&mut cgt(&input)))
            .inspect(|run| assert_eq!(run.output.trim(), expected, "{input}"));
        theirs.seconds / median(ours.map(|run| run.seconds))
    };
    (theirs.seconds >= LEAST_SECONDS).then(|| [ratio(family.built_in), ratio(&format!("ruleset({})", family.rules))])
}

pub fn compare(runs: usize) {
    println!("\n| Positions | Built in: median | Worst | As rules: median | Worst |\n|---|--:|--:|--:|--:|");
    for family in &FAMILIES {
        let mut random = Rng::with_seed(1);
        let drawn = std::iter::repeat_with(|| ratios(family, &(family.draw)(&mut random), runs));
        let found: Vec<[f64; 2]> = drawn.flatten().take(POSITIONS).collect();
        let [built_in, rules] = [0, 1].map(|way| {
            let ratios = || found.iter().map(|ratios| ratios[way]);
            format!("{:.0}× | {:.0}×", median(ratios()), ratios().fold(f64::INFINITY, f64::min))
        });
        println!("| {} | {built_in} | {rules} |", family.title);
    }
}
