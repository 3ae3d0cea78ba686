//! Positions drawn at random, beside the `cgt` crate: the typical ratio, and the worst.

use super::{cgt, measure, median, peer};
use fastrand::Rng;

const POSITIONS: usize = 9;
/// If the crate takes less, both programs spend much of their time starting, so the position is drawn again.
const LEAST_SECONDS: f64 = 0.1;

struct Family {
    title: &'static str,
    game: &'static str,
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
        game: "domineering",
        peer_command: "domineering-grid",
        draw: |random| scattered(random, "####", 5, 6),
    },
    Family {
        title: "Toads and Frogs, 6 of each and 4 gaps",
        game: "toads_and_frogs",
        peer_command: "toads",
        draw: |random| format!("TT{}FF", scattered(random, "TTTTFFFF", 1, 12)),
    },
    Family {
        title: "Amazons 4×4, with 4 cells burnt",
        game: "amazons",
        peer_command: "amazons",
        draw: |random| scattered(random, "xo####", 4, 4),
    },
    Family { title: "Konane 5×5, with 5 stones gone", game: "konane", peer_command: "konane", draw: chequered },
];

/// How many times quicker than the crate cgt is, if the position is hard enough to tell.
fn ratio(family: &Family, board: &str, runs: usize) -> Option<f64> {
    let theirs = measure(&mut peer(&format!("cgt-peer {} {board}", family.peer_command)));
    if theirs.seconds < LEAST_SECONDS {
        return None;
    }
    let expected = format!("[{}]", theirs.output.trim().replace('\t', ", "));
    let input = format!("G = canonical({}({board:?})); [temperature(G), mean(G)]", family.game);
    let ours =
        (0..runs).map(|_| measure(&mut cgt(&input))).inspect(|run| assert_eq!(run.output.trim(), expected, "{input}"));
    Some(theirs.seconds / median(ours.map(|run| run.seconds)))
}

pub fn compare(runs: usize) {
    println!("\n| Positions | Median | Worst |\n|---|--:|--:|");
    for family in &FAMILIES {
        let mut random = Rng::with_seed(1);
        let drawn = std::iter::repeat_with(|| ratio(family, &(family.draw)(&mut random), runs));
        let ratios: Vec<f64> = drawn.flatten().take(POSITIONS).collect();
        let worst = ratios.iter().copied().fold(f64::INFINITY, f64::min);
        println!("| {} | {:.0}× | {worst:.0}× |", family.title, median(ratios.into_iter()));
    }
}
